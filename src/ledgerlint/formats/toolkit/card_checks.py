"""What a card must have before another project can rely on it."""

import re
from collections.abc import Iterator

from ledgerlint.formats.toolkit.cards import LEVELS, read_card
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import file_rule
from ledgerlint.ledger.workspace import today
from ledgerlint.markdown.dates import DATE, read_date
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import pattern
from ledgerlint.model import ERROR, WARNING, Fault, plural, quote
from ledgerlint.rules.shared import review_date_rule

_PRIVATE_PATH = pattern(
    r"(?:(?<![\w.])/(?:home|Users)/|\b[A-Z]:\\+Users\\+)"
    r"(?!(?i:user|username|you|me|name|runner|node|app|shared|public|example)\b)\w[\w.-]*"
)
_REVIEW_BY = pattern(rf"(?i)review by[*_]*:[*_ ]*({DATE})")


@file_rule("card-gate", ERROR)
def _gate(ledger: Ledger, document: Document) -> Iterator[Fault]:
    card = read_card(document)
    missing = [] if card.level else [f"a maturity ({', '.join(map(str, LEVELS))})"]
    missing += [] if card.has_text("when to use") else ["text under When to Use"]
    missing += [name for name in ("Used in", "Extracted", "Version") if not card.value(name.lower())]
    if missing:
        yield Fault(0, f"the card lacks {', '.join(missing)}", "Fill it in.", marks=tuple(missing), movable=False)
    if not card.has_text("variant"):
        section = card.section("variant")
        hint = "Under `## Variants`, say how it changes in another setting."
        yield Fault(section[0].start if section else 0, "the card has no variant", hint, severity=WARNING)


@file_rule("maturity", ERROR)
def _maturity(ledger: Ledger, document: Document) -> Iterator[Fault]:
    card = read_card(document)
    level = card.level
    if level and card.earned and len(card.projects) < level.projects:
        message = f"{level.name} needs {plural(level.projects, 'project')}, and Used in names {len(card.projects)}"
        hint = f"Lower it to {card.earned}, or name the other projects."
        yield Fault(card.facts["maturity"].value_start, message, hint)


@file_rule("portability", ERROR)
def _portability(ledger: Ledger, document: Document) -> Iterator[Fault]:
    card = read_card(document)
    changelog = card.section("changelog")
    allowed = [(fact.start, fact.end) for fact in card.facts.values()]
    allowed += [(changelog[0].start, changelog[1])] if changelog else []
    names = "|".join(map(re.escape, card.projects[:100]))
    found = [(match, "a private path") for match in _PRIVATE_PATH.finditer(document.text)]
    projects = re.finditer(rf"(?i)(?<![\w-])(?:{names})(?![\w-])", document.text) if names else ()
    found += [(match, f"its source project {quote(match[0])}") for match in projects]
    for match, what in found:
        if not any(start <= match.start() < end for start, end in allowed):
            hint = "Word it for any project. Sources belong under Used in and Changelog."
            yield Fault(match.start(), f"the card names {what}", hint, end=match.end())


@file_rule("card-code", ERROR)
def _code(ledger: Ledger, document: Document) -> Iterator[Fault]:
    from ledgerlint.markdown.code import syntax_error

    for block in document.outline.code_blocks:
        if error := syntax_error(block.language, block.code):
            line = document.position(block.start)[0] + min(error[0], block.code.count("\n"))
            message = f"this {block.language} block does not parse: {quote(error[1])}"
            hint = "Correct it, or label the block `text` if it is only a sketch."
            yield Fault(document.line_span(line)[0], message, hint)


@review_date_rule
def _review_date(ledger: Ledger, document: Document) -> Iterator[Fault]:
    for match in _REVIEW_BY.finditer(document.text):
        if "" < (date := read_date(match[1]).iso) < today() and not document.outline.in_code(match.start()):
            hint = "See whether it still holds, then move the date or retire it."
            yield Fault(match.start(1), f"its review was due on {date}", hint, end=match.end(1))


ALL = (_gate, _maturity, _portability, _code, _review_date)
