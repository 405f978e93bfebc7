"""A ledger that a repository declares in its settings, under `[[ledger]]`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ledgerlint.generated.indexes.index import Index
from ledgerlint.generated.indexes.rows import row_entries
from ledgerlint.generated.indexes.table_index import Folder, Item, TableIndex, title_of
from ledgerlint.generated.indexes.table_text import plan
from ledgerlint.generated.logs.drift import LOG, log_faults
from ledgerlint.ledger.format import Format
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.roles import Field, Role
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import wording
from ledgerlint.model import Fault
from ledgerlint.repo import paths
from ledgerlint.repo.file_patterns import FilePatterns
from ledgerlint.rules.line_cap import line_cap
from ledgerlint.rules.shared import entry_shape_rule

_INDEX = "index.md"
_GENERATED = {
    _INDEX: Role("index", entries=row_entries, generated=True),
    LOG: Role("log", generated=True, history=True),
}


class Declared(Format):
    def __init__(self, table: Mapping[str, Any]) -> None:
        self.kind, self.home = table["name"], ", ".join(table["files"])
        self._table = table
        self._files = FilePatterns(table["files"])
        self._generated = {name: role for name, role in _GENERATED.items() if table.get(role.name)}

    def roots(self, workspace: Workspace) -> Iterable[str]:
        return self._files.folders(workspace.snapshot)

    def unmatched(self, workspace: Workspace) -> list[str]:
        """The patterns in `files` that match no file."""
        return [typed for typed in self._table["files"] if not FilePatterns([typed]).match_any(workspace.snapshot)]

    def _is_note(self, path: str) -> bool:
        return paths.name(path) not in self._generated and self._files.matches(path)

    def _is_listed(self, path: str) -> bool:
        """A table that links to other kinds of file reads as someone's prose, so only Markdown gets a row."""
        return path.endswith(paths.MARKDOWN) and self._is_note(path)

    def roles(self, workspace: Workspace, root: str) -> Mapping[str, Role]:
        required, values, lengths = (self._table.get(key, {}) for key in ("required", "values", "max-length"))
        fields = tuple(
            Field(name, "any", name in required, tuple(values.get(name, ())), lengths.get(name, 0))
            for name in dict.fromkeys([*required, *values, *lengths])
        )
        checks = (entry_shape_rule(self._headings), line_cap(lambda *_: "Shorten it, or split it."))
        note = Role("note", fields, checks, cap=self._table.get("max-lines", 0))
        files = workspace.snapshot.under(root)
        roles = dict.fromkeys(filter(self._is_note, files), note)
        folders = {root, *map(paths.parent, roles)}
        generated = (path for path in files if paths.name(path) in self._generated and paths.parent(path) in folders)
        return roles | {path: self._generated[paths.name(path)] for path in generated}

    def _headings(self, ledger: Ledger, document: Document) -> Iterator[Fault]:
        wanted = [name.lstrip("# ") for name in self._table.get("headings", ())]
        present = {wording(heading.text) for heading in document.outline.headings} if wanted else set()
        for name in wanted:
            if wording(name) not in present:
                yield Fault(0, f"the file has no heading `{name}`", "Add it.", marks=(name,))

    def _folders(self, ledger: Ledger) -> dict[str, list[Item]]:
        folders: dict[str, list[Item]] = {
            paths.parent(path): [] for path in ledger.roles if path.endswith(paths.MARKDOWN)
        }
        for path in filter(self._is_listed, ledger.files("note")):
            folders[paths.parent(path)].append(Item(paths.stem(path), path))
        return {folder: items for folder, items in folders.items() if ledger.workspace.run.scope.lists(folder)}

    def table_indexes(self, ledger: Ledger) -> Iterator[TableIndex]:
        field = self._table.get("index-field", "description")
        for folder, items in self._folders(ledger).items() if _INDEX in self._generated else ():
            yield TableIndex(ledger, Folder(paths.join(folder, _INDEX), title_of(folder), items, field=field))

    def indexes(self, ledger: Ledger) -> Iterable[Index]:
        return map(plan, self.table_indexes(ledger))

    def logs(self, ledger: Ledger) -> Iterable[Fault]:
        folders = self._folders(ledger) if LOG in self._generated else {}
        return log_faults(ledger, folders, self._is_listed)
