"""An `index.md` whose tables list a folder: whose row each one is, and what regenerating would lose."""

from collections.abc import Iterator
from typing import NamedTuple

from ledgerlint.generated.indexes.index import Loss, undecidable_row
from ledgerlint.generated.indexes.rows import (
    NO_DESCRIPTION,
    Listed,
    Listing,
    fab_command,
    is_row_for,
    manual_targets,
    read_listings,
)
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown import tables
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.encoding import is_garbled
from ledgerlint.markdown.links import first_link, link
from ledgerlint.markdown.text import nfc, one_line, pattern, unstyled, wording
from ledgerlint.model import Fault, quote
from ledgerlint.repo import paths

_NAME_CHARACTERS = pattern(r"[\w\s./`*\\-]")


class Item(NamedTuple):
    """A file or folder that gets a row."""

    name: str
    path: str
    is_folder: bool = False
    is_superseded: bool = False
    """Its row has fab's count of the files in it, and no description."""


class Folder(NamedTuple):
    """What one index must list."""

    path: str
    title: str
    items: list[Item]
    column: str = "File"
    """Under `File`, folders get a table of their own. Under any other name there is one table."""
    field: str = "description"
    header: str = ""


def title_of(folder: str) -> str:
    words = paths.name(folder).replace("-", " ").replace("_", " ").split()
    return " ".join([*(word[0].upper() + word[1:] for word in words), "Documentation"])


def stand_in_description(folder: str) -> str:
    """For a new folder that nobody has described yet."""
    return f"Topics on {paths.name(folder).replace('-', ' ').replace('_', ' ')}"


def description_of(document: Document, field: str) -> str | None:
    """None if the header cannot be read, which is an error of its own and no reason to touch a row."""
    value = document.header.get(field)
    if not document.sound or document.header.problem or (value and value.text is None and not value.empty):
        return None
    return None if is_garbled(document.field(field)) else one_line(document.field(field))


def is_blank(text: str) -> bool:
    return text.strip("—–- ") == ""


class TableIndex:
    def __init__(self, ledger: Ledger, folder: Folder) -> None:
        self.ledger, self.folder = ledger, folder
        self.field = folder.field
        self.document = ledger.document(folder.path)
        self.listings = read_listings(self.document)
        self.fab_command = fab_command(self.document)
        self.descriptions = {
            item: None if item.is_superseded else description_of(ledger.document(item.path), folder.field)
            for item in folder.items
        }
        aliases = {alias: item for item in folder.items for alias in self._aliases(item)}
        self.manual = {aliases[target] for target in manual_targets(self.document) if target in aliases}
        """The items with a row in fab's hand-managed block. They get no other."""
        unescaped = {f"[{item.name}]({self.target_of(item)})": item for item in folder.items if self.fab_command}
        self.rows: dict[Item, list[Listed]] = {item: [] for item in folder.items}
        self.foreign: list[Listed] = []
        """Rows that someone added for something outside the folder. They stay."""
        self.tombstones: list[Listed] = []
        self.outdated: list[Listed] = []
        """Generated rows whose file is gone. They go."""
        self.stuck: Fault | None = None
        for listed in (listed for listing in self.listings for listed in listing.rows):
            if item := aliases.get(listed.target or "") or unescaped.get(listed.row.cell(0)):
                self.rows[item].append(listed)
            else:
                self._sort_out(listed)
        self.fab_rows = {item: self.rows[item].pop() for item in folder.items if self._has_fabs_row(item)}
        """Rows that are current in fab's spelling, which is not ours. They stay, or the two would never agree."""

    def target_of(self, item: Item) -> str:
        return paths.below(item.path, self.document.folder)

    def link_to(self, item: Item) -> str:
        return link(item.name, self.target_of(item))

    def _has_fabs_row(self, item: Item) -> bool:
        rows, target = self.rows[item], self.target_of(item)
        if not self.fab_command or len(rows) != 1 or item in self.manual:
            return False
        if rows[0].row.line == tables.row(self.link_to(item), self.descriptions[item] or NO_DESCRIPTION):
            return False
        return is_row_for(rows[0], target, self.ledger.document(item.path))

    def needs_row(self, item: Item) -> bool:
        if item in self.manual:
            return False
        if self.fab_command != "docs-index" or self.rows[item] or item in self.fab_rows:
            return True
        # `fab docs-index` lists neither hidden files nor symbolic links.
        return item.is_folder or not (item.name.startswith(".") or self.ledger.workspace.snapshot.is_link(item.path))

    def _aliases(self, item: Item) -> Iterator[str]:
        for path in (item.path, paths.parent(item.path) if item.is_folder else item.path.rpartition(".")[0]):
            yield nfc(path)
            yield nfc("/" + paths.below(path, self.ledger.root))

    def _sort_out(self, listed: Listed) -> None:
        """Decide on a row that lists none of the items: it stays, it goes, or it is a loss."""
        workspace, target = self.ledger.workspace, listed.target
        if target and target.startswith("/"):
            target = self.ledger.path(target[1:])
        if target is None or (listed.linked and workspace.snapshot.find(target) is not None):
            self.foreign.append(listed)
            return
        said = unstyled(listed.text)
        names = paths.stem(target), paths.name(target), paths.name(paths.parent(target))
        if listed.linked and not has_own_words(listed, *names):
            moved = said in {unstyled(text) for text in self.descriptions.values() if text}
            if is_blank(listed.text) or moved or self._was_generated(listed, target):
                self.outdated.append(listed)
                return
            if not any(workspace.last_versions(target)) and (stuck := undecidable_row(workspace, listed.row.start)):
                self.foreign.append(listed)
                self.stuck = stuck
                return
        self.tombstones.append(listed)

    def shows(self, listed: Listed, description: str, path: str) -> bool:
        """Whether a row has a file's description, in any style, or redacted."""
        said, secrets = unstyled(listed.text), self.ledger.workspace.secrets
        return said == unstyled(description) or said == unstyled(secrets.redact(description, path))

    def _was_generated(self, listed: Listed, path: str) -> bool:
        return any(
            self.shows(listed, description_of(version, self.field) or "", path)
            or (self.fab_command and is_row_for(listed, paths.below(path, self.document.folder), version))
            for version in self.ledger.workspace.last_versions(path)
        )

    def says_more(self, listed: Listed, item: Item) -> bool:
        """Whether a row has words that are not in its file's description, and did not come from an earlier one."""
        description = self.descriptions[item]
        if description is None or is_blank(listed.text):
            return False
        return not self.shows(listed, description, item.path) and not self._was_generated(listed, item.path)

    def own_labels(self, item: Item) -> list[Listed]:
        """A file's rows with a hand-written first cell. The first such cell stays."""
        return [listed for listed in self.rows[item] if has_own_words(listed, item.name)]

    def would_lose(self, listed: Listed, item: Item) -> bool:
        """Whether a row says more than its file's description, or has a hand-written first cell that cannot stay."""
        own = self.own_labels(item)
        return self.says_more(listed, item) or (listed in own and listed.row.cell(0) != own[0].row.cell(0))

    def with_notes(self) -> list[Listed]:
        """The rows in which someone has written in a derived column."""
        return [
            listed
            for listing in self.listings
            for listed in listing.rows
            if not all(listing.derived_cells(listed).values()) and listed not in self.tombstones
        ]

    @property
    def grouped(self) -> bool:
        kinds = [listing.of_sub_domains for listing in self.listings]
        return len(set(kinds)) < len(kinds)

    def losses(self) -> Iterator[Loss]:
        for item, rows in self.rows.items():
            for listed in rows:
                # A lone row that differs is only out of date. A second row or an extra cell is someone's note.
                is_odd = len(rows) > 1 or not listed.well_formed
                if self.descriptions[item] == "" and not is_blank(listed.text):
                    message = f"{self.target_of(item)} has no {self.field}, so its row would lose {quote(listed.text)}"
                    yield Loss("description", listed.row.start, message, listed.row.cell(0))
                elif self.descriptions[item] and is_odd and self.would_lose(listed, item):
                    message = f"a file has one row of two cells, so {quote(listed.row.line)} would be dropped"
                    yield Loss("grouping", listed.row.start, message, listed.row.cell(0))
        for listed in self.with_notes():
            message = f"the column with the note in {quote(listed.row.line)} would be dropped"
            yield Loss("grouping", listed.row.start, message, listed.row.cell(0))
        for listed in self.tombstones:
            message = f"the file of this row is gone, and nothing else says {quote(listed.text or listed.row.cell(0))}"
            yield Loss("tombstone", listed.row.start, message, listed.row.cell(0))
        if self.grouped:
            start = self.listings[0].table.start
            titles = ", ".join(quote(self.heading_above(listing)) for listing in self.listings)
            yield Loss("grouping", start, f"one table would replace the hand-made groups {titles}", titles)
        for listing in self.listings:
            if listing.own_columns:
                names = ", ".join(quote(listing.table.columns[column]) for column in listing.own_columns)
                yield Loss("grouping", listing.table.start, f"the hand-made column {names} would be dropped", names)

    def heading_above(self, listing: Listing) -> str:
        above = self.document.headings_over(listing.table.start)
        return above[-1].text if above else "(no heading)"


def has_own_words(listed: Listed, *names: str) -> bool:
    """Whether the first cell has more than a link with the name, such as a title, a sign or "(deprecated)"."""
    cell = listed.row.cell(0)
    found = first_link(cell)
    if found is None:
        return False
    label, target, start, end = found
    has_title = cell[start:end].rstrip(") ").endswith('"')
    beside = (cell[:start] + cell[end:]).strip("*_` ")
    signs = set(_NAME_CHARACTERS.sub("", label)).difference(*names)
    if has_title or beside or signs or "?" in target:
        return True
    return not any(wording(label) in (name, f"{name} md", f"{name} index md") for name in map(wording, names))
