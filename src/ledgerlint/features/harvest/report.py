"""The report of a harvest for the terminal and as Markdown, and saving it."""

import os
from collections.abc import Callable

from ledgerlint.editing import escaping
from ledgerlint.features.harvest.found import Harvest
from ledgerlint.ledger.workspace import Workspace, today
from ledgerlint.markdown.printable import printable
from ledgerlint.model import LedgerlintError, Unreadable, plural
from ledgerlint.repo.disk import Disk, fingerprint
from ledgerlint.repo.paths import MARKDOWN
from ledgerlint.repo.writer import Write, write_all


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
    folder, name = os.path.split(os.path.expanduser(path))
    disk = Disk(os.path.realpath(folder))
    if disk.is_linked(name):
        raise LedgerlintError(f"{path} is a symbolic link, which is never written through.")
    try:
        old = disk.read(name)
    except Unreadable as error:
        raise LedgerlintError(f"cannot write {path}: {error}.") from None
    data = report.encode("utf-8", "replace")
    if old and old != data and not _is_untouched(old):
        raise LedgerlintError(f"{path} has text that would be lost, so nothing was written. Name another file.")
    write_all(disk, [Write(name, old, data if is_final else _sealed(data))])


def _sealed(report: bytes) -> bytes:
    """The report with a digest, by which a later run knows that it may replace the file."""
    return report + f"\n<!-- `ledgerlint harvest` may replace this file: {fingerprint(report)[:12]} -->\n".encode()


def _is_untouched(data: bytes) -> bool:
    data = data.replace(b"\r\n", b"\n")  # As git may have checked it out.
    return data == _sealed(data.rpartition(b"\n<!-- ")[0])
