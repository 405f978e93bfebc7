import click

from ledgerlint.cli.commands import options
from ledgerlint.engine.places import working_repository
from ledgerlint.engine.write_checks import Refused
from ledgerlint.features.harvest import harvest
from ledgerlint.features.harvest.report import sections
from ledgerlint.output import writes
from ledgerlint.output.outcome import written_as_json
from ledgerlint.output.program import runnable
from ledgerlint.output.terminal import Terminal, print_json


@click.command("harvest")
@click.option("--done", is_flag=True, help="Stamp `Last harvest` with today's date, and sum up.")
@click.option("--output", "-o", default="", metavar="FILE", help="Save the report as Markdown; - prints it.")
@options.diff
@options.as_json
def command(done: bool, output: str, diff: bool, as_json: bool) -> int:
    """List open markers, new releases, and cards that have earned more.

    \b
    Example:
      ledgerlint harvest
      ledgerlint harvest --done --output docs/harvests/v1.2.md
    """
    if as_json and output == "-":
        raise click.UsageError("Give --json or `--output -`, not both.", click.get_current_context())
    if diff and not done:
        raise click.UsageError("--diff goes with --done.", click.get_current_context())
    repository, terminal = working_repository(), Terminal()
    try:
        found = harvest(repository, done, "" if output == "-" else output, diff)
    except Refused as refused:
        return writes.refusal(refused, repository.shown, as_json, 1)
    if as_json:
        lists = {
            name: [item._asdict() for item in getattr(found, name)] for name in ("markers", "releases", "promotions")
        }
        print_json(
            {
                **found._asdict(),
                **lists,
                **written_as_json(found.written),
                "findings": writes.findings_as_json(found.findings),
            }
        )
        return 0
    if diff:
        terminal.diff(found.written.diff)
        return 0
    if output == "-":
        terminal.lines(found.report)
        return 0
    if done:
        where = f"in {', '.join(map(repository.shown, found.written.paths))}" if found.written.paths else "already"
        terminal.line((f"Today's harvest is stamped {where}.", "bold"))
    for heading, items in sections(found, done, repository.shown).items():
        if items:
            terminal.line((heading, "bold"))
            terminal.lines("\n".join(f"  {item}" for item in items))
    writes.print_findings(found.findings, repository.shown, terminal)
    if output:
        terminal.line(("Wrote ", "green"), output)
    if found.markers and not done:
        advice = (
            "Make cards with `ledgerlint add card --marker TEXT --from FILE`, then run `ledgerlint harvest --done`."
        )
        terminal.line((runnable(advice), "cyan"))
    return 0
