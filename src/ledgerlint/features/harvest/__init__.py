"""`harvest`: list what waits to become a card, or stamp the harvest as done."""

from collections import Counter

from ledgerlint.editing.drafts import editable
from ledgerlint.engine.checking import check_workspace, visible
from ledgerlint.engine.places import site_of, usual_places
from ledgerlint.engine.session import planning
from ledgerlint.engine.write_checks import vetted
from ledgerlint.features.harvest import report as harvest_report
from ledgerlint.features.harvest.backlog import open_markers
from ledgerlint.features.harvest.report import Harvest, Promotion, Release
from ledgerlint.formats.toolkit import markers, toolkit_index
from ledgerlint.formats.toolkit.add_card import toolkit_ledger
from ledgerlint.formats.toolkit.add_marker import harvest_ledger
from ledgerlint.formats.toolkit.cards import CATEGORIES, DEPRECATED, UNCLASSIFIED, Card, read_card
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.model import LedgerlintError
from ledgerlint.repo import tags
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.scope import NOTHING
from ledgerlint.request import Request, Selection


def harvest(repository: Repository, done: bool, output: str = "", dry: bool = False) -> Harvest:
    """With `output`, the report is saved in that file. Raises Refused."""
    with planning(repository, Request(), dry or not done, usual_places(repository)) as plan:
        site = site_of(repository, plan.workspace)
        project, toolkit = harvest_ledger(site), toolkit_ledger(site)
        if done and not (project.roles or toolkit.roles):
            raise LedgerlintError("there are no markers and no toolkit here. `ledgerlint init toolkit` starts both.")
        index = toolkit_index.host_or_new(plan.workspace, toolkit.root)
        if index.exists:
            index = editable(toolkit, index.path)
        stamped = vetted(plan, toolkit_index.stamped(index)).plan if done else None
        found = _survey(project, toolkit, toolkit_index.last_harvest(index))
        found = found._replace(report=harvest_report.markdown(plan.workspace, found, done))
        if output and not dry:  # Before the stamp, after which the releases could not be listed again.
            harvest_report.save(output, found.report, is_final=done)
        return found._replace(written=stamped.write()) if stamped else found


def _survey(project: Ledger, toolkit: Ledger, last: str) -> Harvest:
    workspace, files = toolkit.workspace, toolkit.files("card")
    document = workspace.secrets.masked(project.path(markers.FILE))
    cards = list(map(read_card, toolkit.documents("card")))
    counts = {name: Counter(_maturity(card) for card in cards if card.category == name) for name in CATEGORIES}
    audit = visible(check_workspace(workspace.with_run(scope=NOTHING.widened(files)), Selection()))
    return Harvest(
        last_harvest=last,
        markers=sorted(open_markers(document), key=lambda marker: (*CATEGORIES, UNCLASSIFIED).index(marker.category)),
        closed=sum(marker.done for marker in markers.read_markers(document) if marker.text),
        releases=_releases(workspace, last),
        promotions=[
            Promotion(card.document.path, card.level.name, card.earned.name, len(card.projects))
            for card in cards
            if card.level and card.earned and card.level != DEPRECATED and card.earned.projects > card.level.projects
        ],
        cards={name: dict(count) for name, count in counts.items() if count},
        findings=[finding for finding in audit.findings if finding.path in files],
    )


def _maturity(card: Card) -> str:
    return card.level.name if card.level else "Unrated"


def _releases(workspace: Workspace, since: str) -> list[Release]:
    """Those after the last harvest. The first harvest starts at the latest one."""
    known = tags.newest_first(workspace.git) if workspace.git else []
    candidates = reversed(known if since else known[:1])
    return [Release(workspace.secrets.redact(tag.name), tag.date) for tag in candidates if tag.date > since]
