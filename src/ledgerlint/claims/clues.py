"""The notes that a change may make false. This first sieve needs no format and no history, so most commits end here."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property

from ledgerlint.markdown.encoding import decode
from ledgerlint.markdown.text import pattern
from ledgerlint.model import Unreadable
from ledgerlint.repo import paths
from ledgerlint.repo.changes import Changes
from ledgerlint.repo.snapshot import Snapshot
from ledgerlint.repo.states import State
from ledgerlint.source.definitions import defined_in
from ledgerlint.source.manifests import LOCK_FILES, is_manifest, needs
from ledgerlint.source.patches import FilePatch
from ledgerlint.source.scripts import offered, runner_of
from ledgerlint.source.words import SHORTEST, Wanted, is_distinctive, split_words, words_in

_FEW = 30
"""The notes are searched once for each clue, so for more than this they are split into words."""
_SPELLED_ONE_WAY = pattern(r"[\w.#-]+")
_CHANGE_FOLDER = pattern(r"fab/changes/(?:.*/)?\d{6}-(\w{4})-")
_ASSIGNMENT = pattern(
    r"""(?<![\w-])([A-Za-z_][\w-]*+)(?=["']?(?:\s*+:[^=\n]{1,40}|\s[\w.]++)?\s*+(?:[:=][=>]?|\|\||\?\?|,)"""
    r"""\s*+(?:["'\d]|[Tt]rue|[Ff]alse))"""
)


class NoteBytes:
    """Some notes, to be searched without parsing them."""

    def __init__(self, snapshot: Snapshot, notes: Collection[str]) -> None:
        self.contents = {path: snapshot.read_or_empty(path) for path in notes}
        for path, data in self.contents.items():
            if b"\0" in data[:4]:  # No search finds a word in UTF-16 or UTF-32.
                self.contents[path] = data.replace(b"\0", b"")

    @cached_property
    def _words(self) -> set[bytes]:
        return set(split_words(b" ".join(self.contents.values())))

    def cited(self, clues: Collection[str]) -> set[str]:
        """Those of the clues that some note may have."""
        if len(clues) <= _FEW:
            return {clue for clue in clues if self.mentioning([clue])}
        return {clue for clue in clues if self._words.issuperset(split_words(clue.encode(errors="replace")))}

    def mentioning(self, clues: Collection[str]) -> list[str]:
        """The notes that have any of the clues."""
        spelled = [
            clue.encode(errors="replace") for clue in (self.cited(clues) if len(clues) > _FEW else clues) if clue
        ]
        return [path for path, data in self.contents.items() if any(clue in data for clue in spelled)]


def clues_of(state: State, patch: list[FilePatch], notes: NoteBytes) -> frozenset[str]:
    """The words of the notes that name something which a change takes out or alters."""
    snapshot, clues = state.snapshot, set(_of_source(state.snapshot, patch, notes))
    for path, source in state.pending.before.items():
        if source and path not in snapshot:
            clues.update(_of_deleted(snapshot, path))
        if source and (is_manifest(path) or runner_of(path)):
            old, new = (snapshot.read_or_empty(path, each) for each in (source, snapshot.sources.get(path)))
            with suppress(Unreadable):
                clues.update(_of_manifest(path, decode(old), decode(new)))
    return frozenset(notes.cited(clues - {""}))


def _of_deleted(snapshot: Snapshot, path: str) -> Iterator[str]:
    emptied = (folder for folder in paths.ancestors(path) if not snapshot.is_folder(folder))
    yield from (plain_part(paths.name(each)) for each in (path, *emptied))
    if "." in paths.name(path):
        yield f"*.{path.rpartition('.')[2]}"
    yield from LOCK_FILES.get(paths.name(path), ())[1:]


def _of_manifest(path: str, old: str, new: str) -> Iterator[str]:
    before, after = (needs(path, text) or {} for text in (old, new))
    for name in (name for name, versions in before.items() if versions != after.get(name)):
        if name not in after:
            yield from (case(name.rpartition("/")[2]) for case in (str, str.title, str.upper))
        # A note gives a version up to some precision, and is false only if that much of it has changed.
        kept = {f"{version}." for version in after.get(name, ())}
        for parts in (version.split(".") for version in before[name] if kept):
            starts = (".".join(parts[:count]) for count in range(1, len(parts) + 1))
            yield next((start for start in starts if not any(each.startswith(f"{start}.") for each in kept)), "")
    if runner_of(path):
        yield from (offered(path, old) or {}).keys() - (offered(path, new) or {}).keys()


def _of_source(snapshot: Snapshot, patch: list[FilePatch], notes: NoteBytes) -> Iterator[str]:
    removed = ["\n".join(set(file.removed).difference(file.added)) for file in patch]
    words = [words_in(text) for text in removed]
    cited = notes.cited({form for some in words for word in some for form in as_cited(word)})
    for file, text, some in zip(patch, removed, words, strict=True):
        if any(len(hunk.removed) != len(hunk.added) for hunk in file.hunks):
            yield f"{paths.name(file.path)}:"
        yield from filter(is_distinctive, cited.intersection(_ASSIGNMENT.findall(text)))
        lost = Wanted(word for word in some if not cited.isdisjoint(as_cited(word)))
        lost.take(file.path, snapshot.read_or_empty(file.path) if lost.left else b"")
        for word in lost.left:
            if defined_in(file.old_path, text, word):
                yield from as_cited(word)


def as_cited(word: str) -> tuple[str, ...]:
    """A plain word is all over the prose, so it counts only where it is written as code."""
    if len(word) < SHORTEST:
        return ()
    return (word, word.replace("_", "-")) if is_distinctive(word) else (f"{word}`", f"{word}(", f"--{word}")


def new_change_ids(pending: Changes) -> list[str]:
    """A commit that adds a change's folder makes a change-id of four letters that a note may already have."""
    added = (path for path, source in pending.before.items() if source is None)
    return [match[1] for match in map(_CHANGE_FOLDER.search, added) if match]


def plain_part(name: str) -> str:
    """A link may spell a space or an accent in several ways, so the search is for the longest plain part."""
    return max(_SPELLED_ONE_WAY.findall(name.encode("ascii", "replace").decode()), key=len, default=name)
