"""Where findings are in a text, and where they are after it was edited."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from ledgerlint.markdown.document import Document
from ledgerlint.model import Finding, Fix


def difference(old: str, new: str) -> tuple[int, int, int]:
    """The start, end and growth by which `old[start:end]` became `new[start : end + growth]`. The rest is the same."""
    # Comparing slices, and halving, is many times quicker than a loop over the characters.
    shortest = min(len(old), len(new))
    head = bisect_left(range(1, shortest + 1), True, key=lambda count: old[:count] != new[:count])
    tail = bisect_left(range(1, shortest - head + 1), True, key=lambda count: old[-count:] != new[-count:])
    return head, len(old) - tail, len(new) - len(old)


def offset_of(document: Document, line: int, column: int) -> int:
    """The reverse of `Document.position`."""
    start, end = document.line_span(line)
    return min(start + column - 1, end)


def span_of(document: Document, finding: Finding) -> tuple[int, int]:
    return offset_of(document, finding.line, finding.column), offset_of(document, finding.end_line, finding.end_column)


def findings_in(document: Document, findings: Iterable[Finding], start: int, end: int) -> Iterator[Finding]:
    """Those that overlap or touch a span."""
    for finding in findings:
        first, last = span_of(document, finding)
        if first <= end and start <= last:
            yield finding


def carried_over(findings: Iterable[Finding], old: Document, new: Document) -> Iterator[Finding]:
    """The findings of the old text at their places in the new one, but for those whose words were touched."""
    if old.text == new.text:
        yield from findings
        return
    first, last, growth = difference(old.text, new.text)
    for finding in findings:
        start, end = span_of(old, finding)
        if end < first or start > last:
            shift = growth if start > last else 0
            (line, column), (end_line, end_column) = new.position(start + shift), new.position(end + shift)
            fix = _shifted(finding.fix, old.path, (start, end), shift) if finding.fix else None
            yield finding._replace(line=line, column=column, end_line=end_line, end_column=end_column, fix=fix)


def _shifted(fix: Fix, path: str, span: tuple[int, int], shift: int) -> Fix | None:
    """A fix that reaches beyond its finding may rest on text that has changed, so it is not kept."""
    if not all(edit.path == path and span[0] <= edit.start and edit.end <= span[1] for edit in fix.edits):
        return None
    edits = (edit._replace(start=edit.start + shift, end=edit.end + shift) for edit in fix.edits)
    return fix._replace(edits=tuple(edits))
