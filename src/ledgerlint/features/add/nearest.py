"""The entries that are most like a new one, so that the caller can judge whether it says anything new."""

import math
import shlex
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ledgerlint.editing.drafts import Existing
from ledgerlint.features.search.terms import is_general, terms
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.plain import excerpt

_MOST = 3
_LOWEST_SCORE = 0.15
_FEWEST_SHARED = 2
_STEM = 5
_TITLE_CHARACTERS = 200
_UNSEEN_ENTRIES = 2
"""Added to their count, or no word would have any weight in a ledger of one entry."""


class Near(NamedTuple):
    """An existing entry, fit to show."""

    path: str
    line: int
    title: str
    score: float
    """From 0 to 1."""
    update: str
    """How to update it, in words."""
    arguments: tuple[str, ...]
    """What to add to the same command so that it updates this entry. Empty where no option does that."""


def nearest(workspace: Workspace, text: str, existing: Iterable[Existing]) -> list[Near]:
    """The nearest first, or none if nothing is near."""
    entries = list(existing)
    by_text = scores(text, [entry.text for entry in entries])
    by_summary = scores(text, [entry.summary for entry in entries])
    ranked = sorted(enumerate(map(max, by_text, by_summary)), key=lambda pair: -pair[1])
    # What is far behind the nearest would only be noise beside it.
    lowest = max(_LOWEST_SCORE, ranked[0][1] / 2 if ranked else 0)
    return [_shown(workspace, entries[index], score) for index, score in ranked[:_MOST] if score >= lowest]


def scores(text: str, others: list[str]) -> list[float]:
    """The cosine between a text and each other one, as sets of words weighted by inverse document frequency."""
    wanted, vocabularies = _stems(text), [_stems(other) for other in others]
    holders = Counter(stem for vocabulary in vocabularies for stem in vocabulary)
    total = len(others) + _UNSEEN_ENTRIES
    weights = {stem: math.log(total / max(1, holders[stem])) for stem in wanted.union(holders)}
    return [_cosine(wanted, vocabulary, weights) for vocabulary in vocabularies]


def _stems(text: str) -> set[str]:
    return {_stem(term) for term in terms(text) if not is_general(term)}


def _stem(word: str) -> str:
    """A crude stem that serves many languages: the word's start, without an English ending."""
    for ending in ("ing", "ies", "ied", "ed", "es", "s", "e", "y"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word.removesuffix(ending)[:_STEM]
    return word[:_STEM]


def _cosine(one: set[str], other: set[str], weights: Mapping[str, float]) -> float:
    """One word in common is chance, unless a text has no other."""
    shared = one & other
    if not shared or len(shared) < min(_FEWEST_SHARED, len(one), len(other)):
        return 0
    both, mine, theirs = (math.fsum(weights[stem] ** 2 for stem in stems) for stems in (shared, one, other))
    return both / math.sqrt(mine * theirs)


def _shown(workspace: Workspace, entry: Existing, score: float) -> Near:
    title = excerpt(workspace.secrets.shown(entry.title, entry.path), "", _TITLE_CHARACTERS)
    line = workspace.document(entry.path).position(entry.start)[0]
    # A name with a secret in it cannot be shown, and would name nothing once it is masked.
    if entry.arguments and all(workspace.secrets.shown(each, entry.path) == each for each in entry.arguments):
        update = f"To {entry.effect} instead, repeat the command with {shlex.join(entry.arguments)}"
        return Near(entry.path, line, title, round(score, 2), update, entry.arguments)
    return Near(entry.path, line, title, round(score, 2), workspace.secrets.shown(entry.update, entry.path), ())
