"""Registering the merge driver, in git's own folder so that no tracked file changes."""

import os
import re

from ledgerlint.engine.discovery import installed_formats
from ledgerlint.features.install.clone import Clone
from ledgerlint.features.install.scripts import script
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.repo.file_patterns import glob_matches

_SCRIPT = "ledgerlint-merge-driver"
_SECTION = "merge.ledgerlint"
# The script is looked up at each merge, so the clone can be moved. Without a fallback, git would leave
# our side as it is and show no markers.
_COMMAND = (
    f'driver="$(git rev-parse --git-common-dir)/{_SCRIPT}"; if test -f "$driver"; '
    'then sh "$driver" %O %A %B %L %P; else git merge-file -L ours -L base -L theirs %A %O %B; fi'
)
_BEGIN, _END = b"# ledgerlint: begin\n", b"# ledgerlint: end\n"
_BLOCK = re.compile(re.escape(_BEGIN) + b".*?" + re.escape(_END), re.DOTALL)


def _patterns(ledgers: list[Ledger]) -> list[str]:
    """The usual places, whether or not a ledger is there yet, and those where this clone has one."""
    usual = [glob for known in installed_formats() for glob in known.merged]
    found = list(usual)
    for ledger in ledgers:
        for path, role in ledger.roles.items():
            if role.is_merged and not any(glob_matches(glob, path) for glob in usual):
                found.append("/" + ledger.format.merged_like(_literal(ledger.root), _literal(path)))
    return list(dict.fromkeys(found))


def register(clone: Clone, ledgers: list[Ledger]) -> None:
    clone.write(os.path.join(clone.common_folder, _SCRIPT), os.fsencode(script("merge-driver")))
    if _registered(clone) != _COMMAND:
        clone.configure(f"{_SECTION}.name", "ledgers, entry by entry")
        clone.configure(f"{_SECTION}.driver", _COMMAND)
    block = _BEGIN + b"".join(os.fsencode(f"{name} merge=ledgerlint\n") for name in _patterns(ledgers)) + _END
    # The last line that matches wins, so the user's own lines stay below ours.
    clone.write(_attributes(clone), block + _BLOCK.sub(b"", clone.read(_attributes(clone)) or b""))
    clone.say("Registered the merge driver.")


def unregister(clone: Clone) -> None:
    old = clone.read(_attributes(clone)) or b""
    if _BLOCK.search(old):
        clone.write(_attributes(clone), _BLOCK.sub(b"", old) or None)
    if _registered(clone):
        clone.configure("--remove-section", _SECTION)
    if clone.exists(driver := os.path.join(clone.common_folder, _SCRIPT)):
        clone.write(driver, None)
        clone.say("Removed the merge driver.")


def _registered(clone: Clone) -> str:
    return clone.git("config", "--local", f"{_SECTION}.driver", may_fail=True)


def _attributes(clone: Clone) -> str:
    return os.path.join(clone.common_folder, "info", "attributes")


def _literal(path: str) -> str:
    """The path as a pattern of gitattributes, which cannot hold these characters as they are."""
    return re.sub(r'[\s"\\*?\[\]]', "?", path)
