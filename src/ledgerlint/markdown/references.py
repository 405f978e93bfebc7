"""What ties a piece of Markdown to its place: link targets, link definitions and footnotes."""

from itertools import accumulate
from typing import Any, NamedTuple

import pyromark

from ledgerlint.markdown.document import Document
from ledgerlint.markdown.encoding import UNDECODED
from ledgerlint.markdown.markdown import Link, read_outline
from ledgerlint.markdown.text import content_end, one_line, pattern

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES
_DEFINITION = pattern(r"\[(?>[^\\\]]|\\.)*+\]:[\s>]*+(?:<([^<>\n]*+)>|(\S++))")
_LABEL = pattern(r"\[((?>[^\\\]]|\\.)*+)\]")
_HTML_TARGET = pattern(r"""<(?:a|img|source|video|audio)\b[^<>]{0,500}?\s(?:href|src)=(?:"([^"\n]*)"|'([^'\n]*)')""")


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


def read_labels(document: Document) -> Labels:
    text, body = document.text, document.body
    if "]:" not in body:
        return Labels([], [])
    # The parser takes only valid Unicode, and counts bytes.
    body = UNDECODED.sub("\ufffd", body)
    starts = accumulate((len(character.encode()) for character in body), initial=0)
    offsets = {byte: document.header.end + index for index, byte in enumerate(starts)}

    def defined(label: str, span: Any) -> Definition:
        start = text.index("[", offsets[span["start"]])
        typed = _LABEL.match(text, start)
        label_end = typed.end(1) if typed else text.index("]", start)
        return Definition(_folded(label), start, content_end(text, start, offsets[span["end"]]), label_end)

    found = pyromark.reference_definitions(body, options=_OPTIONS)
    labels = Labels([defined(label, item["span"]) for label, item in found.items()], [])
    events: Any = pyromark.events_with_range(body, options=_OPTIONS)
    note = Definition("", 0, 0, 0)
    for event, span in events:
        if isinstance(event, str):
            continue
        start, end, tag = offsets[span["start"]], offsets[span["end"]], event.get("Start")
        inside = note.label if start < note.end else ""
        if "FootnoteReference" in event:
            labels.uses.append(Use(_folded(f"^{event['FootnoteReference']}"), start, end, inside))
        elif isinstance(tag, dict) and "FootnoteDefinition" in tag:
            note = defined(f"^{tag['FootnoteDefinition']}", span)
            labels.definitions.append(note)
        elif isinstance(tag, dict) and (link := tag.get("Link") or tag.get("Image")):
            label = _folded(link["id"])
            if link["link_type"] == "Reference":
                labels.uses.append(Use(label, text.rindex("[", start, end), end, inside))
            elif link["link_type"] in ("Collapsed", "Shortcut"):
                labels.uses.append(Use(label, end, end + 2 if text.startswith("[]", end) else end, inside))
    labels.definitions.sort(key=lambda definition: definition.start)
    return labels


def _folded(label: str) -> str:
    return one_line(label).casefold()


def all_links(document: Document) -> list[Link]:
    """The links and images of the header's description and of the body, in order."""
    value = document.header.get("description")
    if value and "](" in document.text[value.start : value.end]:
        return [*read_outline(document.text[: value.end], value.start).links, *document.outline.links]
    return document.outline.links


def target_spans(document: Document) -> list[tuple[int, int]]:
    """Where each target is typed: in links, images, definitions, HTML tags and the header's description."""
    definitions = (each for each in read_labels(document).definitions if not each.label.startswith("^"))
    matches = [_DEFINITION.match(document.text, definition.start) for definition in definitions]
    matches += [tag for tag in _HTML_TARGET.finditer(document.text) if not document.outline.in_code(tag.start())]
    found = {match.span(1 if match[1] is not None else 2) for match in matches if match}
    return sorted(found | {(link.target_start, link.target_end) for link in all_links(document)})
