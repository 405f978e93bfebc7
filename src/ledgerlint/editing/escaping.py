"""Keeping a user's text from becoming structure. The parser that reads ledgers decides what needs escaping."""

import re
from collections.abc import Callable, Iterable, Iterator

from ledgerlint.markdown.conflicts import MARKER
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.markdown import Outline, read_outline
from ledgerlint.markdown.text import count_lines, line_start, lines, one_line, pattern, splice
from ledgerlint.model import LedgerlintError
from ledgerlint.secrets import redaction
from ledgerlint.secrets.silenced import vouching

Change = tuple[int, int, str]
Finder = Callable[[str, Outline], Iterable[Change]]

_FENCE = pattern(r"`{3,}(?=[^`\n]*(?:\n|\Z))|~{3,}")
_STRUCTURE = pattern(
    r"(?m)^(?>[ \t>]|(?:[-*+]|\d{1,9}[.)])[ \t]++(?=\S))*+"
    r"(#{1,6}(?:[ \t]|$)|(?:-+|=+)[ \t]*$|<(?!redacted:|https?:)[A-Za-z/!?]|\[[^\]\n]+\]:)"
)
_COMMENT = pattern(r"<!--")
_SUPPRESSION = pattern(r"<!--(?=[ \t]*ledgerlint:)")
_HEADER_SUPPRESSION = pattern(r"(?<!\S)#(?= ?ledgerlint:)")
_CLOSING_HASHES = pattern(r"(?<!\S)(?=#+\Z)")
_MOST_ROUNDS = 50


def line(text: str) -> str:
    """Text for a title, a header field or the rest of a line."""
    text = _HEADER_SUPPRESSION.sub(r"\\#", one_line(text))
    return _settled(f". {text}", _comments)[2:]


def heading(level: int, text: str) -> str:
    return f"{'#' * level} " + _CLOSING_HASHES.sub(r"\\", line(text))


def starts_with_code(text: str) -> bool:
    """Whether the text must start on a line of its own: a fence does, and a comment for the line below it."""
    return bool(_FENCE.match(text.lstrip())) or 0 in _vouching(text.lstrip(), whole_file=False)


def prose(text: str, *more: Finder) -> str:
    """Paragraphs, lists and closed code blocks stay what they are. Anything else becomes plain text."""
    return _settled(text.strip(), _left_open, _conflict_markers, _comments, _structure, *more)


def document(text: str, *more: Finder) -> str:
    """Markdown that keeps its headings, but cannot swallow what follows it or silence a rule."""
    return _settled(text.strip("\n").rstrip(), _left_open, _conflict_markers, _suppressions, *more)


def escaping(opening: re.Pattern[str]) -> Finder:
    """Puts a backslash before group 1 of each match outside code blocks."""

    def find(text: str, outline: Outline) -> Iterator[Change]:
        code = {start for b in outline.code_blocks for start, _ in lines(text, line_start(text, b.start), b.end)}
        for match in opening.finditer(text):
            if line_start(text, match.start(1)) not in code:
                yield match.start(1), match.start(1), "\\"

    return find


def body_of(text: str) -> Document:
    """Text as a document in which nothing is taken for a header."""
    parsed = Document("", "")
    parsed.text = text
    return parsed


def _settled(text: str, *finders: Finder) -> str:
    """One escape can change how the rest parses, so the text is read again after each kind."""
    for _ in range(_MOST_ROUNDS):
        outline = read_outline(text)
        changes = next(filter(None, (list(find(text, outline)) for find in finders)), None)
        if changes is None:
            return text
        text = splice(text, changes)
    raise LedgerlintError("the text leaves too many code fences open, so nothing was written. Close them.")


def _vouching(text: str, whole_file: bool) -> set[int]:
    """Where the comments start that declare a value to be no secret. These alone stay comments."""
    found = vouching(body_of(text), redaction.scan(text)) if "ledgerlint:" in text else set()
    return {each.start for each in found if whole_file or each.lines is not None}


def _structure(text: str, outline: Outline) -> Iterator[Change]:
    kept = _vouching(text, whole_file=False)
    return (change for change in escaping(_STRUCTURE)(text, outline) if change[0] not in kept)


def _left_open(text: str, outline: Outline) -> Iterator[Change]:
    for block in outline.code_blocks:
        fence = _FENCE.match(text, block.start)
        # A closed block has two lines that are not code, an open one has one, and an indented one has none.
        if fence and count_lines(text[block.start : block.end]) - count_lines(block.code) == 1:
            yield block.start, fence.end(), "".join(f"\\{sign}" for sign in fence[0])
    if outline.blocks and outline.blocks[-1].kind == "HtmlBlock" and body_of(text).ends_open:
        start = text.index("<", outline.blocks[-1].start)
        yield start, start + 1, "&lt;"


def _conflict_markers(text: str, outline: Outline) -> Iterator[Change]:
    """Git finds these in code blocks too, where only a space can disarm them."""
    underlines = {line_start(text, heading.end - 1) for heading in outline.headings}
    for match in MARKER.finditer(text):
        if match[0][0] != "=" or match.start() not in underlines:
            yield match.start(), match.start(), " " if outline.in_code(match.start()) else "\\"


def _outside_code(opening: re.Pattern[str], whole_file: bool) -> Finder:
    def find(text: str, outline: Outline) -> Iterator[Change]:
        kept = _vouching(text, whole_file)
        starts = (match.start() for match in opening.finditer(text))
        return ((start, start + 1, "&lt;") for start in starts if start not in kept and not outline.in_code(start))

    return find


_comments, _suppressions = _outside_code(_COMMENT, whole_file=False), _outside_code(_SUPPRESSION, whole_file=True)
