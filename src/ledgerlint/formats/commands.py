"""The registry of what each format adds to the commands."""

from collections.abc import Iterable, Mapping

from ledgerlint.editing.commands import Commands
from ledgerlint.editing.drafts import Writer
from ledgerlint.editing.review.entries import entry_proposals
from ledgerlint.editing.review.proposal import Proposal
from ledgerlint.formats.declared import Declared
from ledgerlint.formats.facts.commands import FactsCommands
from ledgerlint.formats.instructions.reorganiser import InstructionsReorganiser
from ledgerlint.formats.memory_tree import add as add_topic
from ledgerlint.formats.memory_tree import migration
from ledgerlint.formats.memory_tree import review as tree_review
from ledgerlint.formats.memory_tree.reorganiser import TreeReorganiser
from ledgerlint.formats.monthly import add as add_insight
from ledgerlint.formats.monthly import knowledge_index
from ledgerlint.formats.solutions.commands import SolutionsCommands
from ledgerlint.formats.toolkit import add_card, add_marker, toolkit_index
from ledgerlint.generated.indexes.rescue import rescue
from ledgerlint.ledger.format import Format
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.repo.history import History


class _MonthlyCommands(Commands):
    rescue = staticmethod(knowledge_index.rescue)

    def writers(self) -> Iterable[Writer]:
        return add_insight.KNOWLEDGE_WRITER, add_insight.LESSON_WRITER


class _TreeCommands(Commands):
    proposals = staticmethod(tree_review.proposals)
    reorganiser = staticmethod(TreeReorganiser)
    rescue = staticmethod(migration.rescue_indexes)
    move_changelogs = staticmethod(migration.move_changelogs)

    def writers(self) -> Iterable[Writer]:
        return [add_topic.WRITER]


class _InstructionsCommands(Commands):
    reorganiser = staticmethod(InstructionsReorganiser)


class _ToolkitCommands(Commands):
    rescue = staticmethod(toolkit_index.rescue)

    def writers(self) -> Iterable[Writer]:
        return add_marker.WRITER, add_card.WRITER


class _SolutionDocsCommands(Commands):
    def proposals(self, ledger: Ledger, history: History | None) -> Iterable[Proposal]:
        """None is merged into another, as its header would be lost."""
        return entry_proposals(ledger, "solution")


class _DeclaredCommands(Commands):
    def rescue(self, ledger: Ledger) -> Mapping[str, str]:
        assert isinstance(ledger.format, Declared)
        return rescue(ledger, ledger.format.table_indexes(ledger), str, tombstones_have_a_home=False)


_BY_KIND = {
    "facts": FactsCommands(),
    "solutions": SolutionsCommands(),
    "monthly": _MonthlyCommands(),
    "solution-docs": _SolutionDocsCommands(),
    "memory-tree": _TreeCommands(),
    "toolkit": _ToolkitCommands(),
    "instructions": _InstructionsCommands(),
}


def commands_of(known: Format) -> Commands:
    """A plug-in's format has these methods itself."""
    if isinstance(known, Declared):
        return _DeclaredCommands()
    return known if isinstance(known, Commands) else _BY_KIND.get(known.kind, Commands())
