"""`fix`, `index` and `init`: plan the changes, and write them or give their diff."""

from typing import NamedTuple

from ledgerlint.engine.checking import check_workspace
from ledgerlint.engine.discovery import installed_formats, require_known
from ledgerlint.engine.fixer import GENERATORS, fix
from ledgerlint.engine.places import start_ledger, usual_root
from ledgerlint.engine.session import planning
from ledgerlint.features.check import finished
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.model import Finding, LedgerlintError, Report, Written
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request, Selection
from ledgerlint.rules.drift import index_drift


class Fixed(NamedTuple):
    report: Report
    """What is left."""
    workspace: Workspace
    """The files that the report is about."""
    written: Written
    fixed: tuple[Finding, ...]


def run_fix(
    repository: Repository,
    request: Request,
    selection: Selection,
    *,
    unsafe: bool = False,
    dry: bool = False,
    staging: bool = False,
) -> Fixed:
    with planning(repository, request, dry) as plan:
        outcome = fix(plan.staging() if staging else plan, selection, unsafe)
        report = finished(outcome.report, repository, request)
        return Fixed(report, outcome.plan.workspace, outcome.plan.write(), outcome.fixed)


def run_index(
    repository: Repository, request: Request, checking: bool, dry: bool, rebuild_logs: bool
) -> tuple[Report, Written]:
    """With `checking` or `dry`, nothing is written, and the report has the drift that is left."""
    with planning(repository, request, checking or dry) as plan:
        plan, written = plan.with_run(rebuild_logs=rebuild_logs), Written()
        if dry or not checking:
            outcome = fix(plan, Selection(), only=GENERATORS)
            report, written = outcome.report, outcome.plan.write()
        if dry or checking:
            report = check_workspace(plan.workspace, Selection())
    report = finished(report, repository, request)
    if not report.ledgers:
        raise LedgerlintError("there is no ledger here. `ledgerlint init memory-tree` starts one.")
    return report, written


def run_init(repository: Repository, kind: str, dry: bool) -> tuple[str, Written]:
    """The root of the ledger, and the files that it lacked."""
    formats = {known.kind: known for known in installed_formats()}
    if not kind:
        startable = sorted(name for name, known in formats.items() if not known.external)
        raise LedgerlintError(f"name the kind of ledger to start: {', '.join(startable)}.")
    require_known([kind], formats, "kind of ledger")
    if formats[kind].external:
        raise LedgerlintError(f"{kind} need no start. ledgerlint finds them in {formats[kind].home}.")
    root = usual_root(repository, formats[kind])
    with planning(repository, Request(), dry, even_if_ignored=[root]) as plan:
        plan = plan.with_run(named=(*plan.workspace.run.named, root))
        started = start_ledger(plan, formats[kind], root)
        return root, fix(started, Selection((index_drift.id,))).plan.write() if started.writes else Written()
