"""Putting the shell scripts in place and taking them out. An earlier hook, and lines added to ours, keep running."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

from ledgerlint import resources
from ledgerlint.features.install.clone import Clone
from ledgerlint.model import LedgerlintError

USUAL = ("pre-commit", "pre-merge-commit", "post-merge", "pre-push")
ON_TAG = "reference-transaction"
FIXING = "--fix --stage"
_MARK = "# Written by `ledgerlint install`"
_INCLUDE = '. "${0%/*}/common.sh"\n'
# The lines of a script that differ from one install to the next.
_VARIABLE = (_MARK, "installed=", "options=")
# Where pre-commit and lefthook move a hook that they find.
_MOVED_ASIDE = (".legacy", ".old")


def script(name: str, options: str = "") -> str:
    """A script that stands alone, and knows where this ledgerlint is."""
    installed = f"installed={shlex.quote(_program())}"
    common = _template("common.sh").partition("\n")[2].replace("installed=''", installed)
    return _template(name).replace("options=''", f"options={shlex.quote(options)}").replace(_INCLUDE, common)


def _template(name: str) -> str:
    return Path(resources.folder("hooks"), name).read_text("utf-8")


def _program() -> str:
    """The path of this `ledgerlint`. A link is not followed, as it outlasts an upgrade that replaces its target."""
    called = sys.argv[0] if os.path.basename(sys.argv[0]) == "ledgerlint" else None
    found = called or shutil.which("ledgerlint", path=sysconfig.get_path("scripts")) or shutil.which("ledgerlint")
    return os.path.abspath(found or "ledgerlint")


def is_ours(clone: Clone, path: str) -> bool:
    return not os.path.islink(path) and _MARK in clone.text(path)


def commit_options(clone: Clone, fixing: bool | None) -> str:
    """What our commit hook is to pass to `hook pre-commit`. Options that the user added, such as `--strict`, stay."""
    path = clone.hook("pre-commit")
    match = re.search(r"""(?m)^options=['"]?([^'"\n]*)""", clone.text(path)) if is_ours(clone, path) else None
    installed = match[1] if match else ""
    return installed if fixing is None else f"{FIXING * fixing} {installed.replace(FIXING, '').strip()}".strip()


def _kept_folder(folder: str) -> str:
    return f"{folder}.before-ledgerlint"


def place(clone: Clone, name: str, options: str) -> None:
    """The script is written aside first, so that an earlier hook stays in place if that fails."""
    path, kept = clone.hook(name), os.path.join(_kept_folder(clone.hooks_folder), name)
    text, aside = script(name, options), f"{path}.ledgerlint-tmp"
    if is_ours(clone, path):
        text = "".join(line for line, _ in _merged(text, clone.read(path)))
    clone.write(aside, os.fsencode(text))
    clone.then(os.chmod, aside, 0o755)
    if clone.exists(path) and not is_ours(clone, path):
        if clone.exists(kept) and clone.read(kept) != clone.read(path):
            raise LedgerlintError(
                f"{path} has replaced our hook, and an earlier one is kept as {kept}. Remove one of them."
            )
        clone.move(path, kept)
    clone.move(aside, path)
    said = f"Installed {clone.shown(path)}."
    if name == "pre-commit" and FIXING in options:
        said += " It fixes, and stages its fixes."
    if clone.exists(kept):
        clone.then(_link_neighbours, clone.hooks_folder)
        said += f" The earlier hook runs first, from {clone.shown(os.path.dirname(kept))}."
    clone.say(said)


def _merged(fresh: str, installed: bytes | None) -> Iterator[tuple[str, bool]]:
    """The lines of a fresh script with the user's edits of the installed one, and whether each is the user's."""
    ours = fresh.splitlines(keepends=True)
    renewed = {start: line for line in ours for start in _VARIABLE if line.startswith(start)}
    theirs = [
        next((new for start, new in renewed.items() if line.startswith(start)), f"{line}\n")
        for line in os.fsdecode(installed or b"").splitlines()
    ]
    is_users = [True] * len(theirs)
    for _, start, size in SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks():
        is_users[start : start + size] = [False] * size
    # Where a block was added after one of our `fi` lines, the diff may take its `fi` for ours, and ours for its first.
    for start in range(len(theirs)):
        if is_users[start] and False in is_users[start:]:
            end = is_users.index(False, start)
            if theirs[start] == theirs[end]:
                is_users[start], is_users[end] = False, True
    return zip(theirs, is_users, strict=True) if any(is_users) else ((line, False) for line in ours)


def _link_neighbours(folder: str) -> None:
    """Let a hook that was moved find the files that were beside it."""
    for name in os.listdir(folder):
        if name not in (*USUAL, ON_TAG) and not name.endswith(".sample"):
            with suppress(OSError):
                os.symlink(_way_back(folder, name), os.path.join(_kept_folder(folder), name))


def _way_back(folder: str, name: str) -> str:
    return os.path.join("..", os.path.basename(folder), name)


def remove(clone: Clone, name: str) -> None:
    """Take a hook out, and restore the earlier one. `core.hooksPath` may have been set since, as husky does."""
    for folder in dict.fromkeys([clone.hooks_folder, os.path.realpath(os.path.join(clone.common_folder, "hooks"))]):
        kept = os.path.join(_kept_folder(folder), name)
        places = [os.path.join(folder, name + suffix) for suffix in ("", *_MOVED_ASIDE)]
        ours = [path for path in places if is_ours(clone, path)]
        for path in ours:
            clone.say(_take_out(clone, path, name, clone.exists(kept)))
        free = next((path for path in ours or places[:1] if not clone.exists(path)), None)
        if clone.exists(kept) and free:
            clone.move(kept, free)
            clone.say(f"Restored the earlier {clone.shown(free)}.")
        elif clone.exists(kept):
            clone.say(f"Left {clone.shown(kept)} where it is, as another hook has taken its place.")
        clone.then(_tidy, folder)


def _take_out(clone: Clone, path: str, name: str, has_earlier: bool) -> str:
    """Lines that the user added stay as the hook. If they cannot run alone there, the edited script is set aside."""
    added = [line for line, is_users in _merged(script(name), clone.read(path)) if is_users]
    text, said = "".join(added), f"Removed {clone.shown(path)}."
    if text.strip() and not has_earlier and not re.search(r"ledgerlint|run_earlier|\$status", text):
        clone.write(path, os.fsencode(text if text.startswith("#!") else f"#!/bin/sh\n{text}"))
        return f"Took our lines out of {clone.shown(path)}, and left yours."
    if text.strip():
        copy = f"{path}.edited"
        while clone.exists(copy):
            copy += ".edited"
        clone.write(copy, clone.read(path))
        said += f" You had edited it, so it is saved as {clone.shown(copy)}, which git does not run."
    clone.write(path, None)
    return said


def _tidy(folder: str) -> None:
    """Remove the folder of earlier hooks once it has only our links."""
    kept = _kept_folder(folder)
    if not os.path.isdir(kept):
        return
    links = {os.path.join(kept, name): _way_back(folder, name) for name in os.listdir(kept)}
    if all(os.path.islink(path) and os.readlink(path) == target for path, target in links.items()):
        for path in links:
            os.unlink(path)
        os.rmdir(kept)
