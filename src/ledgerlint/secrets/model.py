"""The values that go into a scan and come out of it, and the marker that stands where a value was."""

import re
from typing import NamedTuple

from ledgerlint.markdown.text import ascii_pattern

Span = tuple[int, int]
_MARKER = r"(?:<|%3C)redacted(?:: |:%20|%3A%20)(?P<kind>[\w.-]*+)(?:>|%3E)"


class Match(NamedTuple):
    """One value to redact, by its offsets in the scanned string."""

    start: int
    end: int
    kind: str
    personal: bool = False
    """Personal data rather than a credential."""
    certain: bool = False
    """Safe to redact without judgement: the value's own shape gives it away."""


class Policy(NamedTuple):
    """What a project adds to the built-in detectors, and what it lets through."""

    patterns: tuple[tuple[str, str], ...] = ()
    """Pairs of kind and regex. If the regex has a group, group 1 is the value."""
    allow: frozenset[str] = frozenset()
    """Digests of allowed values."""


DEFAULT_POLICY = Policy()


def digest(value: str) -> str:
    """The hex SHA-256 by which settings allow a value without holding it."""
    import hashlib  # Loading OpenSSL costs more than scanning a topic.

    return hashlib.sha256(value.encode("utf-8", "surrogatepass")).hexdigest()


def marker(kind: str) -> str:
    """`<redacted: kind>`. A user's kind loses the characters that would break a header, table or link."""
    return f"<redacted: {ascii_pattern(r'[^A-Za-z0-9_.-]+').sub('-', kind)}>"


def markers_in(text: str) -> list[re.Match[str]]:
    """The markers that the text holds, plain or encoded for a link."""
    return list(ascii_pattern(_MARKER).finditer(text)) if "redacted" in text else []
