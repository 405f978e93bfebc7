"""All that the report says, gathered from a workspace."""

from collections import Counter
from typing import NamedTuple

from ledgerlint.engine.checking import check_workspace
from ledgerlint.engine.discovery import find_ledgers
from ledgerlint.engine.known_secrets import learn_all_secrets
from ledgerlint.engine.workspaces import open_workspace
from ledgerlint.features.check import finished
from ledgerlint.features.harvest.backlog import read_backlog
from ledgerlint.features.report.prose import inline_html
from ledgerlint.ledger.format import Load
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.plain import shorten
from ledgerlint.markdown.printable import printable
from ledgerlint.model import Finding, Report
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request, Selection

DUPLICATE = "duplicate-entry"
_TITLE_LENGTH = 160


class File(NamedTuple):
    path: str
    lines: int
    size: int
    load: Load | None
    """Of its caps, the one that it fills most."""
    description_html: str
    findings: int


class Survey:
    """Its texts are screened, and not yet escaped. Only the text of a marker is HTML already."""

    def __init__(self, repository: Repository, request: Request) -> None:
        self._workspace = workspace = open_workspace(repository, request)
        report = finished(check_workspace(workspace, Selection()), repository, request)
        ledgers, covers = find_ledgers(workspace), workspace.run.scope.covers
        owners = {path: ledger for ledger in ledgers for path in ledger.roles if covers(path)}
        counts = Counter(finding.path for finding in report.findings)
        learn_all_secrets(workspace)
        self.name = self._screen(workspace.name)
        self.commit = (workspace.git.head or "")[:12] if workspace.git else ""
        self.report = self._screened(report, owners)
        self.files = [self._file(owners[path], path, counts[path]) for path in sorted(owners)]
        self.markers = [
            marker._replace(path=self._screen(marker.path), text=self._html(marker.text, marker.path))
            for marker in read_backlog(workspace).markers
            if covers(marker.path)
        ]

    def findings_of(self, *rules: str) -> list[Finding]:
        return [finding for finding in self.report.findings if finding.rule in rules]

    def _screen(self, text: str, *taken_from: str) -> str:
        return printable(self._workspace.secrets.shown(text, *taken_from))

    def _html(self, markdown: str, path: str) -> str:
        return inline_html(markdown, lambda text: self._screen(text, path))

    def _screened(self, report: Report, owners: dict[str, Ledger]) -> Report:
        """The engine masks what a message quotes, but not the names of files. Only a duplicate keeps an excerpt."""
        screen = self._screen
        repeating = {finding.path for finding in report.findings if finding.rule == DUPLICATE} & owners.keys()
        titles = {
            (DUPLICATE, path, owners[path].document(path).position(entry.start)[0]): entry.title
            for path in repeating
            for entry in owners[path].entries(path)
        }

        def screened(finding: Finding) -> Finding:
            title = titles.get((finding.rule, finding.path, finding.line), "")
            excerpt = title and shorten(screen(title, finding.path), _TITLE_LENGTH)
            return finding._replace(path=screen(finding.path), message=screen(finding.message), excerpt=excerpt)

        return report._replace(
            ledgers=tuple(ledger._replace(root=screen(ledger.root)) for ledger in report.ledgers),
            findings=tuple(map(screened, report.findings)),
            # The page is passed around, so it does not say where this clone is.
            notes=tuple(screen(note.replace(f" in {self._workspace.root}.", ".")) for note in report.notes),
        )

    def _file(self, ledger: Ledger, path: str, findings: int) -> File:
        document, cap, load = ledger.document(path), ledger.roles[path].cap, None
        if cap and not document.problem:
            loads = (Load(document.line_count, cap, "lines"), *ledger.format.loads(ledger, document))
            load = max(loads, key=lambda load: load.share)
        description = self._html(_description(self._workspace, path), path)
        return File(self._screen(path), document.line_count, document.size, load, description, findings)


def _description(workspace: Workspace, path: str) -> str:
    """A file is redacted whole, because the lines around a value may be what gives it away."""
    document = workspace.document(path)
    if workspace.secrets.found_in(path):
        document = Document(path, workspace.secrets.redact(document.text))
    described = document.field("description") or document.field("title")
    return described or next((heading.text for heading in document.outline.headings if heading.level == 1), "")
