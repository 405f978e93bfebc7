"""The one place that writes to a user's files."""

import os
import re
import stat
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from ledgerlint.model import LedgerlintError, Unreadable
from ledgerlint.repo import paths
from ledgerlint.repo.disk import Disk, fingerprint
from ledgerlint.repo.git import Git
from ledgerlint.repo.snapshot import Snapshot

_SUFFIX = ".ledgerlint-tmp"
_LOCK_WAIT_SECONDS = 120


class Write(NamedTuple):
    path: str
    old: bytes | None
    """What the file must still hold. None for one that must not exist yet."""
    new: bytes | None
    """None deletes it."""
    renamed_from: str = ""
    """The file whose mode and owner it takes."""


class WriteError(LedgerlintError):
    pass


@contextmanager
def lock(git: Git | None) -> Iterator[None]:
    """Keep other ledgerlint processes from writing. Hold it from before reading until after writing."""
    import tempfile

    from filelock import FileLock, Timeout

    if git is not None and os.access(git.folder, os.W_OK):
        path = os.path.join(git.folder, "ledgerlint.lock")
    else:  # One file for all of a user's plain folders, so that none piles up.
        user = fingerprint(os.fsencode(os.path.expanduser("~")))[:16]
        path = os.path.join(tempfile.gettempdir(), f"ledgerlint-{user}.lock")
    try:
        with FileLock(path, timeout=_LOCK_WAIT_SECONDS):
            yield
    except Timeout:
        raise WriteError(f"another ledgerlint process has held {path} for two minutes") from None


def write_all(disk: Disk, writes: Sequence[Write], if_failed: str = "Nothing was changed") -> None:
    """Write every file or none.

    New contents go to temporary files first, so a full disk or a read-only folder changes nothing.
    An error says so in the words of `if_failed`.
    """
    ordered = _receivers_first(writes)
    made: list[str] = []
    done: list[Write] = []
    path = ""
    try:
        for write in ordered:
            path = write.path
            _verify(disk, write, if_failed)
            if write.new is not None:
                _make_folders(os.path.dirname(disk.absolute(path)), made)
                _prepare(disk.absolute(path), write.new, disk.absolute(write.renamed_from or path))
        for write in ordered:
            path = write.path
            _verify(disk, write, if_failed)
            put_in_place(disk.absolute(path), deleting=write.new is None)
            done.append(write)
    except BaseException as error:
        undone = _roll_back(disk, ordered, done, made)
        if isinstance(error, OSError):
            outcome = if_failed if undone else "Other files were written; `git status` lists them"
            raise WriteError(f"cannot write {path}: {error.strerror}. {outcome}.") from None
        raise


def remove_empty_folders(disk: Disk, gone: Iterable[str]) -> None:
    """Remove the folders that these files have left empty, as git does."""
    for path in gone:
        with suppress(OSError):
            for folder in filter(None, paths.ancestors(path)):
                os.rmdir(disk.absolute(folder))


def stage(git: Git, staged: Snapshot, writes: Sequence[Write], index_only: Container[str]) -> None:
    """Put what was written into git's index. A file that is `index_only` gets there without touching the disk."""
    if written := [write.path for write in writes if write.path not in index_only]:
        git.run("add", "--", *written)
    for write in writes:
        if write.path in index_only and write.new is not None:
            blob = git.run("hash-object", "-w", "--stdin", feed=write.new.decode("utf-8", "surrogateescape")).strip()
            mode = str(staged.sources.get(write.path, "100644"))[:6]
            git.run("update-index", "--add", "--cacheinfo", mode, blob, write.path)


def _receivers_first(writes: Sequence[Write]) -> list[Write]:
    """Order the writes so that a kill between two renames leaves moved text in both files, and never in neither."""
    if len(writes) < 2:
        return list(writes)
    lines = {write.path: (_lines(write.old), _lines(write.new)) for write in writes}
    lost = {path: old - new for path, (old, new) in lines.items()}
    gained = {path: new - old for path, (old, new) in lines.items()}
    waiting = sorted(writes, key=lambda write: len(write.old or b"") - len(write.new or b""))
    ordered = []
    while waiting:
        on_its_way = set[bytes]().union(*(gained[write.path] for write in waiting))
        ready = {write.path for write in waiting if lost[write.path].isdisjoint(on_its_way)} or {waiting[0].path}
        ordered += [write for write in waiting if write.path in ready]
        waiting = [write for write in waiting if write.path not in ready]
    return ordered


def _lines(data: bytes | None) -> set[bytes]:
    """A file's lines without what a move may change: link targets, heading levels and the encoding's NUL bytes."""
    text = re.sub(rb"\]\([^()\n]*\)", b"", (data or b"").replace(b"\0", b""))
    return {line.strip(b"# ") for line in text.splitlines()} - {b""}


def _verify(disk: Disk, write: Write, if_failed: str) -> None:
    if ".." in write.path.split("/") or disk.is_linked(write.path):
        raise WriteError(f"{write.path} is behind a symbolic link, which is never written through.")
    try:
        current = Disk(disk.root).read(write.path)
    except Unreadable as error:
        raise WriteError(f"cannot write {write.path}: {error}. {if_failed}.") from None
    if current != write.old:
        raise WriteError(f"{write.path} changed after it was read. {if_failed}; run the command again.")


def temporary_path(target: str) -> str:
    """The name is fixed, so the next run replaces what a killed one left."""
    name = os.path.basename(target)
    return f"{target.removesuffix(name)}.{fingerprint(os.fsencode(name))[:16]}{_SUFFIX}"


def _make_folders(folder: str, made: list[str]) -> None:
    if not os.path.isdir(folder):
        _make_folders(os.path.dirname(folder), made)
        os.mkdir(folder)
        made.append(folder)


def _prepare(target: str, data: bytes, like: str) -> None:
    temporary = temporary_path(target)
    with suppress(FileNotFoundError):
        os.unlink(temporary)
    with open(temporary, "xb") as file:
        # On Windows a mode is only the read-only flag, which would keep a failed write from removing this file.
        if sys.platform != "win32":
            with suppress(FileNotFoundError):
                status = os.stat(like)
                os.chmod(temporary, stat.S_IMODE(status.st_mode))
                with suppress(PermissionError):
                    os.chown(temporary, status.st_uid, status.st_gid)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def put_in_place(target: str, deleting: bool) -> None:
    if deleting:
        os.unlink(target)
    else:
        os.replace(temporary_path(target), target)


def _roll_back(disk: Disk, writes: Sequence[Write], done: list[Write], made: list[str]) -> bool:
    """Returns whether all is as it was. It stops at a failure, where no entry is lost either."""
    undone = True
    try:
        for write in reversed(done):
            if write.old is not None:
                _prepare(disk.absolute(write.path), write.old, disk.absolute(write.path))
            put_in_place(disk.absolute(write.path), deleting=write.old is None)
    except OSError:
        undone = False
    for write in writes:
        with suppress(OSError):
            if not disk.is_linked(write.path):
                os.unlink(temporary_path(disk.absolute(write.path)))
    for folder in reversed(made):
        with suppress(OSError):
            os.rmdir(folder)
    return undone
