"""The markers that git leaves in a file that it could not merge."""

import re
from typing import NamedTuple

from ledgerlint.markdown.text import next_line, pattern, splice

MARKER = pattern(r"(?m)^(?:(?:<{7,}+|>{7,}+|\|{7,}+)(?: .*)?|={7,}+[ \t]*)$")
_ONE_CONFLICT = pattern(r"<[|=]*+>?|>")
"""In the first signs of a file's markers. A lone line of `=` underlines a heading."""


class Conflict(NamedTuple):
    start: int
    end: int
    sides: tuple[str, str] | None
    """Ours and theirs, unless a marker is missing."""


def read_conflicts(text: str) -> list[Conflict]:
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return []
    markers = list(MARKER.finditer(text))
    signs = "".join(marker[0][0] for marker in markers)
    return [_conflict(text, markers[run.start() : run.end()]) for run in _ONE_CONFLICT.finditer(signs)]


def _conflict(text: str, markers: list[re.Match[str]]) -> Conflict:
    first = {marker[0][0]: marker.start() for marker in reversed(markers)}
    start = markers[0].start()
    end = next_line(text, first.get(">", start))
    if "=" not in first or ">" not in first:
        return Conflict(start, end, None)
    ours, theirs = text[next_line(text, start) : markers[1].start()], text[next_line(text, first["="]) : first[">"]]
    return Conflict(start, end, (ours, theirs))


def take_side(text: str, side: int) -> str:
    """The whole file as ours (0) or theirs (1) had it."""
    return splice(text, [(c.start, c.end, c.sides[side]) for c in read_conflicts(text) if c.sides])
