"""Reading an agent's hook event, in whichever shape the table of agents gives for it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ledgerlint.agents import table
from ledgerlint.agents.table import Agent
from ledgerlint.markdown.text import pattern
from ledgerlint.model import LedgerlintError

_PATCHED_FILE = pattern(r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)")


class Event(NamedTuple):
    agent: Agent
    """The one that sent it."""
    name: str
    """One of the events that we register for the agent, or empty for any other."""
    folder: str
    session: str
    tool: str
    files: list[str]
    is_edit: bool
    """The tool changed, made or deleted those files."""
    command: str
    """What the tool ran in a shell."""
    is_continued: bool
    """The agent stops after a hook made it go on, or because it was interrupted."""


def read_event(called_for: Agent, data: bytes) -> Event:
    payload = _as_object(data)
    if payload is None:
        raise LedgerlintError(
            f"`hook {called_for.name}` needs a {called_for.title} hook event, a JSON object, on standard input"
        )
    agent = table.sender_of(payload) if called_for is table.CLAUDE else called_for
    tool = _text(payload, table.TOOL_KEYS)
    given = next((payload[key] for key in table.ARGUMENT_KEYS if key in payload), None)
    # Copilot sends the arguments as JSON in a string, and a patch as it is.
    arguments = (_as_object(given) or {"patch": given}) if isinstance(given, str) else given
    file, command = _text(arguments, table.FILE_KEYS), _text(arguments, table.COMMAND_KEYS)
    files, is_edit = [file] if file else [], tool in (*agent.hooks.edit_tools, *called_for.hooks.edit_tools)
    if is_edit:
        files, command = files or [path.strip() for path in _PATCHED_FILE.findall(command)], ""
    if any("\0" in path for path in files):
        raise LedgerlintError("a path cannot hold a NUL character")
    # A subagent has its parent's session id and a context of its own.
    session = _text(payload, table.SESSION_KEYS) + _text(payload, ["agent_id"])
    was_interrupted = payload.get("status") in ("aborted", "error")
    is_continued = bool(payload.get("stop_hook_active") or payload.get("loop_count") or was_interrupted)
    name, folder = _name(agent, payload, tool), _folder(payload)
    return Event(agent, name, folder, session, tool, files, is_edit, command, is_continued)


def _as_object(data: bytes | str) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        value = json.loads(data)
        return value if isinstance(value, dict) else None
    return None


def _name(agent: Agent, payload: dict[str, Any], tool: str) -> str:
    """Copilot's own events have no name. Through Claude Code's settings, they have its capitals."""
    if name := _text(payload, ["hook_event_name"]).lower():
        known = {event.lower(): event for event in agent.hooks.events}
        return (known | {"stop": agent.hooks.stop_event}).get(name, "")
    if "stopReason" in payload:
        return agent.hooks.stop_event
    return agent.hooks.start_event if "source" in payload and not tool else agent.hooks.tool_events[0]


def _folder(payload: dict[str, Any]) -> str:
    """Cursor gives `cwd` only with some tools."""
    roots = payload.get("workspace_roots")
    first_root = roots[0] if isinstance(roots, list) and roots and isinstance(roots[0], str) else ""
    return _text(payload, ["cwd"]) or first_root or "."


def _text(holder: object, keys: Sequence[str]) -> str:
    values = map(holder.get, keys) if isinstance(holder, dict) else ()
    return next((value.encode("utf-8", "replace").decode() for value in values if value and isinstance(value, str)), "")
