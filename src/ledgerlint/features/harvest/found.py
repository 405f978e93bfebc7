"""What `harvest` finds."""

from typing import NamedTuple

from ledgerlint.model import Finding, Written


class OpenMarker(NamedTuple):
    category: str
    text: str
    path: str
    line: int


class Release(NamedTuple):
    tag: str
    date: str


class Promotion(NamedTuple):
    path: str
    maturity: str
    earned: str
    projects: int


class Harvest(NamedTuple):
    last_harvest: str
    """Before this run. Empty if there was none."""
    markers: list[OpenMarker]
    closed: int
    releases: list[Release]
    promotions: list[Promotion]
    cards: dict[str, dict[str, int]]
    """How many, by category and maturity."""
    findings: list[Finding]
    written: Written = Written()
    report: str = ""
    """All of this as Markdown, masked."""
