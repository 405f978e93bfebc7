"""`add knowledge` and `add lesson`."""

from collections.abc import Iterator

from ledgerlint.editing import escaping
from ledgerlint.editing.drafts import Draft, Existing, Fields, Option, Takes, Writer
from ledgerlint.editing.names import choice
from ledgerlint.editing.sections import section_named, with_item
from ledgerlint.editing.site import Site
from ledgerlint.formats.monthly import Monthly, cap, files
from ledgerlint.formats.monthly.entries import is_section, openings
from ledgerlint.formats.monthly.files import KNOWLEDGE, LESSONS
from ledgerlint.ledger.ledger import Ledger, markdown_in
from ledgerlint.ledger.workspace import today
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.markdown import Outline
from ledgerlint.markdown.similarity import exactly
from ledgerlint.markdown.text import one_line
from ledgerlint.model import Cut, Entry, LedgerlintError, Why

_FILED = "Items Filed"
_NOTED_CHARACTERS = 60
_CATEGORIES = "Architecture Patterns, Known Gotchas, Key Decisions, Recurring Patterns or Open Questions"
_NAMESPACES = "domain:, stack:, practice:, devops: or design:, plus a subject"


def knowledge(site: Site, fields: Fields) -> Draft:
    ledger = site.ledger(Monthly(), own_in_project=True)
    return _draft(ledger, KNOWLEDGE, choice(fields["category"], files.categories(ledger), "category"), fields["text"])


def lesson(site: Site, fields: Fields) -> Draft:
    ledger = site.ledger(Monthly(), own_in_project=True)
    namespace, _, subject = fields["category"].partition(":")
    known = files.namespaces(ledger)
    tag = f"{known.get(namespace.strip().lower(), '')}:{'-'.join(subject.split())}"
    if not files.TAG.fullmatch(tag):
        advice = f"Use NAMESPACE:SUBJECT, such as `stack:bash`. The namespaces are: {', '.join(known.values())}."
        raise LedgerlintError(f"`{fields['category'][:100]}` is not a category. {advice}")
    return _draft(ledger, LESSONS, tag, fields["text"])


def _draft(ledger: Ledger, kind: str, category: str, text: str) -> Draft:
    # A date must have text on its own line, and a fence must start one.
    lead, label = f"{today()} — ", "Example:\n" if escaping.starts_with_code(text) else ""
    entry = escaping.prose(lead + label + text.strip(), _dated_lines)
    note = _session_note(ledger, kind, category, text)
    if known := _recorded(ledger, kind, category, entry.removeprefix(lead)):
        stored = ledger.document(known.path).text
        texts = {known.path: stored, **(note if known.date == today() else {})}
        under = f" under {known.section}" if known.section else ""
        entry = stored[known.start : known.end].rstrip()
        return Draft("unchanged", f"Already recorded{under} in", texts, entry, cuts=[Cut(text, Why.COPY)])
    planned: dict[str, Document] = {}
    path = cap.place(ledger, planned, _files_of_month(ledger, kind), [f"## {category}"], entry)
    if path is None:
        raise LedgerlintError(f"the files of this month are full up to {today()[:7]}-z.md, so nothing was written.")
    said, texts = f"Recorded {kind} insight under {category} in", {path: planned[path].text, **note}
    cuts = files.empty_categories(ledger.document(path))
    return Draft("added", said, texts, entry, cuts=cuts, gist=text, existing=_existing(ledger, kind))


def _existing(ledger: Ledger, kind: str) -> list[Existing]:
    # A dated entry's title is only its first line, which may end in the middle of a sentence or a secret.
    return [
        Existing(entry.path, entry.start, entry.title if is_section(document, entry) else entry.gist, entry.gist)
        for document in ledger.documents(kind)
        for entry in ledger.entries(document.path)
    ]


def _dated_lines(text: str, outline: Outline) -> Iterator[escaping.Change]:
    """An entry starts in the first column, and a digit cannot be escaped."""
    return ((m.start(), m.start(), "  ") for m in openings(escaping.body_of(text)) if m.start())


def _recorded(ledger: Ledger, kind: str, category: str, gist: str) -> Entry | None:
    """The entry with this very text. A lesson's category says what it is about, so that must be the same too."""
    wanted, entries = exactly(gist), (entry for path in ledger.files(kind) for entry in ledger.entries(path))
    same = (entry for entry in entries if exactly(entry.gist) == wanted)
    return next((entry for entry in same if kind == KNOWLEDGE or files.is_same_category(entry.section, category)), None)


def _files_of_month(ledger: Ledger, kind: str) -> list[str]:
    plain, lettered = (ledger.path(kind, f"{today()[:7]}{suffix}.md") for suffix in ("", "-a"))
    first = [path for path in (plain, lettered) if path in ledger.workspace.snapshot] or [plain]
    return [*first, *files.overflow_files(plain)]


def _session_note(ledger: Ledger, kind: str, category: str, text: str) -> dict[str, str]:
    for path in markdown_in(ledger.workspace, ledger.path("sessions"), deep=False)[-1:]:
        document = ledger.document(path)
        item = f"- [{kind}]: {category} — {escaping.line(one_line(text)[:_NOTED_CHARACTERS])}"
        if document.sound and not ledger.workspace.snapshot.is_link(path) and f"{item[1:]}\n" not in document.text:
            return {path: with_item(document, section_named(document, _FILED), f"## {_FILED}\n", item)}
    return {}


KNOWLEDGE_WRITER = Writer(
    "knowledge",
    """An insight about this project, in this month's file.

    \b
    Example:
      ledgerlint add knowledge --category "Known Gotchas" "The cache outlives a deploy."
    """,
    (
        Option("category", f"{_CATEGORIES}.", "NAME", is_stored=False),
        Option("text", takes=Takes.ARGUMENT),
    ),
    knowledge,
    {"category": f"Category ({_CATEGORIES})", "text": "The insight"},
)

LESSON_WRITER = Writer(
    "lesson",
    """An insight for any project, in this month's file.

    \b
    Example:
      ledgerlint add lesson --category stack:bash "A pipeline hides failures without pipefail."
    """,
    (
        Option("category", f"One of {_NAMESPACES}.", "TAG", is_stored=False),
        Option("text", takes=Takes.ARGUMENT),
    ),
    lesson,
    {"category": f"Category ({_NAMESPACES})", "text": "The lesson"},
)
