"""What a cited path means, and where a file or folder went."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from ledgerlint.claims.facts import Tree, facts_of
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.repo import paths
from ledgerlint.repo.states import share_of_lines

_MOST_COMPARED = 20
_MOSTLY, _NEARLY_ALL = 0.5, 0.9


class ByName:
    """Files and their folders, by the last part of the path."""

    def __init__(self, files: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        seen: set[str] = set()
        for path in files:
            while path and path not in seen:
                seen.add(path)
                folder, _, name = path.rpartition("/")
                self._by_name[name.lower()].append(path)
                path = folder

    def named(self, cited: str) -> list[str]:
        """Those whose last part is the citation's, in any letter case."""
        return self._by_name.get(paths.name(cited).lower(), [])

    def ending_in(self, cited: str) -> list[str]:
        ending = "/" + cited.rpartition("../")[2]
        return [path for path in self.named(cited) if f"/{path}".endswith(ending)]


class Places:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    @cached_property
    def present(self) -> ByName:
        return ByName(self._workspace.snapshot.paths)

    @cached_property
    def past(self) -> ByName:
        """What is gone, and the folders that held it."""
        timeline = facts_of(self._workspace).timeline
        return ByName(path for path in timeline.changed if path not in self._workspace.snapshot)

    def find(self, note: str, cited: str) -> list[str]:
        """What is there by that name. A path may leave out folders that the text around it gives."""
        exact = next(filter(None, map(self._workspace.snapshot.find, meanings(note, cited))), None)
        return [exact] if exact else self.present.ending_in(cited)

    def was_ever_named(self, cited: str) -> bool:
        return bool(self.present.named(cited) or self.past.named(cited))

    def is_unlisted(self, *places: str) -> bool:
        """Whether one of the paths may be there without git listing it: ignored, in a submodule or behind a link."""
        workspace = self._workspace
        if any(folder in workspace.snapshot for path in places for folder in paths.ancestors(path)):
            return True
        return workspace.is_ignored(*(form for path in dict.fromkeys(places) for form in (path, f"{path}/")))


def places_of(workspace: Workspace) -> Places:
    return workspace.once(Places)


@lru_cache(maxsize=20_000)
def meanings(note: str, cited: str) -> list[str]:
    """A path is read from the repository's root, and from each folder above the note, such as its package."""
    folders = dict.fromkeys(["", *paths.ancestors(note)])
    return [path for folder in folders if (path := paths.resolve(folder, cited))]


def as_cited(note: str, cited: str, old: str, new: str) -> str:
    """A new path, written as the old one was."""
    if cited.startswith("../"):
        return paths.relative(new, paths.parent(note))
    return new.removeprefix(old[: -len(cited)])


class Move(NamedTuple):
    to: str
    is_certain: bool
    """All of it went there. Otherwise that may be one half of a file that was split."""


def moved(path: str, after: Tree) -> Move | None:
    """Where the step that led to a tree took a file or folder, and where later steps took that."""
    facts, move = after.facts, None
    while step := _moved_in(path, after):
        path = step.to
        move = Move(path, step.is_certain and (move is None or move.is_certain))
        if facts.now.has(path):
            return move
        after = Tree(facts, next(age for age in reversed(range(after.age)) if not Tree(facts, age).has(path)))
    return None


def _moved_in(path: str, after: Tree) -> Move | None:
    before = Tree(after.facts, after.age + 1)
    added = [each for each, source in after.facts.timeline.steps[after.age].before.items() if source is None]
    added = [each for each in added if after.source(each) is not None]
    if before.source(path) is not None:
        return _file_moved(path, before, after, added)
    files = list(before.under(path))[:_MOST_COMPARED]
    endings = {file: file[len(path) :] for file in files}
    moves = {file: _file_moved(file, before, after, [a for a in added if a.endswith(endings[file])]) for file in files}
    folders = Counter(move.to.removesuffix(endings[file]) for file, move in moves.items() if move)
    folder, count = max(folders.items(), key=lambda item: item[1], default=("", 0))
    return Move(folder, count >= _NEARLY_ALL * len(files)) if folder and count > _MOSTLY * len(files) else None


def _file_moved(path: str, before: Tree, after: Tree, added: list[str]) -> Move | None:
    """Files of the same content, name or ending are compared first, as a step may add thousands."""

    def distance(other: str) -> tuple[bool, bool, bool]:
        same = after.source(other) == before.source(path), paths.name(other) == paths.name(path)
        return not same[0], not same[1], paths.parent(other) != paths.parent(path)

    old = set(before.data(path).splitlines())
    likely = sorted(added, key=distance)[:_MOST_COMPARED]
    shares = {other: share_of_lines(old, set(after.data(other).splitlines())) for other in likely}
    best = max(shares, key=shares.__getitem__, default="")
    if not best or shares[best] < _MOSTLY:
        return Move(likely[0], True) if likely and not old and distance(likely[0])[:2] == (False, False) else None
    is_namesake = paths.name(best) == paths.name(path)
    return Move(best, is_namesake or shares[best] >= _NEARLY_ALL)
