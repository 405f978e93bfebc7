"""The names of monthly files, the project that they belong to, and putting an entry into one."""

import json
from collections.abc import Sequence
from contextlib import suppress
from string import ascii_lowercase
from typing import NamedTuple

from ledgerlint.editing.headers import as_item, with_items
from ledgerlint.editing.sections import is_lead_in, main_end
from ledgerlint.formats.monthly.entries import openings
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.markdown import Section, read_outline
from ledgerlint.markdown.new_header import with_header
from ledgerlint.markdown.text import content_end, insert_block, one_line, pattern
from ledgerlint.model import Cut, Why
from ledgerlint.repo import paths

KNOWLEDGE, LESSONS = "knowledge", "lessons"
NAME = pattern(r"[0-9]{4}-(?:0[1-9]|1[0-2])(?:-[a-z])?\.md")
CATEGORIES = (
    "Architecture Patterns",
    "Known Gotchas",
    "Key Decisions",
    "Recurring Patterns",
    "Open Questions",
)
NAMESPACES = ("domain", "stack", "practice", "devops", "design")
TAG = pattern(r"(\w+): ?(\w[\w.+#/-]*)")
_SETTINGS = ".silver-bullet.json"
_OWN_HEADING = pattern(
    rf"(?:{'|'.join(NAMESPACES)}): ?\S+\Z"
    r"|(?:Project Knowledge|Lessons Learned) — \d{4}-\d\d"
)
_CATEGORY_PART = pattern(r"[^\W_]+|[+#]")


class Project(NamedTuple):
    folder: str
    name: str


def settings_folder(workspace: Workspace, root: str) -> str | None:
    """The nearest folder that is a Silver Bullet project."""
    return next((f for f in paths.ancestors(root) if paths.join(f, _SETTINGS) in workspace.snapshot), None)


def has_marks(document: Document) -> bool:
    """Whether a month's file has the format's header, its title, a lesson's tag, or its categories."""
    if document.header.get("period") or document.header.text("type").lower() in (KNOWLEDGE, LESSONS):
        return True
    headings = [heading.text for heading in document.outline.headings]
    # "Open Questions" alone is in any meeting's notes.
    categories = {text.title() for text in headings}.intersection(CATEGORIES)
    return any(map(_OWN_HEADING.match, headings)) or len(categories) + bool(openings(document)) > 1


def project(ledger: Ledger) -> Project:
    workspace = ledger.workspace
    folder = settings_folder(workspace, ledger.root)
    name = None
    if folder is not None:
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            name = json.loads(workspace.document(paths.join(folder, _SETTINGS)).text)["project"]["name"]
    named = one_line(name) if isinstance(name, str) else ""
    return Project(folder or "", named or paths.name(folder or "") or workspace.name)


def categories(ledger: Ledger) -> tuple[str, ...]:
    return (*CATEGORIES, *ledger.workspace.settings.allowed.get("knowledge-categories", ()))


def namespaces(ledger: Ledger) -> dict[str, str]:
    """Each in its usual spelling, by its name in lower case."""
    names = (*NAMESPACES, *ledger.workspace.settings.allowed.get("lesson-namespaces", ()))
    return {name.lower(): name for name in names}


def overflow_files(path: str) -> list[str]:
    """The files of the same month that come after this one."""
    month, letter = paths.name(path)[:7], paths.stem(path)[8:]
    return [paths.join(paths.parent(path), f"{month}-{c}.md") for c in ascii_lowercase if c > (letter or "a")]


def new_file(ledger: Ledger, kind: str, month: str) -> str:
    if kind == LESSONS:
        return with_header({"period": month, "type": kind, "categories": []}, f"# Lessons Learned — {month}\n")
    body = f"# Project Knowledge — {month}\n" + "".join(f"\n## {category}\n" for category in CATEGORIES)
    return with_header({"project": project(ledger).name, "period": month, "type": kind}, body)


def _tags(document: Document) -> list[str]:
    matches = (TAG.match(heading.text) for heading in document.outline.headings if heading.level > 1)
    return list(dict.fromkeys(f"{match[1].lower()}:{match[2]}" for match in matches if match))


def listed_categories(ledger: Ledger, document: Document) -> str:
    return f"[{', '.join(map(as_item, _tags(document)))}]"


def is_same_category(heading: str, other: str) -> bool:
    """`stack: go` is `stack:go`, and `stack:c++` is not `stack:c#`."""
    return _CATEGORY_PART.findall(heading.casefold()) == _CATEGORY_PART.findall(other.casefold())


def with_entry(document: Document, headings: Sequence[str], entry: str) -> Document:
    """The file with an entry under a chain of headings, such as `## Key Decisions`. Missing ones are added.

    A dated entry goes first, below the section's introduction. A `###` entry goes last.
    """
    start, end, text = document.header.end, main_end(document), document.text
    missing = list(headings)
    while missing and (section := _section_for(document, missing[0], start, end)):
        start, end = section[0].end, section[1]
        missing.pop(0)
    if not headings:  # Text under no heading must stay above the first one.
        end = next((heading.start for heading in document.outline.headings if heading.level == 2), end)
    elif not missing and not entry.startswith("#"):
        end = _introduction_end(document, start, end)
    offset = content_end(text, max(0, start - 1), end)
    return _with_categories(Document(document.path, insert_block(text, offset, "\n\n".join([*missing, entry]))))


def _section_for(document: Document, typed: str, start: int, end: int) -> Section | None:
    """The section with this heading in a range. One that opens with a lead-in, such as "Obsolete:", will not do."""
    wanted = read_outline(typed).headings[0]
    for heading, stop in document.sections(wanted.level):
        if start <= heading.start < end and is_same_category(heading.text, wanted.text):
            introduction = document.outline.blocks_in(heading.end, _introduction_end(document, heading.end, stop))
            if not any(is_lead_in(document, block) for block in introduction):
                return heading, stop
    return None


def _introduction_end(document: Document, start: int, end: int) -> int:
    """Where the first entry or heading in a range starts. A comment right above an entry belongs to it."""
    starts = [*(m.start() for m in openings(document)), *(heading.start for heading in document.outline.headings)]
    first = min((offset for offset in starts if start <= offset < end), default=end)
    above = document.outline.blocks_in(start, first)[-1:] if first < end else []
    return above[0].start if above and document.text.startswith("<!-- ledgerlint:", above[0].start) else first


def empty_categories(document: Document) -> list[Cut]:
    """The `~` or `null` that the first tag replaces."""
    value = document.header.get("categories")
    return [document.cut(value.start, value.end, Why.LAYOUT)] if value and value.empty else []


def _with_categories(document: Document) -> Document:
    """The file with each of its tags in `categories`, if that is a list. It may hold bare namespaces instead."""
    value, listed = document.header.get("categories"), document.header.texts("categories")
    if value is None or (value.items is None and not value.empty):
        return document
    tags = [tag for tag in _tags(document) if tag.partition(":")[0] not in listed]
    return with_items(document, "categories", tags, cuts=[])
