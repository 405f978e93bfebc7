"""From a request to the workspace that it is about."""

from collections.abc import Sequence

from ledgerlint.agents.files import may_be_in_ledger
from ledgerlint.claims.clues import NoteBytes, clues_of, new_change_ids, plain_part
from ledgerlint.claims.facts import facts_of
from ledgerlint.engine.discovery import note_list
from ledgerlint.ledger.run import Run
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.text import pattern
from ledgerlint.model import LedgerlintError
from ledgerlint.repo import base, changes, paths, states
from ledgerlint.repo.cache import Cache, folder_of
from ledgerlint.repo.changes import Changes
from ledgerlint.repo.git import GitError
from ledgerlint.repo.history import History
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.scope import EVERYTHING, NOTHING, SETTINGS_FILES, Scope
from ledgerlint.repo.snapshot import Snapshot
from ledgerlint.request import Request
from ledgerlint.secrets import redaction
from ledgerlint.settings import read_settings, settings_before

_HEADING_LINE = pattern(r"(?m)^ {0,3}#.*")


def open_workspace(repository: Repository, request: Request, even_if_ignored: Sequence[str] = ()) -> Workspace:
    workspace = whole_workspace(repository, request, even_if_ignored)
    return _narrowed_to_commit(workspace) if request.staged else workspace


def whole_workspace(repository: Repository, request: Request, even_if_ignored: Sequence[str] = ()) -> Workspace:
    git, disk = repository.git, repository.disk
    if git is None and (request.staged or request.since):
        raise LedgerlintError(f"--{'staged' if request.staged else 'since'} needs git, and {repository.no_git_because}")
    if git is not None and request.staged:
        snapshot, pending = states.staged_state(git, disk)
    else:
        snapshot, pending = states.working_state(git, disk, [*repository.named, *even_if_ignored])
    if repository.unsaved:
        pending = pending.then(Changes({path: snapshot.sources.get(path) for path in repository.unsaved}, {}))
        snapshot = snapshot.with_files(
            {path: text.encode(errors="replace") for path, text in repository.unsaved.items()}
        )
    settings = read_settings(snapshot)
    for typed, path in zip(request.paths, repository.named, strict=True):
        if snapshot.find(path) is None and path not in pending.before and not disk.exists(path):
            raise LedgerlintError(f"{typed}: no such file or folder")
    named = [snapshot.find(path) or path for path in repository.named]
    run = Run(
        scope=_scope(snapshot, pending, named) if named else EVERYTHING,
        named=(*named, repository.here),
        new_only=request.new_only or request.staged,
        committing=request.staged,
        catch_up=not request.staged,
    )
    if git is None:
        run = run._replace(no_base_because=f"{repository.no_git_because}.")
        return Workspace(snapshot, settings, None, None, Cache(None), pending, run)
    salt = ascii((settings.secrets.patterns, sorted(settings.secrets.allow)))
    cache = Cache(folder_of(git) if request.cache else None, salt)
    history = History(git, cache, lambda text: redaction.redact(text, settings.secrets))
    return _with_bases(Workspace(snapshot, settings, git, history, cache, pending, run), request)


def _with_bases(workspace: Workspace, request: Request) -> Workspace:
    git, history = workspace.git, workspace.history
    assert git is not None and history is not None
    names = [request.since] if request.since else [] if request.staged else base.implied_bases()
    if not names and not request.staged and base.in_ci():
        names, workspace = base.default_branch(git), workspace.with_run(is_base_assumed=True)
    try:
        commit = base.merge_base(git, names, bool(history.boundary)) if names else git.head
        since_base = _changes_since(workspace, commit)
    except base.OutOfReach as error:
        if request.since:
            raise
        workspace = workspace.with_run(no_base_because=str(error))
        workspace.note(f"Ratchet rules only warn: {error}")
        commit, since_base = git.head, workspace.pending
    bases = (since_base, *(_changes_since(workspace, merged) for merged in history.merging))
    return workspace.with_run(base_commit=commit, bases=bases)


def _changes_since(workspace: Workspace, commit: str | None) -> Changes:
    """From a commit to the snapshot. Raises OutOfReach."""
    git = workspace.git
    if not (git and git.head and commit) or commit == git.head:
        return workspace.pending
    try:
        return changes.between(git, commit, git.head).then(workspace.pending)
    except GitError:
        if not git.is_partial:
            raise
        advice = f"`git diff --stat {commit[:12]}` fetches what is needed."
        raise base.OutOfReach(f"this clone has not fetched the files of the base. {advice}") from None


def _scope(snapshot: Snapshot, pending: Changes, files: Sequence[str]) -> Scope:
    before = pending.before
    return NOTHING.widened(files, [p for p in files if p not in snapshot or before.get(p, "") is None])


def _narrowed_to_commit(workspace: Workspace) -> Workspace:
    pending, snapshot = workspace.pending, workspace.snapshot
    if _changes_settings(workspace, pending):
        return workspace
    touched = [
        path for path in pending.before if may_be_in_ledger(workspace, path) and workspace.run.scope.covers(path)
    ]
    shortened = (path for path in touched if path in snapshot and _loses_a_heading(workspace, path))
    notes = NoteBytes(snapshot, note_list(workspace).all)
    affected = notes.mentioning([*(plain_part(f"{paths.name(path)}#") for path in shortened), *new_change_ids(pending)])
    clues = clues_of(states.State(snapshot, pending), facts_of(workspace).patch(0), notes)
    untouched = frozenset(path for path in (*affected, *notes.mentioning(clues)) if path not in pending.before)
    return workspace.with_run(scope=_scope(snapshot, pending, touched), affected_files=untouched, clues=clues)


def _changes_settings(workspace: Workspace, pending: Changes) -> bool:
    is_touched = any(name in pending.before for name in SETTINGS_FILES)
    try:
        return is_touched and settings_before(workspace.snapshot, pending.before) != workspace.settings
    except LedgerlintError:
        return True


def _loses_a_heading(workspace: Workspace, path: str) -> bool:
    old = workspace.version(path, workspace.pending.before[path]).text
    return not set(_HEADING_LINE.findall(old)) <= set(_HEADING_LINE.findall(workspace.document(path).text))
