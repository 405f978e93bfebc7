"""`add solution`."""

import re
from collections.abc import Mapping
from textwrap import indent

from ledgerlint.formats import solutions
from ledgerlint.formats.solutions import FIELDS, OBSERVED, REPORTED, Solutions, fields_of, read_solutions
from ledgerlint.model import Entry, LedgerlintError
from ledgerlint.parsing.dates import DATE
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.text import closest, insert_block, one_line, pattern, splice, words
from ledgerlint.rules.duplicates import likeness, sameness
from ledgerlint.workspace import Workspace, today
from ledgerlint.writing import escaping
from ledgerlint.writing.adding import UNCHANGED, Draft, Fields, Site, editable
from ledgerlint.writing.sections import says

_OPTIONS = dict(zip(FIELDS, ("symptoms", "context", "failed", "solution", "why", "verified"), strict=False))
_GROWING = ("Symptoms", "Context", "What didn't work", "Solution", "Why it works")
_SAME_CAUSE, _SAME_SYMPTOMS = 80, 50
_SOURCE = pattern(r"(?i)\A\s*\[(agent-observed|user-reported)\]\s*")
_DATE = pattern(DATE)
_FIELD_LINES = escaping.escaping(
    pattern(rf"(?im)^ +((?:[-*+][ \t]+[*_]*|[*_]+)(?:{'|'.join(map(re.escape, FIELDS))})[*_]*:)")
)
_NEVER_REFUSED = ("line-cap",)


def solution(site: Site, fields: Fields, observed: bool = False, new: bool = False) -> Draft:
    ledger = site.ledger(Solutions())
    path = ledger.path(solutions.FILE)
    document = editable(ledger, path, ledger.format.start(ledger.workspace, ledger.root)[path])
    given = {**fields, "verified": _verification(fields["verified"], observed)}
    values = {name: _value(given[option]) for name, option in _OPTIONS.items() if given[option].strip()}
    if fields["update"]:
        return _updated(document, _titled(ledger.workspace, document, fields["update"]), values)
    if not new and (known := _duplicate(document, values)):
        return _updated(document, known, {name: values[name] for name in _GROWING if name in values})
    lines = [f"- **{name}:**{value}" for name, value in {**values, "Date": f" {today()}"}.items()]
    entry = "\n".join([escaping.heading(2, fields["title"]), *lines])
    if f"\n{entry}\n" in document.text:
        return Draft(UNCHANGED, "Already recorded in", {path: document.text}, entry)
    text = insert_block(document.text, len(document.text), entry)
    return Draft("added", "Recorded solution in", {path: text}, entry, _NEVER_REFUSED)


def _verification(text: str, observed: bool) -> str:
    """Only the flag makes it observed, and not even that if the text says that it was reported."""
    typed = _SOURCE.match(text)
    source = OBSERVED if observed and not (typed and typed[1].lower() in REPORTED) else REPORTED
    text = _SOURCE.sub("", text).strip()
    return f"{source}{chr(10) if escaping.starts_with_code(text) else ' '}{text}" if text or typed else ""


def _value(text: str) -> str:
    """What follows a field's label. Further lines are indented, so they stay inside its list item."""
    label = "- **Field:**"
    first, _, rest = ("\n" * escaping.starts_with_code(text) + text.strip()).partition("\n")
    item = f"{label} {first}".rstrip() + "\n" + indent(rest, "  ")
    return escaping.prose(item, _FIELD_LINES).removeprefix(label)


def _duplicate(document: Document, values: Mapping[str, str]) -> Entry | None:
    """The same cause and fix. Symptoms may differ only where those two have the same words."""
    best, best_score = None, 0.0
    for entry in read_solutions(document):
        old = {name: field.value for name, field in fields_of(document, entry).items()}
        symptoms, *cause = (
            _alike(old.get(name, ""), values[name]) for name in ("Symptoms", "Solution", "Why it works")
        )
        # One word can turn a fix into its opposite, and another number makes it another fix.
        alike = min(cause) >= _SAME_CAUSE and symptoms >= _SAME_SYMPTOMS
        same = min(cause) == 100 or (alike and _numbers(values["Solution"]) <= _numbers(old.get("Solution", "")))
        if same and symptoms + sum(cause) > best_score:
            best, best_score = entry, symptoms + sum(cause)
    return best


def _numbers(text: str) -> set[str]:
    return {word for word in words(text) if any(map(str.isdigit, word))}


def _alike(old: str, new: str) -> float:
    """A field that has grown by updates is still like each of its parts."""
    return max(likeness(part, new) for part in (old, *old.split("\n  - ")))


def _titled(workspace: Workspace, document: Document, title: str) -> Entry:
    entries = read_solutions(document)
    found = [
        entry
        for entry in entries
        if sameness(title)
        in (sameness(entry.title), sameness(document.text[entry.start : entry.end].partition("\n")[0][3:]))
    ]
    if len(found) > 1:
        raise LedgerlintError(f"{len(found)} solutions have that title. Rename one in {document.path} first.")
    if not found:
        advice = closest(title[:200], (workspace.redact(entry.title) for entry in entries))
        raise LedgerlintError(f"no solution in {document.path} has the title `{one_line(title)[:200]}`.{advice}")
    return found[0]


def additions(document: Document, entry: Entry, values: Mapping[str, str], date: str) -> list[escaping.Change]:
    """The edits that add to an entry's fields what they do not say yet. Nothing is replaced but the date."""
    old, edits = fields_of(document, entry), []
    for name, value in {**values, "Date": f" {date}"}.items():
        field = old.get(name)
        if field is None:
            later = [old[other].start for other in FIELDS[FIELDS.index(name) :] if other in old]
            offset = min(later, default=entry.end)
            edits.append((offset, offset, "\n" * (document.text[offset - 1] != "\n") + f"- **{name}:**{value}\n"))
        elif name == "Date" and (dated := _DATE.search(document.text, field.value_start, field.end)):
            edits += [(*dated.span(), date)] if dated[0] != date else []
        elif not says(field.value, value):
            end = field.value_start + len(document.text[field.value_start : field.end].rstrip())
            edits.append((end, end, _as_item(value) if field.value else value))
    return edits


def _as_item(value: str) -> str:
    if value.startswith("\n"):
        return value
    first, _, rest = value.strip().partition("\n")
    return escaping.prose(f"- .\n  - {first}\n{indent(rest, '  ')}", _FIELD_LINES).removeprefix("- .")


def _updated(document: Document, entry: Entry, values: Mapping[str, str]) -> Draft:
    text = splice(document.text, additions(document, entry, values, today()))
    stored = text[entry.start : entry.end + len(text) - len(document.text)].rstrip()
    if text == document.text:
        return Draft(UNCHANGED, "Already recorded in", {document.path: text}, stored)
    return Draft("updated", "Updated the existing solution in", {document.path: text}, stored, _NEVER_REFUSED)
