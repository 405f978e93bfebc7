"""`read` and `write`: a whole ledger file, with the digest of its bytes as a compare-and-swap token."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, pairwise
from typing import NamedTuple

from ledgerlint.engine.checking import places_searched
from ledgerlint.engine.discovery import find_ledgers
from ledgerlint.engine.places import places_around
from ledgerlint.engine.plan import Plan
from ledgerlint.engine.session import planning
from ledgerlint.engine.write_checks import vetted
from ledgerlint.features.given_text import silenced_in_file, visible
from ledgerlint.features.staleness import stale_findings
from ledgerlint.features.touched import has_ledger_file
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.printable import inert, printable
from ledgerlint.markdown.text import pattern
from ledgerlint.model import Cut, Finding, LedgerlintError, Rewrite, Unreadable, Why, Written
from ledgerlint.repo import paths
from ledgerlint.repo.disk import fingerprint
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.scope import NOTHING
from ledgerlint.request import Request
from ledgerlint.secrets import redaction
from ledgerlint.secrets.given import Redacted, honouring, new_redactions, redacted

_TOKEN = pattern(r"[0-9a-f]{64}|absent")
_LINE_FEED = pattern("\n")


class Stale(Exception):
    """A file is no longer the one that a token or a proposal was made for."""


class Content(NamedTuple):
    path: str
    token: str
    text: str
    redacted: list[str]


class Replaced(NamedTuple):
    path: str
    token: str
    written: Written
    redacted: list[str]
    findings: list[Finding]


def read(repository: Repository, with_stale: bool = False) -> tuple[Content, list[Finding]]:
    """The content and, if asked for, what it cites that the code no longer has. That takes a look at history."""
    with _opened(repository, dry=True) as (plan, path):
        workspace = plan.workspace
        # The token is taken first: if the file changes in between, it is stale rather than wrong.
        token, document = _token(workspace, path), workspace.document(path)
        if document.problem:
            raise LedgerlintError(f"{repository.shown(path)}: {document.problem}.")
        texts, kinds = redacted(_policy(workspace, path, document.text), {path: document.text})
        return Content(path, token, texts[path], kinds), stale_findings(workspace, [path]) if with_stale else []


def write(repository: Repository, expected: str, text: str, dry: bool = False) -> Replaced:
    """Raises Stale and Refused."""
    if not _TOKEN.fullmatch(expected):
        raise LedgerlintError("`expect` takes the 64 hex digits that `read` gives as the token, or `absent`.")
    with _opened(repository, dry) as (plan, path):
        workspace = plan.workspace
        if _token(workspace, path) != expected:
            changed = f"Stale token: {repository.shown(path)} has changed."
            raise Stale(f"{changed} Nothing was written; read it again, and redo the edit.")
        texts, kinds = _edited(workspace, path, text)
        read_before = Cut(workspace.document(path).text, Why.PICKED)  # The token shows that the user has seen it.
        plan, findings = vetted(plan, Rewrite(texts, (read_before,), (texts[path],)))
        return Replaced(path, fingerprint(plan.workspace.snapshot.read(path)), plan.write(), kinds, findings)


def _edited(workspace: Workspace, path: str, text: str) -> Redacted:
    """The text to store. Its new lines are redacted, and the others are as the file has them."""
    old = workspace.document(path).text
    before = _redacted_lines(_policy(workspace, path, old), old)
    text = _restored(text, before)
    policy = _policy(workspace, path, text)
    # An address that the file already has is not new on an edited line either.
    known = {redaction.digest(old[m.start : m.end]) for m in redaction.scan(old, policy) if m.personal}
    untouched = {line for line, _ in before}
    after = _redacted_lines(policy._replace(allow=policy.allow | known), text)
    stored = "\n".join(line if line in untouched else clean for line, clean in after)
    # Redactions are counted from the old text, as a marker that `read` showed may now replace its value.
    return Redacted({path: stored}, sorted({each.kind for each in new_redactions(old, stored)}))


def _redacted_lines(policy: redaction.Policy, text: str) -> list[tuple[str, str]]:
    """Each line with its redacted form. The lines of a value such as a private key count as one."""
    clean = redacted(policy, {"text": text}).texts["text"]
    inner = {at for match in redaction.scan(text, policy) for at in range(match.start, match.end)}
    breaks = [at.start() for at in _LINE_FEED.finditer(text) if at.start() not in inner]
    lines = [text[start + 1 : end] for start, end in pairwise([-1, *breaks, len(text)])]
    clean_lines = clean.split("\n")
    return list(zip(lines, clean_lines, strict=True)) if len(lines) == len(clean_lines) else [(text, clean)]


def _restored(text: str, before: list[tuple[str, str]]) -> str:
    """The text with the file's own line for each line that came back as `read` showed it, with markers or escapes."""
    shown_as = {form: shown for _, shown in before for form in (inert(printable(shown)), shown)}
    originals = defaultdict(list)
    for line, shown in before:
        originals[shown].append(line)
    own = {part for line, _ in before for part in line.split("\n")}
    lines = [shown_as.get(line, line if line in own else visible(line)) for line in text.split("\n")]
    # Different lines can look the same once redacted. Only their order tells them apart.
    alike = {shown for shown, some in originals.items() if len(set(some)) > 1}.intersection(lines)
    landmarks = alike | {
        shown for shown, count in Counter(lines).items() if count == 1 == len(originals.get(shown, ()))
    }
    if alike and [line for line in lines if line in landmarks] != [shown for _, shown in before if shown in landmarks]:
        raise LedgerlintError(
            "some lines differ only in redacted values, and the new text moves or drops lines, so nothing was written. "
            "Edit the file itself."
        )
    queues = {shown: cycle(some) for shown, some in originals.items()}
    return "\n".join(next(queues[line]) if line in queues else line for line in lines)


@contextmanager
def _opened(repository: Repository, dry: bool) -> Iterator[tuple[Plan, str]]:
    (path,), repository.named = repository.named, ()
    if not has_ledger_file(repository.disk, [path]) or ".git" in path.split("/"):
        raise _no_ledger_file(repository, path)
    with planning(repository, Request(), dry, even_if_ignored=places_around(repository, path)) as plan:
        path = plan.workspace.snapshot.find(path) or path
        plan = plan.with_run(scope=NOTHING.widened([path]))
        workspace = plan.workspace
        if path not in workspace.snapshot:
            workspace = workspace.with_files({path: b""})
        if not any(path in ledger.roles for ledger in find_ledgers(workspace)) and not _may_start_one(plan, path):
            raise _no_ledger_file(repository, path)
        yield plan, path


def _may_start_one(plan: Plan, path: str) -> bool:
    """Whether a new file is part of a ledger may depend on its text, as with a card, so writing decides."""
    workspace = plan.workspace
    known = (ledger for ledger in find_ledgers(workspace) if ledger.files("index"))
    near = any(paths.within(path, ledger.root) for ledger in known) or "/docs/solutions/" in f"/{path}"
    return near and not workspace.snapshot.disk.exists(path)


def _no_ledger_file(repository: Repository, path: str) -> LedgerlintError:
    return LedgerlintError(
        f"{repository.shown(path or '.')} is not a ledger file. Ledgers are in: {places_searched()}."
    )


def _token(workspace: Workspace, path: str) -> str:
    try:
        return fingerprint(workspace.snapshot.disk.read(path))
    except Unreadable as error:
        raise LedgerlintError(f"{path}: {error}.") from None


def _policy(workspace: Workspace, path: str, text: str) -> redaction.Policy:
    """A value that a comment declares harmless must survive being read and written back."""
    return honouring(workspace.settings.secrets, [text], silenced_in_file(workspace, path))
