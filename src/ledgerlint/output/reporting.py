"""Choosing the form of a report."""

from collections.abc import Callable

from ledgerlint.model import Report
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.output.text import print_report

FORMATS = ("text", "json", "github", "sarif", "gitlab")


def show(report: Report, shown: Callable[[str], str], form: str = "text", verbose: bool = False) -> None:
    if form == "text":
        print_report(report, shown, Terminal(), verbose)
    elif form == "github":
        from ledgerlint.output.github import print_annotations

        print_annotations(report)
    else:
        from ledgerlint.output import machine

        print_json({"json": machine.as_json, "sarif": machine.as_sarif, "gitlab": machine.as_gitlab}[form](report))
