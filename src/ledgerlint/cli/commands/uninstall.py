import click

from ledgerlint.cli.commands import options
from ledgerlint.features.install.clone import Clone
from ledgerlint.features.install.steps import uninstall
from ledgerlint.output.steps import print_steps
from ledgerlint.repo.repository import Repository


@click.command("uninstall")
@options.diff
@options.as_json
def command(diff: bool, as_json: bool) -> int:
    """Take out what `install` put in place, and restore what was there.

    \b
    Example:
      ledgerlint uninstall
    """
    with Repository() as repository:
        clone = Clone(repository)
        uninstall(clone)
        print_steps(clone, diff, as_json)
    return 0
