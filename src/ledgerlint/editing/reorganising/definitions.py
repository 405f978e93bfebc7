"""Giving a page the link definitions and footnotes that its text uses."""

from collections.abc import Callable
from itertools import count

from ledgerlint.editing.reorganising.branches import Span, spans
from ledgerlint.editing.reorganising.layout import Page
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.markdown import Definition, Labels
from ledgerlint.markdown.text import line_start, next_line
from ledgerlint.model import Cut, Edit, Why


class Definitions:
    """A definition goes where it is used, and is copied if several pages use it. An unused one stays with its text."""

    def __init__(self, page: Page, changes: Callable[[Span], bool]) -> None:
        """`changes` tells whether a text has a link that the move will edit."""
        self.removals: list[Edit] = []
        """The definitions to take out of the page's text."""
        self.new_labels: list[Edit] = []
        """The edits that keep two definitions with one label apart."""
        self.added: list[Span] = []
        """The definitions to put at its end."""
        self.cuts: list[Cut] = []
        self._spans, self._changes = spans(page.root.pieces()), changes
        # The file's own labels come first, so it is the newcomer that gets another one.
        sources = sorted(dict.fromkeys(span.document for span in self._spans), key=lambda s: s.path != page.header.path)
        needed = {source: self._needed(source) for source in sources}
        self._taken = set[str]().union(*needed.values())
        self._first: dict[str, Span] = {}
        for source in sources:
            for definition in source.outline.labels.definitions:
                stays = definition.label in needed[source] and self._claim(source, definition)
                if stays and not self._has(source, definition.start):
                    self.added.append(Span(source, definition.start, definition.end))
                elif not stays:
                    self._remove(source, definition)

    def _has(self, source: Document, offset: int) -> bool:
        return any(span.document is source and span.holds(offset) for span in self._spans)

    def _needed(self, source: Document) -> set[str]:
        """The labels of a file that the page's text uses, and those that it defines for no one."""
        labels = source.outline.labels
        uses = [use for use in labels.uses if not use.footnote]
        in_use = _with_inner(labels, {use.label for use in uses})
        unused = {d.label for d in labels.definitions if d.label not in in_use and self._has(source, d.start)}
        return _with_inner(labels, unused | {use.label for use in uses if self._has(source, use.end - 1)})

    def _claim(self, source: Document, definition: Definition) -> bool:
        """Give a definition its label, or another if that is taken. False if the page has a copy of it already."""
        span = Span(source, definition.start, definition.end)
        first = self._first.setdefault(definition.label, span)
        if first.document is source:
            return True
        has_labels = any(use.footnote == definition.label for use in source.outline.labels.uses)
        if span.text.strip() == first.text.strip() and not (has_labels or self._changes(span) or self._changes(first)):
            self.cuts.append(Cut(span.text, Why.COPY))
            return False
        suffix = next(f"-{n}" for n in count(2) if f"{definition.label}-{n}" not in self._taken)
        self._taken.add(definition.label + suffix)
        self._relabel(source, definition, suffix)
        return True

    def _relabel(self, source: Document, definition: Definition, suffix: str) -> None:
        label = source.text[definition.start + 1 : definition.label_end] + suffix
        self.new_labels.append(Edit(source.path, definition.label_end, definition.label_end, suffix))
        for use in source.outline.labels.uses:
            if use.label == definition.label:
                is_typed = use.end - use.start > len("[]")
                edit = (use.end - 1, use.end - 1, suffix) if is_typed else (use.start, use.end, f"[{label}]")
                self.new_labels.append(Edit(source.path, *edit))

    def _remove(self, source: Document, definition: Definition) -> None:
        """Take it out of the text around it. One inside a quote or a list item is left, as that would be damaged."""
        text = source.text
        start, end = line_start(text, definition.start), next_line(text, definition.end - 1)
        if self._has(source, definition.start) and not text[start : definition.start].strip():
            if text.endswith("\n\n", 0, start) and text.startswith("\n", end):
                end += 1
            self.removals.append(Edit(source.path, start, end, ""))


def _with_inner(labels: Labels, wanted: set[str]) -> set[str]:
    """These labels, and all that their footnotes use."""
    while inner := {use.label for use in labels.uses if use.footnote in wanted} - wanted:
        wanted = wanted | inner
    return wanted
