from functools import partial
from typing import Any

import click

from ledgerlint.agents.table import HOOKED_AGENTS, Agent
from ledgerlint.cli.commands import options
from ledgerlint.features.merge import merge_files
from ledgerlint.hooks import after_merge, commit
from ledgerlint.hooks.agent import answer
from ledgerlint.hooks.reminders import remind
from ledgerlint.output.terminal import Terminal


@click.group("hook")
def hook_command() -> None:
    """Entry points that git, hook runners and agents call.

    \b
    Example:
      ledgerlint hook pre-commit --fix
    """


@hook_command.command("pre-commit")
@click.option("--fix", "fixing", is_flag=True, help="Fix first, and exit 1 if anything was written.")
@click.option("--stage", "staging", is_flag=True, help="Stage the fixes where that is safe. Not for runners.")
@options.selecting
def pre_commit(fixing: bool, staging: bool, **given: Any) -> int:
    """Judge the commit in progress or, outside of one, everything.

    \b
    Example:
      ledgerlint hook pre-commit --strict
    """
    return commit.pre_commit(options.selection_of(given), fixing, staging)


@hook_command.command("harvest")
def harvest() -> int:
    """Remind to harvest, once for each new tag. Always exits 0.

    \b
    Example:
      ledgerlint hook harvest
    """
    return remind()


@hook_command.command("post-merge")
def post_merge() -> int:
    """Say if a merge needs a `fix`, and remind to harvest. Always exits 0.

    \b
    Example:
      ledgerlint hook post-merge
    """
    return after_merge.post_merge()


@hook_command.command("merge")
@click.argument("base")
@click.argument("ours")
@click.argument("theirs")
@click.argument("path")
@click.option("--marker-size", type=click.IntRange(1, 1000), default=7, help="The length of conflict markers.")
def merge(base: str, ours: str, theirs: str, path: str, marker_size: int) -> int:
    """Merge three versions of the file at PATH into OURS, entry by entry.

    Prints `merged`, or prints `conflict` and exits 1.

    \b
    Example:
      ledgerlint hook merge base.md ours.md theirs.md .ai/memory/SOLUTIONS.md
    """
    conflicts = merge_files(base, ours, theirs, path, marker_size)
    Terminal().line("conflict" if conflicts else "merged")
    return int(bool(conflicts))


def _agent_command(agent: Agent) -> click.Command:
    answers = "Prints what the agent should know as JSON, and nothing if there is no news."
    if code := agent.hooks.error_code:
        answers = f"Exits {code}, which shows the agent the findings, if an edit leaves an error in a ledger."
    example = f"""\b\nExample:\n  echo '{{"hook_event_name": "{agent.hooks.start_event}"}}' | {agent.call}"""
    help_text = f"Answer the {agent.title} hook event on standard input.\n\n{answers}\n\n{example}"
    return click.Command(agent.name, callback=partial(answer, agent.name), help=help_text)


for _agent in HOOKED_AGENTS.values():
    hook_command.add_command(_agent_command(_agent))
