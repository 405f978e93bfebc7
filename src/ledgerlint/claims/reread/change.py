"""What a change to the code tells of the words that a note may use."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

from ledgerlint.markdown.text import pattern
from ledgerlint.repo import paths
from ledgerlint.repo.git import Git
from ledgerlint.repo.snapshot import Source
from ledgerlint.repo.states import State
from ledgerlint.source.definitions import definitions
from ledgerlint.source.files import is_product
from ledgerlint.source.patches import FilePatch
from ledgerlint.source.words import is_distinctive, parts_of

_TOKEN = pattern(r"\d++(?>[._]\d++)*+|[^\W\d]\w*+(?>-\w++)*+")
_STATEMENT = pattern(r"\s*+(?:import|from|use|if|else|elif|for|while|try|except|with|return|await|let|assert)\b")
_KEYWORDS = ("async", "class", "const", "def", "enum", "export", "func", "function", "pub", "self", "struct", "type")
_MOST_LINES = 4000
_LONGEST_LINE = 300
_LARGEST_PAIRED_HUNK = 12
_MOST_NEIGHBOURS = 40
_MOST_NEWCOMERS = 60


class Swap(NamedTuple):
    """A line that stays the same but for a word or a number."""

    path: str
    old: str
    new: str
    keys: frozenset[str]
    """The line's other words."""
    line: str


class Newcomer(NamedTuple):
    """A new file or line among others of its kind."""

    name: str
    neighbours: list[str]
    """The nearest first."""
    place: str
    """The folder, with a slash at its end, or the file."""


class Change:
    def __init__(
        self,
        patch: Sequence[FilePatch],
        before: Mapping[str, Source | None],
        under: Callable[[str], Collection[str]],
        read: Callable[[str], bytes],
        count_files: Callable[[Collection[str]], Mapping[str, int]],
    ) -> None:
        """`under` lists a folder and `read` gives a file, after the change. `count_files` searches today's code."""
        self.patch = [file for file in patch if is_product(file.path)]
        self._before, self._under, self._read, self.count_files = before, cache(under), cache(read), count_files
        self.files = [path for path in before if is_product(path)]
        self._removed, added, places = _tokens(self.patch)
        self.lost = {word: at for word, at in places.items() if word not in added and len(word) > 2 and word[0] > "9"}
        """The words that are on a removed line and on no added one, each with such a line and its file."""
        self.words = _split(self._removed), _split(added)
        """Those of the removed and of the added lines."""

    @classmethod
    def pending(cls, git: Git, state: State, patch: Sequence[FilePatch], staged: bool) -> "Change":
        """The change that leads to a snapshot."""
        snapshot, count = state.snapshot, partial(count_files, git, staged)
        return cls(patch, state.pending.before, snapshot.under, snapshot.read_or_empty, count)

    @cached_property
    def functions(self) -> list[str]:
        """The names of the functions and classes that it edits the inside of."""
        files = self.patch[:_MOST_NEWCOMERS]
        lines = {(file.path, hunk.above) for file in files for hunk in file.hunks[:_MOST_NEWCOMERS]}
        surest = (each for pair in lines for each in definitions(*pair)[:1])
        return sorted({each.name for each in surest if is_distinctive(each.name)})

    def is_gone(self, path: str) -> bool:
        return bool(self._before[path]) and path not in self._under(paths.parent(path))

    def still_has(self, word: str) -> bool:
        """Whether a lost word is elsewhere in its file."""
        return word.encode(errors="replace") in self._read(self.lost[word][0])

    @cached_property
    def swaps(self) -> list[Swap]:
        hunks = ((file.path, hunk) for file in self.patch for hunk in file.hunks)
        small = (each for each in hunks if 0 < len(each[1].added) <= _LARGEST_PAIRED_HUNK >= len(each[1].removed))
        return list(dict.fromkeys(swap for path, hunk in small for swap in _swaps(path, hunk.removed, hunk.added)))

    @cached_property
    def newcomers(self) -> list[Newcomer]:
        found = {each.name: each for each in (*self._new_lines(), *self._new_files()) if len(each.neighbours) > 1}
        return list(found.values())[-_MOST_NEWCOMERS:]

    def _old_files(self, folder: str) -> Iterator[str]:
        return (paths.below(path, folder) for path in self._under(folder) if self._before.get(path, "") is not None)

    def _new_files(self) -> Iterator[Newcomer]:
        added = {path for path in self.files if self._before[path] is None}
        tops = set()
        for path in sorted(added)[:_MOST_NEWCOMERS]:  # A file in a new folder stands for that folder.
            while paths.parent(path) and not any(self._old_files(paths.parent(path))):
                path = paths.parent(path)
            tops.add(path)
        for path in sorted(tops):
            folder, name = paths.parent(path), paths.name(path).partition(".")[0]
            alike = (each for each in self._old_files(folder) if is_product(each) and ("/" in each) != (path in added))
            names = sorted({each.partition("/")[0].partition(".")[0] for each in alike} - {""})
            if name and name not in names:
                at = bisect_left(names, name)
                yield Newcomer(name, [*reversed(names[:at]), *names[at:]][:_MOST_NEIGHBOURS], f"{folder}/")

    def _new_lines(self) -> Iterator[Newcomer]:
        for file in (file for file in self.patch[:_MOST_NEWCOMERS] if self._before.get(file.old_path)):
            grown = (hunk for hunk in file.hunks if len(hunk.added) > len(hunk.removed))
            spans = [range(hunk.line - 1, hunk.line - 1 + len(hunk.added)) for hunk in grown]
            lines = self._read(file.path).decode(errors="replace").split("\n") if spans else []
            new = {number for span in spans for number in span}
            for span in spans[:8]:
                own = [number for number in span if number < len(lines) and _opens(lines[number])]
                found = _among(lines, min(own, key=lambda n: _depth(lines[n])), new) if own else None
                if found and found[0] not in self._removed:
                    yield Newcomer(*found, file.path)


def count_files(git: Git, staged: bool, names: Collection[str]) -> Mapping[str, int]:
    """How many source files have each name."""
    search = ("grep", "--cached" if staged else "--untracked", "-I", "-o", "-z", "-F", *(f"-e{name}" for name in names))
    rows = set(git.observe(*search).wait()[1].split("\n"))
    return Counter(name for path, _, name in (row.partition("\0") for row in rows) if is_product(path))


def _tokens(patch: list[FilePatch]) -> tuple[Counter[str], Counter[str], dict[str, tuple[str, str]]]:
    """Those of the removed lines, those of the added lines, and a file and line for each removed one."""
    removed, added, places, room = Counter[str](), Counter[str](), dict[str, tuple[str, str]](), _MOST_LINES
    for file in patch:
        old, new = ({line.strip()[:_LONGEST_LINE] for line in lines[:room]} for lines in (file.removed, file.added))
        room = max(room - len(old) - len(new), 40)
        for line in sorted(old - new):
            tokens = _TOKEN.findall(line)
            removed.update(tokens)
            places.update(dict.fromkeys(tokens, (file.old_path, line)))
        added.update(_TOKEN.findall(" ".join(new - old)))
    return removed, added, places


def _split(tokens: Counter[str]) -> Counter[str]:
    """In lower case, with identifiers split too."""
    words = Counter[str]()
    for token, count in tokens.items():
        words.update(dict.fromkeys({token.lower(), *parts_of(token)}, count))
    return words


def _swaps(path: str, removed: list[str], added: list[str]) -> Iterator[Swap]:
    new_lines = [_TOKEN.findall(line[:_LONGEST_LINE]) for line in added]
    for line in removed:
        old = _TOKEN.findall(line[:_LONGEST_LINE])
        new = max(new_lines, key=lambda tokens: len(set(old).intersection(tokens)))
        lost, gained = [each for each in old if each not in new], [each for each in new if each not in old]
        kept = [paths.stem(path), *(token for token in old if token in new)]
        keys = frozenset(part for token in kept for part in (token.lower(), *parts_of(token)))
        if kept[1:] and len(lost) == len(gained) <= min(3, len(old) - len(lost) + 1):
            pairs = (pair for pair in zip(lost, gained, strict=True) if pair[0][0].isdigit() == pair[1][0].isdigit())
            yield from (Swap(path, *pair, keys, line.strip()) for pair in pairs)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _opens(line: str) -> bool:
    """Whether a line may start a member of a list: it is no comment, decorator, bracket or statement."""
    return line.lstrip()[:1] not in "#/*@)}]{" and not _STATEMENT.match(line)


def _among(lines: list[str], number: int, new: set[int]) -> tuple[str, list[str]] | None:
    """The name on a line, and those on the old lines at the same depth of its block."""
    depth, siblings = _depth(lines[number]), list[list[str]]()
    for numbers in (range(number - 1, max(-1, number - 400), -1), range(number + 1, min(len(lines), number + 400))):
        for other in numbers:
            if len(siblings) >= _MOST_NEIGHBOURS or (lines[other].strip() and _depth(lines[other]) < depth):
                break
            if other not in new and _depth(lines[other]) == depth and _opens(lines[other]):
                siblings.append(_TOKEN.findall(lines[other][:_LONGEST_LINE]))
    own = _TOKEN.findall(lines[number][:_LONGEST_LINE])
    # A member is known by its first word that the others lack.
    counts = Counter(token for tokens in (own, *siblings) for token in set(tokens))
    name, *names = (
        next((t for t in tokens if counts[t] == 1 and t[0] > "9" and t not in _KEYWORDS), "")
        for tokens in (own, *siblings)
    )
    return (name, [each for each in names if len(each) > 2]) if len(name) > 2 else None
