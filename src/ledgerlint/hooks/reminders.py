"""The reminder to harvest, after a new tag or a merge into the main branch."""

import os
import sys
from collections.abc import Callable

from ledgerlint.markdown.text import pattern
from ledgerlint.model import first_few, plural
from ledgerlint.output.messages import error_message, runnable
from ledgerlint.output.terminal import Terminal
from ledgerlint.repo import tags
from ledgerlint.repo.disk import read_state
from ledgerlint.repo.git import Git, merged_name
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request

_NAMED_TAGS = 3
_BRANCH_NAME = pattern(r"(?![0-9a-f]{40})[\w./-]+")


def remind() -> int:
    """A hook runner calls one entry at every stage, and sets this variable after a merge."""
    return never_failing(lambda repository: reminder(repository, "PRE_COMMIT_IS_SQUASH_MERGE" in os.environ))


def never_failing(lines_for: Callable[[Repository], list[str]]) -> int:
    try:
        with Repository() as repository:
            for line in lines_for(repository):
                Terminal().line(runnable(line))
    except Exception as error:
        Terminal(sys.stderr).lines(f"ledgerlint: the reminder was skipped: {error_message(error)}")
    return 0


def reminder(repository: Repository, merged: bool = False) -> list[str]:
    git = repository.git
    if git is None:
        return []
    is_first_look = not tags.is_recorded(git)
    new = tags.take_new(git)
    merge = _merge_into_main(git) if merged or os.path.exists(os.path.join(git.folder, "MERGE_HEAD")) else ""
    if not new and not merge:
        return []
    from ledgerlint.engine.workspaces import open_workspace
    from ledgerlint.features.harvest.backlog import read_backlog

    workspace = open_workspace(repository, Request())
    backlog = read_backlog(workspace)
    if is_first_look:
        new = [tag for tag in new[:1] if tag.date > backlog.last_harvest]
    occasions = [_tagged(new)] if new else []
    if merge and backlog.markers:
        occasions.append(merge)
    if not occasions:
        return []
    if not backlog.is_harvested and not _was_asked_for(git):
        return list(backlog.reminders)
    count = plural(len(backlog.markers), "open marker") if backlog.markers else "no open markers"
    line = f"Time to harvest: {' and '.join(occasions)}, with {count}. Run `ledgerlint harvest`."
    return [workspace.secrets.redact(line), *backlog.reminders]


def _was_asked_for(git: Git) -> bool:
    """By `install --tag-reminder`, or by listing the hook `ledgerlint-harvest` for a runner."""
    hook = git.ask("rev-parse", "--git-path", "hooks/reference-transaction") or ""
    return "PRE_COMMIT" in os.environ or "hook harvest" in read_state(os.path.join(git.root, hook))


def _tagged(new: list[tags.Tag]) -> str:
    return f"new {'tag' if len(new) == 1 else 'tags'} {first_few([tag.name for tag in new], _NAMED_TAGS)}"


def _merge_into_main(git: Git) -> str:
    branch = git.ask("symbolic-ref", "--quiet", "--short", "HEAD")
    if not branch or not git.is_main(branch):
        return ""
    name = merged_name()
    return f"the merge of {name} into {branch}" if _BRANCH_NAME.fullmatch(name) else f"a merge into {branch}"
