"""What one run is asked to do: which files, against which base, and in which mode."""

from typing import NamedTuple

from ledgerlint.repo.changes import Changes
from ledgerlint.repo.scope import EVERYTHING, Scope


class Run(NamedTuple):
    scope: Scope = EVERYTHING
    named: tuple[str, ...] = ()
    """The folders that the user pointed at. A fixture or template among them is a ledger like any other."""
    adopted: frozenset[str] = frozenset()
    """The keys of ledgers that need no marks in this run, as under `migrate PATH`."""
    affected_files: frozenset[str] = frozenset()
    """Files that the commit does not touch, but in which it may have caused a finding."""
    clues: frozenset[str] | None = None
    """The notes' words for what the commit takes out or alters, if those have been worked out."""

    bases: tuple[Changes, ...] = ()
    """The changes from each base to the snapshot. A merge has two bases."""
    base_commit: str | None = None
    """The first of those bases."""
    no_base_because: str = ""
    is_base_assumed: bool = False
    """CI named no base, so what the base has may have come with this very push."""

    new_only: bool = False
    """Findings that the base already had are counted, and not reported."""
    committing: bool = False
    """The snapshot is git's index, and the run reports only what the commit touches or causes."""
    is_past: bool = False
    """The snapshot is a base, checked only to tell old findings from new."""
    fixing: bool = False
    """Fixes will be applied, so they must be worked out in full."""
    catch_up: bool = True
    """Logs are compared with past commits, and not only with the one in progress."""
    rebuild_logs: bool = False
