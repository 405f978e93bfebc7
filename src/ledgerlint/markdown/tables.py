"""Tables, row by row, so that a generator can keep the rows that are already right."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ledgerlint.markdown.markdown import Outline
from ledgerlint.markdown.text import ascii_pattern, lines, next_line, one_line, pattern, unstyled

_PIPE = pattern(r"(?<!\\)\|")
_DIRECTIVE = pattern(r"<!--(?= ?ledgerlint:)")
_MARKER = pattern(r"(?i)<!--[^>\n]{0,200}?(?:\b(?:(?P<opens>begin|start)|end|stop)\b|(?<=[- ])/\w)[^>\n]{0,200}-->")


class Row(NamedTuple):
    start: int
    end: int
    line: str
    cells: tuple[str, ...]

    def cell(self, index: int) -> str:
        return self.cells[index] if 0 <= index < len(self.cells) else ""

    @property
    def removal(self) -> tuple[int, int, str]:
        return self.start, self.end, ""


class Table(NamedTuple):
    start: int
    end: int
    head: str
    """The lines of column names and of dashes."""
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    fenced: bool
    """It stands between the marker comments of another generator."""

    @property
    def names(self) -> list[str]:
        """The column names, to compare."""
        return [unstyled(column).lower() for column in self.columns]


def split_row(line: str) -> tuple[str, ...]:
    cells = _PIPE.split(line.strip())
    first, last = int(not cells[0]), len(cells) - (not cells[-1])
    return tuple(cell.strip() for cell in cells[first:last])


def cell(text: str) -> str:
    """Text that stays within one cell, and silences no rule there."""
    return _DIRECTIVE.sub(r"<\\!--", _PIPE.sub(r"\\|", one_line(text)))


def row(*cells: str) -> str:
    return "| " + " | ".join(map(cell, cells)) + " |"


def head(*columns: str) -> str:
    return row(*columns) + "\n|" + "|".join("-" * (len(column) + 2) for column in columns) + "|\n"


def render(head_lines: str, rows: list[str]) -> str:
    return head_lines + "".join(f"{line}\n" for line in rows)


def read_tables(text: str, outline: Outline) -> list[Table]:
    fences = _fenced_ranges(text, outline)
    tables = []
    for block in outline.blocks:
        if block.kind != "Table":
            continue
        (_, names), (end, _), *body = lines(text, block.start, block.end)
        end = body_start = next_line(text, end)
        rows = []
        for offset, line in body:
            if "|" not in line:  # Markdown takes a line of prose right below a table for a row.
                break
            end = next_line(text, offset)
            rows.append(Row(offset, end, line, split_row(line)))
        fenced = any(start < block.start < stop for start, stop in fences)
        head_lines = text[block.start : body_start].rstrip("\n") + "\n"
        tables.append(Table(block.start, end, head_lines, split_row(names), tuple(rows), fenced))
    return tables


def _fenced_ranges(text: str, outline: Outline) -> list[tuple[int, int]]:
    markers = [marker for marker in _MARKER.finditer(text) if not outline.in_code(marker.start())]
    return [(one.start(), other.start()) for one, other in pairwise(markers) if one["opens"] and not other["opens"]]


def table_spans(text: str) -> Iterator[tuple[int, int]]:
    """All that is laid out as a table, also in a quote, a code block or text that is not Markdown."""
    done = 0
    rules = ascii_pattern(r"\n[ \t>]*+\|?(?> *+:?-++:? *+(?:\||(?=\r?\n)))++ *+\r?(?=\n)((?>\n[^\n|]*+\|[^\n]*+)*+)")
    for rule in rules.finditer(text):
        start = text.rfind("\n", 0, rule.start()) + 1
        if start >= done and "|" in text[start : rule.start()]:
            done = rule.end()
            yield start, done


def cell_spans(text: str, table: tuple[int, int]) -> Iterator[list[tuple[int, int]]]:
    """The cells of each row, without their padding."""
    for line in ascii_pattern(r"[^\r\n]+").finditer(text, *table):
        cells = []
        for cell in ascii_pattern(r"(?>\\.|[^|])++").finditer(text, *line.span()):
            start = cell.end() - len(cell[0].lstrip())
            cells.append((start, start + len(cell[0].strip())))
        yield cells


def count_borders(value: str) -> int:
    """How many of the value's pipes a table reads as cell borders."""
    return value.count("|") - value.count("\\|")
