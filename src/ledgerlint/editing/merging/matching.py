"""Telling which block of one side is which block of the base, also after an edit."""

from collections import Counter
from collections.abc import Sequence

from ledgerlint.ledger.blocks import SECTION, Block
from ledgerlint.markdown.text import words
from ledgerlint.model import Unreadable

Identity = tuple[str, str, int]
"""A block's kind and key, and its number among the siblings that share those."""
Siblings = dict[Identity, Block]
_ALIKE = 0.6
_MOST_PAIRS = 250_000
"""Each vanished block is compared with each new one, so the cost must be bounded."""


def identify(blocks: Sequence[Block]) -> Siblings:
    seen: Counter[tuple[str, str]] = Counter()
    identified = {}
    for block in blocks:
        seen[block.kind, block.key] += 1
        identified[block.kind, block.key, seen[block.kind, block.key]] = block
    return identified


def follow(base: Siblings, blocks: Sequence[Block]) -> Siblings:
    """A side's blocks in their order, each edited one under the identity that it has in the base."""
    side = identify(blocks)
    gone, new = _unmatched(base, side), _unmatched(side, base)
    if len(gone) * len(new) > _MOST_PAIRS:
        raise Unreadable("too much of it was rewritten")
    scores = [
        (_likeness(base[old], old_words, side[now], new_words, old_place == new_place), old, now)
        for old, old_place, old_words in gone
        for now, new_place, new_words in new
        if old[0] == now[0]
    ]
    edited: dict[Identity, Identity] = {}
    taken = set()
    for score, old, now in sorted(scores, key=lambda scored: -scored[0]):
        if score >= _ALIKE and old not in taken and now not in edited:
            edited[now] = old
            taken.add(old)
    return {edited.get(identity, identity): block for identity, block in side.items()}


def _unmatched(blocks: Siblings, others: Siblings) -> list[tuple[Identity, Identity | None, set[str]]]:
    """Each with its words, and with the last block before it that both versions have."""
    found, place = [], None
    for identity, block in blocks.items():
        if identity in others:
            place = identity
        elif not block.exact:
            found.append((identity, place, set(words(block.all_text))))
    return found


def _likeness(old: Block, old_words: set[str], new: Block, new_words: set[str], same_place: bool) -> float:
    """In doubt two blocks are one: at worst that makes a conflict, where the opposite doubles an entry."""
    shared = 2 * len(old_words & new_words) / (len(old_words) + len(new_words) or 1)
    same_name = bool(old.name) and old.name == new.name
    replaced = same_place and old.date == new.date and old.kind != SECTION
    return shared + _ALIKE * (same_name + replaced)
