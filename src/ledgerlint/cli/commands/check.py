from typing import Any

import click

from ledgerlint.cli.commands import options
from ledgerlint.features.check import run_check
from ledgerlint.output.reporting import show
from ledgerlint.repo.repository import Repository


@click.command("check")
@options.checking
def check_command(form: str, as_json: bool, verbose: bool, **given: Any) -> int:
    """Report what is wrong in the ledgers.

    \b
    Example:
      ledgerlint check --since origin/main
    """
    request = options.request_of(given)
    repository = Repository(request.paths)
    report, workspace = run_check(repository, request, options.selection_of(given))
    show(report, repository, workspace, "json" if as_json else form, verbose)
    return report.tier
