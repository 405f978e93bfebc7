import os
import sys

import click

from ledgerlint.cli.commands import options
from ledgerlint.features.report.page import page
from ledgerlint.features.report.survey import Survey
from ledgerlint.features.saving import save
from ledgerlint.model import LedgerlintError
from ledgerlint.output import machine
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo.paths import MARKDOWN
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request


@click.command("report")
@options.paths
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True),
    help="The file to write, or - for standard output.",
)
@options.as_json
def report_command(paths: tuple[str, ...], output: str | None, as_json: bool) -> None:
    """Write one HTML page on the ledgers' health.

    The page needs no network and no script. The exit code is 0 whatever it shows.

    \b
    Example:
      ledgerlint report --output memory.html
    """
    if (output is None) != as_json:
        raise click.UsageError("Give either --output FILE or --json.")
    if output is not None and (not os.path.basename(output) or output.endswith(MARKDOWN)):
        raise LedgerlintError(f"the report is HTML, and cannot be written to `{output}`. Name a file like memory.html.")
    with Repository(paths) as repository:
        survey = Survey(repository, Request(paths))
    if output is None:
        files = [{"path": file.path, "lines": file.lines, "bytes": file.size} for file in survey.files]
        print_json({**machine.as_json(survey.report), "files": files})
        return
    data = page(survey).encode("utf-8", "replace")
    if output == "-":
        sys.stdout.buffer.write(data)
    else:
        save(output, data)
        Terminal().line(("Wrote ", "green"), output)
