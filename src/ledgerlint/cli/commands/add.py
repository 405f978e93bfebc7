import os
import sys
from functools import partial
from typing import Any

import click

from ledgerlint.cli.commands import options
from ledgerlint.cli.commands.group import LazyGroup
from ledgerlint.cli.commands.text_input import TextCommand, completed, file_text
from ledgerlint.cli.commands.writing import exiting_if_refused, print_remarks
from ledgerlint.editing.drafts import Missing, Option, Takes, Writer
from ledgerlint.engine.places import working_repository
from ledgerlint.features.add import Added, add, misuse, required, writers
from ledgerlint.markdown.text import pattern
from ledgerlint.output import results
from ledgerlint.output.outcome import print_replaced
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo.paths import MARKDOWN
from ledgerlint.repo.repository import Repository

_BAD_INPUT = 3
_BACKTICKS = pattern(r"`+")
_LANGUAGES = {"py": "python", "yml": "yaml"}


@click.group("add", cls=LazyGroup, names=lambda: sorted(writers()), load=lambda name: _command_for(writers()[name]))
@click.pass_context
def add_command(context: click.Context) -> None:
    """Write one entry: redacted, in its place, with the indexes updated.

    It goes to the ledger nearest to the working folder, or starts one. Any value may be `-`, which
    reads it from standard input. On a terminal, missing ones are asked for. Nothing is committed.
    A new entry is shown with the nearest existing ones, and how to update one of those instead.

    \b
    Example:
      ledgerlint add knowledge --category "Known Gotchas" "The cache outlives a deploy."
    """
    if context.invoked_subcommand is None:
        context.fail(f"Name what to add: {', '.join(sorted(writers()))}.")


def _command_for(writer: Writer) -> click.Command:
    parameters = [_parameter(option) for option in writer.options]
    parameters.append(click.Option(["--dry-run"], is_flag=True, help="Show the result, and write nothing."))
    command = TextCommand(writer.name, callback=partial(_run, writer), params=parameters, help=writer.help)
    return options.as_json(options.diff(command))


def _parameter(option: Option) -> click.Parameter:
    if option.takes is Takes.ARGUMENT:
        return click.Argument([option.name], default="", metavar=option.metavar)
    names = [option.flag or f"--{option.name}", option.name]
    if option.takes is Takes.SWITCH:
        return click.Option(names, is_flag=True, help=option.help)
    if option.takes is Takes.LIST:
        return click.Option(names, multiple=True, metavar=option.metavar, help=option.help)
    return click.Option(names, default="", metavar=option.metavar, help=option.help)


def _run(writer: Writer, /, as_json: bool, dry_run: bool, diff: bool, **given: Any) -> None:
    if problem := misuse(writer, given, prefix="--"):
        raise click.UsageError(problem)
    files = {option.name: option.takes for option in writer.options if option.takes in (Takes.MARKDOWN, Takes.SOURCE)}
    values = completed(given, required(writer, given), files)
    for name in filter(values.get, files):
        values[name] = _as_markdown(values[name]) if files[name] is Takes.SOURCE else file_text(values[name])
    repository, dry = working_repository(), dry_run or diff
    with exiting_if_refused(repository, as_json, _BAD_INPUT):
        added = _add_asking(repository, writer, values, dry)
    if as_json:
        print_json(results.added(added, dry))
        return
    terminal = Terminal(sys.stderr if diff else sys.stdout)  # A diff has standard output to itself.
    if diff:
        Terminal().diff(added.written.diff)
    if dry:
        terminal.line((f"Nothing was written. Without {'--diff' if diff else '--dry-run'}:", "bold"))
    terminal.line(f"{added.said} {repository.shown(added.path)}.")
    if writer.shows_entry and added.entry:
        terminal.lines(added.entry)
    if added.missing:
        terminal.line(added.missing)
    if added.nearest:
        terminal.line(("Nearest existing entries:", "bold"))
    for near in added.nearest:
        terminal.line(f"  {repository.shown(near.path)}:{near.line}: {near.title}")
        terminal.line((f"    {near.update}", "cyan"))
    print_remarks(added.redacted, added.findings, repository.shown, added.redactions)
    print_replaced(added.written.replaced, repository.shown, Terminal(sys.stderr))


def _add_asking(repository: Repository, writer: Writer, values: dict[str, Any], dry: bool) -> Added:
    while True:
        try:
            return add(repository, writer, values, dry)
        except Missing as missing:  # Asked for here, where the lock is no longer held.
            values |= completed({missing.field: ""}, {missing.field: missing.question})


def _as_markdown(path: str) -> str:
    """A source file becomes a code block."""
    text, extension = file_text(path), os.path.splitext(path)[1]
    if extension in ("", ".txt", *MARKDOWN):
        return text
    fence = "`" * max(3, 1 + max(map(len, _BACKTICKS.findall(text)), default=0))
    return f"{fence}{_LANGUAGES.get(extension[1:], extension[1:])}\n{text.rstrip()}\n{fence}\n"
