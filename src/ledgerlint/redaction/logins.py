"""A user and a password given as a pair: "log in as admin / …", `auth=("bot", "…")`."""

from .names import Name
from .note import Note, regex
from .spans import read_value
from .values import Match

_PAIRS = (
    r"""["']? ?[=:]? ?(?:\w{0,20}\(|\[) ?["'][^"'\n]{1,80}["'], ?(?=["'])""",
    r"""[^\n]{0,70}?(?:\b(?:as|with|using|are|is|use)|[:=—–]\**|^)[ ]?[`"'*]{0,2}[A-Za-z][\w.@\\-]{0,60}+[`"'*]{0,2}"""
    r"""(?: / |/(?!/)|:(?![/ ])| (?:and|with|using) )""",
)


def find(note: Note, end: int) -> list[Match]:
    """The password of the pair that follows a word such as "login" or "credentials"."""
    text = note.text
    line = note.after(end, 200)
    if not any(mark in line for mark in ("/", ":", "', ", '", ', '","', " and ", " with ")):
        return []
    for pattern in _PAIRS:
        at = 0
        while (pair := regex(pattern).match(line, at)) and at < 70:
            at = pair.end()
            value = read_value(text, end + at)
            if value is None or len(value.text) < 6 or "/" in value.text:
                continue
            from .lookalikes import HEX, MADE_UP, rank
            from .verdicts import LABELLED, LOOSE, verdict

            found = rank(value.text)
            if pattern is _PAIRS[0]:
                return verdict(Name("password", True), value, LABELLED)
            # Branches, paths and image tags are pairs too, so the password must look like one.
            plain = regex(r"[a-z0-9]+(?:[-_.:=][a-z0-9]+)+$|[0-9a-f]+$|\d").match(value.text)
            if found >= MADE_UP and found != HEX and (not plain or pair[0].endswith(" / ") or found > HEX):
                if matches := verdict(Name("password", True), value, LOOSE):
                    return matches
    return []
