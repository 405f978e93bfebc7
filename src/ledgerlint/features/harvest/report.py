"""What a harvest finds, as a report for the terminal and in Markdown."""

from collections.abc import Callable
from typing import NamedTuple

from ledgerlint.editing import escaping
from ledgerlint.features import saving
from ledgerlint.features.harvest.backlog import OpenMarker
from ledgerlint.ledger.workspace import Workspace, today
from ledgerlint.markdown.printable import printable
from ledgerlint.model import Finding, LedgerlintError, Written, plural
from ledgerlint.repo.disk import fingerprint
from ledgerlint.repo.paths import MARKDOWN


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


def sections(found: Harvest, done: bool, shown: Callable[[str], str] = str) -> dict[str, list[str]]:
    """The lines of the report by heading, without the findings. `shown` spells a path."""
    total = sum(sum(counts.values()) for counts in found.cards.values())
    return {
        "Summary": [
            f"{'Previous' if done else 'Last'} harvest: {found.last_harvest or 'never'}",
            f"Markers: {found.closed} closed, {len(found.markers)} open",
            f"Cards: {total}",
        ],
        "Releases": [f"{release.tag} ({release.date})" for release in found.releases],
        "Cards": [
            f"{category.title()}: {', '.join(f'{count} {level}' for level, count in counts.items())}"
            for category, counts in found.cards.items()
        ],
        "Earned a higher maturity": [
            f"`{shown(path)}` is {maturity}, and has earned {earned} with {plural(projects, 'project')}"
            for path, maturity, earned, projects in found.promotions
        ],
        "Open markers": [
            f"{category.title()}: {text} (`{shown(path)}:{line}`)" for category, text, path, line in found.markers
        ],
    }


def markdown(workspace: Workspace, found: Harvest, done: bool) -> str:
    """The report, masked. A section with nothing to say is left out."""
    findings = [f"`{each.path}:{each.line}`: {each.message} ({each.rule}, {each.severity})" for each in found.findings]
    parts = [f"# Harvest {'report' if done else 'status'}, {today()}\n"]
    for heading, items in {**sections(found, done), "Findings in cards": findings}.items():
        lines = "".join(f"- {printable(escaping.line(workspace.secrets.shown(item)))}\n" for item in items)
        parts += [f"## {heading}\n\n{lines}"] if items else []
    return "\n".join(parts)


def save(path: str, report: str, is_final: bool) -> None:
    """Write the report. It replaces only an earlier one that nobody has edited, and never a final one."""
    if not path.endswith(MARKDOWN):
        raise LedgerlintError(
            f"the report is Markdown, and cannot be written to `{path}`. Name a file like harvest.md."
        )
    data = report.encode("utf-8", "replace")
    saving.save(path, data if is_final else _sealed(data), lambda old: old != data and not _is_untouched(old))


def _sealed(report: bytes) -> bytes:
    """The report with a digest, by which a later run knows that it may replace the file."""
    return report + f"\n<!-- `ledgerlint harvest` may replace this file: {fingerprint(report)[:12]} -->\n".encode()


def _is_untouched(data: bytes) -> bool:
    data = data.replace(b"\r\n", b"\n")  # As git may have checked it out.
    return data == _sealed(data.rpartition(b"\n<!-- ")[0])
