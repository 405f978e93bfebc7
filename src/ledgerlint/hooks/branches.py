"""What a hook can tell about the branches around it."""

import os

from ledgerlint.repo.git import Git


def is_main(git: Git, branch: str) -> bool:
    default = git.ask("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD")
    return branch in ("main", "master", "trunk") or f"origin/{branch}" == default


def merged_name() -> str:
    """What `git merge` is taking in, which it tells the programs that it starts."""
    return next((name for variable, name in os.environ.items() if variable.startswith("GITHEAD_")), "")
