from collections.abc import Callable
from typing import Any

import click

from ledgerlint.agents.loading import AgentLoad, CutOff, LoadedFile
from ledgerlint.agents.table import AGENTS
from ledgerlint.cli.commands import options
from ledgerlint.features.loads import run_loads
from ledgerlint.model import first_few, plural
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request

_NAMED = 5


@click.command("loads")
@click.argument("path", required=False, type=click.Path(readable=False))
@click.option("--agent", multiple=True, metavar="NAME,…", help=f"Only {', '.join(agent.name for agent in AGENTS)}.")
@options.as_json
def loads_command(path: str | None, agent: tuple[str, ...], as_json: bool) -> None:
    """Show what each agent loads when it works in a folder or on a file.

    \b
    Example:
      ledgerlint loads --agent codex
    """
    typed = (path,) if path else ()
    repository = Repository(typed)
    place, loads = run_loads(repository, Request(typed), options.listed(agent))
    if as_json:
        print_json({"path": place or ".", "agents": [_as_json(load) for load in loads]})
        return
    terminal = Terminal()
    for index, load in enumerate(loads):
        if index:
            terminal.line()
        _print(load, repository.shown, terminal)
    if not loads:
        terminal.line("This repository has no files for an agent, such as AGENTS.md or CLAUDE.md.")


def _as_json(load: AgentLoad) -> dict[str, Any]:
    def of_file(file: LoadedFile) -> dict[str, Any]:
        cut = file.cut and {key: value for key, value in file.cut._asdict().items() if key != "offset"}
        return {**file._asdict(), "amount": file.amount if load.unit else None, "cut": cut}

    sums = {"size": load.size, "tokens": load.tokens}
    return {**load._asdict(), **sums, "files": list(map(of_file, load.files)), "later": list(map(of_file, load.later))}


def _print(load: AgentLoad, shown: Callable[[str], str], terminal: Terminal) -> None:
    total = f"{plural(len(load.files), 'file')}, {plural(load.size, 'byte')}, about {plural(load.tokens, 'token')}"
    cap = f" Cap: {load.cap_in_words}." if load.unit else ""
    terminal.line((load.title, "bold"), f" loads {total if load.files else 'no file here'}.{cap}")
    width = max((len(shown(file.path)) for file in load.files), default=0)
    for file in load.files:
        figures = f"{plural(file.size, 'byte'):>15} {plural(file.tokens, 'token'):>14}"
        terminal.line("    ", (shown(file.path).ljust(width), "cyan"), figures, (f"  {file.why}", "dim"))
        if file.cut:
            terminal.line((f"        {_in_words(file.cut, load.unit)}", "yellow"))
    if load.later:
        later = plural(len(load.later), "rule or skill", "rules and skills")
        terminal.line((f"    and {later} on request, or for other files", "dim"))


def _in_words(cut: CutOff, unit: str | None) -> str:
    headings = first_few([f'"{heading}"' for heading in cut.headings], _NAMED)
    text = f"Cut: lines {cut.line} to {cut.end_line}, {cut.amount:,} {unit}"
    return f"{text}, with {headings}" if headings else text
