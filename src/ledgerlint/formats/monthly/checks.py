"""`entry-shape`, `category` and `portability` in monthly files."""

import re
from collections.abc import Iterator

from ledgerlint.formats.monthly import files
from ledgerlint.formats.monthly.entries import is_placeholder, openings, read_entries
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import Reads, file_rule
from ledgerlint.markdown.citations import cited_paths
from ledgerlint.markdown.dates import read_date
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.markdown import Heading
from ledgerlint.markdown.text import closest, line_start, pattern, wording, words
from ledgerlint.model import RATCHET, WARNING, Fault, quote
from ledgerlint.repo import paths
from ledgerlint.rules.shared import entry_shape_rule, spelling

_REFERENCE = pattern(r"(?i)[-*> ]*[*_]*references?\b")
_NAMESPACE = pattern(r"(\w+) ?: ?\S")
# As a folder's name these say nothing about the project, and as words they are in every lesson.
_GENERIC_NAMES = frozenset(("main", "repo", "work", "code", "test", "docs", "project", "workspace", "source"))
_IN_ANY_PROJECT = (".github/", ".claude/", ".vscode/", "docs/knowledge/", "docs/lessons/")
_category_rule = file_rule("category", RATCHET)


@entry_shape_rule
def entry_shape(ledger: Ledger, document: Document) -> Iterator[Fault]:
    for opening in openings(document):
        date = read_date(opening[1])
        if date.iso:
            yield from spelling(document, *opening.span(1), date.iso)
            is_wrapped = document.text.startswith("\n", opening.end())
            yield from spelling(document, *opening.span(2), " —" if is_wrapped else " — ")
        else:
            message = f"{quote(opening[1])} {date.problem}"
            yield Fault(opening.start(1), message, "Write it as YYYY-MM-DD.", end=opening.end(1))
    yield from _undated(document)


def _undated(document: Document) -> Iterator[Fault]:
    """Text that opens a category without a date. Later on it would be part of the entry above it."""
    text = document.text
    dated = {opening.start() for opening in openings(document)}
    for heading, end in document.sections(2):
        block = next((b for b in document.outline.blocks_in(heading.end, end) if b.kind != "HtmlBlock"), None)
        if block is None or block.kind not in ("Paragraph", "Item") or block.start in dated:
            continue
        introduces = any(inner.level == 3 for inner in document.headings_over(end - 1))
        if not introduces and not is_placeholder(text[block.start : block.end]):
            hint = "Start it with `YYYY-MM-DD — `."
            yield Fault(block.start, "this entry has no date and dash", hint)


@_category_rule
def knowledge_category(ledger: Ledger, document: Document) -> Iterator[Fault]:
    known = {wording(category): category for category in files.categories(ledger)}
    for heading, _ in document.sections(2):
        if usual := known.get(wording(heading.text)):
            yield from _letter_case(document, heading, heading.text, usual)
        else:
            hint = f"Use one of: {', '.join(known.values())}.{closest(heading.text[:100], known.values())}"
            yield Fault(heading.start, f"{quote(heading.text)} is not a category", hint, marks=(heading.text,))


@_category_rule
def lesson_category(ledger: Ledger, document: Document) -> Iterator[Fault]:
    known = files.namespaces(ledger)
    for heading, _ in document.sections(2):
        tag = _NAMESPACE.match(heading.text)
        if tag and tag[1].lower() in known:
            yield from _letter_case(document, heading, tag[1], known[tag[1].lower()])
        else:
            hint = f"Use NAMESPACE:SUBJECT, such as `stack:bash`. The namespaces are: {', '.join(known.values())}."
            yield Fault(heading.start, f"{quote(heading.text)} is not a category", hint, marks=(heading.text,))


def _letter_case(document: Document, heading: Heading, typed: str, usual: str) -> Iterator[Fault]:
    """For the name that a heading starts with."""
    start = document.text.find(heading.text, heading.start, heading.end)
    if start >= 0 and typed.lower() == usual.lower():
        yield from spelling(document, start, start + len(typed), usual)


@file_rule("portability", WARNING, Reads.TREE)
def portability(ledger: Ledger, document: Document) -> Iterator[Fault]:
    project, text = ledger.once(files.project), document.text
    parts = words(project.name)
    telling = len("".join(parts)) > 3 and project.name.lower() not in _GENERIC_NAMES
    name = re.compile(rf"(?i)(?<![\w-]){'[ _-]?'.join(map(re.escape, parts))}(?![\w-])")
    blocks = document.outline.code_blocks
    for entry in read_entries(document):
        named = [(m.start(), m[0]) for m in name.finditer(text, entry.start, entry.end)] if telling else []
        named += [
            (offset, cited)
            for offset, cited in cited_paths(document.text, entry.start, entry.end)
            if paths.join(project.folder, cited) in ledger.workspace.snapshot and not cited.startswith(_IN_ANY_PROJECT)
        ]
        for offset, cited in sorted(named):
            in_block = any(block.start <= offset < block.end for block in blocks)
            if not in_block and not _REFERENCE.match(text, line_start(text, offset)):
                message = f"this lesson names {quote(cited)}, which belongs to this project"
                hint = "Word it for any project, move the name to a `**Reference:**` line, or file it as knowledge."
                yield Fault(offset, message, hint, end=offset + len(cited))
                break
