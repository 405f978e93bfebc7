"""`add learning`."""

import re

from ledgerlint.formats.facts import Facts, learnings
from ledgerlint.formats.facts.learnings import HIGHEST, LOWEST, Learning, in_order, read_learnings
from ledgerlint.model import Entry, LedgerlintError
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.text import pattern, splice, words
from ledgerlint.rules.duplicates import without
from ledgerlint.workspace import today
from ledgerlint.writing import escaping
from ledgerlint.writing.adding import TELLING_SYMBOL, Draft, Fields, Site, editable
from ledgerlint.writing.sections import says, section_named, with_item

FIRST, GAIN, LOSS = 0.4, 0.1, 0.2
_ARTICLES = frozenset(("a", "an", "the"))
_EVIDENCE_LABEL = pattern(r"(?i)(\(\s*evidence):")
_COUNTERS = pattern(r"(?i)[;,] *(?:updated:? [0-9]{4}-[0-9]{2}-[0-9]{2}|seen:? ([0-9]{1,9}))(?= *(?:[;,]|\Z))")
_AS_COUNTER = pattern(r"(?i)\b(updated|seen):? (?=[0-9])")


def learning(site: Site, fields: Fields, contradicted: bool = False) -> Draft:
    ledger = site.ledger(Facts())
    document = editable(ledger, ledger.path(learnings.FILE), learnings.TITLE)
    trigger, action = _halves(_plain(fields["text"]))
    evidence = _AS_COUNTER.sub(_not_a_counter, _plain(fields["evidence"])).lstrip(";) ")
    wanted = _gist(trigger), _gist(action)
    known = next(
        (item for item in read_learnings(document) if (_gist(item.trigger), _gist(item.action)) == wanted), None
    )
    if known is None and contradicted:
        raise LedgerlintError(
            f"{document.path} has no such learning to contradict. `ledgerlint search` finds its words."
        )
    if known is None:
        entry = f"- [{FIRST}] {trigger} → {action}  (evidence: {evidence}; updated {today()}; seen 1)"
        heading = escaping.heading(2, fields["domain"])
        name = escaping.body_of(heading).outline.headings[0].text
        text = with_item(document, section_named(document, name), heading, entry)
        return _draft("added", f"at {FIRST}", document.path, text, entry)
    confidence = round(min(HIGHEST, known.confidence + (-LOSS if contradicted else GAIN)), 2)
    if contradicted and confidence < LOWEST:
        return _draft("dropped", f"below {LOWEST}", document.path, _without(document, known), "")
    confidence = max(confidence, LOWEST)
    entry = _revised(
        document, known, confidence, f"contradicted: {evidence}" if contradicted else evidence, contradicted
    )
    text = splice(document.text, [(known.start, known.end, entry + "\n")])
    return _draft("weakened" if contradicted else "reinforced", f"to {confidence}", document.path, text, entry)


def _draft(action: str, level: str, path: str, text: str, entry: str) -> Draft:
    return Draft(action, f"Learning {action} {level} in", {path: in_order(Document(path, text))}, entry)


def _plain(text: str) -> str:
    return _EVIDENCE_LABEL.sub(r"\1 -", escaping.line(text))


def _not_a_counter(match: re.Match[str]) -> str:
    return f"{match[1]} on " if match[1].lower() == "updated" else f"{match[1]} ×"


def _halves(text: str) -> tuple[str, str]:
    arrow = learnings.ARROW.search(text) or learnings.OTHER_ARROW.search(text)
    trigger, action = (text[: arrow.start()].strip(), text[arrow.end() :].strip()) if arrow else ("", "")
    if not (trigger and action):
        raise LedgerlintError('write the learning as "TRIGGER → ACTION"; " -> " will do for the arrow.')
    return trigger, action


def _gist(text: str) -> list[str]:
    """Likeness is not enough here: one word, such as "never", turns a learning into its opposite."""
    said = [word for word in words(text) if word not in _ARTICLES]
    return [*said, *TELLING_SYMBOL.findall(text.replace("\\", ""))] if said else [text]


def _revised(document: Document, item: Learning, confidence: float, evidence: str, contradicted: bool) -> str:
    text = document.text
    if item.evidence_start:
        head, said = text[item.confidence_span[1] : item.evidence_start], text[item.evidence_start : item.end].rstrip()
        said, _, tail = said.rpartition(")") if ")" in said else (said, "", "")
    else:
        head, said, tail = text[item.confidence_span[1] : item.end].rstrip() + "  (evidence: ", "", ""
    seen = next((int(match[1]) for match in _COUNTERS.finditer(said) if match[1]), 1) + (not contradicted)
    said = _COUNTERS.sub("", said)
    parts = [said, "" if says(said, evidence) else evidence, f"updated {today()}", f"seen {seen}"]
    return f"{text[item.start : item.confidence_span[0]]}{confidence}{head}{'; '.join(filter(None, parts))}){tail}"


def _without(document: Document, item: Learning) -> str:
    """The heading goes too, if this was all that it had."""
    start, text = item.start, document.text
    for heading, end in document.outline.sections(2, len(text)):
        if heading.start < start < end and not (text[heading.end : start] + text[item.end : end]).strip():
            start = heading.start
    return splice(text, [without(document, Entry(document.path, start, item.end, "", "")).edits[0][1:]])
