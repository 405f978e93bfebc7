"""Ranking passages by how likely a change is to have made them false."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

from ledgerlint.claims.reread.change import Change
from ledgerlint.claims.reread.passages import Passage, Passages
from ledgerlint.claims.reread.signals import Signal, signals_of
from ledgerlint.markdown.text import pattern
from ledgerlint.repo import paths

# A logistic fit to real commits. `benchmarks/reread.py` shows what a change to these does.
WEIGHTS = {
    "added words": 11.6,
    "removed words": 7.3,
    "number": 6.4,
    "gone word": 4.1,
    "gone file": 2.5,
    "whole list": 2.3,
    "word": 2.2,
    "new line": 1.7,
    "new file": 1.1,
    "edited file": 1.1,
    "lost word": 0.1,
    # These two are not fitted.
    "whole folder": 1.5,
    "edited function": 1.2,
}
THRESHOLD = 4.2
_IN_ITS_FOLDER, _IN_ANOTHER_FOLDER, _FOR_ONE_TASK = 1.3, -1.0, -1.9
_USUAL_PASSAGES, _PER_MORE_PASSAGES = 300, -0.4
"""Times the logarithm of how many more there are. Among more passages, some match by chance."""
_GUIDES = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")
_TASK_FOLDER = pattern(r"(?:^|/)(?:skills|commands|agents|prompts|workflows|solutions)/(?!AGENTS|CLAUDE)")
_MOST_SEARCHED = 12
_WORTH_A_SEARCH = 0.2


class Ranked(NamedTuple):
    score: float
    passage: Passage
    reason: Signal


def rank(
    passages: Passages, change: Change, threshold: float = THRESHOLD, is_wanted: Callable[[Passage], bool] = bool
) -> list[Ranked]:
    """The passages that score at least the threshold, the likeliest first."""
    signals: dict[int, list[Signal]] = defaultdict(list)
    for index, signal in signals_of(passages, change) if passages.all and change.files else ():
        signals[index].append(signal)
    crowd = _PER_MORE_PASSAGES * math.log(max(1, len(passages.all) / _USUAL_PASSAGES))
    priors = {path: crowd + _prior(path, change) for path in {passages.all[index].path for index in signals}}

    # Searching the code is slow, so it is done only for words that could lift a passage over the threshold.
    fewest = {word: int(change.still_has(word)) for word in _lost(chain(*signals.values()))}
    at_best = {i: priors[passages.all[i].path] + _total(_with_gone(some, fewest)) for i, some in signals.items()}
    likeliest = sorted(at_best, key=lambda i: -at_best[i])
    near = [i for i in likeliest if at_best[i] >= threshold and is_wanted(passages.all[i])]
    searched = list(_lost(signal for index in near for signal in signals[index]))[:_MOST_SEARCHED]
    counts = dict.fromkeys(searched, 0) | dict(change.count_files(searched) if searched else {})
    ranked = []
    for index in near:
        every = _with_gone(signals[index], counts)
        reason = max(every, key=lambda each: (not each.name.endswith(" words"), WEIGHTS[each.name] * each.strength))
        line, end_line = reason.lines or passages.all[index][1:3]
        passage = passages.all[index]._replace(line=line, end_line=end_line)
        ranked.append(Ranked(priors[passage.path] + _total(every), passage, reason))
    return sorted((each for each in ranked if each.score >= threshold), key=lambda each: (-each.score, each.passage))


def _prior(path: str, change: Change) -> float:
    folder = paths.parent(path) if paths.name(path) in _GUIDES and path[0] != "." else ""
    is_inside = any(paths.within(file, folder) for file in change.files)
    nested = (_IN_ITS_FOLDER if is_inside else _IN_ANOTHER_FOLDER) if folder else 0
    return nested + _FOR_ONE_TASK * bool(_TASK_FOLDER.search(path))


def _lost(signals: Iterable[Signal]) -> dict[str, Signal]:
    """By word, those that are worth a search of the code."""
    return {each.word: each for each in signals if each.name == "lost word" and each.strength > _WORTH_A_SEARCH}


def _with_gone(signals: list[Signal], files_with: dict[str, int]) -> list[Signal]:
    """A lost word counts for more, the fewer files keep it."""
    return signals + [
        signal._replace(name="gone word", strength=math.sqrt(signal.strength) / (1 + files_with[word]))
        for word, signal in _lost(signals).items()
        if word in files_with
    ]


def _total(signals: list[Signal]) -> float:
    """Of each sort of signal the best counts in full, the second by half, and the third by a quarter."""
    total, seen = 0.0, dict.fromkeys(WEIGHTS, 0)
    for signal in sorted(signals, key=lambda each: -each.strength):
        if seen[signal.name] < 3:
            total += WEIGHTS[signal.name] * signal.strength / 2 ** seen[signal.name]
            seen[signal.name] += 1
    return total
