"""`.rc/memory/`: one fact a file, an index of them, and a list of learnings."""

from collections.abc import Iterable, Mapping

from ledgerlint.formats.facts import fact_index, learnings, merge, notes
from ledgerlint.formats.facts.notes import OBSERVATIONS
from ledgerlint.generated.indexes.index import Index
from ledgerlint.ledger.format import Format
from ledgerlint.ledger.ledger import Ledger, folders_named, markdown_in
from ledgerlint.ledger.roles import Role
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.repo import paths
from ledgerlint.repo.disk import Disk

_BY_NAME = {
    fact_index.FILE: Role(
        "index",
        checks=(fact_index.line_shape,),
        entries=fact_index.line_entries,
        generated=True,
    ),
    learnings.FILE: Role(
        "learnings",
        checks=(learnings.entry_shape, learnings.entry_order),
        entries=learnings.read_entries,
        merged=True,
        entry_kind="learning",
    ),
    "README.md": Role("readme"),
}


def _has_marks(workspace: Workspace, document: Document) -> bool:
    """A fact's `scope`, a scope in a line of the index, a learning's confidence, or a file as `init` starts it."""
    if document.name == fact_index.FILE:
        scopes = {line.scope.lower() for line in fact_index.read_lines(document)}
        return document.text == fact_index.TITLE or not scopes.isdisjoint(fact_index.scopes(workspace))
    if document.name == learnings.FILE:
        return document.text == learnings.TITLE or any(item.confidence for item in learnings.read_learnings(document))
    return "\nscope:" in document.text[: document.header.end].lower()


class Facts(Format):
    kind = "facts"
    home = start_in = ".rc/memory"
    places = (home,)
    merged = (f"**/{home}/{fact_index.FILE}", f"**/{home}/{learnings.FILE}")
    entry_kinds = ("fact", "learning")
    blocks = staticmethod(merge.blocks)
    before_merge = staticmethod(merge.with_both_reinforcements)

    def roots(self, workspace: Workspace) -> Iterable[str]:
        return folders_named(workspace, self.home)

    def roles(self, workspace: Workspace, root: str) -> Mapping[str, Role]:
        fact, files = notes.role(workspace), self.look_alikes(workspace, root)
        is_known = not files or workspace.is_declared(self.kind, root)
        if not is_known and not any(_has_marks(workspace, workspace.document(path)) for path in files):
            return {}
        roles = {path: _BY_NAME.get(paths.name(path), fact) for path in files}
        if (observations := paths.join(root, OBSERVATIONS)) in workspace.snapshot:
            roles[observations] = Role("observations", checks=(notes.scratch_file,), history=True)
        return roles

    def look_alikes(self, workspace: Workspace, root: str) -> list[str]:
        return markdown_in(workspace, root, deep=False)

    def indexes(self, ledger: Ledger) -> Iterable[Index]:
        return [fact_index.plan(ledger)]

    def start(self, workspace: Workspace, root: str) -> Mapping[str, str]:
        ledger = Ledger(workspace, self, root, {})
        files = {ledger.path(fact_index.FILE): fact_index.TITLE, ledger.path(learnings.FILE): learnings.TITLE}
        return files | notes.gitignore_for_new(ledger)

    def often_ignored(self, disk: Disk, folder: str) -> Iterable[str]:
        return [paths.join(self.home, name) for name in (learnings.FILE, OBSERVATIONS)]
