"""`add fact`."""

from collections.abc import Mapping

from ledgerlint.formats.facts import Facts, fact_index, notes
from ledgerlint.ledger import Ledger
from ledgerlint.model import LedgerlintError
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.header import set_value
from ledgerlint.parsing.new_header import with_header
from ledgerlint.parsing.text import nfc, splice
from ledgerlint.parsing.yaml_values import quoted, scalar
from ledgerlint.repo import paths
from ledgerlint.rules.duplicates import sameness
from ledgerlint.workspace import today
from ledgerlint.writing import escaping
from ledgerlint.writing.adding import (
    UNCHANGED,
    Draft,
    Fields,
    Site,
    choice,
    differ_in_symbols,
    editable,
    file_stem,
    free_stem,
)

_TAKEN_NAMES = ("index", "learnings", "readme")
_SOURCE = "ledgerlint add"


def fact(site: Site, fields: Fields) -> Draft:
    ledger = site.ledger(Facts())
    title, key, body = escaping.line(fields["title"]), fields["key"].strip(), escaping.prose(fields["text"]) + "\n"
    scope = choice(fields["scope"], fact_index.scopes(ledger.workspace), "scope")
    if key and not notes.KEY.fullmatch(key):
        raise LedgerlintError(f"`{key[:100]}` is not a key. Use lower-case words joined by hyphens.")
    tags = list(dict.fromkeys(escaping.line(tag) for tag in fields["tags"].split(",") if tag.strip()))
    given = {"title": title, "scope": scope, **({"key": key} if key else {})}
    source = escaping.line(fields["source"])
    old = editable(ledger, _path(ledger, title, key))
    if old.exists:
        text = _updated(old, {**given, **({"source": source} if source else {})}, tags, body)
        action, said = (UNCHANGED, "Already recorded in") if text == old.text else ("updated", "Updated the fact in")
    elif same := next((d for d in ledger.documents("fact") if sameness(d.body) == sameness(body)), None):
        return Draft(UNCHANGED, "Nothing was written: the same text is already recorded in", {same.path: same.text})
    else:
        text = with_header(
            {**given, "tags": tags, "source": source or _SOURCE, "created": today(), "updated": today()}, body
        )
        action, said = "added", "Recorded fact in"
    index = _index(ledger, old, Document(old.path, text), escaping.line(fields["hook"]))
    if action == UNCHANGED and index != ledger.document(ledger.path(fact_index.FILE)).text:
        action, said = "updated", "Updated the fact in"
    return Draft(action, said, {old.path: text, ledger.path(fact_index.FILE): index})


def _path(ledger: Ledger, title: str, key: str) -> str:
    """The file of the fact with this key, slug or title, or the name for a new one."""
    stem = file_stem(title)
    stem += "-fact" * (stem in _TAKEN_NAMES)
    facts = list(ledger.documents("fact"))
    known = [fact for fact in facts if key and fact.field("key") == key]
    # Another key makes it another fact, whatever its title.
    possible = [f for f in facts if not (key and f.field("key")) and not differ_in_symbols(f.field("title"), title)]
    known += [fact for fact in possible if nfc(paths.stem(fact.path)).casefold() == stem]
    known += [fact for fact in possible if sameness(fact.field("title")) == sameness(title)]
    taken = {nfc(paths.stem(fact.path)).casefold() for fact in facts}
    return known[0].path if known else ledger.path(f"{free_stem(stem, taken)}.md")


def with_fields(document: Document, written: Mapping[str, str]) -> Document:
    """The file with these header values, which are in YAML form already."""
    for name, value in written.items():
        edit = set_value(document.text, document.header, name, value)
        document = Document(document.path, splice(document.text, [edit]))
    return document


def more_tags(document: Document, tags: list[str]) -> dict[str, str]:
    old = document.header.texts("tags") or list(filter(None, [document.field("tags")]))
    new = [tag for tag in tags if tag not in old]
    written = (tag if tag.replace("-", "").isalpha() and scalar(tag) == tag else quoted(tag) for tag in (*old, *new))
    return {"tags": f"[{', '.join(written)}]"} if new else {}


def _updated(old: Document, given: Mapping[str, str], tags: list[str], body: str) -> str:
    written = {name: scalar(value) for name, value in given.items() if old.field(name) != value} | more_tags(old, tags)
    needed = {"tags": "[]", "source": _SOURCE, "created": today()}
    written = {name: value for name, value in needed.items() if old.header.get(name) is None} | written
    new = with_fields(old, {**written, "updated": today()})
    return new.text if new.body.strip() == body.strip() else f"{new.text[: new.header.end].rstrip()}\n\n{body}"


def _line(ledger: Ledger, fact: Document, hook: str = "") -> str:
    """A derived hook has lost the escapes that the body had."""
    return escaping.line(fact_index.new_line(ledger, fact, hook)) + "\n"


def _index(ledger: Ledger, old: Document, new: Document, hook: str) -> str:
    """A title or hook that someone wrote stays, unless another hook is given."""
    index = editable(ledger, ledger.path(fact_index.FILE), fact_index.TITLE)
    line, wanted = fact_index.line_of(ledger, new.path), _line(ledger, new, hook)
    if line is None:
        return splice(index.text, [fact_index.append_lines(index.text, wanted, fact_index.read_lines(index))])
    start = line.link_span[0]
    derived = old.exists and index.text[start : line.end].strip() == _line(ledger, old)[2:].strip()
    if hook and not derived and line.parts and line.parts[2][0] >= 0:
        return splice(index.text, [(line.parts[2][1], line.end, f"{hook}\n")])
    return splice(index.text, [(start, line.end, wanted[2:])]) if derived or hook else index.text
