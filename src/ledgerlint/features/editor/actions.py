"""The changes that an editor offers for a file: fix a finding, fix all, suppress a finding.

Each changes that one file. An editor saves files one by one, so text that moved to a second one could be lost.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from ledgerlint.engine import fixer
from ledgerlint.engine.plan import Plan, Unwritable
from ledgerlint.features.editor.checks import WITHOUT_HISTORY, Checked, check_again
from ledgerlint.features.editor.comments import with_comment
from ledgerlint.features.editor.spans import difference, findings_in
from ledgerlint.markdown.document import Document
from ledgerlint.model import Cut, Edit, Finding, Fix, Rewrite, Why, WouldLose

_MOST_FINDINGS = 10
"""Each suppression is tried out with a check, so a large selection gets actions for only so many."""


class Action(NamedTuple):
    title: str
    edits: list[Edit]
    finding: Finding | None = None
    is_preferred: bool = False


def quick_fixes(checked: Checked, start: int, end: int) -> list[Action]:
    """The fixes, and then the suppressions, for the findings on the lines of a span."""
    document = checked.document
    start, end = document.line_span(document.position(start)[0])[0], document.line_span(document.position(end)[0])[1]
    if not any(findings_in(document, checked.findings, start, end)):
        return []
    checked = check_again(checked, document.text, fixing=True)
    findings = list(findings_in(document, checked.findings, start, end))[:_MOST_FINDINGS]
    one_a_line = {(finding.rule, finding.line): finding for finding in findings}.values()
    actions = [*(_fix(checked, each) for each in findings), *(_suppression(checked, each) for each in one_a_line)]
    return [action for action in actions if action]


def fix_all(checked: Checked) -> Action | None:
    """What `ledgerlint fix` would do within the file. It may run on saving, so it drops nothing that must be shown."""

    def is_allowed(fix: Fix) -> bool:
        return _stays_in(fix, checked.path) and not any(cut.why is Why.REPLACED for cut in fix.cuts)

    if not any(finding.fixable for finding in checked.findings):
        return None
    try:
        outcome = fixer.fix(_plan(checked), WITHOUT_HISTORY, allows=is_allowed)
    except WouldLose:
        return None
    edits = _edits_to(checked, outcome.plan.workspace.document(checked.path).text)
    return Action("Fix all that ledgerlint can in this file", edits) if edits else None


def _fix(checked: Checked, finding: Finding) -> Action | None:
    fix = finding.fix
    if fix is None or not _stays_in(fix, checked.path):
        return None
    edits = _guarded(checked, checked.document.edited(fix.edits), fix.cuts)
    title = f"Fix {finding.rule}: {finding.message}" if fix.safe else f"Fix {finding.rule} (unsafe): {finding.message}"
    return Action(title, edits, finding, is_preferred=fix.safe) if edits else None


def _suppression(checked: Checked, finding: Finding) -> Action | None:
    for where, text in with_comment(checked.document, finding):
        if _silences(checked, text, finding) and (edits := _guarded(checked, text, ())):
            return Action(f"Suppress {finding.rule} {where}", edits, finding)
    return None


def _silences(checked: Checked, text: str, finding: Finding) -> bool:
    """A comment has no effect in some places, and in others it brings a fault of its own."""
    after = check_again(checked, text)
    before, left = (Counter(each.rule for each in side.findings) for side in (checked, after))
    return after.is_ledger_file and left[finding.rule] < before[finding.rule] and not left - before


def _stays_in(fix: Fix, path: str) -> bool:
    return all(edit.path == path for edit in fix.edits)


def _plan(checked: Checked) -> Plan:
    """It is never written. Like a plan for what is staged, it starts from text that the disk need not have."""
    return Plan(checked.workspace).staging()


def _guarded(checked: Checked, text: str, cuts: Sequence[Cut]) -> list[Edit]:
    """The edits that give the file this text, or none if the guard against losing text stops them."""
    try:
        _plan(checked).then(Rewrite({checked.path: text}, tuple(cuts)))
    except (Unwritable, WouldLose):
        return []
    return _edits_to(checked, text)


def _edits_to(checked: Checked, text: str) -> list[Edit]:
    """None at all if one would send a secret's value."""
    edits = list(_smallest_edits(checked.document, text))
    hide = checked.workspace.secrets.mask.hide
    return edits if all(hide(edit.text, checked.path) == edit.text for edit in edits) else []


def _smallest_edits(document: Document, text: str) -> Iterator[Edit]:
    """Small edits leave the cursor, the marks and the other lines' ends where they are."""
    old, new = document.text.splitlines(keepends=True), text.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, old))]
    for tag, first, last, new_first, new_last in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            after = "".join(new[new_first:new_last])
            start, end, growth = difference("".join(old[first:last]), after)
            yield Edit(document.path, starts[first] + start, starts[first] + end, after[start : end + growth])
