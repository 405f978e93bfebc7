"""Keeping a secret's value out of everything that is shown."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from ledgerlint.model import QUOTE_CLOSE, QUOTE_OPEN, Finding
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.links import percent_decode
from ledgerlint.parsing.text import one_line, pattern, splice
from ledgerlint.redaction import Match
from ledgerlint.workspace import Workspace

MASK = "********"
_QUOTED = pattern(f"(?s){QUOTE_OPEN}(.*?){QUOTE_CLOSE}")
_EXCERPT_WIDTH = 110
_QUOTE_WIDTH = 200
_NEAR = 1000
_SHORTEST_PART = 4
_MOST_VALUES = 500


class Masker:
    """Hides the values that were found in some texts, also where they recur without their context."""

    def __init__(self, found: Iterable[tuple[str, Sequence[Match]]]) -> None:
        values = {text[match.start : match.end] for text, matches in found for match in matches}
        # A message may quote one line of a key, or a value after YAML or a link has decoded it.
        forms = {form for v in values for form in (*v.split("\n"), percent_decode(v), v.replace("\\", ""))}
        forms |= {form.replace("''", "'") for form in forms}
        self._values = sorted({f.strip() for f in forms if len(f.strip()) >= _SHORTEST_PART} | values, key=len)[::-1]

    @property
    def overwhelmed(self) -> bool:
        """With this many values, searching for each would take quadratic time."""
        return len(self._values) > _MOST_VALUES

    def hide(self, text: str) -> str:
        for value in self._values:
            text = text.replace(value, MASK + "\n" * value.count("\n"))
        return text

    def whole(self, text: str, matches: Sequence[Match]) -> str:
        """A file with its values masked, and every line still in its place."""
        masked = splice(text, [(m.start, m.end, MASK + "\n" * text.count("\n", m.start, m.end)) for m in matches])
        return masked if self.overwhelmed else self.hide(masked)


def presented(workspace: Workspace, document: Document, findings: list[Finding]) -> list[Finding]:
    """The findings with their offending line, and with all quoted text masked and shortened."""
    if not findings:
        return findings
    matches = workspace.sensitive(document.path)
    masker = Masker([(document.text, matches)])

    def quoted(inner: str, finding: Finding) -> str:
        if masker.overwhelmed:
            return MASK
        offset = document.line_span(finding.line)[0] + finding.column
        from_here = document.text.find(inner, max(0, offset - _NEAR), offset + len(inner) + _NEAR) >= 0
        # A log's lost line, say, is not in the file, so its values are not among the matches.
        shown = one_line(masker.hide(inner) if from_here else workspace.redact(masker.hide(inner)))
        return f'"{shown[:_QUOTE_WIDTH]}…"' if len(shown) > _QUOTE_WIDTH else f'"{shown}"'

    def message(text: str, finding: Finding) -> str:
        if QUOTE_OPEN in text:
            text = _QUOTED.sub(lambda match: quoted(match[1], finding), text)
        return text if masker.overwhelmed else masker.hide(text)

    return [
        f._replace(
            message=message(f.message, f), hint=message(f.hint, f), excerpt=_excerpt(document, f, matches, masker)
        )
        for f in findings
    ]


def _excerpt(document: Document, finding: Finding, matches: Sequence[Match], masker: Masker) -> str:
    start, end = document.line_span(finding.line)
    if masker.overwhelmed:
        return ""
    if (finding.line, finding.column) == (1, 1) and document.text.startswith(("---", "# ")):
        return ""  # The finding is about the whole file.
    offset = min(start + finding.column - 1, end)
    # The margin lets a value that recurs at the edge of the window be masked whole before the cut.
    left, right = max(start, offset - _NEAR), min(end, offset + _NEAR)
    near = matches[
        bisect_right(matches, left, key=lambda m: m.end) : bisect_left(matches, right, key=lambda m: m.start)
    ]
    text = document.text[left:right]
    spans = [(max(m.start, left) - left, min(m.end, right) - left, MASK) for m in near]
    before = len(splice(text[: offset - left], [span for span in spans if span[1] <= offset - left]))
    text = splice(text, spans)
    cut = max(0, min(len(masker.hide(text[:before])) - _EXCERPT_WIDTH // 3, len(text) - _EXCERPT_WIDTH))
    text = masker.hide(text)
    return "…" * (cut > 0) + text[cut : cut + _EXCERPT_WIDTH].strip() + "…" * (len(text) > cut + _EXCERPT_WIDTH)
