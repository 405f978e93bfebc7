"""The one mask that keeps a secret's value out of all output.

A run has one `Mask`. It learns each value that a scan finds, and the terminal, JSON, the HTML report and
`api.check` all pass their text through it.
"""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ledgerlint.markdown.links import anchor_of, percent_decode
from ledgerlint.markdown.text import occurrences, pattern, slug, splice
from ledgerlint.secrets.model import Match, marker

_SHORTEST_DISTINCTIVE = 8
_ENDING = 4
_FEW = 64
_MOST_REPEATED = 200
"""Each value costs a pass over the text."""
STARS = "********"
_COULD_BE_A_NAME = pattern(r"\D*|[a-z._-]*\d{0,4}[a-z._-]*")


class Values:
    """A set of values, each with the match that found it."""

    def __init__(self) -> None:
        self._matches: dict[str, Match] = {}
        self._lengths: dict[str, set[int]] = {}
        """Those of the values with each ending. The shortest values count as having none."""

    def __len__(self) -> int:
        return len(self._matches)

    def add(self, value: str, match: Match) -> None:
        if value not in self._matches:
            self._matches[value] = match
            self._lengths.setdefault(value[-_ENDING:] if len(value) >= _ENDING else "", set()).add(len(value))

    def replaced(self, text: str, cover: Callable[[str, str], str]) -> str:
        """The text with `cover(value, kind)` in the place of each value."""
        found = self.added_to(text, (), in_words=True)
        return splice(text, [(start, end, cover(text[start:end], kind)) for start, end, kind, *_ in found])

    def added_to(self, text: str, matches: Iterable[Match], in_words: bool = False) -> list[Match]:
        """The sorted matches, and one more for each value outside them: as a word of its own, unless `in_words`."""
        found = list(matches)
        for start, end in sorted(self._spans(text), key=lambda span: (span[0] - span[1], span)):  # The longest first.
            before = bisect_left(found, end, key=lambda match: match.start) - 1
            edges = "" if in_words else text[start - 1 : start] + text[end : end + 1]
            if not any(e.isascii() and e.isalnum() for e in edges) and (before < 0 or found[before].end <= start):
                insort(found, self._matches[text[start:end]]._replace(start=start, end=end))
        return found

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        if len(self._matches) <= _FEW:
            return ((start, start + len(value)) for value in self._matches for start in occurrences(text, value))
        # Searching for each of very many values would take quadratic time.
        endings = ((end, ending) for end in range(1, len(text) + 1) for ending in ("", text[end - _ENDING : end]))
        spans = ((end - length, end) for end, ending in endings for length in self._lengths.get(ending, ()))
        return ((start, end) for start, end in spans if start >= 0 and text[start:end] in self._matches)


def is_distinctive(value: str) -> bool:
    """Whether the value is unlikely to mean something else elsewhere, as a plain word or number may."""
    return len(value) >= _SHORTEST_DISTINCTIVE and not value.isalpha() and not value.isdigit()


def spellings(value: str) -> list[str]:
    """The value, and how a message may quote it: a line of a key, decoded by YAML or a link, or as an anchor."""
    forms = [*value.split("\n"), percent_decode(value), value.replace("\\", "")]
    forms += [form.replace("''", "'") for form in forms]
    forms += filter(is_distinctive, (value.lower(), anchor_of(value), slug(value)))
    # A key's first and last lines are the same in every key, and give nothing away.
    return [value, *(form.strip() for form in forms if "-----" not in form and len(form.strip()) >= _ENDING)]


def with_repeats(text: str, matches: list[Match]) -> list[Match]:
    """The matches, and one for each other place in the text that has one of their credentials."""
    credentials = Values()
    for match in matches:
        if not match.personal and len(credentials) < _MOST_REPEATED and is_distinctive(text[match.start : match.end]):
            credentials.add(text[match.start : match.end], match)
    return credentials.added_to(text, matches)


class Mask:
    def __init__(self) -> None:
        self._everywhere = Values()
        """Credentials that mean nothing else, and so are hidden wherever they stand."""
        self._unmistakable = Values()
        """Those of them that cannot be a name such as `shop2024`, so that a copy in any file is a finding."""
        self._by_source: dict[str, Values] = {}
        """All that was found in a file. A home folder's name or a weak password may be a common word elsewhere."""
        self.knows_all = False
        """Every ledger file has been scanned."""

    @property
    def knows_credentials(self) -> bool:
        return bool(self._everywhere)

    def learn(self, source: str, text: str, matches: Iterable[Match], credentials: Iterable[Match]) -> None:
        """Remember the values in a file. `credentials` are the matches that count for every other text too."""
        for match in matches:
            for form in spellings(text[match.start : match.end]):
                self._by_source.setdefault(source, Values()).add(form, match)
        for match in credentials:
            value = text[match.start : match.end]
            for form in filter(is_distinctive, spellings(value)):
                self._everywhere.add(form, match)
            if is_distinctive(value) and not _COULD_BE_A_NAME.fullmatch(value):
                self._unmistakable.add(value, match)

    def with_copies(self, text: str, matches: list[Match]) -> list[Match]:
        """The matches, and one for each copy of a credential that another file gives away."""
        return self._unmistakable.added_to(text, matches)

    def hide(self, text: str, *sources: str) -> str:
        """Text to show, with every line still in its place. `sources` are the files that it was taken from."""
        for values in (*filter(None, map(self._by_source.get, sources)), self._everywhere):
            text = values.replaced(text, lambda value, kind: stars_for(value))
        return text

    def redact(self, text: str) -> str:
        """Text to store, with a marker in the place of each known credential."""
        return self._everywhere.replaced(text, lambda value, kind: marker(kind))


def stars_for(value: str) -> str:
    return STARS + "\n" * value.count("\n")


_CURRENT: ContextVar[Mask] = ContextVar("mask")


def current_mask() -> Mask:
    return _CURRENT.get(None) or Mask()


@contextmanager
def masking() -> Iterator[None]:
    """A run with a mask of its own. Each entry point opens one."""
    token = _CURRENT.set(Mask())
    try:
        yield
    finally:
        _CURRENT.reset(token)
