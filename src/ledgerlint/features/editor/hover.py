"""The pages of the rules that bear on a place in a file."""

from ledgerlint.engine.discovery import rule_ids
from ledgerlint.features.editor.checks import Checked
from ledgerlint.features.editor.spans import findings_in
from ledgerlint.features.explain import page_of
from ledgerlint.markdown.suppressions import read_suppressions


def pages_at(checked: Checked, offset: int) -> list[str]:
    """Those of the findings there, and that of a rule which a suppression names there."""
    if not checked.is_ledger_file:
        return []
    rules = [finding.rule for finding in findings_in(checked.document, checked.findings, offset, offset)]
    for suppression in read_suppressions(checked.document):
        rules += (name for at, name in suppression.rules if at <= offset <= at + len(name) and name in rule_ids())
    return [page_of(rule) for rule in dict.fromkeys(rules)]
