"""Reading git's patches, made with no lines of context."""

from typing import NamedTuple

from ledgerlint.markdown.text import pattern
from ledgerlint.source.files import kind_of

_PATH = pattern(r'\n(?:--- "?a|\+\+\+ "?b)/([^\n\t"]++)')
_REMOVED = pattern(r"\n-(.*)")
_ADDED = pattern(r"\n\+(.*)")
_HUNK = pattern(r"\n@@ \S++ \+(\d++)\S*+ @@ ?(.*)((?>\n(?!@@ ).*)*+)")


class Hunk(NamedTuple):
    line: int
    """Where it is in the new file."""
    above: str
    """The line that git takes for the start of its function."""
    removed: list[str]
    added: list[str]


class FilePatch(NamedTuple):
    old_path: str
    path: str
    hunks: list[Hunk]
    removed: list[str]
    added: list[str]


def read_patch(patch: str) -> list[FilePatch]:
    """The files of source code that have changed lines."""
    found = []
    for part in ("\n" + patch.replace("\r\n", "\n")).split("\ndiff --git ")[1:]:
        paths = _PATH.findall(part.partition("\n@@ ")[0])
        hunks = [
            Hunk(int(line), above, _REMOVED.findall(body), _ADDED.findall(body))
            for line, above, body in _HUNK.findall(part)
        ]
        if hunks and paths and kind_of(paths[0]):
            removed = [line for hunk in hunks for line in hunk.removed]
            added = [line for hunk in hunks for line in hunk.added]
            found.append(FilePatch(paths[0], paths[-1], hunks, removed, added))
    return found
