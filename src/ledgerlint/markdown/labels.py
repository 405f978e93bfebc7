"""Lines such as `- **Name:** value`."""

from collections.abc import Iterable
from typing import NamedTuple

from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import BULLET, pattern, wording

_LABEL = pattern(
    rf"(?m)^(?:{BULLET}[ \t]++)?(?:(\*\*|__|\*|_)([^*_\n]{{1,40}}?)(?::\1|\1:)|([^\W\d_][\w '’]{{0,30}}):(?=\s))"
)


class Labelled(NamedTuple):
    name: str
    """As the format spells it."""
    start: int
    label_start: int
    label_end: int
    value_start: int
    end: int
    value: str


def labelled(document: Document, start: int, end: int, names: Iterable[str]) -> list[Labelled]:
    """The `- **Name:** value` lines in a range. A value runs to the next such line."""
    known = {wording(name): name for name in names}
    matches = [
        (known[label], match)
        for match in _LABEL.finditer(document.text, start, end)
        if (label := wording(match[2] or match[3])) in known and not document.outline.in_code(match.start())
    ]
    if any(match[1] for _, match in matches):  # Among emphasised labels, a bare `date:` is pasted text.
        matches = [
            (name, match) for name, match in matches if match[1] or match.start(3) > match.start() or match[3] == name
        ]
    stops = [match.start() for _, match in matches[1:]] + [end]
    return [
        Labelled(name, m.start(), *m.span(2 if m[2] else 3), m.end(), stop, document.text[m.end() : stop].strip())
        for (name, m), stop in zip(matches, stops, strict=False)
    ]
