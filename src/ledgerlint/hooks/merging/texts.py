"""Merging the three texts of one file."""

from dataclasses import replace
from typing import NamedTuple

from ledgerlint.formats.monthly.files import NAME as MONTHLY
from ledgerlint.generated.log_text import LogEntry, read_log
from ledgerlint.generated.table_index import stand_in_description
from ledgerlint.hooks.merging.blocks import ITEM, SECTION, Block
from ledgerlint.hooks.merging.reading import LOGS, read_blocks
from ledgerlint.hooks.merging.spacing import render
from ledgerlint.hooks.merging.three_way import ByLine, Merge
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.header import set_value
from ledgerlint.parsing.text import splice
from ledgerlint.repo import paths


class Merged(NamedTuple):
    text: str
    conflicts: int


def merge_texts(
    path: str, base: str, ours: str, theirs: str, by_line: ByLine, marker_size: int = 7, theirs_is_frozen: bool = False
) -> Merged:
    """`theirs_is_frozen` keeps their log entries even for an edit that our log records on another day."""
    if theirs in (base, ours) or ours == base:
        return Merged(theirs if ours == base else ours, 0)
    documents = [Document(path, text + "\n" * (text[-1:] not in "\n")) for text in (base, ours, theirs)]
    for document in documents:
        if document.problem:
            raise document.problem
    if MONTHLY.fullmatch(paths.name(path)):
        documents = _with_one_header(*documents)
    if not base:
        documents[1:] = _with_real_description(*documents[1:])
    old, mine, other = map(read_blocks, documents)
    if paths.name(path) in LOGS and not theirs_is_frozen:
        _drop_entries(other, _recorded_twice(*documents))
    merge = Merge(by_line, marker_size)
    text = render(replace(mine, children=merge.siblings(old.children, mine.children, other.children)), (mine, other))
    ending = _ending(theirs if _ending(ours) == _ending(base) else ours)
    ends_in_marker = text.endswith(">>>>>>> theirs\n")
    return Merged(text if not text or ends_in_marker else text[:-1] + ending, merge.conflicts)


def _ending(text: str) -> str:
    """What follows the last line that is not blank."""
    rest = text[len(text.rstrip()) :]
    return rest[rest.index("\n") :] if "\n" in rest else "" if text else "\n"


def _with_one_header(base: Document, ours: Document, theirs: Document) -> list[Document]:
    """Both sides with the header fields that `add` maintains already merged."""
    old, mine, other = (_categories(document) for document in (base, ours, theirs))
    agreed = {}
    if mine.keys() != old.keys() != other.keys() or not base.text:
        kept = [typed for tag, typed in (mine | other).items() if tag not in old or (tag in mine and tag in other)]
        agreed["categories"] = f"[{', '.join(kept)}]" if mine.keys() != other.keys() else ""
    # Without settings the project is named after the clone's folder, which differs from person to person.
    if not base.text and (project := ours.header.get("project")):
        agreed["project"] = ours.text[project.start : project.end]
    for name, value in agreed.items():
        if value and ours.header.get(name) and theirs.header.get(name):
            ours, theirs = (
                Document(d.path, splice(d.text, [set_value(d.text, d.header, name, value)])) for d in (ours, theirs)
            )
    return [base, ours, theirs]


def _with_real_description(ours: Document, theirs: Document) -> list[Document]:
    """Where both sides start a folder and one describes it, the other's stand-in gives way."""
    sides = [ours, theirs]
    for index, (side, other) in enumerate([(ours, theirs), (theirs, ours)]):
        real = other.header.get("description")
        if real and side.field("description") == stand_in_description(side.folder) != other.field("description"):
            edit = set_value(side.text, side.header, "description", other.text[real.start : real.end])
            sides[index] = Document(side.path, splice(side.text, [edit]))
    return sides


def _categories(document: Document) -> dict[str, str]:
    value = document.header.get("categories")
    items = (value.items or ()) if value else ()
    return {item.text or "": document.text[item.start : item.end] for item in items}


def _recorded_twice(base: Document, ours: Document, theirs: Document) -> set[int]:
    """Where their log has a new entry for a file and change that ours has recorded meanwhile."""

    def edit(entry: LogEntry) -> tuple[str, str, str]:
        return entry.file, entry.id, entry.text.partition(")")[2]

    old, mine, other = (read_log(document.text).entries for document in (base, ours, theirs))
    known, their_lines = {e.said for e in (*old, *mine)}, {entry.said for entry in other}
    recorded = {edit(entry) for entry in mine if entry.id and entry.said not in their_lines}
    added = recorded - {edit(entry) for entry in old}
    return {entry.start for entry in other if entry.said not in known and edit(entry) in added}


def _drop_entries(parent: Block, starts: set[int]) -> None:
    """A day that is left empty goes too."""
    kept = []
    for block in parent.children:
        had_entries = bool(block.children)
        _drop_entries(block, starts)
        emptied = block.kind == SECTION and block.level > 1 and had_entries and not block.children
        if not emptied and not (block.kind == ITEM and block.start in starts):
            kept.append(block)
    parent.children = kept
