"""The tags, and which of them this clone has been reminded of."""

import os
from typing import NamedTuple

from ledgerlint.repo.disk import Disk
from ledgerlint.repo.git import Git
from ledgerlint.repo.writer import Write, write_all

FILE = "ledgerlint-tags"
"""In git's common folder. The hook scripts compare it with `git for-each-ref`, so it has that order."""


class Tag(NamedTuple):
    name: str
    date: str


def is_recorded(git: Git) -> bool:
    """If not, the tags that `take_new` gives may be of any age."""
    return os.path.exists(os.path.join(git.common_folder, FILE))


def newest_first(git: Git) -> list[Tag]:
    form = "--format=%(refname:strip=2) %(creatordate:short)"
    listing = git.run("for-each-ref", "--sort=-version:refname", "--sort=-creatordate", form, "refs/tags")
    return [Tag(*line.split(" ")) for line in listing.split("\n")[:-1]]


def start_record(git: Git) -> None:
    """The tags that exist now are no news."""
    if not is_recorded(git):
        take_new(git)


def take_new(git: Git) -> list[Tag]:
    """The tags that have appeared since the last call, newest first."""
    disk, tags = Disk(os.path.realpath(git.common_folder)), newest_first(git)
    names = [tag.name.encode("utf-8", "surrogateescape") for tag in tags]
    old, new = disk.read(FILE), b"".join(name + b"\n" for name in sorted(names))
    if new != old:
        write_all(disk, [Write(FILE, old, new)])
    known = set((old or b"").split(b"\n"))
    return [tag for tag, name in zip(tags, names, strict=True) if name not in known]
