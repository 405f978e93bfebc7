"""Between the editor's positions and ours.

The editor counts from 0, in the units that were negotiated, and its text may have a BOM and any line ends. We count
characters from 1, in text that has neither. pygls converts positions too, but it also ends a line at a form feed or
U+2028, which no editor does.
"""

from bisect import bisect_right
from itertools import accumulate

from lsprotocol import types
from pygls.workspace import PositionCodec

from ledgerlint.features.editor.spans import offset_of
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import pattern
from ledgerlint.model import Edit, Finding

_LINE_END = pattern(r"\r\n|\r|\n")
_BOM = "\ufeff"


class Positions:
    def __init__(self, text: str, document: Document, codec: PositionCodec) -> None:
        """`text` is the editor's, and `document` is our reading of it."""
        self._text, self._document, self._codec = text, document, codec
        self._lines = _LINE_END.split(text) if "\r" in text else text.split("\n")

    def _skipped(self, index: int) -> int:
        """How many characters at the start of a line are not in our text."""
        return 1 if index == 0 and self._text.startswith(_BOM) else 0

    def _position(self, line: int, column: int) -> types.Position:
        index = min(line, len(self._lines)) - 1
        before = self._lines[index][: column - 1 + self._skipped(index)]
        return types.Position(index, len(before) if before.isascii() else self._codec.client_num_units(before))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._lines):
            return len(self._document.text)
        ends = list(accumulate(map(self._codec.client_num_units, self._lines[position.line])))
        characters = bisect_right(ends, position.character)
        return offset_of(self._document, position.line + 1, max(0, characters - self._skipped(position.line)) + 1)

    def range_of(self, finding: Finding) -> types.Range:
        start = self._position(finding.line, finding.column)
        return types.Range(start, self._position(finding.end_line, finding.end_column))

    def text_edit(self, edit: Edit) -> types.TextEdit:
        """New lines end as the text's first line does."""
        text = self._document.text
        if edit.start == len(text) and text.endswith("\n") and edit.text.endswith("\n"):
            # Neovim leaves a blank line after lines that are added at the very end. This gives the same text.
            edit = edit._replace(start=edit.start - 1, end=edit.start - 1, text=f"\n{edit.text[:-1]}")
        start, end = (self._position(*self._document.position(offset)) for offset in (edit.start, edit.end))
        line_end = _LINE_END.search(self._text)
        return types.TextEdit(types.Range(start, end), edit.text.replace("\n", line_end[0] if line_end else "\n"))
