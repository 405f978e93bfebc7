"""`move` and `split`."""

import sys
from collections.abc import Callable
from itertools import zip_longest

import click

from ledgerlint.cli.commands import options
from ledgerlint.cli.commands.writing import exiting_if_refused, print_remarks
from ledgerlint.features.reorganise import Reorganised, move, split, typed_place
from ledgerlint.model import plural
from ledgerlint.output.outcome import print_replaced, written_as_json
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo.repository import Repository


@click.command("move")
@click.argument("sources", nargs=-1, required=True, type=click.Path(readable=False), metavar="SOURCE...")
@click.argument("destination", type=click.Path(readable=False))
@click.option("--description", default="", metavar="TEXT", help="The destination's line in its index.")
@options.diff
@options.as_json
def move_command(sources: tuple[str, ...], destination: str, description: str, diff: bool, as_json: bool) -> None:
    """Move a topic, a folder or a section, and the links to it.

    A section is FILE#HEADING, by its words or its anchor. A topic that moves onto another is merged
    into it. A destination that is a folder, or ends with `/`, takes each source under its own name.

    \b
    Example:
      ledgerlint move docs/memory/api/auth.md#tokens docs/memory/api/tokens.md
    """
    places = [typed_place(typed) for typed in (*sources, destination)]
    repository = Repository([place.path for place in places])
    with exiting_if_refused(repository, as_json):
        result = move(repository, places, description, dry=diff)
    _print(result, repository.shown, diff, as_json)


@click.command("split")
@click.argument("file", type=click.Path(readable=False))
@click.option("--at", "headings", multiple=True, metavar="HEADING", help="Move this section out. May be repeated.")
@click.option("--name", "names", multiple=True, metavar="NAME", help="The new file's name, for each --at in turn.")
@click.option("--to", "folder", type=click.Path(readable=False), metavar="FOLDER", help="Where the new files go.")
@options.diff
@options.as_json
def split_command(
    file: str, headings: tuple[str, ...], names: tuple[str, ...], folder: str | None, diff: bool, as_json: bool
) -> None:
    """Cut a long topic into topics that are within the cap.

    Without --at, it cuts between sections, and keeps their order. On an instructions
    file, such as AGENTS.md, the sections that --at names go to docs/agents/, and links stay.

    \b
    Example:
      ledgerlint split docs/memory/api/auth.md --diff
    """
    if len(names) > len(headings) or any("/" in name for name in names):
        raise click.UsageError("Each --name goes with an --at, and has no folder in it: --to gives that.")
    parts = dict(zip_longest(headings, (name.removesuffix(".md") for name in names), fillvalue=""))
    repository = Repository([file] if folder is None else [file, folder])
    with exiting_if_refused(repository, as_json):
        result = split(repository, parts, dry=diff)
    _print(result, repository.shown, diff, as_json)


def _print(result: Reorganised, shown: Callable[[str], str], dry: bool, as_json: bool) -> None:
    if as_json:
        print_json(_as_json(result, dry))
        return
    Terminal().diff(result.written.diff)
    sys.stdout.flush()
    terminal = Terminal(sys.stderr) if dry else Terminal()  # A diff has standard output to itself.
    for each in result.moves:
        what = f'"{each.heading}" from ' if each.heading else ""
        terminal.line(
            ("Would move " if dry else "Moved ", "green"), f"{what}{shown(each.source)} to {shown(each.destination)}"
        )
    print_replaced(() if dry else result.written.replaced, shown, terminal)
    if result.moves:
        counts = f"{plural(len(result.plan.writes), 'file')} and {plural(result.links, 'link')}"
        terminal.line((f"{counts} would change." if dry else f"{counts} changed.", "bold"))
    for note in result.notes:
        terminal.line(note)
    print_remarks((), result.findings, shown)


def _as_json(result: Reorganised, dry: bool) -> dict[str, object]:
    done = "planned" if dry else "moved"
    return {
        "action": done if result.moves else "unchanged",
        "moves": result.moves,
        "links": result.links,
        **written_as_json(result.written),
        "findings": result.findings,
        "notes": result.notes,
    }
