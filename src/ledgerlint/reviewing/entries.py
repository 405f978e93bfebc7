"""Keep, Update, Merge or Retire: exactly one for each solution and fact."""

from collections.abc import Iterator

from ledgerlint.formats.facts import fact_index
from ledgerlint.formats.solutions import OVERLAP, fields_of
from ledgerlint.ledger import Ledger
from ledgerlint.model import Edit, Entry
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.text import gap_after, next_line
from ledgerlint.reviewing.evidence import Activity, Citation, citations, described
from ledgerlint.reviewing.proposal import KEEP, MERGE, RETIRE, UPDATE, Proposal
from ledgerlint.rules.duplicates import likeness, sameness, similar_pairs, without
from ledgerlint.workspace import today
from ledgerlint.writing.facts import more_tags, with_fields
from ledgerlint.writing.sections import says
from ledgerlint.writing.solutions import additions

_KIND_OF_ROLE = {"solutions": "solution", "solution": "solution", "fact": "fact"}
_SAME_CAUSE = 60


def proposals(ledger: Ledger, activity: Activity) -> Iterator[Proposal]:
    for role, kind in _KIND_OF_ROLE.items():
        files = [path for path in ledger.files(role) if ledger.document(path).sound]
        entries = [entry for path in files for entry in ledger.entries(path)]
        cited = {entry: citations(ledger, entry) for entry in entries}
        living = [entry for entry in entries if not _is_obsolete(cited[entry])]
        # A solution document's header would be lost in a merge.
        targets = _merge_targets(ledger, living) if role != "solution" else {}
        for entry in entries:
            line = ledger.document(entry.path).position(entry.start)[0]
            evidence = tuple(described(ledger.workspace, activity, entry, cited[entry]))
            keep = Proposal(KEEP, kind, entry.path, line, entry.title, evidence)
            if _is_obsolete(cited[entry]):
                yield _removed(ledger, entry, keep._replace(action=RETIRE))
            elif entry in targets:
                yield _merged(ledger, entry, targets[entry], keep)
            elif moved := [citation for citation in cited[entry] if citation.moved_to]:
                edits = tuple(Edit(entry.path, c.offset, c.offset + len(c.text), c.moved_to) for c in moved)
                yield keep._replace(action=UPDATE, edits=edits)
            else:
                yield keep


def _is_obsolete(cited: list[Citation]) -> bool:
    return bool(cited) and all(citation.gone for citation in cited)


def _merge_targets(ledger: Ledger, entries: list[Entry]) -> dict[Entry, Entry]:
    """For each entry that overlaps an earlier one, the entry that stays."""
    entries = sorted(entries, key=lambda entry: ledger.document(entry.path).field("created"))
    first: dict[str, int] = {}
    pairs = {i: first.setdefault(sameness(entry.gist), i) for i, entry in enumerate(entries) if entry.gist}
    pairs = {later: earlier for earlier, later in similar_pairs([e.gist for e in entries], OVERLAP)} | {
        later: earlier for later, earlier in pairs.items() if later != earlier
    }
    targets: dict[Entry, Entry] = {}
    for later, earlier in sorted(pairs.items()):
        entry, target = entries[later], targets.get(entries[earlier], entries[earlier])
        if _is_whole_file(ledger, entry) or likeness(_cause(ledger, entry), _cause(ledger, target)) >= _SAME_CAUSE:
            targets[entry] = target
    return targets


def _is_whole_file(ledger: Ledger, entry: Entry) -> bool:
    return ledger.roles[entry.path].name != "solutions"


def _cause(ledger: Ledger, entry: Entry) -> str:
    fields = fields_of(ledger.document(entry.path), entry)
    return " ".join(fields[name].value for name in ("Solution", "Why it works") if name in fields)


def _removed(ledger: Ledger, entry: Entry, proposal: Proposal) -> Proposal:
    if not _is_whole_file(ledger, entry):
        return proposal._replace(edits=(*proposal.edits, *without(ledger.document(entry.path), entry).edits))
    line = fact_index.line_of(ledger, entry.path) if proposal.kind == "fact" else None
    listed = [Edit(ledger.path(fact_index.FILE), line.start, line.end, "")] if line else []
    return proposal._replace(edits=(*proposal.edits, *listed), deleted=(entry.path,))


def _merged(ledger: Ledger, entry: Entry, target: Entry, keep: Proposal) -> Proposal:
    document, other = ledger.document(entry.path), ledger.document(target.path)
    edits = (
        _into_fact(ledger, document, other)
        if _is_whole_file(ledger, entry)
        else _into_solution(document, entry, target)
    )
    place = f"{target.path}:{other.position(target.start)[0]}"
    reason = f'it is {likeness(entry.gist, target.gist):.0f}% like "{target.title}" at {place}'
    return _removed(ledger, entry, keep._replace(action=MERGE, evidence=(reason, *keep.evidence), edits=tuple(edits)))


def _into_solution(document: Document, entry: Entry, target: Entry) -> list[Edit]:
    fields = fields_of(document, entry)
    values = {name: document.text[f.value_start : f.end].rstrip() for name, f in fields.items() if name != "Date"}
    first = min((field.start for field in fields.values()), default=entry.end)
    if loose := document.text[next_line(document.text, entry.start) : first].strip():
        values["Context"] = f" {loose}{values.get('Context', '')}"
    # Text below the date is no part of it, and would otherwise be dropped.
    if "Date" in fields and (after := fields["Date"].value.partition("\n")[2].strip()):
        values["Context"] = f"{values.get('Context', '')} {after}"
    date = max(entry.date, target.date) or today()
    return [Edit(entry.path, *edit) for edit in additions(document, target, values, date)]


def _into_fact(ledger: Ledger, fact: Document, target: Document) -> list[Edit]:
    edits, end = [], len(target.text)
    if target.header.present and not target.header.problem:
        new = with_fields(target, {**more_tags(target, fact.header.texts("tags")), "updated": today()})
        edits.append(Edit(target.path, 0, target.header.end, new.text[: new.header.end]))
    line, index = fact_index.line_of(ledger, fact.path), ledger.document(ledger.path(fact_index.FILE))
    hook = index.text[line.parts[2][1] : line.end].strip() if line and line.parts and line.parts[2][0] >= 0 else ""
    parts = [fact.body.strip(), "" if says(fact.text, hook) else hook]
    if fact.field("source") not in ("", target.field("source")):
        parts.append(f"Also from: {fact.field('source')}")
    if added := "\n\n".join(part for part in parts if part and not says(target.body, part)):
        edits.append(Edit(target.path, end, end, f"{gap_after(target.text)}{added}\n"))
    return edits
