"""`install` and `uninstall`."""

from typing import Any

import click

from ledgerlint.agents.table import CLAUDE, HOOKED_AGENTS
from ledgerlint.cli.commands import options
from ledgerlint.features.install import ci
from ledgerlint.features.install.clone import Clone
from ledgerlint.features.install.steps import Options, install, uninstall
from ledgerlint.output.messages import runnable
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo.repository import Repository


@click.command("install")
@click.option("--pre-commit", is_flag=True, help="Add our hooks to .pre-commit-config.yaml, and install that.")
@click.option("--ci", type=click.Choice(list(ci.FILES)), multiple=True, help="Also write a CI job.")
@click.option("--source", metavar="URL[@REV]", help="Where those two get ledgerlint. Default: where this copy is from.")
@click.option("--fix/--no-fix", "fixing", default=None, help="Let the commit hook fix, and stage its fixes.")
@click.option(
    "--tag-reminder/--no-tag-reminder", "on_tag", default=None, help="Remind to harvest as soon as `git tag` runs."
)
@click.option(
    "--agent",
    "names",
    type=click.Choice(list(HOOKED_AGENTS)),
    multiple=True,
    help="Also add hooks and a skill for this coding agent. May be repeated.",
)
@click.option("--claude", is_flag=True, help="The same as --agent claude.")
@click.option("--mcp", is_flag=True, help="With --agent: also register `ledgerlint mcp` as a server.")
@options.diff
@options.as_json
def install_command(names: tuple[str, ...], claude: bool, diff: bool, as_json: bool, **given: Any) -> None:
    """Put the git hooks and the merge driver in place.

    Existing hooks keep running. Where a hook manager owns them, the lines to add are printed instead.
    An option that is not given stays as the last install left it.

    \b
    Example:
      ledgerlint install --fix --tag-reminder
      ledgerlint install --pre-commit --ci github
      ledgerlint install --agent codex --mcp
    """
    agents = [agent for agent in HOOKED_AGENTS.values() if agent.name in names or (claude and agent is CLAUDE)]
    if given["mcp"] and not agents:
        raise click.UsageError("--mcp needs --agent NAME, to know whose settings to add the server to.")
    if given["source"] and not (given["pre_commit"] or given["ci"]):
        raise click.UsageError("--source goes with --pre-commit or --ci.")
    with Repository() as repository:
        clone = Clone(repository)
        install(clone, Options(agents=agents, **given))
        _carry_out(clone, diff, as_json)


@click.command("uninstall")
@options.diff
@options.as_json
def uninstall_command(diff: bool, as_json: bool) -> None:
    """Take out what `install` put in place, and restore what was there.

    \b
    Example:
      ledgerlint uninstall
    """
    with Repository() as repository:
        clone = Clone(repository)
        uninstall(clone)
        _carry_out(clone, diff, as_json)


def _carry_out(clone: Clone, dry: bool, as_json: bool) -> None:
    """Tell each step of the clone's plan as it is done or, if `dry`, show its diff."""
    diff = list(clone.diff()) if dry else []
    if as_json:
        print_json({"steps": list(clone.carry_out(dry)), "diff": "\n".join(diff)})
    elif dry:
        Terminal().diff(diff)
    else:
        for line in clone.carry_out(dry):
            Terminal().line(runnable(line))
