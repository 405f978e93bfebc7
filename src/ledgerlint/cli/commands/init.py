import click

from ledgerlint.cli.commands import options
from ledgerlint.engine.discovery import installed_formats
from ledgerlint.features.fix import run_init
from ledgerlint.output.outcome import print_written, written_as_json
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo.repository import Repository


def _complete_kind(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [known.kind for known in installed_formats() if known.kind.startswith(typed)]


@click.command("init")
@click.argument("kind", default="", shell_complete=_complete_kind, metavar="KIND")
@options.diff
@options.as_json
def init_command(kind: str, diff: bool, as_json: bool) -> None:
    """Start an empty ledger.

    KIND is memory-tree, monthly, solutions, facts, toolkit, claude-memory, okf or solution-docs. The
    ledger goes in its usual place below the working folder. Files that exist are left as they are.

    \b
    Example:
      ledgerlint init memory-tree
    """
    repository = Repository()
    root, written = run_init(repository, kind, diff)
    if as_json:
        print_json({"kind": kind, "root": root or ".", **written_as_json(written)})
        return
    print_written(written, repository.shown, Terminal())
    if not (written.paths or written.diff):
        Terminal().line(f"There is already a {kind} ledger at {repository.shown(root or '.')}.")
