"""A repository's files at each commit on the line of first parents, from one `git log`.

A branch's work counts at its merge, when it met the main branch's notes. Trees are numbered by age: 0 is the snapshot
under check, 1 is HEAD, 2 is its parent. Step N is the change that made tree N of tree N + 1.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from ledgerlint import limits
from ledgerlint.markdown.text import pattern
from ledgerlint.repo import paths
from ledgerlint.repo.changes import Changes
from ledgerlint.repo.git import Git
from ledgerlint.repo.snapshot import Snapshot, Source

_LOG = ("log", "--first-parent", "-m", "--raw", "--no-renames", "--no-abbrev", "-z", "--no-notes")
_CHANGE = pattern(r":(\d{6}) \d{6} (\w++) \w++ [A-Z]\0([^\0]++)")


class Step(NamedTuple):
    commit: str
    """Empty for what is not committed yet."""
    parents: list[str]
    written: float
    """The author's time, which a rebase keeps."""
    before: Mapping[str, Source | None]
    """What each file that it changed was until then. None if it added the file."""


class Timeline:
    def __init__(self, snapshot: Snapshot, steps: list[Step]) -> None:
        self.snapshot, self.steps = snapshot, steps
        self._edits: dict[str, list[tuple[int, Source | None]]] = defaultdict(list)
        for age, step in enumerate(steps):
            for path, source in step.before.items():
                self._edits[path].append((age, source))

    @property
    def oldest(self) -> int:
        return len(self.steps)

    @cached_property
    def changed(self) -> list[str]:
        """Every file that some step changed, in order."""
        return sorted(self._edits)

    @cached_property
    def ages(self) -> dict[str, int]:
        """Of each commit's tree."""
        return {step.parents[0]: age for age, step in enumerate(self.steps, 1)}

    def edits(self, path: str) -> list[int]:
        """The steps that changed a file, newest first."""
        return [age for age, _ in self._edits.get(path, ())]

    def last_edit(self, path: str) -> list[int]:
        """The latest step that changed a file, or anything in a folder, if there is one."""
        return sorted(age for file in (path, *paths.under(self.changed, path)) for age in self.edits(file)[:1])[:1]

    def source(self, path: str, age: int) -> Source | None:
        edits = self._edits.get(path, ())
        since = bisect_left(edits, age, key=itemgetter(0))
        return edits[since - 1][1] if since else self.snapshot.sources.get(path)


def read_timeline(git: Git, snapshot: Snapshot, pending: Changes, merging: list[str], with_history: bool) -> Timeline:
    """Without history it has only the snapshot and HEAD."""
    steps = [Step("", [git.head or "", *merging], float("inf"), pending.before)]
    output = ""
    if with_history and git.head:
        command = ("-c", "log.diffMerges=separate", *_LOG, "--format=%x01%H %at %P", f"-{limits.SOURCE_COMMITS}")
        output = git.read_history(*command, git.head, "--")
    for entry in ("\0" + output).split("\0\x01")[1:]:
        with suppress(ValueError):  # A file's name may start with the mark too.
            commit, written, *parents = entry.partition("\0")[0].split()
            if parents:
                changes = _CHANGE.findall(entry)
                before = {path: None if mode == "000000" else f"{mode} {blob}" for mode, blob, path in changes}
                steps.append(Step(commit, parents, int(written), before))
    return Timeline(snapshot, steps)
