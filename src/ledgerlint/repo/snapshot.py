"""The files of a repository at one moment: the working tree, git's index, a commit, or a plan."""

from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Final

from ledgerlint import limits
from ledgerlint.markdown.text import nfc
from ledgerlint.model import Unreadable
from ledgerlint.repo import paths
from ledgerlint.repo.disk import Disk
from ledgerlint.repo.git import Git

Source = str | bytes
"""Where a file's bytes are: ON_DISK, `MODE OBJECT-ID` for one in git, or the bytes themselves."""
ON_DISK: Final = ""


class NotFetched(Unreadable):
    """A partial clone lacks the file's content, which is no fault of the file."""


class Snapshot:
    def __init__(self, sources: dict[str, Source], disk: Disk, git: Git | None) -> None:
        self.sources = sources
        self.disk = disk
        self._git = git
        self._links: dict[str, bool] = {}
        self._replaced = frozenset[str]()

    def with_files(self, changed: Mapping[str, Source | None]) -> "Snapshot":
        """A copy in which some files differ. None takes a file out."""
        sources = dict(self.sources)
        for path, source in changed.items():
            if source is None:
                sources.pop(path, None)
            else:
                sources[path] = source
        copy = Snapshot(sources, self.disk, self._git)
        copy._replaced = self._replaced.union(changed)
        copy._links = {path: is_link for path, is_link in self._links.items() if path not in changed}
        return copy

    def __contains__(self, path: str) -> bool:
        return path in self.sources

    @cached_property
    def paths(self) -> list[str]:
        return sorted(self.sources)

    @cached_property
    def markdown(self) -> list[str]:
        return [path for path in self.notes if path.endswith(paths.MARKDOWN)]

    @cached_property
    def notes(self) -> list[str]:
        return [path for path in self.paths if path.endswith(paths.NOTES)]

    def under(self, folder: str) -> list[str]:
        """The files below a folder, at any depth."""
        return paths.under(self.paths, folder)

    def is_folder(self, path: str) -> bool:
        index = bisect_left(self.paths, path + "/")
        return not path or (index < len(self.paths) and self.paths[index].startswith(path + "/"))

    @cached_property
    def _composed(self) -> dict[str, str]:
        unusual = [path for path in self.paths if not path.isascii()]
        return {nfc(known): known for path in unusual for known in (path, *paths.ancestors(path))}

    def find(self, path: str) -> str | None:
        """The file or folder of that name, however its accents are composed."""
        if path in self.sources or self.is_folder(path):
            return path
        return None if path.isascii() else self._composed.get(nfc(path))

    def is_link(self, path: str) -> bool:
        source = self.sources.get(path, ON_DISK)
        if path not in self._links:
            self._links[path] = self.disk.is_linked(path) if source == ON_DISK else source[:6] == "120000"
        return self._links[path]

    def target(self, path: str) -> str:
        """The file of the snapshot that a symbolic link leads to. Any other path is its own target."""
        found: str | None = path
        for _ in range(limits.LINK_HOPS):
            if found not in self.sources or not self.is_link(found):
                break
            found = self._next_hop(found)
        return found if found in self.sources else path

    def linked_folder(self, path: str) -> str:
        """The same for a link to a folder."""
        found = self._next_hop(path) if path in self.sources and self.is_link(path) else None
        return found if found and self.is_folder(found) else path

    def _next_hop(self, link: str) -> str | None:
        if self.sources[link] == ON_DISK:
            return self.disk.real_path(link)
        with suppress(Unreadable):
            return _linked_path(link, self.load(link, self.sources[link]) or b"")
        return None

    def read(self, path: str) -> bytes | None:
        """A file's bytes, or None if there is no such file. Raises Unreadable."""
        if self._replaced and (real := self.target(path)) in self._replaced:
            path = real  # A symbolic link on the disk would lead to the bytes that were replaced.
        for _ in range(limits.LINK_HOPS):
            source = self.sources.get(path)
            if source is None:
                return None
            data = self.load(path, source)
            if data is None or source[:6] != "120000":
                return data
            target = _linked_path(path, data)
            if target is None:
                raise Unreadable("it is a symbolic link that leads out of the repository")
            if target not in self.sources:
                raise Unreadable("it is a symbolic link to nothing")
            path = target
        raise Unreadable("it is a symbolic link that leads in a circle")

    def read_or_empty(self, path: str, source: Source | None = None) -> bytes:
        """A file's bytes, or those of another version of it. Empty if it is missing or unreadable."""
        with suppress(Unreadable):
            return (self.read(path) if source is None else self.load(path, source)) or b""
        return b""

    def load(self, path: str, source: Source) -> bytes | None:
        if isinstance(source, bytes):
            return source
        if source == ON_DISK or self._git is None:
            return self.disk.read(path)
        data = self._git.blob(source.split(" ")[1])
        if data is None:
            raise NotFetched("this clone has not fetched its content")
        return data


def _linked_path(link: str, content: bytes) -> str | None:
    """Where a symbolic link leads, from its content as git stores it. None if that is outside the repository."""
    return paths.resolve(paths.parent(link), content.decode("utf-8", "surrogateescape"))
