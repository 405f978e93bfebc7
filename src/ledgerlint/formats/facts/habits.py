"""Learnings that are weak and old, and steps that the observations repeat."""

import datetime
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from ledgerlint.editing.review.proposal import CLEAR, DISTIL, RETIRE, Proposal
from ledgerlint.editing.sections import without
from ledgerlint.formats.facts import learnings
from ledgerlint.formats.facts.notes import commit_dates
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import today
from ledgerlint.markdown.dates import read_date
from ledgerlint.markdown.text import one_line
from ledgerlint.model import Cut, Edit, Why, plural
from ledgerlint.repo.history import History

_WEAK, _OLD_DAYS = 0.4, 60
_REPEATS, _LONGEST, _MOST_SEQUENCES = 3, 5, 10

Steps = tuple[str, ...]


def weak_learnings(ledger: Ledger, history: History | None) -> Iterator[Proposal]:
    for document in ledger.documents("learnings"):
        # A line without a date is at least as old as the file's last commit.
        committed = [] if document.path in ledger.workspace.pending.before else commit_dates(history, document)
        for item, entry in zip(learnings.read_learnings(document), learnings.read_entries(document), strict=True):
            date = read_date(entry.date).iso or max(committed, default=today())
            days = (datetime.date.fromisoformat(today()) - datetime.date.fromisoformat(date)).days
            if document.sound and 0 < item.confidence <= _WEAK and days > _OLD_DAYS:
                evidence = (f"its confidence is {item.confidence}, and nothing has reinforced it since {date}",)
                line, fix = document.position(entry.start)[0], without(document, entry, Why.PICKED)
                yield Proposal(RETIRE, "learning", document.path, line, entry.title, evidence, fix.edits, cuts=fix.cuts)


def observations(ledger: Ledger) -> Iterator[Proposal]:
    for document in ledger.documents("observations"):
        steps = [step for line in document.text.split("\n") if (step := _step(line))]
        for sequence, count in _repeated(steps):
            evidence = (f"seen {count} times; if it is a habit, record it with `ledgerlint add learning`",)
            yield Proposal(DISTIL, "observations", document.path, 1, " → ".join(sequence), evidence)
        if document.text.strip():
            evidence = ("they are scratch, and can go once their lessons are recorded",)
            emptied = (Edit(document.path, 0, len(document.text), ""),)
            title, cuts = plural(len(steps), "observation"), (Cut(document.text, Why.PICKED),)
            yield Proposal(CLEAR, "observations", document.path, 1, title, evidence, emptied, cuts=cuts)


def _step(line: str) -> str:
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        seen = json.loads(line)
        return one_line(f"{seen['tool']} {seen.get('target') or ''}")
    return ""


def _repeated(steps: list[str]) -> list[tuple[Steps, int]]:
    """The most frequent first. A part of a sequence that is listed, or another turn of the same loop, is not."""
    counts: Counter[Steps] = Counter()
    free_from: dict[Steps, int] = {}
    for length in range(2, _LONGEST + 1):
        for start in range(len(steps) - length + 1):
            sequence = tuple(steps[start : start + length])
            if start >= free_from.get(sequence, 0) and len(set(sequence)) > 1:
                counts[sequence] += 1
                free_from[sequence] = start + length
    listed: list[tuple[Steps, int]] = []
    for sequence, count in sorted(counts.items(), key=lambda item: (-item[1], -len(item[0]))):
        if count < _REPEATS or len(listed) == _MOST_SEQUENCES:
            break
        if not any(set(sequence) <= set(other) for other, _ in listed):
            listed.append((sequence, count))
    return listed
