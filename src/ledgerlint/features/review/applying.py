"""Writing the proposals that were picked, and retiring entries by name."""

from collections.abc import Sequence

from ledgerlint.editing.review.entries import retirement
from ledgerlint.editing.review.proposal import CLEAR, KEEP, MERGE, RETIRE, SPLIT, UPDATE, Proposal, rewrite_of
from ledgerlint.engine.discovery import find_ledgers
from ledgerlint.engine.places import usual_places
from ledgerlint.engine.plan import Plan
from ledgerlint.engine.session import planning
from ledgerlint.engine.write_checks import vetted
from ledgerlint.features.read_write import Stale
from ledgerlint.features.reorganise import reorganised
from ledgerlint.features.review import proposals_for
from ledgerlint.model import LedgerlintError, Why, Written
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request

ALL = "all"
APPLICABLE = (UPDATE, MERGE, RETIRE, CLEAR, SPLIT)
_MOST_ROUNDS = 20


def apply(
    repository: Repository, request: Request, picks: Sequence[str], retired: Sequence[str] = (), dry: bool = False
) -> tuple[list[Proposal], Written]:
    """Each pick is an id, an action or `all`. `retired` names entries. Raises Stale and Refused."""
    with planning(repository, request, dry, usual_places(repository)) as plan:
        ids = [pick for pick in picks if pick not in (ALL, *APPLICABLE)]
        applied = _with_ids(proposals_for(plan.workspace), ids) if ids else []
        applied += [_shown(retirement(find_ledgers(plan.workspace), name)) for name in dict.fromkeys(retired)]
        plan = _applied(plan, applied)
        for action in (action for action in APPLICABLE if action in picks or ALL in picks):
            # Proposals that change the same text wait for the next round, in which they are made anew.
            for _ in range(_MOST_ROUNDS):
                current = proposals_for(plan.workspace, with_advice=False)
                batch = _compatible([_shown(each) for each in current if each.action == action and each.files])
                if not batch:
                    break
                plan, applied = _applied(plan, batch), applied + batch
        return applied, plan.write()


def _applied(plan: Plan, proposals: Sequence[Proposal]) -> Plan:
    step = rewrite_of(plan.workspace, [proposal for proposal in proposals if not proposal.reorganisation])
    if step.texts:
        plan = vetted(plan, step, tolerated=("line-cap",)).plan
    for proposal in proposals:
        if proposal.reorganisation:
            plan = reorganised(plan, proposal.reorganisation.lay_out).plan
    return plan.with_run(scope=plan.original.run.scope)


def _shown(proposal: Proposal) -> Proposal:
    """Who retires an entry by its name or its action has not seen its text, so that is printed."""
    if proposal.action != RETIRE:
        return proposal
    return proposal._replace(cuts=tuple(cut._replace(why=Why.REPLACED) for cut in proposal.cuts))


def _compatible(proposals: list[Proposal]) -> list[Proposal]:
    """As many as can be applied together: no two of them merge into the same entry."""
    return list({proposal.merged_into or index: proposal for index, proposal in enumerate(proposals)}.values())


def _with_ids(current: list[Proposal], ids: Sequence[str]) -> list[Proposal]:
    by_id, found = {proposal.id: proposal for proposal in current}, []
    for name in dict.fromkeys(ids):
        proposal = by_id.get(name)
        if proposal is None:
            gone = f"Proposal {name} no longer stands: it was applied, or its file has changed since."
            raise Stale(f"{gone} Nothing was written; run `ledgerlint review` again.")
        if not proposal.files and proposal.action != KEEP:
            raise LedgerlintError(
                f"{name} is advice ({proposal.action}), which must be done by hand. Nothing was written."
            )
        found.append(proposal)
    return found
