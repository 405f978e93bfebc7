"""Reading JSON that may have comments, and editing it in place so that the rest keeps its layout."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from ledgerlint.markdown.text import line_start, pattern

Path = Sequence[str | int]
_SKIPPED = pattern(r"[\s,:]*")
_INDENT = pattern(r"[ \t]*")
_FIRST_INDENT = pattern(r'\n([ \t]+)"')
_STRING_OR_COMMENT = pattern(r'"(?>[^"\\\n]|\\.)*+"|(//.*|/\*(?s:.*?)\*/)')
_NOT_LINE_FEED = pattern(r"[^\n]")


class _Member(NamedTuple):
    key: str | int
    start: int
    value: int
    end: int


def without_comments(text: str) -> str:
    """Spaces take their place, so that all offsets stay the same."""
    return _STRING_OR_COMMENT.sub(lambda match: _NOT_LINE_FEED.sub(" ", match[0]) if match[1] else match[0], text)


def value_of(text: str) -> Any:
    """A text with no value yet counts as an empty object."""
    plain = without_comments(text)
    return json.loads(plain) if plain.strip() else {}


def _skip(text: str, offset: int) -> int:
    match = _SKIPPED.match(text, offset)
    return match.end() if match else offset


def _members(text: str, opening: int) -> tuple[list[_Member], int]:
    """Those of an object or an array, and the offset of its closing bracket."""
    decoder, members = json.JSONDecoder(), list[_Member]()
    start = _skip(text, opening + 1)
    while text[start] not in "]}":
        key, value = len(members), start
        if text[opening] == "{":
            key, value = decoder.raw_decode(text, start)
            value = _skip(text, value)
        members.append(_Member(key, start, value, decoder.raw_decode(text, value)[1]))
        start = _skip(text, members[-1].end)
    return members, start


def _find(text: str, path: Path) -> int:
    offset = _skip(text, 0)
    for key in path:
        offset = next(member.value for member in reversed(_members(text, offset)[0]) if member.key == key)
    return offset


def added(text: str, path: Path, value: object, key: str | None = None) -> str:
    """The text with a last member added to the array, or under `key` to the object, at `path`."""
    if not without_comments(text).strip():
        text = f"{text.rstrip()}\n{{}}\n" if text.strip() else "{}\n"
    plain = without_comments(text)
    opening = _find(plain, path)
    members, closing = _members(plain, opening)
    first, own = _FIRST_INDENT.search(plain), _INDENT.match(text, line_start(text, opening))
    step, outer = first[1] if first else "  ", own[0] if own else ""
    written = "\n" + (f"{json.dumps(key)}: " if key else "") + json.dumps(value, indent=step)
    written = written.replace("\n", f"\n{outer}{step}")
    # It goes below any comments, which so stay beside what they speak of.
    end = len(text[:closing].rstrip())
    if members:
        return f"{text[: members[-1].end]},{text[members[-1].end : end]}{written}{text[end:]}"
    return f"{text[:end]}{written}\n{outer}{text[closing:]}"


def removed(text: str, path: Path) -> str:
    """The text without the member at `path`, and without each container below the top that this leaves empty."""
    plain = without_comments(text)
    opening = _find(plain, path[:-1])
    members, closing = _members(plain, opening)
    member = next(member for member in reversed(members) if member.key == path[-1])
    before, after = text[: member.start], text[member.end :]
    if member is not members[-1]:
        comma = plain.index(",", member.end)
        return before + (text[member.end : comma] + text[comma + 1 :]).lstrip()
    if len(members) > 1:
        comma = plain.rindex(",", 0, member.start)
        before = text[:comma] + text[comma + 1 : member.start]
    elif not (text[opening + 1 : member.start] + text[member.end : closing]).strip():
        return removed(text, path[:-1]) if path[:-1] else text[: opening + 1] + text[closing:]
    # What follows must not end up in a comment on the line above.
    follows_comment = len(text[: member.start].rstrip()) > len(plain[: member.start].rstrip())
    shares_line = bool(after.partition("\n")[0].strip())
    return before + after if follows_comment and shares_line else before.rstrip() + after
