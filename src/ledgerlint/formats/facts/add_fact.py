"""`add fact`."""

from ledgerlint.editing import escaping
from ledgerlint.editing.drafts import Draft, Existing, Fields, Option, Takes, Writer, editable
from ledgerlint.editing.headers import overwritten, with_fields, with_items, with_values
from ledgerlint.editing.names import choice, file_stem, free_stem, the_one
from ledgerlint.editing.sections import index_additions, replacing
from ledgerlint.editing.site import Site
from ledgerlint.formats.facts import Facts, fact_index, notes
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import today
from ledgerlint.markdown.dates import DATE, TIME
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.new_header import with_header
from ledgerlint.markdown.similarity import exactly
from ledgerlint.markdown.text import nfc, pattern, splice
from ledgerlint.model import Cut, LedgerlintError, Why
from ledgerlint.repo import paths

_TAKEN_NAMES = ("index", "learnings", "readme")
STAMP = pattern(rf"{DATE}(?:{TIME})?")
_SOURCE = "ledgerlint add"
_SCOPES = "decision, convention, gotcha, glossary or context"


def fact(site: Site, fields: Fields) -> Draft:
    ledger = site.ledger(Facts())
    title, key, body = escaping.line(fields["title"]), fields["key"].strip(), escaping.prose(fields["text"]) + "\n"
    scope = choice(fields["scope"], fact_index.scopes(ledger.workspace), "scope")
    if key and not notes.KEY.fullmatch(key):
        raise LedgerlintError(f"`{key[:100]}` is not a key. Use lower-case words joined by hyphens.")
    typed_tags = [escaping.line(tag) for tag in fields["tags"].split(",") if tag.strip()]
    tags, source = list(dict.fromkeys(typed_tags)), escaping.line(fields["source"])
    # The commas between tags, and a tag that is given twice.
    cuts = [Cut("," * fields["tags"].count(","), Why.LAYOUT), *(Cut(tag, Why.COPY) for tag in typed_tags)]
    given = {"title": title, "scope": scope, "key": key, "source": source}
    named = fields["update"].strip()
    old = editable(ledger, _named(ledger, named) if named else _path(ledger, title, key))
    new = _updated(old, given, tags, body, bool(named), cuts) if old.exists else _new(old.path, given, tags, body)
    index_path, index = ledger.path(fact_index.FILE), _index(ledger, old, new, escaping.line(fields["hook"]), cuts)
    texts = {old.path: new.text, index_path: index, **notes.gitignore_for_new(ledger)}
    if not old.exists:
        return Draft("added", "Recorded fact in", texts, cuts=cuts, gist=f"{title}\n{body}", existing=_existing(ledger))
    for other in ledger.documents("fact") if named else ():
        if other.path != old.path and other.field("title") == title and other.body.strip() == body.strip():
            return _without_twin(ledger, texts, cuts, editable(ledger, other.path))
    if new.text == old.text and index == ledger.document(index_path).text:
        return Draft("unchanged", "Already recorded in", texts, cuts=cuts)
    return Draft("updated", "Updated the fact in", texts, cuts=cuts)


def _new(path: str, given: Fields, tags: list[str], body: str) -> Document:
    names = {name: given[name] for name in ("title", "scope", "key") if given[name]}
    stamps = {"source": given["source"] or _SOURCE, "created": today(), "updated": today()}
    return Document(path, with_header({**names, "tags": tags, **stamps}, body))


def _existing(ledger: Ledger) -> list[Existing]:
    return [
        Existing(
            path, 0, entry.title, f"{entry.title}\n{entry.gist}", ("--update", paths.stem(path)), "replace its text"
        )
        for path in ledger.files("fact")
        for entry in ledger.entries(path)
    ]


def _named(ledger: Ledger, name: str) -> str:
    """The file of the fact with this file name, key or title."""
    facts = list(ledger.documents("fact"))
    found = [fact for fact in facts if nfc(paths.stem(fact.path)) == nfc(paths.name(name).removesuffix(".md"))]
    found = found or [fact for fact in facts if exactly(name) in (fact.field("key"), exactly(fact.field("title")))]
    return the_one(found, name, "fact", ledger, ledger.root, (paths.stem(fact.path) for fact in facts)).path


def _without_twin(ledger: Ledger, texts: dict[str, str], cuts: list[Cut], twin: Document) -> Draft:
    """Take back the fact that the same command added without `--update`. It is shown, as its header may say more."""
    index, line = ledger.document(ledger.path(fact_index.FILE)), fact_index.line_of(ledger, twin.path)
    listed = index.text[line.start : line.end] if line else ""
    texts = {**texts, index.path: texts[index.path].replace(listed, "", 1)}
    cuts = [*cuts, Cut(twin.text, Why.REPLACED, twin.path), Cut(listed, Why.REPLACED, index.path)]
    return Draft("updated", "Moved the new fact into", texts, cuts=cuts, deleted=(twin.path,))


def _path(ledger: Ledger, title: str, key: str) -> str:
    """The file of the fact with exactly this key, title or name, or the name for a new one."""
    stem = file_stem(title)
    stem += "-fact" if stem in _TAKEN_NAMES else ""
    facts = list(ledger.documents("fact"))
    known = [fact for fact in facts if key and fact.field("key") == key]
    # Another key makes it another fact, whatever its title.
    possible = [fact for fact in facts if not (key and fact.field("key"))]
    known += [fact for fact in possible if exactly(fact.field("title")) == exactly(title)]
    # `retry-limit` names a file. A title such as `retry` only looks like the file of "Retry!".
    known += [fact for fact in possible if "-" in title and nfc(paths.stem(fact.path)) == nfc(title)]
    taken = {nfc(paths.stem(fact.path)).casefold() for fact in facts}
    return known[0].path if known else ledger.path(f"{free_stem(stem, taken)}.md")


def _updated(old: Document, given: Fields, tags: list[str], body: str, keeps_title: bool, cuts: list[Cut]) -> Document:
    """With `keeps_title`, another title joins the fact's `aliases`."""
    is_alias = keeps_title and old.field("title") not in ("", given["title"])
    needed = {"tags": "[]", "source": _SOURCE, "created": today()}
    filled_in = {name: value for name, value in needed.items() if old.header.get(name) is None and not given.get(name)}
    new = with_values(with_fields(old, filled_in), {**given, "title": ""} if is_alias else given, cuts)
    new = revised(new, tags, given["title"] if is_alias else "", cuts)
    cuts += replacing(old.path, new.body.strip(), body.strip())
    if new.body.strip() == body.strip():
        return new
    return Document(old.path, f"{new.text[: new.header.end].rstrip()}\n\n{body}")


def revised(fact: Document, tags: list[str], alias: str, cuts: list[Cut]) -> Document:
    """The fact with today's date, and with these among its tags and aliases. A remark on the old date is shown."""
    why = Why.REGENERATED if STAMP.fullmatch(fact.field("updated")) else Why.REPLACED
    fact = with_items(overwritten(fact, {"updated": today()}, cuts, why), "tags", tags, cuts)
    return with_items(fact, "aliases", [alias] if alias else [], cuts)


def _line(ledger: Ledger, fact: Document, hook: str = "") -> str:
    """A derived hook has lost the escapes that the body had."""
    return escaping.line(fact_index.new_line(ledger, fact, hook)) + "\n"


def _index(ledger: Ledger, old: Document, new: Document, hook: str, cuts: list[Cut]) -> str:
    """A title or hook that someone wrote stays, unless another hook is given."""
    index = editable(ledger, ledger.path(fact_index.FILE), fact_index.TITLE)
    line, wanted = fact_index.line_of(ledger, new.path), _line(ledger, new, hook)
    if line is None:
        return splice(index.text, index_additions(index, [(new.field("scope"), wanted)]))
    start, text = line.link_span[0], wanted[2:]
    derived = old.exists and index.text[start : line.end].strip() == _line(ledger, old)[2:].strip()
    if not (derived or hook):
        return index.text
    if not derived and line.hook_start:
        start, text = line.hook_start, f"{hook}\n"
    end = line.end if derived else fact_index.own_end(index.text, line)
    cuts += [index.cut(start, end, Why.REGENERATED)] if derived else replacing(index.path, index.text[start:end], text)
    return splice(index.text, [(start, end, text)])


WRITER = Writer(
    "fact",
    """A fact in its own file, with a line in the index.

    The fact with the same key or title, or the one that --update names, is updated: TEXT replaces its
    body, which is shown.

    \b
    Example:
      ledgerlint add fact --title "Times are UTC" --scope convention "Store and log every time in UTC."
    """,
    (
        Option("title", "The file is named after it."),
        Option("scope", f"One of {_SCOPES}.", "SCOPE", is_stored=False),
        Option("key", "A kebab-case name that stays when the title changes.", "KEY"),
        Option("tags", "May be repeated.", "TAG", Takes.LIST, flag="--tag"),
        Option("hook", "Its line in the index. Default: the first sentence."),
        Option("source", "Where the fact comes from."),
        Option("update", "Update the fact with this file name, key or title.", "NAME", is_stored=False),
        Option("text", takes=Takes.ARGUMENT),
    ),
    fact,
    {"title": "Title", "scope": f"Scope ({_SCOPES})", "text": "The fact"},
)
