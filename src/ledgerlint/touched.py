"""Whether a commit concerns any ledger. Most do not, and learn it here, before any rule is loaded."""

import re
from collections.abc import Sequence

from ledgerlint.repo import changes, paths
from ledgerlint.repo.changes import Changes
from ledgerlint.repo.git import Git
from ledgerlint.scope import LEDGER_SUFFIXES, SETTINGS_FILES


def may_concern_ledgers(git: Git) -> bool:
    pending = changes.staged(git)
    named = any(path.endswith(LEDGER_SUFFIXES) or path in SETTINGS_FILES for path in pending.before)
    return named or bool(newly_registered(git, pending))


def newly_registered(git: Git, pending: Changes) -> list[str]:
    """Files that name the id of a change whose folder the commit adds: that makes it a change-id."""
    added = (path for path, source in pending.before.items() if source is None and "fab/changes/" in path)
    found = [match for path in added if (match := re.search(r"(.*)fab/changes/(?:.*/)?\d{6}-(\w{4})-", path))]
    return mentioning(git, [match[2] for match in found], [f"{match[1]}docs/memory" for match in found])


def mentioning(git: Git, literals: Sequence[str], folders: Sequence[str]) -> list[str]:
    """The staged Markdown files in these folders that hold any of these texts."""
    if not literals:
        return []
    where = [paths.join(folder, "*.md") for folder in dict.fromkeys(folders)]
    feed = "".join(f"{literal}\n" for literal in dict.fromkeys(literals))
    output = git.start(
        "--no-literal-pathspecs", "grep", "--cached", "-l", "-z", "-F", "-f", "-", "--", *where, feed=feed
    )
    return output.wait()[1].split("\0")[:-1]
