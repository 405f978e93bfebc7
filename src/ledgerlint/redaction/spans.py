"""Read the value that starts at an offset, quoted or bare."""

from typing import NamedTuple

from .note import regex

_CLOSERS = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "«": "»", '\\"': '\\"', "**": "**", "``": "``"}
_CLOSERS["<code>"] = "</code>"
_LONGEST_QUOTED = 4000
_LONGEST_BARE = 300
# A bare value can hold `&`, `;` and `,`, unless the next parameter follows.
_BARE = (
    r"(?:[^\s\"'`<&;,|\\”]++|[&;,](?![A-Za-z_][\w .-]{0,30}=|amp;)|\\[^nr\"\s]"
    r"|['|<](?=[\w!@#$%^&*+=-])(?!s\b|br\b))++"
)


class Value(NamedTuple):
    """A value without its quotes."""

    start: int
    end: int
    text: str
    quote: str
    """What opened it, or nothing."""
    after: int
    """The offset after its closing quote."""


def read_value(text: str, at: int) -> Value | None:
    """The value at the offset. A bare one ends at a space and loses the punctuation around it."""
    for quote in (text[at : at + 6], text[at : at + 2], text[at : at + 1]):
        if quote in _CLOSERS:
            return _quoted(text, at + len(quote), quote) or _bare(text, at + len(quote))
    return _bare(text, at)


def _quoted(text: str, start: int, quote: str) -> Value | None:
    closer = _CLOSERS[quote]
    end = text.find(closer, start, start + _LONGEST_QUOTED)
    while end > start and quote == '"' and text[end - 1] == "\\" and text[end - 2] != "\\":
        end = text.find(closer, end + 1, start + _LONGEST_QUOTED)
    while end > start and text.startswith("''", end):
        end = text.find(closer, end + 2, start + _LONGEST_QUOTED)
    if end < 0 or "\n" in text[start:end]:
        return None
    after = end + len(closer)
    if end - start > 2 and _CLOSERS.get(text[start]) == text[end - 1]:
        start, end = start + 1, end - 1
    return Value(start, end, text[start:end], quote, after)


def _bare(text: str, start: int) -> Value | None:
    hit = regex(_BARE).match(text, start, start + _LONGEST_BARE)
    if not hit:
        return None
    value = hit[0]
    if len(value) == _LONGEST_BARE and not regex(r"[:=]\w").search(value):
        # Only a generated token is this long. Stopping at `=` and `:` keeps runs of assignments linear.
        rest = regex(r"[\w+/%.-]*+=*+").match(text, hit.end(), start + 50 * _LONGEST_QUOTED)
        value += rest[0] if rest else ""
    if "|" in value and "|" in text[max(0, start - 200) : start].rpartition("\n")[2]:
        value = value.partition("|")[0]
    value = value.partition("](")[0].removesuffix("-->").removesuffix("**")
    while value and (value[-1] in ".,;:" or _is_unopened(value)) and not value.endswith("..."):
        value = value[:-1]
    return Value(start, start + len(value), value, "", start + len(value)) if value else None


def _is_unopened(value: str) -> bool:
    opener = {")": "(", "]": "[", "}": "{", ">": "<"}.get(value[-1])
    return opener is not None and value.count(opener) < value.count(value[-1])
