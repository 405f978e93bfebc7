"""`check` from a request to its report, loading no more of the program than the answer needs."""

from typing import TYPE_CHECKING

from ledgerlint.model import LedgerlintError, Report
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request, Selection

if TYPE_CHECKING:
    from ledgerlint.ledger.workspace import Workspace

NOTHING_STAGED = Report((), (), ("The commit touches no ledger.",))


def is_idle_commit(repository: Repository, request: Request) -> bool:
    if not request.staged or request.paths or request.since or repository.git is None:
        return False
    from ledgerlint.features.touched import may_concern_ledgers

    return not may_concern_ledgers(repository, request)


def run_check(repository: Repository, request: Request, selection: Selection) -> tuple[Report, "Workspace | None"]:
    """The report and, unless the commit concerns no ledger, the files that it is about."""
    with repository:
        if is_idle_commit(repository, request) and not (selection.select or selection.ignore):
            return NOTHING_STAGED, None
        from ledgerlint.engine.checking import check_workspace
        from ledgerlint.engine.presentation import without_raw_text
        from ledgerlint.engine.workspaces import open_workspace

        workspace = open_workspace(repository, request)
        report = with_questions(check_workspace(workspace, selection), workspace, request, selection)
        report = finished(report, repository, request)
        return report._replace(findings=tuple(without_raw_text(workspace, each) for each in report.findings)), workspace


def with_questions(report: Report, workspace: "Workspace", request: Request, selection: Selection) -> Report:
    """A check of a change also asks about the passages that it has probably made false."""
    from ledgerlint.features.reread import questions

    is_of_a_change = (
        request.staged or request.since or (workspace.git and workspace.run.base_commit != workspace.git.head)
    )
    if not is_of_a_change or selection.select or request.paths:
        return report
    return report._replace(reread=tuple(questions(workspace, report.findings)))


def finished(report: Report, repository: Repository, request: Request) -> Report:
    """The report as it is shown. One that found no ledger says why."""
    from ledgerlint.engine.checking import places_searched, visible

    report = visible(report)
    if report.ledgers or report.findings or report.reread:
        return report
    if request.staged:
        return NOTHING_STAGED
    if request.paths:
        raise LedgerlintError(f"no ledger in {', '.join(request.paths)}. Looked for: {places_searched()}.")
    note = f"No ledger found in {repository.root}. Looked for: {places_searched()}. `ledgerlint init` starts one."
    return report._replace(notes=(*report.notes, note))
