"""All the proposals for a repository."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from ledgerlint.editing.review.proposal import CLEAR, KEEP, Proposal, rewrite_of
from ledgerlint.engine.discovery import find_ledgers
from ledgerlint.engine.places import usual_places
from ledgerlint.engine.plan import Plan, Unwritable
from ledgerlint.engine.session import planning
from ledgerlint.features.review.rereading import doubtful_passages, stale_passages
from ledgerlint.formats.commands import commands_of
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.model import WouldLose
from ledgerlint.repo.disk import fingerprint
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.scope import EVERYTHING
from ledgerlint.request import Request

_MOST_DIFFS = 50
"""Each costs a pass over its files."""


def propose(repository: Repository, request: Request) -> list[tuple[Proposal, list[str]]]:
    """Each proposal, and for the first ones the diff. No lock is held."""
    with planning(repository, request, dry=True, even_if_ignored=usual_places(repository)) as plan:
        found = enumerate(proposals_for(plan.workspace))
        return [(proposal, _diff_of(plan, proposal) if index < _MOST_DIFFS else []) for index, proposal in found]


def proposals_for(workspace: Workspace, with_advice: bool = True) -> list[Proposal]:
    """Each is fit to be shown, and has an id in two parts: what it proposes, and the state of its files."""
    repeats: Counter[str] = Counter()
    fingerprint_of = cache(lambda path: fingerprint(workspace.snapshot.read(path)))
    found = []
    for proposal in _proposed(workspace, with_advice):
        files = sorted({*proposal.files, proposal.path} if proposal.line else ())
        title, *evidence = (workspace.secrets.shown(text, *files) for text in (proposal.title, *proposal.evidence))
        subject = ascii((proposal.action, proposal.path, title))
        repeats[subject] += 1
        state = ascii([*map(fingerprint_of, files), proposal.edits, proposal.deleted])
        name = f"{fingerprint(f'{subject}{repeats[subject]}'.encode())[:6]}-{fingerprint(state.encode())[:6]}"
        found.append(proposal._replace(id=name, title=title, evidence=tuple(evidence)))
    return sorted(found, key=_rank)


def _rank(proposal: Proposal) -> tuple[int, int]:
    """The most valuable first: what corrects a ledger, what spares its readers the most, advice, and what is fine."""
    if proposal.reorganisation:
        return 1, -proposal.reorganisation.saving
    if proposal.files and proposal.action != CLEAR:  # Clear waits behind Distil, whose evidence it deletes.
        return 0, 0
    return 3 if proposal.action == KEEP else 2, 0


def _proposed(workspace: Workspace, with_advice: bool) -> Iterator[Proposal]:
    ledgers = find_ledgers(workspace.with_run(scope=EVERYTHING))
    yield from stale_passages(workspace, ledgers)
    if with_advice:
        yield from doubtful_passages(workspace, ledgers)
    for ledger in ledgers:
        found = commands_of(ledger.format).proposals(ledger, workspace.history)
        yield from (proposal for proposal in found if workspace.run.scope.covers(proposal.path))


def _diff_of(plan: Plan, proposal: Proposal) -> list[str]:
    """A reorganisation has none here, as it would be twice as long as the text that moves."""
    if not proposal.files or proposal.action == CLEAR or proposal.reorganisation:
        return []
    try:
        return list(plan.then(rewrite_of(plan.workspace, [proposal])).write().diff)
    except (Unwritable, WouldLose) as error:
        return [str(error)]
