"""The entries of a monthly file: dated paragraphs, or `###` sections."""

import itertools
import re

from ledgerlint.model import Entry
from ledgerlint.parsing.dates import DATE, read_date
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.text import BULLET, DASH, content_end, line_end, pattern

_OPENING = pattern(rf"(?m)^(?:{BULLET} +)?(?:\*\*)?({DATE})(?:\*\*)?([ \t]*+(?:{DASH}|:)[ \t]*+)(?=\S)(?!{DATE}\s*$)")
_ANY_DATE = pattern(DATE)


def openings(document: Document) -> list[re.Match[str]]:
    """Where dated entries start: group 1 is the date, group 2 the dash with its spaces."""
    found = _OPENING.finditer(document.text, document.header.end)
    # In `2026-04-05-notes.md` the hyphen is part of a name.
    return [match for match in found if match[2] != "-" and not document.outline.in_code(match.start())]


def read_entries(document: Document) -> list[Entry]:
    text = document.text
    marks: list[tuple[int, int, re.Match[str] | None, str]] = [(m.start(), 0, m, "") for m in openings(document)]
    marks += [(h.start, h.level, None, h.text) for h in document.outline.headings if h.level <= 3]
    marks.sort(key=lambda mark: mark[:2])
    marks.append((len(text), 1, None, ""))
    entries, section = [], ""
    for (start, level, opening, title), (stop, next_level, _, _) in itertools.pairwise(marks):
        end = content_end(text, start, stop)
        if opening:
            title = text[opening.end() : line_end(text, opening.end())]
            date = read_date(opening[1]).iso
            entries.append(Entry(document.path, start, end, title, text[opening.end() : end], section, date))
        elif level < 3:
            section = title if level == 2 else ""
        elif next_level or text[line_end(text, start) : stop].strip():
            # A `###` with only dated entries below it is a heading for those, not an entry.
            dated = _ANY_DATE.search(title)
            date = read_date(dated[0]).iso if dated else ""
            entries.append(Entry(document.path, start, end, title, text[start:end].lstrip("# "), section, date))
    return entries


def is_section(document: Document, entry: Entry) -> bool:
    return document.text.startswith("#", entry.start)
