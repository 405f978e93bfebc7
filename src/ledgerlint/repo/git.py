"""Every git process on the checking path starts here."""

import os
import subprocess
from functools import cached_property

from ledgerlint import limits
from ledgerlint.model import LedgerlintError, Unreadable
from ledgerlint.repo.dialogue import Dialogue

# Whatever the user's settings are, git's output has one shape, and git never reaches for the network.
_SETTINGS = (
    "protocol.allow=never",
    "color.ui=never",
    "log.showSignature=false",
    "log.showRoot=true",
    "log.follow=false",
    "diff.relative=false",
    "diff.renameLimit=2000",
    "status.relativePaths=false",
    "i18n.logOutputEncoding=UTF-8",
    "blame.ignoreRevsFile=",
    "grep.column=false",
    "submodule.recurse=false",
)
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_GLOB_PATHSPECS": "0",
    "GIT_NOGLOB_PATHSPECS": "0",
    "GIT_ICASE_PATHSPECS": "0",
    "GIT_FLUSH": "0",
    "LC_ALL": "C",
}
_OLDEST = "2.25"
_VERSION_PROBE = "--show-object-format"
"""It came with that release. An older `rev-parse` prints it back, so asking takes no process of its own."""
_FACTS = ("rev-parse", "--absolute-git-dir", "--git-common-dir", _VERSION_PROBE, "-q", "--verify", "HEAD^{commit}")
_READER = ("cat-file", "--batch")
_IGNORES = ("--no-literal-pathspecs", "check-ignore", "--stdin", "-z", "--verbose", "--non-matching")
INDEX = ("ls-files", "-z", "--stage")
_MAIN_NAMES = ("main", "master", "trunk")
_MAIN_REFS = (*(f"refs/heads/{n}" for n in _MAIN_NAMES), *(f"refs/remotes/origin/{n}" for n in ("HEAD", *_MAIN_NAMES)))
TRACKED = ("ls-files", "-z", "-t")
STATUS = ("status", "--porcelain=v2", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=all")
FETCH_TREES = "Clone with `--filter=blob:none`, or with no filter."
NO_OLD_TREES = (
    "This clone has not fetched the file lists of old commits, so what they changed, moved or removed is unknown. "
    + FETCH_TREES
)


class GitError(LedgerlintError):
    pass


class GitMissing(GitError):
    pass


class Job:
    """A git process that runs while we do something else."""

    def __init__(self, process: "subprocess.Popen[bytes]", name: str, feed: bytes | None) -> None:
        self._process, self._name, self._feed = process, name, feed
        self._printed, self._complaints = "", b""

    def wait(self) -> tuple[int, str]:
        if self._process.returncode is None:
            printed, self._complaints = self._process.communicate(self._feed)
            self._printed = printed.decode("utf-8", "surrogateescape")
        return self._process.returncode, self._printed

    def output(self) -> str:
        """What git printed. A failed command may have printed a part, which is never used."""
        code, text = self.wait()
        if code:
            reason = self._complaints.decode("utf-8", "replace").strip()
            raise GitError(f"git {self._name} failed: {reason or f'exit code {code}'}")
        return text


class Git:
    def __init__(self, root: str) -> None:
        self.root = root
        self.observed: dict[tuple[str, ...], Job] = {}
        """Commands whose answer depends on refs, the index or the disk."""
        self.lacks_trees = False
        """Whether this run has had to do without history, as a treeless clone cannot give it."""
        self._environment = {**os.environ, **_ENVIRONMENT}
        if "GIT_WORK_TREE" not in os.environ:
            # A hook in a linked worktree inherits GIT_DIR, which would make any folder the top.
            self._environment.pop("GIT_DIR", None)
        self._reader = Dialogue(lambda: self._spawn(_READER, feed=True))
        self._ignores = Dialogue(lambda: self._spawn(_IGNORES, feed=True))
        self._ignored: dict[str, bool] = {}
        self._facts = self.observe(*_FACTS)

    @staticmethod
    def find_root(folder: str) -> str | None:
        if "GIT_WORK_TREE" in os.environ and "GIT_DIR" in os.environ:
            return os.path.realpath(os.environ["GIT_WORK_TREE"])
        while not os.path.exists(os.path.join(folder, ".git")):
            if folder == os.path.dirname(folder):
                return None
            folder = os.path.dirname(folder)
        return folder

    def _spawn(self, arguments: tuple[str, ...], feed: bool) -> "subprocess.Popen[bytes]":
        settings = [part for setting in _SETTINGS for part in ("-c", setting)]
        try:
            return subprocess.Popen(
                ["git", *settings, *arguments],
                cwd=self.root,
                env=self._environment | {"GIT_FLUSH": "1"} if arguments == _IGNORES else self._environment,
                stdin=subprocess.PIPE if feed else subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if arguments in (_READER, _IGNORES) else subprocess.PIPE,
            )
        except FileNotFoundError:
            raise GitMissing("git is not installed, or not on the PATH") from None

    def start(self, *arguments: str, feed: str | None = None) -> Job:
        """Start a command whose answer is fixed by the object ids in it, or that no report depends on."""
        data = None if feed is None else feed.encode("utf-8", "surrogateescape")
        return Job(self._spawn(arguments, data is not None), arguments[0], data)

    def run(self, *arguments: str, feed: str | None = None) -> str:
        return self.start(*arguments, feed=feed).output()

    def read_history(self, *arguments: str) -> str:
        """Run a command that compares the files of commits. A treeless clone gives nothing, and sets `lacks_trees`."""
        job = self.start(*arguments)
        if job.wait()[0] and self.is_partial:
            self.lacks_trees = True
            return ""
        return job.output()

    def observe(self, *arguments: str) -> Job:
        """Start a command that looks at the repository's present state, once a run."""
        if arguments not in self.observed:
            self.observed[arguments] = self.start(*arguments)
        return self.observed[arguments]

    def ask(self, *arguments: str) -> str | None:
        """Observe a command for which failing is an answer."""
        code, text = self.observe(*arguments).wait()
        return None if code else text.strip()

    def resolve(self, revision: str) -> str | None:
        return self.ask("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")

    def main_tips(self) -> list[str]:
        return self.observe("for-each-ref", "--format=%(objectname)", *_MAIN_REFS).output().split()

    def is_main(self, branch: str) -> bool:
        """Whether a branch has a main branch's usual name, or is the default one of `origin`."""
        if branch in _MAIN_NAMES:
            return True
        return self.ask("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD") == f"origin/{branch}"

    @property
    def is_partial(self) -> bool:
        """Whether this clone leaves contents on its remote."""
        return self.ask("config", "--get-regexp", r"^(remote\..*\.promisor|extensions\.partialclone)$") is not None

    @cached_property
    def _described(self) -> list[str]:
        code, text = self._facts.wait()
        # Exit code 1 only says that there is no commit yet.
        facts = (text if code == 1 else self._facts.output()).split("\n")
        if _VERSION_PROBE in facts:
            raise GitError(f"git {_OLDEST} or later is needed, and the PATH has {self.run('version').strip()}.")
        return facts

    @property
    def folder(self) -> str:
        """This worktree's own git folder."""
        return self._described[0]

    @property
    def common_folder(self) -> str:
        return os.path.join(self.root, self._described[1])

    @property
    def head(self) -> str | None:
        return self._described[3] or None

    def blob(self, name: str) -> bytes | None:
        """An object's content, or None if this clone does not have it."""
        if "\n" in name:
            return None
        stream = self._reader.ask(f"{name}\n")
        answer = stream.readline().split()
        if not answer:
            self._reader.close()  # In a partial clone git exits at the first object that it lacks.
        if not answer or not answer[-1].isdigit():
            return None
        size = int(answer[-1])
        if size > limits.FILE_BYTES:
            self._reader.close()
            raise too_large(size)
        return stream.read(size + 1)[:-1]

    def is_ignored(self, path: str) -> bool:
        if path not in self._ignored:
            matched = self._ignore_pattern(path) if "\0" not in path else b""
            self._ignored[path] = bool(matched) and not matched.startswith(b"!")
        return self._ignored[path]

    def _ignore_pattern(self, path: str) -> bytes:
        """An answer has four fields: the file with the pattern, its line, the pattern and the path."""
        stream, answer = self._ignores.ask(f"./{path}\0"), b""
        while answer.count(b"\0") < 4:
            if not (byte := stream.read(1)):  # git exits at a path in a submodule or behind a link.
                self._ignores.close()
                return b""
            answer += byte
        return answer.split(b"\0")[2]

    def close(self) -> None:
        self._ignores.close()
        self._reader.close()
        for job in self.observed.values():
            job.wait()


def too_large(size: int) -> Unreadable:
    return Unreadable(f"it has {size:,} bytes, over the limit of {limits.FILE_BYTES // 2**20} MB")


def merged_name() -> str:
    """What `git merge` is taking in, which it tells the programs that it starts."""
    return next((name for variable, name in os.environ.items() if variable.startswith("GITHEAD_")), "")
