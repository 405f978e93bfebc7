"""What git remembers: the commits that touched a folder, and what became of a file that is gone."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from ledgerlint.repo import paths
from ledgerlint.repo.cache import Cache
from ledgerlint.repo.changes import Change, raw_log, read_change
from ledgerlint.repo.disk import read_state
from ledgerlint.repo.git import Git, GitError


class Commit(NamedTuple):
    id: str
    time: int
    date: str
    """The author's."""
    subject: str
    changes: list[Change]
    beside: list[str]
    """The other folders that it touched, as far as they were asked for."""


class Removal(NamedTuple):
    commit: str
    source: str
    """The file's last content, as `MODE OBJECT-ID`."""


class History:
    def __init__(self, git: Git, cache: Cache, redact: Callable[[str], str]) -> None:
        self._git, self._cache, self._redact = git, cache, redact
        self._logs: dict[tuple[str, ...], list[Commit]] = {}
        self._renames: dict[tuple[str, str], dict[str, str]] = {}
        self._blames: dict[str, list[str]] = {}
        self._partial = False

    @cached_property
    def merging(self) -> list[str]:
        """The commits that are being merged into HEAD."""
        # The pre-merge-commit hook runs before MERGE_HEAD is written, with the commits in its environment.
        named = [name[8:] for name in os.environ if name.startswith("GITHEAD_") and "GIT_INDEX_FILE" in os.environ]
        return read_state(os.path.join(self._git.folder, "MERGE_HEAD")).split() or named

    @property
    def taking_in(self) -> list[str]:
        """The commits that a side branch is merging. A check of the branch will later compare it with them."""
        return self.merging if self.merging and not self._git.is_main(self.branch) else []

    @cached_property
    def tips(self) -> list[str]:
        return [self._git.head, *self.merging] if self._git.head else []

    @cached_property
    def boundary(self) -> frozenset[str]:
        """Where a shallow clone is cut off. These commits seem to add every file, and are not history."""
        return frozenset(read_state(os.path.join(self._git.common_folder, "shallow")).split())

    @cached_property
    def branch(self) -> str:
        name = self._git.ask("symbolic-ref", "--quiet", "HEAD")
        if name is None:  # In a rebase HEAD is detached, and git keeps the name aside.
            name = "".join(read_state(os.path.join(self._git.folder, "rebase-merge", "head-name")).split())
        return name.removeprefix("refs/heads/")

    def touched_on_branch(self, folder: str) -> list[str]:
        """The files in a folder that were touched by commits which no main branch has."""
        if not self._git.head:
            return []
        mains = [f"^{tip}" for tip in self._git.main_tips()]
        if not mains or f"^{self._git.head}" in mains:
            return []
        commits = self._commits(self._git.head, *mains, "--", folder)
        return [change.path for commit in commits for change in commit.changes]

    def commits(self, folder: str, beside: str = "") -> list[Commit]:
        """The commits that touched a folder, newest first."""

        def trim(commits: list[Commit]) -> list[Commit]:
            subjects = [commit.subject for commit in commits]
            joined = "\n\n".join(subjects)
            if self._redact(joined) != joined:
                subjects = [self._redact(subject) for subject in subjects]
            kept = [_narrowed(c, s, folder, beside) for c, s in zip(commits, subjects, strict=True)]
            self._find_renames([commit.id for commit in kept if _may_rename(commit)], folder)
            return [self._with_renames(commit, folder) for commit in kept]

        return self._read(("commits", folder, beside), ("--full-diff", "--", folder or "."), trim)

    @cached_property
    def removals(self) -> dict[str, Removal]:
        """Every path that was ever deleted or moved away, with the last commit to do so."""
        log = self._read(("removals",), ("--diff-filter=D", "--"), lambda new: [c._replace(subject="") for c in new])
        return {c.path: Removal(commit.id, c.old_source) for commit in reversed(log) for c in commit.changes}

    def moved_to(self, path: str) -> str | None:
        """The name that a path took in the commit that removed it, if that was a rename."""
        removal = self.removals.get(path)
        if removal is None:
            return None
        self._find_renames([removal.commit], "")
        return self._renames[removal.commit, ""].get(path)

    def commit_of(self, path: str, line: int) -> str | None:
        """The commit that wrote a line of a file in HEAD."""
        if path not in self._blames:
            output = self._git.start("blame", "-l", "-s", "--root", self.tips[0], "--", path).wait()[1]
            self._blames[path] = [row.lstrip("^")[:12] for row in output.split("\n")]
        blame = self._blames[path]
        return blame[line - 1] if line < len(blame) else self.tips[0][:12]

    def uncache(self, hide: Callable[[str], str]) -> None:
        """A subject may hold a value that only a ledger's text gives away. History that does is not kept."""
        for key, commits in self._logs.items():
            subjects = "\n".join(commit.subject for commit in commits)
            if hide(subjects) != subjects:
                self._cache.drop(key)

    def _read(
        self, name: tuple[str, ...], arguments: tuple[str, ...], trim: Callable[[list[Commit]], list[Commit]]
    ) -> list[Commit]:
        """Run `git log`, on the commits since the cached ones if history has only grown."""
        key = ("history", *name, *sorted(self.boundary))
        if key in self._logs or not self.tips:
            return self._logs.get(key, [])
        stored = self._cache.load(key)
        if not stored or (stored["tips"] != self.tips and not self._contains(stored["tips"])):
            stored = {"tips": [], "commits": []}
        commits = [_restored(commit) for commit in stored["commits"]]
        if stored["tips"] != self.tips:
            known = [f"^{tip}" for tip in stored["tips"]]
            commits += trim(self._commits(*self.tips, *known, *arguments))
            # An order of our own, since git's depends on where the walk started.
            commits.sort(key=_age, reverse=True)
            if not self._partial and not self._git.lacks_trees:
                self._cache.store(key, {"tips": self.tips, "commits": commits})
        self._logs[key] = commits
        return commits

    def _contains(self, commits: list[str]) -> bool:
        return self._git.start("rev-list", "-1", *commits, "--not", *self.tips, "--").wait() == (0, "")

    def _commits(self, *arguments: str) -> list[Commit]:
        commits = []
        for heading, changes in raw_log(self._git, "%H %ct %as %s", "--no-merges", "--full-history", *arguments):
            commit_id, time, date, subject = heading.split(" ", 3)
            if not subject.isascii():
                subject = subject.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
            if commit_id not in self.boundary:
                commits.append(Commit(commit_id, int(time or 0), date, subject, changes, beside=[]))
        return commits

    def _find_renames(self, commits: list[str], folder: str) -> None:
        """Looking for renames reads contents, so it is done only for the commits that may have one."""
        commits = [commit for commit in commits if (commit, folder) not in self._renames]
        if not commits:
            return
        arguments = ("diff-tree", "--stdin", "-r", "--raw", "-z", "--no-abbrev", "--diff-filter=R")
        feed = "".join(f"{commit}\n" for commit in commits)
        try:
            output = self._git.run(*arguments, "-M", "--", folder or ".", feed=feed)
        except GitError:  # A partial clone lacks old contents, but can still tell exact renames.
            self._partial = True
            output = self._git.run(*arguments, "-M100%", "--", folder or ".", feed=feed)
        self._renames.update({(commit, folder): {} for commit in commits})
        tokens, current = iter(output.split("\0")[:-1]), ""
        for token in tokens:
            if token.startswith(":"):
                change = read_change(token, tokens)
                self._renames[current, folder][change.old_path] = change.path
            else:
                current = token.strip()

    def _with_renames(self, commit: Commit, folder: str) -> Commit:
        renames = self._renames.get((commit.id, folder))
        if not renames:
            return commit
        targets = set(renames.values())
        changes = [
            change._replace(status="R", path=renames[change.path]) if change.path in renames else change
            for change in commit.changes
            if change.path not in targets
        ]
        return commit._replace(changes=changes)


def _narrowed(commit: Commit, subject: str, folder: str, beside: str) -> Commit:
    # A file that arrives while one of its name leaves another folder has moved in.
    left = {paths.name(c.path) for c in commit.changes if c.status == "D" and not paths.within(c.path, folder)}
    inside = [
        c._replace(old_source="", status="R" if c.status == "A" and paths.name(c.path) in left else c.status)
        for c in commit.changes
        if paths.within(c.path, folder)
    ]
    others = {paths.parent(c.path) for c in commit.changes if beside and paths.within(c.path, beside)}
    return commit._replace(subject=subject, changes=inside, beside=sorted(others))


def _age(commit: Commit) -> tuple[int, str, bool, str]:
    """Commits of one second are told apart by their author's date, then by which creates a file."""
    return commit.time, commit.date, all(change.status != "A" for change in commit.changes), commit.id


def _may_rename(commit: Commit) -> bool:
    return {"A", "D"} <= {change.status for change in commit.changes}


def _restored(stored: list[Any]) -> Commit:
    commit = Commit(*stored)
    return commit._replace(changes=[Change(*change) for change in stored[4]])
