"""What a kind of claim supplies. `judge.py` does the rest: dating, searching history, and naming the commit."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ledgerlint.claims.clues import as_cited
from ledgerlint.claims.facts import Facts, Tree
from ledgerlint.markdown.citations import Citation
from ledgerlint.markdown.document import Document
from ledgerlint.source.words import longest_word


class Claim(NamedTuple):
    """Something that a note says of the code."""

    note: str
    start: int
    text: str
    """The words that say it, which a fix would replace."""
    subject: str
    """The path, name or package that it is about."""
    value: str = ""
    """What it says of that, such as a version."""
    form: str = ""
    """How it is written, where a kind tells several ways apart."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Verdict(NamedTuple):
    """Why a claim is false."""

    message: str
    better: str = ""
    """What the note should say in its place, if that is certain."""
    commit: str | None = None
    """Where it became false. Empty if that is not committed yet."""


class Kind:
    rule = ""
    hint = "Update the text, or retire it."
    is_dated = True
    """A claim counts only if it held at some time after it was written, in words that are not about the past."""
    judges_new_text = False
    """An edit of the note alone can give a finding."""

    def __init__(self, facts: Facts, clues: frozenset[str]) -> None:
        """`clues` are the notes' words for what the change under check takes out or alters."""
        self.facts, self._clues = facts, clues
        self._clue_words = {longest_word(clue) for clue in clues}

    def depends_on(self, path: str) -> bool:
        """Whether a change to a file can make such a claim false. By default, only its removal can."""
        return path not in self.facts.workspace.snapshot

    def names_in(self, note: Document) -> list[Citation]:
        """The names in its code spans. A check of a change alone reads only those to which it has a clue."""
        if self.facts.has_history:
            return note.citations.names
        names = note.citations.names_with(self._clue_words)
        return [name for name in names if not self._clues.isdisjoint(as_cited(name.text))]

    def extract(self, note: Document) -> Iterable[Claim]:
        raise NotImplementedError

    def holds(self, claim: Claim, tree: Tree) -> bool:
        raise NotImplementedError

    def explain(self, claim: Claim, before: Tree, after: Tree) -> Verdict | None:
        """`before` is the last tree in which the claim held, and `after` the next. None if it may hold after all."""
        raise NotImplementedError

    def failing(self, claims: list[Claim]) -> list[Claim]:
        """Those that do not hold today."""
        return [claim for claim in claims if not self.holds(claim, self.facts.now)]

    def worth_dating(self, failing: list[Claim]) -> list[Claim]:
        """Dating is slow, so a kind may leave out claims that it knows never to have held."""
        return failing

    def prepare(self, trees: Mapping[Claim, list[Tree]]) -> None:
        """Called with the trees in which each failing claim will be tried, for work that is quicker done at once."""

    def explain_new(self, claim: Claim) -> Verdict | None:
        """For a claim that has not held since it was written. Nearly always it is about something else."""
        return None
