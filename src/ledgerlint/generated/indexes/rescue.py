"""Giving hand-written text in an index's tables a place where regenerating leaves it alone."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from ledgerlint.generated.indexes.rows import USUAL_NAMES, Listed, Listing
from ledgerlint.generated.indexes.table_index import TableIndex, is_blank
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown import tables
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.header import set_value
from ledgerlint.markdown.text import BULLET, insert_block, pattern, splice
from ledgerlint.markdown.yaml_values import quoted

_STARTS_A_BLOCK = pattern(rf"{BULLET}\s|[#>]")


def as_prose(columns: Sequence[str], cells: Sequence[str]) -> str:
    """A table row as a list item. Each cell follows its column's name, unless that is empty."""
    named = [f"{column}: {cell}" if column else cell for column, cell in zip_longest(columns, cells) if cell]
    text = unescape_pipes(" — ".join(named))
    return f"- {chr(92) * bool(_STARTS_A_BLOCK.match(text))}{text}\n"


def rescue(
    ledger: Ledger, indexes: Iterable[TableIndex], fit: Callable[[str], str], tombstones_have_a_home: bool
) -> dict[str, str]:
    """New texts: each curated row becomes its file's description, after `fit`, and the rest becomes prose."""
    texts: dict[str, str] = {}
    carried: list[tuple[str, str, str]] = []
    for index in indexes:
        if not index.document.sound:
            continue
        for item, rows in index.rows.items():
            curated = next((unescape_pipes(row.text) for row in rows if not is_blank(row.text)), "")
            if curated and index.descriptions[item] == "" and not ledger.workspace.snapshot.is_link(item.path):
                index.descriptions[item] = description = ledger.workspace.secrets.redact(fit(curated))
                carried.append((item.path, index.field, description))
        if (text := _rescued(index, tombstones_have_a_home)) != index.document.text:
            texts[index.document.path] = text
    for path, field, description in carried:
        document = Document(path, texts[path]) if path in texts else ledger.document(path)
        texts[path] = splice(document.text, [set_value(document.text, document.header, field, quoted(description))])
    return texts


def unescape_pipes(text: str) -> str:
    return text.replace("\\|", "|")


def _rescued(index: TableIndex, tombstones_have_a_home: bool) -> str:
    text = index.document.text
    if index.grouped or any(listing.own_columns for listing in index.listings):
        return _ungrouped(index, tombstones_have_a_home)
    kept = {listed for item, rows in index.rows.items() for listed in rows if index.would_lose(listed, item)}
    kept.update(index.with_notes(), [] if tombstones_have_a_home else index.tombstones)
    gone = kept.union(index.tombstones)
    for listing in reversed(index.listings):
        if items := "".join(_item(listing, listed) for listed in listing.rows if listed in kept):
            text = insert_block(text, listing.table.end, items)
        text = splice(text, [listed.row.removal for listed in listing.rows if listed in gone])
    return text


def _item(listing: Listing, listed: Listed) -> str:
    table = listing.table
    if not listed.well_formed and len(table.columns) <= 2:
        return as_prose((), (listed.row.cell(0), listed.text))
    plain = [index in (0, listing.text_column) and name in USUAL_NAMES for index, name in enumerate(table.names)]
    return as_prose(["" if bare else name for name, bare in zip(table.columns, plain, strict=True)], listed.row.cells)


def _ungrouped(index: TableIndex, tombstones_have_a_home: bool) -> str:
    """Each table becomes a list where it stood, below one table that holds the rows."""
    document = index.document
    gone = {listed.row.start for listed in index.tombstones} if tombstones_have_a_home else set()
    edits = [(i.table.start, i.table.end, _list(i, gone)) for i in index.listings]
    first = index.listings[0].table.start
    groups = [h.start for h in document.outline.headings if h.start < first and h.level > 1]
    # A row stays in the table only where nothing can be regenerated in its place.
    unreadable = [rows[0] for item, rows in index.rows.items() if rows and index.descriptions[item] is None]
    table = tables.render(tables.head("File", "Description"), [tables.row(i.row.cell(0), i.text) for i in unreadable])
    # The table of all files belongs to no group, so it goes above the first group's heading or lead-in line.
    above = [block.start for block in document.outline.blocks_in(0, first)[-1:] if block.kind == "Paragraph"]
    lead_in = above if document.text[:first].rstrip("\n *_").endswith(":") else []
    place = (groups[-1:] or lead_in or [first])[0] if index.grouped else first
    return insert_block(splice(document.text, edits), place, table)


def _list(listing: Listing, gone: set[int]) -> str:
    table, items = listing.table, "".join(_item(listing, i) for i in listing.rows if i.row.start not in gone)
    columns = zip(table.columns, table.names, strict=True)
    unused = [typed for typed, name in columns if name and name not in USUAL_NAMES and f"{typed}: " not in items]
    return items + (f"- Columns with nothing in them: {', '.join(unused)}\n" if unused else "")
