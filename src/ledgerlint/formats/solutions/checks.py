"""The rules for solutions, lessons and the hand-off."""

from collections.abc import Iterator
from itertools import islice

from ledgerlint.formats.solutions.entries import (
    KIND,
    LEADING_DATE,
    OBSERVED,
    PARTS,
    REPORTED,
    SCHEMA_LINE,
    fields_of,
    has_marks,
    missing_parts,
    schema_version,
)
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import file_rule
from ledgerlint.markdown.dates import read_date
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.labels import Labelled, labelled
from ledgerlint.markdown.similarity import OVERLAP, may_disagree, similar_pairs
from ledgerlint.markdown.text import one_line, pattern, words
from ledgerlint.model import WARNING, Entry, Fault, quote
from ledgerlint.rules.shared import entry_shape_rule, header_field_rule, header_missing_rule, spelling

_SOURCE = pattern(r"(?i)\s*`?\\?\[(agent-observed|user-reported)\\?\]`?")
_HOPE = pattern(
    r"(?i)[\s:—–-]*(?:(?:it|this|that) )?(?:should|ought to|might|will probably|probably|hopefully|presumably)\b"
    r"|[\s:—–-]*(?:(?:untested|unverified|not (?:yet )?(?:tested|verified))\b|(?:tbd|todo)\W*$)"
    r"|.{0,40}\bshould (?:now )?work\W*$"
)
_GENERAL_WORD = pattern(
    r"an?|and|app|are|in|is|isn|it|not|of|on|or|t|the|was|with|won|does|doesn|some(?:thing|times)?|stuff|things"
    r"|broken?|bugs?|build|crash(?:es)?|errors?|fail(?:s|ed|ing|ures?)?|flaky|issues?|problems?|slow|strange"
    r"|tests?|trouble|various|weird|work(?:s|ing)?|wrong"
)


@header_missing_rule
def schema_line(ledger: Ledger, document: Document) -> Iterator[Fault]:
    start = document.header.end
    if schema_version(document) is None:
        message = f"the first line must be `{SCHEMA_LINE.strip()}`"
        follows_it = has_marks(document) or ledger.workspace.is_declared(KIND, ledger.root)
        fix = (
            document.replace(start, start, SCHEMA_LINE) if follows_it and "memory-schema" not in document.text else None
        )
        yield Fault(start, message, "Put it there.", fix)


@header_field_rule
def known_schema(ledger: Ledger, document: Document) -> Iterator[Fault]:
    version = quote(schema_version(document) or "")
    message = f"the schema {version} is not one that this ledgerlint knows, so the file is never written"
    yield Fault(document.header.end, message, "Upgrade ledgerlint.")


@entry_shape_rule
def entry_shape(ledger: Ledger, document: Document) -> Iterator[Fault]:
    names = PARTS[document.name]
    for entry in ledger.entries(document.path):
        fields = labelled(document, entry.start, entry.end, names)
        yield from _shape(document, entry, fields, names)
        verified = next((field for field in fields if field.name == "Verified"), None)
        if verified and verified.value:
            yield from _verification(document, verified)


def _shape(document: Document, entry: Entry, fields: list[Labelled], names: tuple[str, ...]) -> Iterator[Fault]:
    present = list(dict.fromkeys(field.name for field in fields))
    filled = {field.name for field in fields if field.value}
    hint = f"An entry has {', '.join(names)}, in this order."
    if missing := [name for name in names if name not in filled]:
        yield Fault(
            entry.start,
            f"this entry lacks {', '.join(missing)}",
            hint,
            marks=tuple(f"{entry.title} {name}" for name in missing),
        )
    elif present != list(names):
        yield Fault(entry.start, "the fields are out of order", hint)
    for field in fields:
        label = document.text[field.label_start : field.label_end].replace("’", "'")
        if label != field.name and one_line(label).lower() == field.name.lower():  # A sign in it is the author's.
            yield from spelling(document, field.label_start, field.label_end, field.name)
        if field.name == names[-1] and field.value:
            yield from _date(document, field)


def _date(document: Document, field: Labelled) -> Iterator[Fault]:
    dated = LEADING_DATE.match(document.text, field.value_start)
    date = read_date(dated[1] if dated else "")
    if dated and date.iso:
        yield from spelling(document, *dated.span(1), date.iso)
    else:
        message = f"the value of {field.name} {date.problem}"
        yield Fault(field.start, message, "Write it as YYYY-MM-DD.")


@file_rule("vague-symptoms", WARNING)
def vague_symptoms(ledger: Ledger, document: Document) -> Iterator[Fault]:
    for entry in ledger.entries(document.path):
        symptoms = fields_of(document, entry).get("Symptoms")
        if symptoms and symptoms.value and _is_vague(symptoms.value):
            hint = "Give the exact error text, and where it shows."
            message = "these symptoms are too general to be found again"
            yield Fault(symptoms.start, message, hint)


def _verification(document: Document, field: Labelled) -> Iterator[Fault]:
    source = _SOURCE.match(document.text, field.value_start)
    if source is None:
        message = f"Verified must start with {OBSERVED} or {REPORTED}"
        yield Fault(field.start, message, "Say who saw it work.")
        return
    yield from spelling(document, *source.span(1), source[1].lower())
    evidence = document.text[source.end() : field.end].strip()
    if not evidence or _HOPE.match(evidence):
        yield Fault(field.start, "this is no verification", "Say what was seen to work.")


def _is_vague(symptoms: str) -> bool:
    telling = [word for word in words(symptoms) if not _GENERAL_WORD.fullmatch(word)]
    exact = "`" in symptoms or '"' in symptoms or any(map(str.isdigit, symptoms))
    shouted = any(word[1:] != word[1:].lower() for word in symptoms.split())
    return len(telling) < 2 and len("".join(telling).encode()) < 15 and not (exact or shouted)


@entry_shape_rule
def handoff_shape(ledger: Ledger, document: Document) -> Iterator[Fault]:
    if missing := missing_parts(document, PARTS["HANDOFF.md"]):
        hint = "It has a `Saved:` line, and a section for each of the others."
        yield Fault(0, f"the handoff lacks {', '.join(missing)}", hint, marks=tuple(missing))


def what_could_go(ledger: Ledger, document: Document) -> str:
    entries = ledger.entries(document.path)
    pairs = islice(similar_pairs([entry.gist for entry in entries], OVERLAP, may_disagree), 3)
    merge = "; ".join(f"{quote(entries[one].title)} with {quote(entries[other].title)}" for one, other in pairs)
    oldest = ", ".join(quote(entry.title) for entry in sorted(entries, key=lambda entry: entry.date)[:3])
    advice = f"Could merge: {merge}. " if merge else ""
    return advice + (f"The oldest, which could retire: {oldest}. See `ledgerlint review`." if oldest else "Shorten it.")
