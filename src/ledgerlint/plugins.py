"""Rules and formats that installed packages add through entry points."""

import os
import sys
from contextlib import suppress
from functools import cache
from typing import Any

from ledgerlint.model import LedgerlintError

RULES, FORMATS = "ledgerlint.rules", "ledgerlint.formats"


@cache
def providers() -> tuple[str, ...]:
    """The installed packages that name one of our groups.

    `importlib.metadata` takes longer to import than a commit takes to check, so it is asked only about
    these. The working folder is never searched: a repository under check must not be able to add code.
    """
    found = []
    here = os.path.realpath(os.getcwd())
    for folder in dict.fromkeys(sys.path):
        with suppress(OSError):
            names = os.listdir(folder) if folder and os.path.realpath(folder) != here else []
            for name in sorted(name for name in names if name.endswith(".dist-info")):
                with suppress(OSError), open(os.path.join(folder, name, "entry_points.txt"), "rb") as file:
                    if b"[ledgerlint." in file.read():
                        found.append(os.path.join(folder, name))
    return tuple(found)


@cache
def load(group: str, expected: type) -> tuple[Any, ...]:
    """What the entry points of a group name. A class is instantiated."""
    if not providers():
        return ()
    from importlib.metadata import Distribution

    loaded = []
    for entry in (entry for place in providers() for entry in Distribution.at(place).entry_points.select(group=group)):
        try:
            target = entry.load()
            target = target() if isinstance(target, type) else target
        except Exception as error:
            raise LedgerlintError(f"the plug-in `{entry.name}` failed to load: {error!r}") from None
        if not isinstance(target, expected):
            raise LedgerlintError(f"the plug-in `{entry.name}` must name a ledgerlint.api.{expected.__name__}")
        loaded.append(target)
    return tuple(loaded)
