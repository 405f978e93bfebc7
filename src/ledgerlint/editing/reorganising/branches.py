"""A file as a tree of sections, which can be taken apart and joined without copying their text."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import NamedTuple, TypeVar

from ledgerlint.editing.reorganising.naming import unlinked
from ledgerlint.editing.sections import title_of
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import heading_anchors
from ledgerlint.markdown.markdown import Heading, read_outline
from ledgerlint.markdown.text import closest, line_start, nfc, one_line, pattern, wording
from ledgerlint.model import LedgerlintError

T = TypeVar("T")
BEGINS, ENDS = r"<!--.*\b(?i:begin|start)\b.*-->", r"<!--.*\b(?i:end|stop)\b.*-->"
"""The comments around a block that another tool keeps."""
_LEADS_A_HEADING = pattern(rf"\s*(?:<a [^<>]*>\s*</a>|<!--\s*ledgerlint:\s*ignore\b(?!-file).*-->|{BEGINS})\s*")
_NAMED_CHARACTERS = 100


class Span(NamedTuple):
    """A part of a file as it is before the move."""

    document: Document
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def select(self, items: Sequence[T]) -> Sequence[T]:
        """Those that start in it, of items that are sorted by their `start`."""
        first, last = (bisect_left(items, offset, key=attrgetter("start")) for offset in (self.start, self.end))
        return items[first:last]


class Pointer(NamedTuple):
    """A new sentence that links to a file or section, wherever that ends up."""

    text: str
    """With `{}` for the link."""
    path: str
    anchor: str = ""


Piece = Span | Pointer | str
"""Text that moves, or new text."""


def text_of(piece: Piece) -> str:
    """As it is before any link is changed."""
    return piece if isinstance(piece, str) else piece.text


def spans(pieces: Iterable[Piece]) -> list[Span]:
    return [piece for piece in pieces if isinstance(piece, Span)]


@dataclass(eq=False)
class Branch:
    """A section. The root of a file has its title, if any, as its heading, and level 0."""

    level: int
    heading: Heading | None
    typed: str
    """The heading's own lines."""
    head: Piece
    """Those lines, and what belongs above them."""
    body: list[Piece] = field(default_factory=list)
    """Its own text, above its first sub-section."""
    children: list["Branch"] = field(default_factory=list)
    anchors: list[tuple[str, str]] = field(default_factory=list)
    """The paths and anchors by which links know it before the move."""

    @property
    def name(self) -> str:
        return self.heading.text if self.heading else ""

    @property
    def label(self) -> str:
        """The heading for use in new text: with its code spans, and without links or anchors."""
        return unlinked(self.typed)

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def pieces(self) -> list[Piece]:
        return [piece for branch in self.walk() for piece in (branch.head, *branch.body) if piece]

    def ancestors_of(self, inner: "Branch") -> list["Branch"]:
        """From this branch down to the parent of `inner`."""
        if inner is self:
            return []
        below = next(child for child in self.children if inner in child.walk())
        return [self, *below.ancestors_of(inner)]


def new_branch(level: int, label: str) -> Branch:
    """A section with a new heading. Level 0 gives a root with a title."""
    typed = f"{'#' * max(level, 1)} {label}\n"
    return Branch(level, read_outline(typed).headings[0], typed, typed)


def read_branches(document: Document) -> Branch:
    """The body of a file. Joining its pieces gives that body back."""
    text, path, headings = document.text, document.path, document.outline.headings
    title = title_of(document)
    root = Branch(0, None, "", "")
    open_branches, own_start = [root], document.header.end
    for heading, anchor in zip(headings, heading_anchors(headings), strict=True):
        start = own_start if heading is title else _start_with_lead(document, heading.start, own_start)
        typed = text[heading.start : heading.end]
        branch = Branch(heading.level, heading, typed, Span(document, start, heading.end), anchors=[(path, anchor)])
        if heading is title:
            root = open_branches[0] = replace(branch, level=0)
        else:
            _close(document, open_branches[-1], own_start, start)
            while open_branches[-1].level >= heading.level:
                open_branches.pop()
            open_branches[-1].children.append(branch)
            open_branches.append(branch)
        own_start = heading.end
    _close(document, open_branches[-1], own_start, len(text))
    return root


def _start_with_lead(document: Document, start: int, earliest: int) -> int:
    """An anchor, a suppression or the start of a block on a line above a heading belongs to that heading."""
    text = document.text
    while (above := line_start(text, earliest + len(text[earliest:start].rstrip()))) >= earliest and above < start:
        if not _LEADS_A_HEADING.fullmatch(text, above, start) or document.outline.in_code(start - 1):
            break
        start = above
    return start


def _close(document: Document, branch: Branch, start: int, end: int) -> None:
    """Blank lines alone are no body, and stay with the heading."""
    if document.text[start:end].strip():
        branch.body.append(Span(document, start, end))
    else:
        head_start = branch.head.start if isinstance(branch.head, Span) else start
        branch.head = Span(document, head_start, end)


def find_branch(root: Branch, path: str, typed: str) -> Branch:
    """The section that a user means by an anchor or by the words of its heading."""
    wanted, branches = nfc(typed).strip().lstrip("#").strip(), [each for each in root.walk() if each.anchors]
    found = (
        [branch for branch in branches if (path, wanted) in branch.anchors]
        or [branch for branch in branches if one_line(nfc(branch.name)) == one_line(wanted)]
        or [branch for branch in branches if wording(branch.name) == wording(wanted) != ""]
    )
    shown = wanted[:_NAMED_CHARACTERS]
    if not found:
        raise LedgerlintError(f"{path} has no heading `{shown}`.{closest(shown, (each.name for each in branches))}")
    if len(found) > 1:
        choices = ", ".join(f"`{each.anchors[0][1]}`" for each in found)
        raise LedgerlintError(f"{path} has {len(found)} headings `{shown}`. Name one by its anchor: {choices}.")
    return found[0]
