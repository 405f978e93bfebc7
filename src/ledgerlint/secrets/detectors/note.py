"""A text under scan, with the views of it that make searching cheap.

An offset means the same in all views. Detectors look for a cue in a view, and only then compile a pattern and run
it on a bounded stretch of the text. That keeps start-up short and time linear.
"""

import re
from bisect import bisect_left
from functools import cache, cached_property
from string import ascii_letters, digits

from ledgerlint.markdown.text import ascii_pattern

ALPHANUMERIC = digits + ascii_letters
_SHAPES = bytes.maketrans(ALPHANUMERIC.encode(), b"0" * 10 + b"a" * 26 + b"A" * 26)


def word_set(words: str) -> frozenset[str]:
    """The words of a whitespace-separated list."""
    return frozenset(words.split())


def translation(members: str) -> bytes:
    """A table for `bytes.translate` that turns these characters into `x`, and all others into spaces."""
    return bytes(ord("x" if chr(code) in members else " ") for code in range(256))


def overlaps(spans: list[tuple[int, int]], start: int, end: int) -> bool:
    """Whether one of the sorted spans reaches into this one."""
    index = bisect_left(spans, (end, 0))
    return index > 0 and spans[index - 1][1] > start


_RUN = translation(ALPHANUMERIC + "_-+/=.~:%@$!\\")
_STRETCH = translation(ALPHANUMERIC)
_SHORTEST_RUN = 16


def _is_jumbled(shape: bytes) -> bool:
    """Whether case and digits alternate more than they do in words, paths, slugs and identifiers."""
    turns = shape.count(b"a0") + shape.count(b"0A") + shape.count(b"A0")
    if b"A" in shape:
        turns += shape.count(b"aAA") + shape.count(b"AaA")
    if not turns:
        return b"a" * 20 in shape or b"A" * 20 in shape
    # A timestamp has turns too, but no stretch of six.
    stretch = 6 if turns > 2 or (turns > 1 and b"aA" in shape) else _SHORTEST_RUN
    return b"x" * stretch in shape.translate(_STRETCH)


class Note:
    def __init__(self, text: str) -> None:
        self.text = text
        self.ascii = text.encode("ascii", "replace")
        self.folded = self.ascii.lower().decode()
        """In lower case, with `?` for whatever is not ASCII."""
        self.shape = self.ascii.translate(_SHAPES)
        """With `0` for every digit, `a` for every small letter and `A` for every capital."""

    @cached_property
    def random_runs(self) -> list[tuple[int, int]]:
        """The long runs without a space that could hold a generated value. Most notes have next to none."""
        shape = self.shape
        runs = map(re.Match.span, re.finditer(b"x" * _SHORTEST_RUN + b"x*", self.ascii.translate(_RUN)))
        is_jumbled = cache(_is_jumbled)
        return [(start, end) for start, end in runs if is_jumbled(shape[start:end])]

    def find(self, cue: str) -> list[int]:
        """Each offset at which a pattern matches the folded text. It must start with a literal, to be fast."""
        return [hit.start() for hit in ascii_pattern(cue).finditer(self.folded)]

    def before(self, at: int, limit: int) -> str:
        """Up to `limit` characters of the same line that end at the offset."""
        return self.text[max(0, at - limit) : at].rpartition("\n")[2]

    def after(self, at: int, limit: int) -> str:
        """Up to `limit` characters of the same line that start at the offset."""
        return self.text[at : at + limit].partition("\n")[0].rstrip("\r")
