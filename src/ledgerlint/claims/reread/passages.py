"""The smallest pieces of the notes that can be read alone, and which of them have a word. Nothing is parsed."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ledgerlint.source.words import is_distinctive, parts_of

MOST_LINES = 12
_LOWER_CASE_WORDS = bytes(b if b > 127 else ord(chr(b).lower() if chr(b).isalnum() else " ") for b in range(256))
_OPENING = re.compile(rb"[ \t>]*+(?:(?P<fence>```|~~~)|(?P<heading>#+ )|(?P<item>[-*+] |\d+[.)] |\|)|(?P<blank>\r?$))")
_HEADER = re.compile(rb"(?s)---\r?\n.*?\n---\r?\n")


class Passage(NamedTuple):
    """A paragraph, a list item, a table's row or a line of a code block."""

    path: str
    line: int
    end_line: int
    data: bytes
    group: tuple[str, int]
    """The file and first line of its list, table or code block, or else its own."""


def read_passages(path: str, data: bytes) -> Iterator[Passage]:
    lines, in_fence = data.split(b"\n"), False
    first = group = 0
    is_listed = False
    header = _HEADER.match(data)
    for number, line in islice(enumerate([*lines, b""], 1), header[0].count(b"\n") if header else 0, None):
        opening = _OPENING.match(line)
        sort = opening.lastgroup if opening else None
        if first and (sort or in_fence or number - first >= MOST_LINES):
            yield Passage(path, first, number - 1, b"\n".join(lines[first - 1 : number - 1]), (path, group))
            first = 0
        if sort == "fence":
            in_fence, is_listed = not in_fence, False
        elif sort == "heading" and not in_fence:
            is_listed = False
        elif not first and sort != "blank":
            is_member = in_fence or sort == "item"
            first, group, is_listed = number, group if is_listed and is_member else number, is_member


class Passages:
    def __init__(self, notes: Mapping[str, bytes]) -> None:
        self.all = [passage for path, data in notes.items() for passage in read_passages(path, data)]
        self._texts = [passage.data.translate(_LOWER_CASE_WORDS) for passage in self.all]
        self._holders: dict[bytes, set[int]] = {}
        self._named: dict[str, set[int]] = {}
        self._common = math.log(len(self.all) / 10 + 4)

    def look_up(self, names: Iterable[str]) -> None:
        """Find the words of these names, in one pass. Other words count as absent."""
        wanted = {word for name in set(names) for words in _spellings(name) for word in words} - self._holders.keys()
        self._holders.update((word, set()) for word in wanted)
        for index, text in enumerate(self._texts):
            for word in wanted.intersection(text.split()):
                self._holders[word].add(index)

    def with_word(self, word: str) -> set[int]:
        return self._holders.get(word.encode(errors="replace"), set())

    def naming(self, name: str) -> set[int]:
        """The passages that have a name, as it is or as separate words."""
        if name not in self._named:
            found = self._named[name] = set()
            for words in _spellings(name):
                likely = set.intersection(*(self._holders.get(word, set()) for word in words))
                found.update(
                    i for i in likely if len(words) == 1 or b" ".join(words) in b" ".join(self._texts[i].split())
                )
        return self._named[name]

    def rarity(self, holders: Collection[int]) -> float:
        """1 for what one passage has, and 0 for what one in ten has."""
        return max(0.0, 1 - math.log(len(holders)) / self._common) if holders else 0.0

    def length(self, index: int) -> int:
        """About how many words a passage has."""
        return len(self._texts[index]) // 7

    def as_code(self, name: str, index: int) -> float:
        """How surely a passage means a name of the code, and not a word of English."""
        data = self.all[index].data
        at = data.find(name.encode(errors="replace"))
        if is_distinctive(name):
            return 1.0 if at >= 0 else 0.7
        at = at if at >= 0 else data.find(name.lower().encode(errors="replace"))
        return 0.7 if at >= 0 and (data.count(b"`", 0, at) % 2 or data.startswith(b"/", at + len(name))) else 0.3


def _spellings(name: str) -> set[tuple[bytes, ...]]:
    forms = (name,) if name.islower() else (name, " ".join(parts_of(name)))
    return {tuple(form.encode(errors="replace").translate(_LOWER_CASE_WORDS).split()) for form in forms} - {()}
