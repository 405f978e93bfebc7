import click

from ledgerlint.cli.commands import options
from ledgerlint.features.convert import convert
from ledgerlint.features.migrate import migrate
from ledgerlint.output import machine
from ledgerlint.output.outcome import print_written, written_as_json
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.output.text import print_report
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request


@click.command("migrate")
@options.paths
@click.option("--changelogs", is_flag=True, help="Also move `## Changelog` tables into log.seed.md.")
@click.option("--encoding", metavar="NAME", help="Only convert PATH to UTF-8, from this code page, such as cp1252.")
@options.diff
@options.as_json
def migrate_command(paths: tuple[str, ...], changelogs: bool, encoding: str | None, diff: bool, as_json: bool) -> int:
    """Bring a hand-kept ledger into its format, losing nothing.

    A folder without the marks of its format is left alone unless PATH names it.

    \b
    Example:
      ledgerlint migrate --diff
      ledgerlint migrate --encoding cp1252 docs/memory
    """
    if encoding is None:
        return _migrate(paths, changelogs, diff, as_json)
    if changelogs or not paths:
        raise click.UsageError("--encoding needs a PATH, and does not go with --changelogs.")
    return _convert(paths, encoding, diff, as_json)


def _migrate(paths: tuple[str, ...], changelogs: bool, diff: bool, as_json: bool) -> int:
    repository, terminal = Repository(paths), Terminal()
    report, written = migrate(repository, Request(paths), changelogs, dry=diff)
    if as_json:
        print_json(machine.as_json(report) | written_as_json(written))
        return report.tier
    print_written(written, repository.shown, terminal)
    if report.ledgers and not (written.paths or written.diff or report.tier == 2):
        terminal.line("Nothing to migrate.")
    if report.findings or report.notes or not report.ledgers:
        print_report(report, repository.shown, terminal)
    return report.tier


def _convert(paths: tuple[str, ...], code_page: str, diff: bool, as_json: bool) -> int:
    repository, terminal = Repository(paths), Terminal()
    written, notes = convert(repository, Request(paths), code_page, dry=diff)
    if as_json:
        print_json({**written_as_json(written), "notes": notes})
        return 0
    print_written(written, repository.shown, terminal)
    if not (written.paths or written.diff):
        terminal.line("Nothing to convert: no note there is in another code page.")
    for note in notes:
        terminal.line(note)
    return 0
