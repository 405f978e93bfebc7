"""Adding a tool call to a file of observations."""

import datetime
import json
from pathlib import Path

from ledgerlint.markdown.text import one_line
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.snapshot import Snapshot
from ledgerlint.repo.writer import Write, lock, write_all
from ledgerlint.secrets import redaction
from ledgerlint.settings import read_settings

_TARGET_LENGTH = 200
_MOST_LINES, _LINES_AFTER_A_CUT = 5000, 4500


def record(repository: Repository, path: str, tool: str, target: str) -> None:
    disk = repository.disk
    policy = read_settings(Snapshot({}, disk, repository.git)).secrets
    # Cutting comes last, as half a secret is no longer recognised.
    tool, target = (one_line(redaction.redact(text, policy))[:_TARGET_LENGTH] for text in (tool, target))
    now = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    line = json.dumps({"ts": now, "tool": tool, "target": target}).encode() + b"\n"
    old = None if disk.is_linked(path) else disk.read(path)
    if old and old.endswith(b"\n") and old.count(b"\n") < _MOST_LINES:
        # One small append needs no lock, whose import would cost more than the rest of the event.
        with open(disk.absolute(path), "ab") as file:
            file.write(line)
    else:
        _rewrite(repository, path, line)


def _rewrite(repository: Repository, path: str, line: bytes) -> None:
    with lock(repository.git):
        _keep_out_of_git(repository, path)
        old = repository.disk.read(path)
        kept = (old or b"").splitlines()
        if len(kept) >= _MOST_LINES:
            kept = kept[-_LINES_AFTER_A_CUT:]
        write_all(repository.disk, [Write(path, old, b"".join(each + b"\n" for each in kept) + line)])


def _keep_out_of_git(repository: Repository, path: str) -> None:
    """The file holds an agent's shell commands, so `git add -A` must not take it, whoever made the folder."""
    git = repository.git
    if git is not None and not git.is_ignored(path):
        exclude = Path(git.common_folder, "info", "exclude")
        exclude.parent.mkdir(exist_ok=True)
        with exclude.open("a", encoding="utf-8") as file:
            file.write("\n**/.rc/memory/observations.jsonl\n")
