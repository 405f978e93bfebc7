"""What a topic says: the rules on that and on its length, and making its description from its text."""

from collections.abc import Iterator

from ledgerlint.editing.reorganising.branches import read_branches
from ledgerlint.formats.memory_tree import tree
from ledgerlint.formats.memory_tree.parts import can_be_cut
from ledgerlint.generated.logs.registry import registry_of
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import Reads, file_rule
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import split_target
from ledgerlint.markdown.plain import shorten
from ledgerlint.markdown.summary import describes, hooks, openings
from ledgerlint.markdown.text import line_start, occurrences, pattern, wording
from ledgerlint.model import ERROR, RATCHET, WARNING, Fault, Severity, quote
from ledgerlint.repo import paths
from ledgerlint.rules.links import destination, link_end, with_path
from ledgerlint.rules.shared import decision_fields_rule

REMOVED_DOMAINS = "_shared/removed-domains.md"
_DECISION_FIELDS = ("Decision", "Why", "Rejected", "Introduced by")
_FIELD = pattern(r"(?i)[*_](decision|why|rejected|introduced\s+by)(?![a-z])[^*_\n]{0,40}[*_]")
_HISTORY_WORDS = ("no longer", "previously", "renamed", "supersed")
_ENOUGH_MARKS = 5


def fit_description(ledger: Ledger, text: str) -> str:
    return shorten(registry_of(ledger).without_ids(text), ledger.caps["description"])


def description_from_body(ledger: Ledger, document: Document) -> str | None:
    """Its line in the index, else the opening of the Overview, else of the first section, else the title."""
    listed = hooks(ledger.document(tree.index_of(ledger, document.folder))).get(document.path, "")
    sections = document.sections_named("overview")
    overview = [block for heading, end in sections for block in document.outline.blocks_in(heading.end, end)]
    for text in (listed, *openings(document, overview)):
        description = fit_description(ledger, ledger.workspace.secrets.redact(text, document.path))
        if describes(description, document):
            return description
    return None


@file_rule("description-length", ERROR)
def description_length(ledger: Ledger, document: Document) -> Iterator[Fault]:
    value, text = document.header.get("description"), document.field("description")
    if value is None:
        return
    usual, most = ledger.caps["description"], ledger.caps["description-max"]
    hint = "Keep what tells a reader whether to open the file, and move the rest into the body."
    if "\n" in text:
        message = "the description has a line break"
        yield Fault(value.start, message, "Put it on one line.", end=value.end)
    elif len(text) > min(usual, most):
        limit = most if len(text) > most else usual
        severity: Severity = ERROR if len(text) > most else WARNING
        message = f"the description has {len(text):,} characters, over {limit:,}"
        yield Fault(value.start, message, hint, end=value.end, severity=severity, marks=("",), amount=len(text))


@file_rule("changelog-section", RATCHET)
def changelog_section(ledger: Ledger, document: Document) -> Iterator[Fault]:
    for heading, _ in document.sections_named("changelog"):
        message = "a topic says what is true now, and its history belongs in log.md"
        hint = "Run `ledgerlint migrate --changelogs` to move a table there."
        yield Fault(heading.start, message, hint, marks=("changelog",))


@decision_fields_rule
def decision_fields(ledger: Ledger, document: Document) -> Iterator[Fault]:
    for heading, end in document.sections(3):
        if any(h.level == 2 and wording(h.text) == "design decisions" for h in document.headings_over(heading.start)):
            present = {wording(name) for name in _FIELD.findall(document.text, heading.end, end)}
            missing = [name for name in _DECISION_FIELDS if name.lower() not in present]
            if missing:
                message = f"this decision lacks {', '.join(missing)}"
                hint = f"Add `**{missing[0]}**: …`."
                yield Fault(heading.start, message, hint, habit="decisions that lack fields")


@file_rule("narration", WARNING, Reads.TREE)
def narration(ledger: Ledger, document: Document) -> Iterator[Fault]:
    if document.path == ledger.path(REMOVED_DOMAINS):
        return
    text, body = document.text, document.header.end
    # Lowering the text itself could change its length.
    lowered = text.encode("ascii", "replace").lower().decode()
    marks = [offset for word in _HISTORY_WORDS for offset in occurrences(lowered, word, body)]
    for offset in registry_of(ledger).uncited(text):
        opening = lowered[max(line_start(text, offset), offset - 400) : offset]
        if offset >= body and "introduced by" not in opening and "updated by" not in opening:
            marks.append(offset)
    marks = [offset for offset in marks if not document.outline.in_code(offset)]
    if len(marks) >= _ENOUGH_MARKS:
        message = f'{len(marks)} places tell history, with words such as "previously" or with change-ids'
        hint = "Say what is true now; log.md has the history."
        yield Fault(min(marks), message, hint, marks=("",), amount=len(marks))


@file_rule("link-form", WARNING, Reads.LEDGER)
def link_form(ledger: Ledger, document: Document) -> Iterator[Fault]:
    for link in document.outline.links:
        path = split_target(link.target)[0]
        if not path or (path.startswith("/") and not path.startswith(f"/{ledger.root}/")):
            continue
        target = destination(ledger, document, link)
        if target and target in ledger.roles and ledger.roles[target].name == "topic":
            usual = "/" + paths.below(target, ledger.root)
            message = f"{quote(link.target)} breaks when this file moves; the usual form is {usual}"
            fix = with_path(document, link, usual, safe=False)
            yield Fault(
                link.start, message, fix=fix, end=link_end(document, link), marks=(link.target,), habit="relative links"
            )


def is_oversized(ledger: Ledger, document: Document) -> bool:
    return document.line_count > ledger.caps["topic-lines"] or document.size > ledger.caps["topic-bytes"]


@file_rule("topic-size", WARNING)
def topic_size(ledger: Ledger, document: Document) -> Iterator[Fault]:
    size, lines = document.size, document.line_count
    most_lines, most_bytes = ledger.caps["topic-lines"], ledger.caps["topic-bytes"]
    if is_oversized(ledger, document):
        limit = f"{most_lines:,} lines or {most_bytes / 1024:g} KB"
        message = f"the topic has {lines:,} lines and {size / 1024:,.1f} KB, over {limit}"
        yield Fault(0, message, _how_to_split(document), amount=lines, size=size)


def _how_to_split(document: Document) -> str:
    advice = "Run `ledgerlint split` on it; `ledgerlint review` shows what that would do."
    if can_be_cut(read_branches(document)):
        return advice
    return "It has no heading to cut at. Add a `##` heading for each subject, then run `ledgerlint split` on it."
