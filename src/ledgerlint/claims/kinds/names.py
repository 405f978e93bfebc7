"""Functions, types, constants, keys and flags. A name that the code only used may be a library's, and is no claim."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import accumulate, pairwise

from ledgerlint.claims.facts import Facts, Tree
from ledgerlint.claims.kind import Claim, Kind, Verdict
from ledgerlint.claims.stance import is_example
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import pattern
from ledgerlint.model import quote
from ledgerlint.source.definitions import MENTION, SYMBOL, defined_in
from ledgerlint.source.files import CODE, DATA, is_sample, is_test, kind_of
from ledgerlint.source.renames import Successor, successor
from ledgerlint.source.words import Wanted, is_distinctive, spellings

_FLAG = "flag"
_MOST_RENAMES = 5
_MANY_NAMES = 200
_MOST_VERSIONS, _FEWEST_TREES = 3000, 12
_OTHER_PROGRAMS = pattern(r"(?:GITHUB|GH|GIT|AWS|AZURE|XDG|NODE|NPM|CARGO|RUST|LC|CI|OTEL|DOCKER|SSH|NO)_.*|.*_PROXY")


class Names(Kind):
    rule = "stale-name"

    def __init__(self, facts: Facts, clues: frozenset[str]) -> None:
        super().__init__(facts, clues)
        self._homes: dict[str, list[str]] = defaultdict(list)
        """For each name that is gone, the files that were seen to define it."""
        self._in_base: set[str] = set()

    def depends_on(self, path: str) -> bool:
        return bool(kind_of(path))

    def extract(self, note: Document) -> Iterator[Claim]:
        for cited in self.names_in(note):
            form = _FLAG if note.text.endswith("--", 0, cited.start) else ""
            yield Claim(note.path, cited.start, cited.text, cited.text, form=form)

    def failing(self, claims: list[Claim]) -> list[Claim]:
        absent, bases = self.facts.absent({claim.subject for claim in claims}, CODE), self.facts.workspace.run.bases
        failing = [claim for claim in claims if claim.subject in absent]
        wanted = Wanted({name for claim in failing for name in _spelled(claim)})
        self._in_base = {name for name, _ in self._scan(self.facts.base, bases[0].before if bases else (), wanted)}
        return failing

    def _scan(self, tree: Tree, files: Iterable[str], wanted: Wanted) -> Iterator[tuple[str, str]]:
        """The wanted names that these files define, each with its file."""
        for path in sorted(path for path in files if wanted.left and kind_of(path) and not is_sample(path)):
            there = wanted.those_in(self.facts.code(path, tree))
            yield from ((name, path) for name in there if tree.read(path, defined_in, name))

    def worth_dating(self, failing: list[Claim]) -> list[Claim]:
        """Where there are more names than old versions of the code, reading all of those is the quicker."""
        ages = list(range(1, self.facts.timeline.oldest + 1)) if len(failing) >= _MANY_NAMES else []
        if not ages or self._has_more_versions(ages, len(failing)):
            return failing
        wanted = Wanted({name for claim in failing for name in _spelled(claim)})
        changes = self._changes(ages)
        once = {name for age, files in changes for name, _ in self._scan(Tree(self.facts, age), files, wanted)}
        return [claim for claim in failing if not once.isdisjoint(_spelled(claim))]

    def prepare(self, trees: Mapping[Claim, list[Tree]]) -> None:
        """Each old version of a file is read once, from the newest tree back, for the names still in question."""
        oldest: dict[str, int] = {}
        for claim, some in trees.items():
            for name in _spelled(claim) if some else ():
                oldest[name] = max(some[-1].age, oldest.get(name, 0))
        wanted, ages = Wanted(oldest), sorted({tree.age for some in trees.values() for tree in some})
        # In a long history, fewer trees are read, and a name that lived only between two of them is missed.
        while len(ages) > _FEWEST_TREES and self._has_more_versions(ages, _MOST_VERSIONS):
            ages = [ages[0], *ages[:0:-2][::-1]]
        for age, changed in self._changes(ages):
            for name, path in self._scan(Tree(self.facts, age), changed, wanted):
                self._homes[name].append(path)
            wanted = Wanted(name for name in wanted.left if oldest[name] > age and name not in self._homes)

    def _changes(self, ages: list[int]) -> Iterator[tuple[int, set[str]]]:
        """For each tree, the source files that it has in another version than the tree before it in the list."""
        timeline = self.facts.timeline
        for newer, age in pairwise([0, *ages]):
            changed = {path for step in timeline.steps[newer:age] for path in step.before}
            yield age, {path for path in changed if kind_of(path) and timeline.source(path, age)}

    def _has_more_versions(self, ages: list[int], most: int) -> bool:
        return any(count > most for count in accumulate(len(files) for _, files in self._changes(ages)))

    def _definitions(self, claim: Claim, tree: Tree) -> list[tuple[int, bool, str, str, str]]:
        """The sort, file, spelling and line of each, the surest first."""
        homes = ((name, path) for name in sorted(_spelled(claim)) for path in self._homes.get(name, ()))
        found = ((name, path, tree.read(path, defined_in, name)) for name, path in homes)
        return sorted((each[0], is_test(path), path, name, each[1]) for name, path, each in found if each)

    def holds(self, claim: Claim, tree: Tree) -> bool:
        if tree == self.facts.base:
            return not self._in_base.isdisjoint(_spelled(claim))
        return bool(self._definitions(claim, tree))

    def explain(self, claim: Claim, before: Tree, after: Tree) -> Verdict | None:
        sort, _, path, name, line = self._definitions(claim, before)[0]
        new = successor(self.facts.patch(after.age), path, name, line, sort)
        if not new.name and (sort == MENTION or _OTHER_PROGRAMS.fullmatch(name)):
            return None
        if (sort != SYMBOL or "-" in claim.subject) and self._lives_on(claim.subject, bool(new.name)):
            return None
        if not is_distinctive(name) and is_example(self.facts.workspace.document(claim.note), claim.start, claim.end):
            return None
        today = self._today(new, after) if name == claim.subject else Successor()
        if not today.name:
            return Verdict(f"{quote(claim.text)} was removed from {path}")
        verb = "renamed to" if today.is_same else "replaced by"
        later = "" if today.name == new.name else f", which is now {quote(today.name)},"
        return Verdict(f"{quote(name)} was {verb} {quote(new.name)}{later} in {path}", today.name * today.is_same)

    def _lives_on(self, name: str, is_renamed: bool) -> bool:
        """A key, flag or variable may be in a data file, in another case, or be built from a prefix."""
        prefixes = {name[: index + 1] for index, letter in enumerate(name) if letter == "_" and index > 1}
        forms = (spellings(name) if is_distinctive(name) else {name}) | (set() if is_renamed else prefixes)
        return self.facts.absent(forms, CODE, DATA) != forms

    def _today(self, new: Successor, after: Tree) -> Successor:
        """A new name may have been changed again, or removed."""
        for _ in range(_MOST_RENAMES):
            if not new.name or not after.age or not self.facts.absent([new.name], CODE, DATA):
                return new
            edits = (Tree(self.facts, age) for age in reversed(self.facts.timeline.edits(new.path)) if age < after.age)
            lost = next((tree for tree in edits if not tree.read(new.path, defined_in, new.name)), None)
            last = lost and Tree(self.facts, lost.age + 1).read(new.path, defined_in, new.name)
            if not lost or not last:
                break
            later = successor(self.facts.patch(lost.age), new.path, new.name, last[1], last[0])
            new, after = later._replace(is_same=later.is_same and new.is_same), lost
        return Successor()


def _spelled(claim: Claim) -> Collection[str]:
    """An option parser may make `--dry-run` of a field named `dry_run`."""
    return spellings(claim.subject) if claim.form == _FLAG and "-" in claim.subject else (claim.subject,)
