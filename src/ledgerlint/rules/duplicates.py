"""`duplicate-entry` and `contradiction`: two entries that say the same, or the same but for a negation or a value."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from ledgerlint.editing.sections import Context, contexts, without
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import ledger_rule
from ledgerlint.markdown.contradictions import Claim, contradictions
from ledgerlint.markdown.similarity import exactly, may_disagree, sameness, similar_pairs
from ledgerlint.model import RATCHET, WARNING, Cut, Entry, Fault, Fix, Severity, Why, quote

_MUCH_LIKE = "this entry is much like the one"


@ledger_rule("duplicate-entry", RATCHET)
def duplicate_entries(ledger: Ledger) -> Iterator[Fault]:
    for entries in _comparable_entries(ledger):
        yield from (fault for fault in _duplicates(ledger, entries) if ledger.workspace.run.scope.covers(fault.path))


def _comparable_entries(ledger: Ledger) -> list[list[Entry]]:
    """The entries of each role, and the rows of each index."""
    workspace = ledger.workspace
    groups: dict[str, list[Entry]] = defaultdict(list)
    files = [path for path, role in ledger.roles.items() if role.entries and not role.history]
    files = [path for path in files if not _is_link_within(ledger, path)]
    # The later of two is the one reported, so files that the change touches come last.
    for path in sorted(files, key=lambda path: any(path in base.before for base in workspace.run.bases)):
        role = ledger.roles[path]
        if (not role.generated or workspace.run.scope.covers(path)) and ledger.document(path).sound:
            groups[path if role.generated else role.name] += ledger.entries(path)
    return list(groups.values())


def _place_of(ledger: Ledger, entry: Entry, seen_from: Entry) -> str:
    """Where an entry is, for a message about another."""
    line = ledger.document(entry.path).position(entry.start)[0]
    return f"on line {line}" if entry.path == seen_from.path else f"at {entry.path}:{line}"


def _is_link_within(ledger: Ledger, path: str) -> bool:
    target = ledger.workspace.snapshot.target(path)
    return target != path and target in ledger.roles


def _duplicates(ledger: Ledger, entries: list[Entry]) -> Iterator[Fault]:
    by_text: dict[tuple[str, str], Entry] = {}
    by_key: dict[str, Entry] = {}
    by_wording: dict[str, Entry] = {}
    distinct = []
    for entry in entries:
        # The same words on another subject, such as `stack:lua` and `stack:r`, are only alike.
        text, loosely = (exactly(entry.gist), sameness(entry.subject)), sameness(entry.gist)
        if entry.gist and text in by_text:
            yield _fault(ledger, entry, by_text[text], RATCHET, "this entry repeats the one", text[0])
        elif entry.key and entry.key in by_key:
            message = f"{quote(entry.key)} is already used by the entry"
            yield _fault(ledger, entry, by_key[entry.key], RATCHET, message, entry.key)
        elif entry.gist and loosely in by_wording:
            yield _fault(ledger, entry, by_wording[loosely], WARNING, _MUCH_LIKE, entry.gist)
        elif entry.gist:
            distinct.append(entry)
        by_text.setdefault(text, entry)
        by_key.setdefault(entry.key, entry)
        by_wording.setdefault(loosely, entry)
    for earlier, later in similar_pairs([entry.gist for entry in distinct], unless=may_disagree):
        entry = distinct[later]
        yield _fault(ledger, entry, distinct[earlier], WARNING, _MUCH_LIKE, entry.gist)


def _fault(ledger: Ledger, entry: Entry, first: Entry, severity: Severity, what: str, mark: str) -> Fault:
    message, fix = f"{what} {_place_of(ledger, first, entry)}", _removal(ledger, entry, first)
    hint = "Merge the two, or say how they differ."
    return Fault(entry.start, message, hint, fix, entry.end, path=entry.path, severity=severity, marks=(mark,))


def _removal(ledger: Ledger, entry: Entry, first: Entry) -> Fix | None:
    """The fix for an exact copy. Under another heading or lead-in, the same words may mean something else."""
    text, first_text = (ledger.document(each.path).text[each.start : each.end].strip() for each in (entry, first))
    if text != first_text or not entry.removable:
        return None
    contexts_in = ledger.once(_context_reader)
    if contexts_in(entry.path).get(entry.start) != contexts_in(first.path).get(first.start):
        return None
    return without(ledger.document(entry.path), entry)._replace(cuts=(Cut(text, Why.COPY, first.path),))


def _context_reader(ledger: Ledger) -> Callable[[str], dict[int, Context]]:
    return cache(lambda path: contexts(ledger.document(path), ledger.entries(path)))


@ledger_rule("contradiction", WARNING)
def contradiction(ledger: Ledger) -> Iterator[Fault]:
    covers = ledger.workspace.run.scope.covers
    for entries in _comparable_entries(ledger):
        written = [entry for entry in entries if entry.gist and not ledger.roles[entry.path].generated]
        if len(written) > 1 and any(covers(entry.path) for entry in written):
            yield from (fault for fault in _contradictions(ledger, written) if covers(fault.path))


def _contradictions(ledger: Ledger, entries: list[Entry]) -> Iterator[Fault]:
    claims = [Claim(entry.gist.removeprefix(entry.condition), entry.condition, entry.subject) for entry in entries]
    for found in contradictions(claims):
        entry, first = entries[found.later], entries[found.earlier]
        place = _place_of(ledger, first, entry)
        message = f"this entry says the opposite of the one {place}"
        if found.values and _may_quote(ledger, entry, first):
            message = f"this entry says {quote(found.values[1])} where the one {place} says {quote(found.values[0])}"
        elif found.values:
            message = f"this entry gives another value than the one {place}"
        hint = "Keep the one that holds, or say when each applies."
        yield Fault(entry.start, message, hint, end=entry.end, path=entry.path, marks=(entry.gist,))


def _may_quote(ledger: Ledger, *entries: Entry) -> bool:
    """The value may be a part of a secret, which the mask would not recognise."""
    return not any(ledger.workspace.secrets.found_in(entry.path) for entry in entries)
