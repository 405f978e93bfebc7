"""The Toolkit Index: a table for each category, inside a file that is otherwise someone's own."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ledgerlint.formats.toolkit.cards import CATEGORIES, DEPRECATED, LEVELS, Card, category_of, names_only, read_card
from ledgerlint.generated.indexes.index import Index, Loss, git_had, swallowed
from ledgerlint.generated.indexes.rescue import as_prose
from ledgerlint.generated.indexes.rows import in_kept_order
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace, today
from ledgerlint.markdown import tables
from ledgerlint.markdown.dates import DATE, read_date
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import first_link, link, split_target
from ledgerlint.markdown.markdown import Heading, Section
from ledgerlint.markdown.tables import Row, Table
from ledgerlint.markdown.text import (
    content_end,
    gap_after,
    insert_block,
    nfc,
    pattern,
    slug,
    splice,
    unescape,
    unstyled,
    wording,
)
from ledgerlint.model import Cut, Entry, Rewrite, Unreadable, Why, quote
from ledgerlint.repo import paths

HOSTS = ("CLAUDE.md", "README.md", "TOOLKIT.md")
LAST_HARVEST = pattern(rf"(?im)^[*_>]* ?Last harvest[*_]*:[*_]*[ \t]*({DATE}|[^\s*_]*)")
"""Group 1 is the date, or the word that stands in for one."""
_SECTION = "## Toolkit Index\n\nLast harvest: never\n"
_RENEWED = ("maturity", "lastupdated", "source")
_LEVEL_OR_DATE = pattern("|".join([*map(str, LEVELS), str(DEPRECATED), DATE]))
_PLACEHOLDERS = ("", "none", "none yet", "empty", "tbd")


class CardRow(NamedTuple):
    category: str
    table: Table
    row: Row
    name: str
    key: str
    """Where its link leads or, without one, `CATEGORY/NAME`."""

    @property
    def is_placeholder(self) -> bool:
        return wording(self.row.line) in _PLACEHOLDERS


def _section(document: Document) -> Section | None:
    return next(iter(document.sections_named("Toolkit Index")), None)


def find_host(workspace: Workspace, root: str) -> Document | None:
    """The file with the index. A regular file is preferred to a symbolic link, which CLAUDE.md often is."""
    present = [path for name in HOSTS if (path := paths.join(root, name)) in workspace.snapshot]
    for path in sorted(present, key=workspace.snapshot.is_link):
        with suppress(Unreadable):
            data = (workspace.snapshot.read(path) or b"").replace(b"\0", b"")
            if b"toolkit index" in data.lower() and _section(workspace.document(path)):
                return workspace.document(path)
    return None


def host_or_new(workspace: Workspace, root: str) -> Document:
    """The file with the index or, where there is none, `TOOLKIT.md` as it would be with an empty one."""
    if host := find_host(workspace, root):
        return host
    old = workspace.document(paths.join(root, "TOOLKIT.md"))
    text = old.text or "# Toolkit\n"
    return Document(old.path, text + gap_after(text) + _SECTION, exists=False)


def start(workspace: Workspace, root: str) -> dict[str, str]:
    host = host_or_new(workspace, root)
    return {} if host.exists else {host.path: host.text}


def _stamps(host: Document) -> list[re.Match[str]]:
    return [match for match in LAST_HARVEST.finditer(host.text) if not host.outline.in_code(match.start())]


def last_harvest(host: Document) -> str:
    return next((read_date(stamp[1]).iso for stamp in _stamps(host)), "")


def stamped(host: Document) -> Rewrite:
    """The file with today as its last harvest."""
    if stamp := next(iter(_stamps(host)), None):
        space = "" if host.text[stamp.start(1) - 1] in " \t" else " "
        text = splice(host.text, [(*stamp.span(1), space + today())])
        return Rewrite({host.path: text}, (Cut(stamp[1], Why.REGENERATED),))
    section = _section(host)
    end = content_end(host.text, section[0].start, section[1]) if section else len(host.text)
    return Rewrite({host.path: insert_block(host.text, end, f"Last harvest: {today()}")})


def _tables(document: Document) -> list[tuple[str, Heading, Table]]:
    section = _section(document)
    found = []
    for heading, end in document.sections(3):
        category = category_of(heading.text)
        if section and category in CATEGORIES and section[0].start < heading.start < section[1]:
            inside = (t for t in document.tables if heading.start < t.start < end and "maturity" in t.names)
            found += [(category, heading, table) for table in inside]
    return found


def _name_column(names: list[str]) -> int:
    return int(names[0] in ("", "#", "no", "no.", "№"))


def read_rows(document: Document) -> list[CardRow]:
    rows = []
    for category, _, table in _tables(document):
        for row in table.rows:
            named = row.cell(_name_column(table.names))
            found = first_link(named)
            path = paths.resolve(document.folder, split_target(unescape(found[1]))[0]) if found else None
            name = slug((found[0] if found else named).strip("`").removesuffix(".md"))
            rows.append(CardRow(category, table, row, name, nfc(path) if path else f"{category}/{name}"))
    return rows


def keys_of(card: Card) -> list[str]:
    """A row lists a card by a link to it or to its skill's folder, or else by its category and its name."""
    path = nfc(card.document.path)
    linked = [path, paths.parent(path)] if card.document.name == "SKILL.md" else [path]
    return [*linked, f"{card.category}/{slug(card.name)}", f"{card.category}/{slug(card.title)}"]


def row_entries(document: Document) -> list[Entry]:
    return [Entry(document.path, r.row.start, r.row.end, r.name, "", key=r.key) for r in read_rows(document) if r.name]


def _orphans(ledger: Ledger, rows: list[CardRow]) -> list[CardRow]:
    """Rows for which there is no card, and git shows none that was deleted."""

    def had_card(row: CardRow) -> bool:
        folder = ledger.path(row.key)
        places = [f"{folder}.md", f"{folder}/SKILL.md"] if row.key == f"{row.category}/{row.name}" else [row.key]
        gone = [place for place in places if ledger.workspace.snapshot.find(place) is None]
        return any(git_had(ledger.workspace, place) for place in gone)

    keys = {key for card in ledger.once(_cards) for key in keys_of(card)}
    return [row for row in rows if row.key not in keys and not row.is_placeholder and not had_card(row)]


def _cards(ledger: Ledger) -> list[Card]:
    return sorted(map(read_card, ledger.documents("card")), key=lambda card: card.name)


def plan(ledger: Ledger) -> Index:
    host = host_or_new(ledger.workspace, ledger.root)  # It may be excluded, or belong to another ledger.
    rows, cards = read_rows(host), ledger.once(_cards)
    losses = tuple(
        Loss("tombstone", row.row.start, f"there is no card for the row {quote(row.row.line)}", row.row.line)
        for row in _orphans(ledger, rows)
    )
    by_key = {(card.category, key): card for card in reversed(cards) for key in keys_of(card)}
    card_of = {row.row: card for row in rows if (card := by_key.get((row.category, row.key)))}
    listed, unlisted = {card.document for card in card_of.values()}, defaultdict(list)
    for card in cards:
        if card.document not in listed:
            unlisted[card.category].append(card)
    text, edits, cuts = host.text, [], list[Cut]()
    for category, heading, table in _tables(host):
        own = [row for row in rows if row.table is table]
        # A card with two different rows keeps both, for `duplicate-entry` to report.
        members: list[tuple[Card, Row | None]] = [(card_of[row], row) for row in table.rows if row in card_of]
        if names_only(heading.text, category):  # The first such table takes the new cards.
            members += [(card, None) for card in unlisted.pop(category, ())]
        members.sort(key=lambda member: member[0].name)
        renewed = [(_row(ledger, table.names, card, old), old) for card, old in members]
        lines = list(dict.fromkeys(in_kept_order(renewed)))
        if not lines and not all(row.is_placeholder for row in own):
            alone = " " not in wording(heading.text) and not text[heading.end : table.start].strip()
            begin = heading.start if alone else table.start
            edits.append((begin - text.endswith("\n\n", 0, begin), table.end, ""))
            cuts.append(Cut(text[begin : table.start] + table.head, Why.LAYOUT))
        elif lines and sorted(lines) != sorted(row.line for row in table.rows):
            edits.append((table.start, table.end, tables.render(table.head, lines)))
        cuts += _cuts(own, lines, card_of)
    new = Document(host.path, splice(text, edits))
    for category in filter(unlisted.__contains__, CATEGORIES):
        old, new = new, Document(host.path, _with_table(ledger, new, category, unlisted[category]))
        if len(_tables(new)) == len(_tables(old)):
            return Index(host.path, ledger.document(host.path).text, losses, swallowed(0))
    return Index(host.path, new.text, losses, cuts=tuple(cuts))


def _cuts(olds: list[CardRow], new_lines: list[str], with_card: Container[Row]) -> Iterator[Cut]:
    """A cell that a card renews may have been typed by hand, and so may the row of a card that is gone."""
    kept, new_text = set(new_lines), "\n".join(new_lines)
    for old in olds:
        line = old.row.line
        if line in kept or old.is_placeholder:
            yield Cut(line, Why.COPY if line in kept else Why.LAYOUT)
        elif old.row not in with_card:
            yield Cut(line, Why.REPLACED)
        else:
            cells = zip(old.table.names, old.row.cells, strict=False)
            for cell in (cell for name, cell in cells if name in _RENEWED):
                yield Cut(cell, Why.REGENERATED if _LEVEL_OR_DATE.fullmatch(cell) or cell in new_text else Why.REPLACED)


def _with_table(ledger: Ledger, document: Document, category: str, cards: list[Card]) -> str:
    columns = (category.title()[:-1], "Maturity", "Last Updated", "Source")
    names = [unstyled(column).lower() for column in columns]
    table = tables.render(tables.head(*columns), [_row(ledger, names, card, None) for card in cards])
    text, section = document.text, _section(document)
    if section is None:
        return text
    end = next(
        (stamp.start() for stamp in _stamps(document) if section[0].end <= stamp.start() < section[1]), section[1]
    )
    for heading, stop in document.sections(3):
        if section[0].start < heading.start < end and names_only(heading.text, category):
            return insert_block(text, content_end(text, heading.start, min(stop, end)), table)
    return insert_block(text, content_end(text, section[0].start, end), f"### {category.title()}\n\n{table}")


def _row(ledger: Ledger, names: list[str], card: Card, old: Row | None) -> str:
    """Cells that the card gives are renewed. Any other cell, such as a hand-made column, stays."""
    redact = partial(ledger.workspace.secrets.redact, taken_from=card.document.path)
    given = {
        "maturity": str(card.level or ""),
        "lastupdated": card.updated,
        "source": redact(", ".join(card.projects)),
    }
    have = [old.cell(index) if old else "" for index in range(len(names))]
    cells = [_renewed(cell, given.get(name, "")) for name, cell in zip(names, have, strict=True)]
    first = _name_column(names)
    cells[first] = have[first] or link(redact(card.title), paths.below(card.document.path, ledger.root))
    if old and list(map(unstyled, cells)) == list(map(unstyled, have)):
        return old.line
    return tables.row(*cells, *(old.cells[len(names) :] if old else ()))


def _renewed(cell: str, value: str) -> str:
    """A remark after the right value stays. A list of further names is only out of date."""
    remark = cell.removeprefix(value) if cell.startswith(value) else ""
    return cell if not value or any(" " in part.strip() or "(" in part for part in remark.split(",")) else value


def rescue(ledger: Ledger) -> dict[str, str]:
    texts = {}
    for document in ledger.documents("index"):
        orphans = _orphans(ledger, read_rows(document))
        edits = [row.row.removal for row in orphans]
        for table in {row.table for row in orphans}:
            prose = "".join(as_prose(("", *table.columns[1:]), row.row.cells) for row in orphans if row.table == table)
            closing = "\n" if document.text[table.end : table.end + 1] not in "\n" else ""
            edits.append((table.end, table.end, f"\n{prose}{closing}"))
        if edits:
            texts[document.path] = splice(document.text, edits)
    return texts
