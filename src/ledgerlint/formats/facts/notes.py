"""A fact's header and the rules on its body."""

from collections.abc import Iterator

from ledgerlint.formats.facts import fact_index
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.roles import Field, Role
from ledgerlint.ledger.rule import Reads, file_rule
from ledgerlint.ledger.workspace import Workspace, today
from ledgerlint.markdown.dates import read_date
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import count_lines, missing_line_feed, pattern, unescape
from ledgerlint.model import RATCHET, WARNING, Entry, Fault
from ledgerlint.repo import changes, paths
from ledgerlint.repo.history import History
from ledgerlint.rules.shared import decision_fields_rule, header_field_rule

OBSERVATIONS = "observations.jsonl"
KEY = pattern(r"[^\W_A-Z]+(?:-[^\W_A-Z]+)*")
_WHY = pattern(r"(?i)(?:\*\*|__)why(?![a-z])[^*_\n]{0,30}(?:\*\*|__)")
_MOST_CODE_LINES = 30
_FRAME = r'(?: *File ".*", line \d+.*(?:\n {4,}\S.*){0,2}|[ \t]+at \S.*:\d+.*|\S.*\)\n\t\S+\.go:\d+.*)'
_LOG_LINE = r"\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d.*"
_PASTES = (
    (
        pattern(rf"(?m)^(?:Traceback \(most recent call last\):\n|(?:{_FRAME}(?:\n|\Z)){{3}})"),
        "a stack trace",
    ),
    (pattern(rf"(?m)^(?:{_LOG_LINE}(?:\n|\Z)){{5}}"), "a raw log"),
)


def role(workspace: Workspace) -> Role:
    fields = (
        Field("title", derive=_title, guess=lambda _, document: paths.stem(document.path)),
        Field("scope", choices=fact_index.scopes(workspace), derive=_listed_scope, guess=lambda *_: "context"),
        Field("key", required=False),
        Field("tags", "list", may_be_empty=True, derive=lambda *_: "[]"),
        Field("source", guess=lambda *_: "unrecorded"),
        Field("created", "date", derive=_created, guess=lambda *_: today()),
        Field(
            "updated",
            "date",
            derive=_updated,
            guess=lambda _, document: _date(document, "created") or today(),
        ),
    )
    return Role("fact", fields, checks=(_header, _decision, _bulk_paste), entries=_entries)


def _entries(document: Document) -> list[Entry]:
    title, date = document.field("title") or paths.stem(document.path), _date(document, "updated")
    key, scope = document.field("key"), document.field("scope")
    body = document.body.strip()
    return [Entry(document.path, 0, len(document.text), title, body, scope, date, key, removable=False, subject=title)]


def _date(document: Document, name: str) -> str:
    return read_date(document.field(name).partition("T")[0]).iso


def _title(ledger: Ledger, document: Document) -> str | None:
    line = fact_index.line_of(ledger, document.path)
    titles = [unescape(line.title)] if line else [heading.text for heading in document.outline.headings]
    return next(filter(None, titles), None)


def _listed_scope(ledger: Ledger, document: Document) -> str | None:
    line = fact_index.line_of(ledger, document.path)
    return line.scope if line and line.scope in fact_index.scopes(ledger.workspace) else None


def commit_dates(history: History | None, document: Document) -> list[str]:
    commits = history.commits(document.folder) if history else []
    return sorted(commit.date for commit in commits if any(c.path == document.path for c in commit.changes))


def _created(ledger: Ledger, document: Document) -> str | None:
    dates = [*commit_dates(ledger.workspace.history, document), _date(document, "updated")]
    return min(filter(None, dates), default=None)


def _updated(ledger: Ledger, document: Document) -> str | None:
    dates = [*commit_dates(ledger.workspace.history, document), _date(document, "created")]
    return max(filter(None, dates), default=None)


@header_field_rule
def _header(ledger: Ledger, document: Document) -> Iterator[Fault]:
    key, updated = document.header.get("key"), document.header.get("updated")
    if key and not key.empty and not KEY.fullmatch(document.field("key")):
        hint = "Use lower-case words joined by hyphens."
        yield Fault(key.start, "`key` is not kebab-case", hint, end=key.end)
    if updated and "" < _date(document, "updated") < _date(document, "created"):
        message = "`updated` is before `created`"
        yield Fault(updated.start, message, "Correct one of the two.", end=updated.end)


@decision_fields_rule
def _decision(ledger: Ledger, document: Document) -> Iterator[Fault]:
    scope = document.header.get("scope")
    if scope and document.field("scope").lower() == "decision" and not _WHY.search(document.body):
        hint = "Add a paragraph that starts with `**Why:**`."
        yield Fault(scope.start, "this decision does not say why", hint)


@file_rule("bulk-paste", RATCHET)
def _bulk_paste(ledger: Ledger, document: Document) -> Iterator[Fault]:
    found = [
        (block.start, f"a code block of {count_lines(block.code)} lines")
        for block in document.outline.code_blocks
        if count_lines(block.code) > _MOST_CODE_LINES
    ]
    for paste, what in () if found else _PASTES:
        if match := paste.search(document.text, document.header.end):
            found.append((match.start(), what))
    for offset, what in found:
        hint = "Keep the line that matters, and say what it means."
        mark = document.text[offset : offset + 200]
        yield Fault(offset, f"a fact is a few sentences, and this is {what}", hint, marks=(mark,))


def gitignore_for_new(ledger: Ledger) -> dict[str, str]:
    """For a ledger that has no files yet, `.gitignore` with a line for its observations."""
    workspace, line = ledger.workspace, ledger.path(OBSERVATIONS)
    ignore = workspace.document(".gitignore")
    is_needed = not ledger.roles and line not in ignore.text.split("\n") and not workspace.is_ignored(line)
    if not (is_needed and ignore.sound) or workspace.snapshot.is_link(ignore.path):
        return {}
    return {ignore.path: ignore.text + missing_line_feed(ignore.text) + line + "\n"}


@file_rule("scratch-file", WARNING, Reads.TREE)
def scratch_file(ledger: Ledger, document: Document) -> Iterator[Fault]:
    git = ledger.workspace.git
    untracked = ledger.workspace.pending.before.get(document.path, "") is None
    if git is not None and (not untracked or document.path in changes.staged(git).before):
        hint = f"Run `git rm --cached {document.path}`, and add it to .gitignore."
        yield Fault(0, "observations are scratch, and should not be committed", hint)
