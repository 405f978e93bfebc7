"""Finding a section, reading what stands over an entry, and adding or removing text so that no meaning changes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from ledgerlint.markdown.document import Document
from ledgerlint.markdown.markdown import Block, Heading, Section
from ledgerlint.markdown.similarity import exactly, has_code, sameness
from ledgerlint.markdown.text import content_end, gap_after, insert_block, missing_line_feed, pattern, splice, words
from ledgerlint.model import Cut, Entry, Fix, Why

_BLANK_LINE = pattern(r"\n[ \t]*\n")
_ENDS_IN_COLON = pattern(r"[:：][*_]*\Z")
_BOLD_LABEL = pattern(r"(\*\*|__)[^*_\n]*[^*_\n.!?]\1")
_GENERAL_HEADING_WORDS = frozenset(("facts", "files", "index", "memories", "memory", "notes", "topic", "topics"))


def title_of(document: Document) -> Heading | None:
    first = next(iter(document.outline.headings), None)
    return first if first and first.level == 1 else None


def main_end(document: Document) -> int:
    """Where new sections go: at the end, or above a second `#` heading, such as "Archive"."""
    return next((h.start for h in document.outline.headings[1:] if h.level == 1), len(document.text))


def main_sections(document: Document) -> list[Section]:
    """The `##` sections that may take new text."""
    end = main_end(document)
    return [section for section in document.sections(2) if section[0].start < end]


def section_named(document: Document, name: str) -> Section | None:
    """The section to add to. Punctuation counts here, since "C++" is not "C#"."""
    return next((section for section in main_sections(document) if sameness(section[0].text) == sameness(name)), None)


def _index_section(index: Document, kind: str) -> Section | None:
    """The section of a hand-kept index that is named for a kind of note, or for notes in general."""
    fitting = _GENERAL_HEADING_WORDS | {kind, f"{kind}s"}
    return next((section for section in main_sections(index) if set(words(section[0].text)) <= fitting), None)


def says(text: str, other: str) -> bool:
    """Whether a text already has another as whole paragraphs, exactly. "Do not restart" does not say "restart"."""
    if has_code(other):
        return f"\n\n{exactly(other)}\n\n" in f"\n\n{exactly(text)}\n\n"
    have, wanted = ("\n".join(filter(None, map(exactly, _BLANK_LINE.split(each)))) for each in (text, other))
    return not wanted or f"\n{wanted}\n" in f"\n{have}\n"


def replacing(path: str, old: str, new: str) -> list[Cut]:
    """The cuts for putting `new` in the place of `old`. The user is shown the lines that go."""
    kept = set(new.split("\n"))
    gone = "\n".join(line for line in old.split("\n") if line not in kept and line.strip())
    return [Cut(gone, Why.REPLACED, path), Cut("\n".join(line for line in old.split("\n") if line in kept), Why.COPY)]


def is_lead_in(document: Document, block: Block) -> bool:
    """Whether a block labels what follows it, as "Obsolete:", "**Staging**" and `<details>` do."""
    text = document.text[block.start : block.end].strip()
    if block.kind == "HtmlBlock":
        return not _is_comment(document, block)
    return block.kind in ("Paragraph", "BlockQuote") and bool(
        _ENDS_IN_COLON.search(text) or _BOLD_LABEL.fullmatch(text)
    )


def _is_comment(document: Document, block: Block) -> bool:
    return block.kind == "HtmlBlock" and document.text[block.start : block.end].lstrip().startswith("<!--")


class Context(NamedTuple):
    """The words that stand over an entry, apart from the file's title and its introduction."""

    headings: tuple[str, ...] = ()
    prose: tuple[str, ...] = ()
    """The blocks above it in its sections that belong to no entry."""


def contexts(document: Document, entries: Sequence[Entry]) -> dict[int, Context]:
    """The context of each of a file's entries, by the entry's start."""
    headings = {heading.start: heading for heading in document.outline.headings}
    title, waiting = title_of(document), sorted(entries, reverse=True)
    open_sections, found, entry_end = [(0, Context())], {}, 0
    for block in document.outline.blocks:
        heading = headings.get(block.start)
        while heading and open_sections[-1][0] >= heading.level:
            open_sections.pop()
        level, context = open_sections[-1]
        while waiting and waiting[-1].start < block.end:
            entry = waiting.pop()
            found[entry.start], entry_end = context, entry.end
        if block.start < entry_end or _is_comment(document, block) or (heading and heading == title):
            continue
        if heading:
            open_sections.append((heading.level, context._replace(headings=(*context.headings, heading.text))))
        elif level or is_lead_in(document, block):
            prose = document.text[block.start : block.end].strip()
            open_sections[-1] = level, context._replace(prose=(*context.prose, prose))
    return found


def item_insertion(document: Document, section: Section | None, items: str) -> tuple[int, int, str]:
    """The edit that adds `- item` lines to a section or, without one, to the text above all sections.

    They join the first list there, unless words above it may be about that list alone. Then they go above those.
    """
    text, heading = document.text, section[0] if section else title_of(document)
    start = heading.end if heading else document.header.end
    stop = next((inner.start for inner in document.outline.headings if inner.start >= start), len(text))
    blocks = [block for block in document.outline.blocks_in(start, stop) if not _is_comment(document, block)]
    runs = [list(run) for _, run in groupby(blocks, key=lambda block: block.kind == "Item")]
    above = runs.pop(0) if runs and runs[0][0].kind != "Item" else []
    labels = [block for block in above if is_lead_in(document, block)]
    # Where a plain paragraph introduces a later list, the one above the first list is about that list alone.
    if any(not is_lead_in(document, prose[-1]) for prose in runs[1:-1:2]):
        labels += above[-1:]
    if labels:
        return labels[0].start, labels[0].start, f"{gap_after(text[: labels[0].start])}{items}\n"
    if runs:
        last = runs[0][-1]
        end, bullet = content_end(text, last.start, last.end), text[last.start : last.end].lstrip()[0]
        restyled = "".join(bullet + line[1:] + "\n" for line in items.split("\n")[:-1]) if bullet in "*+" else items
        return end, end, missing_line_feed(text, end) + restyled
    if section and not text[start:stop].strip():
        return start, start, missing_line_feed(text, start) + items
    end = content_end(text, start, stop) if text[start:stop].strip() else start
    return end, end, gap_after(text[:end]) + items + ("\n" if text[end : end + 1].strip() else "")


def index_additions(index: Document, lines: Iterable[tuple[str, str]]) -> list[tuple[int, int, str]]:
    """The edits that add lines to a hand-kept index. Each line is given after the kind of its note."""
    section_for = cache(partial(_index_section, index))
    by_section: dict[Section | None, str] = defaultdict(str)
    for kind, line in lines:
        by_section[section_for(kind.lower())] += line
    return [item_insertion(index, section, added) for section, added in by_section.items()]


def with_item(document: Document, section: Section | None, heading: str, item: str) -> str:
    """The text with a `- item` line in a section's list. A missing section goes last, as `heading`."""
    if section is None:
        return insert_block(document.text, main_end(document), f"{heading}\n{item}")
    return splice(document.text, [item_insertion(document, section, f"{item}\n")])


def without(document: Document, entry: Entry, why: Why = Why.COPY) -> Fix:
    """The fix that cuts an entry out, with one blank line if there is one on each side."""
    text, start = document.text, entry.start
    if text.endswith("\n\n", 0, start) and text[entry.end : entry.end + 1] in ("", "\n"):
        start -= 1
    return document.replace(start, entry.end, "", cuts=[document.cut(entry.start, entry.end, why)])


def with_own_headings(document: Document, entry: Entry) -> Entry:
    """The entry, made to start at the outermost heading that has nothing else below it. The title does not count."""
    text, start = document.text, entry.start
    for heading in reversed(headings_above(document, entry)):
        sections = document.sections(heading.level)
        _, end = sections[bisect_left(sections, (heading,))]
        if not (text[heading.end : start] + text[entry.end : end]).strip():
            start = heading.start
    return entry._replace(start=start)


def headings_above(document: Document, entry: Entry) -> list[Heading]:
    """The `##` and `###` headings that hold an entry, outermost first."""
    return [each for each in document.headings_over(entry.start) if each.level in (2, 3) and each.start < entry.start]
