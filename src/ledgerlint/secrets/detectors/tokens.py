"""Tokens with a shape of their own."""

from collections.abc import Iterator

from ledgerlint.markdown.text import ascii_pattern
from ledgerlint.secrets.model import Match

from .lookalikes import is_public, is_stand_in
from .note import Note, word_set
from .spelling import is_random, is_words
from .vendors import VENDORS, Vendor, compiled

_ELISION = r"\.\.|…|\*\*\*|••| ?[\[(<](?:\.\.\.|…|snip|cut|truncated)[\])>]"
# Prefixes of object ids, digests and publishable keys, which look as random as any token.
_NOT_SECRET = word_set("""
    pk pub public publishable phc id ids sha md blake hash digest integrity nonce etag cursor cs pi seti
    price prod cus sub evt ch in acct req msg resp call toolu srvtoolu chatcmpl cmpl run asst thread file
    batch org user usr sess session trace span job task build dpl prj team ws doc img tmp temp cache chunk
    test commit client key rev txn tx order site verification text image
""")


def find(note: Note) -> Iterator[Match]:
    """Tokens of the vendors in the table, then tokens that only follow the usual `prefix_random` layout."""
    runs = {span: note.text[slice(*span)] for span in note.random_runs}
    # The cues are looked for in these runs alone, a hundredth of a usual note.
    all_runs = "\n".join(runs.values())
    for vendor in (vendor for vendor in VENDORS if vendor.cue in all_runs):
        for span, run in runs.items():
            if vendor.cue in run:
                yield from _of_vendor(note, vendor, *span)
    for span, run in runs.items():
        if "_" in run:
            yield from _unknown_vendor(note, *span)


def _of_vendor(note: Note, vendor: Vendor, run_start: int, run_end: int) -> Iterator[Match]:
    for hit in compiled(vendor).finditer(note.text, run_start, run_end):
        start, end = hit.start(hit.re.groups), hit.end()
        if _is_real(note, start, end):
            # The dots may only be punctuation, so a person has to judge an elided token.
            yield Match(start, end, vendor.kind, certain=not _is_elided(note, start, end))


def _is_elided(note: Note, start: int, end: int) -> bool:
    """Whether a mark after the token says that its end was left out."""
    mark = ascii_pattern(_ELISION).match(note.text, end)
    closes_emphasis = mark and mark[0] == "***" and len(ascii_pattern(r"\*{3,}").findall(note.before(start, 200))) % 2
    return bool(mark) and not closes_emphasis


def _is_padded(value: str) -> bool:
    """Whether the value is mostly one stretch over and over, as samples are and issued tokens are not."""
    stretches = [value[at : at + 4] for at in range(len(value) - 3)]
    return len(set(stretches)) < len(stretches) / 2


def _is_real(note: Note, start: int, end: int) -> bool:
    """Whether a value in the shape of a token was issued, and is not a placeholder or a public key."""
    value = note.text[start : min(end, start + 4000)]
    is_sample = _is_elided(note, start, end) and _is_padded(value)
    if is_sample or is_stand_in(value) or (value.startswith("eyJ") and is_public(value)):
        return False
    # The prefix is strong evidence, so only a body of plain words speaks against a token.
    return is_random(value) or is_random(value[-20:]) or not is_words(value[-20:])


def _is_camel_case(body: str) -> bool:
    """Whether most of the body is capitalised words, as in the name of a class."""
    return sum(map(len, ascii_pattern(r"[A-Z][a-z]{3,}").findall(body))) > 0.8 * len(body)


def _unknown_vendor(note: Note, start: int, end: int) -> Iterator[Match]:
    text = note.text
    layout = ascii_pattern(
        r"(?<![\w/+.\\-])([a-z][a-z0-9]{1,11})(?:[_-][a-z][a-z0-9]{0,9}){0,2}"
        r"_([A-Za-z0-9]{32,}+)(?![\w/+-]|\.\w)"
    )
    for hit in layout.finditer(text, start, end):
        words = ascii_pattern(r"[a-z]+").findall(text, hit.start(), hit.start(2))
        mixed_case = hit[2] not in (hit[2].lower(), hit[2].upper())
        names_id = words[0] in _NOT_SECRET or not {"pk", "pub", "public", "publishable", "id"}.isdisjoint(words)
        if mixed_case and not names_id and not _is_camel_case(hit[2]) and _is_real(note, hit.start(2), hit.end()):
            yield Match(*hit.span(), "token")
