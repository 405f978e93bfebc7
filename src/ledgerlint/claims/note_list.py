"""Which files are ledgers' notes. Finding that out loads every format, so it is cached by what it rests on."""

from collections.abc import Callable
from typing import NamedTuple

from ledgerlint.repo.cache import Cache
from ledgerlint.repo.disk import digest_of, fingerprint
from ledgerlint.repo.scope import SETTINGS_FILES
from ledgerlint.repo.snapshot import ON_DISK, Snapshot


class NoteList(NamedTuple):
    all: list[str]
    """Without logs."""
    current: list[str]
    """Those that speak of this code as it is today."""
    watched: list[str]
    """The files that are in a ledger, or in a place where an edit could make them part of one."""


def cached_note_list(cache: Cache, snapshot: Snapshot, find: Callable[[], NoteList]) -> NoteList:
    def stamp(watched: list[str]) -> str:
        sources = ((path, snapshot.sources.get(path)) for path in (*watched, *SETTINGS_FILES))
        contents = [fingerprint(snapshot.read_or_empty(path, s)) if s == ON_DISK else s for path, s in sources]
        return digest_of((snapshot.notes, contents))

    key = "notes", str(next(iter(snapshot.sources.values()), ON_DISK) == ON_DISK)
    stored = cache.load(key)
    if stored and stored[0] == stamp(stored[-1]):
        return NoteList(*stored[1:])
    found = find()
    cache.store(key, [stamp(found.watched), *found])
    return found
