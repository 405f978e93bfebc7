"""Where things are in a Markdown body: headings, blocks, code, links and tables."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import pyromark

from ledgerlint.markdown.text import line_start, next_line, one_line, pattern, unescape

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES
_BLOCKS = (
    "Paragraph",
    "Heading",
    "Item",
    "CodeBlock",
    "Table",
    "BlockQuote",
    "HtmlBlock",
    "FootnoteDefinition",
    "Rule",
)
# `[[name]](a remark)` parses as a link. With a path or an anchor, as in `[[1]](notes.md)`, it is one.
_WIKI_NAME_AND_REMARK = pattern(r"\[\[[^\[\]]++\]\]\((?!#|\.{0,2}/|[^()]*(?:://|\.md\b))[^\n]*\)")
_DESTINATION = pattern(r"\s*+(?:<([^<>\n]*+)>|((?>[^\s()\\]++|\\.?|\((?>[^\s()]|\([^\s()]*+\))*+\))*+))")


class Heading(NamedTuple):
    level: int
    start: int
    end: int
    text: str
    """As a reader sees it, without inline markup."""


Section = tuple[Heading, int]
"""A heading, and the offset at which its section stops."""


class Block(NamedTuple):
    kind: str
    """One of `_BLOCKS`."""
    start: int
    end: int


class CodeBlock(NamedTuple):
    start: int
    end: int
    language: str
    code: str


class Link(NamedTuple):
    start: int
    target: str
    target_start: int
    target_end: int
    """For a reference link, the target stands in its definition."""


class Outline(NamedTuple):
    headings: list[Heading]
    blocks: list[Block]
    """The top level, with each item of a list as a block of its own."""
    code_blocks: list[CodeBlock]
    code: list[tuple[int, int]]
    """Spans and blocks, in order."""
    links: list[Link]

    def in_code(self, offset: int) -> bool:
        index = bisect_right(self.code, (offset, 1 << 62)) - 1
        return index >= 0 and offset < self.code[index][1]

    def blocks_in(self, start: int, end: int) -> list[Block]:
        first, last = (bisect_left(self.blocks, offset, key=attrgetter("start")) for offset in (start, end))
        return self.blocks[first:last]


def _ascii_twin(text: str, start: int) -> str:
    """The body with one byte for each character, so that the parser's byte ranges are offsets.

    Nothing outside ASCII shapes a Markdown block, link or code span. The header becomes blank lines.
    """
    twin = text[start:].encode("ascii", "replace").decode()
    if "<?" in twin:  # Only a real `<?` may open a processing instruction.
        twin = text[start:].replace("?", "\0").encode("ascii", "replace").decode()
        twin = twin.replace("?", "%").replace("\0", "?")
    return "\n" * start + twin


def read_outline(text: str, start: int = 0) -> Outline:
    return _Reader(text, start).read()


class _Reader:
    """Makes an outline of the parser's events, each of which spans the whole of its element."""

    def __init__(self, text: str, start: int) -> None:
        self._text, self._twin = text, _ascii_twin(text, start)
        self._events: Any = iter(pyromark.events_with_range(self._twin, options=_OPTIONS))
        self._outline = Outline([], [], [], [], [])

    def read(self) -> Outline:
        top_end = 0
        for event, span in self._events:
            if "Text" in event or "End" in event:
                continue
            name, details = _element(event)
            start, end = span["start"], span["end"]
            if name in _BLOCKS and start >= top_end:
                block, top_end = Block(name, line_start(self._text, start), end), end
                self._outline.blocks.append(block)
                if name == "Heading":
                    self._add_heading(block, details["level"])
            if name == "CodeBlock":
                self._outline.code.append((start, end))
                self._outline.code_blocks.append(CodeBlock(start, end, _language(details), self._read_text(name)))
            self._add_inline(name, details, start, end)
        return self._outline

    def _add_heading(self, block: Block, level: str) -> None:
        text = self._read_text({"Heading": level}).strip()
        self._outline.headings.append(Heading(int(level[1]), block.start, next_line(self._text, block.end - 1), text))

    def _add_inline(self, name: str, details: Any, start: int, end: int) -> None:
        if name == "Code":
            self._outline.code.append((start, end))
        elif name in ("Link", "Image") and (link := self._link(details, start, end)):
            self._outline.links.append(link)

    def _read_text(self, closing: object) -> str:
        """Take the events up to the end of a heading or code block, and return what they say."""
        pieces = []
        for event, span in self._events:
            if event == {"End": closing}:
                break
            name, details = _element(event)
            self._add_inline(name, details, span["start"], span["end"])
            if name in ("Text", "Code"):
                pieces.append(self._original(details, span["start"], span["end"]))
            elif name.endswith("Break"):
                pieces.append(" ")
        return "".join(pieces)

    def _original(self, piece: str, start: int, end: int) -> str:
        """A piece of the twin as the text has it."""
        found = self._twin.find(piece, start, end)
        if found >= 0:
            return self._text[found : found + len(piece)]
        source = self._text[start:end]  # An entity or a code span over two lines, which the parser has rewritten.
        return piece if source.isascii() else source.strip("`")

    def _link(self, details: dict[str, Any], start: int, end: int) -> Link | None:
        if details["link_type"] in ("Autolink", "Email") or _WIKI_NAME_AND_REMARK.fullmatch(self._text, start, end):
            return None
        if details["link_type"] == "Inline":
            opening = self._inline_opening(details["dest_url"], start, end)
        else:
            opening = self._definitions.get(one_line(details["id"].lower()), -1)
        match = _DESTINATION.match(self._text, opening) if opening >= 2 else None
        if match is None:
            return None
        group = 1 if match[1] is not None else 2
        return Link(start, unescape(match[group]).replace("&amp;", "&"), *match.span(group))

    def _inline_opening(self, target: str, start: int, end: int) -> int:
        for form in ("](", "](<"):
            found = self._twin.rfind(form + target, start, end)
            if found >= 0:
                return found + 2
        return self._twin.rfind("](", start, end) + 2

    @cached_property
    def _definitions(self) -> dict[str, int]:
        """By its label, the offset after each definition's colon."""
        found = pyromark.reference_definitions(self._twin).items()
        return {one_line(label.lower()): self._twin.find("]:", item["span"]["start"]) + 2 for label, item in found}


def _element(event: Any) -> tuple[str, Any]:
    """The name and the details of what an event starts, or is."""
    tag = event if isinstance(event, str) else event.get("Start", event)
    return (tag, None) if isinstance(tag, str) else next(iter(tag.items()))


def _language(details: Any) -> str:
    info = details["Fenced"] if isinstance(details, dict) else ""
    return next(iter(info.replace(",", " ").lower().split()), "")
