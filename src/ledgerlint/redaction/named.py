"""Secrets that only a name beside them reveals. This module finds the names."""

import re
from collections.abc import Iterator

from .names import CUES, Name, classify
from .note import ALPHANUMERIC, Note, translation
from .values import Match

_IDENTIFIER = translation(x=ALPHANUMERIC + "_-")
_REACH = 64
# Cues that mostly turn up inside other words, and what must follow for them to be part of a name.
_NARROWED = {
    b"log": rb"log(?:ged |s | |-)?(?:in(?:to)?|on)\b",
    b"sig": rb"sig(?:=|nature=|n[ -]?in\b|ned in\b)",
    b"pin": rb"pin\b",
    b"sess": rb"sess(?:ion)?(?:[_-]?id)?[\"']?[=:]",
    b"code": rb"code(?:=|(?<=[yprmkse] code))",
    b"_pat": rb"_pat\b",
}


def find(note: Note) -> Iterator[Match]:
    """The values of assignments, HTTP headers, flags, table cells and sentences."""
    done = 0
    in_table = False
    for start, end, name in _names(note):
        if start < done:
            continue
        from . import assignments, http_headers, logins, sentences

        in_table = in_table or "|" in note.after(end, 40) or "|" in note.before(start, 40)
        if name.kind in ("authorization", "cookie"):
            found = http_headers.find(note, end, name)
        elif name.kind == "login":
            found = logins.find(note, end)
        else:
            found = []
        if not found:
            found = assignments.find(note, start, end, name) or sentences.find(note, start, end, name)
        for match in found:
            done = max(done, match.end if match.start - end < 8 else 0)
            yield match
    if in_table:
        from . import columns

        yield from columns.find(note)


def _names(note: Note) -> Iterator[tuple[int, int, Name]]:
    text = note.text
    identifiers = note.ascii.translate(_IDENTIFIER)
    hits = list(note.find(b"PAT ", note.ascii))
    for cue in CUES:
        if cue in _NARROWED:
            hits += [hit.start() for hit in re.finditer(_NARROWED[cue], note.folded)]
        else:
            hits += note.find(cue)
    end = 0
    for at in sorted(hits):
        if at < end:
            continue
        floor = max(0, at - _REACH)
        start = max(floor, identifiers.rfind(b" ", floor, at) + 1)
        end = identifiers.find(b" ", at, at + _REACH)
        if end < 0:
            end = min(len(text), at + _REACH)
        if text.startswith("ña", end):
            end += 2
        word = text[start:end]
        if word.lower() in (
            "log",
            "logs",
            "logged",
            "log-in",
            "logon",
            "sign",
            "signed",
            "signin",
            "sign-in",
        ):
            word = "login"
        previous = text[max(0, start - 20) : start]
        previous = (
            previous[:-1].rpartition(" ")[2].strip("*`\"'(\n").lower() if previous[-1:] in (" ", ".") else ""
        )
        if name := classify(word, previous.rpartition("\n")[2]):
            yield start, end, name
