from collections.abc import Callable

import click

from ledgerlint.cli.commands import options
from ledgerlint.cli.commands.writing import exiting_if_refused
from ledgerlint.engine.places import working_repository
from ledgerlint.features.harvest import harvest
from ledgerlint.features.harvest.report import Harvest, sections
from ledgerlint.output.messages import runnable
from ledgerlint.output.outcome import written_as_json
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.output.text import print_briefly


@click.command("harvest")
@click.option("--done", is_flag=True, help="Stamp `Last harvest` with today's date, and sum up.")
@click.option("--output", "-o", default="", metavar="FILE", help="Save the report as Markdown; - prints it.")
@options.diff
@options.as_json
def harvest_command(done: bool, output: str, diff: bool, as_json: bool) -> None:
    """List open markers, new releases, and cards that have earned more.

    \b
    Example:
      ledgerlint harvest
      ledgerlint harvest --done --output docs/harvests/v1.2.md
    """
    if as_json and output == "-":
        raise click.UsageError("Give --json or `--output -`, not both.")
    if diff and not done:
        raise click.UsageError("--diff goes with --done.")
    repository, terminal = working_repository(), Terminal()
    with exiting_if_refused(repository, as_json):
        found = harvest(repository, done, "" if output == "-" else output, diff)
    if as_json:
        print_json(found._asdict() | written_as_json(found.written))
    elif diff:
        terminal.diff(found.written.diff)
    elif output == "-":
        terminal.lines(found.report)
    else:
        _print(found, done, output, repository.shown)


def _print(found: Harvest, done: bool, output: str, shown: Callable[[str], str]) -> None:
    terminal = Terminal()
    if done:
        where = f"in {', '.join(map(shown, found.written.paths))}" if found.written.paths else "already"
        terminal.line((f"Today's harvest is stamped {where}.", "bold"))
    for heading, items in sections(found, done, shown).items():
        if items:
            terminal.line((heading, "bold"))
            terminal.lines("\n".join(f"  {item}" for item in items))
    print_briefly(found.findings, shown, terminal)
    if output:
        terminal.line(("Wrote ", "green"), output)
    if found.markers and not done:
        advice = (
            "Make cards with `ledgerlint add card --marker TEXT --from FILE`, then run `ledgerlint harvest --done`."
        )
        terminal.line((runnable(advice), "cyan"))
