"""Our hooks and our MCP server in the text of an agent's settings, which are JSON or TOML."""

import json
import tomllib
from typing import Any

from ledgerlint.agents.table import Agent
from ledgerlint.features.install.clone import refusal
from ledgerlint.features.install.json_edits import Path, added, removed, value_of, without_comments
from ledgerlint.markdown.text import missing_line_feed

_NAME = "ledgerlint"
_JSON_KEY, _TOML_KEY = "mcpServers", "mcp_servers"


def without_entries(agent: Agent, file: str, text: str) -> str:
    """An entry that someone has changed is theirs, and stays."""
    if file == agent.hooks.file and agent.call in text:
        text = _without_hooks(agent, text)
    if file == agent.mcp_file and _NAME in text and _servers(agent, text).get(_NAME) == agent.server:
        text = _without_table(agent, text) if _is_toml(file) else removed(text, [_JSON_KEY, _NAME])
    return text


def with_hooks(agent: Agent, text: str) -> str:
    settings = _hook_settings(agent, text)
    if agent.hooks.version is not None and "version" not in settings:
        text = added(text, [], agent.hooks.version, "version")
    if "hooks" not in settings:
        text = added(text, [], {}, "hooks")
    for event, matcher in agent.hooks.events.items():
        entries = settings.get("hooks", {}).get(event)
        if entries is None:
            text = added(text, ["hooks"], [], event)
        # Someone may have put a path or a launcher before the command.
        if agent.call not in json.dumps(entries):
            text = added(text, ["hooks", event], _hook_entry(agent, matcher))
    return text


def _without_hooks(agent: Agent, text: str) -> str:
    before = text
    while path := _our_hook(agent, _hook_settings(agent, text)):
        text = removed(text, path)
    is_bare = text != before and value_of(text) == {"version": agent.hooks.version}
    return removed(text, ["version"]) if is_bare else text


def _hook_entry(agent: Agent, matcher: str) -> dict[str, Any]:
    hook = {"type": "command", "command": agent.call + agent.hooks.command_suffix}
    return ({"matcher": matcher} if matcher else {}) | ({"hooks": [hook]} if agent.hooks.grouped else hook)


def _our_hook(agent: Agent, settings: dict[str, Any]) -> Path:
    """The way to one of our commands, or to its group if that holds no other."""
    for event in agent.hooks.events:
        for number, entry in enumerate(settings.get("hooks", {}).get(event, [])):
            group = entry.get("hooks") if isinstance(entry, dict) else None
            hooks = group if isinstance(group, list) else [entry]
            for index, hook in enumerate(hooks):
                if isinstance(hook, dict) and hook.get("command") == agent.call + agent.hooks.command_suffix:
                    return ["hooks", event, number, "hooks", index] if len(hooks) > 1 else ["hooks", event, number]
    return []


def _hook_settings(agent: Agent, text: str) -> dict[str, Any]:
    settings = _settings(agent, agent.hooks.file, text)
    events = settings.get("hooks", {})
    if not isinstance(events, dict) or not all(isinstance(events.get(name, []), list) for name in agent.hooks.events):
        raise refusal(agent.hooks.file, "must be an object whose `hooks` has a list for each event")
    if agent.hooks.version is not None and settings.get("version", agent.hooks.version) != agent.hooks.version:
        raise refusal(agent.hooks.file, f"has a `version` other than {agent.hooks.version}, the only one that we know")
    return settings


def with_server(agent: Agent, text: str) -> str:
    """A server of our name is left as it is, since someone may have given it a launcher."""
    if _NAME in _servers(agent, text):
        return text
    if _is_toml(agent.mcp_file):
        return _with_table(agent, text)
    settings = _settings(agent, agent.mcp_file, text)
    if _JSON_KEY in settings:
        return added(text, [_JSON_KEY], agent.server, _NAME)
    if agent.mcp_file != agent.hooks.file and any(map(_is_server, settings.values())):
        raise refusal(agent.mcp_file, f"lists its servers at the top. Move them under `{_JSON_KEY}` first")
    return added(text, [], {_NAME: agent.server}, _JSON_KEY)


def _is_server(value: object) -> bool:
    return isinstance(value, dict) and ("command" in value or "url" in value)


def _servers(agent: Agent, text: str) -> dict[str, Any]:
    key = _TOML_KEY if _is_toml(agent.mcp_file) else _JSON_KEY
    servers = _settings(agent, agent.mcp_file, text).get(key, {})
    if not isinstance(servers, dict):
        raise refusal(agent.mcp_file, f"must have the servers by name under `{key}`")
    return servers


def _table(agent: Agent) -> str:
    return f"[{_TOML_KEY}.{_NAME}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in agent.server.items())


def _with_table(agent: Agent, text: str) -> str:
    text = (text + missing_line_feed(text) + "\n" if text else "") + _table(agent)
    try:
        tomllib.loads(text)
    except ValueError:
        raise refusal(agent.mcp_file, f"has `{_TOML_KEY}` as an inline table, which cannot be added to") from None
    return text


def _without_table(agent: Agent, text: str) -> str:
    before, table, after = (text + missing_line_feed(text)).partition(_table(agent))
    if not table or before.rpartition("\n")[2].strip():
        return text
    return (before.removesuffix("\n") if before.endswith("\n\n") else before) + after


def _is_toml(file: str) -> bool:
    return file.endswith(".toml")


def _settings(agent: Agent, file: str, text: str) -> dict[str, Any]:
    """The value of one of the agent's files. Refuses one that cannot be added to."""
    try:
        value = tomllib.loads(text) if _is_toml(file) else value_of(text)
    except (ValueError, RecursionError) as error:
        raise refusal(file, f"cannot be read as {'TOML' if _is_toml(file) else 'JSON'}: {_cause(error)}") from None
    if not isinstance(value, dict):
        raise refusal(file, "must be a JSON object")
    if not _is_toml(file) and not agent.json_comments and (plain := without_comments(text)) != text:
        line = text.count("\n", 0, next(i for i, letter in enumerate(text) if letter != plain[i])) + 1
        raise refusal(file, f"has a comment on line {line}, and must be plain JSON")
    return value


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        before, after = error.doc[: error.pos], error.doc[error.pos :]
        if before.rstrip().endswith(",") and after.startswith(("]", "}")):
            return f"there is a trailing comma before the bracket on line {error.lineno}"
    return "it is too deeply nested" if isinstance(error, RecursionError) else str(error)
