"""Moving a whole topic into another."""

from collections import Counter

from ledgerlint.editing import escaping
from ledgerlint.editing.headers import with_fields
from ledgerlint.editing.reorganising.branches import Branch, Piece, Span, new_branch
from ledgerlint.editing.reorganising.layout import Layout, Page
from ledgerlint.editing.reorganising.naming import title_from
from ledgerlint.editing.reorganising.transplanting import move_in, opening_of
from ledgerlint.formats.memory_tree.parts import DECISIONS
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import splice, wording, words
from ledgerlint.markdown.yaml_values import scalar
from ledgerlint.model import Cut, LedgerlintError, Why
from ledgerlint.repo import paths


def merge_topics(layout: Layout, source: str, destination: str) -> None:
    """The source's title, description and opening become a section, and its sections follow."""
    old, page = layout.read(source), layout.page(destination)
    document = layout.workspace.document(source)
    first, opening = _first_section(layout, document, old.root), opening_of(layout, old.root)
    move_in(layout, page.root, first, [], DECISIONS)
    for section in old.root.children:
        # The title said what a section is about. A decision has a title of its own.
        is_named = section.name.lower() == DECISIONS or wording(first.name) == wording(page.root.name)
        about = [] if is_named else [f'From the topic "{first.label}".\n']
        move_in(layout, page.root, section, [*about, *opening], DECISIONS)
    _add_lines(layout, page, _lacking(layout, old.header, page.header), source)
    _join_descriptions(layout, page, document.field("description"))
    layout.moved[source] = destination


def _first_section(layout: Layout, document: Document, root: Branch) -> Branch:
    body = [*_description(document), *root.body]
    if root.heading and isinstance(root.head, Span) and document.text[root.head.start : root.heading.start].strip():
        body.insert(0, root.head._replace(end=root.heading.start))
    *title, last = root.typed.strip().split("\n")
    if title:  # The last line is the rule below a setext title.
        layout.cuts.append(Cut(last, Why.LAYOUT))
    section = new_branch(2, " ".join(title) or last.removeprefix("#").strip() or title_from(paths.stem(document.path)))
    section.body, section.anchors = body, root.anchors
    layout.waived.append(section.typed)
    return section


def _description(document: Document) -> list[Piece]:
    """As a paragraph. Where it can, the typed text itself moves, so that its links follow."""
    value, text = document.header.get("description"), escaping.line(document.field("description"))
    if value is None or not text:
        return []
    start = document.text.find(text, value.start, value.end)
    return [Span(document, start, start + len(text)) if start >= 0 else f"{text}\n"]


def _lacking(layout: Layout, source: Document, own: Document) -> str:
    """The keys and comments of one header that another lacks. Where values differ, the source's is shown."""
    text, root = source.text, source.header.root
    layout.cuts.append(Cut(text[: root.start] + text[root.end :], Why.LAYOUT))
    taken_out = [(0, root.start, "")]
    for key, value in root.pairs or ():
        name = key.text or ""
        if name == "description":
            layout.cuts += [Cut(f"{name}:", Why.LAYOUT), _quoting_of(source)]
        elif own.header.get(name):
            is_same = own.field(name) == source.field(name) != ""
            layout.cuts.append(Cut(text[key.start : value.end], Why.LAYOUT if is_same else Why.REPLACED, source.path))
        else:
            continue
        taken_out.append((key.start, value.end, ""))
    return splice(text[: root.end], taken_out)


def _add_lines(layout: Layout, page: Page, rest: str, source: str) -> None:
    """Add what is left of the source's header to the page's."""
    if not words(rest):
        layout.cuts.append(Cut(rest, Why.LAYOUT))
        return
    own, added = page.header, "".join(f"{line}\n" for line in rest.split("\n") if line.strip())
    closing = own.header.root.end
    text = splice(own.text, [(closing, closing, added)]) if own.header.present else f"---\n{added}---\n"
    page.header = Document(own.path, text)
    if page.header.header.problem:
        raise LedgerlintError(f"the headers of {source} and {own.path} need a line for each key to be merged.")


def _join_descriptions(layout: Layout, page: Page, other: str) -> None:
    """The index should lead to both subjects, if one line has room for them."""
    own = page.header.field("description")
    both = f"{own}; {other}" if own else other
    if other not in own and "](" not in other and len(both) <= layout.workspace.settings.caps["description"]:
        layout.cuts.append(_quoting_of(page.header))
        page.header = with_fields(page.header, {"description": scalar(both)})


def _quoting_of(document: Document) -> Cut:
    """The signs with which YAML encloses the description."""
    value = document.header.get("description")
    typed = document.text[value.start : value.end] if value else ""
    signs = Counter(typed) - Counter(document.field("description"))
    return Cut("".join(signs.elements()), Why.LAYOUT)
