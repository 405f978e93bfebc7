"""The YAML header at the top of a file: what it says, and how to edit it in place."""

from collections.abc import Iterable
from typing import NamedTuple

from ledgerlint.markdown.text import line_end, next_line, one_line, pattern
from ledgerlint.markdown.yaml_values import Value

_CUT = pattern(r"[ \t]+#(?:\S| \d)")
NOTHING = Value(0, 0, pairs=())


class Problem(NamedTuple):
    kind: str
    """`fence`, `quote`, `duplicate` or `yaml`."""
    offset: int
    message: str
    key: str = ""
    repair: tuple[int, int, str] | None = None


class Header(NamedTuple):
    end: int = 0
    """Where the body starts: 0 in a file without a header."""
    root: Value = NOTHING
    problem: Problem | None = None

    @property
    def present(self) -> bool:
        return self.end > 0

    def get(self, name: str) -> Value | None:
        """The value of a key, or of a path of keys such as `metadata.type`."""
        value = self.root.get(name)
        if value is None and "." in name:
            outer, inner = name.split(".", 1)
            parent = self.root.get(outer)
            return parent.get(inner) if parent else None
        return value

    def text(self, name: str) -> str:
        """A scalar field's text, or nothing."""
        value = self.get(name)
        return "" if value is None or value.empty else (value.text or "").strip()

    def texts(self, name: str) -> list[str]:
        value = self.get(name)
        return [item.text for item in (value.items if value else None) or () if item.text]


def nested(root: Value) -> list[Value]:
    """A value and all that is written inside it. What an alias repeats is left out."""
    found = [root]
    for value in found:
        parts = value.items or [part for _, part in value.pairs or ()]
        found += [part for part in parts if value.start <= part.start <= value.end]
    return found


def typed_end(text: str, value: Value) -> int:
    """Where a value ends for its author, who did not mean the `#12` of `PR #12` as a comment."""
    if value.plain and _CUT.match(text, value.end):
        return value.end + len(text[value.end : line_end(text, value.end)].rstrip())
    return value.end


def as_typed(text: str, value: Value) -> str:
    """A scalar with whatever YAML took for a comment, an anchor or a tag put back."""
    end = typed_end(text, value)
    if value.plain and (end > value.end or text.startswith(("&", "!"), value.start)):
        return one_line(text[value.start : end])
    return (value.text or "").strip()


def set_value(text: str, header: Header, key: str, written: str) -> tuple[int, int, str]:
    """The edit that gives a top-level key a value, which is already in YAML form."""
    if not header.present:
        return 0, 0, f"---\n{key}: {written}\n---\n"
    value = header.root.get(key)
    if value is None:
        first = header.root.pairs[0][0].start if header.root.pairs else header.root.end
        indent = text[text.rfind("\n", 0, first) + 1 : first]
        if indent.strip():  # The whole header is one `{...}` mapping.
            return first, first, f"{key}: {written}, "
        return header.root.end, header.root.end, f"{indent}{key}: {written}\n"
    colon = text.rindex(":", 0, value.start) + 1
    if value.start == value.end or (text[colon : value.start].isspace() and "\n" in text[colon : value.start]):
        return colon, _value_end(text, value), f" {written}"
    return value.start, _value_end(text, value), written


def append_items(text: str, value: Value, written: Iterable[str]) -> tuple[int, int, str]:
    """The edit that adds to a list which has items, in its own style. A comment stays with its item."""
    last = (value.items or ())[-1]
    if text[value.start] == "[":
        return last.end, last.end, "".join(f", {item}" for item in written)
    end, lead = line_end(text, _value_end(text, last)), text[text.rfind("\n", 0, last.start) : last.start]
    return end, end, "".join(lead + item for item in written)


def _value_end(text: str, value: Value) -> int:
    """A block scalar takes in the line feeds after it, which an edit must leave."""
    return value.start + len(text[value.start : value.end].rstrip())


def whole_lines(text: str, key: Value, value: Value) -> tuple[int, int]:
    return text.rfind("\n", 0, key.start) + 1, next_line(text, _value_end(text, value))
