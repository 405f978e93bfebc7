"""What a repository's code says, now and in the past."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from ledgerlint import limits
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.encoding import decode
from ledgerlint.model import Unreadable
from ledgerlint.repo import paths
from ledgerlint.repo.disk import fingerprint
from ledgerlint.repo.memo import Memo
from ledgerlint.repo.patches import patch_of, staged_with
from ledgerlint.repo.snapshot import NotFetched, Source
from ledgerlint.repo.timeline import Timeline, read_timeline
from ledgerlint.source.files import REPORT_MARK, is_product, is_sample, kind_of
from ledgerlint.source.patches import FilePatch
from ledgerlint.source.words import Wanted

T = TypeVar("T")
_SNIFFED = 8000
_SUBMODULE = "160000"
_FEW_NAMES = 12
"""For so few, git finds the staged files that may have them sooner than we can read them all."""
_KEPT_PATCHES, _KEPT_VERSIONS = 8, 150
_MOST_MISSES = 5
"""In a partial clone, each file that is missing costs a process."""


class Tree(NamedTuple):
    """The files at one moment."""

    facts: "Facts"
    age: int
    """Its number on the timeline, or -1 for the base of the run."""

    def source(self, path: str) -> Source | None:
        workspace = self.facts.workspace
        if self.age > 0:
            return self.facts.timeline.source(path, self.age)
        before = workspace.run.bases[0].before if self.age else {}
        return before[path] if path in before else workspace.snapshot.sources.get(path)

    def has(self, path: str) -> bool:
        """Whether there is a file or a folder."""
        if not self.age:
            return self.facts.workspace.snapshot.find(path) is not None
        return self.source(path) is not None or any(self.under(path))

    def under(self, folder: str) -> Iterable[str]:
        return (path for path in paths.under(self.facts.paths, folder) if self.source(path) is not None)

    def data(self, path: str) -> bytes:
        """Empty if the file is missing, huge or unreadable."""
        return self.facts.load(path, self.source(path))

    def read(self, path: str, reader: Callable[..., T], *arguments: str) -> T:
        """`reader(path, text, *arguments)`, worked out once for each version of the file."""
        key = path, self.source(path), reader, arguments
        if key not in self.facts.parsed:
            self.facts.parsed[key] = reader(path, self.text(path), *arguments)
        return cast(T, self.facts.parsed[key])

    def text(self, path: str) -> str:
        with suppress(Unreadable):
            return decode(self.data(path))
        return ""


class Facts:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.now, self.base = Tree(self, 0), Tree(self, -1)
        self.parsed: dict[object, Any] = {}
        self.misses: set[Source] = set()
        """The versions of files that this clone has not fetched."""
        self._kept: dict[str, bytes] = {}
        self._kept_bytes = 0
        self.load = lru_cache(_KEPT_VERSIONS)(self._load)
        self.patch = lru_cache(_KEPT_PATCHES)(self._patch)

    @cached_property
    def has_history(self) -> bool:
        """A run that answers only for what is not committed yet compares it with HEAD alone."""
        run, git = self.workspace.run, self.workspace.git
        return not (git and run.new_only and run.base_commit == git.head and len(run.bases) == 1) or bool(
            run.no_base_because
        )

    @cached_property
    def timeline(self) -> Timeline:
        workspace = self.workspace
        if workspace.git is None or workspace.history is None or workspace.git.head is None:
            return Timeline(workspace.snapshot, [])
        merging = workspace.history.merging
        return read_timeline(workspace.git, workspace.snapshot, workspace.pending, merging, self.has_history)

    @cached_property
    def paths(self) -> list[str]:
        """Every file that is there or ever was, in order."""
        snapshot = self.workspace.snapshot
        return sorted([*snapshot.paths, *(path for path in self.timeline.changed if path not in snapshot)])

    @cached_property
    def samples(self) -> list[Tree]:
        """The trees in which any claim is tried, newest first. The gaps between them double."""
        oldest = self.timeline.oldest
        ages = {min(2**power, oldest) for power in range(oldest.bit_length() + 1)}
        return [Tree(self, age) for age in sorted(ages - {0})]

    def own_files(self, is_wanted: Callable[[str], object]) -> list[str]:
        """Those of `paths` that are wanted, and are no fixture, example or vendored code."""
        return [
            path
            for path in self.paths
            if is_wanted(path) and kind_of(paths.parent(path) + "/x") and not is_sample(path)
        ]

    def _load(self, path: str, source: Source | None) -> bytes:
        if source is None or source[:6] == _SUBMODULE:
            return b""
        is_old = source != self.workspace.snapshot.sources.get(path)
        try:
            data = None if is_old and len(self.misses) > _MOST_MISSES else self.workspace.snapshot.load(path, source)
        except Unreadable as error:
            if isinstance(error, NotFetched) and self.workspace.git and self.workspace.git.is_partial:
                self.misses.add(source)
            return b""
        return data if data and (len(data) <= limits.SOURCE_BYTES or path.endswith(paths.NOTES)) else b""

    def code(self, path: str, tree: Tree) -> bytes:
        """The bytes of a source file. Empty if it is binary, or is our own report, which quotes stale names."""
        if not tree.age and path in self._kept:
            return self._kept[path]
        data = tree.data(path)
        data = b"" if b"\0" in data[:_SNIFFED] or REPORT_MARK.encode() in data[:_SNIFFED] else data
        if not tree.age and self._kept_bytes < limits.KEPT_SOURCE_BYTES:
            self._kept[path], self._kept_bytes = data, self._kept_bytes + len(data)
        return data

    def _patch(self, age: int) -> list[FilePatch]:
        """What one step did to the source code."""
        git = self.workspace.git
        if git is None or git.head is None or not (age or any(map(kind_of, self.workspace.pending.before))):
            return []
        old, new = (self.timeline.steps[age].parents[0], self.timeline.steps[age].commit) if age else (git.head, "")
        return patch_of(git, old, new, self.workspace.run.committing)

    @cached_property
    def memo(self) -> Memo:
        """Answers that hold as long as HEAD and the code are as they are. A commit hook would never meet them again."""
        workspace = self.workspace
        edited = sorted(path for path in workspace.pending.before if not path.endswith(paths.NOTES))
        state = [
            (path, path in workspace.snapshot, fingerprint(self.now.data(path))) for path in edited if self.has_history
        ]
        is_lasting = self.has_history and workspace.git is not None and not workspace.run.committing
        return Memo(workspace.cache if is_lasting else None, ascii((workspace.git and workspace.git.head, state)))

    def absent(self, names: Collection[str], *kinds: str) -> set[str]:
        """Those of the names that no file of these kinds has outside comments. Where that cannot be known, none."""
        known = {name: self.memo.get(("absent", name, kinds)) for name in names}
        asked = [name for name, answer in known.items() if answer is None]
        wanted = Wanted(asked)
        for path in self._may_have(asked):
            if wanted.left and kind_of(path) in kinds:
                wanted.take(path, self.code(path, self.now))
                if self.now.source(path) in self.misses:
                    return set()
        for name in asked:
            self.memo.put(("absent", name, kinds), name in wanted.left)
        return {*wanted.left, *(name for name, answer in known.items() if answer)}

    def files_with(self, names: Collection[str]) -> dict[str, list[str]]:
        """For each name, the source files that have it, in any letter case. Tests and samples are left out."""
        known = {name: self.memo.get(("files", name)) for name in names}
        asked = [name for name, files in known.items() if files is None]
        wanted, holders = Wanted(map(str.lower, asked)), defaultdict(list)
        for path in filter(is_product, self._may_have(asked)):
            for name in wanted.those_in(self.code(path, self.now).lower()):
                holders[name].append(path)
        for name in asked:
            self.memo.put(("files", name), holders[name.lower()])
        return known | {name: holders[name.lower()] for name in asked}

    def _may_have(self, names: list[str]) -> Iterable[str]:
        if not names:
            return ()
        git, is_few = self.workspace.git, len(names) <= _FEW_NAMES
        files = staged_with(git, names) if git and is_few and self.workspace.run.committing else None
        return filter(kind_of, self.workspace.snapshot.paths if files is None else files)


def facts_of(workspace: Workspace) -> Facts:
    return workspace.once(Facts)
