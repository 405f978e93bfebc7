"""Markdown as the plain text that a reader sees."""

from collections.abc import Iterator
from typing import Any

from ledgerlint.parsing.text import one_line, pattern

_SENTENCE_END = pattern(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?](?= [^a-z])|[。！？]")


def plain_text(markdown: str) -> str:
    """One line without markup. Code spans keep their backticks, which tell code from words."""
    import mistune

    tokens = mistune.create_markdown(renderer=None)(markdown[:20_000])
    return one_line("".join(_pieces(tokens)))


def _pieces(tokens: Any) -> Iterator[str]:
    for token in tokens:
        if "children" in token:
            yield from _pieces(token["children"])
        elif token["type"] == "codespan":
            yield f"`{token['raw']}`"
        elif token["type"] != "block_html":
            yield token.get("raw", " ")
        if token["type"] in ("paragraph", "heading", "block_text", "block_code"):
            yield " "


def first_sentence(text: str) -> str:
    end = _SENTENCE_END.search(text)
    return text[: end.end()] if end else text


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters: whole sentences if possible, else whole words."""
    if len(text) <= limit:
        return text
    ends = [end.end() for end in _SENTENCE_END.finditer(text) if end.end() <= limit]
    return text[: ends[-1]] if ends else text[: limit - 1].rsplit(" ", 1)[0] + "…"
