"""The cap of a monthly file: it takes entries until it has reached 300 lines, and the rest overflow."""

from collections.abc import Iterator

from ledgerlint.editing.sections import contexts, headings_above, main_end, with_own_headings, without
from ledgerlint.formats.monthly import files
from ledgerlint.formats.monthly.entries import is_placeholder, is_section, read_entries
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import count_lines
from ledgerlint.model import Entry, Fault, Fix, Why
from ledgerlint.repo import paths
from ledgerlint.rules.shared import line_cap_rule

_MOST_FILES = 27


def is_over(document: Document, cap: int) -> bool:
    """Whether the file was already full before any entry that could have been the last one added."""
    if document.line_count <= cap:
        return False
    entries = read_entries(document)
    latest = max((entry.date for entry in entries), default="")
    spare = document.line_count - cap
    if spare > cap * _MOST_FILES and len(entries) > cap:
        return True
    return not any(_lines_needed(document, entry) > spare for entry in entries if entry.date in (latest, ""))


def _lines_needed(document: Document, entry: Entry) -> int:
    """An entry's lines, with its blank line and any heading that it alone needs."""
    return count_lines(document.text[with_own_headings(document, entry).start : entry.end]) + 1


def place(
    ledger: Ledger, planned: dict[str, Document], names: list[str], headings: list[str], entry: str
) -> str | None:
    """Put an entry into the first of these files that has room, and return its path."""
    cap = ledger.caps["monthly"]
    for path in names:
        document = planned.get(path) or ledger.document(path)
        if not document.sound or document.header.problem or ledger.workspace.snapshot.is_link(path):
            continue
        if not document.text.strip():
            document = Document(path, files.new_file(ledger, paths.name(document.folder), document.name[:7]))
        if document.line_count >= cap:
            continue
        grown = files.with_entry(document, headings, entry)
        if not is_over(grown, cap):
            planned[path] = grown
            return path
    return None


@line_cap_rule
def line_cap(ledger: Ledger, document: Document) -> Iterator[Fault]:
    cap = ledger.caps["monthly"]
    if not is_over(document, cap):
        return
    fix, hint = _overflow(ledger, document, cap)
    message = f"the file has {document.line_count:,} lines, and takes no entries once it has {cap}"
    yield Fault(document.line_span(cap + 1)[0], message, hint, fix, marks=("",), amount=document.line_count)


def _overflow(ledger: Ledger, document: Document, cap: int) -> tuple[Fix | None, str]:
    full = f"The files of this month are full up to {document.name[:7]}-z.md, so nothing can move. Merge some entries."
    if document.line_count > cap * _MOST_FILES:
        return None, full
    top = next((heading.start for heading, _ in document.sections(2)), 0)
    if any(block.kind == "BlockQuote" for block in document.outline.blocks_in(0, top)):
        return None, "Its opening quote is about all entries, so move some to an overflow file by hand."
    moving = _newest(document, cap)
    if not moving:
        return None, "It has no entries that could move to an overflow file. Shorten it."
    planned: dict[str, Document] = {}
    later = files.overflow_files(document.path)
    # An interrupted run may have written the copies already.
    copied = {d.text[e.start : e.end].strip(): d for d in map(ledger.document, later) for e in read_entries(d)}
    cuts = []
    for entry in reversed(moving):
        if holder := copied.get(document.text[entry.start : entry.end].strip()):
            # Claiming the file keeps another fix from removing the copy while this one removes the original.
            planned.setdefault(holder.path, holder)
            cuts.append(document.cut(entry.start, entry.end, Why.COPY))
            continue
        chain = [document.text[heading.start : heading.end].strip() for heading in headings_above(document, entry)]
        if place(ledger, planned, later, chain, document.text[entry.start : entry.end]) is None:
            return None, full
    edits = [ledger.document(path).rewrite(new.text) for path, new in planned.items()]
    headings = {heading for entry in moving for heading in headings_above(document, entry)}
    cuts += [document.cut(heading.start, heading.end, Why.LAYOUT) for heading in headings]
    cuts += [cut for path in planned for cut in files.empty_categories(ledger.document(path))]
    return Fix((document.rewrite(_remainder(document, moving)), *edits), cuts=tuple(cuts)), ""


def _newest(document: Document, cap: int) -> list[Entry]:
    """The entries to move, newest first. Dated ones are added at the top, and `###` sections at the end."""

    def age(entry: Entry) -> tuple[str, int]:
        return entry.date, entry.start if is_section(document, entry) else -entry.start

    text = document.text
    references = [
        (link.start, link.target_start)
        for link in document.outline.links
        if "\n" in text[min(link.start, link.target_start) : max(link.start, link.target_start)]
    ]
    entries = read_entries(document)
    context_of, end = contexts(document, entries), main_end(document)
    moving, lines = [], document.line_count
    for entry in sorted(entries, key=age, reverse=True):
        if lines <= cap:
            break
        if entry.start > end or not all(map(is_placeholder, context_of[entry.start].prose)):
            continue  # Only its `##` and `###` headings would go with it.
        if any((entry.start <= use < entry.end) != (entry.start <= place < entry.end) for use, place in references):
            continue  # A reference link and its definition must stay in one file.
        moving.append(entry)
        edit = without(document, entry).edits[0]
        lines -= count_lines(document.text[edit.start : edit.end])
    return moving


def _remainder(document: Document, moved: list[Entry]) -> str:
    """The file without these entries, and without headings that only they needed."""
    left = {(h.level, h.text) for entry in moved for h in headings_above(document, entry)}
    rest = Document(document.path, document.edited(without(document, entry).edits[0] for entry in moved))
    for level in (3, 2):
        empty = [
            without(rest, Entry(rest.path, heading.start, heading.end, "", "")).edits[0]
            for heading, end in rest.sections(level)
            if (level, heading.text) in left
            and heading.text not in files.CATEGORIES
            and not rest.text[heading.end : end].strip()
        ]
        rest = Document(rest.path, rest.edited(empty))
    return rest.text
