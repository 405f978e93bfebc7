"""Taking sections out of a file and putting them into another, with the headings above them and what opens those."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ledgerlint.editing.reorganising.branches import Branch, Piece, Pointer, Span, new_branch, spans, text_of
from ledgerlint.editing.reorganising.layout import Layout
from ledgerlint.markdown.similarity import exactly
from ledgerlint.markdown.text import pattern
from ledgerlint.model import Cut, Why

_LONGEST_COPY = 600
_NOT_REPEATED = pattern(r"<!--|\*\*Domain\*\*:|</?[\w-]+>\s*\Z")
"""A comment, a lone tag, and a topic's `Domain` field, which names the folder that the text may be leaving."""


def divide(layout: Layout, root: Branch, parts: Mapping[Branch, int], fit: Callable[[str], str]) -> dict[int, Branch]:
    """A tree for each part. `parts` numbers the sections whose own text leaves, and part 0 has the rest.

    Where sub-sections leave their section, its heading is repeated above them, after `fit`, and so is its opening.
    """
    children: dict[int, list[Branch]] = {}
    for child in root.children:
        for part, branch in divide(layout, child, parts, fit).items():
            children.setdefault(part, []).append(branch)
    own = parts.get(root, 0)
    if root.level and not root.body and children and own not in children:
        own = min(children)  # A heading is not left with nothing below it.
    divided = {own: replace(root, children=children.pop(own, []))}
    for part, branches in children.items():
        copy = new_branch(root.level, fit(root.label))
        if copy.typed.strip() != root.typed.strip():
            layout.waived += [root.typed, copy.typed]
        divided[part] = replace(copy, body=opening_of(layout, root), children=branches)
    return divided


def opening_of(layout: Layout, branch: Branch) -> list[Piece]:
    """A section's own text if it is short. Otherwise its block quotes, which are the usual warnings, and a link."""
    kinds = {
        Span(document, block.start, block.end): block.kind
        for document, start, end in spans(branch.body)
        for block in document.outline.blocks_in(start, end)
        if block.kind not in ("Rule", "FootnoteDefinition")
    }
    blocks = [block for block in kinds if not _NOT_REPEATED.match(block.text)]
    prose = [block for block in blocks if kinds[block] != "HtmlBlock"]
    if _is_short(blocks) and prose == blocks:
        return [*blocks]
    layout.waived += map(text_of, prose)
    quotes = [block for block in blocks if kinds[block] == "BlockQuote"]
    anchor = branch.anchors[0][1] if branch.level and branch.anchors else ""
    pointer = Pointer("Read the opening of {} first: it applies here too.\n", blocks[0].document.path, anchor)
    return [*quotes, pointer] if _is_short(quotes) else [pointer]


def _is_short(blocks: list[Span]) -> bool:
    return sum(len(block.text) for block in blocks) <= _LONGEST_COPY


def move_in(layout: Layout, root: Branch, branch: Branch, opening: list[Piece], last: str) -> None:
    """Add a section to a file. It takes along the `opening` of its old file, unless the new one has the same."""
    if not _says_the_same(opening_of(layout, root), opening):
        branch.body = [*opening, *branch.body]
    graft(layout, root, branch, last)
    layout.waived += map(text_of, root.body)


def graft(layout: Layout, parent: Branch, branch: Branch, last: str = "") -> None:
    """Put a section below another. A sub-section named `last` stays the last one."""
    twin = next((child for child in parent.children if _are_one(child, branch)), None)
    if twin is None:
        # Below a shallower heading, it would become a part of that section.
        later = (i for i, c in enumerate(parent.children) if c.level < branch.level or c.name.lower() == last != "")
        parent.children.insert(next(later, len(parent.children)), branch)
        return
    copies = [branch.head, *branch.body] if twin.body else [branch.head]
    layout.cuts += [Cut(span.text, Why.COPY) for span in spans(copies)]
    twin.body = twin.body or branch.body
    twin.anchors += branch.anchors
    for child in branch.children:
        graft(layout, twin, child)


def _says_the_same(one: list[Piece], other: list[Piece]) -> bool:
    """Text with a link in it does not, since the link may lead elsewhere from its own file."""
    mine, theirs = (exactly("\n".join(map(text_of, pieces))) for pieces in (one, other))
    return one == other or (mine == theirs and "[" not in mine and "{}" not in mine)


def _are_one(old: Branch, new: Branch) -> bool:
    """Sections that open with different text stay two, or the words of one would cover the other."""
    if old.level != new.level or old.name != new.name:
        return False
    if (old.body or old.children) and not _says_the_same(old.body, new.body):
        return False
    # The new head may also have an anchor or a comment above its heading, which the old one would not keep.
    return not isinstance(new.head, Span) or exactly(old.typed) == exactly(new.head.text)
