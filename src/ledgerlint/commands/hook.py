from typing import Any

import click

from ledgerlint.commands import options


@click.group("hook")
def command() -> None:
    """Entry points that git, hook runners and agents call.

    \b
    Example:
      ledgerlint hook pre-commit --fix
    """


@command.command("pre-commit")
@click.option("--fix", "fixing", is_flag=True, help="Fix first, and exit 1 if anything was written.")
@click.option("--stage", "staging", is_flag=True, help="Stage the fixes where that is safe. Not for runners.")
@options.selecting
def pre_commit(fixing: bool, staging: bool, **given: Any) -> int:
    """Judge the commit in progress or, outside of one, everything.

    \b
    Example:
      ledgerlint hook pre-commit --strict
    """
    from ledgerlint.hooks import commit

    return commit.pre_commit(options.selection_of(given), fixing, staging)
