"""The rules for notes that the code has made false. `claims/` does the work."""

from functools import partial

from ledgerlint.claims.judge import judgement_of
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import Reads, Rule, ledger_rule
from ledgerlint.model import WARNING, Fault
from ledgerlint.settings import STALE_IDS


def _faults(rule: str, ledger: Ledger) -> list[Fault]:
    if ledger.workspace.run.is_past:  # A claim says by itself whether it held in the base.
        return []
    return [fault for found_by, fault in judgement_of(ledger).stale if found_by == rule and fault.path in ledger.roles]


# A hand-kept index is checked by the format that has it.
STALE_RULES: tuple[Rule, ...] = tuple(
    ledger_rule(rule, WARNING, Reads.TREE, Reads.HISTORY)(partial(_faults, rule))
    for rule in STALE_IDS
    if rule != "stale-index"
)
