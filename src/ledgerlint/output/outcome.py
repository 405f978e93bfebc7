"""Telling which files were written."""

from collections import Counter
from collections.abc import Callable, Sequence

from ledgerlint.model import Cut, Finding, Written, plural
from ledgerlint.output.terminal import Terminal
from ledgerlint.rules.sensitive import secret

_MOST_LISTED = 25


def print_written(
    written: Written, shown: Callable[[str], str], terminal: Terminal, fixed: Sequence[Finding] = ()
) -> None:
    if written.diff:
        terminal.diff(written.diff)
        return
    rules: dict[str, Counter[str]] = {}
    for finding in fixed:
        rules.setdefault(finding.path, Counter())[finding.rule] += 1
    for path in written.paths[:_MOST_LISTED]:
        why = ", ".join(
            rule if count == 1 else f"{rule} ×{count}" for rule, count in rules.get(path, Counter()).items()
        )
        terminal.line(("Wrote ", "green"), shown(path), f" ({why})" if why else "")
    if len(written.paths) > _MOST_LISTED:
        terminal.line(f"and {plural(len(written.paths) - _MOST_LISTED, 'more file')}")
    print_replaced(written.replaced, shown, terminal)
    for finding in fixed:
        if finding.rule == secret.id and finding.fault.kind == "committed":
            terminal.line((f"{shown(finding.path)}:{finding.line}: redacted {finding.message}", "red"))


def print_replaced(replaced: Sequence[Cut], shown: Callable[[str], str], terminal: Terminal) -> None:
    """All of it, at any length, since this may be the last place where the text can be seen."""
    for index, cut in enumerate(replaced):
        if not index or cut.path != replaced[index - 1].path:
            terminal.line((f"Replaced in {shown(cut.path)}:", "yellow"))
        for line in cut.text.split("\n"):
            terminal.line(f"    | {line}".rstrip())


def written_as_json(written: Written) -> dict[str, object]:
    replaced = [{"path": cut.path, "text": cut.text} for cut in written.replaced]
    return {"written": written.paths, "replaced": replaced, "diff": "\n".join(written.diff)}
