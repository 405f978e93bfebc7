"""The signs that a change bears on a passage. Each function gives passages by their index."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ledgerlint.claims.reread.change import Change, Newcomer
from ledgerlint.claims.reread.passages import MOST_LINES, Passage, Passages
from ledgerlint.repo import paths

_NEARLY_ALL = 0.8
_MOST_FILES = 200


class Signal(NamedTuple):
    name: str
    strength: float
    """From 0 to about 1."""
    why: str
    code: str = ""
    """The line that raises the doubt."""
    word: str = ""
    """What the passage has of it."""
    lines: tuple[int, int] | None = None
    """Of a list, the part that names the neighbours."""


Found = Iterator[tuple[int, Signal]]


def signals_of(passages: Passages, change: Change) -> Found:
    names = [*change.words[0], *change.words[1], *map(paths.name, change.files[:_MOST_FILES])]
    names += [*change.functions, *(key for swap in change.swaps for key in swap.keys)]
    passages.look_up([*names, *(name for each in change.newcomers for name in (each.name, *each.neighbours))])
    for find in (_lost_words, _shared_words, _swaps, _lists, _files, _functions):
        yield from find(passages, change)


def _lost_words(passages: Passages, change: Change) -> Found:
    for word, (path, line) in change.lost.items():
        holders = passages.naming(word)
        for index in holders if (rarity := passages.rarity(holders)) else ():
            why = f"`{paths.name(path)}` dropped `{word}`"
            yield index, Signal("lost word", rarity * passages.as_code(word, index), why, f"{path}: - {line}", word)


def _shared_words(passages: Passages, change: Change) -> Found:
    """The cosine of the changed lines and a passage, in which long passages are spared a little."""
    for name, counts in zip(("removed words", "added words"), change.words, strict=True):
        shared: dict[int, list[tuple[float, str]]] = defaultdict(list)
        for word, count in counts.items():
            holders = passages.with_word(word) if len(word) > 3 else set()
            for index in holders if (rarity := passages.rarity(holders)) else ():
                shared[index].append((rarity * (1 + math.log(count)), word))
        size = math.sqrt(sum((1 + math.log(count)) ** 2 for count in counts.values()) + 30)
        for index, some in shared.items():
            strength = sum(weight for weight, _ in some) / size / (passages.length(index) + 10) ** 0.35
            if strength > 0.01:
                words = [word for _, word in sorted(some, reverse=True)[:3]]
                yield index, Signal(name, strength, f"the change is about {', '.join(words)}", word=words[0])


def _swaps(passages: Passages, change: Change) -> Found:
    """A line changed a word or a number, and the passage has the old one beside another word of that line."""
    for swap in change.swaps:
        is_number, parts = swap.old[0].isdigit(), swap.old.split(".")
        keys = [passages.with_word(key) for key in swap.keys if len(key) > 2]
        # A note may give a version at less than its full precision.
        for old in (".".join(parts[:n]) for n in range(1, len(parts) + 1) if parts[:n] != swap.new.split(".")[:n]):
            holders = passages.naming(old)
            for index in holders if (rarity := passages.rarity(holders)) else ():
                if is_number and not re.search(rb"(?<![\w.])%s(?!\.?\d|\. )" % old.encode(), passages.all[index].data):
                    continue
                near = sorted((0.2 + passages.rarity(some) for some in keys if index in some), reverse=True)[:3]
                near = near or [1.0] * ("port" in swap.keys and b":%s" % old.encode() in passages.all[index].data)
                strength = math.sqrt(rarity * (is_number or passages.as_code(old, index)) * min(sum(near), 1.5))
                why, code = f"`{paths.name(swap.path)}` changed {swap.old} to {swap.new}", f"{swap.path}: - {swap.line}"
                if near:
                    yield index, Signal("number" if is_number else "word", strength, why, code, old)


def _lists(passages: Passages, change: Change) -> Found:
    """A list names two or more of a newcomer's neighbours, and not the newcomer."""
    for newcomer in change.newcomers:
        lists: dict[tuple[str, int], dict[str, tuple[float, int]]] = defaultdict(dict)
        for name in newcomer.neighbours:
            holders = passages.naming(name)
            for index in sorted(holders) if len(holders) < max(100, len(passages.all) / 50) else ():
                weight = passages.as_code(name, index) * (0.3 + passages.rarity(holders))
                named = lists[passages.all[index].group]
                named[name] = max(named.get(name, (0, 0)), (weight, index), key=lambda each: each[0])
        complete = {passages.all[index].group for index in passages.naming(newcomer.name)}
        for named in (named for group, named in lists.items() if len(named) > 1 and group not in complete):
            weights, indexes = zip(*named.values(), strict=True)
            share = len(named) / len(newcomer.neighbours)
            signal = _of_list(newcomer, [passages.all[i] for i in indexes])
            yield indexes[0], signal._replace(strength=math.log1p(sum(weights)) * math.sqrt(share))
            strength = len(named) / (len(newcomer.neighbours) + 2) * min(1, sum(weights))
            yield indexes[0], signal._replace(name="whole list", strength=strength)
            if newcomer.place.endswith("/") and len(named) > 2 and share >= _NEARLY_ALL:
                yield indexes[0], signal._replace(name="whole folder", strength=min(1, sum(weights) / 2))


def _of_list(newcomer: Newcomer, items: list[Passage]) -> Signal:
    """It shows the items around the one beside which the newcomer belongs, which is the first."""
    near = [each for each in items if abs(each.line - items[0].line) < MOST_LINES]
    end = max(each.end_line for each in near if each.end_line - items[0].line < MOST_LINES)
    start = min(each.line for each in near if end - each.line < MOST_LINES)
    is_file = newcomer.place.endswith("/")
    what = f"files in `{newcomer.place}`" if is_file else f"names of its kind in `{paths.name(newcomer.place)}`"
    why = f"lists {len(items)} of the {len(newcomer.neighbours) + 1} {what}, and not `{newcomer.name}`"
    return Signal(
        "new file" if is_file else "new line", 0, why, f"{newcomer.place}: + {newcomer.name}", "", (start, end)
    )


def _files(passages: Passages, change: Change) -> Found:
    for path in change.files[:_MOST_FILES]:
        name, holders = paths.name(path), passages.naming(paths.name(path))
        for index in holders if (rarity := passages.rarity(holders)) else ():
            if change.is_gone(path):
                yield index, Signal("gone file", rarity, f"`{name}` is gone", word=name)
            else:
                yield index, Signal("edited file", rarity / len(change.files) ** 0.5, f"`{name}` changed", word=name)


def _functions(passages: Passages, change: Change) -> Found:
    for name in change.functions:
        holders = passages.naming(name)
        strength = passages.rarity(holders) / len(change.functions) ** 0.5
        yield from ((index, Signal("edited function", strength, f"`{name}` changed", "", name)) for index in holders)
