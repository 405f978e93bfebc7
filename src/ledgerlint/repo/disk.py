"""Reading the working folder."""

import os
import stat
from collections.abc import Iterator
from hashlib import sha256

from ledgerlint import limits
from ledgerlint.model import Unreadable
from ledgerlint.repo.git import too_large

_NOT_OURS = frozenset((".git", ".hg", ".venv", "venv", "node_modules", "__pycache__", ".tox"))


class Disk:
    def __init__(self, root: str) -> None:
        self.root = root
        self._first_read: dict[str, int] = {}
        """A hash of each file, by which a write tells that it has changed since it was checked."""
        self._real_folders: dict[str, str] = {}

    def absolute(self, path: str) -> str:
        return os.path.join(self.root, *path.split("/")) if path else self.root

    def exists(self, path: str) -> bool:
        return "\0" not in path and os.path.lexists(self.absolute(path))

    def is_linked(self, path: str) -> bool:
        """Whether the path is a symbolic link, or passes through one."""
        return os.path.realpath(self.absolute(path)) != self.absolute(path)

    def real_path(self, path: str) -> str:
        """The path with its symbolic links followed. It starts with `..` if they lead out of the root."""
        return os.path.relpath(os.path.realpath(self.absolute(path)), self.root).replace(os.sep, "/")

    def read(self, path: str) -> bytes | None:
        """A file's bytes, or None if there is none. Links are followed within the root only."""
        data = self._read(path)
        self._first_read.setdefault(path, hash(data))
        return data

    def is_as_first_read(self, path: str, data: bytes | None) -> bool:
        return self._first_read[path] == hash(data)

    def _read(self, path: str) -> bytes | None:
        folder, _, name = path.rpartition("/")
        if folder not in self._real_folders:
            self._real_folders[folder] = os.path.realpath(self.absolute(folder))
        real = os.path.join(self._real_folders[folder], name)
        if name == ".." or os.path.islink(real):
            real = os.path.realpath(real)
        if not real.startswith(os.path.join(self.root, "")):
            raise Unreadable("it is a symbolic link that leads out of the repository")
        if f"{os.sep}.git{os.sep}" in real[len(self.root) :] + os.sep:
            raise Unreadable("it is a symbolic link into git's own folder")
        try:
            status = os.stat(real)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is not a regular file")
            if status.st_size > limits.FILE_BYTES:
                raise too_large(status.st_size)
            with open(real, "rb", buffering=0) as file:
                return file.read()
        except (FileNotFoundError, NotADirectoryError):
            if os.path.islink(self.absolute(path)):
                raise Unreadable("it is a symbolic link to nothing") from None
            return None
        except OSError as error:
            raise Unreadable(f"it cannot be read: {error.strerror}") from None

    def walk(self, path: str) -> Iterator[str]:
        """The files at or below a path, whether git knows them or not."""
        if os.path.isfile(self.absolute(path)):
            yield path
        if self.is_linked(path):
            return
        for folder, folders, names in os.walk(self.absolute(path)):
            folders[:] = [name for name in folders if name not in _NOT_OURS]
            for name in names:
                yield os.path.relpath(os.path.join(folder, name), self.root).replace(os.sep, "/")


def read_state(absolute_path: str) -> str:
    """The text of one of git's own small files, such as MERGE_HEAD."""
    try:
        with open(absolute_path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def fingerprint(data: bytes | None) -> str:
    return "absent" if data is None else sha256(data).hexdigest()


def digest_of(value: object) -> str:
    """Of texts, numbers and sequences of them."""
    return fingerprint(ascii(value).encode())
