import sys
from typing import Any

import click

from ledgerlint.cli.commands import options
from ledgerlint.features.fix import run_fix
from ledgerlint.output.outcome import print_written
from ledgerlint.output.reporting import show
from ledgerlint.output.terminal import Terminal
from ledgerlint.repo.repository import Repository


@click.command("fix")
@options.checking
@click.option("--diff", is_flag=True, help="Show the changes and write nothing. Exits 1 if there are any.")
@click.option("--unsafe", is_flag=True, help="Also apply fixes that reword or need judgement.")
@click.option("--add", "adding", is_flag=True, help="With --staged: stage the fixes. Unstaged work stays as it is.")
def fix_command(form: str, as_json: bool, verbose: bool, diff: bool, unsafe: bool, adding: bool, **given: Any) -> int:
    """Apply safe fixes, regenerate, and report what is left.

    \b
    Example:
      ledgerlint fix --diff
    """
    request, form = options.request_of(given), "json" if as_json else form
    if adding and not request.staged:
        raise click.UsageError("--add goes with --staged.")
    repository = Repository(request.paths)
    # A machine reads standard output, so it gets the report alone.
    terminal = Terminal(sys.stdout if form == "text" else sys.stderr)
    result = run_fix(repository, request, options.selection_of(given), unsafe=unsafe, dry=diff, staging=adding)
    report, is_pending = result.report, bool(result.written.diff)
    print_written(result.written, repository.shown, terminal, result.fixed)
    if is_pending:
        note = "Nothing was written. The findings are those that would be left."
        report = report._replace(notes=(*report.notes, note))
    show(report, repository, result.workspace, form, verbose)
    return max(report.tier, int(is_pending))
