"""The faults that an agent's edit brought into a ledger, as `check` prints them."""

import io
import os
from collections.abc import Sequence

from ledgerlint.engine.checking import check_workspace, visible
from ledgerlint.engine.workspaces import open_workspace
from ledgerlint.output.terminal import Terminal
from ledgerlint.output.text import inherited_line, print_report
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request, Selection


def after_ledger_edit(files: Sequence[str]) -> tuple[list[str], bool]:
    """The lines to show, and whether they would stop a commit. The files are in one repository."""
    with Repository(files) as repository:
        if repository.git is None and not _may_be_a_ledger(repository, files[0]):
            return [], False
        workspace = open_workspace(repository, Request(tuple(files), new_only=True))
        workspace = workspace.with_run(named=())  # Editing a fixture does not make it a ledger.
        report = visible(check_workspace(workspace, Selection()))
    if not report.findings:
        return [inherited_line(report)] if report.inherited else [], False
    printed = io.StringIO()
    print_report(report, repository.shown, Terminal(printed, colour=False))
    return printed.getvalue().split("\n")[:-1], bool(report.tier)


def _may_be_a_ledger(repository: Repository, file: str) -> bool:
    """Outside git a check lists the whole folder, which a stray note in a large one must not set off."""
    folder = os.path.dirname(os.path.realpath(file))
    return folder != repository.root or any(map(repository.disk.exists, ("MEMORY.md", "ledgerlint.toml")))
