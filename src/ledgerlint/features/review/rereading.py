"""The passages that are stale, and those that the commits since they were written have most likely made false."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from ledgerlint.claims.facts import Facts, Tree, facts_of
from ledgerlint.claims.reread.change import Change, count_files
from ledgerlint.claims.reread.passages import Passage, Passages
from ledgerlint.claims.reread.ranking import THRESHOLD, Ranked, rank
from ledgerlint.editing.review.proposal import UPDATE, Proposal
from ledgerlint.features.reread import apart, has_any, passages_of, question_of
from ledgerlint.features.staleness import passages_with, stale_findings
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.plain import excerpt
from ledgerlint.model import Finding

REREAD = "Reread"
_MOST = 10
_MOST_COMMITS = 150
_MORE_LENIENT = 1.0
"""Someone who asks for a review will read a few weaker doubts."""
_TITLE_WIDTH = 80


def stale_passages(workspace: Workspace, ledgers: Sequence[Ledger]) -> Iterator[Proposal]:
    kinds = _files_of_prose(workspace, ledgers)
    for passage, findings in passages_with(workspace, stale_findings(workspace, sorted(kinds))):
        yield _of_findings(workspace, kinds[passage.path], passage, findings)


def _files_of_prose(workspace: Workspace, ledgers: Sequence[Ledger]) -> dict[str, str]:
    """Each with what it is called. Files of entries get their proposals from their format."""
    roles = (pair for ledger in ledgers for pair in ledger.roles.items())
    return {path: role.called for path, role in roles if not role.entries and workspace.run.scope.covers(path)}


def doubtful_passages(workspace: Workspace, ledgers: Sequence[Ledger]) -> Iterator[Proposal]:
    kinds, facts = _files_of_prose(workspace, ledgers), facts_of(workspace)
    doubts = {each: age for age, each in _doubts(facts, passages_of(workspace)) if each.passage.path in kinds}
    stale = stale_findings(workspace, {each.passage.path for each in doubts})
    unproved = (each for each in doubts if not has_any(each.passage, stale))
    for ranked in apart(sorted(unproved, key=lambda each: -each.score), _MOST):
        question, commit = question_of(workspace, ranked), facts.timeline.steps[doubts[ranked]].commit
        evidence = question.why + (f", in {commit[:7]}" if commit else ""), *filter(None, [ranked.reason.code])
        title = excerpt(question.text, ranked.reason.word, _TITLE_WIDTH)
        yield Proposal(REREAD, kinds[question.path], question.path, question.line, title, evidence)


def _doubts(facts: Facts, passages: Passages) -> Iterator[tuple[int, Ranked]]:
    """Each recent step is ranked against the passages that stood before it as they stand today."""
    contents = cache(facts.load)
    git = facts.workspace.git
    if git is None or not passages.all:
        return
    for age, step in enumerate(facts.timeline.steps[:_MOST_COMMITS]):
        before, after = Tree(facts, age + 1), Tree(facts, age)
        change = Change(
            facts.patch(age), step.before, partial(_under, after), after.data, partial(count_files, git, False)
        )

        def is_older(passage: Passage, tree: Tree = before) -> bool:
            return passage.data in contents(passage.path, tree.source(passage.path))

        yield from ((age, each) for each in rank(passages, change, THRESHOLD - _MORE_LENIENT, is_older))


def _under(tree: Tree, folder: str) -> list[str]:
    return list(tree.under(folder)) if folder else [path for path in tree.facts.paths if tree.source(path) is not None]


def _of_findings(workspace: Workspace, kind: str, passage: Passage, findings: list[Finding]) -> Proposal:
    text = workspace.secrets.shown(passage.data.decode(errors="surrogateescape"), passage.path)
    evidence = tuple(dict.fromkeys(finding.message for finding in findings))
    proposal = Proposal(REREAD, kind, passage.path, passage.line, excerpt(text, "", _TITLE_WIDTH), evidence)
    fixes = [finding.fix for finding in findings if finding.fix]
    if len(fixes) < len(findings):
        return proposal
    edits, cuts = [edit for fix in fixes for edit in fix.edits], [cut for fix in fixes for cut in fix.cuts]
    return proposal._replace(action=UPDATE, edits=tuple(edits), cuts=tuple(cuts))
