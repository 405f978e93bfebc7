import sys

import click

from ledgerlint.cli.commands import options
from ledgerlint.cli.commands.text_input import file_text
from ledgerlint.engine.write_checks import Refused
from ledgerlint.features.read_write import TOKEN, Stale, write
from ledgerlint.model import LedgerlintError
from ledgerlint.output import results, writes
from ledgerlint.output.outcome import print_written
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo.repository import Repository

_LABEL = "CURRENT-SHA256:"


@click.command("write")
@click.argument("path", type=click.Path(readable=False))
@click.option("--expect", required=True, metavar="TOKEN", help="What `read` printed after CURRENT-SHA256.")
@options.diff
@options.as_json
def command(path: str, expect: str, diff: bool, as_json: bool) -> int:
    """Replace a ledger file, unless it changed since `read`.

    The whole new text comes on standard input, and is redacted and checked first. A stale token, or
    text that brings an error, exits 1 and changes nothing.

    \b
    Example:
      ledgerlint write .ai/memory/HANDOFF.md --expect absent < handoff.md
    """

    token = expect.removeprefix(_LABEL).strip().lower()
    if not TOKEN.fullmatch(token):
        raise LedgerlintError("--expect takes the 64 hex digits that `ledgerlint read` prints, or `absent`.")
    text, repository = file_text("-").removeprefix(f"{_LABEL} {token}\n"), Repository([path])
    if not text.strip():
        raise LedgerlintError("standard input has only the token's line, so nothing was written.")
    try:
        replaced = write(repository, token, text, diff)
    except Stale as stale:
        if as_json:
            print_json(results.STALE_TOKEN)
        Terminal(sys.stderr).line(f"Stale token: {stale}")
        return 1
    except Refused as refused:
        return writes.refusal(refused, repository.shown, as_json, 1)
    if as_json:
        print_json(results.replaced(replaced))
        return 0
    print_written(replaced.written, (), repository.shown, Terminal())
    if not diff:
        Terminal().line(f"{_LABEL} {replaced.token}")
    writes.print_remarks(replaced.redacted, replaced.findings, repository.shown)
    return 0
