"""`LEARNINGS.md`: `- [0.7] trigger → action  (evidence: …)`, by domain and falling confidence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledgerlint.editing.sections import main_sections
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import BULLET, content_end, one_line, pattern, splice
from ledgerlint.model import WARNING, Entry, Fault, Fix
from ledgerlint.rules.shared import entry_order_rule, entry_shape_rule, spelling

FILE, TITLE = "LEARNINGS.md", "# Learnings\n"
LOWEST, HIGHEST = 0.3, 0.9
_ARROWS = (pattern("→"), pattern(r"(?<=\s)(?:--?>|⟶|➜)(?=\s)"), pattern(r"(?<=\s)(?:=>|⇒)(?=\s)"))
"""The usual spelling first."""
_UPDATED = pattern(r"(?i)\bupdated:? ([0-9]{4}-[0-9]{2}-[0-9]{2})")
_CONFIDENCE = pattern(rf" *{BULLET} +\\?\[ *([0-9]{{0,3}}[.,]?[0-9]{{1,6}}) *\\?\] *")
_COUNTER = pattern(r"(?i)[;,] *(?:updated:? ([0-9]{4}-[0-9]{2}-[0-9]{2})|seen:? ([0-9]{1,9}))(?= *(?:[;,]|\Z))")
_EVIDENCE = pattern(r"(?i)\(\s*evidence:\s*+(?![;)])")


class Learning(NamedTuple):
    start: int
    end: int
    domain: str
    problem: str = ""
    confidence: float = 0
    confidence_span: tuple[int, int] = (0, 0)
    arrow_span: tuple[int, int] = (0, 0)
    trigger: str = ""
    action: str = ""
    evidence_start: int = 0
    has_one_arrow: bool = True

    @property
    def said(self) -> str:
        return f"{self.trigger} → {self.action}" if self.trigger else ""


class Tally(NamedTuple):
    """What a repeat changes in a learning. The defaults are those from which its first mention counts."""

    confidence: float = LOWEST
    notes: tuple[str, ...] = ()
    updated: str = ""
    seen: int = 0


def arrows(document: Document, start: int, end: int) -> list[re.Match[str]]:
    """The arrows outside code. The first divides a learning: a `→` if there is one, else a `->`, else a `=>`."""
    found = [match for arrow in _ARROWS for match in arrow.finditer(document.text, start, end)]
    in_prose = [match for match in found if not document.outline.in_code(match.start())]
    return in_prose or [match for match in found if match[0] == "→"]  # Stray backticks may enclose it.


def read_learnings(document: Document) -> list[Learning]:
    learnings = []
    for block in document.outline.blocks:
        domain = next((heading.text for heading in document.headings_over(block.start) if heading.level == 2), None)
        if block.kind == "Item" and (domain is not None or _CONFIDENCE.match(document.text, block.start)):
            end = content_end(document.text, block.start, block.end)
            learnings.append(_read(document, Learning(block.start, end, domain or "")))
    return learnings


def _read(document: Document, item: Learning) -> Learning:
    text = document.text
    opening = _CONFIDENCE.match(text, item.start, item.end)
    if not opening:
        return item._replace(problem="has no confidence")
    item = item._replace(confidence=float(opening[1].replace(",", ".")), confidence_span=opening.span(1))
    evidence = next(reversed(list(_EVIDENCE.finditer(text, opening.end(), item.end))), None)
    stop = evidence.start() if evidence else item.end
    found = arrows(document, opening.end(), stop)
    if not found:
        return item._replace(problem="has no arrow between its trigger and its action")
    arrow = found[0]
    trigger, action = one_line(text[opening.end() : arrow.start()]), one_line(text[arrow.end() : stop])
    item = item._replace(arrow_span=arrow.span(), trigger=trigger, action=action, has_one_arrow=len(found) == 1)
    if not (trigger and action):
        return item._replace(problem="lacks its trigger or its action")
    if not evidence:
        return item._replace(problem="has no evidence")
    in_range = LOWEST <= item.confidence <= HIGHEST
    problem = "" if in_range else f"has a confidence outside {LOWEST} to {HIGHEST}"
    return item._replace(evidence_start=evidence.end(), problem=problem)


def read_entries(document: Document) -> list[Entry]:
    entries = []
    for item in read_learnings(document):
        updated = _UPDATED.search(document.text, item.evidence_start or item.end, item.end)
        title = item.said or document.text[item.start : item.end].strip()
        entry = Entry(document.path, item.start, item.end, title, item.said, item.domain, updated[1] if updated else "")
        entries.append(entry._replace(condition=item.trigger, subject=item.domain))
    return entries


def _evidence(document: Document, item: Learning) -> tuple[str, str, str]:
    """A learning's text from its confidence on: up to its evidence, the evidence, and what follows the bracket."""
    if not item.evidence_start:
        return document.text[item.confidence_span[1] : item.end].rstrip() + "  (evidence: ", "", ""
    rest = document.text[item.evidence_start : item.end].rstrip()
    evidence, _, tail = rest.rpartition(")") if ")" in rest else (rest, "", "")
    return document.text[item.confidence_span[1] : item.evidence_start], evidence, tail


def read_tally(document: Document, item: Learning) -> tuple[Tally, str]:
    """The tally, and its confidence and counters as they are written."""
    evidence = _evidence(document, item)[1]
    counters = list(_COUNTER.finditer(evidence))
    updated = next((match[1] for match in counters if match[1]), "")
    seen = next((int(match[2]) for match in counters if match[2]), 1)
    written = " ".join([document.text[slice(*item.confidence_span)], *(match[0] for match in counters)])
    return Tally(item.confidence, tuple(_COUNTER.sub("", evidence).split("; ")), updated, seen), written


def with_tally(document: Document, item: Learning, tally: Tally) -> str:
    """A learning's lines, with another tally."""
    head, _, tail = _evidence(document, item)
    parts = filter(None, [*tally.notes, tally.updated and f"updated {tally.updated}", f"seen {tally.seen}"])
    return f"{document.text[item.start : item.confidence_span[0]]}{tally.confidence}{head}{'; '.join(parts)}){tail}\n"


@entry_shape_rule
def entry_shape(ledger: Ledger, document: Document) -> Iterator[Fault]:
    for item in read_learnings(document):
        if item.problem:
            hint = "Write it as `- [0.4] trigger → action  (evidence: …)`."
            yield Fault(item.start, f"this learning {item.problem}", hint)
        elif item.has_one_arrow:
            yield from spelling(document, *item.arrow_span, "→")
        elif document.text[slice(*item.arrow_span)] != "→":
            hint = "Write the one between the trigger and the action as →."
            yield Fault(item.arrow_span[0], "this learning has several arrows", hint, severity=WARNING)


def _lists(document: Document) -> list[list[Learning]]:
    """The learnings in runs with nothing between them. Sorting takes none past a heading or a paragraph."""
    runs: list[list[Learning]] = []
    for item in read_learnings(document):
        if not item.confidence:
            continue
        if not runs or document.text[runs[-1][-1].end : item.start].strip():
            runs.append([])
        runs[-1].append(item)
    return runs


def in_order(document: Document) -> str:
    """The file with its domains by name, and each list of learnings by falling confidence."""
    lists = ([(item.start, item.end, -item.confidence) for item in items] for items in _lists(document))
    moves = [move for spans in lists for move in _moves(document.text, spans)]
    document = Document(document.path, splice(document.text, moves)) if moves else document
    sections = main_sections(document)
    spans = [(h.start, content_end(document.text, h.start, end), h.text.casefold()) for h, end in sections]
    return splice(document.text, _moves(document.text, spans))


def kept_in_order(old: Document, text: str) -> str:
    """A file's new text, sorted if the old one was. An order that someone chose stays."""
    return in_order(Document(old.path, text)) if in_order(old) == old.text else text


def _moves(text: str, spans: list[tuple[int, int, float]] | list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    """The edits that sort pieces of text among the places that they now have."""
    places = [(start, start + len(text[start:end].rstrip("\n")), rank) for start, end, rank in spans]
    pairs = zip(places, sorted(places, key=lambda place: place[2]), strict=True)
    return [(*place[:2], text[other[0] : other[1]]) for place, other in pairs if place != other]


@entry_order_rule
def entry_order(ledger: Ledger, document: Document) -> Iterator[Fault]:
    ordered = in_order(document)
    if ordered != document.text:
        differs = next(i for i, (old, new) in enumerate(zip(document.text, ordered, strict=True)) if old != new)
        offset = document.text.rfind("\n", 0, differs) + 1
        message = "domains go by name, and learnings by falling confidence"
        yield Fault(offset, message, fix=Fix((document.rewrite(ordered),), safe=False))
