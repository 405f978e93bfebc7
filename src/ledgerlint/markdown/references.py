"""What ties a piece of Markdown to its place: link targets, link definitions and footnotes."""

from ledgerlint.markdown.document import Document
from ledgerlint.markdown.markdown import Link, read_outline
from ledgerlint.markdown.text import pattern

_DEFINITION = pattern(r"\[(?>[^\\\]]|\\.)*+\]:[\s>]*+(?:<([^<>\n]*+)>|(\S++))")
_HTML_TARGET = pattern(r"""<(?:a|img|source|video|audio)\b[^<>]{0,500}?\s(?:href|src)=(?:"([^"\n]*)"|'([^'\n]*)')""")


def all_links(document: Document) -> list[Link]:
    """The links and images of the header's description and of the body, in order."""
    value = document.header.get("description")
    if value and "](" in document.text[value.start : value.end]:
        return [*read_outline(document.text[: value.end], value.start).links, *document.outline.links]
    return document.outline.links


def target_spans(document: Document) -> list[tuple[int, int]]:
    """Where each target is typed: in links, images, definitions, HTML tags and the header's description."""
    definitions = (each for each in document.outline.labels.definitions if not each.label.startswith("^"))
    matches = [_DEFINITION.match(document.text, definition.start) for definition in definitions]
    matches += [tag for tag in _HTML_TARGET.finditer(document.text) if not document.outline.in_code(tag.start())]
    found = {match.span(1 if match[1] is not None else 2) for match in matches if match}
    return sorted(found | {(link.target_start, link.target_end) for link in all_links(document)})
