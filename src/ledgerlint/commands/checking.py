"""The body of `check`, apart from its options, so that it can run without click."""

from ledgerlint import runs
from ledgerlint.output.progress import progress
from ledgerlint.output.reporting import show
from ledgerlint.request import Request, Selection


def check(request: Request, selection: Selection, form: str = "text", verbose: bool = False) -> int:
    with progress() as advance:
        repository, report = runs.check(request, selection, advance)
    show(report, repository.shown, form, verbose)
    return report.tier
