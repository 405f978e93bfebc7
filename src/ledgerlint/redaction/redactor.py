"""Replace matches with markers."""

from collections.abc import Iterable

from .scanner import scan
from .values import DEFAULT_POLICY, Match, Policy


def replacements(text: str, matches: Iterable[Match]) -> list[tuple[int, int, str]]:
    """The edits (start, end, new text) that redact these matches of a Markdown file."""
    return [(match.start, match.end, f"<redacted: {match.kind}>") for match in sorted(matches)]


def redact(text: str, policy: Policy = DEFAULT_POLICY) -> str:
    """The text with everything that `scan` finds replaced by a marker."""
    for start, end, new in reversed(replacements(text, scan(text, policy))):
        text = text[:start] + new + text[end:]
    return text
