"""Keep, Update, Merge or Retire: exactly one for each entry of a role."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from ledgerlint.editing.review.evidence import Citation, citations, described
from ledgerlint.editing.review.proposal import KEEP, MERGE, RETIRE, UPDATE, Proposal
from ledgerlint.editing.sections import without
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.similarity import OVERLAP, likeness, sameness, similar_pairs
from ledgerlint.markdown.text import closest, nfc
from ledgerlint.model import Cut, Edit, Entry, Fix, LedgerlintError, Why, first_few
from ledgerlint.repo import paths

Merge = Callable[[Ledger, Entry, Entry], Fix | None]
"""A format's edits that bring the first entry's words into the second, or None if the two must stay apart."""
_NAMED_PLACES = 5


def _removing(ledger: Ledger, proposal: Proposal, entry: Entry) -> Proposal:
    """The proposal, made to remove an entry too. One that is a whole file takes its rows in the index with it."""
    if entry.removable:
        return proposal._replace(edits=(*proposal.edits, *without(ledger.document(entry.path), entry).edits))
    rows = [Edit(row.path, row.start, row.end, "") for row in ledger.once(_index_rows).get(nfc(entry.path), ())]
    return proposal._replace(edits=(*proposal.edits, *rows), deleted=(entry.path,))


def _index_rows(ledger: Ledger) -> dict[str, list[Entry]]:
    rows = defaultdict(list)
    for path in ledger.files("index"):
        for row in ledger.entries(path):
            rows[row.key].append(row)
    return rows


def entry_proposals(ledger: Ledger, role: str, merge: Merge | None = None) -> Iterator[Proposal]:
    pairs = list(_proposals(ledger, role, merge))
    # A file over its cap loses its oldest entries too, until it is within it. Those that take in a merge stay.
    excess = {path: ledger.document(path).line_count - ledger.roles[path].cap for path in ledger.files(role)}
    staying = {proposal.merged_into for _, proposal in pairs}
    for proposal in (proposal for _, proposal in pairs if proposal.action in (MERGE, RETIRE)):
        excess[proposal.path] -= _lines_saved(ledger, proposal)
    for index, (entry, keep) in sorted(enumerate(pairs), key=lambda item: item[1][0].date):
        cap, text = ledger.roles[entry.path].cap, ledger.document(entry.path).text[entry.start : entry.end]
        if cap and excess[entry.path] > 0 and keep.action == KEEP and text not in staying:
            reason = f"the file is over its cap of {cap} lines, and this entry is among the oldest"
            retire = _retired(ledger, keep._replace(evidence=(reason, *keep.evidence)), entry)
            pairs[index] = entry, retire
            excess[entry.path] -= _lines_saved(ledger, retire)
    return (proposal for _, proposal in pairs)


def _lines_saved(ledger: Ledger, proposal: Proposal) -> int:
    text = ledger.document(proposal.path).text
    edits = (edit for edit in proposal.edits if edit.path == proposal.path)
    return sum(text.count("\n", edit.start, edit.end) - edit.text.count("\n") for edit in edits)


def retirement(ledgers: Sequence[Ledger], name: str) -> Proposal:
    """The proposal to retire the entry with this title, key or file name, or at this `PATH:LINE`."""
    found, titles = [], []
    for ledger in ledgers:
        files = (path for path, role in ledger.roles.items() if not (role.generated or role.history or role.read_only))
        for path in filter(ledger.workspace.run.scope.covers, files):
            for entry in ledger.entries(path):
                line = ledger.document(path).position(entry.start)[0]
                file_names = () if entry.removable else (path, paths.name(path), paths.stem(path))
                names = (entry.title, entry.key, f"{path}:{line}", *file_names)
                titles.append((ledger, entry))
                if sameness(name) in map(sameness, filter(None, names)):
                    title = ledger.workspace.secrets.shown(entry.title, path)
                    proposal = Proposal(RETIRE, ledger.roles[path].called, path, line, title, ("it was named",))
                    found.append(_retired(ledger, proposal, entry))
    if len(found) > 1:
        places = first_few([f"{each.path}:{each.line}" for each in found], _NAMED_PLACES)
        raise LedgerlintError(f"{len(found)} entries are called `{name[:100]}`. Name one by its place: {places}.")
    if not found:
        advice = closest(name[:100], (ledger.workspace.secrets.shown(each.title, each.path) for ledger, each in titles))
        raise LedgerlintError(f"no entry is called `{name[:100]}`.{advice}")
    return found[0]


def _proposals(ledger: Ledger, role: str, merge: Merge | None) -> Iterator[tuple[Entry, Proposal]]:
    files = [path for path in ledger.files(role) if ledger.document(path).sound]
    entries = [entry for path in files for entry in ledger.entries(path)]
    cited = {entry: citations(ledger, entry) for entry in entries}
    living = [entry for entry in entries if not _is_obsolete(cited[entry])]
    merges = _merges(ledger, living, merge) if merge else {}
    for entry in entries:
        line = ledger.document(entry.path).position(entry.start)[0]
        evidence = tuple(described(ledger.workspace, cited[entry]))
        keep = Proposal(KEEP, ledger.roles[entry.path].called, entry.path, line, entry.title, evidence)
        if _is_obsolete(cited[entry]):
            yield entry, _retired(ledger, keep, entry)
        elif entry in merges:
            target, fix = merges[entry]
            reason = _how_alike(ledger, entry, target)
            staying = ledger.document(target.path).text[target.start : target.end]
            merged = keep._replace(action=MERGE, evidence=(reason, *evidence), merged_into=staying)
            yield entry, _removing(ledger, merged._replace(edits=fix.edits, cuts=fix.cuts), entry)
        elif moved := [citation for citation in cited[entry] if citation.moved_to]:
            updates = tuple(Edit(entry.path, c.offset, c.offset + len(c.text), c.moved_to) for c in moved)
            corrected = tuple(Cut(citation.text, Why.CORRECTED) for citation in moved)
            yield entry, keep._replace(action=UPDATE, edits=updates, cuts=corrected)
        else:
            yield entry, keep


def _is_obsolete(cited: list[Citation]) -> bool:
    return bool(cited) and all(citation.gone for citation in cited)


def _merges(ledger: Ledger, entries: list[Entry], merge: Merge) -> dict[Entry, tuple[Entry, Fix]]:
    """For each entry that overlaps an earlier one, the entry that stays and the edits to it."""
    entries = sorted(entries, key=lambda entry: ledger.document(entry.path).field("created"))
    twins = {later: earlier for earlier, later in similar_pairs([entry.gist for entry in entries], OVERLAP)}
    first: dict[str, Entry] = {}
    merges: dict[Entry, tuple[Entry, Fix]] = {}
    for index, entry in enumerate(entries):
        target = first.setdefault(sameness(entry.gist), entry) if entry.gist else entry
        target = entries[twins.get(index, index)] if target is entry else target
        target = merges[target][0] if target in merges else target
        if target is entry or any(ledger.document(each.path).header.problem for each in (entry, target)):
            continue
        if fix := merge(ledger, entry, target):
            merges[entry] = target, fix
    return merges


def _retired(ledger: Ledger, keep: Proposal, entry: Entry) -> Proposal:
    retire = _removing(ledger, keep, entry)
    cuts = [ledger.document(edit.path).cut(edit.start, edit.end, Why.PICKED) for edit in retire.edits]
    cuts += [Cut(ledger.document(path).text, Why.PICKED, path) for path in retire.deleted]
    return retire._replace(action=RETIRE, cuts=tuple(cuts))


def _how_alike(ledger: Ledger, entry: Entry, target: Entry) -> str:
    place = f"{target.path}:{ledger.document(target.path).position(target.start)[0]}"
    return f'it is {likeness(entry.gist, target.gist):.0f}% like "{target.title}" at {place}'
