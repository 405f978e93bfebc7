"""`log-drift`: what a folder's log lacks, and what a change has taken from it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from ledgerlint.generated.indexes.table_index import title_of
from ledgerlint.generated.logs.events import Event, events_in_progress, past_events
from ledgerlint.generated.logs.registry import registry_of
from ledgerlint.generated.logs.text import Log, LogEntry, empty_log, insertions, new_entry, not_in, read_log, tells
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import nfc, splice
from ledgerlint.model import (
    ERROR,
    SILENT,
    WARNING,
    Cut,
    Edit,
    Fault,
    Fix,
    LedgerlintError,
    Severity,
    Stage,
    Why,
    plural,
    quote,
)
from ledgerlint.repo import paths
from ledgerlint.repo.git import FETCH_TREES

LOG, SEED = "log.md", "log.seed.md"


def log_faults(ledger: Ledger, folders: Iterable[str], is_logged: Callable[[str], bool]) -> Iterator[Fault]:
    """`is_logged` tells whether a file's edits are recorded."""
    for folder in filter(ledger.workspace.run.scope.lists, folders):
        document = ledger.document(paths.join(folder, LOG))
        if ledger.generates(document.path) and document.sound:
            yield from _FolderLog(ledger, document, is_logged).faults()


class _FolderLog:
    def __init__(self, ledger: Ledger, document: Document, is_logged: Callable[[str], bool]) -> None:
        self._ledger, self._workspace = ledger, ledger.workspace
        self._document, self._is_logged = document, is_logged
        self._is_new = not document.text.strip()
        history = self._workspace.history
        self._shallow = history is not None and bool(history.boundary)

    @cached_property
    def _log(self) -> Log:
        return read_log(empty_log(title_of(self._document.folder)) if self._is_new else self._document.text)

    def _is_treeless(self) -> bool:
        """This waits for history, since only reading it tells."""
        self._ledger.once(past_events)
        return self._workspace.git is not None and self._workspace.git.lacks_trees

    def faults(self) -> Iterator[Fault]:
        if self._workspace.run.rebuild_logs:
            yield from self._rebuild()
            return
        if lost := self._lost():
            yield self._restore(lost)
            return
        current = self._events(events_in_progress)
        due = self._missing(current, self._log.entries) if current else []
        # A commit waits for history to be read only if its log is to be written, or started.
        run = self._workspace.run
        reads_history = run.catch_up or bool(due and (run.fixing or self._is_new))
        if self._shallow or (reads_history and self._is_treeless()):
            kind = "shallow" if self._shallow else "treeless"
            self._workspace.note(f"This clone is {kind}, so logs were only partly checked, and none is created.")
            if self._is_new:
                return
        behind = self._lacking(self._log.entries, self._is_new) if reads_history else due
        if due:
            message = f"the log lacks {plural(len(due), 'entry', 'entries')} for the commit in progress ({due[0].id})"
            yield self._adding(behind, ERROR, message, Stage.GENERATE, "in-progress")
        elif behind:
            counted = [entry for entry in behind if entry.id or entry.end]
            message = f"the log lacks {plural(len(counted), 'entry', 'entries')} from earlier commits"
            message = "the log is missing" if self._is_new else message
            quiet = run.committing or not (counted or self._is_new)
            kind = "behind" if counted else ""
            yield self._adding(behind, SILENT if quiet else WARNING, message, Stage.CATCH_UP, kind)

    def _events(self, source: Callable[[Ledger], dict[str, list[Event]]]) -> list[Event]:
        events = self._ledger.once(source).get(self._document.folder, [])
        return [event for event in events if self._is_logged(event.path)]

    def _lacking(self, present: list[LogEntry], is_new: bool) -> list[LogEntry]:
        """The entries of the seed, of history and of the commit in progress that are not among those present."""
        seeded = self._seeded(present)
        usual = "skip" if registry_of(self._ledger) and not is_new else "append"
        policy = self._workspace.settings.unattributed or usual
        past = [event for event in self._events(past_events) if event.change or policy == "append"]
        return seeded + self._missing(past + self._events(events_in_progress), [*present, *seeded])

    def _seeded(self, present: list[LogEntry]) -> list[LogEntry]:
        seed = self._ledger.document(paths.join(self._document.folder, SEED))
        entries, exact = read_log(seed.text).entries if seed.sound else [], {entry.text for entry in present}
        absent = [entry for entry in entries if entry.date and entry.text not in exact and entry.text[:4] != "<!--"]
        return [entry._replace(text=self._workspace.secrets.redact(entry.text)) for entry in not_in(absent, present)]

    def _missing(self, events: list[Event], present: list[LogEntry]) -> list[LogEntry]:
        keys = {(entry.file, entry.id) for entry in present}
        by_day: dict[tuple[str, str], list[LogEntry]] = {}
        for entry in present:
            by_day.setdefault((entry.file, entry.date), []).append(entry)
        missing = []
        for event in events:
            name = nfc(paths.stem(event.path))
            change_id = event.change.id if event.change else ""
            if change_id and (name, change_id) in keys:
                continue
            same_day = by_day.setdefault((name, event.date), [])
            if same_day and not event.in_progress and any(tells(entry, event.subject) for entry in same_day):
                continue
            summary = registry_of(self._ledger).summary(event.change) if event.change and event.change.name else ""
            target = "/" + paths.below(event.path, self._ledger.root)
            target = target if self._ledger.format.rooted_links else paths.name(event.path)
            text = summary or (self._workspace.secrets.redact(event.subject) if event.in_progress else event.subject)
            entry = new_entry(
                event.date, event.verb, name, target, self._workspace.secrets.mask.redact(text), change_id
            )
            missing.append(entry)
            keys.add((name, change_id))
            same_day.append(entry)
        return missing

    def _adding(self, entries: list[LogEntry], severity: Severity, message: str, stage: Stage, kind: str) -> Fault:
        edits = insertions(self._log, entries)
        if self._is_new:
            edits = [(0, len(self._document.text), splice(self._log.text, edits))]
        fix = Fix(tuple(Edit(self._document.path, *edit) for edit in edits), stage=stage)
        return Fault(0, message, fix=fix, path=self._document.path, severity=severity, kind=kind)

    def _rebuild(self) -> Iterator[Fault]:
        if self._shallow or self._workspace.history is None:
            lacking = "this clone is shallow: run `git fetch --unshallow`" if self._shallow else "there is none here"
            raise LedgerlintError(f"a log is rebuilt from the whole git history, and {lacking}.")
        if self._is_treeless():
            raise LedgerlintError(f"a log is rebuilt from the whole git history, which is not fetched. {FETCH_TREES}")
        first_day = min((start for start, _ in self._log.days.values()), default=len(self._log.text))
        top = read_log(self._log.text[:first_day].rstrip("\n") + "\n")
        rebuilt = self._lacking([], is_new=True)
        text = splice(top.text, insertions(top, rebuilt))
        if text != self._document.text and (rebuilt or not self._is_new):
            discarded = Cut(self._log.text[first_day:], Why.PICKED)
            fix = Fix((self._document.rewrite(text),), stage=Stage.GENERATE, cuts=(discarded,))
            message = "the log differs from a rebuilt one"
            yield Fault(0, message, fix=fix, path=self._document.path, severity=ERROR, kind="behind")

    def _lost(self) -> list[LogEntry]:
        """The frozen entries that the change under check removes or rewords."""
        workspace, path = self._workspace, self._document.path
        versions = [workspace.in_base(path)]
        is_taking_in = workspace.history is not None and bool(workspace.history.taking_in)
        if is_taking_in:
            versions += [workspace.version(path, base.before.get(path)) for base in workspace.run.bases[1:]]
        frozen = {(e.date, e.text): e for version in versions if version for e in read_log(version.text).entries}
        if not frozen:
            return []
        lost = not_in([entry for entry in frozen.values() if entry.date], self._log.entries)
        # `index --rebuild` may drop entries. A merge may not, even where its result is what a rebuild would give.
        may_be_rebuilt = lost and not (self._shallow or self._is_new or is_taking_in or self._is_treeless())
        return [] if may_be_rebuilt and self._is_rebuilt_without(lost) else lost

    def _is_rebuilt_without(self, lost: list[LogEntry]) -> bool:
        """Whether the log is what a rebuild gives, up to its newest day, and that has none of these entries."""
        rebuilt = self._lacking([], is_new=True)
        entries = [entry for entry in self._log.entries if entry.date]
        newest = max((entry.date for entry in entries), default="")
        older = [entry for entry in rebuilt if entry.date < newest or not newest]
        is_same = not _unrecorded(entries, rebuilt) and not _unrecorded(older, self._log.entries)
        return is_same and not_in(lost, rebuilt) == lost

    def _restore(self, lost: list[LogEntry]) -> Fault:
        message = f"the change removes or rewords {plural(len(lost), 'frozen entry', 'frozen entries')}"
        restored = [entry._replace(text=self._workspace.secrets.redact(entry.text)) for entry in lost]
        fault = self._adding(restored, ERROR, f"{message}, such as {quote(restored[0].text)}", Stage.GENERATE, "lost")
        return fault._replace(hint="A log is history: put the lines back.")


def _unrecorded(wanted: list[LogEntry], present: list[LogEntry]) -> list[LogEntry]:
    """Those of `wanted` that are not there, not even under their change-id in other words."""
    keys = {(entry.file, entry.id) for entry in present if entry.id}
    return not_in([entry for entry in wanted if (entry.file, entry.id) not in keys], present)
