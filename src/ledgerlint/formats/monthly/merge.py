"""What the merge driver needs to know of monthly files and their index."""

from collections.abc import Iterator

from ledgerlint.editing.headers import overwritten
from ledgerlint.formats.monthly.entries import read_entries
from ledgerlint.formats.monthly.files import NAME
from ledgerlint.ledger.blocks import ENTRY, Block, newest_first, stamp
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import pattern
from ledgerlint.model import Cut, Why

_POINTER = pattern(r"(?im)^Latest (knowledge|lessons): +`[^`\n]*`[ \t\\]*$")
_BARE_POINTER = pattern(r"(?i)[\s*_>]*Latest \w+: +`[^`\s]*`[\s*_\\]*")


def blocks(document: Document) -> Iterator[Block]:
    for entry in read_entries(document) if NAME.fullmatch(document.name) else ():
        key = f"{entry.date} {entry.gist.strip()}"
        yield Block(ENTRY, entry.start, entry.end, key, entry.title, entry.date, newest_first(entry.date))
    for match in _POINTER.finditer(document.text):
        yield stamp(document.text, match.start(), match[1].lower(), _BARE_POINTER.fullmatch)


def with_one_header(base: Document, ours: Document, theirs: Document, cuts: list[Cut]) -> tuple[Document, Document]:
    """Both sides with the header fields that `add` maintains already merged."""
    if not NAME.fullmatch(base.name):
        return ours, theirs
    old, mine, other = (_categories(document) for document in (base, ours, theirs))
    agreed = {}
    if mine.keys() != old.keys() != other.keys() or not base.text:
        kept = [typed for tag, typed in (mine | other).items() if tag not in old or (tag in mine and tag in other)]
        agreed["categories"] = f"[{', '.join(kept)}]" if mine.keys() != other.keys() else ""
    # Without settings or a remote, the project is named after the clone's folder, which differs between people.
    if not base.text and (project := ours.header.get("project")):
        agreed["project"] = ours.text[project.start : project.end]
    for name, value in agreed.items():
        if value and ours.header.get(name) and theirs.header.get(name):
            ours, theirs = (overwritten(side, {name: value}, cuts, Why.REGENERATED) for side in (ours, theirs))
    return ours, theirs


def _categories(document: Document) -> dict[str, str]:
    value = document.header.get("categories")
    items = (value.items or ()) if value else ()
    return {item.text or "": document.text[item.start : item.end] for item in items}
