"""Telling what a fixing command did."""

from collections import Counter
from collections.abc import Callable, Sequence

from ledgerlint.model import Finding, plural
from ledgerlint.output.terminal import Terminal

_MOST_LISTED = 25


def print_written(
    paths: Sequence[str], fixed: Sequence[Finding], shown: Callable[[str], str], terminal: Terminal
) -> None:
    rules: dict[str, Counter[str]] = {}
    for finding in fixed:
        rules.setdefault(finding.path, Counter())[finding.rule] += 1
    for path in paths[:_MOST_LISTED]:
        why = ", ".join(
            rule if count == 1 else f"{rule} ×{count}" for rule, count in rules.get(path, Counter()).items()
        )
        terminal.line(("Wrote ", "green"), shown(path), f" ({why})" if why else "")
    if len(paths) > _MOST_LISTED:
        terminal.line(f"and {plural(len(paths) - _MOST_LISTED, 'more file')}")
    for finding in fixed:
        if finding.rule == "secret" and finding.kind == "committed":
            terminal.line((f"{shown(finding.path)}:{finding.line}: redacted {finding.message}", "red"))
