"""The blocks of each kind of file. The rest of the tree is not merged yet, so the name alone tells the kind."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from ledgerlint.generated.indexes.rows import Listed, read_listings
from ledgerlint.generated.indexes.table_index import has_own_words, is_blank
from ledgerlint.generated.logs.drift import LOG, SEED
from ledgerlint.generated.logs.text import read_log
from ledgerlint.ledger.blocks import ENTRY, HEADER, ITEM, PROSE, ROW, STAMP, TABLE, Block, newest_first, section, tree
from ledgerlint.ledger.format import Format
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.encoding import decode
from ledgerlint.markdown.links import first_link
from ledgerlint.markdown.text import BULLET, nfc, pattern, unescape, unstyled
from ledgerlint.model import Unreadable
from ledgerlint.repo import paths
from ledgerlint.repo.git import Git

LOGS = (LOG, SEED)
_LEADING_LINK = pattern(rf" *{BULLET} +\[(?![ xX]\])")
_TABLE_LEVEL = 7
_VERSIONS_LOOKED_AT = 50


def read_blocks(document: Document, formats: Sequence[Format], git: Git) -> Block:
    header = [Block(HEADER, 0, document.header.end, HEADER, whole=False)] if document.header.end else []
    own = [block for known in formats for block in known.blocks(document)]
    stamps = [block.start for block in own if block.kind == STAMP]
    found = [*header, *_log(document), *own, *_tables(document, git), *_markdown(document, stamps)]
    return tree(document.text, found)


def _log(document: Document) -> Iterator[Block]:
    if document.name not in LOGS:
        return
    for logged in read_log(document.text).entries:
        if logged.date and not logged.text.startswith("#"):
            rank = (logged.file, logged.id) if logged.file else None
            yield Block(ITEM if logged.file else ENTRY, logged.start, logged.end, rank=rank)
    for heading in document.outline.headings:
        day = newest_first(heading.text)
        yield section(heading, day, exact=bool(day))


def _tables(document: Document, git: Git) -> Iterator[Block]:
    listings = read_listings(document) if document.name == "index.md" else []
    listed = {listing.table.start for listing in listings}
    for table in document.tables:
        if table.fenced or not table.columns:
            continue
        end = table.rows[0].start if table.rows else table.end
        yield Block(TABLE, table.start, end, table.names[0], level=_TABLE_LEVEL)
        settle = partial(_either, document.path, table.head, git) if table.start in listed else None
        for row in table.rows:
            found = first_link(row.cell(0))
            key, name = (found[1], unescape(found[0])) if found else (row.cell(0), row.cell(0))
            yield Block(ROW, row.start, row.end, key, rank=(nfc(name),), exact=True, settle=settle)


def _either(path: str, head: str, git: Git, ours: str, theirs: str) -> str | None:
    """`fix` writes a generated row from its file, so any version will do. A file that is gone has none."""
    rows = [listed for listing in read_listings(Document(path, head + ours + theirs)) for listed in listing.rows]
    if len(rows) < bool(ours) + bool(theirs) or not all(_is_generated(listed, git) for listed in rows):
        return None
    return ours if theirs else ""


def _is_generated(listed: Listed, git: Git) -> bool:
    target = listed.target
    if not (target and listed.linked and len(listed.row.cells) == 2):
        return False
    if has_own_words(listed, paths.stem(target), paths.name(paths.parent(target))):
        return False
    return is_blank(listed.text) or _was_description(git, target, listed.text)


def _was_description(git: Git, path: str, text: str) -> bool:
    """git does not tell a driver which commits it merges, so the file's latest versions on all branches count."""
    commits = git.start("rev-list", "--all", "--full-history", f"-{_VERSIONS_LOOKED_AT}", "--", path).wait()[1]
    for commit in commits.split():
        with suppress(Unreadable):
            version = Document(path, decode(git.blob(f"{commit}:{path}") or b""))
            if unstyled(version.field("description")) == unstyled(text):
                return True
    return False


def _markdown(document: Document, stamps: list[int]) -> Iterator[Block]:
    """A paragraph that holds a stamp is left for `tree` to cut up around it."""
    text = document.text
    headings = {heading.start: heading for heading in document.outline.headings}
    for block in document.outline.blocks:
        if heading := headings.get(block.start):
            yield section(heading)
        elif block.kind == "Item":
            linked = first_link(text[block.start : block.end]) if _LEADING_LINK.match(text, block.start) else None
            key = linked[1] if linked else ""
            yield Block(ITEM, block.start, block.end, key, whole=bool(linked), exact=bool(linked))
        elif not any(block.start <= start < block.end for start in stamps):
            yield Block(PROSE, block.start, block.end, whole=False)
