"""The rules for every ledger.

They never ask which format they look at: a format says what it needs through the roles of its files.
"""

from ledgerlint.model import Finding
from ledgerlint.rules.conflict_marker import conflict_marker
from ledgerlint.rules.drift import index_drift, index_loss, log_drift
from ledgerlint.rules.duplicates import contradiction, duplicate_entries
from ledgerlint.rules.fields import header_fields, header_missing
from ledgerlint.rules.header import header_misread, header_syntax
from ledgerlint.rules.hidden_text import hidden_text
from ledgerlint.rules.links import broken_link
from ledgerlint.rules.lost_text import elided_text, emptied_note
from ledgerlint.rules.sensitive import personal_data, secret
from ledgerlint.rules.stale import STALE_RULES
from ledgerlint.rules.stray_tag import stray_tag
from ledgerlint.rules.unreadable import UNSCANNED, encoding, unreadable

FOR_ANY_TEXT = (unreadable, encoding, secret, personal_data, hidden_text, conflict_marker)
"""These apply to logs too, and to a file in the middle of a merge."""
FOR_ANY_NOTE = (elided_text, emptied_note, stray_tag)
"""The damage that a write can do. These apply whatever convention a note follows."""
FOR_NOTES = (header_syntax, header_misread, header_missing, header_fields, broken_link)
FOR_LEDGERS = (index_loss, index_drift, duplicate_entries, contradiction, *STALE_RULES, log_drift)


def is_always_unsafe(finding: Finding) -> bool:
    """Whether a fault is one that age does not excuse."""
    return finding.rule in (secret.id, hidden_text.id, conflict_marker.id) or finding.fault.kind == UNSCANNED
