"""The record of a write to several files, from which the next run finishes one that was killed.

It has paths and digests only. The new contents are in the writer's temporary files.
"""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ledgerlint.model import Unreadable
from ledgerlint.repo.disk import Disk, digest_of, fingerprint, read_state
from ledgerlint.repo.git import Git
from ledgerlint.repo.writer import Write, WriteError, put_in_place, remove_empty_folders, temporary_path, write_all

_ABSENT = fingerprint(None)


class Resumed(Exception):
    """An earlier run of this very command was killed, and its write is now complete."""


class _Step(NamedTuple):
    path: str
    old: str
    new: str


class Journal:
    """Use it only while holding the writer's lock."""

    def __init__(self, git: Git | None, disk: Disk) -> None:
        self._disk = Disk(disk.root)
        self._path = os.path.join(git.folder, "ledgerlint-journal") if git else disk.absolute(".ledgerlint-journal")
        self._command = digest_of((os.getcwd(), sys.argv[1:]))

    def write(self, writes: Sequence[Write]) -> None:
        """Write every file or none, in an order that keeps each text in some file throughout."""
        if not writes:
            return
        steps = [_Step(write.path, fingerprint(write.old), fingerprint(write.new)) for write in writes]
        try:
            with suppress(PermissionError), open(self._path, "w", encoding="ascii") as file:
                json.dump({"command": self._command, "steps": steps}, file)
                file.flush()
                os.fsync(file.fileno())
            write_all(self._disk, writes)
        finally:
            self._discard(())

    def resume(self, once: bool) -> list[str]:
        """Finish a write that was killed, and return the files that it had not reached.

        With `once`, raises Resumed if that write was this command's own, so that its text is not moved twice.
        """
        try:
            record = json.loads(read_state(self._path))
            is_own, steps = record["command"] == self._command, [_Step(*step) for step in record["steps"]]
        except (ValueError, LookupError, TypeError):  # There is none, or the kill came before it was whole.
            return []
        left = [step for step in steps if self._digest(step.path) != step.new]
        if all(self._digest(step.path) == step.old for step in steps):
            self._discard(steps)
            return []
        if not all(map(self._is_ready, left)):
            self._discard(steps)
            raise WriteError(
                f"an earlier write to {', '.join(step.path for step in steps)} was killed, and cannot be finished, "
                "as they have changed since. Look for doubled text with `git diff`, then run the command again."
            )
        for step in left:
            put_in_place(self._disk.absolute(step.path), deleting=step.new == _ABSENT)
        remove_empty_folders(self._disk, [step.path for step in steps if step.new == _ABSENT])
        self._discard(())
        if once and is_own:
            raise Resumed(f"Finished the interrupted write to {', '.join(step.path for step in steps)}.")
        return [step.path for step in left]

    def _digest(self, path: str) -> str:
        with suppress(Unreadable):
            return fingerprint(self._disk.read(path))
        return "unreadable"

    def _is_ready(self, step: _Step) -> bool:
        is_untouched = self._digest(step.path) == step.old and not self._disk.is_linked(step.path)
        return is_untouched and step.new in (_ABSENT, self._digest(temporary_path(step.path)))

    def _discard(self, steps: Sequence[_Step]) -> None:
        for path in (*(temporary_path(self._disk.absolute(step.path)) for step in steps), self._path):
            with suppress(OSError):
                os.unlink(path)
