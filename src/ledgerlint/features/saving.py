"""Saving a report in the file that the user names, which is in no ledger and may be outside the repository."""

import os
from collections.abc import Callable

from ledgerlint.model import LedgerlintError, Unreadable
from ledgerlint.repo.disk import Disk
from ledgerlint.repo.writer import Write, write_all


def save(path: str, data: bytes, must_stay: Callable[[bytes], bool] | None = None) -> None:
    """`must_stay` is asked about what the file holds now. The writer refuses a symbolic link."""
    folder, name = os.path.split(os.path.expanduser(path))
    disk = Disk(os.path.realpath(folder))
    try:
        old = None if disk.is_linked(name) else disk.read(name)
    except Unreadable as error:
        raise LedgerlintError(f"cannot write {path}: {error}.") from None
    if old and must_stay and must_stay(old):
        raise LedgerlintError(f"{path} has text that would be lost, so nothing was written. Name another file.")
    write_all(disk, [Write(name, old, data)])
