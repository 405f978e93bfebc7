"""The report for people."""

from collections.abc import Callable, Sequence

from ledgerlint.model import ERROR, Finding, Report, plural
from ledgerlint.output.messages import runnable
from ledgerlint.output.terminal import Terminal

ASKED = "Is this still true?"
_SHOWN_A_RULE = 5
_FEW = 10
"""With more warnings than this, each takes one line and a rule's advice is given once."""
_NAMED_LEDGERS = 4


def print_report(report: Report, shown: Callable[[str], str], terminal: Terminal, verbose: bool = False) -> None:
    """Conflicts come first, as other findings may only follow from them. Errors come last, next to the prompt."""
    conflicts = [finding for finding in report.findings if finding.rule == "conflict-marker"]
    others = [finding for finding in report.findings if finding.rule != "conflict-marker"]
    errors = [finding for finding in others if finding.severity == ERROR]
    by_rule: dict[str, list[Finding]] = {}
    for finding in others:
        if finding.severity != ERROR:
            by_rule.setdefault(finding.rule, []).append(finding)
    staged = report.staged and report.tier > 0  # After a commit that passes, nothing is staged any more.
    in_full = verbose or sum(min(len(some), _SHOWN_A_RULE) for some in by_rule.values()) <= _FEW
    _print_findings(conflicts, shown, terminal, True, staged)
    print_questions(report, shown, terminal)
    for rule, warnings in sorted(by_rule.items()):
        listed = warnings if verbose or len(others) <= _FEW else warnings[:_SHOWN_A_RULE]
        _print_findings(listed, shown, terminal, in_full, staged)
        if len(listed) < len(warnings):
            terminal.line((f"    and {len(warnings) - len(listed):,} more of {rule}; --verbose lists them", "dim"))
    _print_findings(errors, shown, terminal, True, staged)
    for note in report.notes:
        terminal.line(runnable(note))
    if report.inherited:
        terminal.line((inherited_line(report), "dim"))
    if report.ledgers or report.findings:
        terminal.line((summary(report, shown), "bold"))


def print_questions(report: Report, shown: Callable[[str], str], terminal: Terminal) -> None:
    for question in report.reread:
        terminal.line((f"{shown(question.path)}:{question.line}", "bold"), ": ", (ASKED, "cyan"), f" {question.why}")
        terminal.line((f"    | {question.text}", "dim"))


def print_briefly(findings: Sequence[Finding], shown: Callable[[str], str], terminal: Terminal) -> None:
    """The first few, without the advice to run `fix`, which cannot mend a text that was never written."""
    listed = [finding._replace(fix=None, excerpt="") for finding in findings[:_FEW]]
    _print_findings(listed, shown, terminal, True, False)
    if len(findings) > _FEW:
        terminal.line(f"and {len(findings) - _FEW:,} more")


def _print_findings(
    findings: Sequence[Finding], shown: Callable[[str], str], terminal: Terminal, in_full: bool, staged: bool
) -> None:
    for index, finding in enumerate(findings):
        place = f"{shown(finding.path)}:{finding.line}:{finding.column}"
        rule = (finding.rule, "red" if finding.severity == ERROR else "yellow")
        terminal.line((place, "bold"), ": ", rule, " ", finding.message, (f" [{finding.severity}]", "dim"))
        if in_full and finding.excerpt:
            terminal.line((f"    | {finding.excerpt}", "dim"))
        following = findings[index + 1] if index + 1 < len(findings) else None
        said_next = following is not None and (not in_full or advice(following) == advice(finding))
        if advice(finding) and not said_next:
            terminal.line((f"    {runnable(advice(finding, staged))}", "cyan"))


def advice(finding: Finding, staged: bool = False) -> str:
    """In a commit, a plain `fix` would also take in drafts, and would leave its work unstaged."""
    command = "ledgerlint fix --staged --add" if staged else "ledgerlint fix"
    if finding.fix is None:
        return finding.hint
    return f"Run `{command}`." if finding.fix.safe else f"{finding.hint} `{command} --unsafe` can do it.".strip()


def inherited_line(report: Report) -> str:
    faults = "1 fault was" if report.inherited == 1 else f"{report.inherited:,} faults were"
    return runnable(f"{faults} there before this change. `ledgerlint check` lists them.")


def summary(report: Report, shown: Callable[[str], str] = str) -> str:
    errors = sum(finding.severity == ERROR for finding in report.findings)
    counts = [(errors, "error"), (len(report.findings) - errors, "warning")]
    found = " and ".join(plural(count, noun) for count, noun in counts if count) or (
        "No new findings" if report.inherited else "No findings"
    )
    names = [f"{ledger.kind} at {shown(ledger.root)}" for ledger in report.ledgers]
    more = [f"{len(names) - _NAMED_LEDGERS} more"] if len(names) > _NAMED_LEDGERS else []
    files = plural(sum(ledger.files for ledger in report.ledgers), "file")
    text = f"{found} in {files}" + (f" ({', '.join(names[:_NAMED_LEDGERS] + more)})." if names else ".")
    if report.holding and not report.findings:
        text += f" {plural(report.holding, 'claim')} about the code {'holds' if report.holding == 1 else 'hold'}."
    if fixable := sum(finding.fixable for finding in report.findings):
        text += f" {fixable:,} fixable."
    # A hook runner turns exit code 2 into 1, so the words must carry it.
    if report.tier == 2:
        text += " Refused to regenerate: hand-written text would be lost (exit 2)."
    return text
