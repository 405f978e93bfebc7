"""What a ledger of facts adds to `add`, `review`, `migrate` and an agent's brief."""

from collections.abc import Iterable, Iterator

from ledgerlint.editing.commands import Commands, Essentials
from ledgerlint.editing.drafts import Writer
from ledgerlint.editing.review.entries import entry_proposals
from ledgerlint.editing.review.proposal import Proposal
from ledgerlint.formats.facts import add_fact, add_learning, fact_index, habits, learnings, review
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.repo.history import History

_MOST_LEARNINGS = 10


class FactsCommands(Commands):
    rescue = staticmethod(fact_index.rescue)

    def writers(self) -> Iterable[Writer]:
        return add_fact.WRITER, add_learning.WRITER

    def proposals(self, ledger: Ledger, history: History | None) -> Iterator[Proposal]:
        yield from entry_proposals(ledger, "fact", review.merge)
        yield from habits.weak_learnings(ledger, history)
        yield from habits.observations(ledger)

    def essentials(self, ledger: Ledger) -> Iterator[Essentials]:
        """Which facts there are, and the surest learnings."""
        for index in ledger.documents("index"):
            lines = (line for line in fact_index.read_lines(index) if line.path in ledger.roles)
            yield Essentials(
                "Facts", index.path, [(line.start, fact_index.own_end(index.text, line)) for line in lines]
            )
        for document in ledger.documents("learnings"):
            # A learning gets to the lowest confidence only by being contradicted.
            held = [item for item in learnings.read_learnings(document) if item.confidence > learnings.LOWEST]
            surest = sorted((item for item in held if not item.problem), key=lambda item: -item.confidence)
            spans = [(item.start, document.text.rindex("(", item.start, item.evidence_start)) for item in surest]
            yield Essentials("The surest learnings", document.path, spans[:_MOST_LEARNINGS])
