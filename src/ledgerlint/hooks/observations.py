"""Noting an agent's tool calls in `.rc/memory/observations.jsonl`."""

import datetime
import json
import os

from ledgerlint import redaction
from ledgerlint.parsing.text import one_line
from ledgerlint.repo import paths
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.snapshot import Snapshot
from ledgerlint.repo.writer import Write, lock, write_all
from ledgerlint.settings import read_settings

_FOLDER = ".rc/memory"
_TARGET_LENGTH = 200
_MOST_LINES = 5000


def observe(repository: Repository, tool: str, target: str) -> None:
    disk = repository.disk
    places = (paths.join(folder, _FOLDER) for folder in (repository.here, *paths.ancestors(repository.here)))
    folder = next((place for place in places if os.path.isdir(disk.absolute(place))), None)
    if folder is None or os.environ.get("RC_INSTINCTS") == "0":
        return
    policy = read_settings(Snapshot({}, disk, repository.git)).secrets
    # Cutting comes last, as half a secret is no longer recognised.
    tool, target = (one_line(redaction.redact(text, policy))[:_TARGET_LENGTH] for text in (tool, target))
    now = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    line = json.dumps({"ts": now, "tool": tool, "target": target}).encode()
    path = f"{folder}/observations.jsonl"
    with lock(repository.git):
        old = disk.read(path)
        kept = [*(old or b"").splitlines(), line][-_MOST_LINES:]
        write_all(disk, [Write(path, old, b"\n".join(kept) + b"\n")])
