"""Run every detector over a text and settle overlaps."""

import re
from collections.abc import Iterator

from ledgerlint.markdown.text import ascii_pattern, splice
from ledgerlint.secrets.model import Match, Policy, digest, markers_in

from . import commands, named, numbers, people, private_keys, tokens, urls
from .note import Note, overlaps
from .spelling import decode_base64
from .surroundings import is_sample

# Where two detectors claim the same text, the earlier one names the kind.
_DETECTORS = (private_keys.find, tokens.find, urls.find, commands.find, named.find, people.find, numbers.find)
_COLOUR = r"\x1b\[[\d;]*+[mK]"
_BASE64 = r"(?<![\w+/.-])[A-Za-z0-9+/]{24,}+={0,2}(?![\w-]|\.\w)"


def find_matches(text: str, policy: Policy) -> list[Match]:
    """Every match outside existing markers that the policy does not allow."""
    markers = [marker.span() for marker in markers_in(text)]
    # A marker's words ("password", "token") must not serve as context for what follows it.
    plain = splice(text, [(start, end, f"<{'*' * (end - start - 2)}>") for start, end in markers])
    if "\x1b" in plain:
        plain = ascii_pattern(_COLOUR).sub(lambda code: " " * len(code[0]), plain)
    note = Note(plain.replace("\xa0", " "))
    detected = (match for detect in _DETECTORS for match in detect(note) if not is_sample(note, match))
    found = [*_own_patterns(text, policy), *detected, *_in_base64(note, policy), *_with_escapes(note)]

    def wanted(matches: list[Match]) -> list[Match]:
        if not policy.allow:
            return matches
        return [match for match in matches if digest(text[match.start : match.end]) not in policy.allow]

    found = wanted([match for match in found if not overlaps(markers, match.start, match.end)])
    return wanted(_merge(found))


def _in_base64(note: Note, policy: Policy) -> Iterator[Match]:
    """Each run of base64 whose content has a credential, as in a Kubernetes Secret."""
    for run in note.random_runs:
        for hit in ascii_pattern(_BASE64).finditer(note.text, *run):
            plain = decode_base64(hit[0])
            if not ascii_pattern(r"[\s -~]+").fullmatch(plain):
                continue
            if kinds := [match.kind for match in find_matches(plain, policy) if not match.personal]:
                yield Match(*hit.span(), kinds[0], certain=kinds[0] == "private-key")


def _with_escapes(note: Note) -> Iterator[Match]:
    """Tokens in which a Markdown editor has put a backslash before each underscore."""
    for start, end in note.random_runs:
        if "\\_" in note.text[start:end]:
            kept = [at for at in range(start, end) if not note.text.startswith("\\_", at)]
            for match in tokens.find(Note("".join(note.text[at] for at in kept))):
                yield match._replace(start=kept[match.start], end=kept[match.end - 1] + 1)


def _own_patterns(text: str, policy: Policy) -> Iterator[Match]:
    for kind, pattern in policy.patterns:
        for hit in re.finditer(pattern, text):
            start, end = hit.span(1 if hit.re.groups else 0)
            if start < end:
                yield Match(start, end, kind, certain=True)


def _merge(found: list[Match]) -> list[Match]:
    """Join overlapping matches, so that no part of either value is left."""
    merged: list[Match] = []
    best = (False, False, 0)
    for order, match in sorted(enumerate(found), key=lambda pair: pair[1].start):
        rank = (match.personal, not match.certain, order)
        if merged and match.start < merged[-1].end:
            last = merged[-1]
            winner = match if rank < best else last
            merged[-1] = winner._replace(start=last.start, end=max(last.end, match.end))
            best = min(best, rank)
        else:
            merged.append(match)
            best = rank
    return merged
