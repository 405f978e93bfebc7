"""Citations of the form `path:line`."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ledgerlint.claims.facts import Tree
from ledgerlint.claims.kind import Claim, Kind, Verdict
from ledgerlint.claims.places import places_of
from ledgerlint.claims.stance import is_example
from ledgerlint.markdown.citations import NAME
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import count_lines, pattern
from ledgerlint.model import quote
from ledgerlint.source.definitions import SYMBOL, Definition, definitions

_NEAR = 20
_JOINS = pattern(
    r"(?:\([^()`]*\))?(?::[\d–-]+)?[`*]*[\s(,:—–-]*(?:(?:is )?(?:defined )?(?:at|in|see)\s+)?\(?[`*]*(?:\./)?"
)
"""What stands between a name and its place, as in "`settle` at `pay.py:40`" or "`pay.py:40` (`settle`)"."""


class Lines(Kind):
    rule = "stale-path"

    def depends_on(self, path: str) -> bool:
        return True

    def extract(self, note: Document) -> Iterable[Claim]:
        workspace, claims = self.facts.workspace, {}
        for cited in (cited for cited in note.citations.paths if cited.lines and not cited.in_block):
            files = places_of(workspace).find(note.path, cited.text)
            may_fail = len(files) == 1 and (self.facts.has_history or files[0] in workspace.pending.before)
            if may_fail and cited.lines and not is_example(note, cited.start, cited.end):
                claims[cited] = Claim(note.path, cited.start, cited.text, files[0], "{}-{}".format(*cited.lines))
        for first, second in pairwise(note.citations.all if claims else ()):
            for path, name in ((first, second), (second, first)):
                if path in claims and name.kind == NAME and _JOINS.fullmatch(note.text, first.end, second.start):
                    claims[path] = claims[path]._replace(form=name.text)
        return claims.values()

    def holds(self, claim: Claim, tree: Tree) -> bool:
        """A line within the body of a function is near it, however long that is."""
        text, (first, last) = tree.text(claim.subject), map(int, claim.value.split("-"))
        lines, name = text.split("\n"), re.compile(rf"(?<!\w){re.escape(claim.form)}(?!\w)")
        near = [*lines[max(0, first - 1 - _NEAR) : last + _NEAR], *_enclosing(lines[:first])]
        return first <= count_lines(text) and (not claim.form or any(map(name.search, near)))

    def explain(self, claim: Claim, before: Tree, after: Tree) -> Verdict | None:
        text, first = self.facts.now.text(claim.subject), int(claim.value.partition("-")[0])
        if text and first > count_lines(text):
            return Verdict(f"{quote(claim.text)} became too short to have a line {first}")
        for number, line in enumerate(text.split("\n"), 1):
            if claim.form in line and Definition(claim.form, SYMBOL) in definitions(claim.subject, line):
                return Verdict(f"{quote(claim.form)} is on line {number} of {claim.text}, and was moved from {first}")
        return None


def _enclosing(lines: list[str]) -> Iterator[str]:
    """The lines that open the blocks which the last line is in, as indentation shows them."""
    depth = None
    for line in reversed(lines):
        text = line.lstrip()
        if text and not text.startswith((")", "{", "]", "#")) and (depth is None or len(line) - len(text) < depth):
            depth = len(line) - len(text)
            yield line
