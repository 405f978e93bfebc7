"""`add learning`."""

import re
from itertools import chain

from ledgerlint.editing import escaping
from ledgerlint.editing.drafts import Draft, Existing, Fields, Option, Takes, Writer, editable
from ledgerlint.editing.names import matching, the_one
from ledgerlint.editing.sections import section_named, with_item, with_own_headings, without
from ledgerlint.editing.site import Site
from ledgerlint.formats.facts import Facts, learnings
from ledgerlint.formats.facts.learnings import HIGHEST, LOWEST, Learning, Tally, read_learnings
from ledgerlint.formats.facts.notes import gitignore_for_new
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import today
from ledgerlint.markdown.contradictions import Claim, contradictions
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.similarity import exactly, is_repeat, sameness
from ledgerlint.markdown.text import pattern, splice
from ledgerlint.model import Cut, Entry, LedgerlintError, Why

FIRST, GAIN, LOSS = 0.4, 0.1, 0.2
_WEAKEN = "give its own words and --contradicted"
_ANY_ARROW = pattern(r"(?<=\s)(?:--?>|=>)(?=\s)")
_EVIDENCE_LABEL = pattern(r"(?i)(\(\s*evidence):")
_AS_COUNTER = pattern(r"(?i)\b(updated|seen):? (?=[0-9])")


def learning(site: Site, fields: Fields, contradicted: bool = False) -> Draft:
    ledger = site.ledger(Facts())
    document = editable(ledger, ledger.path(learnings.FILE), learnings.TITLE)
    trigger, arrow, action = _halves(_plain(fields["text"]))
    said, evidence = f"{trigger} → {action}", _as_evidence(fields["evidence"])
    cuts = [Cut(arrow, Why.LAYOUT), Cut(fields["domain"], Why.PICKED)]
    named = fields["reinforce"].strip()
    if named:
        document, taken_back = _without_twin(document, said, evidence, named)
        cuts += taken_back
    heading = escaping.heading(2, fields["domain"])
    domain = escaping.body_of(heading).outline.headings[0].text
    known = _named(ledger, document, named) if named else _known(document, said, domain, contradicted)
    if known and named and _contradicts(known, trigger, action):
        raise LedgerlintError(f"the text contradicts that learning, so nothing was written. To weaken it, {_WEAKEN}.")
    if known is None and contradicted:
        raise LedgerlintError(
            f"{document.path} has no such learning to contradict. `ledgerlint search` finds its words."
        )
    if known is None:
        entry = _new_line(said, evidence, today())
        text = with_item(document, section_named(document, domain), heading, entry)
        texts = {document.path: learnings.kept_in_order(document, text), **gitignore_for_new(ledger)}
        draft = Draft("added", f"Learning added at {FIRST} in", texts, entry, cuts=cuts)
        return draft._replace(gist=said, existing=_existing(document, trigger, action))
    confidence = round(min(HIGHEST, known.confidence + (-LOSS if contradicted else GAIN)), 2)
    if contradicted and confidence < LOWEST:
        text, gone = _without(document, known)
        cuts += [gone, Cut(f"{said} {evidence}", Why.PICKED)]
        return Draft("dropped", f"Learning dropped below {LOWEST} in", {document.path: text}, cuts=cuts)
    if contradicted:  # The words only name the learning that is in doubt.
        cuts.append(Cut(said, Why.PICKED))
        notes = [f"contradicted: {evidence}"]
    elif exactly(said) == exactly(known.said):
        cuts.append(Cut(f"{trigger} {document.text[slice(*known.arrow_span)]} {action}", Why.COPY))
        notes = [evidence]
    else:
        notes = [evidence, _also_as(said)]
    confidence = max(confidence, LOWEST)
    old, counters = learnings.read_tally(document, known)
    noted = [note for note in notes if f"; {note};" in f"; {exactly('; '.join(old.notes))};"]
    new_notes = tuple(note for note in notes if note not in noted)
    tally = Tally(confidence, old.notes + new_notes, today(), old.seen + (not contradicted))
    cuts += [Cut(counters, Why.REGENERATED), *(Cut(note, Why.COPY) for note in noted)]
    entry = learnings.with_tally(document, known, tally)
    text = splice(document.text, [(known.start, known.end, entry)])
    action = "weakened" if contradicted else "reinforced"
    texts = {document.path: learnings.kept_in_order(document, text)}
    return Draft(action, f"Learning {action} to {confidence} in", texts, entry.rstrip(), cuts=cuts)


def _new_line(said: str, evidence: str, date: str) -> str:
    return f"- [{FIRST}] {said}  (evidence: {evidence}; updated {date}; seen 1)"


def _existing(document: Document, trigger: str, action: str) -> list[Existing]:
    found = []
    for item in read_learnings(document):
        known = Existing(document.path, item.start, item.said, item.said)
        if item.trigger and not _contradicts(item, trigger, action):
            found.append(known._replace(arguments=("--reinforce", item.said), effect="reinforce it"))
        elif item.trigger:
            found.append(known._replace(update=f"It says the opposite. To weaken it, {_WEAKEN}."))
    return found


def _contradicts(item: Learning, trigger: str, action: str) -> bool:
    return any(contradictions([Claim(item.action, item.trigger), Claim(action, trigger)]))


def _matching(document: Document, named: str) -> list[Learning]:
    """The learnings with these words or, failing that, with these words in them. Any arrow will do."""
    names = {item: _ANY_ARROW.sub("→", item.said) for item in read_learnings(document) if item.trigger}
    return matching(_ANY_ARROW.sub("→", named), names, in_part=True)


def _named(ledger: Ledger, document: Document, named: str) -> Learning:
    names = (item.said for item in read_learnings(document))
    return the_one(_matching(document, named), named, "learning", ledger, document.path, names)


def _without_twin(document: Document, said: str, evidence: str, named: str) -> tuple[Document, list[Cut]]:
    """Take back the line that the same command added without `--reinforce`, if nothing has changed it since."""
    for item, entry in zip(read_learnings(document), learnings.read_entries(document), strict=True):
        is_twin = document.text[item.start : item.end].rstrip()[1:] == _new_line(said, evidence, entry.date)[1:]
        if is_twin and _matching(document, named) != [item]:
            text, cut = _without(document, item)
            return Document(document.path, text), [cut._replace(why=Why.REGENERATED)]
    return document, []


def _plain(text: str) -> str:
    return _EVIDENCE_LABEL.sub(r"\1\\:", escaping.line(text))


def _as_evidence(text: str) -> str:
    """Text that is not taken for a counter, nor for the end of the evidence."""
    text = _AS_COUNTER.sub(_not_a_counter, _plain(text))
    return f"\\{text}" if text.startswith((";", ")")) else text


def _not_a_counter(match: re.Match[str]) -> str:
    return f"{match[0]}on " if match[1].lower() == "updated" else f"{match[0]}×"


def _halves(text: str) -> tuple[str, str, str]:
    """The trigger, the arrow as it was typed, and the action."""
    found = learnings.arrows(escaping.body_of(text), 0, len(text))
    arrow = found[0] if found else None
    if arrow and arrow[0] != "→" and sum(other[0] == arrow[0] for other in found) > 1:
        raise LedgerlintError("the learning has several arrows. Write the one after its trigger as →.")
    trigger, action = (text[: arrow.start()].strip(), text[arrow.end() :].strip()) if arrow else ("", "")
    if not (arrow and trigger and action):
        raise LedgerlintError('write the learning as "TRIGGER → ACTION"; " -> " will do for the arrow.')
    return trigger, arrow[0], action


def _known(document: Document, said: str, domain: str, in_any_domain: bool) -> Learning | None:
    """The learning with these words, or one that they reinforced before."""
    items = [item for item in read_learnings(document) if item.trigger]
    in_domain = [item for item in items if sameness(item.domain) in ("", sameness(domain))]
    same = (item for item in in_domain + items * in_any_domain if is_repeat(item.said, said))
    note = f"; {_also_as(said)};"
    reworded = (item for item in items if note in exactly(document.text[item.start : item.end]))
    return next(chain(same, reworded), None)


def _also_as(said: str) -> str:
    return f"also as: {_as_evidence(said)}"


def _without(document: Document, item: Learning) -> tuple[str, Cut]:
    """The heading goes too, if this was all that it had."""
    entry = Entry(document.path, item.start, item.end, title="", gist="")
    fix = without(document, with_own_headings(document, entry), Why.REPLACED)
    return document.edited(fix.edits), fix.cuts[0]


WRITER = Writer(
    "learning",
    """A habit, as "TRIGGER → ACTION", that repeats make stronger.

    \b
    Example:
      ledgerlint add learning --domain testing --evidence "failed at midnight" "a test needs the time -> inject it"
    """,
    (
        Option("domain", "The heading that it goes under, such as testing.", "NAME"),
        Option("evidence", "What showed it."),
        Option("contradicted", "The evidence is against it: take off 0.2.", takes=Takes.SWITCH),
        Option(
            "reinforce",
            "TEXT rewords the learning that has these words, or this part of them.",
            "WORDS",
            is_stored=False,
            excludes="contradicted",
        ),
        Option("text", takes=Takes.ARGUMENT),
    ),
    learning,
    {"domain": "Domain", "text": "The learning (TRIGGER -> ACTION)", "evidence": "Evidence"},
    shows_entry=True,
)
