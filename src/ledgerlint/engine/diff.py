"""The difference between two workspaces, as a unified diff in which no secret shows."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import unified_diff
from io import StringIO

from ledgerlint.ledger.workspace import Workspace


def diff(before: Workspace, after: Workspace, paths: Sequence[str], renames: Mapping[str, str] = {}) -> Iterator[str]:
    for path in paths:  # A value may move to a file where nothing gives it away.
        before.secrets.found_in(path)
        after.secrets.found_in(path)

    def changes(old_path: str, new_path: str) -> Iterator[str]:
        old, new = before.secrets.masked(old_path, *paths), after.secrets.masked(new_path, *paths)
        names = f"a/{old_path}" if old.exists else "/dev/null", f"b/{new_path}" if new.exists else "/dev/null"
        for line in unified_diff(list(StringIO(old.text)), list(StringIO(new.text)), *names):
            yield line.removesuffix("\n")
            if not line.endswith("\n"):
                yield "\\ No newline at end of file"

    for path in paths:
        if path not in renames and path not in renames.values():
            yield from changes(path, path)
    # Renames go last, or `git apply` would read the next file's names as part of one that has no changes.
    for old_path, new_path in sorted(renames.items()):
        yield from (f"diff --git a/{old_path} b/{new_path}", f"rename from {old_path}", f"rename to {new_path}")
        yield from changes(old_path, new_path)
