"""A text under scan, with the views of it that make searching cheap.

Each view has one byte for each character, so an offset means the same in all of them. Detectors look
for a literal in a view, and only then compile a pattern and run it on a bounded stretch of the text.
That keeps start-up short and time linear.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property

DIGITS = "0123456789"
LOWER = "abcdefghijklmnopqrstuvwxyz"
UPPER = LOWER.upper()
ALPHANUMERIC = DIGITS + LOWER + UPPER


@cache
def regex(pattern: str) -> re.Pattern[str]:
    """The pattern, compiled at first use. Its classes are ASCII, which compiles and runs faster."""
    return re.compile(pattern, re.ASCII)


def word_set(words: str) -> frozenset[str]:
    """The words of a whitespace-separated list."""
    return frozenset(words.split())


def translation(**classes: str) -> bytes:
    """A table that turns each listed character into the letter that names its class, the rest into spaces."""
    table = bytearray(b" " * 256)
    for letter, members in classes.items():
        for code in members.encode():
            table[code] = ord(letter)
    return bytes(table)


class Note:
    """The text, as bytes (`?` outside ASCII), and as lower-case bytes."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.ascii = text.encode("ascii", "replace")
        self.folded = self.ascii.lower()

    @cached_property
    def shape(self) -> bytes:
        """The text with `0` for every digit, `a` for every small letter and `A` for every capital."""
        return self.ascii.translate(bytes.maketrans(ALPHANUMERIC.encode(), b"0" * 10 + b"a" * 26 + b"A" * 26))

    def find(self, cue: bytes, view: bytes | None = None) -> Iterator[int]:
        """Every offset of the cue in a view, by default the lower-case one."""
        view = self.folded if view is None else view
        at = view.find(cue)
        while at >= 0:
            yield at
            at = view.find(cue, at + len(cue))

    def before(self, at: int, limit: int) -> str:
        """Up to `limit` characters of the same line that end at the offset."""
        return self.text[max(0, at - limit) : at].rpartition("\n")[2]

    def after(self, at: int, limit: int) -> str:
        """Up to `limit` characters of the same line that start at the offset."""
        return self.text[at : at + limit].partition("\n")[0].rstrip("\r")
