"""Merging the three texts of one file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from ledgerlint.editing.guard import Displaced, displaced_in_merge, lost_in_merge
from ledgerlint.editing.headers import overwritten
from ledgerlint.editing.merging.reading import LOGS, read_blocks
from ledgerlint.editing.merging.three_way import Merge, Merged, by_line, conflict
from ledgerlint.generated.indexes.table_index import stand_in_description
from ledgerlint.generated.logs.text import read_log, recorded_twice
from ledgerlint.ledger.blocks import ENTRY, ITEM, ROW, SECTION, Block, render
from ledgerlint.ledger.format import Format
from ledgerlint.markdown.conflicts import take_side
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import missing_line_feed, next_line, splice
from ledgerlint.model import Cut, Why
from ledgerlint.repo.git import Git

_QUOTED_CHARACTERS = 100


class Merger:
    """Merges the versions of one file. `is_merge` is false in a rebase or a cherry-pick."""

    def __init__(self, git: Git, formats: Sequence[Format], path: str, is_merge: bool, marker_size: int = 7) -> None:
        self._git, self._formats, self._path, self._is_merge = git, formats, path, is_merge
        self._marker_size = marker_size
        self._document = cache(lambda text: Document(path, text + missing_line_feed(text)))
        self.blocks = cache(lambda text: read_blocks(self._document(text), formats, git))

    def merge(self, base: str, ours: str, theirs: str) -> Merged:
        """Merge entry by entry. Where that would lose, repeat, break up or displace an entry, git merges by line."""
        versions = base, ours, theirs
        if theirs in (base, ours) or ours == base:
            return Merged(theirs if ours == base else ours, 0)
        for document in map(self._document, versions):
            if document.problem:
                raise document.problem
        cuts: list[Cut] = []
        merged = self._by_entry(*versions, cuts)
        if merged is not None:
            is_repeated = not merged.conflicts and _repeats_entries(*map(self.blocks, (*versions, merged.text)))
            if not is_repeated and not self._displaced(*versions, merged, cuts):
                return merged._replace(text=_with_ending(merged.text, *versions))
        merged = by_line(self._git, self._marker_size, *versions)
        displaced = {} if merged.conflicts else self._displaced(*versions, merged, [])
        return self._with_markers(self._document(merged.text).text, displaced) if displaced else merged

    def _by_entry(self, base: str, ours: str, theirs: str, cuts: list[Cut]) -> Merged | None:
        old, mine, other = map(self._document, (base, ours, theirs))
        for known in self._formats:
            mine, other = known.before_merge(old, mine, other, cuts)
        if not base:
            mine, other = _with_real_description(mine, other, cuts)
        old_tree, our_tree, their_tree = (self.blocks(document.text) for document in (old, mine, other))
        if old.name in LOGS and not self._takes_in_upstream():
            twice = recorded_twice(read_log(mine.text), read_log(other.text), read_log(old.text).entries)
            their_tree = _without_entries(their_tree, {entry.start for entry in twice}, cuts)
        merge = Merge(self._git, self._marker_size)
        children = merge.siblings(old_tree.children, our_tree.children, their_tree.children)
        text = render(replace(our_tree, children=children), (our_tree, their_tree))
        if merge.is_in_doubt or lost_in_merge(base, ours, theirs, text, [*cuts, *merge.cuts]):
            return None
        return Merged(text, merge.conflicts)

    def _takes_in_upstream(self) -> bool:
        """A side branch that merges another is later checked against it, so none of its log entries may go."""
        branch = self._git.ask("symbolic-ref", "--quiet", "--short", "HEAD")
        return bool(self._is_merge and branch and not self._git.is_main(branch))

    def _displaced(
        self, base: str, ours: str, theirs: str, merged: Merged, cuts: list[Cut]
    ) -> dict[int, tuple[int, Displaced]]:
        """By its offset, each displaced line with the side that wrote it. A generated row has no author to wrong."""
        old, *sides = map(self._document, (base, ours, theirs))
        found = {}
        for side in (0, 1):
            text = take_side(merged.text, side) if merged.conflicts else merged.text
            rows = {block.start: block for block in self.blocks(text).walk()}
            for each in displaced_in_merge(old, sides[side], sides[1 - side], self._document(text), cuts):
                row = rows.get(each.line.start)
                if not (row and row.settle and row.settle(row.text, "") is not None):
                    found[each.line.start] = side, each
        return found

    def _with_markers(self, text: str, displaced: dict[int, tuple[int, Displaced]]) -> Merged:
        """Each run of displaced lines against nothing, with a label that says where its author put it."""
        runs: list[tuple[int, int, int, Displaced]] = []
        for start, (side, each) in sorted(displaced.items()):
            end = next_line(text, start)
            if runs and runs[-1][2] == side and not text[runs[-1][1] : start].strip():
                start, _, side, each = runs.pop()
            runs.append((start, end, side, each))
        edits = []
        for start, end, side, each in runs:
            sides = ("", text[start:end]) if side else (text[start:end], "")
            marker = f"{'>' * self._marker_size} theirs" if side else f"{'<' * self._marker_size} ours"
            labelled = f'{marker}, {each.reason} "{each.other[:_QUOTED_CHARACTERS]}"'
            edits.append((start, end, conflict(*sides, self._marker_size).replace(marker, labelled)))
        return Merged(splice(text, edits), len(edits))


def _repeats_entries(base: Block, ours: Block, theirs: Block, merged: Block) -> bool:
    """Whether an entry that one side removed is back, or one that the sides moved apart is there twice."""
    old, mine, other, now = (
        Counter(block.text for block in tree.walk() if block.kind in (ITEM, ENTRY, ROW))
        for tree in (base, ours, theirs, merged)
    )
    return any(now[text] > max(0, mine[text] + other[text] - count) for text, count in old.items())


def _with_ending(text: str, base: str, ours: str, theirs: str) -> str:
    if not text or text.endswith(">>>>>>> theirs\n"):
        return text
    return text[:-1] + _ending(theirs if _ending(ours) == _ending(base) else ours)


def _ending(text: str) -> str:
    """What follows the last line that is not blank."""
    rest = text[len(text.rstrip()) :]
    return rest[rest.index("\n") :] if "\n" in rest else "" if text else "\n"


def _with_real_description(ours: Document, theirs: Document, cuts: list[Cut]) -> list[Document]:
    """Where both sides start a folder and one describes it, the other's stand-in gives way."""
    sides = [ours, theirs]
    for index, (side, other) in enumerate([(ours, theirs), (theirs, ours)]):
        real = other.header.get("description")
        if real and side.field("description") == stand_in_description(side.folder) != other.field("description"):
            sides[index] = overwritten(side, {"description": other.text[real.start : real.end]}, cuts, Why.REGENERATED)
    return sides


def _without_entries(parent: Block, starts: set[int], cuts: list[Cut]) -> Block:
    """A day that is left empty goes too."""
    kept = []
    for block in parent.children:
        rest = _without_entries(block, starts, cuts)
        emptied = block.kind == SECTION and block.level > 1 and block.children and not rest.children
        if emptied or (block.kind == ITEM and block.start in starts):
            cuts.append(Cut(block.text, Why.REGENERATED))
        else:
            kept.append(rest)
    return replace(parent, children=kept)
