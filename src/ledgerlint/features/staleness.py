"""How far the notes can be trusted, for the commands that show them."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from ledgerlint.claims.reread.passages import Passage, read_passages
from ledgerlint.engine.discovery import find_ledgers
from ledgerlint.engine.presentation import presented
from ledgerlint.engine.runner import run_rules
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.model import Finding
from ledgerlint.repo.scope import NOTHING
from ledgerlint.request import Selection
from ledgerlint.settings import STALE_IDS


def stale_findings(workspace: Workspace, files: Collection[str]) -> list[Finding]:
    """What the stale rules find in these files, under the settings and suppressions of `check`. It is masked."""
    narrowed = workspace.with_run(scope=NOTHING.widened(files))
    ledgers = find_ledgers(narrowed) if files else []
    found = [finding for ledger in ledgers for finding in run_rules(ledger, Selection(STALE_IDS))]
    return presented(workspace, sorted(found, key=lambda finding: (finding.path, finding.line, finding.column)))


def marks(findings: Iterable[Finding], path: str, first_line: int, last_line: int) -> list[str]:
    """The messages of those findings that are in one passage."""
    return list(dict.fromkeys(f.message for f in findings if f.path == path and first_line <= f.line <= last_line))


def passages_in(document: Document) -> Iterator[Passage]:
    return read_passages(document.path, document.text.encode(errors="surrogateescape"))


def passages_with(workspace: Workspace, findings: Iterable[Finding]) -> Iterator[tuple[Passage, list[Finding]]]:
    """Each passage that has some of the findings, with those. Give them in the order of their files."""
    for path, some in groupby(findings, lambda finding: finding.path):
        in_file = list(some)
        for passage in passages_in(workspace.document(path)):
            if own := [finding for finding in in_file if passage.line <= finding.line <= passage.end_line]:
                yield passage, own
