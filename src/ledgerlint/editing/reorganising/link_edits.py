"""The edits that keep links and imports leading to what they led to."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ledgerlint.agents.imports import Import
from ledgerlint.editing.reorganising.addresses import Addresses
from ledgerlint.editing.reorganising.branches import Span
from ledgerlint.editing.reorganising.layout import Layout
from ledgerlint.generated.indexes.rows import Listed, read_listings
from ledgerlint.generated.indexes.table_index import has_own_words
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.markdown import Link
from ledgerlint.markdown.references import all_links, target_spans
from ledgerlint.markdown.text import line_start, pattern
from ledgerlint.model import Edit
from ledgerlint.repo import paths

# In `[label]` and `[label][]` the label is also the key of a definition, so it must stay.
_LABEL = pattern(r"!?\[([^\[\]]++)\](?:\(|\[(?!\]))")
_MARKUP = pattern(r"[\[\]\\<`*|]")


class LinkEdits:
    """Each method gives the edits for a span of text that will be in the file `home`."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self.addresses = layout, Addresses(layout)
        self._imports: dict[str, set[Import]] = defaultdict(set)
        for found in (found for each in layout.reorganisers for found in each.imports()):
            self._imports[found.importer].add(found)
        self._read = cache(self._links_in)

    def _links_in(self, document: Document) -> tuple[list[Span], list[Link]]:
        """Where targets are typed, and the links. Those in generated rows are left to their index."""
        rows = {listed.row.start for listed in generated_rows(self._layout, document)}
        targets = [Span(document, *at) for at in target_spans(document) if line_start(document.text, at[0]) not in rows]
        return targets, [link for link in all_links(document) if line_start(document.text, link.start) not in rows]

    def targets(self, span: Span, home: str) -> Iterator[Edit]:
        """For the targets of its links, and for its imports."""
        document = span.document
        targets, _ = self._read(document)
        for target in span.select(targets):
            if (new := self.addresses.retargeted(target.text, document.path, home)) != target.text:
                yield Edit(document.path, target.start, target.end, new)
        for found in self._imports[document.path]:
            # A page's header may be a new one, to which the offsets of imports do not apply.
            if span.holds(found.start) and found.start >= document.header.end:
                yield from self._import_edit(found, home)

    def _import_edit(self, found: Import, home: str) -> Iterator[Edit]:
        """An import is read from its file's folder or from the root, as its agent has it."""
        folder = paths.parent(found.importer)
        is_relative = paths.resolve(folder, found.typed.replace("\\ ", " ")) == found.target
        old_base, base = (folder, paths.parent(home)) if is_relative else ("", "")
        target = self.addresses.of(found.target)[0]
        if found.target in self._layout.workspace.snapshot and (old_base, found.target) != (base, target):
            path = paths.relative(target, base).replace(" ", "\\ ")
            path = f"./{path}" if found.typed.startswith("./") and not path.startswith(".") else path
            yield Edit(found.importer, found.start, found.start + len(found.typed), path)

    def labels(self, span: Span, home: str) -> Iterator[Edit]:
        """For labels that spell their target's path, as in `[api/auth.md](/api/auth.md)`.

        A bare word, such as `auth`, is prose. A label in a heading stays too, as the anchor is made from it.
        """
        document = span.document
        _, links = self._read(document)
        for link in span.select(links):
            label = _LABEL.match(document.text, link.start)
            is_in_heading = any(link.start < heading.end for heading in document.headings_over(link.start))
            typed = document.text[link.target_start : link.target_end]
            spellings = self.addresses.respelled(typed, document.path, home)
            if not label or not spellings or is_in_heading:
                continue
            choices = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
            for match in re.finditer(rf"(?<![\w./-])({choices})(/?)(?![\w/-]|\.\w)", label[1]):
                new = spellings[match[1]]
                if ("/" in match[0] or "." in match[0]) and new != match[1] and not _MARKUP.search(new):
                    yield Edit(document.path, label.start(1) + match.start(1), label.start(1) + match.end(1), new)


def generated_rows(layout: Layout, document: Document) -> dict[Listed, str]:
    """An index's rows for its own files and sub-folders, each with its file. A row with its own label is not one."""
    owner = layout.owner(document.path)
    if owner is None or not owner.roles[document.path].generated:
        return {}
    rows = {}
    for listed in (listed for listing in read_listings(document) for listed in listing.rows):
        target = listed.target or ""
        target = owner.path(target[1:]) if target.startswith("/") else target
        item = paths.parent(target) if paths.name(target) == document.name else target
        if paths.parent(item) == document.folder and not has_own_words(listed, paths.stem(item), paths.name(item)):
            rows[listed] = layout.workspace.snapshot.find(target) or target
    return rows
