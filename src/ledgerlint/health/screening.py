"""Ledger text as it may be shown: redacted, and with nothing invisible in it."""

from collections.abc import Iterable

from ledgerlint.engine.masking import MASK, Masker
from ledgerlint.output.terminal import printable
from ledgerlint.workspace import Workspace


class Screen:
    """A value that only its context gives away is also hidden where it recurs without that context."""

    def __init__(self, workspace: Workspace, files: Iterable[str]) -> None:
        self._workspace = workspace
        found = {path: (workspace.document(path).text, some) for path in files if (some := workspace.sensitive(path))}
        self._own = {path: Masker([pair]) for path, pair in found.items()}
        # Personal data stays with its file: a home folder's name may be a common word.
        shared = Masker((text, [match for match in some if not match.personal]) for text, some in found.values())
        self._shared = Masker([]) if shared.overwhelmed else shared

    def text(self, text: str, source: str = "") -> str:
        """`source` is the file that the text was taken from."""
        text = self._workspace.redact(text)
        if own := self._own.get(source):
            text = MASK if own.overwhelmed else own.hide(text)
        return printable(self._shared.hide(text))
