"""What `search`, `about` and `review` print alike: a passage of a ledger, and that history is unknown."""

import sys
from collections.abc import Sequence
from textwrap import indent

from ledgerlint.output.terminal import Terminal
from ledgerlint.repo.git import NO_OLD_TREES
from ledgerlint.repo.repository import Repository

_MOST_MARKS = 3


def print_passage(terminal: Terminal, place: str, label: str, title: str, text: str, stale: Sequence[str]) -> None:
    terminal.line((place, "cyan"), ": ", (f"[{label}]", "dim"), *([(f" {title}", "bold")] if title else []))
    if text:
        terminal.lines(indent(text, "    "))
    for message in stale[:_MOST_MARKS]:
        terminal.line((f"    Stale: {message}", "yellow"))
    if len(stale) > _MOST_MARKS:
        terminal.line((f"    and {len(stale) - _MOST_MARKS} more; `ledgerlint check` lists them", "yellow"))


def history_notes(repository: Repository) -> list[str]:
    return [NO_OLD_TREES] if repository.git is not None and repository.git.lacks_trees else []


def print_unknown_history(repository: Repository) -> None:
    for note in history_notes(repository):
        Terminal(sys.stderr).line((note, "dim"))
