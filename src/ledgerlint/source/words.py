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


def words_in(text: str) -> set[str]:
    """Each identifier. One with hyphens counts as a whole and in parts."""
    data = text.encode(errors="replace")
    found = {*split_words(data), *(word.strip(b"-") for word in data.translate(_AND_HYPHENS).split())}
    return {word.decode() for word in found}


class Wanted:
    """Names to look for. One that is not a single word, such as a file's name, is found as it is written."""

    def __init__(self, names: Iterable[str]) -> None:
        self.left = set(names)
        self._spelled = {name: name.encode(errors="replace") for name in self.left}
        self._parts = {name: split_words(spelled) for name, spelled in self._spelled.items()}
        self._by_part: dict[bytes, set[str]] = defaultdict(set)
        for name, parts in self._parts.items():
            self._by_part[max(parts, key=len, default=b"")].add(name)

    def those_in(self, data: bytes) -> set[str]:
        """Those that may be in a text, comments and all."""
        if len(self.left) <= _FEW and not any(self._spelled[name] in data for name in self.left):
            return set()
        words = set(split_words(data))
        likely = (name for part in self._by_part.keys() & words for name in self._by_part[part] & self.left)
        return {name for name in likely if words.issuperset(self._parts[name]) and self._spelled[name] in data}

    def take(self, path: str, data: bytes) -> set[str]:
        """Those that the file's code has. They are not looked for again."""
        if not self.those_in(data):
            return set()
        code = without_comments(path, data)
        found = {name for name in self.those_in(code) if _is_whole_in(code, self._spelled[name])}
        self.left -= found
        return found


def _is_whole_in(code: bytes, name: bytes) -> bool:
    """`--dry-run` is not in `--dry-run-all`. A single word also counts as a part of such a name."""
    return split_words(name) == [name] or re.search(re.escape(name) + rb"(?![\w-])", code) is not None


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
