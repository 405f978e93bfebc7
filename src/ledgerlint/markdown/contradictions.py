"""Telling when two English texts say the same but for one negation or one value, so that both cannot hold."""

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
    (pattern(r"\bdoes not have\b"), f"{_NOT} has"),
    (pattern(r"\bdoes not ([a-z]+[^aeou\W])y\b"), rf"{_NOT} \1ies"),
    (pattern(r"\bdoes not ([a-z]+(?:[sxzo]|[cs]h))\b"), rf"{_NOT} \1es"),
    (pattern(r"\bdoes not ([a-z]+)"), rf"{_NOT} \1s"),
    (pattern(r"\b(?:always|an?|the)\b(?= \S)"), ""),
)
_SENTENCE_ENDS = frozenset(".;!")
_HEDGES = frozenset(("some", "sometimes", "may", "might", "often", "example", "e.g.", "was", "were", "took", "?"))
_SUBORDINATORS = frozenset(
    ("if", "when", "whenever", "unless", "while", "until", "whether", "where", "that", "which", "who", "what", "how")
)
_SETS_A_SCENE = pattern(r"(?:given|then|and|after|before|at|every|for|in|on|with|within|once)\b")
_VERBS = frozenset(("is", "are", "has", "have", "must", "should", "will", "can"))
_ASSIGNS = pattern(r"(?:\b(?:is|are|be)|(?<![<>!=] )=|\b(?:defaults?|(?:set|limit|cap)s?\b[^,→—()]*) (?:to|at))$")


class Claim(NamedTuple):
    text: str
    condition: str = ""
    """When it applies. Claims with different conditions can both hold."""
    subject: str = ""
    """What it is about, where the text may leave that out."""


def contradictions(claims: Sequence[Claim]) -> Iterator[tuple[int, int]]:
    """For each claim that contradicts earlier ones, the index of the latest and its own. The cost is linear."""
    tokens = {index: _tokens(claim.text) for index, claim in enumerate(claims) if len(claim.text) <= _LONGEST}
    alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for later in tokens:
        claim = claims[later]
        condition, outline = _tokens(claim.condition), [_kind(token) for token in tokens[later] if token != _NOT]
        if len(condition) + len(outline) < _FEWEST_TOKENS:
            continue
        others = alike[(" ".join(condition), *outline)]
        for earlier in reversed(others[-_MOST_COMPARED:]):
            if _cannot_both_hold(tokens[earlier], tokens[later]) and _have_one_subject(claims[earlier], claim):
                yield earlier, later
                break
        others.append(later)


def _tokens(text: str) -> list[str]:
    """Words and signs, with one token for every way to negate a verb. Code and quotations stay as they are."""
    parts = _LITERAL.split(sameness(_BREAK.sub(" ; ", text.replace(" -> ", " → "))).replace("’", "'"))
    for index in range(0, len(parts), 2):
        parts[index] = parts[index].replace("*", "")
        for negation, replacement in _NEGATIONS:
            parts[index] = negation.sub(replacement, parts[index])
    return _TOKEN.findall(" ".join(parts))


def _kind(token: str) -> str:
    """The same for two tokens that are rival values."""
    token = token.strip("`") if token.strip("`") in OPPOSITES else token
    if token[0].isdigit() or token in NUMBER_WORDS:
        return "<number>"
    if token[0] == "`" and not token.startswith("```"):
        return "<name>"
    return min(token, OPPOSITES.get(token, token))


def _cannot_both_hold(one: list[str], other: list[str]) -> bool:
    """Whether they differ in one place only, by a negation or by what something is set to."""
    shorter, longer = sorted((one, other), key=len)
    at = next((index for index, token in enumerate(shorter) if token != longer[index]), None)
    if at is None:
        return False
    opening, rest = _to_sentence_end(longer[:at][::-1])[::-1], _to_sentence_end(longer[at + 1 :])
    if longer[at] == _NOT:  # The word that it negates is the sentence's own verb, and no later one.
        return longer[at + 1 :] == shorter[at:] and _is_asserted(opening + rest[:1], rest[1:])
    is_other_value = one[at + 1 :] == other[at + 1 :] and _plain(one[at]) != _plain(other[at])
    return is_other_value and _is_setting(opening, _kind(one[at]), rest) and _is_asserted(opening, rest)


def _plain(value: str) -> str:
    """The same for "three" and "3", for "1,000" and "1000", and for "2.0" and "2"."""
    return NUMBER_WORDS.get(value, value).strip("`").replace(",", "").removesuffix(".0")


def _to_sentence_end(tokens: list[str]) -> list[str]:
    return list(takewhile(lambda token: token not in _SENTENCE_ENDS, tokens))


def _is_asserted(opening: list[str], rest: list[str]) -> bool:
    """Whether what stands between two parts of a sentence is surely stated, and no condition, guess or question."""
    if not _SUBORDINATORS.isdisjoint(opening) or _SETS_A_SCENE.match(" ".join(opening)):
        return False
    is_label = rest[-1:] == [":"]  # As in "Do not use it for:", whose list says the rest.
    if is_label or not _HEDGES.isdisjoint(opening + rest) or "→" in rest or "then" in rest:
        return False
    # A verb further on shows that the place is in the subject, as in "a limit set to 5 is enough".
    return _VERBS.isdisjoint(takewhile(lambda token: token not in (*_SUBORDINATORS, "and", "because", "so"), rest))


def _is_setting(opening: list[str], kind: str, rest: list[str]) -> bool:
    """Whether a value is what something is set to. In "Node 18" or "error 404" it only says which one is meant."""
    is_assigned = bool(_ASSIGNS.search(" ".join(opening[-12:])))
    if kind == "<name>":
        return is_assigned and not rest and {"one", "another", "also"}.isdisjoint(opening)
    is_command = not opening or opening[-1] in (",", "→", "turn", "switch", "must", "should")
    return is_assigned or (kind in OPPOSITES and is_command)


def _have_one_subject(one: Claim, other: Claim) -> bool:
    """Not if each subject has a word of its own, as "Staging timeout" and "Production timeout" do."""
    said = {word.removesuffix("s") for word in words(f"{one.condition} {one.text} {other.text}")}
    mine, theirs = ({word.removesuffix("s") for word in words(claim.subject)} - said for claim in (one, other))
    return mine <= theirs or theirs <= mine
