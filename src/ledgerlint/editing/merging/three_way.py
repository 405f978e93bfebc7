"""Merging three trees of blocks, or three texts by line."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ledgerlint.editing.merging.matching import Identity, Siblings, follow, identify
from ledgerlint.ledger.blocks import ENTRY, ITEM, PROSE, SECTION, STAMP, Block
from ledgerlint.markdown.text import pattern
from ledgerlint.model import Cut, Why
from ledgerlint.repo.git import Git

_STEP = pattern(r" *(\d+)[.)] ")
_MOST_CONFLICTS = 127
"""A higher exit code of `git merge-file` is an error."""


class Merged(NamedTuple):
    text: str
    conflicts: int


def by_line(git: Git, marker_size: int, base: str, ours: str, theirs: str) -> Merged:
    texts = {"ours": ours, "base": base, "theirs": theirs}
    with tempfile.TemporaryDirectory(prefix="ledgerlint-") as folder:
        for name, text in texts.items():
            with open(os.path.join(folder, name), "wb") as file:
                file.write(text.encode("utf-8", "surrogateescape"))
        options = ["--stdout", f"--marker-size={marker_size}", *(f"-L{name}" for name in texts)]
        job = git.start("merge-file", *options, *(os.path.join(folder, name) for name in texts))
        conflicts, merged = job.wait()
    return Merged(merged if 0 <= conflicts <= _MOST_CONFLICTS else job.output(), conflicts)


class Merge:
    def __init__(self, git: Git, marker_size: int) -> None:
        self._git, self._marker_size = git, marker_size
        self.conflicts = 0
        self.cuts: list[Cut] = []
        self.is_in_doubt = False
        """The result breaks up lines that a side wrote together, or drops the order that a side gave them."""

    def siblings(self, base: Sequence[Block], ours: Sequence[Block], theirs: Sequence[Block]) -> list[Block]:
        old = identify(base)
        mine, other = follow(old, ours), follow(old, theirs)
        mine = _without_repeats(old, mine, other)
        other = _without_repeats(old, other, mine)
        other = {_apart(i, mine.get(i), block) if i not in old else i: block for i, block in other.items()}
        order = _order(old, mine, other)
        self.is_in_doubt |= _has_two_orders(old, mine, other) or any(_breaks_up(old, s, order) for s in (mine, other))
        self.is_in_doubt |= not _new_steps(old, mine, other).isdisjoint(_new_steps(old, other, mine))
        merged = (self._block(old.get(i), mine.get(i), other.get(i)) for i in order)
        kept = [block for block in merged if block is not None]
        return _sorted(kept) if list(ours) == _sorted(ours) and list(theirs) == _sorted(theirs) else kept

    def _block(self, base: Block | None, ours: Block | None, theirs: Block | None) -> Block | None:
        block = ours or theirs
        assert block is not None
        versions = (base, ours, theirs)
        children = self.siblings(*(version.children if version else [] for version in versions))
        text = self._text(block, *(version.text if version else "" for version in versions))
        # A heading that one side removed stays for what the other put under it.
        text = text or (block.text if children else "")
        source = theirs if theirs and theirs.text == text and block.text != text else block
        return replace(source, text=text, children=children) if text else None

    def _text(self, block: Block, base: str, ours: str, theirs: str) -> str:
        if theirs in (base, ours):
            return ours
        if ours == base:
            return theirs
        if block.settle and (settled := block.settle(ours, theirs)) is not None:
            self.cuts += [Cut(text, Why.REGENERATED) for text in (ours, theirs) if text != settled]
            return settled
        if ours and theirs and not block.whole:
            merged = by_line(self._git, self._marker_size, base, ours, theirs)
            if not merged.conflicts:
                return merged.text
        self.conflicts += 1
        return conflict(ours, theirs, self._marker_size)


def conflict(ours: str, theirs: str, size: int) -> str:
    return f"{'<' * size} ours\n{ours}{'=' * size}\n{theirs}{'>' * size} theirs\n"


def _without_repeats(base: Siblings, side: Siblings, other: Siblings) -> Siblings:
    """What one side adds may be just what the other made of an old block."""
    edits = {block.all_text: i for i, block in other.items() if i in base and block.all_text != base[i].all_text}
    kept = {}
    for identity, block in side.items():
        twin = None if identity in base else edits.get(block.all_text)
        if twin not in side:
            kept[twin or identity] = block
    return kept


def _apart(identity: Identity, ours: Block | None, theirs: Block) -> Identity:
    """The identity for a new block of theirs. Two new sections of free text stay two, though their headings agree."""
    if ours is None or theirs.kind != SECTION or theirs.level == 1 or theirs.rank:
        return identity
    mine, other = ([block.text for block in side.walk() if not block.whole] for side in (ours, theirs))
    one_continues_the_other = all(a == b for a, b in zip(mine, other, strict=False))
    kind, key, number = identity
    return identity if one_continues_the_other else (kind, key, -number)


def _breaks_up(base: Siblings, side: Siblings, order: list[Identity]) -> bool:
    """Whether the order parts new bullets or paragraphs that a side wrote in a row. They may be one note."""
    following = dict(pairwise(order))
    # Of several equal lines, any may be the new one.
    new = {identity[:2] for identity, block in side.items() if identity not in base and not block.whole}
    return any(following.get(a) != b for a, b in pairwise(side) if a[:2] in new and b[:2] in new)


def _new_steps(base: Siblings, side: Siblings, other: Siblings) -> set[str]:
    """The numbers of the list items that only this side added. Of two third steps, nobody has said which is first."""
    new = (block for identity, block in side.items() if identity not in base and identity not in other)
    return {step[1] for block in new if block.kind == ITEM and (step := _STEP.match(block.text))}


def _has_two_orders(base: Siblings, ours: Siblings, theirs: Siblings) -> bool:
    """Blocks with a rank are sorted afterwards, so their order is nobody's work."""
    shared = {identity for identity in base.keys() & ours.keys() & theirs.keys() if not base[identity].rank}
    return len({tuple(identity for identity in version if identity in shared) for version in (base, ours, theirs)}) == 3


def _order(base: Siblings, ours: Siblings, theirs: Siblings) -> list[Identity]:
    """The order of the side that changed it, with each of the other's blocks after the one that it follows there."""
    shared = [identity for identity in base if identity in ours and identity in theirs]
    common = set(shared)
    ours_kept_it = [identity for identity in ours if identity in common] == shared
    theirs_kept_it = [identity for identity in theirs if identity in common] == shared
    first, second = (theirs, ours) if ours_kept_it and not theirs_kept_it else (ours, theirs)
    order, blocks, position = list(first), {**second, **first}, 0
    places = {identity: index for index, identity in enumerate(order)}
    after: dict[int, list[Identity]] = {}
    for identity, block in second.items():
        if identity in places:
            position = places[identity] + 1
            continue
        while position < len(order) and _goes_after(block, blocks[order[position]], order[position] not in second):
            position += 1
        after.setdefault(position, []).append(identity)
    return [i for index in range(len(order) + 1) for i in (*after.get(index, ()), *order[index : index + 1])]


def _goes_after(block: Block, other: Block, other_is_new: bool) -> bool:
    """Whether a new block is put after `other`. Nothing is put between a heading or a lead-in and its content."""
    if other.kind == STAMP:
        return False
    if block.kind == SECTION:
        return other.level > block.level or (other_is_new and other.level == block.level)
    if block.kind in (ITEM, ENTRY) and other.kind == PROSE:
        return False
    return other_is_new and other.kind != SECTION


def _sorted(blocks: Sequence[Block]) -> list[Block]:
    """Each run of ranked blocks of one kind, in order. The others stay where they are."""
    breaks = [i for i, (a, b) in enumerate(pairwise(blocks), 1) if a.kind != b.kind or None in (a.rank, b.rank)]
    runs = (blocks[start:end] for start, end in pairwise([0, *breaks, len(blocks)]))
    return [block for run in runs for block in sorted(run, key=lambda block: block.rank or ())]
