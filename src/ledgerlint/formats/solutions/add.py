"""`add solution`."""

import re
from collections.abc import Mapping, Sequence
from textwrap import indent

from ledgerlint.editing import escaping
from ledgerlint.editing.drafts import Draft, Existing, Fields, Missing, Option, Takes, Writer, editable
from ledgerlint.editing.names import matching, the_one
from ledgerlint.editing.sections import main_end, without
from ledgerlint.editing.site import Site
from ledgerlint.formats.solutions import Solutions
from ledgerlint.formats.solutions.entries import FIELDS, FILE, OBSERVED, REPORTED, fields_of, read_solutions
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import today
from ledgerlint.markdown.dates import DATE
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.similarity import exactly, is_repeat
from ledgerlint.markdown.text import insert_block, missing_line_feed, pattern, splice
from ledgerlint.model import Cut, Entry, Why

_OPTIONS = dict(zip(FIELDS, ("symptoms", "context", "failed", "solution", "why", "verified"), strict=False))
_SOURCE = pattern(r"(?i)\A\s*\[(agent-observed|user-reported)\]\s*")
_DATE = pattern(DATE)
_FIELD_LINES = escaping.escaping(
    pattern(rf"(?im)^ +((?:[-*+][ \t]+[*_]*|[*_]+)(?:{'|'.join(map(re.escape, FIELDS))})[*_]*:)")
)
_FIX = ("Solution", "Why it works", "Verified")
_PROBLEM = ("Symptoms", "Solution", "Why it works")
_NEVER_REFUSED = ("line-cap",)
_QUESTIONS = {
    "title": "The problem, in a line",
    "symptoms": "The symptoms, with the exact error text",
    "context": "Where it happens",
    "failed": "What didn't work",
    "solution": "What solved it",
    "why": "Why that works",
    "verified": "What was seen to work",
}


def solution(site: Site, fields: Fields, observed: bool = False, new: bool = False, replace: bool = False) -> Draft:
    ledger = site.ledger(Solutions())
    path = ledger.path(FILE)
    document = editable(ledger, path, ledger.format.start(ledger.workspace, ledger.root)[path])
    given = {**fields, "verified": _verification(fields["verified"], observed)}
    values = {name: _value(given[option]) for name, option in _OPTIONS.items() if given[option].strip()}
    claimed = _SOURCE.match(fields["verified"])
    cuts = [Cut(claimed[0] if claimed else "", Why.CORRECTED)]
    if fields["update"]:
        return _update_by_title(ledger, document, fields, values, cuts, replace)
    if not new and (known := _duplicate(document, values)):
        return _updated(document, known, fields["title"], values, cuts, document.text)
    entry = _entry(fields["title"], values, today())
    if f"\n{entry}\n" in document.text:
        return Draft(
            "unchanged", "Already recorded in", {path: document.text}, entry, cuts=[*cuts, Cut(entry, Why.COPY)]
        )
    text = insert_block(document.text, main_end(document), entry)
    gist = "\n".join([fields["title"], *(values.get(name, "") for name in _PROBLEM)])
    existing = [
        Existing(path, old.start, old.title, f"{old.title}\n{old.gist}", ("--update", typed_title(document, old)))
        for old in read_solutions(document)
    ]
    draft = Draft("added", "Recorded solution in", {path: text}, entry, _NEVER_REFUSED, cuts)
    return draft._replace(gist=gist, existing=existing)


def _entry(title: str, values: Mapping[str, str], date: str) -> str:
    lines = [f"- **{name}:**{value}" for name, value in {**values, "Date": f" {date}"}.items()]
    return "\n".join([escaping.heading(2, title), *lines])


def _update_by_title(
    ledger: Ledger, old: Document, fields: Fields, values: Mapping[str, str], cuts: list[Cut], replace: bool
) -> Draft:
    document = old
    if twin := _twin(document, fields, values):
        removal = without(document, twin, Why.REGENERATED)  # The fields say all that it said.
        document, cuts = Document(old.path, document.edited(removal.edits)), [*cuts, *removal.cuts]
    if replace:
        document = _with_new_fix(document, _titled(ledger, document, fields["update"]), values, cuts)
    draft = _updated(document, _titled(ledger, document, fields["update"]), fields["title"], values, cuts, old.text)
    return draft._replace(said="Moved the new solution into the existing one in") if twin else draft


def _twin(document: Document, fields: Fields, values: Mapping[str, str]) -> Entry | None:
    """The entry that the same command added when it was given without `--update`, if nobody has changed it."""
    for entry in reversed(read_solutions(document)):
        if document.text[entry.start : entry.end].rstrip() == _entry(fields["title"], values, entry.date).rstrip():
            is_the_target = _with_title(document, fields["update"]) == [entry]
            return None if is_the_target else entry
    return None


def _with_new_fix(document: Document, entry: Entry, values: Mapping[str, str], cuts: list[Cut]) -> Document:
    """The file with an entry's fix, cause and verification emptied where new ones are given."""
    for name in ("Solution", "Verified"):  # What was seen of the old fix says nothing of the new one.
        if name not in values:
            raise Missing(_OPTIONS[name], _QUESTIONS[_OPTIONS[name]])
    edits = []
    for name, field in sorted(fields_of(document, entry).items(), key=lambda pair: pair[1].start):
        if name in _FIX and name in values and field.value and exactly(field.value) != exactly(values[name]):
            end = field.value_start + len(document.text[field.value_start : field.end].rstrip())
            edits.append((field.value_start, end, ""))
            cuts.append(Cut(document.text[field.value_start : end], Why.REPLACED, document.path))
    return Document(document.path, splice(document.text, edits))


def _verification(text: str, observed: bool) -> str:
    """Only the flag makes it observed, and not even that if the text says that it was reported."""
    typed = _SOURCE.match(text)
    source = OBSERVED if observed and not (typed and typed[1].lower() in REPORTED) else REPORTED
    text = _SOURCE.sub("", text).strip()
    return f"{source}{chr(10) if escaping.starts_with_code(text) else ' '}{text}" if text or typed else ""


def _value(text: str) -> str:
    """What follows a field's label. Further lines are indented, so they stay inside its list item."""
    label = "- **Field:**"
    first, _, rest = (("\n" if escaping.starts_with_code(text) else "") + text.strip()).partition("\n")
    item = f"{label} {first}".rstrip() + "\n" + indent(rest, "  ")
    return escaping.prose(item, _FIELD_LINES).removeprefix(label)


def _duplicate(document: Document, values: Mapping[str, str]) -> Entry | None:
    """The entry with the very same fix and cause, and of several the one with these symptoms too."""

    def has(entry: Entry, name: str) -> bool:
        field = fields_of(document, entry).get(name)
        return field is not None and (_has(field.value, values[name]) or is_repeat(field.value, values[name]))

    same = [entry for entry in read_solutions(document) if has(entry, "Solution") and has(entry, "Why it works")]
    return max(same, key=lambda entry: has(entry, "Symptoms"), default=None)


def _with_title(document: Document, title: str) -> list[Entry]:
    """The entries with this title, as it is typed in the file or else as it reads."""
    entries = read_solutions(document)
    as_typed = matching(title, {entry: typed_title(document, entry) for entry in entries})
    return as_typed or matching(title, {entry: entry.title for entry in entries})


def _titled(ledger: Ledger, document: Document, title: str) -> Entry:
    titles = (entry.title for entry in read_solutions(document))
    return the_one(_with_title(document, title), title, "solution", ledger, document.path, titles)


def additions(
    document: Document, entry: Entry, values: Sequence[tuple[str, str]], date: str, cuts: list[Cut]
) -> list[escaping.Change]:
    """The edits that add to an entry's fields what they do not say yet. Nothing is replaced but the date."""
    old, edits = fields_of(document, entry), []
    said = {name: field.value for name, field in old.items()}
    for name, value in sorted([*values, ("Date", f" {date}")], key=lambda pair: FIELDS.index(pair[0])):
        field = old.get(name)
        later = [old[other].start for other in FIELDS[FIELDS.index(name) :] if other in old]
        if name == "Date" and field and (dated := _DATE.search(document.text, field.value_start, field.end)):
            edits += [(*dated.span(), date)] if dated[0] != date else []
            cuts.append(Cut(dated[0], Why.REGENERATED))
        elif name in said and _has(said[name], value):
            cuts += [Cut(_SOURCE.sub("", value), Why.COPY), Cut("".join(_SOURCE.findall(value)) + "[]", Why.LAYOUT)]
        elif field is None:
            offset = min(later, default=entry.end)
            line = _as_item(value).lstrip("\n") if name in said else f"- **{name}:**{value}"
            edits.append((offset, offset, missing_line_feed(document.text, offset) + f"{line}\n"))
            said[name] = value
        else:
            end = field.value_start + len(document.text[field.value_start : field.end].rstrip())
            edits.append((end, end, _as_item(value) if said[name] else value))
            said[name] += _as_item(value)
    return edits


def _has(field: str, value: str) -> bool:
    """Whether a field has this very text, as a whole or as one of its items. Who verified it makes no difference."""
    wanted = exactly(_SOURCE.sub("", value))
    if value.startswith("\n"):  # A code block, which is added without a bullet.
        return f"{value.rstrip()}\n" in f"\n  {field}\n"
    stored = exactly(_SOURCE.sub("", _as_item(value).removeprefix("\n  - ")))
    items = [_SOURCE.sub("", part) for part in field.split("\n  - ")]
    # A value may have items of its own, so it is looked for in each run of that many.
    size = value.count("\n  - ") + 1
    runs = (" - ".join(items[start : start + size]) for start in range(len(items)))
    return any(exactly(text) in (wanted, stored) for text in (*items, *runs))


def typed_title(document: Document, entry: Entry) -> str:
    return document.text[entry.start : entry.end].partition("\n")[0].strip().removeprefix("##").strip()


def other_title(document: Document, entry: Entry, title: str) -> list[tuple[str, str]]:
    """A title that an entry does not have goes into its context, where a search still finds it."""
    is_new = title.strip() and exactly(title) != exactly(typed_title(document, entry))
    return [("Context", f" Also known as: {title}")] if is_new else []


def _as_item(value: str) -> str:
    if value.startswith("\n"):
        return value
    first, _, rest = value.strip().partition("\n")
    return escaping.prose(f"- .\n  - {first}\n{indent(rest, '  ')}", _FIELD_LINES).removeprefix("- .")


def _updated(
    document: Document, entry: Entry, title: str, values: Mapping[str, str], cuts: list[Cut], before: str
) -> Draft:
    """`before` is the file's text as it is stored."""
    title = escaping.line(title)
    also = other_title(document, entry, title)
    if not also:
        cuts.append(Cut(title, Why.COPY))
    text = splice(document.text, additions(document, entry, [*values.items(), *also], today(), cuts))
    stored = text[entry.start : entry.end + len(text) - len(document.text)].rstrip()
    if text == before:
        return Draft("unchanged", "Already recorded in", {document.path: text}, stored, cuts=cuts)
    return Draft("updated", "Updated the existing solution in", {document.path: text}, stored, _NEVER_REFUSED, cuts)


WRITER = Writer(
    "solution",
    """A solved problem, so that its symptoms find the fix.

    An entry with the same cause and fix gets the new symptoms and dead ends instead. For a fix that no
    longer holds, give --update TITLE --replace.

    \b
    Example:
      ledgerlint add solution --title "Large uploads fail" --symptoms "HTTP 413 on staging" \\
        --context "Behind the proxy" --failed "Raising the app's limit" \\
        --solution "Raise the proxy's limit" --why "The proxy refuses the body first" \\
        --verified "A 15 MB upload returns 201" --observed
    """,
    (
        *(Option(name, f"{question}.") for name, question in _QUESTIONS.items()),
        Option("observed", "You saw it work yourself. Without this it counts as user-reported.", takes=Takes.SWITCH),
        Option(
            "new", "Make a new entry, even if one has the same cause and fix.", takes=Takes.SWITCH, excludes="update"
        ),
        Option("update", "Add to the entry with this title. No field is required then.", "TITLE", is_stored=False),
        Option(
            "replace",
            "With --update: --solution, --why and --verified replace the old text, which is shown.",
            takes=Takes.SWITCH,
            needs="update",
        ),
    ),
    solution,
    _QUESTIONS,
    optional_with="update",
    shows_entry=True,
)
