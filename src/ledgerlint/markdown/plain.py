"""Markdown as the plain text that a reader sees."""

from typing import Any

import pyromark

from ledgerlint.markdown.text import one_line, pattern

_INLINE = ("Emphasis", "Strong", "Link", "Image")
_ENTITY = pattern(r"&(?=#?\w+;)")
_AMPERSAND = "\ufdd0"
"""A noncharacter, which stands in for it while the text is parsed."""
_SENTENCE_END = pattern(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?](?= [^a-z])|[。！？]")


def plain_text(markdown: str) -> str:
    """One line without markup. Code spans keep their backticks, which tell code from words."""
    # An entity stays as it was typed, since the result may be written into Markdown again.
    source = _ENTITY.sub(_AMPERSAND, markdown[:20_000].encode("utf-8", "replace").decode())
    return one_line("".join(map(_piece, pyromark.events(source)))).replace(_AMPERSAND, "&")


def _piece(event: Any) -> str:
    if isinstance(event, str):  # A line break or a rule.
        return " "
    ((kind, value),) = event.items()
    if kind in ("Start", "End"):
        return "" if next(iter([value] if isinstance(value, str) else value)) in _INLINE else " "
    return f"`{value}`" if kind == "Code" else "" if kind == "Html" else str(value)


def first_sentence(text: str) -> str:
    end = _SENTENCE_END.search(text)
    return text[: end.end()] if end else text


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters: whole sentences if possible, else whole words."""
    if len(text) <= limit:
        return text
    ends = [end.end() for end in _SENTENCE_END.finditer(text) if end.end() <= limit]
    return text[: ends[-1]] if ends else text[: limit - 1].rsplit(" ", 1)[0] + "…"


def excerpt(passage: str, around: str, width: int) -> str:
    """The passage on one line, cut to the part that has `around`."""
    text = one_line(passage)
    start = max(0, min(text.find(around) - width // 3, len(text) - width))
    return ("…" if start else "") + text[start : start + width] + ("…" if len(text) > start + width else "")
