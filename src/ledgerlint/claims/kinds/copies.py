"""Two files that are kept as copies, one for each agent, and that have parted."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from ledgerlint.claims.facts import Tree
from ledgerlint.claims.kind import Claim, Kind, Verdict
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import line_end, line_start, pattern

_SHORTEST = 200
_MOST_COMMITS = 30
"""Copies that have stayed apart for longer have parted on purpose."""
_FOR_ONE_AGENT = pattern(r"(?:\.claude/|\.github/)?(?:AGENTS|CLAUDE|GEMINI|copilot-instructions)\.md$|(?<![^/])\.\w++/")
_OWN_OPENING = pattern(r"\A(?:# .*\s++)?(?:This file provides .*)?")
"""Each copy may name itself in its title, and its agent in the usual first line."""


class Copies(Kind):
    rule = "stale-copy"
    hint = "Make the same edit there, or have one file import the other."
    is_dated = False
    judges_new_text = True

    @cached_property
    def _alike(self) -> dict[str, list[str]]:
        """Notes whose paths differ only in the agent that they are for."""
        found = defaultdict(list)
        for path in self.facts.workspace.snapshot.notes:
            found[_FOR_ONE_AGENT.sub("*", path)].append(path)
        return found

    def extract(self, note: Document) -> Iterator[Claim]:
        """The copy that was edited has the claim, at its first line that differs."""
        snapshot, own = self.facts.workspace.snapshot, _body(note.path, note.text)
        for twin in self._alike[_FOR_ONE_AGENT.sub("*", note.path)]:
            other = self.facts.now.read(twin, _body) if twin != note.path and not snapshot.is_link(twin) else own
            if other != own and len(other) >= _SHORTEST and len(own) >= _SHORTEST:
                differing = (at for at, letter in enumerate(own) if not other.startswith(letter, at))
                start = line_start(note.text, note.text.find(own) + next(differing, len(own)))
                yield Claim(note.path, start, note.text[start : line_end(note.text, start)], twin)

    def holds(self, claim: Claim, tree: Tree) -> bool:
        """Whether the note said what its twin says today, and the twin has stayed as it was."""
        twin = self.facts.now.read(claim.subject, _body)
        return tree.read(claim.note, _body) == twin == tree.read(claim.subject, _body)

    def explain(self, claim: Claim, before: Tree, after: Tree) -> Verdict | None:
        if after.age > _MOST_COMMITS:
            return None
        return Verdict(f"{claim.subject} was a copy of this file, until only this one was edited")


def _body(path: str, text: str) -> str:
    return _OWN_OPENING.sub("", text, 1).strip()
