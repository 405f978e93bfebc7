"""The driver as git calls it: three temporary files, of which ours takes the result."""

import os
import tempfile
from functools import partial

from ledgerlint.hooks.branches import is_main, merged_name
from ledgerlint.hooks.merging.matching import TooManyEdits
from ledgerlint.hooks.merging.texts import merge_texts
from ledgerlint.model import LedgerlintError, Unreadable
from ledgerlint.parsing.encoding import decode, encode, split_bom
from ledgerlint.repo.disk import Disk
from ledgerlint.repo.git import Git
from ledgerlint.repo.writer import Write, write_all


def merge_files(base: str, ours: str, theirs: str, path: str, marker_size: int) -> int:
    """Returns the number of conflicts. After an error, our file is as it was."""
    git = Git(Git.find_root(os.getcwd()) or os.getcwd())
    try:
        old, mine, other = map(_read, (base, ours, theirs))
        texts = decode(old), decode(mine), decode(other)
        merged = merge_texts(path, *texts, partial(_by_line, git), marker_size, _takes_in_upstream(git))
        data = encode(merged.text, other if old and _style(mine) == _style(old) != _style(other) else mine)
    except Unreadable as error:
        raise LedgerlintError(f"{path} cannot be merged by entry: {error}") from None
    except UnicodeEncodeError:
        raise LedgerlintError(f"{path} cannot be merged by entry: the two sides have different encodings") from None
    except TooManyEdits:
        raise LedgerlintError(f"{path} cannot be merged by entry: too much of it was rewritten") from None
    folder, name = os.path.split(os.path.realpath(ours))
    write_all(Disk(folder), [Write(name, mine, data)])
    return merged.conflicts


def _read(path: str) -> bytes:
    folder, name = os.path.split(os.path.realpath(path))
    data = Disk(folder).read(name)
    if data is None:
        raise LedgerlintError(f"{path}: no such file")
    return data


def _style(data: bytes) -> tuple[bytes, bool]:
    return split_bom(data)[0], b"\r" in data


def _takes_in_upstream(git: Git) -> bool:
    """A side branch that merges another is later checked against it, so none of its log entries may go."""
    branch = git.ask("symbolic-ref", "--quiet", "--short", "HEAD")
    return bool(merged_name() and branch and not is_main(git, branch))


def _by_line(git: Git, base: str, ours: str, theirs: str) -> str | None:
    with tempfile.TemporaryDirectory(prefix="ledgerlint-") as folder:
        names = [os.path.join(folder, name) for name in ("ours", "base", "theirs")]
        for name, text in zip(names, (ours, base, theirs), strict=True):
            with open(name, "wb") as file:
                file.write(text.encode())
        conflicts, merged = git.start("merge-file", "--stdout", *names).wait()
    return None if conflicts else merged
