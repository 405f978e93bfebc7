"""Private keys in armour: PEM, OpenSSH, OpenPGP, SSH2 and PuTTY.

A key may be pasted with other text on each line: a diff, a log, `cat -n`, source code. That text can be anything, so
a key is read as runs of base64 and the gaps between them.
"""

import re
from collections.abc import Iterator

from ledgerlint.markdown.text import ascii_pattern
from ledgerlint.secrets.model import Match, Span

from .note import Note

_OPENING = r"(?:-{3,5} ?)?BEGIN [A-Z0-9 ]{0,30}(?:PRIVATE KEY|SECRET KEY|OpenVPN Static key V1)(?: BLOCK)? ?-{0,5}"
_CLOSING = r"-{3,5} ?END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{3,5}"
_RUN = r"(?<!\\)(?>[A-Za-z0-9+/]|\\/){20,}+=*+"
_PIECE = (
    r"(?P<closing>END [A-Za-z0-9 ]{0,40}(?:KEY|BLOCK|V1) ?-{3,5})"
    r"|(?P<other>BEGIN |END |Private-)"
    r"|(?P<field>(?:Proc-Type|DEK-Info|Version|Comment|Charset|Subject): [^\n\\]{0,200}?(?= \S{40}|[\n\\]))"
    rf"|{_RUN}"
)
# Line ends, real or escaped, and the marks of quotes, comments and concatenated strings.
_PLAIN_GAP = r"(?>\\{1,2}[nr]|<br ?/?>|&#10;|[\s>\"'`,#\\+])*+"
_LONGEST_GAP = 3000
_LONGEST_KEY = 20_000
_MOST_OTHER_LINES = 8
"""How many lines in a row may hold no part of the key. Logs mix the output of several processes."""
_MOST_SHORT_LINES = 2
"""The key's last line and, in OpenPGP, a checksum."""


def find(note: Note) -> Iterator[Match]:
    """Each key with its armour. An armour line alone, or around a placeholder, holds no secret."""
    text = note.text
    spans: list[Span] = []
    for at in note.find("begin [a-z0-9 ]{0,40}key"):
        if opening := ascii_pattern(_OPENING).search(text, max(0, at - 6), at + 70):
            spans += _key_after(text, opening.start(), opening.end())
    ends = {end for _, end in spans}
    for at in note.find("private(?: key|-lines: )"):
        if putty := ascii_pattern(r"Private-Lines: \d+").match(text, at):
            spans += _key_after(text, None, putty.end())
        elif "END " in note.before(at, 40):
            closing = ascii_pattern(_CLOSING).search(text, max(0, at - 40), at + 24)
            if closing and closing.end() not in ends:
                spans += _key_before(text, *closing.span())
    return (Match(start, end, "private-key", certain=True) for start, end in spans)


def _key_after(text: str, start: int | None, end: int) -> list[Span]:
    """The key that follows `end`, with the armour from `start` if any: one span, unless other lines interrupt it."""
    spans = [] if start is None else [(start, end)]
    is_hex = "OpenVPN" in text[start:end] if spans else False
    is_mention = ascii_pattern(r"[^\n]{0,10}\b[a-z]{2,12} ").match(text, end)
    runs: list[str] = []
    usual_gap = ""
    for piece in ascii_pattern(_PIECE).finditer(text, end):
        gap = text[end : piece.start()]
        if piece["other"] or len(gap) > _LONGEST_GAP or len(others := _lines_within(gap)) > _MOST_OTHER_LINES:
            break
        if piece["closing"]:
            if spans and len(others) <= _MOST_SHORT_LINES:
                spans[-1] = (spans[-1][0], piece.end())
                return spans if _is_key_material(runs) else []
            break
        if piece["field"]:
            end = end if runs else piece.end()
        elif is_hex or _is_key_line(piece[0]) or (ascii_pattern(_PLAIN_GAP).fullmatch(gap) and _ends_line(text, piece)):
            # A blank line follows the armour's fields, and in a log it has a prefix too.
            is_interrupted = len(others) > (0 if runs else 1)
            spans.append((spans.pop()[0] if spans and not is_interrupted else piece.start(), piece.end()))
            usual_gap = usual_gap if others else gap
            runs.append(piece[0])
            end = piece.end()
    # Without closing armour, one long word near a mention of the opening armour proves little.
    if not _is_key_material(runs) or (len(runs) == 1 and (is_mention or len(spans) > 1)):
        return []
    spans[-1] = (spans[-1][0], _end_of_short_line(text, end, usual_gap))
    return spans


def _ends_line(text: str, run: re.Match[str]) -> bool:
    """A path before a colon, as `grep` prints it, has the letters of base64 too."""
    return not text.startswith((":", "-", "."), run.end())


def _end_of_short_line(text: str, at: int, usual_gap: str) -> int:
    """The end of the key's short last line, if one follows after a gap like those before it, or else `at`."""
    gap = r"[\d ]++".join(map(re.escape, ascii_pattern(r"[\d ]+").split(usual_gap)))
    line = re.compile(rf"{gap}([A-Za-z0-9+/]{{2,}}+=*+)").match(text, at)
    # The first word of the prose after a cut key is short too.
    return line.end() if line and ascii_pattern(r".[A-Z0-9+/=]").search(line[1]) else at


def _key_before(text: str, start: int, end: int) -> list[Span]:
    """The key that ends in this closing armour, read upwards: what `tail` or a cut log leaves of one."""
    floor = max(0, start - _LONGEST_KEY)
    floor = max(floor, text.rfind("END ", floor, start))
    floor = max(floor, text.rfind("BEGIN ", floor, start))
    runs = [run for run in ascii_pattern(_RUN).finditer(text, floor, start) if _is_key_line(run[0])]
    if not runs:
        return []
    first = runs.pop()
    body = [first[0]]
    # Below the full lines come only short ones: one word, and what the closing line has around its armour.
    *short_lines, prefix = _lines(text[first.end() : start])
    margin = _count_words(prefix) + _count_words(text[end : end + 60].partition("\n")[0])
    if len(short_lines) > _MOST_SHORT_LINES + 1 or any(_count_words(line) > margin + 1 for line in short_lines):
        return []
    for run in reversed(runs):
        gap = text[run.end() : first.start()]
        # The lines of a log may differ in their words, but a key in a JSON string ends with that string.
        if _lines_within(gap) or (not margin and _count_words(gap)):
            break
        first = run
        body.append(run[0])
    # One long word above a sentence that mentions the armour proves little.
    own_prefix = _lines(text[max(0, first.start() - 200) : first.start()])[-1]
    is_mention = len(body) == 1 and _count_words(own_prefix) != _count_words(prefix)
    return [(first.start(), end)] if _is_key_material(body) and not is_mention else []


def _lines(gap: str) -> list[str]:
    """The gap, split at line ends. Inside a JSON string, those are `\\n`."""
    return gap.split("\n" if "\n" in gap else "\\n")


def _lines_within(gap: str) -> list[str]:
    """The whole lines of the gap that are not blank."""
    return [line for line in _lines(gap)[1:-1] if line.strip()]


def _count_words(text: str) -> int:
    """How many words have a letter. Base64 counts as one word."""
    words = ascii_pattern(r"[\w+/=]+").findall(text.replace("\\n", " "))
    return sum(word.lower() != word.upper() for word in words)


def _is_key_line(run: str) -> bool:
    """Whether a run among other text can be part of a key. Paths and digests have too few capitals."""
    is_digest = ascii_pattern(r"[0-9A-F]+").fullmatch(run)
    return len(run) >= 32 and sum(map(str.isupper, run)) * 6 >= len(run) and not is_digest


def _is_key_material(runs: list[str]) -> bool:
    body = "".join(runs)
    return len(body) >= 40 and len(set(body)) >= 14 and "EXAMPLE" not in body
