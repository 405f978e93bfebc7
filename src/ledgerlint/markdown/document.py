"""One file's text, parsed as far as someone asks."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

from ledgerlint.markdown.citations import Citations
from ledgerlint.markdown.conflicts import Conflict, read_conflicts
from ledgerlint.markdown.header import Header, as_typed, typed_end
from ledgerlint.markdown.header_reading import read_header
from ledgerlint.markdown.markdown import Heading, Outline, Section, read_outline
from ledgerlint.markdown.tables import Table, read_tables
from ledgerlint.markdown.text import LETTER, count_lines, pattern, splice, wording
from ledgerlint.model import Cut, Edit, Fault, Finding, Fix, Severity, Unreadable, Why

_MARK_LENGTH = 2000
_LETTER = pattern(LETTER)


class Document:
    """`text` has line feeds and no BOM. It is empty if the file is missing or unreadable."""

    def __init__(self, path: str, text: str, exists: bool = True, problem: Unreadable | None = None) -> None:
        self.path = path
        self.exists = exists
        self.problem = problem
        try:
            self.header = read_header(text)
        except Unreadable as error:
            self.header, self.problem, text = Header(), error, ""
        self.text = text

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def body(self) -> str:
        return self.text[self.header.end :]

    @cached_property
    def outline(self) -> Outline:
        return read_outline(self.text, self.header.end)

    @cached_property
    def citations(self) -> Citations:
        return Citations(self.text, self.header.end, self.outline)

    @cached_property
    def tables(self) -> list[Table]:
        return read_tables(self.text, self.outline)

    @cached_property
    def conflicts(self) -> list[Conflict]:
        """Unresolved merges. Markers that start inside a code block are an example."""
        return [c for c in read_conflicts(self.text) if not self.outline.in_code(c.start)]

    @property
    def sound(self) -> bool:
        """Whether the text can be built on: it is readable, with no merge left open."""
        return self.problem is None and not self.conflicts

    @property
    def ends_open(self) -> bool:
        """Whether a code block or comment is never closed, so that it would swallow whatever is appended."""
        last = self.outline.blocks[-1:]
        return bool(last) and not read_outline(self.text[last[0].start :] + "\n\n# End\n").headings

    def sections(self, level: int) -> list[Section]:
        return self._sections.get(level, [])

    @cached_property
    def _sections(self) -> dict[int, list[Section]]:
        by_level = {}
        for level in {heading.level for heading in self.outline.headings}:
            bounds = [heading for heading in self.outline.headings if heading.level <= level]
            stops = [heading.start for heading in bounds[1:]] + [len(self.text)]
            by_level[level] = [pair for pair in zip(bounds, stops, strict=True) if pair[0].level == level]
        return by_level

    def headings_over(self, offset: int) -> tuple[Heading, ...]:
        """The headings of the sections that hold an offset, the outermost first."""
        return self._heading_chains[bisect_right(self.outline.headings, offset, key=lambda heading: heading.start)]

    @cached_property
    def _heading_chains(self) -> list[tuple[Heading, ...]]:
        chains: list[tuple[Heading, ...]] = [()]
        for heading in self.outline.headings:
            chains.append((*(outer for outer in chains[-1] if outer.level < heading.level), heading))
        return chains

    def sections_named(self, name: str) -> list[Section]:
        """The `##` sections with this heading. Letter case and punctuation do not count."""
        return [section for section in self.sections(2) if wording(section[0].text) == wording(name)]

    @cached_property
    def size(self) -> int:
        """In bytes, as UTF-8 with line feeds."""
        return len(self.text.encode("utf-8", "replace"))

    @cached_property
    def line_count(self) -> int:
        return count_lines(self.text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column, from 1, in characters."""
        if offset <= 0:
            return 1, 1
        line = bisect_right(self._line_starts, min(offset, len(self.text)))
        return line, offset - self._line_starts[line - 1] + 1

    def line_span(self, line: int) -> tuple[int, int]:
        line = min(line, len(self._line_starts) - 1)
        return self._line_starts[line - 1], self._line_starts[line] - 1

    def field(self, name: str) -> str:
        """A header field as its author typed it, or nothing."""
        value = self.header.get(name)
        is_cut = value is not None and typed_end(self.text, value) > value.end
        return "" if value is None or (value.empty and not is_cut) else as_typed(self.text, value)

    def finding(
        self, rule: str, severity: Severity, offset: int, message: str, hint: str = "", fix: Fix | None = None
    ) -> Finding:
        """A finding at an offset. Its line identifies it for the ratchet."""
        line, column = self.position(offset)
        start, end = self.line_span(line) if offset else (0, 0)
        mark = self.text[start : min(end, start + _MARK_LENGTH)]
        return Finding(
            rule, severity, self.path, line, column, message, hint, fix, fault=Fault(offset, message, marks=(mark,))
        )

    def replace(self, start: int, end: int, text: str, safe: bool = True, cuts: Iterable[Cut] | None = None) -> Fix:
        """The fix that corrects a span. If part of the span must come through, `cuts` says which part may not."""
        meant = [self.cut(start, end, Why.CORRECTED)] if cuts is None else cuts
        return Fix((Edit(self.path, start, end, text),), safe, cuts=tuple(meant))

    def edited(self, edits: Iterable[Edit]) -> str:
        """The text after those of the edits that are for this file."""
        return splice(self.text, [edit.in_text for edit in edits if edit.path == self.path])

    def cut(self, start: int, end: int, why: Why) -> Cut:
        """The cut for a span. It takes in the words that it touches, since cutting splits or joins them."""
        while start > 0 and _LETTER.match(self.text, start - 1):
            start -= 1
        while _LETTER.match(self.text, end):
            end += 1
        return Cut(self.text[start:end], why, self.path)

    def rewrite(self, text: str) -> Edit:
        """The edit that turns this file into `text`."""
        return Edit(self.path, 0, len(self.text), text)
