"""Where each file and anchor is after a move, and the link that leads there."""

import posixpath
from typing import NamedTuple

from ledgerlint.editing.reorganising.branches import spans
from ledgerlint.editing.reorganising.layout import Layout
from ledgerlint.markdown.links import (
    LINE_SUFFIX,
    PLACEHOLDER,
    anchor_names,
    encode_path,
    explicit_anchors,
    heading_anchors,
    is_external,
    link,
    split_target,
)
from ledgerlint.markdown.text import unescape
from ledgerlint.repo import paths


class _Reading(NamedTuple):
    """One thing that the path of a link may mean."""

    target: str
    base: str | None
    """The folder that it is read from, or None for that of the file which holds it."""


class Addresses:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._snapshot = layout, layout.workspace.snapshot
        self._anchors: dict[tuple[str, str], tuple[str, str]] = {}
        for path, page in layout.pages.items():
            for span in spans(page.root.pieces()):
                self._anchors |= {(span.document.path, name): (path, name) for name in explicit_anchors(span.text)}
        for path, page in layout.pages.items():
            branches = [branch for branch in page.root.walk() if branch.heading]
            anchors = heading_anchors(branch.heading for branch in branches if branch.heading)
            for branch, anchor in zip(branches, anchors, strict=True):
                self._anchors |= dict.fromkeys(branch.anchors, (path, anchor))

    def of(self, path: str, anchor: str = "") -> tuple[str, str]:
        """The new path, and the new anchor. One that has not changed comes back as it was given."""
        real = self._snapshot.target(path) if anchor else path
        for known in anchor_names(anchor) if anchor else ():
            if (real, known) in self._anchors:
                new_path, new_anchor = self._anchors[real, known]
                return path if new_path == real else new_path, anchor if new_anchor == known else new_anchor
        for old in (path, *paths.ancestors(path)):
            if old in self._layout.moved:
                return self._layout.moved[old] + path[len(old) :], anchor
        return path, anchor

    def retargeted(self, typed: str, old_home: str, new_home: str) -> str:
        """A link's target, as it must be typed once the text that holds it is in `new_home`.

        It keeps its form where it can. A link that led nowhere leads to the same nowhere.
        """
        path, anchor = _path_and_anchor(typed)
        if not (path or anchor) or is_external(LINE_SUFFIX.sub("", typed)):
            return typed
        reading = self._read(path, old_home) if path else _Reading(old_home, self._link_root(new_home))
        if reading is None:
            return typed
        target, new_anchor = self.of(reading.target, anchor)
        before, mark, typed_anchor = typed.partition("#")
        typed_path = LINE_SUFFIX.sub("", before.partition("?")[0])
        ending = before[len(typed_path) :] + mark + (typed_anchor if new_anchor == anchor else new_anchor)
        if not path and target == new_home:
            return ending
        if path and target == reading.target and self._read(path, new_home) == reading:
            return typed_path + ending
        return encode_path(self._path_to(target, new_home, path, reading.base)) + ending

    def link_to(self, path: str, anchor: str, home: str) -> str:
        """A new link in `home` to what a path and an anchor name before the move."""
        target, anchor = self.of(path, anchor)
        typed = link(paths.stem(target), self._path_to(target, home, "", self._link_root(home)))
        return f"{typed[:-1]}#{anchor})" if anchor else typed

    def respelled(self, typed: str, old_home: str, new_home: str) -> dict[str, str]:
        """The ways in which a label may spell the path of a link's target, each with what it becomes."""
        retargeted = self.retargeted(typed, old_home, new_home)
        path, anchor = _path_and_anchor(typed)
        reading = self._read(path, old_home) if path and retargeted != typed else None
        if reading is None:
            return {}
        old, new = reading.target, self.of(reading.target, anchor)[0]
        # A label may shorten the path, down to its name. The new one is then as seen from the same folder.
        found = {paths.below(old, folder): new.removeprefix(f"{folder}/") for folder in paths.ancestors(old)}
        found[paths.name(old)] = paths.name(new)
        if old.endswith(".md") and new.endswith(".md"):
            found |= {was.removesuffix(".md"): now.removesuffix(".md") for was, now in found.items()}
        found.setdefault(path.rstrip("/"), _path_and_anchor(retargeted)[0].rstrip("/"))
        return {was: now for was, now in found.items() if was and now}

    def _read(self, path: str, home: str) -> _Reading | None:
        """What a path means in a file. None for a placeholder, or for a site's own page."""
        if path.startswith("/"):
            bases = [base for base in (self._link_root(home), "") if base is not None]
            readings = [_Reading(_joined(base, path.lstrip("/")), base) for base in bases]
        else:
            readings = [_Reading(_joined(paths.parent(home), path), None)]
            owner = self._layout.owner(home)
            if owner and owner.format.external:  # An agent finds a file from the repository's root too.
                readings.append(_Reading(_joined("", path), ""))
        for reading in readings:
            if (found := self._snapshot.find(reading.target)) is not None:
                return reading._replace(target=found)
        return None if PLACEHOLDER.search(path) else readings[0]

    def _link_root(self, path: str) -> str | None:
        """The folder from which a link that starts with `/` is read, if that is not the repository's root."""
        rooted = (ledger.root for ledger in self._layout.ledgers if ledger.format.rooted_links)
        return max((root for root in rooted if paths.within(path, root)), key=len, default=None)

    def _path_to(self, target: str, home: str, old_path: str, base: str | None) -> str:
        slash = "/" if old_path.endswith("/") else ""
        is_rooted = old_path.startswith("/") or not old_path
        if is_rooted and base is not None and base in ("", self._link_root(home)) and paths.within(target, base):
            return posixpath.join("/", paths.below(target, base) + slash)
        folder = paths.parent(home)
        if target.split("/")[0] == "..":  # It leaves the repository, as `../../issues` does on a code host.
            return posixpath.normpath(f"{paths.relative('', folder)}/{target}") + slash
        relative = paths.relative(target, folder)
        return ("./" if old_path.startswith("./") and not relative.startswith(".") else "") + relative + slash


def _path_and_anchor(typed: str) -> tuple[str, str]:
    path, anchor = split_target(unescape(typed).replace("&amp;", "&"))
    return LINE_SUFFIX.sub("", path), anchor


def _joined(folder: str, path: str) -> str:
    joined = posixpath.normpath(posixpath.join(folder, path))
    return "" if joined == "." else joined
