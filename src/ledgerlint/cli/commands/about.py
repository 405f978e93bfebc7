import click

from ledgerlint.cli.commands import options
from ledgerlint.features.about import run_about
from ledgerlint.model import plural
from ledgerlint.output.passages import print_passage, print_unknown_history
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request


@click.command("about")
@options.paths
@click.option("--staged", is_flag=True, help="List what the staged change should make someone reread.")
@click.option("--since", metavar="REF", help="The same for all changes since the merge base with REF.")
@click.option("--limit", type=click.IntRange(1, 10_000), default=8, metavar="N", help="The most passages. Default: 8.")
@options.as_json
def about_command(paths: tuple[str, ...], staged: bool, since: str | None, limit: int, as_json: bool) -> None:
    """List the passages that speak of some files, or of the names defined in them.

    \b
    Example:
      ledgerlint about src/pay.py
    """
    if not (paths or staged or since):
        raise click.UsageError("Name a file or folder, or give --staged or --since.")
    repository = Repository(paths)
    found = run_about(repository, Request(paths, staged, since), limit)
    print_unknown_history(repository)
    if as_json:
        print_json(found)
        return
    terminal = Terminal()
    for mention in found.results:
        place = f"{repository.shown(mention.path)}:{mention.line}"
        print_passage(terminal, place, mention.why, mention.title, mention.text, mention.stale)
    if found.more:
        terminal.line((f"And {plural(found.more, 'weaker passage')}; --limit lists more.", "dim"))
    if not found.results:
        terminal.line("No note speaks of this change." if staged or since else "No note speaks of this.")
