"""When a clause was written. The clause is dated, as files are edited daily and lines run long."""

from bisect import bisect_left

from ledgerlint.claims.facts import Facts, Tree
from ledgerlint.claims.kind import Claim
from ledgerlint.repo import paths
from ledgerlint.source.words import split_words

_REACH = 70
_SHARED = 0.7
_MOST_OTHER_NOTES = 12
_MOST_MOVES = 5


def _has(tree: Tree, path: str, cited: str, clause: frozenset[bytes]) -> bool:
    data = tree.data(path).replace(b"\0", b"")  # Without these, ASCII reads the same in any encoding.
    spelled, at = cited.encode(errors="surrogateescape"), -1
    while (at := data.find(spelled, at + 1)) >= 0:
        near = split_words(data[max(0, at - 3 * _REACH) : at + len(spelled) + 3 * _REACH].lower())
        if len(clause.intersection(near)) >= _SHARED * len(clause):
            return True
    return False


def is_in_base(facts: Facts, claim: Claim) -> bool:
    """Whether the words were written before the change under check."""
    base = facts.workspace.run.bases[0]
    origin = base.origin(claim.note) if claim.note in base.before else None
    return origin is None or _has(facts.base, origin, claim.text, clause_of(facts, claim))


def age_of(facts: Facts, claim: Claim) -> int:
    """The oldest tree that has the words around a claim, in its note or in one that they came from."""
    path, age, clause = claim.note, 0, clause_of(facts, claim)
    for _ in range(_MOST_MOVES):
        edits = [step for step in facts.timeline.edits(path) if step >= age]
        first = bisect_left(edits, True, key=lambda step: not _has(Tree(facts, step + 1), path, claim.text, clause))
        if first == len(edits):
            return facts.timeline.oldest
        age = edits[first] + 1
        origins = (each for each in _origins(facts, path, age - 1) if _has(Tree(facts, age), each, claim.text, clause))
        if not (path := next(origins, "")):
            break
    return age - 1


def _origins(facts: Facts, path: str, step: int) -> list[str]:
    """Text may have moved from a note that the same step changed, or be a copy of one beside it."""
    changed = facts.timeline.steps[step].before.items()
    notes = [other for other, source in changed if source and other.endswith(paths.NOTES) and not _is_record(other)]
    notes.sort(key=lambda other: (paths.name(other) != paths.name(path), other in facts.workspace.snapshot))
    beside = [paths.join(paths.parent(path), name) for name in ("AGENTS.md", "CLAUDE.md")]
    return [other for other in (*notes[:_MOST_OTHER_NOTES], *beside) if other != path]


def trees_since(facts: Facts, age: int) -> list[Tree]:
    """Where to try a claim that was written in the step of this age, newest first."""
    ages = {tree.age for tree in facts.samples if tree.age < age} | {age, _branched_at(facts, age)}
    return [Tree(facts, each) for each in sorted(ages - {0})]


def _branched_at(facts: Facts, age: int) -> int:
    """Text from a branch was written for the code of that branch, also after a merge or a rebase."""
    timeline, git = facts.timeline, facts.workspace.git
    if age >= timeline.oldest or git is None:
        return age
    step = timeline.steps[age]
    if len(step.parents) > 1:
        return timeline.ages.get(git.ask("merge-base", *step.parents[:2]) or "", age) or age
    older = age + 1
    while older < timeline.oldest and timeline.steps[older].written > step.written:
        older += 1
    return older if older > age + 1 else age


def clause_of(facts: Facts, claim: Claim) -> frozenset[bytes]:
    """The words near a claim. They stay within its line, so that an entry added beside it changes nothing."""
    text = facts.workspace.document(claim.note).text
    before = text[max(0, claim.start - _REACH) : claim.start].rpartition("\n")[2]
    after = text[claim.end : claim.end + _REACH].partition("\n")[0]
    return frozenset(split_words((before + claim.text + after).encode(errors="surrogateescape").lower()))


def _is_record(path: str) -> bool:
    return paths.stem(path).lower() in ("changelog", "log")
