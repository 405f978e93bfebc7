"""Taking a user's Markdown document into a file, heading by heading."""

from enum import Enum, auto
from typing import NamedTuple

from ledgerlint.editing.escaping import body_of
from ledgerlint.editing.sections import main_end, replacing, says, title_of
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.markdown import Heading
from ledgerlint.markdown.similarity import exactly, sameness
from ledgerlint.markdown.text import content_end, insert_block, splice
from ledgerlint.model import Cut, LedgerlintError, Why


class OldText(Enum):
    """What becomes of a section that the document has too."""

    STAYS = auto()
    """The new text goes below it."""
    REPLACED = auto()
    """Its own text is replaced. Sub-sections that the document does not mention stay."""
    REPLACED_WHOLE = auto()


class _Section(NamedTuple):
    heading: Heading
    own_end: int
    """Where its first sub-section starts."""
    end: int
    children: list["_Section"]

    def walk(self) -> list["_Section"]:
        return [self, *(inner for child in self.children for inner in child.walk())]


def _sections(headings: list[Heading], end: int) -> list[_Section]:
    tops: list[int] = []
    for index, heading in enumerate(headings):
        if not tops or heading.level <= headings[tops[-1]].level:
            tops.append(index)
    found = []
    for first, following in zip(tops, [*tops[1:], len(headings)], strict=False):
        stop = headings[following].start if following < len(headings) else end
        children = _sections(headings[first + 1 : following], stop)
        found.append(_Section(headings[first], children[0].heading.start if children else stop, stop, children))
    return found


def _below_title(document: Document) -> tuple[str, list[_Section]]:
    """The text above the first section without the title, and the sections."""
    title = title_of(document)
    sections = _sections([h for h in document.outline.headings if h != title], len(document.text))
    opening = document.text[: sections[0].heading.start if sections else len(document.text)]
    taken_out = [(0, document.header.end, ""), *([(title.start, title.end, "")] if title else [])]
    return splice(opening, taken_out).strip("\n"), sections


def given_document(markdown: str) -> Document:
    """A document that the user gave to be taken in."""
    document = Document("", markdown)
    if document.problem or document.header.problem:
        raise LedgerlintError("the document's header is not valid YAML, so nothing was written. Mend or remove it.")
    return document


def with_sections(document: Document, markdown: str, old_text: OldText, cuts: list[Cut]) -> Document:
    """New sections are added, and whatever the document does not mention stays. So does the file's title."""
    return Document(document.path, _Merge(document, body_of(markdown + "\n"), old_text, cuts).text())


class _Merge:
    def __init__(self, old: Document, new: Document, old_text: OldText, cuts: list[Cut]) -> None:
        self._old, self._new, self._old_text, self._cuts = old, new, old_text, cuts
        self._edits: list[tuple[int, int, str]] = []
        self._taken: set[Heading] = set()

    def text(self) -> str:
        old, new = self._old, self._new
        (old_opening, old_sections), (opening, sections) = _below_title(old), _below_title(new)
        end = main_end(old)
        known = [inner for section in old_sections for inner in section.walk() if inner.heading.start < end]
        for section in sections:
            level = max(2, section.heading.level)
            if not self._merge(section, [each for each in known if each.heading.level <= level]):
                # A deeper heading would come under the last section, so it goes above the first.
                is_deeper = bool(old_sections) and level > max(2, old_sections[0].heading.level)
                self._append(0, old_sections[0].heading.start if is_deeper else end, self._whole(section))
        text = splice(old.text, self._edits)
        if title := title_of(new):
            own, typed = title_of(old), new.text[title.start : title.end].strip()
            is_same = own is not None and exactly(old.text[own.start : own.end]) == exactly(typed)
            self._cuts.append(Cut(typed, Why.COPY if is_same else Why.REPLACED, old.path))
        if says(old_opening, opening):
            self._cuts.append(Cut(opening, Why.COPY))
        elif any(line.startswith(">") for line in opening.split("\n")) and any(
            each.heading not in self._taken for each in old_sections
        ):
            advice = "Put it below the heading that it is about."
            raise LedgerlintError(f"the opening quote would also stand over the other sections of {old.path}. {advice}")
        else:
            text = insert_block(text, old_sections[0].heading.start if old_sections else len(text), opening)
        return text

    def _whole(self, section: _Section) -> str:
        return self._new.text[section.heading.start : content_end(self._new.text, section.heading.start, section.end)]

    def _merge(self, section: _Section, candidates: list[_Section]) -> bool:
        """Returns whether one of the candidates has the section's name, and so has taken it in."""
        name = section.heading.text
        named = [c for c in candidates if c.heading not in self._taken and sameness(c.heading.text) == sameness(name)]
        old = next((each for each in named if each.heading.text == name), named[0] if named else None)
        if old is None:
            return False
        if len({self._old.headings_over(each.heading.start)[:-1] for each in named}) > 1:
            advice = "Put the heading that it belongs under above it."
            raise LedgerlintError(f"several sections of {self._old.path} are called `{name[:100]}`. {advice}")
        if self._old_text is OldText.REPLACED_WHOLE:
            self._taken.update(inner.heading for inner in old.walk())
            self._replace(old.heading.start, old.end, self._whole(section))
            return True
        self._taken.add(old.heading)
        self._merge_own_text(old, section)
        for child in section.children:
            if not self._merge(child, old.children):
                # A deeper heading would come under the last sub-section, so it goes above the first.
                is_deeper = bool(old.children) and child.heading.level > old.children[-1].heading.level
                self._append(old.heading.start, old.own_end if is_deeper else old.end, self._whole(child))
        return True

    def _merge_own_text(self, old: _Section, new: _Section) -> None:
        have = self._old.text[old.heading.end : old.own_end].strip("\n")
        given = self._new.text[new.heading.end : new.own_end].strip("\n")
        heading = self._new.text[new.heading.start : new.heading.end]
        stays = self._old_text is OldText.STAYS
        is_known = says(have, given) if stays else not given.strip()
        if not is_known and not stays and old.heading.level == new.heading.level:
            end = content_end(self._new.text, new.heading.start, new.own_end)
            self._replace(old.heading.start, old.own_end, self._new.text[new.heading.start : end])
            return
        self._cuts.append(Cut(heading, Why.PICKED))  # It has named the section.
        if is_known:
            self._cuts.append(Cut(given, Why.COPY))
        elif stays and not says(given, have):
            self._append(old.heading.start, old.own_end, f"{given}\n")
        else:
            kept = self._old.text[old.heading.start : old.heading.end].rstrip("\n")
            self._replace(old.heading.start, old.own_end, f"{kept}\n\n{given}\n")

    def _replace(self, start: int, stop: int, text: str) -> None:
        end = content_end(self._old.text, start, stop)
        self._edits.append((start, end, text))
        self._cuts += replacing(self._old.path, self._old.text[start:end], text)

    def _append(self, start: int, stop: int, text: str) -> None:
        end = content_end(self._old.text, start, stop)
        self._edits.append((end, end, ("\n" if self._old.text.endswith("\n", 0, end) else "\n\n") + text))
