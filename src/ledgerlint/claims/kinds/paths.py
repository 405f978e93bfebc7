"""Files, folders and globs: in prose, in commands, in drawn trees, and in a rule file's header."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import chain, islice, takewhile
from operator import methodcaller

from ledgerlint.agents.triggers import scope_of
from ledgerlint.claims.facts import Tree
from ledgerlint.claims.kind import Claim, Kind, Verdict
from ledgerlint.claims.places import as_cited, meanings, moved, places_of
from ledgerlint.claims.stance import hints_at_the_past, is_example, sentence
from ledgerlint.ledger.copies import is_archived
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.citations import GLOB, Citation
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.drawn_trees import drawn_trees
from ledgerlint.markdown.text import pattern
from ledgerlint.model import quote
from ledgerlint.repo import paths
from ledgerlint.repo.file_patterns import glob_matches
from ledgerlint.repo.history import Removal
from ledgerlint.source.files import CODE, is_sample, kind_of

_DRAWN, _EXACT, _IN_BLOCK = "drawn", "exact", "in a block"
_SCOPE_KEYS = ("paths", "globs", "applyTo", "fileMatchPattern")
_BEFORE_WILDCARD = pattern(r"[^*?{\[]*(?=/)")
_LINK_TEXT = pattern(r"/?`?\]\(")
_BRANCH = pattern(r"(?:origin|upstream|refs|release|feature|feat|fix|hotfix|chore)/[^/]+")


class Paths(Kind):
    rule = "stale-path"
    judges_new_text = True

    def extract(self, note: Document) -> Iterator[Claim]:
        entries = [entry for tree in drawn_trees(note) for entry in tree]
        yield from (Claim(note.path, entry.start, entry.text, entry.path, form=_DRAWN) for entry in entries)
        drawn = {entry.start for entry in entries}
        for cited in note.citations.paths:
            is_prose = not (
                "." in paths.name(cited.text) or cited.text.count("/") > 1 or note.outline.in_code(cited.start)
            )
            # The text of a link is left to its target.
            if cited.kind != GLOB and not (is_prose or cited.start in drawn or _LINK_TEXT.match(note.text, cited.end)):
                form = _EXACT if cited.is_exact else _IN_BLOCK if cited.in_block else ""
                yield Claim(note.path, cited.start, cited.text, cited.text, form=form)

    def _is_there(self, claim: Claim) -> bool:
        workspace = self.facts.workspace
        if any(map(workspace.snapshot.find, self._whole(claim))):
            return True
        others = [] if claim.form == _EXACT else places_of(workspace).present.ending_in(claim.subject)
        # A note in a package means that package's `src/index.ts`, though its siblings have one too.
        package = paths.parent(claim.note)
        own = paths.join(package, claim.subject)
        if others and package and "/" in claim.subject and not any(paths.within(path, package) for path in others):
            return own not in places_of(workspace).past.named(own)
        return not all(map(is_sample, others))

    def worth_dating(self, failing: list[Claim]) -> list[Claim]:
        """Those that end as some path of the repository does, or did."""
        if not self.facts.has_history:
            return failing
        places = places_of(self.facts.workspace)
        return [claim for claim in failing if any(map(places.was_ever_named, (claim.subject, *self._whole(claim))))]

    def _whole(self, claim: Claim) -> list[str]:
        """The top of a drawn tree may be the project's name."""
        below_top = claim.subject.partition("/")[2] if claim.form == _DRAWN else ""
        return [path for cited in filter(None, (claim.subject, below_top)) for path in meanings(claim.note, cited)]

    def _was(self, claim: Claim, tree: Tree) -> str:
        """What the claim meant in a tree, of all that is gone now."""
        past = places_of(self.facts.workspace).past
        whole = [path for path in self._whole(claim) if path in past.named(path)]
        is_loose = claim.form in ("", _DRAWN)
        partial = [path for path in past.ending_in(claim.subject) if not is_sample(path)] if is_loose else []
        return next((path for path in (*whole, *partial) if tree.has(path) and not self.facts.now.has(path)), "")

    def holds(self, claim: Claim, tree: Tree) -> bool:
        return bool(self._was(claim, tree)) if tree.age else self._is_there(claim)

    def explain(self, claim: Claim, before: Tree, after: Tree) -> Verdict | None:
        workspace, path = self.facts.workspace, self._was(claim, before)
        note, is_whole = workspace.document(claim.note), path in self._whole(claim) and "/" in claim.subject
        if not is_whole and claim.form != _DRAWN and is_example(note, claim.start, claim.end):
            return None
        if places_of(workspace).is_unlisted(path, *self._whole(claim)[:1]):
            return None
        if claim.form == _DRAWN and not self._is_first_fault_of_its_tree(note, claim, before):
            return None
        move, named = moved(path, after), quote(path if claim.form == _DRAWN else claim.text)
        # If the code still names a folder or a data file, the program makes it or looks for it.
        is_code = before.source(path) is not None and kind_of(path) == CODE
        is_moved_folder = move is not None and before.source(path) is None
        if not (is_code or is_moved_folder or claim.form == _DRAWN or self.facts.absent([claim.subject], CODE)):
            return None
        if move is None:
            return Verdict(f"{named} was deleted")
        if claim.form == _DRAWN:  # An entry is rewritten only if it stays below the entry above it.
            parent = path.removesuffix(claim.text)
            shown, better = move.to, move.to.removeprefix(parent) if move.to.startswith(parent) else ""
        else:
            shown = better = as_cited(claim.note, claim.text, path, move.to)
        is_right = move.is_certain and not is_archived(move.to) and not is_sample(move.to)
        return Verdict(f"{named} was {'' if move.is_certain else 'partly '}moved to {shown}", better * is_right)

    def _is_first_fault_of_its_tree(self, note: Document, claim: Claim, before: Tree) -> bool:
        """Not below a folder that is gone too, and not in a plan, of which most entries never were."""
        tree = next(tree for tree in drawn_trees(note) if any(entry.start == claim.start for entry in tree))
        entries = [claim._replace(subject=entry.path) for entry in tree]
        gone = {entry.subject for entry in entries if not self._is_there(entry)}
        never = [subject for subject in gone if not self.holds(claim._replace(subject=subject), before)]
        above = gone.difference(never).intersection(paths.ancestors(claim.subject))
        return not above and len(never) * 2 <= len(entries)

    def explain_new(self, claim: Claim) -> Verdict | None:
        """A whole path says enough by itself: it is misspelled, or was gone before the words were written."""
        facts, cited = self.facts, claim.subject
        note, whole = facts.workspace.document(claim.note), self._whole(claim)
        if "/" not in cited or _BRANCH.fullmatch(cited) or note.path.count("skills/"):
            return None
        if "e.g." in note.text[slice(*sentence(note, claim.start, claim.end))]:
            return None
        if is_example(note, claim.start, claim.end) or hints_at_the_past(note, claim.start, claim.end):
            return None
        if claim.form == _IN_BLOCK and note.text.endswith(("\n# ", "\n// "), 0, claim.start):
            return None  # The caption of a specimen, which the reader is to save under that name.
        for path in places_of(facts.workspace).present.named(cited):
            if (typed := next((each for each in whole if each.lower() == path.lower()), "")) and "." in cited:
                better = as_cited(claim.note, cited, typed, path)
                return Verdict(f"{quote(cited)} is spelled {better}", better)
        if not facts.has_history:
            removal = next(filter(None, map(facts.workspace.once(_removals).get, whole)), None)
            is_listed = removal and not places_of(facts.workspace).is_unlisted(*whole)
            return Verdict(f"{quote(cited)} was removed", commit=removal.commit) if removal and is_listed else None
        step = min((step for path in whole for step in facts.timeline.last_edit(path)), default=None)
        verdict = None if step is None else self.explain(claim, Tree(facts, step + 1), Tree(facts, step))
        return verdict and verdict._replace(commit=facts.timeline.steps[step or 0].commit)


def _removals(workspace: Workspace) -> dict[str, Removal]:
    """Of each file and folder that git once had, from the cache, which a commit hook reads sooner than a timeline."""
    removals = workspace.history.removals if workspace.history else {}
    return {path: removal for file, removal in removals.items() for path in (file, *paths.ancestors(file))}


class Globs(Kind):
    """A glob is stale once the last file that it matched has gone."""

    rule = "stale-path"

    def extract(self, note: Document) -> Iterator[Claim]:
        globs = chain(scope_globs(note), (cited for cited in note.citations.paths if cited.kind == GLOB))
        return (Claim(note.path, glob.start, glob.text, glob.text) for glob in globs if not glob.text.startswith("!"))

    def holds(self, claim: Claim, tree: Tree) -> bool:
        if not tree.age:
            return any(matching(claim.note, claim.subject, self.facts.workspace.snapshot.paths))
        return any(tree.source(path) is not None for path in self._once_matched(claim.note, claim.subject))

    @cached_property
    def _once_matched(self) -> Callable[[str, str], list[str]]:
        return cache(lambda note, glob: list(matching(note, glob, self.facts.timeline.changed)))

    def explain(self, claim: Claim, before: Tree, after: Tree) -> Verdict | None:
        workspace = self.facts.workspace
        last = self._once_matched(claim.note, claim.subject)[0]
        if workspace.is_ignored(last) or any(matching("", f"**/{claim.subject}", workspace.snapshot.paths)):
            return None
        return Verdict(f"{quote(claim.text)} lost the last file that it matched")


def scope_globs(note: Document) -> Iterator[Citation]:
    """Those in the header of a rule file."""
    for key in _SCOPE_KEYS:
        if key in note.text[: note.header.end]:
            yield from (Citation(GLOB, glob.offset, glob.text) for glob in scope_of(note, key))


def matching(note: str, glob: str, files: list[str]) -> Iterator[str]:
    """Those of the sorted files that a cited glob matches, from the root or from a folder above the note."""
    for shape in meanings(note, glob.removeprefix("/")) if "/" in glob else [f"**/{glob}"]:
        fixed = _BEFORE_WILDCARD.match(shape)
        folder = fixed[0] if fixed else ""
        inside = takewhile(methodcaller("startswith", folder), islice(files, bisect_left(files, folder), None))
        yield from (file for file in inside if glob_matches(shape, file) or glob_matches(f"{shape}/**", file))
