"""What waits in all the ledgers for someone to harvest or distil."""

from typing import NamedTuple

from ledgerlint.engine.discovery import find_ledgers
from ledgerlint.formats.facts import Facts
from ledgerlint.formats.facts.notes import OBSERVATIONS
from ledgerlint.formats.toolkit import Toolkit
from ledgerlint.formats.toolkit.markers import heading_for, read_markers
from ledgerlint.formats.toolkit.toolkit_index import last_harvest
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.model import plural
from ledgerlint.repo import paths
from ledgerlint.repo.snapshot import ON_DISK

_OBSERVATIONS_TO_DISTIL = 40


class OpenMarker(NamedTuple):
    category: str
    text: str
    path: str
    line: int


class Backlog(NamedTuple):
    markers: list[OpenMarker]
    last_harvest: str
    is_harvested: bool
    """A release calls for a harvest."""
    reminders: list[str]


def read_backlog(workspace: Workspace) -> Backlog:
    ledgers = find_ledgers(workspace)
    toolkits = [ledger for ledger in ledgers if ledger.format.kind == Toolkit.kind]
    markers = (marker for each in toolkits for file in each.documents("markers") for marker in open_markers(file))
    shown = [marker._replace(category=heading_for(marker.category)) for marker in markers]
    last = max((last_harvest(index) for each in toolkits for index in each.documents("index")), default="")
    return Backlog(shown, last, bool(toolkits), _reminders(workspace, ledgers))


def open_markers(document: Document) -> list[OpenMarker]:
    waiting = (marker for marker in read_markers(document) if marker.text and not marker.done)
    return [OpenMarker(each.category, each.text, document.path, document.position(each.start)[0]) for each in waiting]


def _reminders(workspace: Workspace, ledgers: list[Ledger]) -> list[str]:
    """git ignores the observations, so they are read from the disk."""
    roots = {Facts.home, *(ledger.root for ledger in ledgers if ledger.format.kind == Facts.kind)}
    count = sum(workspace.version(paths.join(root, OBSERVATIONS), ON_DISK).line_count for root in roots)
    if count < _OBSERVATIONS_TO_DISTIL:
        return []
    return [f"{plural(count, 'observation')} wait to be distilled. Run `ledgerlint review`."]
