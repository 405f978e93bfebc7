"""Paths within a repository: relative to its root, with forward slashes. The root itself is ``."""

import posixpath
from bisect import bisect_left
from collections.abc import Iterator

MARKDOWN = (".md", ".MD", ".Md", ".markdown", ".mdx")
NOTES = (*MARKDOWN, ".mdc", ".cursorrules", ".windsurfrules", ".clinerules")
"""Markdown, under the names that agents give it too."""


def join(*parts: str) -> str:
    return "/".join(filter(None, parts))


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name(path: str) -> str:
    return path.rpartition("/")[2]


def stem(path: str) -> str:
    return name(path).rpartition(".")[0] or name(path)


def within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder + "/")


def below(path: str, folder: str) -> str:
    """`path` as seen from a folder that holds it."""
    return path[len(folder) + 1 :] if folder else path


def ancestors(path: str) -> Iterator[str]:
    """The folders above a path, nearest first, down to the root."""
    while path:
        path = parent(path)
        yield path


def resolve(folder: str, relative: str) -> str | None:
    """Where a relative path leads from a folder, or None if it leaves the repository."""
    path = posixpath.normpath(posixpath.join(folder, relative))
    if path == ".." or path.startswith(("../", "/")):
        return None
    return "" if path == "." else path


def relative(path: str, folder: str) -> str:
    return posixpath.relpath("/" + path, "/" + folder)


def under(files: list[str], folder: str) -> list[str]:
    """Those of the sorted files that are below a folder, at any depth."""
    # `0` is the character after `/`.
    return files[bisect_left(files, f"{folder}/") : bisect_left(files, f"{folder}0")] if folder else files
