"""The built-in formats. Where two could claim a file, the earlier one has it."""

from ledgerlint.formats.claude_memory import ClaudeMemory
from ledgerlint.formats.facts import Facts
from ledgerlint.formats.memory_tree import MemoryTree
from ledgerlint.formats.monthly import Monthly
from ledgerlint.formats.okf import Okf
from ledgerlint.formats.solution_docs import SolutionDocs
from ledgerlint.formats.solutions import Solutions
from ledgerlint.formats.toolkit import Toolkit
from ledgerlint.ledger import Format

BUILT_IN: tuple[Format, ...] = (
    Facts(),
    Solutions(),
    Monthly(),
    SolutionDocs(),
    MemoryTree(),
    Okf(),
    ClaudeMemory(),
    Toolkit(),
)
