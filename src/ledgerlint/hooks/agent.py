"""Answering one of a coding agent's hook events. Most need no answer, so each branch imports what it needs."""

import contextlib
import os
import sys
from collections.abc import Sequence

from ledgerlint.agents.table import HOOKED_AGENTS, Agent
from ledgerlint.features.touched import has_ledger_file
from ledgerlint.hooks.events import Event, read_event
from ledgerlint.markdown.printable import printable
from ledgerlint.markdown.text import pattern
from ledgerlint.model import LedgerlintError, Unreadable
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo import paths
from ledgerlint.repo.git import Git
from ledgerlint.repo.repository import Repository
from ledgerlint.source.files import kind_of

_GIT_TAG = pattern(r"\bgit\s[^\n;&|]{0,500}?(?<=\s)tag\s")
_REMOVES_FILES = pattern(r"(?<![^\s;&|(])(?:rm|mv)\s")
_MOST_BYTES = 9500
"""Copilot cuts off what is over 10 KB."""
_CUT = "This is only the end; `ledgerlint check` prints all the findings."
_OBSERVATIONS = ".rc/memory"


def answer(agent_name: str) -> int:
    """Reads the event from standard input."""
    called_for = HOOKED_AGENTS[agent_name]
    event = read_event(called_for, b"" if sys.stdin.isatty() else sys.stdin.buffer.read())
    if not os.path.isdir(event.folder):
        raise LedgerlintError("the event's `cwd` is not a folder")
    with contextlib.chdir(event.folder), Repository() as repository:
        if not event.name or (event.agent is not called_for and _has_own_hooks(repository, event.agent)):
            return 0
        if event.name == event.agent.hooks.start_event:
            from ledgerlint.features.agent_events.brief import start_session

            return _reply(event, start_session(repository, event.session))
        if event.name == event.agent.hooks.stop_event:
            return _at_stop(repository, event)
        _observe(repository, event)
        return _reply(event, *_after_tool(repository, event))


def _has_own_hooks(repository: Repository, agent: Agent) -> bool:
    """If so, they answer, and it is not told twice."""
    with contextlib.suppress(Unreadable):
        return agent.call.encode() in (repository.disk.read(agent.hooks.file) or b"")
    return False


def _reply(event: Event, lines: Sequence[str], has_errors: bool = False) -> int:
    agent = event.agent
    if has_errors and agent.hooks.error_code:
        Terminal(sys.stderr).lines(_fitted(lines))
        return agent.hooks.error_code
    if lines:
        *outer, key = agent.hooks.reply
        reply = {key: _fitted(lines)}
        print_json({outer[0]: {"hookEventName": event.name, **reply}} if outer else reply)
    return 0


def _fitted(lines: Sequence[str]) -> str:
    """Errors and the summary come last, so the first lines are the ones to go."""
    data = "\n".join(map(printable, lines)).encode()
    if len(data) > _MOST_BYTES:
        data = _CUT.encode() + b"\n" + data[-_MOST_BYTES:].partition(b"\n")[2]
    return data.decode()


def _at_stop(repository: Repository, event: Event) -> int:
    """The reply makes the agent go on. It is never given twice in a row, so no agent is held in a loop."""
    from ledgerlint.features.agent_events.code_edits import before_handing_back

    if not event.is_continued and (lines := before_handing_back(repository, event.session)):
        hooks = event.agent.hooks
        print_json({**hooks.stop_reply, hooks.stop_key: _fitted(lines)})
    return 0


def _observe(repository: Repository, event: Event) -> None:
    """Most repositories have no folder for observations, and load nothing more."""
    places = (paths.join(folder, _OBSERVATIONS) for folder in (repository.here, *paths.ancestors(repository.here)))
    folder = next((place for place in places if os.path.isdir(repository.disk.absolute(place))), None)
    if folder is None or not event.tool or os.environ.get("RC_INSTINCTS") == "0":
        return
    from ledgerlint.features.agent_events.observations import record

    target = " ".join(_seen_from(repository, file) for file in event.files) or event.command
    try:
        record(repository, f"{folder}/observations.jsonl", event.tool, target)
    except (LedgerlintError, Unreadable, OSError) as error:  # The findings matter more than the scratch file.
        Terminal(sys.stderr).lines(f"ledgerlint: the observation was not recorded: {error}")


def _seen_from(repository: Repository, file: str) -> str:
    path = repository.relative(os.path.realpath(file))
    return file if path.startswith("../") else path


def _after_tool(repository: Repository, event: Event) -> tuple[list[str], bool]:
    """The lines to show, and whether there is an error among them."""
    if not event.is_edit:
        return _after_command(repository, event), False
    lines, has_errors = list[str](), False
    for root, files in _by_repository(event.files).items():
        findings, failed = _of_ledgers(repository, files)
        lines += findings + _of_code(repository, event, root, files)
        has_errors |= failed
    return lines, has_errors


def _after_command(repository: Repository, event: Event) -> list[str]:
    lines = []
    if _REMOVES_FILES.search(event.command):
        from ledgerlint.features.agent_events.code_edits import after_code_edit

        lines += after_code_edit(repository, event.session, None)
    if _GIT_TAG.search(event.command):
        from ledgerlint.hooks.reminders import reminder

        lines += reminder(repository)
    return lines


def _by_repository(files: Sequence[str]) -> dict[str, list[str]]:
    """An agent may edit files of another worktree, or of its own memory. Outside git, each folder stands alone."""
    groups: dict[str, list[str]] = {}
    for file in dict.fromkeys(files):
        folder = os.path.realpath(os.path.dirname(file))
        groups.setdefault(Git.find_root(folder) or folder, []).append(file)
    return groups


def _of_code(here: Repository, event: Event, root: str, files: Sequence[str]) -> list[str]:
    code = [file for file in files if kind_of(os.path.basename(file)) or not os.path.lexists(file)]
    if not code or not Git.find_root(root):
        return []
    from ledgerlint.features.agent_events.code_edits import after_code_edit

    with here if root == here.root else Repository([root]) as repository:
        repository.named = ()  # The root was named only to find the repository.
        inside = [path for file in code if not (path := repository.relative(os.path.realpath(file))).startswith("../")]
        return after_code_edit(repository, event.session, inside)


def _of_ledgers(here: Repository, files: Sequence[str]) -> tuple[list[str], bool]:
    notes = [file for file in files if has_ledger_file(here.disk, [file]) and os.path.isfile(file)]
    if not notes:
        return [], False
    from ledgerlint.hooks.ledger_edits import after_ledger_edit

    return after_ledger_edit(notes)
