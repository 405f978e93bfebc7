"""`migrate`: giving hand-written text a safe place, filling in headers, then regenerating."""

from collections.abc import Iterable

from ledgerlint.editing.headers import with_fields
from ledgerlint.engine.discovery import find_ledgers, to_adopt
from ledgerlint.engine.fixer import GENERATORS, Outcome, fix
from ledgerlint.engine.plan import Plan
from ledgerlint.engine.session import planning
from ledgerlint.features.check import finished
from ledgerlint.formats.commands import commands_of
from ledgerlint.generated.indexes.rows import layout_of
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.document import Document
from ledgerlint.model import Cut, Report, Rewrite, Why, Written
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request, Selection
from ledgerlint.rules.conflict_marker import conflict_marker
from ledgerlint.rules.fields import guessed, header_fields, header_missing, written
from ledgerlint.rules.header import header_syntax

_HEADER_RULES = (header_syntax.id, header_missing.id, header_fields.id)


def migrate(repository: Repository, request: Request, changelogs: bool, dry: bool) -> tuple[Report, Written]:
    """The report has what is left. Nothing is written while an index would still lose text."""
    with planning(repository, request, dry) as plan:
        outcome = _migrated(plan, changelogs)
        notes = (*outcome.report.notes, *_still_unmarked(outcome.plan))
        report = finished(outcome.report._replace(notes=notes), repository, request)
        return report, Written() if report.tier == 2 and not dry else outcome.plan.write()


def _migrated(plan: Plan, changelogs: bool) -> Outcome:
    plan = plan.with_run(adopted=frozenset(to_adopt(plan.workspace)))
    # A loss may hide behind a header that does not parse, or a merge that is still open.
    plan = fix(plan, Selection((header_syntax.id, conflict_marker.id))).plan
    for ledger in find_ledgers(plan.workspace):
        plan = plan.then(_rescued(ledger))
    for ledger in find_ledgers(plan.workspace):
        plan = plan.then(_with_guessed_fields(ledger))
    for ledger in find_ledgers(plan.workspace) if changelogs else ():
        plan = plan.then(commands_of(ledger.format).move_changelogs(ledger))
    return fix(plan, Selection((*_HEADER_RULES, *GENERATORS)))


def _still_unmarked(plan: Plan) -> list[str]:
    """A folder in which there was no header to write has no marks for the next run to find."""
    later = plan.workspace.with_files({}).with_run(adopted=frozenset())
    unfound = plan.workspace.run.adopted - {ledger.key for ledger in find_ledgers(later)}
    return [
        f'{root} has no marks by which to find it again. Put `paths.{kind} = ["{root}"]` in ledgerlint.toml.'
        for kind, _, root in (key.partition(":") for key in sorted(unfound))
    ]


def _rescued(ledger: Ledger) -> Rewrite:
    """Rows become prose and descriptions. Only layout may go, and what a generator wrote in those rows."""
    texts = commands_of(ledger.format).rescue(ledger)
    documents = [ledger.document(path) for path in texts]
    cuts = [Cut(layout_of(table), Why.LAYOUT) for document in documents for table in document.tables]
    cuts += [cut for index in ledger.format.indexes(ledger) if index.losses for cut in index.cuts]
    return Rewrite(texts, (*cuts, *_empty_values(documents)))


def _empty_values(documents: Iterable[Document]) -> list[Cut]:
    """`""`, `~` and `null`, which a value that is filled in replaces."""
    values = ((document, value) for document in documents for _, value in document.header.root.pairs or ())
    return [document.cut(value.start, value.end, Why.LAYOUT) for document, value in values if value.empty]


def _with_guessed_fields(ledger: Ledger) -> Rewrite:
    texts = {}
    for path, role in ledger.roles.items():
        document = ledger.document(path)
        usable = document.sound and not document.header.problem and not ledger.workspace.snapshot.is_link(path)
        if not usable or not ledger.workspace.run.scope.covers(path) or not any(field.guess for field in role.fields):
            continue
        if values := {field.name: written(field, value) for field, value in guessed(ledger, document).items()}:
            texts[path] = with_fields(document, values).text
    return Rewrite(texts, tuple(_empty_values(map(ledger.document, texts))))
