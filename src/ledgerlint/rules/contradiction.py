"""`contradiction`: two entries that say the same but for a negation or a value."""

from collections.abc import Iterator

from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import ledger_rule
from ledgerlint.markdown.contradictions import Claim, contradictions
from ledgerlint.model import WARNING, Entry, Fault, quote
from ledgerlint.rules.duplicates import comparable_entries, place_of

_HINT = "Keep the one that holds, or say when each applies."


@ledger_rule("contradiction", WARNING)
def contradiction(ledger: Ledger) -> Iterator[Fault]:
    for entries in comparable_entries(ledger):
        written = [entry for entry in entries if entry.gist and not ledger.roles[entry.path].generated]
        if len(written) > 1 and any(ledger.workspace.run.scope.covers(entry.path) for entry in written):
            yield from (fault for fault in _among(ledger, written) if ledger.workspace.run.scope.covers(fault.path))


def _among(ledger: Ledger, entries: list[Entry]) -> Iterator[Fault]:
    claims = [Claim(entry.gist.removeprefix(entry.condition), entry.condition, entry.subject) for entry in entries]
    for found in contradictions(claims):
        entry, first = entries[found.later], entries[found.earlier]
        place = place_of(ledger, first, entry)
        message = f"this entry says the opposite of the one {place}"
        if found.values and _may_quote(ledger, entry, first):
            message = f"this entry says {quote(found.values[1])} where the one {place} says {quote(found.values[0])}"
        elif found.values:
            message = f"this entry gives another value than the one {place}"
        yield Fault(entry.start, message, _HINT, end=entry.end, path=entry.path, marks=(entry.gist,))


def _may_quote(ledger: Ledger, *entries: Entry) -> bool:
    """The value may be a part of a secret, which the mask would not recognise."""
    return not any(ledger.workspace.secrets.found_in(entry.path) for entry in entries)
