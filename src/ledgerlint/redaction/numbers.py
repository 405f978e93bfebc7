"""Find the places where a personal number may stand. `number_formats.py` says which numbers are."""

import re
from collections.abc import Iterator

from .note import Note
from .values import Match

# Identity numbers with too few digits to be seen as a run of them.
_LETTERED = (b"AA000000", b"A00A00A000A", b"AAAAA0000A")
_DATE = b"0000-00-00"


def find(note: Note) -> Iterator[Match]:
    """Phone, card, account and identity numbers."""
    shape = note.shape
    places = []
    for run in re.finditer(rb"00[0 ()./?-]{4,60}0", shape):
        digits = run[0].replace(_DATE, b"").count(b"0")
        if digits >= 7 or run[0] == b"00 00 00":
            places.append(run.span())
    for cue in _LETTERED:
        places += [(at, at + len(cue)) for at in note.find(cue, shape)]
    for start, end in places:
        from .number_formats import find_near

        yield from find_near(note, start, end)
