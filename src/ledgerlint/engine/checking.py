"""A whole check of a workspace."""

from collections import Counter

from ledgerlint.claims.judge import judgement_of
from ledgerlint.engine import ratchet
from ledgerlint.engine.discovery import (
    copies_left_out,
    find_ledgers,
    installed_formats,
    require_known,
    rule_ids,
    unmatched_patterns,
)
from ledgerlint.engine.external_files import with_reason
from ledgerlint.engine.known_secrets import learn_all_secrets, recall_scans
from ledgerlint.engine.presentation import collapse_repeats, presented
from ledgerlint.engine.runner import run_rules
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.unmarked import Unmarked
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.model import SILENT, Finding, LedgerSummary, Report
from ledgerlint.repo.git import NO_OLD_TREES
from ledgerlint.request import Selection
from ledgerlint.settings import STALE_IDS


def check_workspace(workspace: Workspace, selection: Selection) -> Report:
    """The report still has the silent findings, which `visible` takes out."""
    require_known([*selection.select, *selection.ignore], rule_ids(), "rule")
    require_known(workspace.settings.rules, rule_ids(), "rule", " under [rules]")
    for rules in workspace.settings.per_file_ignores.values():
        require_known(rules, rule_ids(), "rule", " under [per-file-ignores]")
    ledgers = find_ledgers(workspace)
    if workspace.run.committing and (claimed := _newly_claimed(workspace, ledgers)):
        workspace = workspace.with_run(scope=workspace.run.scope.widened(claimed))
        ledgers = find_ledgers(workspace)
    if ledgers and not workspace.run.committing:
        recall_scans(
            workspace, (path for ledger in ledgers for path in ledger.roles if workspace.run.scope.covers(path))
        )
    findings = [finding for ledger in _with_affected(workspace, ledgers) for finding in run_rules(ledger, selection)]
    findings = _once_for_linked_files(workspace, findings)
    if workspace.run.new_only:
        findings, inherited = ratchet.new_findings(workspace, findings)
    else:
        findings, inherited = ratchet.settle(workspace, findings), 0
    _note_what_was_left_out(workspace, ledgers)
    if workspace.git is not None and workspace.git.lacks_trees:
        workspace.note(NO_OLD_TREES)
    # Conflicts come first, as other findings may only follow from them.
    findings.sort(key=lambda f: (f.rule != "conflict-marker", f.path, f.line, f.column, f.rule))
    # A whole check has scanned every file, and this only stores what it learnt.
    is_whole = "" in workspace.run.scope.focus
    if workspace.cache.enabled if is_whole else any(finding.severity != SILENT for finding in findings):
        learn_all_secrets(workspace)
    if workspace.history is not None and workspace.secrets.mask.knows_credentials:
        workspace.history.uncache(workspace.secrets.mask.hide)
    return Report(
        _summaries(workspace, ledgers, findings),
        tuple(presented(workspace, findings)),
        workspace.notes,
        selection.strict or workspace.settings.strict,
        inherited,
        workspace.run.committing,
        holding=_count_holding(workspace, ledgers, selection),
    )


def _count_holding(workspace: Workspace, ledgers: list[Ledger], selection: Selection) -> int:
    """A check of a change looks only at the claims that it may affect."""
    if workspace.run.new_only or not ledgers or not all(map(selection.reports, STALE_IDS)):
        return 0
    return judgement_of(ledgers[0]).holding


def visible(report: Report) -> Report:
    """The report as a reader gets it: no silent findings, and each habit once a file."""
    findings = collapse_repeats([finding for finding in report.findings if finding.severity != SILENT])
    return with_reason(report._replace(findings=tuple(findings)))


def places_searched() -> str:
    """The registry goes from the particular to the common, and a reader wants the common first."""
    return "; ".join(known.home for known in reversed(installed_formats()) if known.home)


def _once_for_linked_files(workspace: Workspace, findings: list[Finding]) -> list[Finding]:
    """A symbolic link is another name for its target, so a fault that both show is reported for the target."""
    targets = {path: workspace.snapshot.target(path) for path in {finding.path for finding in findings}}
    direct = {(f.path, f.rule, f.line, f.column) for f in findings if targets[f.path] == f.path}
    return [
        f for f in findings if targets[f.path] == f.path or (targets[f.path], f.rule, f.line, f.column) not in direct
    ]


def _summaries(workspace: Workspace, ledgers: list[Ledger], findings: list[Finding]) -> tuple[LedgerSummary, ...]:
    """A file that the commit does not touch counts if the commit causes a finding in it."""
    counts = Counter[str]()
    for ledger in ledgers:
        counts[ledger.key] += sum(map(workspace.run.scope.covers, ledger.roles))
    for key, path in dict.fromkeys((finding.ledger, finding.path) for finding in findings):
        if path in workspace.run.affected_files and not workspace.run.scope.covers(path):
            counts[key] += 1
    shrunk = {ledger.key for ledger in ledgers if _loses_files(ledger)}
    listed = ((key.partition(":"), files) for key, files in counts.items() if files or key in shrunk)
    return tuple(LedgerSummary(kind, root or ".", files) for (kind, _, root), files in listed)


def _loses_files(ledger: Ledger) -> bool:
    workspace = ledger.workspace
    inside = (path for path in workspace.pending.before if path.startswith(ledger.root + "/") and ledger.root)
    return any(path not in workspace.snapshot and workspace.run.scope.covers(path) for path in inside)


def _newly_claimed(workspace: Workspace, ledgers: list[Ledger]) -> list[str]:
    """Files that the commit makes part of a ledger without touching them, as by importing them."""
    if not ledgers:
        return []
    past = workspace.past(workspace.pending.before, workspace.run.scope)
    return [
        path
        for ledger in ledgers
        if not isinstance(ledger.format, Unmarked)
        for path in ledger.roles.keys() - ledger.format.roles(past, ledger.root).keys()
        if path not in workspace.pending.before
    ]


def _with_affected(workspace: Workspace, ledgers: list[Ledger]) -> list[Ledger]:
    """The ledgers, with the files that a commit does not touch, but in which it may have caused a finding."""
    run = workspace.run
    scope = run.scope.widened(run.affected_files)._replace(listed_in=run.scope.listed_in)
    return find_ledgers(workspace.with_run(scope=scope)) if run.affected_files else ledgers


def _note_what_was_left_out(workspace: Workspace, ledgers: list[Ledger]) -> None:
    """Note the patterns that match nothing, and how to adopt what is not quite a ledger."""
    for line in unmatched_patterns(workspace) if "" in workspace.run.scope.focus else ():
        workspace.note(line)
    if workspace.run.new_only:
        return
    for line in copies_left_out(workspace):
        workspace.note(line)
    for ledger in ledgers:
        if isinstance(ledger.format, Unmarked) and any(map(workspace.run.scope.covers, ledger.roles)):
            workspace.note(ledger.format.advice(ledger.root))
