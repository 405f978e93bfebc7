"""The one test of every claim: it was true when it was written, and it is false now."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from ledgerlint.claims.clues import NoteBytes, clues_of
from ledgerlint.claims.dating import age_of, clause_of, is_in_base, trees_since
from ledgerlint.claims.facts import Facts, Tree, facts_of
from ledgerlint.claims.kind import Claim, Kind, Verdict
from ledgerlint.claims.kinds import KINDS
from ledgerlint.claims.notes import Note, current_notes
from ledgerlint.claims.stance import is_asserted, may_recall, sentence
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import occurrences, pattern
from ledgerlint.model import Fault, quote
from ledgerlint.repo.states import State

_ANOTHER_NUMBER = pattern(r"[^\w\n|]*+(?:(?:and|or|to|through) v?)?\d")


class Judgement(NamedTuple):
    stale: list[tuple[str, Fault]]
    """Each with the id of its rule."""
    holding: int
    """How many claims the code bears out."""


def judgement_of(ledger: Ledger) -> Judgement:
    """For all the ledgers that were found with this one, so that the code is read once."""
    return ledger.peers[0].once(_judge)


def _judge(ledger: Ledger) -> Judgement:
    workspace = ledger.workspace
    facts = facts_of(workspace)
    notes = [note for peer in ledger.peers for note in current_notes(peer) if peer.document(note.path).sound]
    found: dict[tuple[str, int], tuple[Kind, Claim, Verdict]] = {}
    texts = NoteBytes(workspace.snapshot, [note.path for note in notes if not facts.has_history])
    clues, holding = workspace.run.clues or frozenset(), 0
    if workspace.run.clues is None and texts.contents:
        clues = clues_of(State(workspace.snapshot, workspace.pending), facts.patch(0), texts)
    doubted = set(texts.mentioning(clues))
    for kind in (make(facts, clues) for make in KINDS if workspace.settings.rules.get(make.rule) != "off"):
        if facts.has_history:
            failing = kind.failing(claims := _claims(kind, notes))
        else:  # Without history, a claim can be false only through the change itself.
            edited = workspace.pending.before if kind.judges_new_text else {}
            is_affected = any(map(kind.depends_on, workspace.pending.before))
            some = [note for note in notes if note.path in edited or (is_affected and note.path in doubted)]
            claims = _claims(kind, some)
            failing = [claim for claim in kind.failing(claims) if _is_new(kind, claim)]
        holding += (len(claims) - len(failing)) * kind.is_dated
        for claim, verdict in _verdicts(kind, failing):
            if _is_worth_telling(kind, claim, verdict):
                found.setdefault((claim.note, claim.start), (kind, claim, verdict))
    when = _described(facts, {verdict.commit for _, _, verdict in found.values()})
    stale = [(kind.rule, _fault(kind, claim, verdict, when[verdict.commit])) for kind, claim, verdict in found.values()]
    _note_what_is_unknown(facts)
    return Judgement(stale, holding)


def _claims(kind: Kind, notes: list[Note]) -> list[Claim]:
    document = kind.facts.workspace.document
    return [claim for note in notes for claim in kind.extract(document(note.path)) if note.speaks_of(claim.subject)]


def _is_new(kind: Kind, claim: Claim) -> bool:
    """Whether the claim held in the base of the run, or was not written yet."""
    facts, bases = kind.facts, kind.facts.workspace.run.bases
    return bool(bases and bases[0].before) and (kind.holds(claim, facts.base) or not is_in_base(facts, claim))


def _verdicts(kind: Kind, failing: list[Claim]) -> Iterator[tuple[Claim, Verdict]]:
    facts = kind.facts
    questions, ages = {}, {}
    for claim in kind.worth_dating(failing):
        note = facts.workspace.document(claim.note)
        question = kind.rule, claim._replace(start=0), sorted(clause_of(facts, claim))
        known = facts.memo.get(question)
        if known == [] or (kind.is_dated and not is_asserted(note, claim.start, claim.end, also_if_banned=True)):
            continue
        if known:
            yield claim, Verdict(*known)
        else:
            questions[claim] = question
            ages[claim] = age_of(facts, claim) if kind.is_dated else facts.timeline.oldest
    trees = {claim: trees_since(facts, age) for claim, age in ages.items()}
    kind.prepare(trees)
    for claim, age in ages.items():
        verdict = _broken(kind, claim, trees[claim], age)
        said = " ".join(verdict[:2]) if verdict else ""
        has_secret = said and facts.workspace.secrets.shown(said, claim.note) != said
        if not facts.misses and not has_secret:
            facts.memo.put(questions[claim], verdict or [])
        if verdict:
            yield claim, verdict


def _broken(kind: Kind, claim: Claim, trees: list[Tree], written: int) -> Verdict | None:
    facts = kind.facts
    held = next((tree for tree in trees if kind.holds(claim, tree)), None)
    if held is None:
        return kind.explain_new(claim)
    newer = max((tree.age for tree in trees if tree.age < held.age), default=0)
    step = _breaking_step(kind, claim, newer, held.age)
    if step == written:  # The words came with the change, so they speak of it.
        return None
    verdict = kind.explain(claim, Tree(facts, step + 1), Tree(facts, step))
    return verdict and verdict._replace(commit=facts.timeline.steps[step].commit)


def _breaking_step(kind: Kind, claim: Claim, failed: int, held: int) -> int:
    """Between the ages of a tree in which a claim fails and an older one in which it holds."""
    return bisect_left(range(held), True, failed + 1, key=lambda age: kind.holds(claim, Tree(kind.facts, age))) - 1


def _is_worth_telling(kind: Kind, claim: Claim, verdict: Verdict) -> bool:
    """ "Never call X" is true once X is gone, and is still checked if X was renamed."""
    note = kind.facts.workspace.document(claim.note)
    if verdict.better and not _is_number(claim):
        return not _sets_against(note, claim, verdict.better)
    return not kind.is_dated or is_asserted(note, claim.start, claim.end)


def _is_number(claim: Claim) -> bool:
    return claim.value[:1].isdigit()


def _sets_against(note: Document, claim: Claim, better: str) -> bool:
    """Whether the sentence or row, but for a comment in code, has the new name too, and so tells the two apart."""
    start, end = sentence(note, claim.start, claim.end)
    if note.outline.in_code(claim.start) and note.outline.in_code(comment := note.text.find(" # ", claim.end, end)):
        end = comment
    places = (at for at in occurrences(note.text[:end], better, start) if not claim.start <= at < claim.end)
    return any(not note.text[at + len(better) :][:1].isalnum() for at in places)


def _fault(kind: Kind, claim: Claim, verdict: Verdict, when: str) -> Fault:
    note, message = kind.facts.workspace.document(claim.note), verdict.message + when
    is_fixable = verdict.better and _may_replace(note, claim, verdict.better)
    fix = note.replace(claim.start, claim.end, verdict.better, safe=False) if is_fixable else None
    hint, is_new = "" if fix else kind.hint, _is_new(kind, claim)
    return Fault(claim.start, message, hint, fix, claim.end, claim.note, marks=(claim.text,), is_new=is_new)


def _may_replace(note: Document, claim: Claim, better: str) -> bool:
    """Not in a sentence about the past, nor a number that is one of several, or beside the new one already."""
    if _is_number(claim) and (_ANOTHER_NUMBER.match(note.text, claim.end) or _sets_against(note, claim, f" {better}")):
        return False
    return not may_recall(note, claim.start, claim.end)


def _described(facts: Facts, commits: set[str | None]) -> dict[str | None, str]:
    """The words that end a message."""
    found, git = {None: "", "": " by this change"}, facts.workspace.git
    if git and (feed := "".join(f"{commit}\n" for commit in commits if commit)):
        rows = git.run("log", "--no-walk", "--no-notes", "--format=%H %as %s", "--stdin", feed=feed)
        for commit, date, subject in (f"{row} ".split(" ", 2) for row in rows.split("\n")[:-1]):
            readable = subject.encode("utf-8", "surrogateescape").decode("utf-8", "replace").strip()
            found[commit] = f" in {commit[:7]} ({date}, {quote(readable)})"
    return found


def _note_what_is_unknown(facts: Facts) -> None:
    workspace = facts.workspace
    facts.memo.save()
    if facts.misses:
        workspace.note("This partial clone lacks the files of old commits, so some stale notes may be missed.")
    elif workspace.history and workspace.history.boundary and not workspace.run.new_only:
        workspace.note("This clone is shallow, so some stale notes may be missed. `git fetch --unshallow` mends that.")
