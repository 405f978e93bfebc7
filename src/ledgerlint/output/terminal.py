"""Writing to the terminal: no secret or control character from a ledger gets through, and colour only where wanted."""

import json
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from ledgerlint.markdown.encoding import spelled_out
from ledgerlint.markdown.printable import inert, printable
from ledgerlint.model import Finding
from ledgerlint.secrets.masking import current_mask

_STYLES = {"red": "31", "green": "32", "yellow": "33", "cyan": "36", "bold": "1", "dim": "2"}
_FINDING_KEYS = ("rule", "severity", "path", "line", "column", "end_line", "end_column", "message", "fixable", "hint")
"""Its other fields are the engine's, and hold ledger text as it is."""


def fit_to_show(text: str) -> str:
    """The exit that all output takes."""
    return printable(current_mask().hide(text))


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")


class Terminal:
    def __init__(self, stream: TextIO | None = None, colour: bool = True) -> None:
        self._stream = stream or sys.stdout
        self._colour = colour and wants_colour(self._stream)

    def line(self, *parts: str | tuple[str, str]) -> None:
        """Print parts, each plain or with the name of a style."""
        styled = [(part, "") if isinstance(part, str) else part for part in parts]
        if self._colour:
            text = "".join(f"\x1b[{_STYLES[s]}m{fit_to_show(t)}\x1b[0m" if s else fit_to_show(t) for t, s in styled)
        else:
            text = "".join(fit_to_show(part) for part, _ in styled)
        self._stream.write(inert(text) + "\n")

    def lines(self, text: str) -> None:
        for line in text.removesuffix("\n").split("\n"):
            self.line(line)

    def diff(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.line((line, {"+": "green", "-": "red", "@": "cyan"}.get(line[:1], "")))


def print_json(value: object) -> None:
    text = json.dumps(fit_for_json(value), indent=2)
    sys.stdout.write(text.replace("##[", "##\\u005b") + "\n")


def fit_for_json(value: object) -> object:
    """The value with each string in it masked, and valid as Unicode. A named tuple becomes an object."""
    if isinstance(value, Finding):
        value = {key: getattr(value, key) for key in _FINDING_KEYS}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: fit_for_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [fit_for_json(item) for item in value]
    return spelled_out(current_mask().hide(value)) if isinstance(value, str) else value
