"""Whether a commit concerns any ledger. Most do not, and learn it here, before any rule is loaded."""

import re
from collections.abc import Collection
from contextlib import suppress

from ledgerlint.agents.places import may_be_loaded
from ledgerlint.claims.clues import NoteBytes, clues_of, new_change_ids, plain_part
from ledgerlint.claims.note_list import NoteList, cached_note_list
from ledgerlint.claims.reread.change import Change
from ledgerlint.claims.reread.passages import Passages
from ledgerlint.claims.reread.ranking import rank
from ledgerlint.model import LedgerlintError, Unreadable
from ledgerlint.repo import paths
from ledgerlint.repo.cache import Cache, folder_of
from ledgerlint.repo.disk import Disk
from ledgerlint.repo.patches import patch_of
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.scope import LEDGER_SUFFIXES, SETTINGS_FILES
from ledgerlint.repo.snapshot import Snapshot
from ledgerlint.repo.states import State, staged_state
from ledgerlint.request import Request


def may_concern_ledgers(repository: Repository, request: Request) -> bool:
    """Whether the staged change touches a note, may make one false, or raises a question about one."""
    git, disk = repository.git, repository.disk
    assert git is not None
    state = staged_state(git, disk)
    snapshot, changed = state.snapshot, state.pending.before
    notes = [path for path in changed if has_ledger_file(disk, [path])]
    if _may_change_settings(state) or any(path not in snapshot or changed[path] is None for path in notes):
        return True
    if git.head is None:
        return False
    listed = listed_notes(repository, request, snapshot)
    if not changed.keys().isdisjoint(listed.watched) or _may_add_to_a_ledger(state):
        return True
    texts, patch = NoteBytes(snapshot, listed.all), patch_of(git, git.head, staged=True) if listed.all else []
    clues = [*new_change_ids(state.pending), *(plain_part(f"{paths.name(path)}#") for path in notes)]
    if texts.mentioning([*clues, *clues_of(state, patch, texts)]):
        return True
    passages = Passages({path: texts.contents[path] for path in listed.current})
    return bool(rank(passages, Change.pending(git, state, patch, staged=True)))


def _may_add_to_a_ledger(state: State) -> bool:
    """A file of any name is in a ledger if an agent imports it, or a link leads to it."""
    added = [path for path, source in state.pending.before.items() if source is None or state.snapshot.is_link(path)]
    return bool(added) and not may_be_loaded(state.snapshot).isdisjoint(added)


def _may_change_settings(state: State) -> bool:
    snapshot, changed, (own, shared) = state.snapshot, state.pending.before, SETTINGS_FILES
    sources = (changed[shared], snapshot.sources.get(shared)) if shared in changed else ()
    return own in changed or any(b"ledgerlint" in snapshot.read_or_empty(shared, source) for source in sources)


def listed_notes(repository: Repository, request: Request, snapshot: Snapshot) -> NoteList:
    def find() -> NoteList:
        from ledgerlint.engine.discovery import note_list
        from ledgerlint.engine.workspaces import whole_workspace

        try:
            return note_list(whole_workspace(repository, request))
        except LedgerlintError:  # A fault in the settings must not stop a commit of code alone.
            return NoteList([], [], snapshot.notes)

    assert repository.git is not None
    return cached_note_list(Cache(folder_of(repository.git) if request.cache else None), snapshot, find)


def has_ledger_file(disk: Disk, files: Collection[str]) -> bool:
    """Whether any of the files has an ending that a ledger's file can have."""
    if any(path.endswith(LEDGER_SUFFIXES) for path in files):
        return True
    if not any(_declares_ledgers(disk, name) for name in SETTINGS_FILES):
        return False
    from ledgerlint.settings import read_settings

    with suppress(LedgerlintError):  # A fault in the settings must not stop a commit of code alone.
        suffixes = read_settings(Snapshot({}, disk, None)).suffixes
        return any(path.endswith(suffixes) for path in files)
    return False


def _declares_ledgers(disk: Disk, settings_file: str) -> bool:
    """A quick look that spares most commits the parsing of settings."""
    with suppress(Unreadable):
        data = (disk.read(settings_file) or b"").replace(b"\0", b"")
        return re.search(rb"ledger[\"']?\s*(?:\]\]|=\s*\[)", data) is not None
    return False
