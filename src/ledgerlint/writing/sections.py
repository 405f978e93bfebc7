"""Putting text under a heading: one list item, or the sections of a whole document."""

from collections import defaultdict

from ledgerlint.parsing.document import Document
from ledgerlint.parsing.markdown import Heading
from ledgerlint.parsing.text import content_end, insert_block, splice, wording
from ledgerlint.rules.duplicates import sameness
from ledgerlint.writing.escaping import body_of

Section = tuple[Heading, int]


def section_named(document: Document, name: str) -> Section | None:
    sections = document.outline.sections(2, len(document.text))
    return next((section for section in sections if sameness(section[0].text) == sameness(name)), None)


def says(text: str, other: str) -> bool:
    """Whether a text already has the words of another, in their order."""
    return f" {wording(other)} " in f" {wording(text)} " or other.strip() in ("", text.strip())


def with_item(document: Document, section: Section | None, heading: str, item: str) -> str:
    """The text with a `- item` line at the end of a section's list. A missing section goes last, as `heading`."""
    text = document.text
    if section is None:
        return insert_block(text, len(text), f"{heading}\n{item}")
    start, stop = section[0].end, section[1]
    stop = next((inner.start for inner in document.outline.headings if start <= inner.start < stop), stop)
    items = [block for block in document.outline.blocks if block.kind == "Item" and start <= block.start < stop]
    if items:
        end, bullet = content_end(text, items[-1].start, items[-1].end), text[items[-1].start :].lstrip()[0]
        item = bullet + item[1:] if bullet in "*+" else item
    elif text[start:stop].strip():
        return insert_block(text, content_end(text, start, stop), item)
    else:
        end = start
    return splice(text, [(end, end, "\n" * (text[end - 1] != "\n") + item + "\n")])


def title_of(document: Document) -> Heading | None:
    first = next(iter(document.outline.headings), None)
    return first if first and first.level == 1 else None


def _parts(document: Document, level: int) -> list[Section]:
    """The sections down to a level, the title aside. Each runs to the next."""
    title = title_of(document)
    headings = [heading for heading in document.outline.headings if heading.level <= level and heading != title]
    return list(zip(headings, [*(heading.start for heading in headings[1:]), len(document.text)], strict=False))


def merged(document: Document, markdown: str) -> str:
    """A section of the same name is replaced, new ones are added, and the rest stays, the title too."""
    new, text = body_of(markdown + "\n"), document.text
    title = title_of(new)
    level = max(2, min((heading.level for heading in new.outline.headings if heading != title), default=2))
    old_parts, new_parts = _parts(document, level), _parts(new, level)
    same_name: dict[str, list[Section]] = defaultdict(list)
    for section in old_parts:
        same_name[sameness(section[0].text)].append(section)
    edits, added = [], []
    for heading, end in new_parts:
        part = new.text[heading.start : content_end(new.text, heading.start, end)]
        if candidates := same_name[sameness(heading.text)]:
            old, stop = candidates.pop(0)
            edits.append((old.start, content_end(text, old.start, stop), part))
        else:
            added.append(part)
    text = splice(text, edits)
    opening = new.text[: new_parts[0][0].start] if new_parts else new.text
    opening = splice(opening, [(title.start, title.end, "")] if title else []).strip("\n")
    if not says(text[document.header.end :], opening):
        text = insert_block(text, old_parts[0][0].start if old_parts else len(text), opening)
    return insert_block(text, len(text), "\n".join(added)) if added else text
