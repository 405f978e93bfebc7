"""Telling the faults that a change brings from those that its base already had."""

from collections.abc import Mapping
from contextlib import suppress

from ledgerlint.engine.baseline import Baseline
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.model import ERROR, RATCHET, SILENT, WARNING, Finding, LedgerlintError
from ledgerlint.repo.changes import Changes
from ledgerlint.repo.scope import NOTHING, SETTINGS_FILES
from ledgerlint.repo.snapshot import Source
from ledgerlint.rules import is_always_unsafe
from ledgerlint.rules.drift import log_drift
from ledgerlint.settings import settings_before


def settle(workspace: Workspace, findings: list[Finding]) -> list[Finding]:
    """The findings with each ratchet severity turned into an error, if the fault is new, or else a warning."""
    ratchets = [finding for finding in findings if finding.severity == RATCHET]
    if workspace.run.no_base_because and any(finding.fault.is_new is None for finding in ratchets):
        workspace.note(f"Ratchet rules only warn: {workspace.run.no_base_because}")
        ratchets = [finding for finding in ratchets if finding.fault.is_new]
    new = set(map(id, _new(workspace, ratchets)))
    return [f._replace(severity=ERROR if id(f) in new else WARNING) if f.severity == RATCHET else f for f in findings]


def new_findings(workspace: Workspace, findings: list[Finding]) -> tuple[list[Finding], int]:
    """The findings that the change brings, and how many faults the base already had."""
    if workspace.run.no_base_because or not workspace.run.bases:
        return settle(workspace, findings), 0
    findings = [finding for finding in findings if not _is_only_behind(finding)]
    new = _new(workspace, findings)
    inherited = _count_own(workspace, findings) - _count_own(workspace, new)
    return [f._replace(severity=ERROR) if f.severity == RATCHET else f for f in new], inherited


def _new(workspace: Workspace, findings: list[Finding]) -> list[Finding]:
    """Those that no base has. Some rules can tell that themselves."""
    untold = [finding for finding in findings if finding.fault.is_new is None]
    for base in workspace.run.bases:
        untold = _not_in(workspace, base, untold)
    return untold + [finding for finding in findings if finding.fault.is_new]


def _count_own(workspace: Workspace, findings: list[Finding]) -> int:
    """Old faults in a file or a ledger that the commit only affects are not its concern."""
    run = workspace.run
    shown = (finding for finding in findings if finding.severity != SILENT and finding.path not in run.affected_files)
    return sum(run.scope.reaches(finding.ledger.partition(":")[2]) for finding in shown)


def _is_only_behind(finding: Finding) -> bool:
    """A log falls behind through nobody's fault."""
    return (
        finding.rule == log_drift.id
        and finding.severity != SILENT
        and finding.fault.kind not in ("in-progress", "lost")
    )


def _not_in(workspace: Workspace, base: Changes, findings: list[Finding]) -> list[Finding]:
    touched = workspace.run.bases[0].before

    def is_always_new(finding: Finding) -> bool:
        run = workspace.run
        is_unsafe = run.new_only and is_always_unsafe(finding) and (finding.path in touched or run.is_base_assumed)
        return is_unsafe or finding.severity == SILENT

    kept = [finding for finding in findings if is_always_new(finding)]
    # A ratchet rule asks whether the text is new, so it does not count what another file's change makes of old text.
    in_text = [f for f in findings if f.severity == RATCHET and f.path in base.before and not is_always_new(f)]
    others = [finding for finding in findings if finding.severity != RATCHET and not is_always_new(finding)]
    # Only ledger files are rolled back for it. The registry of changes stays current.
    notes = {path: source for path, source in base.before.items() if path.endswith(workspace.settings.suffixes)}
    if base.before.keys() == notes.keys():  # Then one look at the base serves both.
        return kept + _unmatched(workspace, base, base.before, in_text + others)
    return kept + _unmatched(workspace, base, notes, in_text) + _unmatched(workspace, base, base.before, others)


def _unmatched(
    workspace: Workspace, base: Changes, files: Mapping[str, Source | None], findings: list[Finding]
) -> list[Finding]:
    """Those of the findings that the workspace does not have with these files rolled back."""
    if not findings or not base.before:
        return []
    notes = [path for path in files if path.endswith(workspace.settings.suffixes)]
    came_or_went = [path for path in notes if files[path] is None or path not in workspace.snapshot]
    scope = NOTHING.widened([*notes, *(finding.path for finding in findings)], came_or_went)
    settings = workspace.settings
    if any(name in files for name in SETTINGS_FILES):
        with suppress(LedgerlintError):
            settings = settings_before(workspace.snapshot, files)
    past = workspace.past(files, scope, settings)
    # Text is no newer for having been adopted as a ledger.
    past = past.adopting(finding.ledger for finding in findings if finding.severity == RATCHET)
    baseline = Baseline(past, base.renames, (finding.rule for finding in findings))
    left = [finding for finding in findings if not baseline.take(finding)]
    return [finding for finding in left if not baseline.take_edited(finding)]
