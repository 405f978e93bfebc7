"""`migrate`: giving hand-written text a safe place, filling in headers, then regenerating."""

from ledgerlint.engine.discovery import find_ledgers
from ledgerlint.fixing.fixer import GENERATORS, Outcome, fix
from ledgerlint.fixing.plan import Plan
from ledgerlint.ledger import Ledger
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.header import set_value
from ledgerlint.parsing.text import splice
from ledgerlint.request import Selection
from ledgerlint.rules.fields import is_blank, written

_HEADER_RULES = ("frontmatter-syntax", "frontmatter-missing", "frontmatter-field")


def migrate(plan: Plan, changelogs: bool) -> Outcome:
    # A loss may hide behind a header that does not parse, or a merge that is still open.
    plan = fix(plan, Selection(("frontmatter-syntax", "conflict-marker"))).plan
    for ledger in find_ledgers(plan.workspace):
        plan = plan.with_texts(ledger.format.rescue(ledger))
    for ledger in find_ledgers(plan.workspace):
        plan = plan.with_texts(_with_guessed_fields(ledger))
    for ledger in find_ledgers(plan.workspace) if changelogs else ():
        if ledger.format.kind == "memory-tree":
            from ledgerlint.formats.memory_tree.migration import move_changelogs

            plan = plan.with_texts(move_changelogs(ledger))
    return fix(plan, Selection((*_HEADER_RULES, *GENERATORS)))


def _with_guessed_fields(ledger: Ledger) -> dict[str, str]:
    texts = {}
    for path, role in ledger.roles.items():
        document = ledger.document(path)
        usable = document.sound and not document.header.problem and not ledger.workspace.snapshot.is_link(path)
        if not usable or not ledger.workspace.scope.covers(path) or not any(field.guess for field in role.fields):
            continue
        for field in role.fields:
            if field.required is True and is_blank(document, field):
                value = next(filter(None, (way(ledger, document) for way in (field.derive, field.guess) if way)), None)
                if value is not None:
                    edit = set_value(document.text, document.header, field.name, written(field, value))
                    document = Document(path, splice(document.text, [edit]))
                    texts[path] = document.text
    return texts
