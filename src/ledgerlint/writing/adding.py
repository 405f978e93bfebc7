"""The one path that every `add` takes: pick the ledger, redact, plan, regenerate, check, write."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from itertools import count
from typing import NamedTuple

from ledgerlint.engine.discovery import find_ledgers
from ledgerlint.fixing.plan import Plan
from ledgerlint.fixing.session import planning
from ledgerlint.ledger import Format, Ledger
from ledgerlint.model import Finding, LedgerlintError
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.text import closest, pattern, slug, wording
from ledgerlint.repo.disk import fingerprint
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request
from ledgerlint.rules.suppressions import read_suppressions
from ledgerlint.workspace import Workspace
from ledgerlint.writing import places
from ledgerlint.writing.cleaning import masked, redacted, visible
from ledgerlint.writing.vetting import vetted

Fields = Mapping[str, str]
UNCHANGED = "unchanged"
_REDACTED = pattern(r"<redacted: ([^<>\n]+)>")
TELLING_SYMBOL = pattern(r"[<>=≤≥≠]|(?<=\w)[+#]+")
_LONGEST_NAME = 80
"""In bytes."""


class Missing(Exception):
    """A field that only a new entry needs."""

    def __init__(self, field: str, question: str) -> None:
        super().__init__(field)
        self.field, self.question = field, question


class Site(NamedTuple):
    """Where an entry is being added."""

    repository: Repository
    plan: Plan
    ledgers: list[Ledger]

    def ledger(self, known: Format) -> Ledger:
        return places.ledger_for(self.repository, self.plan, self.ledgers, known)


class Draft(NamedTuple):
    action: str
    said: str
    """The sentence for the user, up to the file's name."""
    texts: Mapping[str, str]
    """The entry's own file comes first, even if it does not change."""
    entry: str = ""
    """As it stands in that file, unless it is the whole file."""
    tolerated: tuple[str, ...] = ()


class Added(NamedTuple):
    action: str
    said: str
    path: str
    line: int
    entry: str
    written: list[str]
    redacted: list[str]
    findings: list[Finding]


def add(repository: Repository, given: Fields, draft_of: Callable[[Site, Fields], Draft]) -> Added:
    """Raises Missing and Refused."""
    with planning(repository, Request(), even_if_ignored=places.usual_places(repository)) as plan:
        # Hidden characters go first, since one in the middle of a token would get it past the detectors.
        fields, kinds = redacted(plan.workspace.settings.secrets, {name: visible(text) for name, text in given.items()})
        for name, text in fields.items():
            if given[name].strip() and not text.strip():
                raise LedgerlintError(f"the {name} has no visible text, so nothing was written.")
        draft = draft_of(Site(repository, plan, find_ledgers(plan.workspace)), fields)
        plan, findings = vetted(plan, draft.texts, draft.tolerated)
        _require_no_suppression(plan)
        path, drafted = next(iter(draft.texts.items()))
        line, entry = _as_stored(plan.workspace, path, drafted, draft.entry)
        late = Counter(_REDACTED.findall(plan.workspace.document(path).text)) - Counter(_REDACTED.findall(drafted))
        said = plan.workspace.redact(draft.said)
        return Added(draft.action, said, path, line, entry, plan.write(), sorted({*kinds, *late}), findings)


def _as_stored(workspace: Workspace, path: str, drafted: str, entry: str) -> tuple[int, str]:
    """The entry's line, and its text from the file itself, where more may have been redacted since the draft."""
    if not entry:
        return 1, ""
    document, shown = workspace.document(path), masked(workspace, path)
    # Whole lines first, since another entry may start with the same words.
    offset = f"{drafted}\n".rfind(f"\n{entry}\n") + 1 or drafted.rfind(f"\n{entry}") + 1
    line = drafted.count("\n", 0, offset) + 1
    if document.outline.in_code(document.line_span(line)[0]):
        raise LedgerlintError(f"{path} leaves a code block open, which would swallow the entry. Close it first.")
    return line, shown.text[shown.line_span(line)[0] : shown.line_span(line + entry.count("\n"))[1]]


def _require_no_suppression(plan: Plan) -> None:
    """A stray backtick in one field can end the code span that kept a comment in another one harmless."""
    for write in plan.writes:
        old, new = (read_suppressions(side.document(write.path)) for side in (plan.original, plan.workspace))
        if len(new) > len(old):
            raise LedgerlintError(f"the text would silence a rule in {write.path}, so nothing was written.")


def editable(ledger: Ledger, path: str, start: str = "") -> Document:
    """A file to add to, or `start` if there is none yet."""
    document = ledger.document(path)
    if document.problem:
        raise LedgerlintError(f"{path} was not written: {document.problem}.")
    if document.conflicts:
        raise LedgerlintError(f"{path} has an unresolved merge, so nothing was written. Resolve it first.")
    if document.header.problem:
        raise LedgerlintError(f"{path} has a broken header, so nothing was written. Run `ledgerlint fix` first.")
    return document if document.text.strip() else Document(path, start, exists=False)


def choice(typed: str, choices: Iterable[str], what: str) -> str:
    """The one that was meant, in its usual spelling."""
    known = {wording(name): name for name in choices}
    if wording(typed) not in known:
        advice = f"Use one of: {', '.join(known.values())}.{closest(typed[:100], known.values())}"
        raise LedgerlintError(f"`{typed[:100]}` is not a {what}. {advice}")
    return known[wording(typed)]


def differ_in_symbols(one: str, other: str) -> bool:
    """Whether two titles share a slug and are still not the same, as "C++ style" and "C# style" are."""
    return slug(one) == slug(other) and TELLING_SYMBOL.findall(one) != TELLING_SYMBOL.findall(other)


def free_stem(stem: str, taken: Container[str]) -> str:
    return next(name for number in count(1) if (name := f"{stem}-{number}" if number > 1 else stem) not in taken)


def file_stem(title: str) -> str:
    """Letters, digits and hyphens only, so it cannot lead out of a folder."""
    whole = slug(title).encode()
    if not whole:
        raise LedgerlintError("the title needs a letter or a digit, since the file is named after it.")
    if len(whole) <= _LONGEST_NAME:
        return whole.decode()
    return f"{whole[:_LONGEST_NAME].decode(errors='ignore').rstrip('-')}-{fingerprint(whole)[:6]}"
