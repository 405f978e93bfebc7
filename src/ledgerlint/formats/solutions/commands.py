"""What solutions add to `add`, `review` and `search`."""

from collections.abc import Iterable, Iterator

from ledgerlint.editing.commands import Commands, SearchFields
from ledgerlint.editing.drafts import Writer
from ledgerlint.editing.review.entries import entry_proposals
from ledgerlint.editing.review.proposal import Proposal
from ledgerlint.formats.solutions import add
from ledgerlint.formats.solutions.entries import FIELDS, FILE, LEADING_DATE, fields_of
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import today
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.labels import labelled
from ledgerlint.markdown.similarity import may_disagree
from ledgerlint.markdown.text import next_line
from ledgerlint.model import Cut, Edit, Entry, Fix, Why
from ledgerlint.repo.history import History


class SolutionsCommands(Commands):
    def writers(self) -> Iterable[Writer]:
        return [add.WRITER]

    def proposals(self, ledger: Ledger, history: History | None) -> Iterator[Proposal]:
        yield from entry_proposals(ledger, "solutions", _merge)
        yield from entry_proposals(ledger, "lessons")

    def search_fields(self, document: Document, entry: Entry) -> SearchFields | None:
        said = {name: field.value for name, field in fields_of(document, entry).items()}
        if document.name != FILE or not said:
            return None
        symptoms, context = said.pop("Symptoms", ""), said.pop("Context", "")
        return SearchFields(symptoms, context, "\n".join(said.values()))


def _have_one_cause(ledger: Ledger, entry: Entry, target: Entry) -> bool:
    one, other = (fields_of(ledger.document(each.path), each) for each in (entry, target))
    both = [name for name in ("Solution", "Why it works") if name in one and name in other]
    if all(one[name].value == other[name].value for name in both):
        return True
    # A fix that says more may do so because it is for another place, such as production.
    compared = [*both, *({"Context"} & one.keys() & other.keys())]
    return not any(may_disagree(one[name].value, other[name].value) for name in compared)


def _merge(ledger: Ledger, entry: Entry, target: Entry) -> Fix | None:
    """All that one solution says moves over to the other, unless that has an exact copy."""
    if not _have_one_cause(ledger, entry, target):
        return None
    document = ledger.document(entry.path)
    text, fields = document.text, labelled(document, entry.start, entry.end, FIELDS)
    title = add.typed_title(document, entry)
    values, below = add.other_title(document, target, title), ""
    cuts = [Cut("##", Why.LAYOUT), Cut("" if values else title, Why.COPY)]
    if loose := text[next_line(text, entry.start) : fields[0].start if fields else entry.end].strip():
        values.append(("Context", f" {loose}"))
    for field in fields:
        dated = LEADING_DATE.match(text, field.value_start) if field.name == "Date" else None
        start = dated.end() if dated else field.value_start
        cuts.append(Cut(text[field.start : start], Why.LAYOUT))
        value = text[start : field.end].rstrip()
        if field.name == "Date":  # A note on its line has no field of its own, and what is below it stays below.
            value, _, rest = value.partition("\n")
            below += f"\n{rest.strip(chr(10))}\n" if rest.strip() else ""
        if value.strip():
            values.append(("Context", f" {value.strip()}") if field.name == "Date" else (field.name, value))
    edits = add.additions(document, target, values, max(entry.date, target.date) or today(), cuts)
    if below:
        edits.append((target.end, target.end, below))
    return Fix(tuple(Edit(entry.path, *edit) for edit in edits), cuts=tuple(cuts))
