"""`conflict-marker`: a merge left unresolved."""

from collections.abc import Iterator

from ledgerlint.ledger import Ledger
from ledgerlint.model import ERROR, Finding, Fix
from ledgerlint.parsing.document import Document


def conflict_marker(ledger: Ledger, document: Document) -> Iterator[Finding]:
    if not document.conflicts:
        return
    resolve = ledger.roles[document.path].resolve
    whole = all(conflict.sides for conflict in document.conflicts)
    resolved = resolve(document) if resolve and whole else None
    fix = None if resolved is None else Fix((document.rewrite(resolved),))
    for conflict in document.conflicts:
        hint = "Keep what is right from both sides, and delete the markers."
        yield document.finding("conflict-marker", ERROR, conflict.start, "a merge was left unresolved", hint, fix)
