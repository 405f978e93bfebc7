"""What an agent is told about the ledgers when it starts."""

from collections.abc import Sequence
from contextlib import suppress

from ledgerlint.agents.table import is_our_skill
from ledgerlint.editing.commands import Essentials
from ledgerlint.engine.checking import check_workspace
from ledgerlint.engine.discovery import find_ledgers, note_list
from ledgerlint.engine.known_secrets import learn_all_secrets
from ledgerlint.engine.workspaces import open_workspace
from ledgerlint.features.agent_events.quoting import quoted, with_notice, without_closing_tags
from ledgerlint.features.agent_events.session import Session
from ledgerlint.features.harvest.backlog import read_backlog
from ledgerlint.formats.commands import commands_of
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.plain import excerpt
from ledgerlint.model import ERROR, LedgerlintError, plural
from ledgerlint.repo import paths, tags
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request, Selection
from ledgerlint.settings import STALE_IDS

_MOST_LEDGERS = 10
_MOST_FILES = 4
_BUDGET = 4000
"""Bytes of quoted lines, from all files together."""
_WIDTH = 240
_HOW = (
    "Look for earlier work with `ledgerlint search QUERY`, and record what you learn with `ledgerlint add`. "
    "`ledgerlint fix` writes the indexes and logs."
)


def start_session(repository: Repository, name: str) -> list[str]:
    """Returns the brief. An agent that starts again has lost its context, so all may be told anew."""
    if repository.git is None:  # It could be a home folder, which would take long to search.
        return []
    with suppress(LedgerlintError):
        tags.start_record(repository.git)
    Session(repository.git, name, fresh=True).save()
    workspace = open_workspace(repository, Request())
    note_list(workspace)  # It is cached, so that the first edit need not load the formats.
    ledgers = [ledger for ledger in find_ledgers(workspace) if not all(map(is_our_skill, ledger.roles))]
    if not ledgers:
        return []
    lines = ["This repository keeps ledgers of what earlier work has learned:"]
    lines += [_described(ledger, repository) for ledger in ledgers[:_MOST_LEDGERS]]
    if len(ledgers) > _MOST_LEDGERS:
        lines.append(f"- and {len(ledgers) - _MOST_LEDGERS} more")
    lines.append(_HOW)
    if errors := _count_errors(workspace):
        lines.append(f"`ledgerlint check` reports {plural(errors, 'error')}.")
    backlog = read_backlog(workspace)
    if backlog.markers:
        lines.append(f"`ledgerlint harvest` lists {plural(len(backlog.markers), 'open marker')}.")
    overview = [without_closing_tags(workspace.secrets.redact(line)) for line in (*lines, *backlog.reminders)]
    return overview + _essential_lines(repository, workspace, ledgers)


def _count_errors(workspace: Workspace) -> int:
    """The stale rules read all the code, and an agent should not wait for them where they can only warn."""
    settings = workspace.settings
    left_out = () if settings.strict else tuple(rule for rule in STALE_IDS if rule not in settings.rules)
    return sum(finding.severity == ERROR for finding in check_workspace(workspace, Selection(ignore=left_out)).findings)


def _described(ledger: Ledger, repository: Repository) -> str:
    index = min(ledger.files("index"), key=len, default=None)
    start = f"; start at {repository.shown(index)}" if index else ""
    place = repository.shown(ledger.root) or "."
    return f"- {ledger.format.kind} at {place}: {plural(len(ledger.roles), 'file')}{start}"


def _essential_lines(repository: Repository, workspace: Workspace, ledgers: Sequence[Ledger]) -> list[str]:
    nearest_first = sorted(ledgers, key=lambda ledger: -_shared_folders(ledger.root, repository.here))
    offered = (each for ledger in nearest_first for each in commands_of(ledger.format).essentials(ledger))
    lists = [each for each in offered if each.spans][:_MOST_FILES]
    if not lists:
        return []
    learn_all_secrets(workspace)
    lines = []
    for each, taken in zip(lists, _within_budget(workspace, lists), strict=True):
        share = f" ({len(taken)} of {len(each.spans)})" if len(taken) < len(each.spans) else ""
        heading = workspace.secrets.redact(f"{each.title}, from {repository.shown(each.path)}{share}:")
        lines += [without_closing_tags(heading), *taken]
    return with_notice(lines)


def _shared_folders(root: str, here: str) -> int:
    return sum(paths.within(here, folder) for folder in paths.ancestors(root))


def _within_budget(workspace: Workspace, lists: Sequence[Essentials]) -> list[list[str]]:
    """The lists take turns, so that a long one cannot crowd out the others."""
    taken: list[list[str]] = [[] for _ in lists]
    room = _BUDGET
    for turn in range(max(len(each.spans) for each in lists)):
        for each, lines in zip(lists, taken, strict=True):
            if turn < len(each.spans):
                line = _line(workspace, each.path, *each.spans[turn])
                room -= len(line.encode("utf-8", "replace")) + 1
                if room < 0:
                    return taken
                lines.append(line)
    return taken


def _line(workspace: Workspace, path: str, start: int, end: int) -> str:
    shown = workspace.secrets.shown(workspace.document(path).text[start:end], path)
    return quoted(excerpt(shown, "", _WIDTH))
