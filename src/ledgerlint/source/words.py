"""The names that a file's code has, leaving its comments out. It works on bytes, which is several times quicker."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from ledgerlint.markdown.text import pattern

SHORTEST = 4
_FEW = 20
"""Searching a file for so few words is quicker than splitting it."""
_OF_WORDS = bytes(b if chr(b).isalnum() or b == ord("_") or b > 127 else ord(" ") for b in range(256))
_AND_HYPHENS = _OF_WORDS[: ord("-")] + b"-" + _OF_WORDS[ord("-") + 1 :]
# Each marker must start a word, or a URL and a glob would open a comment.
_SLASHES = rb"//(?<!\S//).*|/\*(?<![^\s{(]/\*)[\s*!](?s:.*?)(?:\*/|\Z)"
_HASH = rb"#(?<!\S#)(?:[ \t#].*|(?<![^\n]#).*)"
# Each choice starts with a plain character, which lets the search skip ahead.
_DOCSTRING = b"|".join(before + rb'\s*+r?"""(?s:.*?)"""' for before in (rb":[ \t]*\n", rb"\n\n"))
_COMMENTS = {
    "py pyi": _HASH + b"|" + _DOCSTRING,
    "sh bash zsh fish bats rb pl r ex exs nix ps1 mk yml yaml toml cfg ini conf properties just": _HASH,
    "sql lua hs elm": rb"--(?<!\S--)[ \t-].*",
    "html xml vue svelte": rb"<!--(?s:.*?)(?:-->|\Z)|" + _SLASHES,
    "php tf hcl": _HASH + b"|" + _SLASHES,
    "clj el lisp scm": rb";(?<!\S;).*",
}
_HUMP = pattern(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z\d]+")
_DISTINCTIVE = pattern(r"[^\W_][_-]+[^\W_]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}")


def without_comments(path: str, data: bytes) -> bytes:
    name = path.rpartition("/")[2]
    comments = _comments(name.rpartition(".")[2].lower() if "." in name[1:] else "sh")
    return comments.sub(b" ", b"\n\n" + data).removeprefix(b"\n\n")  # The blank line is for a docstring at the top.


@cache
def _comments(suffix: str) -> re.Pattern[bytes]:
    return re.compile(next((source for known, source in _COMMENTS.items() if suffix in known.split()), _SLASHES))


def split_words(data: bytes) -> list[bytes]:
    return data.translate(_OF_WORDS).split()


def longest_word(name: str) -> bytes:
    return max(split_words(name.encode(errors="replace")), key=len, default=b"")


def words_in(text: str) -> set[str]:
    """Each identifier. One with hyphens counts as a whole and in parts."""
    data = text.encode(errors="replace")
    found = {*split_words(data), *(word.strip(b"-") for word in data.translate(_AND_HYPHENS).split())}
    return {word.decode() for word in found}


class Wanted:
    """Names to look for. One that is not a single word, such as a file's name, is found as it is written."""

    def __init__(self, names: Iterable[str]) -> None:
        self.left = {name: name.encode(errors="replace") for name in names}
        self._by_part: dict[bytes, list[str]] = defaultdict(list)
        for name in self.left:
            self._by_part[longest_word(name)].append(name)
        self._parts = set(self._by_part)

    def those_in(self, data: bytes) -> set[str]:
        """Those that a text has, comments and all."""
        if len(self.left) <= _FEW:
            return {name for name, spelled in self.left.items() if spelled in data and _is_whole_in(data, spelled)}
        parts = self._parts.intersection(split_words(data))
        likely = ((part, name) for part in parts for name in self._by_part[part] if name in self.left)
        return {name for part, name in likely if part == self.left[name] or _is_whole_in(data, self.left[name])}

    def take(self, path: str, data: bytes) -> set[str]:
        """Those that the file's code has. They are not looked for again."""
        code = without_comments(path, data) if (there := self.those_in(data)) else b""
        found = {name for name in there if _is_whole_in(code, self.left[name])}
        for name in found:
            del self.left[name]
        return found


def _is_whole_in(data: bytes, name: bytes) -> bool:
    """`--dry-run` is not in `--dry-run-all`. A single word also counts as a part of such a name."""
    goes_on, at = _OF_WORDS if split_words(name) == [name] else _AND_HYPHENS, -1
    while name and (at := data.find(name, at + 1)) >= 0:
        before = data[at - 1 : at] if split_words(name[:1]) else b""
        if not split_words(before) and not data[at + len(name) : at + len(name) + 1].translate(goes_on).strip():
            return True
    return False


def is_distinctive(name: str) -> bool:
    """Whether a name is made of several words, and so is no word of English."""
    return bool(_DISTINCTIVE.search(name))


def parts_of(name: str) -> list[str]:
    return [part.lower() for part in _HUMP.findall(name)]


def spellings(name: str) -> set[str]:
    """The name in each case that a serializer or an option parser may give it."""
    parts = parts_of(name) or [name]
    pascal = "".join(map(str.capitalize, parts))
    return {name, "_".join(parts), "-".join(parts), "_".join(parts).upper(), pascal, pascal[0].lower() + pascal[1:]}
