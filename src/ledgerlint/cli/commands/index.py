import sys
from typing import Any

import click

from ledgerlint.cli.commands import options
from ledgerlint.features.fix import run_index
from ledgerlint.model import ERROR, Finding, Report
from ledgerlint.output.outcome import print_written
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.output.text import print_report
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request
from ledgerlint.rules.conflict_marker import conflict_marker
from ledgerlint.rules.drift import index_drift, index_loss, log_drift
from ledgerlint.rules.fields import header_fields, header_missing
from ledgerlint.rules.header import header_syntax
from ledgerlint.rules.links import broken_link
from ledgerlint.rules.unreadable import unreadable

# The kinds under which `fab memory-index --json` reports the same things.
_ADVISORY = {
    "description-length": "description-length",
    "narration": "narration-density",
    "topic-size": "file-size",
    broken_link.id: "broken-link",
}
_NO_DESCRIPTION = ("it needs `type`, `description`", "has no `description`", "`description` is empty")
"""How the messages of the header rules end when a topic has no description."""


@click.command("index")
@options.paths
@click.option("--check", "checking", is_flag=True, help="Write nothing. Exit 1 on drift, and 2 on loss.")
@options.diff
@options.as_json
@click.option(
    "--rebuild", is_flag=True, help="Discard the logs' frozen entries and make them anew from git. --check ignores it."
)
def index_command(paths: tuple[str, ...], checking: bool, diff: bool, as_json: bool, rebuild: bool) -> int:
    """Regenerate indexes and logs, and nothing else.

    \b
    Example:
      ledgerlint index --check --json
    """
    repository = Repository(paths)
    report, written = run_index(repository, Request(paths), checking, diff, rebuild and not checking)
    terminal = Terminal(sys.stderr if as_json else sys.stdout)
    print_written(written, repository.shown, terminal)
    stale = [finding._replace(severity=ERROR) for finding in report.findings if _is_drift(finding)]
    malformed = [finding for finding in report.findings if _malformed_kind(finding)]
    drift = Report(report.ledgers, tuple(stale), report.notes)
    if as_json:
        print_json(_as_json(drift, malformed, report))
    elif stale or malformed:
        remaining = Terminal(sys.stderr) if written.diff else terminal  # A diff has standard output to itself.
        print_report(drift._replace(findings=(*stale, *malformed)), repository.shown, remaining)
    elif not written.diff:
        terminal.lines("\n".join([*report.notes, "Indexes and logs are current."]))
    return max(drift.tier, int(checking and bool(malformed)))


def _is_drift(finding: Finding) -> bool:
    if finding.rule == log_drift.id:
        return bool(finding.fault.kind)  # Without a kind, only commits that have no change-id are missing.
    # An index that cannot be read, or is in the middle of a merge, is not current either.
    if finding.rule in (unreadable.id, conflict_marker.id):
        return finding.path.lower().endswith(("index.md", "log.md"))
    return finding.rule in (index_drift.id, index_loss.id) and finding.severity == ERROR


def _malformed_kind(finding: Finding) -> str | None:
    if finding.rule == header_syntax.id:
        return {"fence": "malformed-fence", "quote description": "malformed-description"}.get(finding.fault.kind)
    if finding.rule == "description-length" and finding.fault.amount and finding.severity == ERROR:
        return "description-over-cap"
    return finding.rule if finding.rule == "description-change-id" else None


def _advisory_kind(finding: Finding) -> str | None:
    if finding.rule in (header_missing.id, header_fields.id):
        return "missing-description" if finding.message.endswith(_NO_DESCRIPTION) else None
    return "unsorted-nonempty" if finding.fault.kind == "unsorted" else _ADVISORY.get(finding.rule)


def _as_json(drift: Report, malformed: list[Finding], report: Report) -> dict[str, Any]:
    def warning(finding: Finding) -> dict[str, Any]:
        return {
            "kind": _advisory_kind(finding),
            "path": finding.path,
            "count": finding.fault.amount,
            "bytes": finding.fault.size,
            "detail": finding.message,
        }

    advisory = [f for f in report.findings if _advisory_kind(f) and f not in malformed]
    losses = [finding for finding in drift.findings if finding.rule == index_loss.id]
    return {
        "tier": drift.tier,
        "drift": bool(drift.findings),
        "losses": [{"category": f.fault.kind, "path": f.path, "detail": f.message} for f in losses],
        "malformed": [{"kind": _malformed_kind(f), "path": f.path, "detail": f.message} for f in malformed],
        "warnings": list(map(warning, advisory)),
        "warnings_total": len(advisory),
    }
