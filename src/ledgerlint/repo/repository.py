"""Finding the repository, or the plain folder, that some paths are in."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import ModuleType

from ledgerlint.model import LedgerlintError
from ledgerlint.repo.disk import Disk
from ledgerlint.repo.git import Git, GitMissing

_LEDGER_PARENTS = {
    "docs": ("memory", "knowledge", "lessons", "solutions"),
    ".ai": ("memory",),
    ".rc": ("memory",),
}


class Repository:
    """It serves one run in one thread, since it remembers what git and the disk said."""

    def __init__(self, typed_paths: Sequence[str] = (), folder: str | None = None) -> None:
        """The paths are seen from `folder`, which by default is the working folder."""
        try:
            self._folder = here = os.path.realpath(folder or os.getcwd())
        except OSError:
            raise LedgerlintError("the working folder no longer exists") from None
        targets = [_absolute(here, typed) for typed in typed_paths]
        folders = [nearest_folder(target) for target in targets] or [here]
        roots = {Git.find_root(folder) for folder in folders}
        if len(roots) > 1:
            raise LedgerlintError("the paths are in different repositories; give them one repository at a time")
        root = roots.pop()
        self.git: Git | None = None
        self.no_git_because = "this folder is not in a git repository"
        if root is not None:
            try:
                self.git = Git(root)
            except GitMissing as error:
                self.no_git_because = str(error)
        self.root = root or _plain_root(_common_folder(folders), here)
        self.disk = Disk(self.root)
        self.named = tuple(self.relative(target) for target in targets)
        self.unsaved: Mapping[str, str] = {}
        """Texts that count in the place of the files on the disk."""

    def relative(self, absolute: str) -> str:
        return seen_from(self.root, absolute)

    @cached_property
    def here(self) -> str:
        """The working folder, seen from the root. It starts with `..` if it is outside."""
        return self.relative(self._folder)

    def shown(self, path: str) -> str:
        """A path as the user would type it."""
        if not self.here:
            return path
        absolute = os.path.normpath(self.disk.absolute(path))
        return absolute if self.here.startswith("..") else os.path.relpath(absolute, self._folder)

    def __enter__(self) -> "Repository":
        return self

    def __exit__(self, *error: object) -> None:
        if self.git is not None:
            self.git.close()


def seen_from(root: str, absolute: str, system: ModuleType = os.path) -> str:
    """A path from the root, with forward slashes. It starts with `..` if it is outside, as on another drive."""
    try:
        path: str = system.relpath(absolute, root).replace(system.sep, "/")
    except ValueError:
        return ".."
    return "" if path == "." else path


def _absolute(here: str, typed: str) -> str:
    """A link that is the last part of a path is the thing meant, unless it is a folder."""
    path = os.path.normpath(os.path.join(here, typed))
    if "\0" in path:
        raise LedgerlintError("a path cannot hold a NUL character")
    if os.path.isdir(path):
        return os.path.realpath(path)
    return os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))


def nearest_folder(path: str) -> str:
    folder = path
    while not os.path.isdir(folder):
        if folder == os.path.dirname(folder):  # Such as a drive that is not there.
            raise LedgerlintError(f"{path}: no such file or folder")
        folder = os.path.dirname(folder)
    return folder


def _common_folder(folders: Sequence[str]) -> str:
    try:
        return os.path.commonpath(folders)
    except ValueError:
        raise LedgerlintError("the paths are on different drives; give them one drive at a time") from None


def _plain_root(folder: str, here: str) -> str:
    """Without git: the nearest folder with settings, else the one above `docs/memory` or the like."""
    above = [folder]
    while os.path.dirname(above[-1]) != above[-1]:
        above.append(os.path.dirname(above[-1]))
    for candidate in above:
        if os.path.isfile(os.path.join(candidate, "ledgerlint.toml")):
            return candidate
    for index, candidate in enumerate(above):
        inner = _LEDGER_PARENTS.get(os.path.basename(candidate), ())
        if inner and (index == 0 or os.path.basename(above[index - 1]) in inner):
            return os.path.dirname(candidate)
    has_settings = os.path.isfile(os.path.join(here, "pyproject.toml"))
    return here if has_settings and here in above else folder
