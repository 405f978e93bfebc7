"""Where things are in a Markdown body: headings, blocks, code, links and their definitions."""

import re
from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import Any, NamedTuple

import pyromark

from ledgerlint.markdown.encoding import for_parser
from ledgerlint.markdown.text import content_end, line_start, next_line, one_line, pattern, unescape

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
_INLINES = ("Code", "Link", "Image", "FootnoteReference")
# `[[name]](a remark)` parses as a link. With a path or an anchor, as in `[[1]](notes.md)`, it is one.
_WIKI_NAME_AND_REMARK = pattern(r"\[\[[^\[\]]++\]\]\((?!#|\.{0,2}/|[^()]*(?:://|\.md\b))[^\n]*\)")
_DESTINATION = pattern(r"\s*+(?:<([^<>\n]*+)>|((?>[^\s()\\]++|\\.?|\((?>[^\s()]|\([^\s()]*+\))*+\))*+))")
_IS_TRAILING = bytes(0x80 <= byte < 0xC0 for byte in range(256))
"""Turns each byte of UTF-8 that goes on with a character into 1, which is quick to search for."""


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


class Definition(NamedTuple):
    """`[label]: target`, or a footnote's text."""

    label: str
    """As labels are compared. A footnote's starts with `^`."""
    start: int
    end: int
    label_end: int


class Use(NamedTuple):
    """A link, image or footnote mark that needs a definition."""

    label: str
    start: int
    end: int
    """The span that another label, in its brackets, would take the place of. It is empty after `[label]`."""
    footnote: str
    """The label of the footnote in whose text it stands, or nothing."""


class Labels(NamedTuple):
    definitions: list[Definition]
    uses: list[Use]


class Outline(NamedTuple):
    headings: list[Heading]
    blocks: list[Block]
    """The top level, with each item of a list as a block of its own."""
    code_blocks: list[CodeBlock]
    code: list[tuple[int, int]]
    """Spans and blocks, in order."""
    links: list[Link]
    labels: Labels

    def in_code(self, offset: int) -> bool:
        index = bisect_right(self.code, (offset, 1 << 62)) - 1
        return index >= 0 and offset < self.code[index][1]

    def blocks_in(self, start: int, end: int) -> list[Block]:
        first, last = (bisect_left(self.blocks, offset, key=attrgetter("start")) for offset in (start, end))
        return self.blocks[first:last]


def read_outline(text: str, start: int = 0) -> Outline:
    return _Reader(text, start).read()


class _Reader:
    """Makes an outline of the parser's events, each of which spans the whole of its element."""

    def __init__(self, text: str, start: int) -> None:
        self._text, self._start = text, start
        source, self._restored = for_parser(text[start:])
        data = source.encode("utf-8", "replace")
        self._trailing = [byte.start() for byte in re.finditer(b"\1", data.translate(_IS_TRAILING))]
        self._events: Any = iter(pyromark.events_with_range(data.decode(), options=_OPTIONS))
        found = pyromark.reference_definitions(data.decode(), options=_OPTIONS) if "]:" in source else {}
        definitions = [self._definition(label, *self._offsets(item["span"])) for label, item in found.items()]
        self._link_definitions = {definition.label: definition for definition in definitions}
        self._footnote = Definition("", 0, 0, 0)
        self._outline = Outline([], [], [], [], [], Labels(definitions, []))

    def read(self) -> Outline:
        top_end = 0
        for event, span in self._events:
            if "Text" in event or "End" in event:
                continue
            if "Code" in event:  # Most of the other events are code spans.
                self._outline.code.append(self._offsets(span))
                continue
            name, details = _element(event)
            if name not in _BLOCKS and name not in _INLINES:
                continue
            start, end = self._offsets(span)
            if name in _BLOCKS and start >= top_end:
                block, top_end = Block(name, line_start(self._text, start), end), end
                self._outline.blocks.append(block)
                if name == "Heading":
                    self._add_heading(block, details["level"])
            if name == "CodeBlock":
                self._outline.code.append((start, end))
                self._outline.code_blocks.append(CodeBlock(start, end, _language(details), self._read_text(name)))
            elif name == "FootnoteDefinition":
                self._footnote = self._definition(f"^{details}", start, end)
                self._outline.labels.definitions.append(self._footnote)
            elif name in _INLINES:
                self._add_inline(name, details, start, end)
        self._outline.labels.definitions.sort(key=attrgetter("start"))
        return self._outline

    def _offsets(self, span: Any) -> tuple[int, int]:
        """The parser counts the bytes of UTF-8."""
        start, end, trailing = span["start"], span["end"], self._trailing
        return self._start + start - bisect_left(trailing, start), self._start + end - bisect_left(trailing, end)

    def _definition(self, label: str, start: int, end: int) -> Definition:
        start = self._text.index("[", start)
        return Definition(_folded(label), start, content_end(self._text, start, end), self._text.index("]:", start))

    def _add_heading(self, block: Block, level: str) -> None:
        text = self._read_text({"Heading": level}).strip()
        self._outline.headings.append(Heading(int(level[1]), block.start, next_line(self._text, block.end - 1), text))

    def _read_text(self, closing: object) -> str:
        """Take the events up to the end of a heading or code block, and return what they say."""
        pieces = []
        for event, span in self._events:
            if event == {"End": closing}:
                break
            name, details = _element(event)
            if name in _INLINES:
                self._add_inline(name, details, *self._offsets(span))
            if name in ("Text", "Code"):
                pieces.append(details)
            elif name.endswith("Break"):
                pieces.append(" ")
        text = "".join(pieces)
        return text.translate(self._restored) if self._restored else text

    def _add_inline(self, name: str, details: Any, start: int, end: int) -> None:
        if name == "Code":
            self._outline.code.append((start, end))
        elif name == "FootnoteReference":
            self._add_use(f"^{details}", start, end)
        elif details["id"]:
            self._add_reference(details, start, end)
        elif details["link_type"] == "Inline" and not _WIKI_NAME_AND_REMARK.fullmatch(self._text, start, end):
            self._add_link(start, self._inline_opening(details["dest_url"].translate(self._restored), start, end))

    def _add_reference(self, details: Any, start: int, end: int) -> None:
        if definition := self._link_definitions.get(_folded(details["id"])):
            self._add_link(start, definition.label_end + len("]:"))
        if details["link_type"] == "Reference":
            self._add_use(details["id"], self._text.rindex("[", start, end), end)
        else:
            self._add_use(details["id"], end, end + 2 if self._text.startswith("[]", end) else end)

    def _add_use(self, label: str, start: int, end: int) -> None:
        footnote = self._footnote.label if end <= self._footnote.end else ""
        self._outline.labels.uses.append(Use(_folded(label), start, end, footnote))

    def _add_link(self, start: int, opening: int) -> None:
        if match := _DESTINATION.match(self._text, opening):
            group = 1 if match[1] is not None else 2
            self._outline.links.append(Link(start, unescape(match[group]).replace("&amp;", "&"), *match.span(group)))

    def _inline_opening(self, target: str, start: int, end: int) -> int:
        for form in ("](", "](<"):
            found = self._text.rfind(form + target, start, end)
            if found >= 0:
                return found + 2
        return self._text.rfind("](", start, end) + 2


def _folded(label: str) -> str:
    return one_line(label).casefold()


def _element(event: Any) -> tuple[str, Any]:
    """The name and the details of what an event starts, or is."""
    tag = event if isinstance(event, str) else event.get("Start", event)
    return (tag, None) if isinstance(tag, str) else next(iter(tag.items()))


def _language(details: Any) -> str:
    info = details["Fenced"] if isinstance(details, dict) else ""
    return next(iter(info.replace(",", " ").lower().split()), "")
