"""Monthly files: `docs/knowledge/YYYY-MM.md` about this project, and `docs/lessons/YYYY-MM.md` for any."""

from collections.abc import Iterable, Mapping

from ledgerlint.formats.monthly import cap, checks, files, knowledge_index, merge
from ledgerlint.formats.monthly.entries import read_entries
from ledgerlint.formats.monthly.files import KNOWLEDGE, LESSONS
from ledgerlint.generated.indexes.index import Index
from ledgerlint.ledger.format import Format
from ledgerlint.ledger.ledger import Ledger, folders_named, markdown_in
from ledgerlint.ledger.roles import Field, Role
from ledgerlint.ledger.workspace import Workspace, today
from ledgerlint.repo import paths
from ledgerlint.repo.disk import Disk

_PERIOD = Field("period", derive=lambda _, document: document.name[:7], exact=True)
_TYPE = Field("type", derive=lambda _, document: paths.name(document.folder), exact=True)
_ROLES = {
    KNOWLEDGE: Role(
        KNOWLEDGE,
        fields=(Field("project", derive=lambda ledger, _: files.project(ledger).name), _PERIOD, _TYPE),
        checks=(checks.entry_shape, checks.knowledge_category, cap.line_cap),
        merged=True,
        entries=read_entries,
    ),
    LESSONS: Role(
        LESSONS,
        fields=(
            _PERIOD,
            _TYPE,
            Field("categories", "list", may_be_empty=True, derive=files.listed_categories),
        ),
        checks=(checks.entry_shape, checks.lesson_category, checks.portability, cap.line_cap),
        merged=True,
        entry_kind="lesson",
        entries=read_entries,
    ),
}
_INDEX = Role(
    "index",
    entries=knowledge_index.month_rows,
    generated=True,
)


class Monthly(Format):
    kind = "monthly"
    home = "docs/knowledge, docs/lessons"
    start_in = "docs"
    places = ("docs/knowledge", "docs/lessons")
    project_files = (".silver-bullet.json",)
    merged = ("**/docs/knowledge/INDEX.md", "**/docs/knowledge/????-??*.md", "**/docs/lessons/????-??*.md")
    entry_kinds = ("knowledge", "lesson")
    blocks = staticmethod(merge.blocks)
    before_merge = staticmethod(merge.with_one_header)

    def roots(self, workspace: Workspace) -> Iterable[str]:
        return sorted({paths.parent(f) for kind in _ROLES for f in folders_named(workspace, f"docs/{kind}")})

    def roles(self, workspace: Workspace, root: str) -> Mapping[str, Role]:
        months, index = self.look_alikes(workspace, root), workspace.document(paths.join(root, knowledge_index.PATH))
        has_pointer = "Latest knowledge:" in index.text
        is_known = (
            has_pointer or workspace.is_declared(self.kind, root) or files.settings_folder(workspace, root) is not None
        )
        if not is_known and not any(files.has_marks(workspace.document(path)) for path in months):
            return {}
        cap = workspace.settings.caps["monthly"]
        roles = {path: _ROLES[paths.name(paths.parent(path))]._replace(cap=cap) for path in months}
        if index.path in workspace.snapshot and (roles or has_pointer):
            roles[index.path] = _INDEX
        return roles

    def look_alikes(self, workspace: Workspace, root: str) -> list[str]:
        found = (path for kind in _ROLES for path in markdown_in(workspace, paths.join(root, kind), deep=False))
        return [path for path in found if files.NAME.fullmatch(paths.name(path))]

    def indexes(self, ledger: Ledger) -> Iterable[Index]:
        return [knowledge_index.plan(ledger)]

    def start(self, workspace: Workspace, root: str) -> Mapping[str, str]:
        ledger, month = Ledger(workspace, self, root, {}), today()[:7]
        return {ledger.path(kind, f"{month}.md"): files.new_file(ledger, kind, month) for kind in _ROLES}

    def often_ignored(self, disk: Disk, folder: str) -> Iterable[str]:
        return ["docs/sessions"]

    def merged_like(self, root: str, path: str) -> str:
        return paths.join(paths.parent(path), "????-??*.md") if paths.name(path)[0].isdigit() else path
