"""Small operations on strings that parsers, rules and formats share."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, cast


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source = source
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, value)
        return value


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """A regular expression that is compiled on first use, so that importing its module is free.

    A group that repeats possessively must be atomic, as in `(?>ab|c)*+`. Before 3.11.5, Python matches others wrongly.
    """
    return cast(re.Pattern[str], _LazyPattern(source, flags))


@cache
def ascii_pattern(source: str) -> re.Pattern[str]:
    """A `pattern` with ASCII classes, cached so that it can be written where it is used."""
    return pattern(source, re.ASCII)


DASH = r"(?:—|–|-{1,3})"
BULLET = r"[-*+]"
LETTER = r"[^\W_\u2e80-\ua4cf\uf900-\ufaff]"
"""Part of a longer word. Chinese and Japanese put no spaces between words, so each of their characters is one."""
_WORD = pattern(r"[^\W_]+")
_ESCAPE = pattern(r"\\([!-/:-@\[-`{-~])")


def lines(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, str]]:
    """Each line's offset and text. Only a line feed ends a line, as in an editor."""
    stop = len(text) if end is None else end
    while start < stop:
        newline = text.find("\n", start, stop)
        newline = stop if newline < 0 else newline
        yield start, text[start:newline]
        start = newline + 1


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    """The offset of the line feed that ends the line, or of the end of the text."""
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def next_line(text: str, offset: int) -> int:
    return min(line_end(text, offset) + 1, len(text))


def content_end(text: str, start: int, end: int) -> int:
    """The end of the last line in a range that is not blank, with its line feed."""
    return min(end, next_line(text, start + len(text[start:end].rstrip())))


def count_lines(text: str) -> int:
    return text.count("\n") + (bool(text) and not text.endswith("\n"))


def occurrences(text: str, literal: str, start: int = 0) -> Iterator[int]:
    while (start := text.find(literal, start)) >= 0:
        yield start
        start += len(literal)


def one_line(text: str) -> str:
    return " ".join(text.split())


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def words(text: str) -> list[str]:
    return _WORD.findall(nfc(text).casefold())


def wording(text: str) -> str:
    """The words alone: no letter case, punctuation or spacing."""
    return " ".join(words(text))


def slug(text: str) -> str:
    return "-".join(words(text))


def unescape(text: str) -> str:
    return _ESCAPE.sub(r"\1", text) if "\\" in text else text


def unstyled(text: str) -> str:
    """Text without what a formatter may change: escapes, emphasis marks and spacing."""
    return "".join(nfc(text).replace("\\", "").replace("*", "").replace("_", "").split())


def missing_line_feed(text: str, end: int | None = None) -> str:
    """The line feed that the text, or the part of it up to `end`, needs before another line can follow."""
    end = len(text) if end is None else end
    return "" if not end or text[end - 1] == "\n" else "\n"


def gap_after(text: str) -> str:
    """The line feeds that must follow `text` for a blank line to come before whatever is next."""
    if not text or text.endswith("\n\n"):
        return ""
    return "\n" if text.endswith("\n") else "\n\n"


def insert_block(text: str, offset: int, block: str) -> str:
    """Put lines in at the start of a line, with a blank line on both sides."""
    before, after = text[:offset], text[offset:]
    closing = "\n" if after and not after.startswith("\n") else ""
    return before + gap_after(before) + block.rstrip("\n") + "\n" + closing + after


def splice(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """Apply edits. Insertions at one offset keep their order, and only deletions may overlap."""
    parts, position = [], 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        parts += [text[position:start], new]
        position = max(position, end)
    return "".join([*parts, text[position:]])


def closest(word: str, choices: Iterable[str]) -> str:
    """A suggestion to end a message with, or nothing."""
    from difflib import get_close_matches

    matches = get_close_matches(word, sorted(choices), n=1)
    return f" Did you mean `{matches[0]}`?" if matches else ""
