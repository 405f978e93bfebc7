"""What a format adds to the commands that write or report. A commit loads none of this."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ledgerlint.editing.drafts import Writer
from ledgerlint.editing.reorganising.layout import Reorganiser
from ledgerlint.editing.review.proposal import Proposal
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.document import Document
from ledgerlint.model import Entry, Rewrite
from ledgerlint.repo.history import History


class SearchFields(NamedTuple):
    """An entry's text, split by how much a match in it counts."""

    symptoms: str
    context: str
    body: str


class Essentials(NamedTuple):
    """Lines of one file that an agent should know from the start."""

    title: str
    path: str
    spans: Sequence[tuple[int, int]]
    """The most important first, as the last may not fit."""


class Commands:
    """Every method is optional."""

    def writers(self) -> Iterable[Writer]:
        """The sub-commands that the format gives `add`."""
        return ()

    def proposals(self, ledger: Ledger, history: History | None) -> Iterable[Proposal]:
        """For `review`."""
        return ()

    def reorganiser(self, ledger: Ledger) -> Reorganiser | None:
        """For `move` and `split`, if the ledger's text may be moved."""
        return None

    def rescue(self, ledger: Ledger) -> Mapping[str, str]:
        """For `migrate`: new texts of files, in which all that an index would lose has a safe place."""
        return {}

    def move_changelogs(self, ledger: Ledger) -> Rewrite:
        """For `migrate --changelogs`."""
        return Rewrite({})

    def search_fields(self, document: Document, entry: Entry) -> SearchFields | None:
        """For `search`, if an entry has labelled fields."""
        return None

    def essentials(self, ledger: Ledger) -> Iterable[Essentials]:
        """For an agent's brief. Leave out what agents load by themselves."""
        return ()
