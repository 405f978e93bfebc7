"""Adding our hooks and MCP server to an agent's files, and restoring those files byte for byte."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ledgerlint.agents.table import Agent
from ledgerlint.features.install.agent_entries import with_hooks, with_server, without_entries
from ledgerlint.features.install.clone import Clone
from ledgerlint.markdown.encoding import decode, encode
from ledgerlint.repo.disk import fingerprint


def add_entries(clone: Clone, agent: Agent, mcp: bool) -> None:
    _add(clone, agent, agent.hooks.file, with_hooks, f"the hooks for {agent.title}")
    if mcp:
        _add(clone, agent, agent.mcp_file, with_server, f"the MCP server for {agent.title}")


def _add(clone: Clone, agent: Agent, file: str, edit: Callable[[Agent, str], str], what: str) -> None:
    text = edit(agent, clone.text_to_edit(file))
    if text == clone.text(file):
        clone.say(f"{clone.shown(file)} already has {what}.")
        return
    original = _original(clone, agent, file)
    clone.write_text(file, text)
    _remember(clone, file, original, _stripped(agent, file, clone.read(file)))
    clone.say(f"Added {what} to {clone.shown(file)}.")


def remove_entries(clone: Clone, agent: Agent) -> None:
    for file in (agent.hooks.file, agent.mcp_file):
        if clone.text(file) and (original := _original(clone, agent, file)) != clone.read(file):
            clone.write(file, original)
            clone.say(f"Removed our entries for {agent.title} from {clone.shown(file)}.")
        _remember(clone, file, None, None)


def _stripped(agent: Agent, file: str, data: bytes | None) -> bytes | None:
    """The file without our entries. None if it held nothing else."""
    before = decode(data or b"")
    text = without_entries(agent, file, before)
    if text == before:
        return data
    return None if text.strip() in ("", "{}") else encode(text, data or b"")


def _original(clone: Clone, agent: Agent, file: str) -> bytes | None:
    """The file as it was before our entries. If someone has changed it since, it is only stripped of them."""
    stripped = _stripped(agent, file, clone.read(file))
    if stripped == clone.read(file):
        return stripped
    with suppress(LookupError, TypeError, ValueError):
        known, data = _originals(clone)[file], stripped or b""
        for start, end, inserted in reversed(known["edits"]):
            data = data[:start] + bytes.fromhex(inserted) + data[end:]
        if (known["stripped"], known["original"]) == (fingerprint(stripped), fingerprint(data)):
            return data
    return stripped


def _remember(clone: Clone, file: str, original: bytes | None, stripped: bytes | None) -> None:
    """Without an original, the file is forgotten."""
    from rapidfuzz.distance import Indel

    originals = _originals(clone)
    originals.pop(file, None)
    if original is not None and original != stripped:
        edits = [
            (step.src_start, step.src_end, original[step.dest_start : step.dest_end].hex())
            for step in Indel.opcodes(stripped or b"", original)
            if step.tag != "equal"
        ]
        originals[file] = {"stripped": fingerprint(stripped), "original": fingerprint(original), "edits": edits}
    clone.write(clone.originals, json.dumps(originals).encode() if originals else None)


def _originals(clone: Clone) -> dict[str, Any]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(clone.text(clone.originals)))
    return {}
