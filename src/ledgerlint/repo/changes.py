"""What differs between a commit and the snapshot under check."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ledgerlint.repo.git import Git

STAGED = ("diff", "--cached", "--raw", "-z", "--no-abbrev", "-M", "--no-ext-diff", "--ignore-submodules=all")


class Change(NamedTuple):
    """One line of git's raw diff."""

    status: str
    path: str
    old_path: str
    old_source: str
    """`MODE OBJECT-ID`, or nothing for a new file."""


class Changes(NamedTuple):
    before: Mapping[str, str | bytes | None]
    """For each path that differs, its source in the commit, or None if the commit lacks it."""
    renames: Mapping[str, str]
    """From the old path to the new."""

    def then(self, later: "Changes") -> "Changes":
        """These changes and those that followed, as one."""
        onward = {old: later.renames.get(new, new) for old, new in self.renames.items()}
        return Changes({**later.before, **self.before}, {**later.renames, **onward})

    def origin(self, path: str) -> str:
        """The name that a file had in the commit."""
        return next((old for old, new in self.renames.items() if new == path), path)


NO_CHANGES = Changes({}, {})


def read_change(meta: str, tokens: Iterator[str]) -> Change:
    old_mode, _, old_id, _, status = meta.lstrip("\n:").split(" ")
    path = old_path = next(tokens)
    if status[0] in "RC":
        path = next(tokens)
    return Change(status[0], path, old_path, "" if old_mode == "000000" else f"{old_mode} {old_id}")


def raw_log(git: Git, heading: str, *arguments: str) -> list[tuple[str, list[Change]]]:
    """Run `git log`. Each commit gives its `heading`, one of git's formats, and its changes."""
    options = ("--raw", "--no-abbrev", "--no-renames", "-z", "--no-notes", f"--format=%x01{heading}")
    commits: list[tuple[str, list[Change]]] = []
    tokens = iter(git.read_history("log", *options, *arguments).split("\0"))
    for token in tokens:
        if token.startswith("\x01"):
            commits.append((token[1:], []))
        elif token.strip():
            commits[-1][1].append(read_change(token, tokens))
    return commits


def from_raw_diff(output: str) -> Changes:
    before: dict[str, str | None] = {}
    renames = {}
    tokens = iter(output.split("\0")[:-1])
    for meta in tokens:
        change = read_change(meta, tokens)
        before[change.old_path] = change.old_source or None
        if change.status == "R":
            before.setdefault(change.path, None)
            renames[change.old_path] = change.path
    return Changes(before, renames)


def staged(git: Git) -> Changes:
    """From HEAD to the index, which is the one that GIT_INDEX_FILE names during a commit."""
    code, output = git.observe(*STAGED).wait()
    # Finding renames reads contents, which a partial clone may lack.
    return from_raw_diff(git.observe(*STAGED, "-M100%").output() if code else output)


def between(git: Git, old: str, new: str) -> Changes:
    arguments = ("diff-tree", "-r", "--raw", "-z", "--no-abbrev")
    code, output = git.start(*arguments, "-M", old, new).wait()
    return from_raw_diff(git.run(*arguments, "-M100%", old, new) if code else output)
