"""A disposable store of JSON values under the git folder.

Whatever goes wrong with it is a miss. Each value is one file, written aside and renamed, with a
checksum, so concurrent runs and damaged files do no harm.
"""

import json
import os
from contextlib import suppress
from functools import cache
from typing import Any

from ledgerlint import resources
from ledgerlint.repo.disk import digest_of, fingerprint
from ledgerlint.repo.git import Git

_MOST_FILES = 64


def folder_of(git: Git) -> str:
    return os.path.join(git.folder, "ledgerlint-cache")


class Cache:
    def __init__(self, folder: str | None, salt: str = "") -> None:
        """`folder` is None for no cache. Values stored under another `salt` are not seen."""
        self.folder, self._salt = folder, salt

    @property
    def enabled(self) -> bool:
        return self.folder is not None

    def _file(self, key: tuple[str, ...]) -> str:
        return os.path.join(self.folder or "", digest_of(key)[:32] + ".json")

    def _checksum(self, payload: bytes) -> bytes:
        return fingerprint(ascii((self._salt, _program())).encode() + payload).encode()

    def load(self, key: tuple[str, ...]) -> Any:
        if self.folder is None:
            return None
        with suppress(OSError, ValueError), open(self._file(key), "rb") as file:
            checksum, _, payload = file.read().partition(b"\n")
            if checksum == self._checksum(payload):
                return json.loads(payload)
        return None

    def store(self, key: tuple[str, ...], value: object) -> None:
        if self.folder is None:
            return
        payload = json.dumps(value, separators=(",", ":")).encode()
        temporary = f"{self._file(key)}.{os.getpid()}"
        with suppress(OSError):
            os.makedirs(self.folder, exist_ok=True)
            with open(temporary, "wb") as file:
                file.write(self._checksum(payload) + b"\n" + payload)
            os.replace(temporary, self._file(key))
            self._evict(self.folder)

    def drop(self, key: tuple[str, ...]) -> None:
        if self.folder is not None:
            with suppress(OSError):
                os.unlink(self._file(key))

    @staticmethod
    def _evict(folder: str) -> None:
        files = list(os.scandir(folder))
        if len(files) > _MOST_FILES:
            for file in sorted(files, key=lambda file: file.stat().st_mtime)[:-_MOST_FILES]:
                os.unlink(file.path)


@cache
def _program() -> str:
    """Changes with every upgrade, and with every edit to an editable install."""
    stamps, folders = [], [resources.PACKAGE]
    for folder in folders:
        for item in os.scandir(folder):
            if item.name.endswith(".py"):
                status = item.stat()
                stamps.append((item.path, status.st_mtime_ns, status.st_size))
            elif item.is_dir() and item.name not in ("__pycache__", "data"):
                folders.append(item.path)
    return digest_of(sorted(stamps))
