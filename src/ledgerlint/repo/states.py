"""Taking the snapshot of the working tree or of git's index, with how it differs from HEAD."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from ledgerlint.repo import changes, paths
from ledgerlint.repo.changes import NO_CHANGES, Changes
from ledgerlint.repo.disk import Disk
from ledgerlint.repo.git import INDEX, STATUS, TRACKED, Git
from ledgerlint.repo.snapshot import ON_DISK, Snapshot, Source

_EMPTY_BLOBS = (
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7",
)
_MOST_RENAME_PAIRS = 10_000


class State(NamedTuple):
    snapshot: Snapshot
    pending: Changes
    """What is not committed yet."""


def _index_sources(git: Git) -> dict[str, Source]:
    entries = git.observe(*INDEX).output().split("\0")[:-1]
    width = entries[0].index("\t") + 1 if entries else 0
    return dict(zip(map(itemgetter(slice(width, None)), entries), entries, strict=True))


def staged_state(git: Git, disk: Disk) -> State:
    git.observe(*INDEX)  # In a large repository this is the slowest answer, so it is asked first.
    pending = changes.staged(git)
    sources = _index_sources(git)
    listing = git.observe(*INDEX).output()
    if any(blob in listing for blob in _EMPTY_BLOBS):
        # `git add -N` leaves an empty entry that the commit will not have.
        for path in [path for path, entry in sources.items() if str(entry).startswith(_EMPTY_BLOBS, 7)]:
            if path.endswith(paths.MARKDOWN) and path not in pending.before and git.blob(f"{git.head}:{path}") is None:
                del sources[path]
    return State(Snapshot(sources, disk, git), pending)


def working_state(git: Git | None, disk: Disk, named: Sequence[str] = ()) -> State:
    """Tracked and untracked files. A `named` path that git ignores is taken from the disk."""
    if git is None:
        return State(Snapshot(dict.fromkeys(disk.walk(""), ON_DISK), disk, None), NO_CHANGES)
    tracked, status = git.observe(*TRACKED), git.observe(*STATUS)
    entries = tracked.output().split("\0")[:-1]
    sources: dict[str, Source] = dict.fromkeys([entry[2:] for entry in entries], ON_DISK)
    sparse = [entry[2:] for entry in entries if entry[0] == "S"]
    if sparse:
        in_index = _index_sources(git)
        sources.update({path: in_index[path] for path in sparse if not disk.exists(path)})
    before = _read_status(status.output())
    recased = _recased(status.output(), before, sources)
    for path in before:
        if path not in recased and disk.exists(path):
            sources[path] = ON_DISK
        elif sources.get(path) == ON_DISK:
            del sources[path]
    snapshot = Snapshot(sources, disk, git)
    ignored = [file for path in named if path and snapshot.find(path) is None for file in disk.walk(path)]
    if ignored:
        snapshot = snapshot.with_files(dict.fromkeys(ignored, ON_DISK))
    return State(snapshot, Changes(before, _renames(git, snapshot, before)))


def _recased(status: str, before: dict[str, str | None], tracked: dict[str, Source]) -> set[str]:
    """The old names of files that git renamed in letter case only. A disk that ignores case still answers to them."""
    added = {path.casefold() for path, source in before.items() if source is None and path in tracked}
    twins = {path for path in before if path not in tracked and path.casefold() in added}
    return twins - {entry[2:] for entry in status.split("\0") if entry.startswith("? ")} if twins else twins


def _read_status(output: str) -> dict[str, str | None]:
    before: dict[str, str | None] = {}
    for entry in output.split("\0"):
        if entry.startswith("? ") and not entry.endswith("/"):
            before.setdefault(entry[2:], None)
        elif entry.startswith("1 "):
            _, _, _, mode, _, _, object_id, _, path = entry.split(" ", 8)
            before[path] = None if mode == "000000" else f"{mode} {object_id}"
        elif entry.startswith("u "):
            _, _, _, _, mode, _, _, _, object_id, _, path = entry.split(" ", 10)
            before[path] = None if mode == "000000" else f"{mode} {object_id}"
    return before


def _renames(git: Git, snapshot: Snapshot, before: dict[str, str | None]) -> dict[str, str]:
    """Staged renames, and plain moves of Markdown files, which git cannot see until they are staged."""
    gone = [path for path, source in before.items() if source and path not in snapshot]
    new = [path for path, source in before.items() if source is None and path in snapshot]
    if not gone or not new:
        return {}
    renames = {old: path for old, path in changes.staged(git).renames.items() if path in snapshot}
    gone = [path for path in gone if path.endswith(paths.MARKDOWN) and path not in renames]
    new = [path for path in new if path.endswith(paths.MARKDOWN) and path not in renames.values()]
    if len(gone) * len(new) > _MOST_RENAME_PAIRS:
        return renames
    candidates = {path: set(snapshot.read_or_empty(path, ON_DISK).splitlines()) for path in new} if gone else {}
    for old in gone:
        lines = set(snapshot.read_or_empty(old, before[old]).splitlines())
        shared = {path: share_of_lines(lines, theirs) for path, theirs in candidates.items()}
        best = max(shared, key=shared.__getitem__, default=None)
        if best is not None and shared[best] >= 0.5:
            renames[old] = best
            del candidates[best]
    return renames


def share_of_lines(one: set[bytes], other: set[bytes]) -> float:
    return sum(map(len, one & other)) / max(sum(map(len, one)), sum(map(len, other)), 1)
