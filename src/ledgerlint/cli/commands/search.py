import click

from ledgerlint.cli.commands import options
from ledgerlint.cli.commands.text_input import TextCommand, standard_input
from ledgerlint.engine.places import repository_of
from ledgerlint.features.search.hits import run_search
from ledgerlint.output.passages import print_passage, print_unknown_history
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.request import Request


@click.command("search", cls=TextCommand)
@click.argument("query", nargs=-1, required=True)
@click.option(
    "--kind", multiple=True, metavar="KIND,…", help="Only entries such as solution, or ledgers such as monthly."
)
@click.option("--limit", type=click.IntRange(1, 10_000), default=5, metavar="N", help="The most results. Default: 5.")
@click.option("--in", "places", multiple=True, type=click.Path(readable=False), help="Only this file or folder.")
@options.as_json
def search_command(
    query: tuple[str, ...], kind: tuple[str, ...], limit: int, places: tuple[str, ...], as_json: bool
) -> None:
    """Find the entries and topic sections that answer a query.

    QUERY is plain words or pasted error text; `-` reads it from standard input.

    \b
    Example:
      ledgerlint search "413 Request Entity Too Large"
    """
    text = standard_input() if query == ("-",) else " ".join(query)
    if not text.strip():
        raise click.UsageError("The query is empty.")
    repository, terminal = repository_of(places), Terminal()
    hits, notes = run_search(repository, Request(places), text, options.listed(kind), limit)
    print_unknown_history(repository)
    if as_json:
        print_json({"results": hits})
        return
    for index, hit in enumerate(hits):
        if index:
            terminal.line()
        print_passage(terminal, f"{repository.shown(hit.path)}:{hit.line}", hit.kind, hit.title, hit.text, hit.stale)
    if not hits:
        terminal.line(" ".join(["No match.", *notes]))
