"""One thing that a review suggests."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ledgerlint.editing.reorganising.layout import Layout
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.text import splice
from ledgerlint.model import Cut, Edit, LedgerlintError, Rewrite, Why

KEEP, UPDATE, MERGE, RETIRE = "Keep", "Update", "Merge", "Retire"
DISTIL, CLEAR, SPLIT, GROUP = "Distil", "Clear", "Split", "Group"


class Reorganisation(NamedTuple):
    """Text to move. It is laid out anew when it is applied, as the proposals before it change the links in it."""

    lay_out: Callable[[Layout], None]
    files: tuple[str, ...]
    """Those that give or take text. Others may have a link that follows."""
    saving: int
    """About how many bytes less a reader loads to get at one subject."""


class Proposal(NamedTuple):
    action: str
    kind: str
    path: str
    line: int
    title: str
    evidence: tuple[str, ...]
    edits: tuple[Edit, ...] = ()
    deleted: tuple[str, ...] = ()
    id: str = ""
    cuts: tuple[Cut, ...] = ()
    """What applying it means to leave out."""
    reorganisation: Reorganisation | None = None
    merged_into: str = ""
    """The text of the entry that stays, which has the twins of the cuts that are copies."""

    @property
    def files(self) -> list[str]:
        """Those that applying it writes. Advice has none."""
        if self.reorganisation:
            return list(self.reorganisation.files)
        return list(dict.fromkeys([*(edit.path for edit in self.edits), *self.deleted]))


def rewrite_of(workspace: Workspace, proposals: Sequence[Proposal]) -> Rewrite:
    """The files as they would be. Text that two proposals add at one place goes in in their order."""
    by_file: dict[str, list[tuple[int, int, str]]] = {path: [] for each in proposals for path in each.files}
    for edit in (edit for proposal in proposals for edit in proposal.edits):
        by_file[edit.path].append(edit.in_text)
    cuts = [cut for proposal in proposals for cut in proposal.cuts]
    for path, edits in by_file.items():
        edits.sort(key=lambda edit: edit[:2])
        # Two entries may bring the same words to a third, which gets them once.
        counts = Counter(edits)
        cuts += [Cut(new.strip(), Why.COPY) for (_, _, new), count in counts.items() for _ in range(count - 1)]
        by_file[path] = list(counts)
        for one, other in pairwise(by_file[path]):
            if other[0] < one[1] and (one[2] or other[2]):
                raise LedgerlintError(f"two of these proposals change the same text in {path}. Apply one at a time.")
    deleted = {path for proposal in proposals for path in proposal.deleted}
    texts = {
        path: None if path in deleted else splice(workspace.document(path).text, edits)
        for path, edits in by_file.items()
    }
    return Rewrite(texts, tuple(cuts), waived=tuple(proposal.merged_into for proposal in proposals))
