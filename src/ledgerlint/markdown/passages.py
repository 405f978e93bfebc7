"""Showing a passage of a note."""

from ledgerlint.markdown.text import one_line


def excerpt(passage: str, around: str, width: int) -> str:
    """The passage on one line, cut to the part that has `around`."""
    text = one_line(passage)
    start = max(0, min(text.find(around) - width // 3, len(text) - width))
    return ("…" if start else "") + text[start : start + width] + ("…" if len(text) > start + width else "")
