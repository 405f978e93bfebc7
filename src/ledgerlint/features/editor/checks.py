"""Checking the text of one file as it is typed.

`check_afresh` looks at git and the disk. `check_again` takes both from an earlier check, so that a keystroke pays
only for the text that changed.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ledgerlint import rules
from ledgerlint.engine.checking import check_workspace
from ledgerlint.engine.places import is_project, places_around
from ledgerlint.engine.workspaces import open_workspace
from ledgerlint.features.editor.spans import carried_over
from ledgerlint.features.touched import has_ledger_file
from ledgerlint.ledger.rule import Reads
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.encoding import decode
from ledgerlint.markdown.suppressions import read_suppressions
from ledgerlint.model import SILENT, Finding, Unreadable
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request, Selection
from ledgerlint.rules.suppressions import split_suppressed

HISTORY_RULES = tuple(rule.id for rule in rules.FOR_LEDGERS if Reads.HISTORY in rule.reads)
"""These search the source code and git's log, which takes too long for a keystroke."""
WITHOUT_HISTORY = Selection(ignore=HISTORY_RULES)


class Checked(NamedTuple):
    """One text of a file. All that stems from one `check_afresh` must be used by one thread at a time."""

    path: str
    text: str
    """As the editor has it."""
    findings: list[Finding]
    """Those in this file, masked. Their fixes and marks are not."""
    workspace: Workspace
    opened: Workspace
    """As `check_afresh` left it, with the other files parsed."""
    is_ledger_file: bool

    @property
    def document(self) -> Document:
        return self.workspace.document(self.path)


def check_afresh(repository: Repository, text: str, texts: Mapping[str, str], with_history: bool) -> Checked | None:
    """Check the file that the repository names. `texts` has all that the editor has open, by absolute path.

    None if no text could make it a ledger's file.
    """
    (path,) = repository.named
    if not has_ledger_file(repository.disk, [path]) or ".git" in path.split("/") or not _has_bounds(repository):
        return None
    repository.unsaved = _unsaved(repository, texts)
    workspace = open_workspace(repository, Request((path,)), places_around(repository, path))
    # A check of unsaved text also parses the saved one, which should outlast the keystrokes.
    workspace = replace(workspace, parse=lru_cache(maxsize=4)(Document))
    return _checked(path, text, workspace, workspace, Selection() if with_history else WITHOUT_HISTORY)


def check_again(earlier: Checked, text: str, fixing: bool = False) -> Checked:
    """Check another text of the file. What history showed stays, where its words were not touched.

    With `fixing`, the fixes are worked out in full, so that they can be applied.
    """
    workspace = earlier.opened.with_files({earlier.path: text.encode(errors="replace")})
    workspace = workspace.with_run(scope=earlier.opened.run.scope, fixing=fixing)
    checked = _checked(earlier.path, text, workspace, earlier.opened, WITHOUT_HISTORY)
    from_history = [finding for finding in earlier.findings if finding.rule in HISTORY_RULES]
    if not from_history or not checked.is_ledger_file:
        return checked
    carried = carried_over(from_history, earlier.document, checked.document)
    unsuppressed, _ = split_suppressed(read_suppressions(checked.document), carried)
    return checked._replace(findings=sorted([*checked.findings, *unsuppressed], key=lambda f: (f.line, f.column)))


def _checked(path: str, text: str, workspace: Workspace, opened: Workspace, selection: Selection) -> Checked:
    report = check_workspace(workspace, selection)
    findings = [finding for finding in report.findings if finding.path == path and finding.severity != SILENT]
    return Checked(path, text, findings, workspace, opened, bool(report.ledgers))


def _has_bounds(repository: Repository) -> bool:
    """Without git, a stray note would have its whole folder listed, and that may be a home folder."""
    marks = ("ledgerlint.toml", "MEMORY.md")
    return repository.git is not None or any(map(repository.disk.exists, marks)) or is_project(Path(repository.root))


def _unsaved(repository: Repository, texts: Mapping[str, str]) -> dict[str, str]:
    """The notes among `texts` that differ from the disk, by their path from the root."""
    found = {}
    for absolute, text in texts.items():
        folder, name = os.path.split(absolute)
        path = repository.relative(os.path.join(os.path.realpath(folder), name))
        is_note = not path.startswith("../") and has_ledger_file(repository.disk, [path])
        if is_note and not _is_saved(repository, path, text):
            found[path] = text
    return found


def _is_saved(repository: Repository, path: str, text: str) -> bool:
    with suppress(Unreadable):
        saved = repository.disk.read(path)
        return saved is not None and decode(saved) == decode(text.encode(errors="replace"))
    return False
