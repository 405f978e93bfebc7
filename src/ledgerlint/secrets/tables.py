"""Where Markdown tables are, and their cells."""

from collections.abc import Iterator

from ledgerlint.markdown.text import ascii_pattern

from .model import Span


def table_spans(text: str) -> Iterator[Span]:
    """Each table, from the start of its heading row to the end of its last row."""
    done = 0
    rules = ascii_pattern(r"\n[ \t>]*+\|?(?> *+:?-++:? *+(?:\||(?=\r?\n)))++ *+\r?(?=\n)((?>\n[^\n|]*+\|[^\n]*+)*+)")
    for rule in rules.finditer(text):
        start = text.rfind("\n", 0, rule.start()) + 1
        if start >= done and "|" in text[start : rule.start()]:
            done = rule.end()
            yield start, done


def rows(text: str, table: Span) -> Iterator[list[Span]]:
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
