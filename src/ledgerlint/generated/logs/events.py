"""The edits that logs record, each tied to its change where one can be told."""

import datetime
import os
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ledgerlint.generated.logs.registry import Change, Registry, registry_of
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace, today
from ledgerlint.markdown.text import pattern
from ledgerlint.repo import changes, paths

_VERBS = {"A": "Creation", "D": "Deprecation"}
_ISO_DATE = pattern(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_GIT_DATE = pattern(r"@?(\d{1,11}) ([-+])(\d\d)(\d\d)")


class Event(NamedTuple):
    path: str
    verb: str
    date: str
    subject: str
    change: Change | None
    in_progress: bool = False


def past_events(ledger: Ledger) -> dict[str, list[Event]]:
    """By folder, oldest first."""
    registry, ways = registry_of(ledger), ledger.workspace.settings.attribution
    events: dict[str, list[Event]] = defaultdict(list)
    history = ledger.workspace.history
    for commit in reversed(history.commits(ledger.root, registry.folder) if history else []):
        touched = registry.touched(commit.beside)
        change = registry.from_subject(commit.subject, touched, commit.date) if "subject" in ways else None
        if change is None and "folder" in ways:
            change = registry.from_folders(touched)
        for edit in commit.changes:
            verb = _VERBS.get(edit.status, "Update")
            events[paths.parent(edit.path)].append(Event(edit.path, verb, commit.date, commit.subject, change))
    return events


def events_in_progress(ledger: Ledger) -> dict[str, list[Event]]:
    """The uncommitted edits, by folder, if they can be tied to a change without a subject."""
    workspace, events = ledger.workspace, defaultdict(list)
    pending, history = workspace.pending, workspace.history
    edited = [p for p in pending.before if paths.within(p, ledger.root) and p not in pending.renames]
    if not edited or history is None or history.merging or not registry_of(ledger):
        return {}
    date = commit_date()
    change = _change_in_progress(workspace, registry_of(ledger), date)
    renamed = set(pending.renames.values())
    for path in edited if change else ():
        was, now = pending.before[path] is not None or path in renamed, path in workspace.snapshot
        if was or now:
            verb = "Update" if was and now else "Creation" if now else "Deprecation"
            events[paths.parent(path)].append(Event(path, verb, date, history.branch, change, in_progress=True))
    return events


def _change_in_progress(workspace: Workspace, registry: Registry, date: str) -> Change | None:
    assert workspace.git is not None and workspace.history is not None
    by_folder = "folder" in workspace.settings.attribution and registry.folder

    def only_folder(touched: Iterable[str]) -> Change | None:
        return registry.from_folders(registry.touched(touched))

    change = None
    if by_folder and registry.touched(workspace.pending.before):
        change = only_folder(changes.staged(workspace.git).before) or only_folder(workspace.pending.before)
    if change := change or registry.from_branch(workspace.history.branch, date):
        return change
    return only_folder(workspace.history.touched_on_branch(registry.folder)) if by_folder else None


def commit_date() -> str:
    """The author date that the commit will have. git hands it to its hooks."""
    given = os.environ.get("GIT_AUTHOR_DATE", "")
    match = _GIT_DATE.fullmatch(given)
    if not match:
        return given[:10] if _ISO_DATE.match(given) else today()
    offset = int(match[2] + "1") * (int(match[3]) * 3600 + int(match[4]) * 60)
    return datetime.datetime.fromtimestamp(int(match[1]) + offset, datetime.UTC).date().isoformat()
