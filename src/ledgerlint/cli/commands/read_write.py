"""`read` and `write`."""

import sys

import click

from ledgerlint.cli.commands import options
from ledgerlint.cli.commands.text_input import file_text
from ledgerlint.cli.commands.writing import exiting_if_refused, print_remarks
from ledgerlint.features.read_write import read, write
from ledgerlint.model import LedgerlintError
from ledgerlint.output import results
from ledgerlint.output.outcome import print_written
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo.repository import Repository

_LABEL = "CURRENT-SHA256:"


@click.command("read")
@click.argument("path", type=click.Path(readable=False))
@options.as_json
def read_command(path: str, as_json: bool) -> None:
    """Print a ledger file, after the token that `write` needs.

    The token is the file's SHA-256, or `absent`. Secrets and personal data are shown redacted.

    \b
    Example:
      ledgerlint read .ai/memory/HANDOFF.md
    """
    content, _ = read(Repository([path]))
    if as_json:
        print_json(content)
        return
    terminal = Terminal()
    terminal.line(f"{_LABEL} {content.token}")
    if content.text:
        terminal.lines(content.text)
    if content.redacted:
        Terminal(sys.stderr).line(f"Shown redacted, though the file still has it: {', '.join(content.redacted)}.")


@click.command("write")
@click.argument("path", type=click.Path(readable=False))
@click.option("--expect", required=True, metavar="TOKEN", help="What `read` printed after CURRENT-SHA256.")
@options.diff
@options.as_json
def write_command(path: str, expect: str, diff: bool, as_json: bool) -> None:
    """Replace a ledger file, unless it changed since `read`.

    The whole new text comes on standard input, and is redacted and checked first. A stale token, or
    text that brings an error, exits 1 and changes nothing.

    \b
    Example:
      ledgerlint write .ai/memory/HANDOFF.md --expect absent < handoff.md
    """
    token = expect.removeprefix(_LABEL).strip().lower()
    text, repository = file_text("-").removeprefix(f"{_LABEL} {token}\n"), Repository([path])
    if not text.strip():
        raise LedgerlintError("standard input has only the token's line, so nothing was written.")
    with exiting_if_refused(repository, as_json):
        replaced = write(repository, token, text, diff)
    if as_json:
        print_json(results.replaced(replaced))
        return
    print_written(replaced.written, repository.shown, Terminal())
    if not diff:
        Terminal().line(f"{_LABEL} {replaced.token}")
    print_remarks(replaced.redacted, replaced.findings, repository.shown)
