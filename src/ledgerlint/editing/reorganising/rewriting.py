"""From a layout to the new texts of all files, with every link brought along."""

from collections.abc import Iterable, Iterator, Sequence

from ledgerlint.editing.reorganising.branches import Piece, Pointer, Span
from ledgerlint.editing.reorganising.definitions import Definitions
from ledgerlint.editing.reorganising.layout import Layout
from ledgerlint.editing.reorganising.link_edits import LinkEdits, generated_rows
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import percent_decode
from ledgerlint.markdown.text import gap_after, missing_line_feed, splice, unstyled
from ledgerlint.model import Cut, Edit, LedgerlintError, Rewrite, Why
from ledgerlint.repo import paths


class Rewriter:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._workspace = layout, layout.workspace
        self._links = LinkEdits(layout)
        self._cuts = [*layout.cuts]
        self.changed_links = 0
        self.left_behind: list[str] = []
        """The file and line of each link that should follow, and is in a file that may not be written."""

    def everything(self) -> Rewrite:
        """The layout's own pages, and the other files that link to what has moved."""
        layout = self._layout
        self._require_no_dangling_link()
        merged = (path for path in layout.moved if path in self._workspace.snapshot and path not in layout.renames)
        texts: dict[str, str | None] = dict.fromkeys(merged)
        texts |= {path: self.text_of(path) for path in layout.pages}
        for path in self._bystanders():
            document, owner = self._workspace.document(path), layout.owner(path)
            whole = Span(document, 0, len(document.text))
            if not owner or owner.roles[path].read_only or not document.sound:
                lines = (document.position(edit.start)[0] for edit in self._links.targets(whole, path))
                self.left_behind += [f"{path}:{line}" for line in lines]
            elif (text := self._edited(whole, path, self._leaving_rows(document))) != document.text:
                texts[path] = text
        origins = {path: page.header.path for path, page in layout.pages.items()}
        # The file that gives up text comes first, as it is the one that is sure to be in a ledger.
        ordered = dict(sorted(texts.items(), key=lambda item: layout.owner(item[0]) is None))
        return Rewrite(ordered, tuple(self._cuts), renames=layout.renames, origins=origins, waived=tuple(layout.waived))

    def _require_no_dangling_link(self) -> None:
        snapshot, gone = self._workspace.snapshot, self._layout.moved
        for path in snapshot.notes if gone else ():
            if path not in gone and snapshot.target(path) in gone:
                raise LedgerlintError(f"{path} is a symbolic link to {snapshot.target(path)}, and would lead nowhere.")

    def _bystanders(self) -> Iterator[str]:
        """The files that may link to what moves. A log says what was, and keeps its lines."""
        layout, snapshot = self._layout, self._workspace.snapshot
        in_ledgers = {path: role for ledger in layout.ledgers for path, role in ledger.roles.items()}
        involved = {*layout.pages, *layout.moved}
        names = set(map(paths.name, involved))
        for path in sorted({*snapshot.notes, *in_ledgers} - involved):
            is_history = path in in_ledgers and in_ledgers[path].history
            if is_history or snapshot.is_link(path) or self._workspace.is_excluded(path):
                continue
            # A repository may have thousands of other pages, which are not worth parsing.
            text = "" if path in in_ledgers else percent_decode(self._workspace.document(path).text)
            if path in in_ledgers or any(name in text for name in names):
                yield path

    def _leaving_rows(self, index: Document) -> list[Edit]:
        """The edits that remove the rows which say just what a leaving file says of itself.

        Afterwards, only git could show that such a row was generated, and it may not have the file's last description.
        """
        rows = [
            listed.row
            for listed, path in generated_rows(self._layout, index).items()
            if path in self._layout.moved and path in self._workspace.snapshot and len(listed.row.cells) == 2
            if unstyled(listed.text) == unstyled(self._workspace.document(path).field("description"))
        ]
        self._cuts += [Cut(row.line, Why.REGENERATED) for row in rows]
        return [Edit(index.path, *row.removal) for row in rows]

    def text_of(self, path: str) -> str:
        """The text of one of the layout's pages."""
        page = self._layout.pages[path]
        definitions = Definitions(page, lambda span: any(self._links.targets(span, path)))
        self._cuts += definitions.cuts
        text, previous = self._edited(Span(page.header, 0, len(page.header.text)), path), None
        for piece in page.root.pieces():
            new = self._piece(piece, path, definitions)
            if previous is None or _follows(previous, piece):
                text += missing_line_feed(text) + new if new else ""
            else:
                text += gap_after(text) + new.lstrip("\n")
            previous = piece
        was_link = False
        for span in definitions.added:
            is_link = not span.text.startswith("[^")
            # Without a blank line, a footnote would take in the definition below it.
            text += missing_line_feed(text) if is_link and was_link else gap_after(text)
            text += self._piece(span, path, definitions).rstrip("\n") + "\n"
            was_link = is_link
        if text.endswith("\n\n") and not self._workspace.document(page.header.path).text.endswith("\n\n"):
            text = text.rstrip("\n") + "\n"
        document, headings = Document(path, text), sum(branch.heading is not None for branch in page.root.walk())
        if len(document.outline.headings) != headings or (definitions.added and document.ends_open):
            raise LedgerlintError(
                f"a code block or comment that is never closed would swallow text in {path}. Close it first."
            )
        return text

    def _piece(self, piece: Piece, home: str, definitions: Definitions) -> str:
        if isinstance(piece, str):
            return piece
        if isinstance(piece, Pointer):
            return piece.text.format(self._links.addresses.link_to(piece.path, piece.anchor, home))
        return self._edited(piece, home, _inside(piece, definitions.removals), _inside(piece, definitions.new_labels))

    def _edited(self, span: Span, home: str, removals: Sequence[Edit] = (), new_labels: Sequence[Edit] = ()) -> str:
        """A span's text after these edits, and with its links as they must be in `home`."""
        targets = _outside(removals, self._links.targets(span, home))
        links = [*targets, *_outside(removals, self._links.labels(span, home))]
        self.changed_links += len(targets)
        self._cuts += [Cut(span.document.text[edit.start : edit.end], Why.CORRECTED) for edit in links]
        edits = [*removals, *links, *_outside(removals, new_labels)]
        return splice(span.text, [(edit.start - span.start, edit.end - span.start, edit.text) for edit in edits])


def _inside(span: Span, edits: list[Edit]) -> list[Edit]:
    return [edit for edit in edits if edit.path == span.document.path and span.holds(edit.end - 1)]


def _outside(removals: Sequence[Edit], edits: Iterable[Edit]) -> list[Edit]:
    return [edit for edit in edits if not any(removal.start < edit.end <= removal.end for removal in removals)]


def _follows(previous: Piece, piece: Piece) -> bool:
    """Whether two pieces were neighbours, so that what stands between them must stay as it was."""
    return isinstance(previous, Span) and isinstance(piece, Span) and (previous.document, previous.end) == piece[:2]
