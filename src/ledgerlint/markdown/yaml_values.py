"""YAML to values that keep their position and the text that was typed (`No` stays `No`)."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ledgerlint import limits
from ledgerlint.markdown.encoding import for_parser
from ledgerlint.markdown.text import pattern
from ledgerlint.model import Unreadable


class Value(NamedTuple):
    start: int
    end: int
    text: str | None = None
    """A scalar, with its quotes and escapes resolved."""
    items: "tuple[Value, ...] | None" = None
    pairs: "tuple[tuple[Value, Value], ...] | None" = None
    plain: bool = False
    """A scalar without quotes, which YAML may read as something other than text."""

    @property
    def empty(self) -> bool:
        if self.text is None:
            return not (self.items or self.pairs)
        return not self.text.strip() or (self.plain and self.text in ("~", "null", "Null", "NULL"))

    def get(self, key: str) -> "Value | None":
        """A mapping's value for a key, in any letter case if the exact one is absent."""
        pairs = self.pairs or ()
        exact = next((value for name, value in pairs if name.text == key), None)
        return exact or next((v for name, v in pairs if (name.text or "").lower() == key.lower()), None)


class InvalidYaml(Exception):
    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(reason)
        self.offset = offset


def read_yaml(text: str, start: int, end: int) -> Value:
    """The YAML in `text[start:end]`. Raises InvalidYaml, or Unreadable when it is over a limit."""
    import yaml  # Most instruction files have no header.

    source, restored = for_parser(text[start:end])
    try:
        events = yaml.parse(source, Loader=yaml.BaseLoader)
        builder = _Builder(events, start, restored)
        roots = [builder.value(e, 0) for e in events if isinstance(e, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        raise InvalidYaml(error.problem or "invalid YAML", start + (mark.index if mark else 0)) from None
    except yaml.reader.ReaderError as error:
        raise InvalidYaml("a control character is not allowed", start + error.position) from None
    except (ValueError, OverflowError):
        raise InvalidYaml("an escape names no character", start) from None
    if len(roots) > 1:
        raise InvalidYaml("a second YAML document starts here", roots[1].start)
    root = roots[0] if roots else Value(start, end, pairs=())
    return root._replace(start=start, end=end) if root.pairs is not None else root


class _Builder:
    """Builds values from PyYAML's events, which lets depth and aliases be bounded on the way."""

    def __init__(self, events: Iterator[Any], offset: int, restored: dict[int, int]) -> None:
        self._events = events
        self._restored = restored
        self._offset = offset
        self._anchors: dict[str, tuple[Value, int]] = {}
        self._size = 0

    def value(self, event: Any, depth: int) -> Value:
        if depth > limits.HEADER_DEPTH:
            raise Unreadable(f"its header is nested more than {limits.HEADER_DEPTH} levels deep")
        start, end = self._offset + event.start_mark.index, self._offset + event.end_mark.index
        kind, size_before = type(event).__name__, self._size
        if kind == "AliasEvent":
            if event.anchor not in self._anchors:
                raise InvalidYaml("a leading `*` is read as an alias", start)
            value, size = self._anchors[event.anchor]
            self._count(size)
            # Its parts stand at the anchor, where they are checked once.
            return value._replace(start=start, end=end, plain=False)
        self._count(1)
        if kind == "ScalarEvent":
            # A surrogate pair is legal in an escape; half of one could not be written to a file.
            text = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            value = Value(start, end, text.translate(self._restored), plain=event.style is None)
        else:
            value = self._collection(start, depth, mapping=kind == "MappingStartEvent")
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size_before
        return value

    def _collection(self, start: int, depth: int, mapping: bool) -> Value:
        parts = []
        while not type(event := next(self._events)).__name__.endswith("EndEvent"):
            parts.append(self.value(event, depth + 1))
        bracketed = event.end_mark.index > event.start_mark.index
        end = self._offset + event.end_mark.index if bracketed or not parts else parts[-1].end
        if mapping:
            return Value(start, end, pairs=tuple(zip(parts[::2], parts[1::2], strict=True)))
        return Value(start, end, items=tuple(parts))

    def _count(self, values: int) -> None:
        self._size += values
        if self._size > limits.HEADER_VALUES:
            raise Unreadable(f"the aliases in its header expand to over {limits.HEADER_VALUES:,} values")


_SAFE_PLAIN = pattern(r"(?:[^\W\d_][\w .()/+-]*[\w.)]|[^\W\d_]|\d{4}-\d\d(?:-\d\d)?)")
_NOT_TEXT = frozenset(("y", "n", "yes", "no", "on", "off", "true", "false", "null"))


def quoted(text: str) -> str:
    """`text` as a double-quoted YAML scalar on one line."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'


def scalar(text: str) -> str:
    """`text` as YAML, in quotes only where it needs them."""
    return text if _SAFE_PLAIN.fullmatch(text) and text.lower() not in _NOT_TEXT else quoted(text)
