"""The passages that the author of a change is asked to reread."""

from collections.abc import Iterable, Iterator, Sequence

from ledgerlint.claims.clues import NoteBytes
from ledgerlint.claims.reread.change import Change
from ledgerlint.claims.reread.passages import Passage, Passages
from ledgerlint.claims.reread.ranking import THRESHOLD, Ranked, rank
from ledgerlint.engine.discovery import note_list
from ledgerlint.engine.known_secrets import learn_all_secrets
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.plain import excerpt
from ledgerlint.model import Finding, Question
from ledgerlint.repo.patches import patch_of
from ledgerlint.repo.states import State

MOST_QUESTIONS = 3
_WIDTH = 200


def questions(workspace: Workspace, findings: Sequence[Finding]) -> list[Question]:
    """For the change since the base, the likeliest first. A passage that has a finding is left out."""
    if workspace.settings.reread == "off":
        return []
    ranked = [each for each in ranked_for_change(workspace, THRESHOLD) if not has_any(each.passage, findings)]
    return [question_of(workspace, each) for each in apart(ranked, MOST_QUESTIONS)]


def ranked_for_change(workspace: Workspace, threshold: float, within: Sequence[str] = ()) -> list[Ranked]:
    """Of the passages that the change has not edited. `within` narrows it to some files and folders."""
    git, run = workspace.git, workspace.run
    if git is None or not run.base_commit or not run.bases[0].before:
        return []
    places = tuple(f"{place}/" for place in within if place)
    before = {path: old for path, old in run.bases[0].before.items() if not places or f"{path}/".startswith(places)}
    patch = [file for file in patch_of(git, run.base_commit, staged=run.committing) if file.path in before]
    change = Change.pending(git, State(workspace.snapshot, run.bases[0]._replace(before=before)), patch, run.committing)

    def is_unedited(passage: Passage) -> bool:
        old = workspace.in_base(passage.path)
        return old is None or passage.data.decode(errors="surrogateescape").replace("\r", "") in old.text

    return rank(passages_of(workspace), change, threshold, is_unedited) if change.files else []


def passages_of(workspace: Workspace) -> Passages:
    return Passages(NoteBytes(workspace.snapshot, note_list(workspace).current).contents)


def has_any(passage: Passage, findings: Sequence[Finding]) -> bool:
    return any(each.path == passage.path and passage.line <= each.line <= passage.end_line for each in findings)


def apart(ranked: Iterable[Ranked], most: int) -> Iterator[Ranked]:
    """The first few that do not overlap. Of a passage that two files have, only one."""
    taken: list[Passage] = []
    for each in ranked:
        new = each.passage
        overlaps = (old.path == new.path and old.line <= new.end_line and new.line <= old.end_line for old in taken)
        if len(taken) < most and not any(overlaps) and all(old.data != new.data for old in taken):
            taken.append(new)
            yield each


def question_of(workspace: Workspace, ranked: Ranked) -> Question:
    """All that is shown comes from the masked file, where only line numbers are the same."""
    learn_all_secrets(workspace)
    passage, masked = ranked.passage, workspace.secrets.masked(ranked.passage.path)
    text = masked.text[masked.line_span(passage.line)[0] : masked.line_span(passage.end_line)[1]]
    why, code = ranked.reason.why, ranked.reason.code
    if workspace.secrets.shown(code, passage.path) != code:  # A word of that line may be a secret's value.
        why = f"{code.partition(': ')[0]} changed"
    why = workspace.secrets.shown(why, passage.path)
    return Question(passage.path, passage.line, passage.end_line, excerpt(text, ranked.reason.word, _WIDTH), why)
