"""An index as it should be, and what can keep it from being written."""

from typing import NamedTuple

from ledgerlint.ledger.workspace import Workspace
from ledgerlint.model import Cut, Fault


class Loss(NamedTuple):
    """Hand-written text that regenerating would drop."""

    category: str
    offset: int
    message: str
    mark: str
    """What identifies it, also after its row has been edited."""


class Index(NamedTuple):
    """A generated file as it should be. With losses it is not written."""

    path: str
    text: str
    losses: tuple[Loss, ...] = ()
    stuck: Fault | None = None
    """Drift that only the user can mend."""
    cuts: tuple[Cut, ...] = ()
    """What `text` means to leave out of the file. Text that someone may have typed is REPLACED."""
    broken_rows: tuple[Fault, ...] = ()
    """Rows that fab writes in a way that does not work. They are no drift, since fab would put them back."""


def git_had(workspace: Workspace, path: str) -> bool:
    """Whether git shows a missing file, so that its row is only out of date."""
    return any(version.exists for version in workspace.last_versions(path))


def undecidable_row(workspace: Workspace, offset: int) -> Fault | None:
    """For a row whose file git does not show, in a clone where git may have had it all the same."""
    if workspace.git is not None and workspace.git.lacks_trees:
        message = "the file of this row is gone, and a treeless clone cannot tell if the row is hand-written"
        return Fault(offset, message, "Delete the row, or run `ledgerlint fix` in a full clone.")
    if workspace.history is None or not workspace.history.boundary:
        return None
    message = "the file of this row is gone, and a shallow clone cannot tell if the row is hand-written"
    return Fault(offset, message, "Delete the row, or run `git fetch --unshallow` and then `ledgerlint fix`.")


def swallowed(offset: int) -> Fault:
    message = "the index is out of date, and new rows would land in a block that is never closed"
    return Fault(offset, message, "Close the code block or comment, then run `ledgerlint fix`.")
