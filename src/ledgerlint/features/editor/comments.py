"""Where the comment that suppresses a finding may go."""

from collections.abc import Iterator

from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import gap_after, line_start, pattern, splice
from ledgerlint.model import Finding
from ledgerlint.repo import paths

_INDENT = pattern(r"[ \t]*")


def with_comment(document: Document, finding: Finding) -> Iterator[tuple[str, str]]:
    """Where it applies, and the file's text with it, the narrowest first. Only a check can tell whether one works."""
    if document.problem or not document.path.endswith(paths.NOTES):
        return
    start, end = document.line_span(finding.line)
    in_place = _in_header if start < document.header.end else _in_body
    if text := in_place(document, start, end, f"ledgerlint: ignore {finding.rule}"):
        yield "here", text
    last = f"<!-- ledgerlint: ignore-file {finding.rule} -->\n"
    yield "in this file", document.text + gap_after(document.text) + last


def _in_header(document: Document, start: int, end: int, directive: str) -> str:
    """Only above a key: anywhere else the comment could become part of a value."""
    is_key = start > 0 and document.text[start].isalpha()
    return _above(document.text, start, f"# {directive}") if is_key else ""


def _in_body(document: Document, start: int, end: int, directive: str) -> str:
    text, outline, comment = document.text, document.outline, f"<!-- {directive} -->"
    # No comment can stand in a code block, and one in a heading would change its anchor.
    for block in outline.code_blocks + outline.headings:
        if block.start <= end and start < block.end:
            return _above(text, line_start(text, block.start), comment)
    # It goes before what must end the line: a hard break, or a table's border.
    line = text[start:end].rstrip().removesuffix("\\")
    if line.lstrip().startswith("|"):
        line = line.removesuffix("|").rstrip()
    return splice(text, [(start + len(line), start + len(line), f" {comment}")])


def _above(text: str, start: int, comment: str) -> str:
    indent = _INDENT.match(text, start)
    return splice(text, [(start, start, f"{indent[0] if indent else ''}{comment}\n")])
