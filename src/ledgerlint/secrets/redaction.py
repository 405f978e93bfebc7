"""Find secrets and personal data in Markdown, and replace them with `<redacted: kind>`."""

from bisect import bisect_right

from ledgerlint.markdown.header import nested
from ledgerlint.markdown.tables import count_borders, table_spans
from ledgerlint.markdown.text import ascii_pattern, splice
from ledgerlint.markdown.yaml_values import InvalidYaml, Value, read_yaml
from ledgerlint.model import Unreadable

from .model import DEFAULT_POLICY, Match, Policy, Span, digest, marker

__all__ = ["Match", "Policy", "digest", "redact", "replacements", "scan"]

Edit = tuple[int, int, str]

_MAX_ROUNDS = 8
_HEADER = r"\ufeff?---[ \t]*\r?\n((?:[^\n]*+\n)*?)(?:---|\.\.\.)[ \t]*\r?(?:\n|\Z)"
# Group 1 is a link target between angle brackets, group 2 a bare one.
_LINK_TARGET = (
    r"(?m)(?:\]\( *|^ {0,3}\[[^]^\n]{1,200}\]: *|(?=<[a-z][a-z0-9+.-]{1,30}:|<[\w.+-]{1,64}@))"
    r"(?:<([^<>\n]*+)>|([^\s()<]++(?>\([^\s()]*+\)[^\s()]*+)*+))"
)
_ANCHOR_AND_TAG = r"(?:[&!]\S*\s+)*"


def scan(text: str, policy: Policy = DEFAULT_POLICY) -> list[Match]:
    """Every secret and piece of personal data in the text, sorted and not overlapping."""
    from .detectors import find_matches  # A commit that changes no note does not load the detectors.

    return find_matches(text, policy)


def redact(text: str, policy: Policy = DEFAULT_POLICY) -> str:
    """The text with everything that `scan` finds replaced by a marker."""
    # Taking a value out can bring its neighbour within reach of a word such as "password".
    for _ in range(_MAX_ROUNDS):
        matches = scan(text, policy)
        if not matches:
            break
        text = splice(text, replacements(text, matches))
    return text


def replacements(text: str, matches: list[Match]) -> list[Edit]:
    """The sorted edits (start, end, new text) that redact these matches and keep the Markdown's structure.

    An edit in the header can be wider than its match, and can cover several.
    """
    matches = sorted(matches)
    edits = []
    if header := ascii_pattern(_HEADER).match(text):
        start, end = header.span(1)
        # A user's pattern can run over the closing fence, which must stay.
        inside = [m._replace(start=max(m.start, start), end=min(m.end, end - 1)) for m in matches]
        matches = [m._replace(start=max(m.start, header.end())) for m in matches if m.end > header.end()]
        if inside := [match for match in inside if match.start < match.end]:
            edits = _header_edits(text, start, end, inside)
    return edits + _body_edits(text, matches)


def _body_edits(text: str, matches: list[Match]) -> list[Edit]:
    bracketed, bare = [], []
    for link in ascii_pattern(_LINK_TARGET).finditer(text):
        if link[2]:
            bare.append(link.span(2))
        elif link[0][0] != "<" or " " not in link[1]:
            bracketed.append(link.span(1))
    has_pipes = any("|" in text[match.start : match.end] for match in matches)
    tables = list(table_spans(text)) if has_pipes else []
    edits = []
    for match in matches:
        new = marker(match.kind)
        target = _around(bare, match)
        brackets = _around(bracketed, match)
        if match.kind == "email" and brackets == (match.start, match.end):
            # `<name@host>`: nothing is left to link to, so the marker takes the brackets' place.
            edits.append((match.start - 1, match.end + 1, new))
            continue
        if brackets or (target and target[0] == match.start):
            new = f"%3C{new[1:-1].replace(': ', '%3A%20')}%3E"
        elif target:
            new = new.replace(" ", "%20")
        if _around(tables, match):
            new += " |" * count_borders(text[match.start : match.end])
        edits.append((match.start, match.end, new))
    return edits


def _around(spans: list[Span], match: Match) -> Span | None:
    index = bisect_right(spans, match.start, key=lambda span: span[0])
    return spans[index - 1] if index and match.end <= spans[index - 1][1] else None


def _header_edits(text: str, start: int, end: int, matches: list[Match]) -> list[Edit]:
    """The edits for the matches in the header `text[start:end]`, after which it parses if it did before."""
    text = text[:end]
    edits = [(match.start, match.end, marker(match.kind)) for match in matches]
    root = _read_header(text, start)
    if root is None:
        return edits
    # Quoted scalars, blocks and comments can hold a marker as it is, unless the match cuts through their syntax.
    for spans in (_plain_scalars(text, root), _entries(text, root)):
        attempt = _with_quotes(text, spans, edits)
        if _read_header(splice(text, attempt), start):
            return attempt
    lines = splice(text, edits)[start:].splitlines(keepends=True)
    return [(start, end, "".join(f"# {line}" for line in lines))]


def _read_header(text: str, start: int) -> Value | None:
    try:
        return read_yaml(text, start, len(text))
    except (InvalidYaml, Unreadable):
        return None


def _plain_scalars(text: str, root: Value) -> list[Span]:
    """The keys and values that have no quotes, each without its anchor and tag."""
    values = nested(root)
    keys = [key for value in values for key, _ in value.pairs or ()]
    spans = []
    for value in keys + values:
        if value.plain and value.text:
            prefix = ascii_pattern(_ANCHOR_AND_TAG).match(text, value.start, value.end)
            spans.append((prefix.end() if prefix else value.start, value.end))
    return sorted(spans)


def _entries(text: str, root: Value) -> list[Span]:
    """All that follows the colon of each top-level key."""
    keys = [key for key, _ in root.pairs or ()]
    ends = [key.start for key in keys[1:]] + [len(text)]
    return [(key.end + 1, key.end + len(text[key.end : end].rstrip())) for key, end in zip(keys, ends, strict=False)]


def _with_quotes(text: str, spans: list[Span], edits: list[Edit]) -> list[Edit]:
    """The edits, with one that rewrites a span as a quoted string in the place of those that touch it."""
    planned = []
    groups: list[tuple[int, int, list[Edit]]] = []
    for start, end, new in edits:
        touched = spans[bisect_right(spans, start, key=lambda span: span[1]) : bisect_right(spans, (end, 0))]
        if not touched:
            planned.append((start, end, new))
            continue
        first = min(start, touched[0][0])
        inner: list[Edit] = []
        if groups and first < groups[-1][1]:
            first, _, inner = groups.pop()
        inner.append((start - first, end - first, new))
        groups.append((first, max(end, touched[-1][1]), inner))
    return sorted(planned + [(start, end, _in_quotes(splice(text[start:end], inner))) for start, end, inner in groups])


def _in_quotes(value: str) -> str:
    """Both kinds of quotes fold line breaks as a plain scalar does."""
    if value[0].isspace():  # All that follows a key's colon.
        return " " + _in_quotes(value.lstrip())
    return "'" + value.replace("'", "''") + "'" if '"' in value or "\\" in value else f'"{value}"'
