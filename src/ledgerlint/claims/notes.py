"""Whose text is it? Only a note on this code, as it is today, makes claims."""

from collections.abc import Iterator
from typing import NamedTuple

from ledgerlint.agents.files import SKILL, is_installed
from ledgerlint.agents.table import is_our_skill
from ledgerlint.ledger.copies import is_archived
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.citations import cited_paths
from ledgerlint.markdown.text import pattern
from ledgerlint.repo import paths

_DATED = pattern(r"20\d\d[-_]?(?:0[1-9]|1[0-2])[-_]?[0-3]\d")
_TITLE = pattern(r"(?m)^# .*")


class Note(NamedTuple):
    path: str
    is_general: bool
    """It is meant for any repository."""

    def speaks_of(self, subject: str) -> bool:
        """A path with a folder in it shows by itself whose it is."""
        return not self.is_general or "/" in subject


def current_notes(ledger: Ledger) -> Iterator[Note]:
    """The ledger's files in scope that speak of code as it is today, without the skills that an installer lists."""
    workspace = ledger.workspace
    records = {path for peer in ledger.peers for path, role in peer.guests.items() if not role.current}
    for path in filter(workspace.run.scope.covers, ledger.roles):
        role = ledger.roles[path]
        is_record = not role.current or role.history or path in records or is_archived(path)
        if is_record or is_our_skill(path) or (ledger.format.external and _is_dated(workspace, path)):
            continue
        if not role.portable:
            yield Note(path, is_general=False)
        elif not is_installed(workspace, folder := _skill_folder(workspace, path)):
            yield Note(path, is_general=not _cites_this_code(workspace, folder, path))


def about_this_code(ledger: Ledger) -> list[str]:
    """Those of them that are not general. A generated index only repeats the others."""
    return [path for path, is_general in current_notes(ledger) if not is_general and not ledger.roles[path].generated]


def _is_dated(workspace: Workspace, path: str) -> bool:
    """A note with a date in its name or title tells of that day's work."""
    title = _TITLE.search(_unparsed(workspace, path))
    return bool(_DATED.search(paths.name(path)) or (title and _DATED.search(title[0])))


def _unparsed(workspace: Workspace, path: str) -> str:
    return workspace.snapshot.read_or_empty(path).decode(errors="replace")


def _skill_folder(workspace: Workspace, path: str) -> str:
    folders = (folder for folder in paths.ancestors(path) if paths.join(folder, SKILL) in workspace.snapshot)
    return next(folders, paths.parent(path))


def _cites_this_code(workspace: Workspace, folder: str, path: str) -> bool:
    """Whether a skill, or one of its pages, cites a file of this repository beside its own."""
    snapshot = workspace.snapshot
    for text in (_unparsed(workspace, note) for note in dict.fromkeys((paths.join(folder, SKILL), path))):
        for _, cited in cited_paths(text, 0, len(text)):
            is_ours = cited in snapshot or cited in workspace.pending.before or snapshot.is_folder(cited)
            if is_ours and "/" in cited and not paths.within(cited, folder) and not paths.within(folder, cited):
                return True
    return False
