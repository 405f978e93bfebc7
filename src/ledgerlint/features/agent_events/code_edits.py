"""What an agent is told of its changes to the code: stale notes after each edit, and questions before it hands back."""

from collections.abc import Sequence

from ledgerlint.claims.clues import NoteBytes, clues_of
from ledgerlint.features.agent_events.quoting import quoted, with_notice
from ledgerlint.features.agent_events.session import Session
from ledgerlint.features.touched import listed_notes
from ledgerlint.model import Finding, first_few
from ledgerlint.repo.changes import Changes
from ledgerlint.repo.patches import patch_of
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.states import working_state
from ledgerlint.request import Request

_MOST_FINDINGS = 8
_ASKING = (
    "Your changes may have made these passages false. Check each against the code, and correct it if it is false. "
    "If it holds, leave it and move on. You will not be asked about them again."
)


def after_code_edit(repository: Repository, name: str, files: Sequence[str] | None) -> list[str]:
    """The notes that edits to these files have newly made false. None stands for the files that are deleted."""
    git = repository.git
    if git is None or git.head is None:
        return []
    state = working_state(git, repository.disk)
    edited = {
        p: old for p, old in state.pending.before.items() if (p not in state.snapshot if files is None else p in files)
    }
    if not any(edited.values()):
        return []
    notes = NoteBytes(state.snapshot, listed_notes(repository, Request(), state.snapshot).all)
    patch = [file for file in patch_of(git, git.head) if file.old_path in edited]
    doubted = notes.mentioning(clues_of(state._replace(pending=Changes(edited, {})), patch, notes))
    return with_notice(_told(repository, Session(git, name), doubted, asking=False)) if doubted else []


def before_handing_back(repository: Repository, name: str) -> list[str]:
    """Findings and questions for all that the session has changed, by the shell too, committed or not."""
    git = repository.git
    if git is None or git.head is None:
        return []
    session, state = Session(git, name), working_state(git, repository.disk)
    if not state.pending.before and session.first_commit == git.head:
        return []
    return with_notice(_told(repository, session, listed_notes(repository, Request(), state.snapshot).all, asking=True))


def _told(repository: Repository, session: Session, notes: Sequence[str], asking: bool) -> list[str]:
    """Nothing is said twice in a session."""
    from ledgerlint.engine.workspaces import open_workspace
    from ledgerlint.features.reread import questions
    from ledgerlint.features.staleness import stale_findings

    workspace = open_workspace(repository, Request(since=session.own_base() if asking else None, new_only=True))
    workspace = workspace.with_run(named=())  # Working in a fixture does not make it a ledger.
    findings = [finding for finding in stale_findings(workspace, notes) if finding.fault.is_new]
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for finding in findings:  # The key has no line number, since the agent may edit the note above the fault.
        groups.setdefault((finding.path, finding.rule, *finding.marks), []).append(finding)
    lines = _listed(repository, [some for key, some in groups.items() if session.is_new("finding", *key)])
    asked = [
        each for each in (questions(workspace, findings) if asking else ()) if session.is_new(each.path, each.text)
    ]
    lines += [_ASKING] if asked else []
    for question in asked:
        lines += [
            quoted(f"{repository.shown(question.path)}:{question.line}: {question.why}"),
            quoted(f"    {question.text}"),
        ]
    session.save()
    return lines


def _listed(repository: Repository, groups: list[list[Finding]]) -> list[str]:
    """A note that cites one thing in several places gets one entry."""
    lines = ["This change makes these notes false. Update them before you commit:"] if groups else []
    for first, *others in groups[:_MOST_FINDINGS]:
        also = [str(line) for line in sorted({other.line for other in others} - {first.line})]
        where = f" (also at {first_few(also, _MOST_FINDINGS)})" if also else ""
        lines.append(quoted(f"{repository.shown(first.path)}:{first.line}: {first.rule} {first.message}{where}"))
        if first.excerpt:
            lines.append(quoted(f"    {first.excerpt}"))
    if len(groups) > _MOST_FINDINGS:
        lines.append(f"And {len(groups) - _MOST_FINDINGS} more; `ledgerlint check --new-only --verbose` lists them.")
    return lines
