"""The merge driver as git calls it: three temporary files, of which ours takes the result."""

import os

from ledgerlint.editing.merging.texts import Merger
from ledgerlint.engine.discovery import installed_formats
from ledgerlint.markdown.encoding import decode, encode, split_bom
from ledgerlint.model import LedgerlintError, Unreadable
from ledgerlint.repo.disk import Disk
from ledgerlint.repo.git import Git, merged_name
from ledgerlint.repo.writer import Write, write_all


def merge_files(base: str, ours: str, theirs: str, path: str, marker_size: int) -> int:
    """Returns the number of conflicts. After an error, our file is as it was."""
    git = Git(Git.find_root(os.getcwd()) or os.getcwd())
    try:
        old, mine, other = map(_read, (base, ours, theirs))
        merger = Merger(git, list(installed_formats()), path, bool(merged_name()), marker_size)
        merged = merger.merge(decode(old), decode(mine), decode(other))
        data = encode(merged.text, other if old and _style(mine) == _style(old) != _style(other) else mine)
    except Unreadable as error:
        raise LedgerlintError(f"{path} cannot be merged by entry: {error}") from None
    except UnicodeEncodeError:
        raise LedgerlintError(f"{path} cannot be merged by entry: the two sides have different encodings") from None
    finally:
        git.close()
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
