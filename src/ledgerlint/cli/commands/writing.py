"""Telling why a user's text was refused, or what was redacted and found in it."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from ledgerlint.engine.write_checks import Refused
from ledgerlint.features.read_write import Stale
from ledgerlint.model import Finding
from ledgerlint.output import results
from ledgerlint.output.messages import runnable
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.output.text import print_briefly
from ledgerlint.repo.repository import Repository
from ledgerlint.rules.drift import index_loss
from ledgerlint.secrets.given import Redaction


@contextmanager
def exiting_if_refused(repository: Repository, as_json: bool, code: int = 1) -> Iterator[None]:
    """Say why nothing was written, and end the command: with 2 for a loss, or else with `code`."""
    try:
        yield
    except (Refused, Stale) as error:
        result, terminal = results.refused(error), Terminal(sys.stderr)
        if as_json:
            print_json(result)
        if isinstance(error, Refused):
            findings = [each._replace(hint="") if each.rule == index_loss.id else each for each in error.findings]
            print_briefly(findings, repository.shown, terminal)
            code = 2 if error.is_loss else code
        terminal.line(runnable(result["error"]))
        raise click.exceptions.Exit(code) from None


def print_remarks(
    redacted: Sequence[str], findings: Sequence[Finding], shown: Callable[[str], str], places: Sequence[Redaction] = ()
) -> None:
    terminal = Terminal(sys.stderr)
    sys.stdout.flush()
    if redacted:
        terminal.line((f"Redacted: {', '.join(redacted)}.", "yellow"))
    for place in places:
        terminal.line(f"    line {place.line}: {place.text}")
    print_briefly(findings, shown, terminal)
