"""Reading a header or else saying, in its author's terms, why it does not parse and how to repair it."""

from collections.abc import Iterator

from ledgerlint import limits
from ledgerlint.markdown.header import Header, Problem, nested, whole_lines
from ledgerlint.markdown.text import line_start, next_line, one_line, pattern
from ledgerlint.markdown.yaml_values import InvalidYaml, Value, quoted, read_yaml
from ledgerlint.model import Unreadable, quote

_OPEN = pattern(r"(?>[ \t]*+\n)*+---(?:[ \t]*+(?:\n|\Z)|(?=[A-Za-z_][\w-]*+: ))")
_CLOSE = pattern(r"\n(?:---|\.\.\.)[ \t]*+(?:\n|\Z)")
_KEY = pattern(r"(?m)^([^\W\d][\w.-]*+):(?:[ \t]++|$)")
_FIELDS = pattern(r"(?>[^\W\d][\w.-]*+:(?!\S).*+\n?(?>(?:[ \t]++\S|- ).*+\n?)*+)*+")
"""Lines of `key: value`, each with the indented lines and list items below it."""
_GLUED_BEFORE_TEXT = pattern(r"---(?=[^\s-]| +\S)")
_GLUED_AFTER_TEXT = pattern(r"(?m)(?<=[^\s-]) ?(---)[ \t]*+$\n?")
_ITEM = pattern(r"[ \t]*+- ++(.*)")


def read_header(text: str) -> Header:
    """Raises Unreadable when the header is over a limit."""
    opening = _OPEN.match(text)
    if not opening:
        return Header()
    start = opening.end()
    closing = _CLOSE.search(text, start - 1)
    if text[start - 1] != "\n" and start < len(text):
        problem = Problem("fence", start, "the opening `---` is glued to a key", repair=(start, start, "\n"))
        return Header(closing.end() if closing else next_line(text, start), problem=problem)
    stop = closing.start() + 1 if closing else start + limits.HEADER_CHARACTERS
    if stop - start > limits.HEADER_CHARACTERS:
        raise Unreadable(f"its header is over the limit of {limits.HEADER_CHARACTERS // 1024} KB")
    header = _parse(text, start, stop, closing.end()) if closing else None
    if header and not header.problem:
        return header
    # The `---` that was found may be a rule in the body, far below where the header was meant to end.
    fields = _FIELDS.match(text, start, stop)
    end = fields.end() if fields else start
    if glued := _glued_closing(text, start, end):
        problem = Problem("fence", glued, "the closing `---` is glued to other text", repair=(glued, glued, "\n"))
        return Header(next_line(text, glued), problem=problem)
    if header is None or (end > start and _is_body(text[end:stop])):
        return Header(end, problem=_unclosed(text, start, end))
    return header


def _parse(text: str, start: int, stop: int, body: int) -> Header:
    try:
        root = read_yaml(text, start, stop)
    except InvalidYaml as error:
        return Header(body, problem=_blame(text, start, stop, error))
    if root.pairs is None:
        return Header(body, problem=Problem("yaml", start, "the header is not a mapping of `key: value` lines"))
    problem = next(_duplicates(text, root), None)
    return Header(body, problem=problem) if problem else Header(body, root)


def _glued_closing(text: str, start: int, end: int) -> int | None:
    """Where a line feed is missing beside a `---` that ends the fields in `text[start:end]`."""
    for glued in _GLUED_AFTER_TEXT.finditer(text, start, end):
        if not (_KEY.match(text, glued.end()) or text.startswith("---", glued.end())):
            return glued.start(1)
    return end + 3 if _GLUED_BEFORE_TEXT.match(text, end) else None


def _is_body(rest: str) -> bool:
    """Whether what lies before a later `---` is Markdown, which makes that line a rule and no fence."""
    content = [line for line in rest.split("\n") if line.strip()]
    fields = [line for line in content if _KEY.match(line)]
    prose = [line for line in content if not _KEY.match(line) and not line.startswith(("#", " ", "\t"))]
    return rest.startswith(("\n", "#")) and len(prose) > len(fields)


def _unclosed(text: str, start: int, run_end: int) -> Problem:
    following = text[run_end : run_end + 2000].lstrip("\n").split("\n", 1)[0]
    certain = run_end > start and not _KEY.match(following) and text[run_end : run_end + 1] in ("", "\n", "#")
    fence = "---\n" if text[run_end - 1] == "\n" else "\n---\n"
    repair = (run_end, run_end, fence) if certain else None
    return Problem("fence", text.rindex("---", 0, start), "the header has no closing `---`", "", repair)


def _duplicates(text: str, root: Value) -> Iterator[Problem]:
    for mapping in nested(root):
        seen: dict[str | None, str] = {}
        for key, value in mapping.pairs or ():
            typed = text[value.start : value.end]
            if key.text is not None and key.text in seen:
                start, end = whole_lines(text, key, value)
                is_alone = not (text[start : key.start] + text[value.end : end]).strip()
                repair = (start, end, "") if is_alone and typed == seen[key.text] else None
                yield Problem("duplicate", key.start, f"the key {quote(key.text)} appears twice", key.text, repair)
            seen[key.text] = typed


def _blame(text: str, start: int, stop: int, error: InvalidYaml) -> Problem:
    """PyYAML reports where it gave up, often keys later. Parsing each key alone finds the culprit."""
    keys = list(_KEY.finditer(text, start, stop))
    ends = [key.start() for key in keys[1:]] + [stop]
    for key, end in zip(keys, ends, strict=False):
        fault = _fault(text, key.start(), end)
        if fault is None or ("alias" in str(fault) and f"&{text[fault.offset + 1]}" in text[start : key.start()]):
            continue
        item = _ITEM.match(text, line_start(text, fault.offset)) if text[key.end()] == "\n" else None
        lead, offset = key[0], key.end()
        if item and not _is_yaml(f"- {item[1]}"):  # Another item may be at fault too, so this one is judged alone.
            lead, (offset, end) = "- ", item.span(1)
        typed = text[offset:end].rstrip()
        kind, reason, new = _reading(typed, str(fault))
        repair = (offset, offset + len(typed), new) if new and _is_yaml(lead + new) else None
        return Problem(kind, offset, f"the value of `{key[1]}` {reason}", key[1], repair)
    return Problem("yaml", min(error.offset, stop), f"the header is not valid YAML: {error}")


def _is_yaml(text: str) -> bool:
    return _fault(text, 0, len(text)) is None


def _fault(text: str, start: int, end: int) -> InvalidYaml | None:
    try:
        read_yaml(text, start, end)
    except InvalidYaml as error:
        return error
    return None


def _reading(typed: str, error: str) -> tuple[str, str, str | None]:
    """The kind of fault in a value, its description, and the value as it must have been meant."""
    first, single_line = typed[:1], "\n" not in typed
    if first in ('"', "'") and single_line:
        inner = typed[1:].replace('\\"', '"') if first == '"' else typed[1:].replace("''", "'")
        if first not in typed[1:].replace('\\"' if first == '"' else "''", ""):
            return "quote", "has an unclosed quote", typed + first
        if not typed.endswith(first):
            whole = typed.count(first) % 2 == 0
            return "quote", "has text after its closing quote", quoted(typed) if whole else None
        if first in inner[:-1]:
            return "quote", "has a quote inside its quotes", None if first == '"' else quoted(inner[:-1])
        return "yaml", "has a backslash that is no YAML escape", quoted(inner[:-1])
    if first in ('"', "'"):
        return "quote", "has an unclosed quote", None
    bracket_open = first in ("[", "{") and typed.count("[") + typed.count("{") != typed.count("]") + typed.count("}")
    listed = first + typed[-1:] in ("[]", "{}")
    if not single_line or not typed or bracket_open or listed or not typed.isprintable():
        return "yaml", f"is not valid YAML: {error}", None
    cause = "`: `" if ": " in typed or typed.endswith(":") else f"a leading {quote(first)}"
    return "yaml", f"has {cause}, so it needs quotes", quoted(one_line(typed))
