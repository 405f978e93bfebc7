"""From a query to what is shown for it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from functools import cache
from itertools import islice
from typing import NamedTuple

from ledgerlint.engine.checking import places_searched
from ledgerlint.engine.discovery import find_ledgers, installed_formats, require_known
from ledgerlint.engine.places import usual_places
from ledgerlint.engine.session import planning
from ledgerlint.features.search.passages import Passage, passages
from ledgerlint.features.search.ranking import Ranking
from ledgerlint.features.search.terms import terms, tokens
from ledgerlint.features.staleness import marks, stale_findings
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.plain import plain_text
from ledgerlint.markdown.text import lines, one_line
from ledgerlint.model import Finding
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request

_SECTIONS_A_FILE = 2
_SNIPPET = 240
_STEM = 5
_WHOLE_ENTRY = 1500
"""Characters. A solution in SOLUTIONS.md is shown whole at any length, since its dead ends are the point."""


class Hit(NamedTuple):
    path: str
    line: int
    kind: str
    ledger: str
    title: str
    text: str
    score: float
    stale: list[str]
    """What the passage cites that the code no longer has."""


def run_search(
    repository: Repository, request: Request, query: str, kinds: Collection[str], limit: int
) -> tuple[list[Hit], list[str]]:
    """The best hits, and notes on the search itself."""
    with planning(repository, request, dry=True, even_if_ignored=usual_places(repository)) as plan:
        about_the_base = len(plan.workspace.notes)
        hits = _search(plan.workspace, query, kinds, limit)
        return hits, list(plan.workspace.notes[about_the_base:])


def _search(workspace: Workspace, query: str, kinds: Collection[str], limit: int) -> list[Hit]:
    ledgers = find_ledgers(workspace)
    if not ledgers:
        workspace.note(f"No ledger found. Looked for: {places_searched()}.")
    formats = [*installed_formats(), *(ledger.format for ledger in ledgers)]
    known = {"note", *(kind for each in formats for kind in (each.kind, *each.entry_kinds))}
    require_known(kinds, known, "kind of entry or ledger")
    wanted = [each for each in passages(ledgers) if not kinds or each.kind in kinds or each.ledger in kinds]
    with closing(Ranking(wanted)) as index:
        best = list(islice(_varied(index.ranked(query)), limit))
    stale = stale_findings(workspace, {p.path for _, p in best})
    shown = cache(workspace.secrets.masked)
    return [_hit(workspace.document(p.path), shown(p.path), p, query, score / best[0][0], stale) for score, p in best]


def _varied(ranked: Iterable[tuple[float, Passage]]) -> Iterator[tuple[float, Passage]]:
    """One long topic must not fill the list."""
    sections: Counter[str] = Counter()
    for score, passage in ranked:
        sections[passage.path] += not passage.is_entry
        if sections[passage.path] <= _SECTIONS_A_FILE:
            yield score, passage


def _hit(document: Document, shown: Document, passage: Passage, query: str, score: float, stale: list[Finding]) -> Hit:
    """All that is shown comes from the masked file, where only line numbers are the same."""
    source = document.text[passage.start : passage.end]
    start = passage.start + len(source) - len(source.lstrip("\n"))
    first, last = document.position(start)[0], document.position(max(start, passage.end - 1))[0]
    text = shown.text[shown.line_span(first)[0] : shown.line_span(last)[1]]
    title = ""
    if text.startswith("#"):
        heading, _, text = text.partition("\n")
        title = one_line(heading.lstrip("#"))
    elif passage.title:
        title = one_line(shown.field("title"))
    if not (passage.is_entry and (len(text) <= _WHOLE_ENTRY or passage.has_fields)):
        text = _snippet(text, query) or _snippet(shown.field("description"), query)
    outdated = marks(stale, passage.path, first, last)
    return Hit(passage.path, first, passage.kind, passage.ledger, title, text.strip("\n"), round(score, 3), outdated)


def _snippet(text: str, query: str) -> str:
    """The line with most of the query's words, from shortly before the first of them."""
    stems = {term[:_STEM] for term in terms(query)}

    def shared(line: str) -> int:
        return len(stems.intersection(word[:_STEM] for word in tokens(line)))

    best = max((line for _, line in lines(text) if line.strip()), key=shared, default="")
    plain = plain_text(best.strip()) or one_line(best)
    start = 0
    if len(plain) > _SNIPPET:
        starts = range(0, len(plain) - _SNIPPET // 2, _SNIPPET // 4)
        start = max(starts, key=lambda offset: shared(plain[offset : offset + _SNIPPET]))
        start = max(start, plain.find(" ", start, start + 20) + 1) if start else 0
    opening, closing = "…" if start else "", "…" if len(plain) > start + _SNIPPET else ""
    return opening + plain[start : start + _SNIPPET] + closing
