import sys

import click

from ledgerlint.cli.commands import options
from ledgerlint.features.read_write import read
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo.repository import Repository


@click.command("read")
@click.argument("path", type=click.Path(readable=False))
@options.as_json
def command(path: str, as_json: bool) -> int:
    """Print a ledger file, after the token that `write` needs.

    The token is the file's SHA-256, or `absent`. Secrets and personal data are shown redacted.

    \b
    Example:
      ledgerlint read .ai/memory/HANDOFF.md
    """

    content, _ = read(Repository([path]))
    if as_json:
        print_json(content._asdict())
        return 0
    terminal = Terminal()
    terminal.line(f"CURRENT-SHA256: {content.token}")
    if content.text:
        terminal.lines(content.text)
    if content.redacted:
        Terminal(sys.stderr).line(f"Shown redacted, though the file still has it: {', '.join(content.redacted)}.")
    return 0
