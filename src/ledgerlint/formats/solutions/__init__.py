"""`.ai/memory/SOLUTIONS.md`, which lets symptoms find their fix, with `LESSONS.md` and `HANDOFF.md`."""

from collections.abc import Iterable, Iterator, Mapping

from ledgerlint.formats.solutions import checks
from ledgerlint.formats.solutions.entries import (
    FILE,
    KIND,
    SCHEMA_LINE,
    has_marks,
    read_lessons,
    read_solutions,
    schema_version,
)
from ledgerlint.ledger.blocks import ENTRY, Block
from ledgerlint.ledger.format import Format
from ledgerlint.ledger.ledger import folders_named, markdown_in
from ledgerlint.ledger.roles import Role
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import content_end
from ledgerlint.repo import paths
from ledgerlint.repo.disk import Disk
from ledgerlint.rules.line_cap import line_cap

_CAP = line_cap(checks.what_could_go, slack=2)
_ROLES = {
    FILE: Role(
        "solutions",
        checks=(checks.schema_line, checks.entry_shape, checks.vague_symptoms, _CAP),
        entries=read_solutions,
        merged=True,
        entry_kind="solution",
    ),
    "LESSONS.md": Role(
        "lessons",
        checks=(checks.schema_line, checks.entry_shape, _CAP),
        entries=read_lessons,
        merged=True,
        entry_kind="lesson",
    ),
    "HANDOFF.md": Role(
        "handoff",
        checks=(checks.schema_line, checks.handoff_shape, line_cap(lambda *_: "Shorten it.", slack=2)),
        rewritten=True,
    ),
}


_ARCHIVED = Role("archive", history=True, current=False, entry_kind="handoff")
"""An earlier hand-off. It may hold a secret, and is otherwise right as it was written."""


def _current_files(workspace: Workspace, root: str) -> list[str]:
    return [path for name in _ROLES if (path := paths.join(root, name)) in workspace.snapshot]


def _archived_files(workspace: Workspace, root: str) -> list[str]:
    files = markdown_in(workspace, paths.join(root, "archive"), deep=False)
    return [path for path in files if paths.name(path).startswith("HANDOFF-")]


class Solutions(Format):
    kind = KIND
    home = start_in = ".ai/memory"
    places = (home,)
    merged = (f"**/{home}/{FILE}", f"**/{home}/LESSONS.md")
    entry_kinds = ("solution", "lesson", "handoff")

    def roots(self, workspace: Workspace) -> Iterable[str]:
        return folders_named(workspace, self.home)

    def roles(self, workspace: Workspace, root: str) -> Mapping[str, Role]:
        files, roles = _current_files(workspace, root), {}
        ours = [path for path in files if workspace.is_declared(self.kind, root) or has_marks(workspace.document(path))]
        # Another tool's file may have been there before ours. One that is new beside ours is meant as ours.
        new = [path for path in files if ours and (before := workspace.in_base(path)) and not before.exists]
        for path in (path for path in files if path in ours or path in new):
            role = _ROLES[paths.name(path)]
            if schema_version(workspace.document(path)) in (None, "v1"):
                roles[path] = role._replace(cap=workspace.settings.caps[role.name])
            else:
                roles[path] = Role(role.name, checks=(checks.known_schema,), read_only=True, entry_kind=role.entry_kind)
        archived = _archived_files(workspace, root)
        if roles or any("memory-schema" in workspace.document(path).text for path in archived):
            roles.update(dict.fromkeys(archived, _ARCHIVED))
        return roles

    def look_alikes(self, workspace: Workspace, root: str) -> list[str]:
        return [*_current_files(workspace, root), *_archived_files(workspace, root)]

    def start(self, workspace: Workspace, root: str) -> Mapping[str, str]:
        return {paths.join(root, FILE): f"{SCHEMA_LINE}# Solutions\n"}

    def often_ignored(self, disk: Disk, folder: str) -> Iterable[str]:
        return [paths.join(self.home, name) for name in _ROLES]

    def blocks(self, document: Document) -> Iterator[Block]:
        if document.name not in (FILE, "LESSONS.md"):
            return
        gists = {entry.start: entry.gist for entry in read_solutions(document)}
        for heading, stop in document.sections(2):
            end = content_end(document.text, heading.start, stop)
            yield Block(ENTRY, heading.start, end, gists.get(heading.start, ""), heading.text)
