"""Telling when two English texts say the same but for one negation or one value, so that both cannot hold."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ledgerlint.markdown.similarity import NUMBER_WORDS, OPPOSITES, sameness
from ledgerlint.markdown.text import pattern, words

_NOT = "¬"
_FEWEST_TOKENS = 3
_MOST_COMPARED = 12
_LONGEST = 2000
"""In characters. Longer texts hardly ever differ in one place only, and each commit would pay for reading them."""
_BREAK = pattern(r"\n[ \t]*(?:\n|[-*+] )")
"""A line break that starts a paragraph or an item, and so ends a sentence."""
_LITERAL = pattern(r"(```[^`]*```|`[^`]{1,200}`|\"[^\"]{1,200}\")")
_TOKEN = pattern(
    r"```[^`]*```|https?://[^\s`)]+"  # A block of code or an address, whole.
    r"|`(?![\d.]+[a-zA-Z]{0,3}`)[\w./-]+`"  # A name in backticks, but not an amount such as `20m`.
    r"|\b(?:e\.g|i\.e|vs)\.|[.;!?]+[\w/=]+"  # Stops that end no sentence, as in `app.py`.
    r"|\d+(?:[.,:-]\d+)*|[^\W\d]\w*|[^\s`*]"
)
_NEGATIONS = (
    (pattern(r"\b(?:can't|cannot)"), "can not"),
    (pattern(r"\bwon't"), "will not"),
    (pattern(r"n't\b"), " not"),
    (pattern(r"\b(?:do not|never)\b"), _NOT),
    (pattern(r"\b(is|are|must|should|shall|will|can) (?:not|no longer)\b(?! (?:only|just)\b)"), rf"\1 {_NOT}"),
    (pattern(r"\b(?:always|an?|the)\b(?= \S)"), ""),
)
_DOES_NOT = pattern(r"\bdoes not ([a-z]+)")
_HEDGES = frozenset(("some", "sometimes", "may", "might", "often", "example", "e.g.", "was", "were", "took", "?"))
_SUBORDINATORS = frozenset(
    ("if", "when", "whenever", "unless", "while", "until", "whether", "where", "that", "which", "who", "what", "how")
)
_STEPS = frozenset(("given", "then", "and"))
"""A sentence that starts so is a step of a scenario, and depends on the steps before it."""
_OPENING_PREPOSITIONS = frozenset(("after", "before", "at", "every", "for", "in", "on", "with", "within", "once"))
_VERBS = frozenset(("is", "are", "has", "have", "must", "should", "will", "can"))
_SENTENCE_ENDS = frozenset(".;!?")
_CLAUSE_ENDS = _SENTENCE_ENDS | {",", "→", "—", "(", ")"}
_ASSIGNS = pattern(r"(?:\b(?:is|are|be)|(?<![<>!=] )=|\b(?:defaults?|(?:set|limit|cap)(?:s|ped|ed)?\b.*) (?:to|at))$")
_MEASURES = pattern(r"\b(?:after|every|within|for|at most|at least|up to|lasts?|waits?|takes?|retry|retries|uses?)$")
_UNIT = pattern(r"m?s|[kmgt]i?b?|%|(?:millisecond|second|sec|minute|min|hour|day|week|month|year|time|byte|space)s?")


class Claim(NamedTuple):
    text: str
    condition: str = ""
    """When it applies. Claims with different conditions can both hold."""
    subject: str = ""
    """What it is about, where the text may leave that out."""


class Contradiction(NamedTuple):
    earlier: int
    later: int
    values: tuple[str, ...]
    """The earlier value and the later one. Empty for a negation."""


def contradictions(claims: Sequence[Claim]) -> Iterator[Contradiction]:
    """For each claim that contradicts an earlier one, the latest such. The work grows in step with the input."""
    tokens = {index: _tokens(claim.text) for index, claim in enumerate(claims) if len(claim.text) <= _LONGEST}
    alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for later in tokens:
        claim = claims[later]
        condition, outline = _tokens(claim.condition), [_kind(token) for token in tokens[later] if token != _NOT]
        if len(condition) + len(outline) < _FEWEST_TOKENS:
            continue
        others = alike[(" ".join(condition), *outline)]
        for earlier in reversed(others[-_MOST_COMPARED:]):
            values = _difference(tokens[earlier], tokens[later])
            if values is not None and _have_one_subject(claims[earlier], claim):
                yield Contradiction(earlier, later, values)
                break
        others.append(later)


def _tokens(text: str) -> list[str]:
    """Words and signs, with one token for every way to negate a verb. Code and quotations stay as they are."""
    parts = _LITERAL.split(sameness(_BREAK.sub(" ; ", text.replace(" -> ", " → "))).replace("’", "'"))
    for index in range(0, len(parts), 2):
        prose = parts[index].replace("*", "")
        for negation, replacement in _NEGATIONS:
            prose = negation.sub(replacement, prose)
        parts[index] = _DOES_NOT.sub(_third_person, prose)
    return _TOKEN.findall(" ".join(parts))


def _third_person(match: re.Match[str]) -> str:
    """Turn "does not retry" into the negation of "retries"."""
    verb = match[1]
    if verb == "have":
        return f"{_NOT} has"
    if verb.endswith("y") and not verb.endswith(("ay", "ey", "oy", "uy")):
        return f"{_NOT} {verb[:-1]}ies"
    return f"{_NOT} {verb}es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else f"{_NOT} {verb}s"


def _kind(token: str) -> str:
    """The same for two tokens that are rival values."""
    token = token.strip("`") if token.strip("`") in OPPOSITES else token
    if token[0].isdigit() or token in NUMBER_WORDS:
        return "<number>"
    if token[0] == "`" and not token.startswith("```"):
        return "<name>"
    return min(token, OPPOSITES.get(token, token))


def _difference(one: list[str], other: list[str]) -> tuple[str, ...] | None:
    """The two values, or nothing for a negation. None unless that one difference makes them contradict."""
    shorter, longer = sorted((one, other), key=len)
    at = next((index for index, token in enumerate(shorter) if token != longer[index]), None)
    if at is None or not _is_asserted(longer[:at], longer[at + 1 :]):
        return None
    before, after = longer[:at], longer[at + 1 :]
    if longer[at] == _NOT:
        return () if after == shorter[at:] else None
    is_same = _plain(one[at]) == _plain(other[at])
    if after != shorter[at + 1 :] or is_same or not _is_setting(before, longer[at], after):
        return None
    return one[at].strip("`"), other[at].strip("`")


def _plain(value: str) -> str:
    """The same for "three" and "3", for "1,000" and "1000", and for "2.0" and "2"."""
    return NUMBER_WORDS.get(value, value).strip("`").replace(",", "").removesuffix(".0")


def _around(before: list[str], after: list[str], ends: frozenset[str]) -> tuple[list[str], list[str]]:
    """The tokens on either side of a place, as far as the nearest of `ends`."""
    left = list(takewhile(lambda token: token not in ends, reversed(before)))
    return left[::-1], list(takewhile(lambda token: token not in ends, after))


def _is_asserted(before: list[str], after: list[str]) -> bool:
    """Whether a place is in what its sentence states, and not in a condition, the subject, a guess or a question."""
    opening, rest = _around(before, after, _SENTENCE_ENDS)
    ending = after[len(rest) : len(rest) + 1]
    if not _HEDGES.isdisjoint((*opening, *rest, *ending)) or "→" in rest or "then" in rest:
        return False
    is_label = rest[-1:] == [":"]  # As in "Do not use it for:", whose list says the rest.
    if is_label or not _STEPS.isdisjoint(opening[:1]):
        return False
    left, right = _around(before, after, _CLAUSE_ENDS)
    if not _SUBORDINATORS.isdisjoint(opening):
        # Only the last clause of "if this, that" is surely outside the condition.
        boundary = opening[len(opening) - len(left) - 1]
        is_last_clause = boundary in (",", "→") and "," not in rest and _SUBORDINATORS.isdisjoint(left)
        if not (is_last_clause and opening[0] in _SUBORDINATORS):
            return False
    if opening and opening == left and opening[0] in _OPENING_PREPOSITIONS:
        return False
    # A verb further on shows that the place is in the subject, as in "a wait of 5 s is enough".
    return _VERBS.isdisjoint(takewhile(lambda token: token not in (*_SUBORDINATORS, "and", "because", "so"), right[1:]))


def _is_setting(before: list[str], value: str, after: list[str]) -> bool:
    """Whether a value is what something is set to. In "Node 18" or "error 404" it only says which one is meant."""
    left, right = _around(before, after, _CLAUSE_ENDS)
    lead, kind = " ".join(left[-12:]), _kind(value)
    if kind == "<name>":
        return bool(_ASSIGNS.search(lead)) and not right and not {"one", "another", "also"}.intersection(left)
    if kind != "<number>":
        return not left or left[-1] in ("turn", "switch", "must", "should") or bool(_ASSIGNS.search(lead))
    has_unit = bool(right and _UNIT.fullmatch(right[0]))
    is_named = bool(left) and "_" in left[-1]  # As in `client_max_body_size 20m`.
    return bool(_ASSIGNS.search(lead) or (has_unit and _MEASURES.search(lead)) or (is_named and len(right) <= has_unit))


def _have_one_subject(one: Claim, other: Claim) -> bool:
    """Not if each subject has a word of its own, as "Staging timeout" and "Production timeout" do."""
    said = {word.removesuffix("s") for word in words(f"{one.condition} {one.text} {other.text}")}
    mine, theirs = ({word.removesuffix("s") for word in words(claim.subject)} - said for claim in (one, other))
    return mine <= theirs or theirs <= mine
