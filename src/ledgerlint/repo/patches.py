"""Asking git for patches of source code alone, and searching it."""

from ledgerlint import limits
from ledgerlint.repo.git import Git
from ledgerlint.source.files import UNREAD_FOLDERS, UNREAD_NAMES, UNREAD_SUFFIXES
from ledgerlint.source.patches import FilePatch, read_patch

# git takes a file over the threshold for binary without reading it.
_BEFORE = ("-c", f"core.bigFileThreshold={limits.SOURCE_BYTES}", "-c", "core.quotePath=false", "--no-literal-pathspecs")
_EXCLUDES = (
    *(f":!*{ending}" for ending in (*UNREAD_SUFFIXES, *UNREAD_NAMES)),
    *(f":(exclude,glob)**/{folder}/**" for folder in UNREAD_FOLDERS),
)


def patch_of(git: Git, old: str, new: str = "", staged: bool = False) -> list[FilePatch]:
    """From one commit to another, or else to git's index or the working tree. Empty if this clone lacks contents."""
    command, *sides = ("diff-tree", "-r", old, new) if new else ("diff-index", *(["--cached"] if staged else []), old)
    options = ("-p", "-U0", "-M", "--ignore-submodules")
    code, output = (git.start if new else git.observe)(
        *_BEFORE, command, *options, *sides, "--", ".", *_EXCLUDES
    ).wait()
    return [] if code else read_patch(output)


def staged_with(git: Git, names: list[str]) -> list[str] | None:
    """The staged source files that have any of the names, in any letter case. None if git cannot tell."""
    search = ("grep", "--cached", "-I", "-l", "-z", "-F", "-i", "-f", "-", "--", ".", *_EXCLUDES)
    code, output = git.start(*_BEFORE, *search, feed="".join(f"{name}\n" for name in names)).wait()
    return None if code > 1 else output.split("\0")[:-1]
