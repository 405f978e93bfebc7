"""Telling the faults that a change brings from those that its base already had."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ledgerlint.engine.collecting import collect
from ledgerlint.engine.discovery import find_ledgers
from ledgerlint.model import ERROR, RATCHET, WARNING, Finding
from ledgerlint.parsing.text import unstyled
from ledgerlint.repo.snapshot import Source
from ledgerlint.scope import LEDGER_SUFFIXES, NOTHING, Scope
from ledgerlint.workspace import Workspace

_OF_INDEXES = ("index-drift", "index-loss")


def settle(workspace: Workspace, findings: list[Finding]) -> list[Finding]:
    """The findings with each ratchet severity turned into an error or a warning."""

    def is_open(finding: Finding) -> bool:
        inherited = workspace.committing and finding.rule in _OF_INDEXES and finding.severity == ERROR
        return finding.severity == RATCHET or inherited

    undecided = [index for index, finding in enumerate(findings) if is_open(finding)]
    new = set(undecided)
    if undecided and workspace.no_base_because:
        workspace.note(f"Ratchet rules only warn: {workspace.no_base_because}")
        new = set()
    for base in workspace.bases:
        suspects = [i for i in sorted(new) if findings[i].path in base.before or findings[i].rule in _OF_INDEXES]
        new = set()
        if suspects:
            # Only notes go back in time, so text is old even if a change that it names was registered since.
            files = {path: source for path, source in base.before.items() if path.endswith(LEDGER_SUFFIXES)}
            scope = workspace.scope if workspace.committing and "" in workspace.scope.focus else NOTHING
            known = marks_before(workspace, files, scope.widened(files, files))
            new = {index for index in suspects if not take(known, findings[index])}
    settled = dict(enumerate(findings))
    inherited = set()
    for index in undecided:
        finding = settled[index] = findings[index]._replace(severity=ERROR if index in new else WARNING)
        if workspace.committing and finding.rule in _OF_INDEXES and index not in new:
            settled[index] = _inherited(finding)
            if finding.path in inherited:
                del settled[index]
            inherited.add(finding.path)
    return list(settled.values())


def marks_before(workspace: Workspace, files: Mapping[str, Source | None], scope: Scope) -> Counter[tuple[str, str]]:
    past = workspace.past(files, scope)
    return Counter(mark for ledger in find_ledgers(past) for finding in collect(ledger) for mark in _marks(finding))


def take(known: Counter[tuple[str, str]], finding: Finding) -> bool:
    """Whether the base had this fault. Each old one excuses one, so a copy of it is new."""
    needed = Counter(_marks(finding))
    if any(known[mark] < count for mark, count in needed.items()):
        return False
    known.subtract(needed)
    return True


def _marks(finding: Finding) -> Iterable[tuple[str, str]]:
    return ((finding.rule, unstyled(mark)) for mark in finding.marks or (finding.message,))


def _inherited(finding: Finding) -> Finding:
    """A commit does not answer for drift or loss that HEAD had, and does not repair it either."""
    what, command = ("out of date", "fix") if finding.rule == "index-drift" else ("hand-kept", "migrate")
    message = f"the index was {what} before this commit; run `ledgerlint {command}`"
    return finding._replace(message=message, hint="", excerpt="", fix=None)
