"""The clone that is being set up. `install` and `uninstall` reach git through here, with GitPython."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import unified_diff
from functools import partial

from ledgerlint.markdown.encoding import decode, encode
from ledgerlint.model import LedgerlintError, Unreadable
from ledgerlint.repo.disk import Disk
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.writer import Write, remove_empty_folders, write_all
from ledgerlint.secrets.redaction import redact

_IF_FAILED = "That file was left as it is, but the steps before it are not undone"


class Clone:
    """Changes are only planned until `carry_out`, so a refusal leaves all as it was. Reads see what is planned.

    The team's files are named from the root, and are never written through a link. Git's own have absolute paths.
    """

    def __init__(self, repository: Repository) -> None:
        if repository.git is None:
            raise LedgerlintError(f"hooks need git, and {repository.no_git_because}")
        self.repository = repository
        self.git_folder = self._folder("--git-dir")
        self.common_folder = self._folder("--git-common-dir")
        self.hooks_folder = self._folder("--git-path", "hooks")
        self.originals = os.path.join(self.git_folder, "ledgerlint-originals.json")
        """What `uninstall` cannot tell from an agent's file: that an empty file, object or list was there before us.

        It holds the edits that lead from each stripped file to its original, so nothing in the settings is copied.
        """
        self.planned: dict[str, bytes | None] = {}
        self.steps: list[str | Callable[[], object]] = []
        """What to do, and the lines that tell of it."""
        self._configured: list[str] = []

    def _folder(self, *question: str) -> str:
        return os.path.realpath(os.path.join(self.repository.root, self.git("rev-parse", *question)))

    def git(self, *arguments: str, may_fail: bool = False) -> str:
        return run_git(self.repository.root, *arguments, may_fail=may_fail)

    def hook(self, name: str) -> str:
        return os.path.join(self.hooks_folder, name)

    def shown(self, path: str) -> str:
        inside = self.repository.relative(os.path.join(self.repository.root, path))
        return path if inside.startswith("..") else self.repository.shown(inside)

    def exists(self, path: str) -> bool:
        if path in self.planned:
            return self.planned[path] is not None
        return os.path.lexists(os.path.join(self.repository.root, path))

    def read(self, path: str) -> bytes | None:
        return self.planned[path] if path in self.planned else self._stored(path)

    def text(self, path: str) -> str:
        """Empty for a file that is missing or unreadable."""
        with suppress(LedgerlintError):
            return self.text_to_edit(path)
        return ""

    def text_to_edit(self, path: str) -> str:
        """Refuses a file that is unreadable."""
        try:
            return decode(self.read(path) or b"")
        except Unreadable as error:
            raise refusal(path, f"cannot be read: {error}") from None

    def write(self, path: str, data: bytes | None) -> None:
        """None deletes the file."""
        old = self.read(path)
        if data == old:
            return
        disk, name = self._locate(path)
        if disk.is_linked(name):
            raise refusal(path, "is behind a symbolic link, which is never written through")
        self.planned[path] = data
        self.then(write_all, disk, [Write(name, old, data)], _IF_FAILED)
        if data is None:
            self.then(remove_empty_folders, disk, [name])

    def write_text(self, path: str, text: str) -> None:
        """The file keeps its encoding and line ends."""
        self.write(path, encode(text, self.read(path) or b""))

    def move(self, path: str, new_path: str) -> None:
        """A link or a program moves as it is. Only its text, if it has any, shows in the diff."""
        self.planned |= {new_path: self.text(path).encode(errors="replace"), path: None}
        self.then(partial(os.makedirs, exist_ok=True), os.path.dirname(new_path))
        self.then(os.replace, path, new_path)

    def configure(self, *arguments: str) -> None:
        self._configured.append(f"# git config --local {' '.join(arguments)}")
        self.then(self.git, "config", "--local", *arguments)

    def then(self, action: Callable[..., object], *arguments: object) -> None:
        self.steps.append(partial(action, *arguments))

    def say(self, *lines: str) -> None:
        self.steps += lines

    def carry_out(self, dry: bool) -> Iterator[str]:
        """Yields each line once what it tells of is done, since a later step may fail."""
        for step in self.steps:
            if isinstance(step, str):
                yield step
            elif not dry:
                step()

    def diff(self) -> Iterator[str]:
        """From the disk to the plan. Settings files can hold tokens, so both sides are redacted."""
        for path, new in self.planned.items():
            if path == self.originals:
                continue
            old, name = self._stored(path), self.shown(path)
            before, after = (redact((data or b"").decode("utf-8", "replace")).splitlines() for data in (old, new))
            names = ("/dev/null" if old is None else f"a/{name}", "/dev/null" if new is None else f"b/{name}")
            yield from unified_diff(before, after, *names, lineterm="")
        yield from self._configured

    def _stored(self, path: str) -> bytes | None:
        disk, name = self._locate(path)
        try:
            return disk.read(name)
        except Unreadable as error:
            raise refusal(path, f"cannot be read: {error}") from None

    def _locate(self, path: str) -> tuple[Disk, str]:
        if not os.path.isabs(path):
            return self.repository.disk, path
        folder, name = os.path.split(os.path.realpath(path))
        return Disk(folder), name


def refusal(file: str, cause: str) -> LedgerlintError:
    return LedgerlintError(f"{file} {cause}. Nothing was changed.")


def run_git(folder: str, *arguments: str, may_fail: bool = False) -> str:
    """What a git command prints. GitPython's object layer is not used, as it cannot open every repository."""
    import git  # It is slow to import, and raises where git is missing, so `--help` and the hooks must not load it.

    try:
        return str(git.Git(folder).execute(["git", *arguments]))
    except git.GitCommandError as error:
        if may_fail:
            return ""
        raise LedgerlintError(f"git {arguments[0]} failed: {error.stderr.strip().removeprefix('stderr: ')}") from None
