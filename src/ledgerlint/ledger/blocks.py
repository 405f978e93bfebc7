"""A file as the merge driver sees it, a tree of blocks: sections and tables, which hold entries, rows and prose."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ledgerlint.markdown.markdown import Heading
from ledgerlint.markdown.text import content_end, line_start, lines, next_line, pattern

SECTION = "section"
TABLE = "table"
ROW = "row"
ITEM = "item"
ENTRY = "entry"
PROSE = "prose"
HEADER = "header"
STAMP = "stamp"
_TIGHT = {(ITEM, ITEM), (STAMP, STAMP)}
_LEAF = 99
_ISO_DATE = pattern(r"[0-9]{4}-[0-9]{2}(?:-[0-9]{2})?")


@dataclass(eq=False)
class Block:
    kind: str
    start: int
    end: int
    key: str = ""
    """Siblings of one kind and key are the same thing, in whichever version. By default it is the text."""
    name: str = ""
    """What an edit tends to leave alone, such as a title."""
    date: str = ""
    rank: tuple[float | str, ...] | None = None
    """Its place among siblings that are kept sorted."""
    level: int = _LEAF
    """It holds the blocks that follow, up to one whose level is no higher."""
    whole: bool = True
    """Two edits conflict even if they are on different lines."""
    exact: bool = False
    """Match it by key only, never by similarity."""
    settle: Callable[[str, str], str | None] | None = None
    """Which of two versions stays, or None if someone wrote in one of them. A deleted one is empty."""
    text: str = ""
    gap: str = ""
    """The blank lines before it."""
    children: list["Block"] = field(default_factory=list)

    def walk(self) -> Iterator["Block"]:
        for child in self.children:
            yield child
            yield from child.walk()

    @property
    def all_text(self) -> str:
        return self.text + "".join(block.text for block in self.walk())


def tree(text: str, found: list[Block]) -> Block:
    """Of blocks that overlap, the one that starts first is taken, or else the one listed first.

    `text` ends in a line feed. Whatever lies between the blocks becomes prose, so no line is left out.
    """
    root = Block(SECTION, 0, 0, level=0)
    parents, position = [root], 0
    for block in _covering(text, found):
        block.text, block.gap = text[block.start : block.end], text[position : block.start]
        block.key = block.key or block.text
        position = block.end
        while parents[-1].level >= block.level or (parents[-1].kind == TABLE and block.kind != ROW):
            parents.pop()
        parents[-1].children.append(block)
        if block.kind in (SECTION, TABLE):
            parents.append(block)
    return root


def _covering(text: str, found: list[Block]) -> Iterator[Block]:
    for block in found:
        block.start = line_start(text, block.start)
        block.end = content_end(text, block.start, block.end)
    position = 0
    for block in sorted(found, key=lambda block: block.start):
        if position <= block.start < block.end and text[block.end - 1] == "\n":
            yield from _between(text, position, block.start)
            yield block
            position = block.end
    yield from _between(text, position, len(text))


def _between(text: str, start: int, end: int) -> Iterator[Block]:
    first = next((offset for offset, line in lines(text, start, end) if line.strip()), None)
    if first is not None:
        yield Block(PROSE, first, content_end(text, first, end), whole=False)


def render(merged: Block, sides: Sequence[Block]) -> str:
    """Two blocks are as far apart as on a side where they are neighbours, or else as two of their kinds are."""
    pairs = [pair for side in sides for pair in pairwise(side.walk())][::-1]
    of_neighbours = {(above.key, below.key): below.gap for above, below in pairs}
    of_kinds = {(above.kind, above.level, below.kind, below.level): below.gap for above, below in pairs}

    def gap(above: Block, below: Block) -> str:
        if below.kind == ROW and above.kind in (TABLE, ROW):
            return ""
        usual = "" if (above.kind, below.kind) in _TIGHT else "\n"
        if above.kind != below.kind or usual == "":  # Two paragraphs with no gap would read as one.
            usual = of_kinds.get((above.kind, above.level, below.kind, below.level), usual)
        return of_neighbours.get((above.key, below.key), usual)

    blocks = list(merged.walk())
    if not blocks:
        return ""
    opening = blocks[0].gap if any(side.children and side.children[0].key == blocks[0].key for side in sides) else ""
    return opening + blocks[0].text + "".join(gap(above, below) + below.text for above, below in pairwise(blocks))


def newest_first(date: str) -> tuple[float] | None:
    return (-int(date.replace("-", "")),) if _ISO_DATE.fullmatch(date) else None


def stamp(text: str, start: int, key: str, is_bare: Callable[[str], object], level: int = _LEAF) -> Block:
    """A line that names the latest of something. The later one stays, if the other `is_bare` of anyone's words."""

    def settle(ours: str, theirs: str) -> str | None:
        earlier, later = sorted((theirs, ours), key=_ISO_DATE.findall)
        return later if not earlier or is_bare(earlier) else None

    return Block(STAMP, start, next_line(text, start), key, level=level, exact=True, settle=settle)


def section(heading: Heading, rank: tuple[float | str, ...] | None = None, exact: bool = False) -> Block:
    """A file has one title, however each side words it."""
    key = f"{heading.level} {heading.text.casefold() if heading.level > 1 else ''}"
    return Block(SECTION, heading.start, heading.end, key, rank=rank, level=heading.level, exact=exact)
