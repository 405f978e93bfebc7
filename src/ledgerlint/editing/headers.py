"""Setting values in a file's header, in place. What a function leaves out is added to its `cuts`."""

from collections.abc import Collection, Mapping

from ledgerlint.editing.sections import replacing
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.header import append_items, set_value, whole_lines
from ledgerlint.markdown.new_header import with_header
from ledgerlint.markdown.text import pattern, splice
from ledgerlint.markdown.yaml_values import quoted, scalar
from ledgerlint.model import Cut, Why

_NAMESPACED_TAG = pattern(r"[a-z][\w-]*:[\w./-]+")


def with_header_of(document: Document, given: Document, cuts: list[Cut]) -> Document:
    """The file with the other's header keys and comments, as typed. Keys that the other does not mention stay."""
    if not given.header.present:
        return document
    if not document.header.present:
        return Document(document.path, f"{given.text[: given.header.end].strip()}\n\n{document.text}")
    if not (_has_a_line_a_key(document) and _has_a_line_a_key(given)):
        return _with_values_of(document, given, cuts)
    root, closing = given.header.root, document.header.root.end
    old_keys, new_keys = _key_spans(document), _key_spans(given)
    edits = []
    cuts.append(Cut(given.text[: root.start] + given.text[root.end : given.header.end], Why.LAYOUT))
    for key, span in new_keys.items():
        lines = given.text[slice(*span)]
        if given.field(key) and given.field(key) == document.field(key) and "#" not in lines:
            cuts.append(Cut(lines, Why.LAYOUT))  # The same value, however it is quoted.
        else:
            start, end = old_keys.get(key, (closing, closing))
            edits.append((start, end, lines))
            cuts += replacing(document.path, document.text[start:end], lines)
    comments = splice(given.text[: root.end], [(0, root.start, ""), *((*span, "") for span in new_keys.values())])
    known = document.text[:closing].split("\n")
    for line in filter(str.strip, comments.split("\n")):
        if line in known:
            cuts.append(Cut(line, Why.COPY))
        else:
            edits.append((closing, closing, f"{line}\n"))
    return Document(document.path, splice(document.text, edits))


def _has_a_line_a_key(document: Document) -> bool:
    """A header may also be indented, or be one `{...}` mapping."""
    return all(document.text[key.start - 1] == "\n" for key, _ in document.header.root.pairs or ())


def _with_values_of(document: Document, given: Document, cuts: list[Cut]) -> Document:
    pairs = given.header.root.pairs or ()
    written = {key.text or "": given.text[value.start : value.end].strip() for key, value in pairs}
    cuts.append(Cut(f"--- --- {{}} {',' * len(pairs)} {' '.join(f'{name}:' for name in written)}", Why.LAYOUT))
    return overwritten(document, written, cuts, Why.REPLACED)


def _key_spans(document: Document) -> dict[str, tuple[int, int]]:
    return {key.text or "": whole_lines(document.text, key, value) for key, value in document.header.root.pairs or ()}


def with_fields(document: Document, written: Mapping[str, str]) -> Document:
    """The file with these header values, which are in YAML form already."""
    for name, value in written.items():
        edit = set_value(document.text, document.header, name, value)
        document = Document(document.path, splice(document.text, [edit]))
    return document


def overwritten(document: Document, written: Mapping[str, str], cuts: list[Cut], why: Why) -> Document:
    """`with_fields`, where the old values go for this reason."""
    for name in written:
        if value := document.header.get(name):
            typed = document.text[value.start : value.end]
            is_empty = value.empty and not document.field(name)
            cuts.append(Cut(document.field(name) or typed, Why.LAYOUT if is_empty else why, document.path))
            cuts.append(Cut(f"{name}: {typed}", Why.LAYOUT))
    return with_fields(document, written)


def with_values(document: Document, wanted: Mapping[str, str], cuts: list[Cut]) -> Document:
    """The file with these texts as header values. An empty one changes nothing."""
    if not document.header.present:
        return Document(document.path, with_header(wanted, document.text))
    changed = {name: scalar(text) for name, text in wanted.items() if text and document.field(name) != text}
    cuts += [Cut(text, Why.COPY) for name, text in wanted.items() if name not in changed]
    return overwritten(document, changed, cuts, Why.REPLACED)


def with_items(document: Document, name: str, items: Collection[str], cuts: list[Cut]) -> Document:
    """The file with those of these items that a list in its header lacks. The list keeps its style."""
    value, text = document.header.get(name), document.text
    old = document.header.texts(name) or list(filter(None, [document.field(name)]))
    cuts += [Cut(item, Why.COPY) for item in items if item in old]
    new = [as_item(item) for item in items if item not in old]
    if not new:
        return document
    if value is None or not value.items:
        return overwritten(document, {name: f"[{', '.join([*map(as_item, old), *new])}]"}, cuts, Why.LAYOUT)
    return Document(document.path, splice(text, [append_items(text, value, new)]))


def as_item(text: str) -> str:
    """Text as an item of a YAML list, in quotes unless it is a plain word or tag."""
    is_word = text.replace("-", "").isalpha() and scalar(text) == text
    return text if is_word or _NAMESPACED_TAG.fullmatch(text) else quoted(text)
