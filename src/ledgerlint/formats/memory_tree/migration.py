"""Turning a hand-kept memory tree into one whose indexes can be generated."""

from ledgerlint.editing.sections import is_lead_in
from ledgerlint.formats.memory_tree import tree
from ledgerlint.formats.memory_tree.topics import REMOVED_DOMAINS, fit_description
from ledgerlint.generated.indexes.rescue import rescue, unescape_pipes
from ledgerlint.generated.indexes.rows import layout_of
from ledgerlint.generated.indexes.table_index import TableIndex, is_blank, title_of
from ledgerlint.generated.logs.drift import SEED
from ledgerlint.generated.logs.text import LogEntry, insertions, new_entry, read_log
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown import tables
from ledgerlint.markdown.dates import read_date
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.new_header import with_header
from ledgerlint.markdown.text import gap_after, pattern, splice
from ledgerlint.model import Cut, Rewrite, Why
from ledgerlint.repo import paths

_FULL_ID = pattern(r"\d{6}-[0-9A-Za-z]{4}(?:-[\w-]+)?|[0-9a-z]{4}")
_CHANGELOG_COLUMNS = ("", "date", "change", "changes", "changeid", "id", "summary", "description", "what", "when")
_REMOVED_DESCRIPTION = "Index rows of topics and domains that no longer exist, as they were written."


def rescue_indexes(ledger: Ledger) -> dict[str, str]:
    indexes = [TableIndex(ledger, folder) for folder in tree.listed_folders(ledger)]
    buried = "".join(_tombstones(ledger, index) for index in indexes if index.document.sound)
    texts = rescue(ledger, indexes, lambda text: fit_description(ledger, text), tombstones_have_a_home=True)
    if buried:
        path = ledger.path(REMOVED_DOMAINS)
        text = (
            texts.get(path)
            or ledger.document(path).text
            or with_header({"type": "memory", "description": _REMOVED_DESCRIPTION}, "# Removed Domains\n")
        )
        if "](" in buried and "ignore-file broken-link" not in text:
            text += gap_after(text) + "<!-- ledgerlint: ignore-file broken-link -->\n"
        texts[path] = text + gap_after(text) + buried.rstrip("\n") + "\n"
    return texts


def _tombstones(ledger: Ledger, index: TableIndex) -> str:
    parts = []
    for listing in index.listings:
        if rows := [listed.row.line for listed in listing.rows if listed in index.tombstones]:
            source = paths.below(index.document.path, ledger.root)
            parts.append(f"From {source}:\n\n{tables.render(listing.table.head, rows)}\n")
    return "".join(parts)


def move_changelogs(ledger: Ledger) -> Rewrite:
    """The dated rows of each `## Changelog` table go to the folder's seed. Anything else there stays."""
    texts: dict[str, str] = {}
    cuts: list[Cut] = []
    for document in ledger.documents("topic"):
        seed = ledger.document(paths.join(document.folder, SEED))
        if document.folder == ledger.root or not (document.sound and seed.sound):
            continue
        entries, text = _take_changelog(ledger, document, cuts)
        if entries:
            title = f"# Log (seed) — {title_of(document.folder)}\n"
            log = read_log(texts.get(seed.path) or seed.text or title)
            seeded = {(entry.date, entry.text) for entry in log.entries}
            cuts += [Cut(entry.text, Why.COPY) for entry in entries if (entry.date, entry.text) in seeded]
            new = [entry for entry in entries if (entry.date, entry.text) not in seeded]
            texts[seed.path] = splice(log.text, insertions(log, new))
            texts[document.path] = text
    return Rewrite(texts, tuple(cuts))


def _take_changelog(ledger: Ledger, document: Document, cuts: list[Cut]) -> tuple[list[LogEntry], str]:
    """The entries, and the topic without them. What the entries do not repeat is added to `cuts`."""
    text, entries, edits = document.text, [], []
    for heading, end in document.sections_named("changelog"):
        taken = []
        for table in (table for table in document.tables if heading.start < table.start < end):
            above = document.outline.blocks_in(heading.end, table.start)
            if any(block.kind == "BlockQuote" or is_lead_in(document, block) for block in above):
                continue  # Words such as "Planned:" would stay behind.
            moved = [(row, entry) for row in table.rows if (entry := _log_entry(ledger, document, table, row))]
            entries += [entry for _, entry in moved]
            # A date becomes the heading of its day, and an id loses its backticks.
            dates = [cell for row, _ in moved for cell in row.cells if is_blank(cell) or read_date(cell).iso]
            cuts.append(Cut(" ".join([layout_of(table, _CHANGELOG_COLUMNS), *dates, "``" * len(moved)]), Why.LAYOUT))
            if len(moved) == len(table.rows) and _names_are_kept(table):
                taken.append((table.start, table.end, ""))
            else:
                taken += [row.removal for row, _ in moved]
        if splice(text[:end], taken)[heading.end :].strip():
            edits += taken
        else:
            cuts.append(document.cut(heading.start, heading.end, Why.LAYOUT))
            edits.append((heading.start - (end == len(text) and text.endswith("\n\n", 0, heading.start)), end, ""))
    return entries, splice(text, edits)


def _names_are_kept(table: tables.Table) -> bool:
    """Whether each column that someone added has a cell, which carries its name into the seed."""
    own = [column for column, name in enumerate(table.names) if name not in _CHANGELOG_COLUMNS]
    return all(any(not is_blank(row.cell(column)) for row in table.rows) for column in own)


def _log_entry(ledger: Ledger, document: Document, table: tables.Table, row: tables.Row) -> LogEntry | None:
    dated = next((cell for cell in row.cells if read_date(cell).iso), None)
    if dated is None:
        return None
    own = {column: table.columns[column] for column, name in enumerate(table.names) if name not in _CHANGELOG_COLUMNS}
    cells = [f"{own[i]}: {cell}" if i in own else cell for i, cell in enumerate(row.cells) if not is_blank(cell)]
    if dated in cells:
        cells.remove(dated)
    named = [cell for cell in cells if _FULL_ID.fullmatch(cell.strip("`")) and any(map(str.isdigit, cell))]
    change = named[0] if named and len(cells) > 1 else ""
    if change:
        cells.remove(change)
    between = " | " if len(row.cells) > len(table.columns) else " — "  # A bare `|` has split one cell.
    summary = unescape_pipes(between.join(cells))
    target = "/" + paths.below(document.path, ledger.root)
    name = paths.stem(document.path)
    return new_entry(read_date(dated).iso, "Update", name, target, summary, change.strip("`"))
