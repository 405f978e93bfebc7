"""Secrets that only a name beside them, or above them in a table, reveals. This module finds the names."""

from collections.abc import Iterator

from ledgerlint.markdown.tables import cell_spans, table_spans
from ledgerlint.markdown.text import ascii_pattern
from ledgerlint.secrets.model import Match

from . import assignments, commands, http_headers, sentences
from .names import ACCOUNT_LABELS, NAME_CUES, QUALIFIERS, Name, classify
from .note import ALPHANUMERIC, Note, overlaps, translation
from .spans import read_value
from .surroundings import is_harmless
from .verdicts import LABELLED, verdict

_IDENTIFIER = translation(ALPHANUMERIC + "_-")
_REACH = 64
_LOGIN_VERBS = ("log", "logs", "logged", "log-in", "logon", "sign", "signed", "signin", "sign-in")


def find(note: Note) -> Iterator[Match]:
    """The values of assignments, HTTP headers, flags, table cells and sentences."""
    done = 0
    fruitless: set[int] = set()
    for start, end, name in _names(note):
        yield from commands.find_output(note, start, end, name)
        if start < done or _is_mention(note.text, start, end) or not _is_promising(note, start, end, name):
            continue
        # Pasted logs repeat themselves, and the same surroundings give the same answer.
        surroundings = hash((min(start, 200), note.text[max(0, start - 200) : end + 400]))
        if surroundings in fruitless:
            continue
        matches = _values(note, start, end, name)
        if not matches:
            fruitless.add(surroundings)
        for match in matches:
            # A name inside a value is part of the value.
            done = max(done, match.end if match.start - end < 8 else 0)
            yield match
    if "|" in note.text:
        yield from _columns(note)


def _values(note: Note, start: int, end: int, name: Name) -> list[Match]:
    found = []
    if name.kind in ("authorization", "cookie"):
        found = http_headers.find(note, end, name)
    elif name.kind == "login":
        found = sentences.find_pair(note, end)
    if name.kind == "cookie" and ascii_pattern(r"\W{1,6}(?:Cookie: )?[\w.-]+=[^=\s]").match(note.text, end, end + 80):
        return found  # Each cookie of a header has been judged by its own name.
    found = found or assignments.find(note, start, end, name) or sentences.find(note, start, end, name)
    return [match for match in found if not is_harmless(note, start, end, match)]


def _is_promising(note: Note, start: int, end: int, name: Name) -> bool:
    """Whether anything near the name could be its value. Most talk of keys, tokens and passes ends here."""
    if name.kind == "password" and (name.strong or note.text[start:end].lower() != "pass"):
        return True
    if name.kind == "pin":
        return (name.strong or "PIN" in note.text[start:end]) and b"0" in note.shape[end : end + 80]
    if overlaps(note.random_runs, start - 60 * name.strong, end + 140):
        return True
    is_assigned = note.text[end : end + 6].lstrip("\"'`*] ").startswith(("=", ":", "|", ">", "(", "["))
    if name.kind in ("secret", "authorization", "cookie"):
        return is_assigned or note.shape.find(b"0", end, end + 80) > 0
    if name.kind in ("password", "login"):
        near = note.shape[end : end + (40 if name.kind == "password" else 110)]
        is_literal = is_assigned and (b'"' in near[:6] or b"'" in near[:6] or near[:1] == b"=")
        return (
            is_literal
            or "user" in note.folded[max(0, start - 40) : start]
            or b" / " in near
            or any(turn in near for turn in (b"a0", b"A0", b"!", b"@", b"#0", b"a-00", b"a_00"))
        )
    return name.strong and (is_assigned or note.text[start] == "-") and b"0" in note.shape[end : end + 24]


def _is_mention(text: str, start: int, end: int) -> bool:
    """Whether the name is a variable that is being read, a file or a cipher: `$PWD`, `/etc/passwd`, `!PSK`."""
    if text[start - 1 : start] == "$":
        return not text[end : end + 12].lstrip(" \t'\"]").startswith(("=", ": "))
    return text[start - 1 : end] in ("/passwd", "!PSK")


def _names(note: Note) -> Iterator[tuple[int, int, Name]]:
    text = note.text
    identifiers = note.ascii.translate(_IDENTIFIER)
    end = 0
    for at in sorted(at for cue in NAME_CUES for at in note.find(cue)):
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
        if word.strip("_").lower() in (*_LOGIN_VERBS, *ACCOUNT_LABELS):
            word = "login"
        if word.lower() == "appid" and text[start - 1 : start] in ("?", "&"):
            word = "key"
        if text[start - 1 : start] == ":" == text[end : end + 1] and text[end + 1 : end + 2].isalnum():
            continue  # One part of an ARN, a URN or a scope.
        previous = ""
        if text[start - 1 : start] in (" ", "."):
            previous = "".join(text[max(0, start - 20) : start - 1].split()[-1:]).strip("*`\"'(").lower()
        if previous == "encrypted" and text.startswith(" '", end):
            previous = ""  # In SQL, this says how the password will be stored.
        if name := classify(word, previous if previous in QUALIFIERS else ""):
            yield start, end, name


def _columns(note: Note) -> Iterator[Match]:
    """The cells that hold a secret, under a heading such as "Password" or "API key"."""
    text = note.text
    for table in table_spans(text):
        lines = cell_spans(text, table)
        headings = [text[start:end][:60] for start, end in next(lines)]
        names = [_label_name(heading, is_heading=True) for heading in headings]
        holds_values = [
            heading.strip("*` ").lower() in ("value", "current", "prod", "production", "staging")
            for heading in headings
        ]
        if not any(names) and not any(holds_values):
            continue
        for cells in lines:
            row_name = _label_name(text[slice(*cells[0])][:60]) if cells else None
            for (start, end), own, holds_value in zip(cells, names, holds_values, strict=False):
                name = own or (row_name if holds_value else None)
                value = read_value(text, start) if name and end - start > 3 else None
                if name and value and (value.after == end or text.startswith(" (", value.after)):
                    yield from verdict(name, value, LABELLED)


def _label_name(label: str, *, is_heading: bool = False) -> Name | None:
    words = ascii_pattern(r"[\w-]+").findall(label.partition("(")[0])
    # Capitals make an environment variable a secret's name, but say nothing in a heading such as `JOB_KEY`.
    if is_heading and words and words[-1].endswith("_KEY"):
        words[-1] = words[-1].lower()
    name = classify(words[-1], words[-2].lower() if len(words) > 1 else "") if words else None
    return None if name is None or name.kind in ("signature", "session", "login") else name
