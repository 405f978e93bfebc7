"""A read-only view of a repository: a snapshot of its files, its settings and its history."""

import datetime
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from ledgerlint import limits
from ledgerlint.ledger.run import Run
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.encoding import decode
from ledgerlint.markdown.links import explicit_anchors, heading_anchors
from ledgerlint.model import Unreadable
from ledgerlint.repo import paths
from ledgerlint.repo.cache import Cache
from ledgerlint.repo.changes import NO_CHANGES, Changes
from ledgerlint.repo.file_patterns import glob_covers
from ledgerlint.repo.git import Git
from ledgerlint.repo.history import History
from ledgerlint.repo.scope import Scope
from ledgerlint.repo.snapshot import ON_DISK, Snapshot, Source
from ledgerlint.secrets.scanned import Secrets
from ledgerlint.settings import Settings

T = TypeVar("T")
_MOST_MOVES = 20


def today() -> str:
    return datetime.date.today().isoformat()


class _Known:
    """What has been worked out about one snapshot."""

    def __init__(self) -> None:
        self.documents: dict[str, Document] = {}
        self.characters = 0
        self.secrets: Secrets | None = None
        self.anchors: dict[str, frozenset[str]] = {}
        self.results: dict[object, Any] = {}
        self.notes: dict[str, None] = {}


@dataclass(frozen=True, eq=False)
class Workspace:
    """Nobody changes a workspace. The `with_` methods and `past` give another."""

    snapshot: Snapshot
    settings: Settings
    git: Git | None
    history: History | None
    cache: Cache
    pending: Changes
    """From HEAD to the snapshot."""
    run: Run
    parse: Callable[[str, str], Document] = Document
    _known: _Known = field(default_factory=_Known)

    @property
    def secrets(self) -> Secrets:
        if self._known.secrets is None:
            self._known.secrets = Secrets(self.settings.secrets, self.document)
        return self._known.secrets

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader of a report should know about the run, such as what could not be checked."""
        return tuple(self._known.notes)

    def once(self, compute: Callable[["Workspace"], T]) -> T:
        """`compute(self)`, worked out on first use. It must not depend on the run."""
        if compute not in self._known.results:
            self._known.results[compute] = compute(self)
        return cast(T, self._known.results[compute])

    @property
    def root(self) -> str:
        return self.snapshot.disk.root

    @property
    def name(self) -> str:
        """The project's name: that of its remote, which all its clones share, or else that of its folder."""
        urls = (self.git.ask("config", "--get-regexp", r"^remote\..*\.url$") or "") if self.git else ""
        remotes = {key: url for key, _, url in (line.partition(" ") for line in urls.split("\n"))}
        url = remotes.get("remote.origin.url") or next(iter(remotes.values()))
        name = re.split(r"[/:\\]", url.rstrip("/").removesuffix(".git").rstrip("/"))[-1]
        return name if name.strip(".") else os.path.basename(self.root)

    def note(self, text: str) -> None:
        self._known.notes[text] = None

    def document(self, path: str) -> Document:
        """A file of the snapshot. One that is missing or unreadable comes back empty."""
        known = self._known
        if path not in known.documents:
            if known.characters > limits.KEPT_CHARACTERS:
                known.documents, known.characters = {}, 0
            try:
                data = self.snapshot.read(path)
                document = Document(path, "", exists=False) if data is None else self.parse(path, decode(data))
            except Unreadable as error:
                document = Document(path, "", problem=error)
            known.documents[path] = document
            known.characters += len(document.text)
        return known.documents[path]

    def version(self, path: str, source: Source | None) -> Document:
        """A file as it is somewhere else, such as in a commit."""
        with suppress(Unreadable):
            data = None if source is None else self.snapshot.load(path, source)
            return Document(path, decode(data or b""), exists=data is not None)
        return Document(path, "", exists=False)

    def in_base(self, path: str) -> Document | None:
        """What a file was in the base, under whatever name. None if it has not changed."""
        if not self.run.bases or not all(path in base.before for base in self.run.bases):
            return None
        origin = self.run.bases[0].origin(path)
        return self.version(origin, self.run.bases[0].before.get(origin))

    def in_head(self, path: str) -> Document:
        """What a file is in HEAD, under whatever name."""
        if self.git is None or self.git.head is None:
            return Document(path, "", exists=False)
        origin = self.pending.origin(path)
        with suppress(Unreadable):
            return self.version(origin, self.git.blob(f"{self.git.head}:{origin}"))
        return Document(path, "", exists=False)

    def anchors(self, path: str) -> frozenset[str]:
        if path not in self._known.anchors:
            document = self.document(path)
            found = [*heading_anchors(document.outline.headings), *explicit_anchors(document.text)]
            self._known.anchors[path] = frozenset(found)
        return self._known.anchors[path]

    def is_declared(self, kind: str, root: str) -> bool:
        """Whether the settings, or `migrate PATH`, say that a folder is such a ledger. It then needs no marks."""
        return root in self.settings.paths.get(kind, ()) or f"{kind}:{root}" in self.run.adopted

    def is_kept_out_of_git(self, path: str, beside: str) -> bool:
        """Whether git ignores a file that is not there, and not the file beside it. No commit could have it."""
        if self.git is None or path in self.snapshot or path in self.pending.before:
            return False
        return self.is_ignored(path) and not self.is_ignored(beside)

    def is_ignored(self, *some: str) -> bool:
        """Whether git ignores any of the paths."""
        return self.git is not None and any(map(self.git.is_ignored, some))

    def may_exist_unlisted(self, path: str) -> bool:
        """Ignored files are on some disks only, and what is in a submodule or behind a link is not ours to know."""
        snapshot = self.snapshot
        if snapshot.find(path) is not None or any(folder in snapshot for folder in paths.ancestors(path)):
            return True
        return (path not in self.pending.before and snapshot.disk.exists(path)) or self.is_ignored(path)

    def is_excluded(self, path: str) -> bool:
        return any(glob_covers(glob, path) for glob in self.settings.exclude)

    def is_unstaged_draft(self, path: str) -> bool:
        """Whether a file is on the disk, but neither in the commit nor removed by it."""
        unknown = path not in self.snapshot and path not in self.pending.before
        return self.run.committing and unknown and self.snapshot.disk.exists(path)

    def last_versions(self, path: str) -> Iterator[Document]:
        """What git knows of a file, latest first. Nothing if it never had it."""
        if self.git is None or self.history is None:
            return
        if source := self.pending.before.get(path):
            yield self.version(path, source)
        if self.run.committing and self.snapshot.disk.exists(path):
            yield self.version(path, ON_DISK)
        for commit in ("", *self.history.tips):
            with suppress(Unreadable):
                if (data := self.git.blob(f"{commit}:{path}")) is not None:
                    yield self.version(path, data)
        if removal := self.history.removals.get(path):
            yield self.version(path, removal.source)

    def was_removed(self, path: str) -> bool:
        """Whether git once had a path that is not there now. A commit hook knows only its own removals."""
        if any(changes.before.get(path) for changes in (self.pending, *self.run.bases)):
            return True
        return self.history is not None and not self.run.committing and path in self.history.removals

    def moved_to(self, path: str, look_back: bool = True) -> str | None:
        """Where git shows that a file went, through any number of renames."""
        for _ in range(_MOST_MOVES):
            moved = self.pending.renames.get(path)
            if moved is None and look_back and self.history is not None:
                moved = self.history.moved_to(path)
            if moved is None or moved in self.snapshot:
                return moved
            path = moved
        return None

    def with_run(self, **changes: Any) -> "Workspace":
        """The same files, with some fields of the run changed."""
        return replace(self, run=self.run._replace(**changes))

    def with_files(self, files: Mapping[str, bytes | None], renames: Mapping[str, str] = {}) -> "Workspace":
        """The workspace as it would be with these files written. None deletes a file."""
        before = {path: self.snapshot.sources.get(path) for path in files}
        written = Changes(before, renames)
        run = self.run._replace(
            bases=tuple(base.then(written) for base in self.run.bases),
            scope=self.run.scope.widened(files, [path for path in files if None in (before[path], files[path])]),
        )
        return self._derived(files, pending=self.pending.then(written), run=run)

    def past(self, files: Mapping[str, Source | None], scope: Scope, settings: Settings | None = None) -> "Workspace":
        """The workspace with some files, and perhaps the settings, as they were in a base."""
        run = self.run._replace(bases=(), scope=scope, is_past=True)
        return self._derived(files, pending=NO_CHANGES, run=run, settings=settings or self.settings)

    def adopting(self, keys: Iterable[str]) -> "Workspace":
        """The workspace in which these ledgers need no marks."""
        return self.with_run(adopted=self.run.adopted.union(keys))

    def _derived(self, files: Mapping[str, Source | None], **changes: Any) -> "Workspace":
        """Files that stay the same are not parsed or scanned again."""

        def is_same(path: str) -> bool:
            return path not in files and self.snapshot.target(path) not in files

        known = _Known()
        known.documents = {path: document for path, document in self._known.documents.items() if is_same(path)}
        known.characters = self._known.characters
        snapshot = self.snapshot.with_files(files)
        other = replace(self, snapshot=snapshot, _known=known, **changes)
        other.secrets.carry_over(self.secrets, is_same)
        return other
