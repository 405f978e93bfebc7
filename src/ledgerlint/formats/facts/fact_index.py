"""The facts' `INDEX.md`. Its titles and hooks are hand-written, so a line is mended and never made anew."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ledgerlint.editing.sections import index_additions
from ledgerlint.generated.indexes.index import Index, Loss, git_had, undecidable_row
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import encode_path, first_link, is_external, link, split_target
from ledgerlint.markdown.plain import first_sentence, plain_text, shorten
from ledgerlint.markdown.summary import describes
from ledgerlint.markdown.text import BULLET, DASH, content_end, nfc, one_line, pattern, splice, unescape, wording
from ledgerlint.model import Cut, Entry, Fault, Why, quote
from ledgerlint.repo import paths
from ledgerlint.rules.links import is_exact_rename
from ledgerlint.rules.shared import entry_shape_rule, spelling

FILE, TITLE = "INDEX.md", "# Memory Index\n"
_SCOPES = ("decision", "convention", "gotcha", "glossary", "context")
_OPENING = pattern(rf" *{BULLET} +(?=\[)")
_BEFORE_HOOK = r"\s*—\s*|\s*–\s+|–|\s+-{1,3}\s+"  # The sign in "--force" or "–5" is part of the hook.
_AFTER_LINK = pattern(rf"(\s*{DASH}\s*)([^\W\d_][\w-]*?)(?:({_BEFORE_HOOK})|\s*\Z)")
# A line as a formatter wraps it. Nested bullets and notes below it are not part of it.
_WRAPPED_LINE = pattern(rf".*\n?(?: +(?!{BULLET} |\d+[.)] )\S.*\n?)*")
_HOOK_LENGTH = 200
_PASTED_WORDS = 12


class Line(NamedTuple):
    start: int
    end: int
    title: str
    path: str
    link_span: tuple[int, int]
    scope: str
    parts: tuple[tuple[int, int], ...]
    """The spans of the first dash, the scope and the second dash. Empty if the line has no scope."""
    hook_start: int
    """0 if the line has no hook."""


def scopes(workspace: Workspace) -> tuple[str, ...]:
    return (*_SCOPES, *workspace.settings.allowed.get("fact-scopes", ()))


def read_lines(document: Document) -> list[Line]:
    """The list items that link to a Markdown file in this folder."""
    text, found = document.text, []
    for block in document.outline.blocks:
        opening = _OPENING.match(text, block.start) if block.kind == "Item" else None
        first = first_link(text[opening.end() : block.end]) if opening else None
        if not opening or not first or is_external(first[1]):
            continue
        path = paths.resolve(document.folder, split_target(unescape(first[1]))[0])
        if path is None or paths.parent(path) != document.folder or not path.endswith(paths.MARKDOWN):
            continue
        span = opening.end() + first[2], opening.end() + first[3]
        end = content_end(text, block.start, block.end)
        rest = _AFTER_LINK.match(text, span[1], end)
        parts = tuple(rest.span(group) for group in (1, 2, 3)) if rest else ()
        scope, hook_start = rest[2] if rest else "", rest.end() if rest and rest[3] else 0
        found.append(Line(block.start, end, first[0], nfc(path), span, scope, parts, hook_start))
    return found


def own_end(text: str, line: Line) -> int:
    """Where a line ends, as a formatter may have wrapped it, without the notes below it."""
    wrapped = _WRAPPED_LINE.match(text, line.start, line.end)
    return wrapped.end() if wrapped else line.end


def line_entries(document: Document) -> list[Entry]:
    return [Entry(document.path, line.start, line.end, line.title, "", key=line.path) for line in read_lines(document)]


def line_of(ledger: Ledger, path: str) -> Line | None:
    return ledger.once(_lines_by_path).get(nfc(path))


def _lines_by_path(ledger: Ledger) -> dict[str, Line]:
    return {line.path: line for line in read_lines(ledger.document(ledger.path(FILE)))}


def new_line(ledger: Ledger, fact: Document, hook: str = "") -> str:
    paragraphs = [block for block in fact.outline.blocks if block.kind in ("Paragraph", "Item")]
    redact = partial(ledger.workspace.secrets.redact, taken_from=fact.path)
    opening = redact(fact.text[paragraphs[0].start : paragraphs[0].end]) if paragraphs else ""
    sentence = shorten(first_sentence(plain_text(opening)), _HOOK_LENGTH)
    hook = hook or (sentence if describes(sentence, fact) else "")
    title = redact(one_line(fact.field("title"))) or paths.stem(fact.path)
    return f"- {link(title, fact.name)} — {fact.field('scope').lower()} — {one_line(hook) or title}\n"


def plan(ledger: Ledger) -> Index:
    workspace, document = ledger.workspace, ledger.document(ledger.path(FILE))
    text, lines = document.text if document.text.strip() else TITLE, read_lines(document)
    known = scopes(workspace)
    facts = {nfc(fact.path): fact for fact in ledger.documents("fact")}
    listed = {line.path for line in lines}
    edits, losses, cuts, stuck = [], [], [], None
    for line in lines:
        path = line.path
        if workspace.snapshot.find(path) is None:
            moved = nfc(workspace.moved_to(path) or "")
            if moved in facts and is_exact_rename(workspace, path, facts[moved].path):
                path = moved
                listed.add(moved)
                edits.append((*_target_span(text, line), encode_path(facts[moved].name)))
                cuts.append(document.cut(*_target_span(text, line), Why.REGENERATED))
            elif workspace.is_unstaged_draft(path):
                stuck = Fault(line.start, f"{paths.name(path)} is listed but not staged", "`git add` it.")
            elif git_had(workspace, path):
                end = own_end(text, line)
                edits.append((line.start, end, ""))
                cuts.append(Cut(text[line.start : end].strip(), Why.REPLACED))
            elif undecidable := undecidable_row(workspace, line.start):
                stuck = undecidable
            else:
                said = text[line.start : line.end].strip()
                losses.append(Loss("tombstone", line.start, f"git never had the file of the line {quote(said)}", said))
                cuts.append(Cut(f"{said[0]}[]", Why.LAYOUT))  # For `migrate`, which makes prose of the line.
        scope = facts[path].field("scope").lower() if path in facts else ""
        if scope in known and line.scope.lower() in known and line.scope.lower() != scope:
            edits.append((*line.parts[1], scope))
            cuts.append(Cut(line.scope, Why.REGENERATED))
    missing = [fact for path, fact in facts.items() if path not in listed and fact.field("scope").lower() in known]
    missing.sort(key=lambda fact: (fact.field("created"), fact.path))
    started = document if text == document.text else Document(document.path, text)
    edits += index_additions(started, ((fact.field("scope"), new_line(ledger, fact)) for fact in missing))
    return Index(document.path, splice(text, edits), tuple(losses), stuck, tuple(cuts))


def _target_span(text: str, line: Line) -> tuple[int, int]:
    """Where the file's name stands in a line's link. An anchor or a title after it is the author's."""
    link = first_link(text[slice(*line.link_span)])
    assert link is not None
    start = text.index(link[1], line.link_span[0] + len(line.title) + 2)
    return start, start + len(link[1].partition("#")[0].partition("?")[0])


def rescue(ledger: Ledger) -> dict[str, str]:
    document = ledger.document(ledger.path(FILE))
    at_stake = {loss.offset for loss in plan(ledger).losses}
    lines = [line for line in read_lines(document) if line.start in at_stake]
    # The link goes, and its words stay where they are.
    edits = [(i.link_span[0], i.link_span[0] + len(i.title) + 2, f"No file: {i.title} ") for i in lines]
    return {document.path: splice(document.text, edits)} if edits else {}


@entry_shape_rule
def line_shape(ledger: Ledger, document: Document) -> Iterator[Fault]:
    text, known, lines = document.text, scopes(ledger.workspace), read_lines(document)
    for line in lines:
        if line.scope.lower() not in known or not line.hook_start:
            hint = "Write it as `- [Title](slug.md) — scope — hook`."
            yield Fault(line.start, "this line lacks its scope or its hook", hint)
            continue
        for span, usual in zip(line.parts, (" — ", line.scope.lower(), " — "), strict=True):
            if "\n" not in text[span[0] : span[1]]:
                yield from spelling(document, *span, usual)
    # A line's hook may well be the fact's first sentence, so only what stands below it counts.
    below = {line.start: own_end(text, line) for line in lines}
    for block in document.outline.blocks:
        start = below.get(block.start, block.start)
        said = wording(text[start : block.end])
        if said.count(" ") >= _PASTED_WORDS and any(said in body for body in ledger.once(_bodies)):
            yield Fault(start, "a fact's body is pasted into the index", "Keep one line a fact here.")


def _bodies(ledger: Ledger) -> list[str]:
    return [wording(fact.body) for fact in ledger.documents("fact")]
