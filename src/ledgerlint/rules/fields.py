"""`frontmatter-missing` and `frontmatter-field`: does the header have what the file's role declares?"""

from collections.abc import Iterator

from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.roles import Field
from ledgerlint.markdown.dates import TIME, read_date
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.header import set_value
from ledgerlint.markdown.text import closest, pattern
from ledgerlint.markdown.yaml_values import Value, scalar
from ledgerlint.model import SILENT, WARNING, Fault, Fix, Severity, Why, plural, quote
from ledgerlint.rules.shared import header_field_rule, header_missing_rule

_TIME = pattern(f"{TIME}$")


def _value_of(document: Document, field: Field) -> Value | None:
    return document.header.get(field.name) or (document.header.get(field.also_at) if field.also_at else None)


def _is_lacking(document: Document, field: Field) -> bool:
    value = _value_of(document, field)
    is_blank = value is None or (value.empty and not field.may_be_empty and not document.field(field.name))
    return is_blank and field.is_required_in(document)


def written(field: Field, text: str) -> str:
    """A derived value as YAML. A list is derived in that form already."""
    return text if field.kind == "list" else scalar(text)


@header_missing_rule
def header_missing(ledger: Ledger, document: Document) -> Iterator[Fault]:
    role = ledger.roles[document.path]
    if document.header.problem or document.header.present:
        return
    if names := ", ".join(f"`{field.name}`" for field in role.fields if field.is_required_in(document)):
        lines = "".join(f"{f.name}: {written(f, text)}\n" for f, text in _completion(ledger, document).items())
        hint = "Add one between two `---` lines at the top."
        if not lines and role.no_header != SILENT and guessed(ledger, document):
            hint = "Write one, or run `ledgerlint migrate` to add one."
        fix = document.replace(0, 0, f"---\n{lines}---\n") if lines else None
        yield Fault(0, f"the file has no header; it needs {names}", hint, fix, severity=role.no_header)


@header_field_rule
def header_fields(ledger: Ledger, document: Document) -> Iterator[Fault]:
    if document.header.problem or not document.header.present:
        return
    for field in ledger.roles[document.path].fields:
        value = _value_of(document, field)
        if value is not None and not value.empty:
            if not field.only_if_required or field.is_required_in(document):
                yield from _key_case(document, field)
                yield from _wrong_value(ledger, document, field, value)
        elif _is_lacking(document, field):
            message = f"the header has no `{field.name}`" if value is None else f"`{field.name}` is empty"
            derived = _completion(ledger, document).get(field)
            hint = f"Give it one of: {', '.join(field.choices)}." if field.choices else "Add it."
            if derived is None and guessed(ledger, document):
                hint = "Write one, or run `ledgerlint migrate` to have it filled in."
            yield _fault(document, field, value, message, hint, derived)


def _completion(ledger: Ledger, document: Document, guessing: bool = False) -> dict[Field, str]:
    """A value for each field that the header lacks, or none at all: half a header is no better than none."""
    values = {}
    for field in (field for field in ledger.roles[document.path].fields if _is_lacking(document, field)):
        ways = (way for way in (field.derive, field.guess if guessing else None) if way)
        value = next((value for way in ways if (value := way(ledger, document)) is not None), None)
        if value is None:
            return {}
        values[field] = value
    return values


def guessed(ledger: Ledger, document: Document) -> dict[Field, str]:
    """The values that `migrate` fills in."""
    return _completion(ledger, document, guessing=True)


def _fault(
    document: Document,
    field: Field,
    value: Value | None,
    message: str,
    hint: str = "",
    better: str | None = None,
    severity: Severity | None = None,
) -> Fault:
    fix: Fix | None = None
    if better is not None and (value is None or value is document.header.root.get(field.name)):
        start, end, text = set_value(document.text, document.header, field.name, written(field, better))
        # A wrong constant may still be a word that someone chose.
        is_own_word = field.exact and document.field(field.name).lower() not in ("", better.lower())
        cuts = [document.cut(start, end, Why.REPLACED if is_own_word else Why.CORRECTED)]
        fix = document.replace(start, end, text, cuts=cuts)
    start, stop = (value.start, value.end) if value else (0, None)
    return Fault(start, message, hint, fix, stop, severity=severity or field.severity, marks=(message,))


def _key_case(document: Document, field: Field) -> Iterator[Fault]:
    keys = [key for key, _ in document.header.root.pairs or () if (key.text or "").lower() == field.name.lower()]
    if len(keys) == 1 and keys[0].text != field.name:
        message = f"the key {quote(keys[0].text or '')} is usually written `{field.name}`"
        fix = document.replace(keys[0].start, keys[0].end, field.name)
        yield Fault(keys[0].start, message, fix=fix, end=keys[0].end, severity=WARNING)


def _wrong_value(ledger: Ledger, document: Document, field: Field, value: Value) -> Iterator[Fault]:
    name = f"`{field.name}`"
    if field.kind == "list" and value.items is None:
        yield _fault(document, field, value, f"{name} must be a list", "Write it as `[one, two]`.")
    elif field.kind in ("text", "date") and value.text is None:
        yield _fault(document, field, value, f"{name} must be text, not a list or mapping", "Quote it.")
    elif field.kind == "date":
        yield from _wrong_date(document, field, value)
    else:
        derived = field.derive(ledger, document) if field.derive and field.exact else None
        choices = field.choices if derived is None else (derived,)
        for item in (value.items or (value,)) if choices else ():
            yield from _wrong_choice(document, field, item, choices, derived)
        size = len(value.items or value.text or "")
        if field.max_length and size > field.max_length:
            amount = plural(size, "item" if value.items else "character")
            yield _fault(document, field, value, f"{name} has {amount}; the most is {field.max_length}", "Trim it.")


def _wrong_date(document: Document, field: Field, value: Value) -> Iterator[Fault]:
    text = _TIME.sub("", (value.text or "").strip()[:100])
    date = read_date(text)
    if not date.iso:
        yield _fault(document, field, value, f"`{field.name}` {date.problem}", "Write it as YYYY-MM-DD.")
    elif date.iso != text:
        better = date.iso if text == (value.text or "").strip() else None
        yield _fault(document, field, value, f"`{field.name}` is usually written {date.iso}", "", better, WARNING)


def _wrong_choice(
    document: Document, field: Field, value: Value, choices: tuple[str, ...], derived: str | None
) -> Iterator[Fault]:
    text = (value.text or "").strip()
    if text in choices:
        return
    usual = next((choice for choice in choices if choice.lower() == text.lower()), None)
    if usual is not None:
        yield _fault(document, field, value, f"`{field.name}` is usually written `{usual}`", "", usual, WARNING)
    elif derived is not None:
        # One word is a wrong constant. Anything longer is someone's text, which a fix must not drop.
        better = derived if value.text is not None and len(text.split()) == 1 else None
        message = f"`{field.name}` is {quote(text)}, and must be `{derived}`"
        yield _fault(document, field, value, message, "Change it.", better)
    else:
        hint = f"Use one of: {', '.join(choices)}.{closest(text[:100], choices)}"
        yield _fault(document, field, value, f"`{field.name}` cannot be {quote(text)}", hint)
