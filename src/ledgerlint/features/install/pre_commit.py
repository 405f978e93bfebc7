"""Adding our hooks to `.pre-commit-config.yaml`. The text is edited in place, so comments and layout stay."""

import json
import shutil
import subprocess
from collections.abc import Sequence

from ledgerlint.features.install.clone import Clone, refusal
from ledgerlint.features.install.owners import CONFIG, RUNNERS, manager_of
from ledgerlint.features.install.source import Source, find_source
from ledgerlint.markdown.text import line_start, missing_line_feed, next_line, pattern, splice
from ledgerlint.markdown.yaml_values import InvalidYaml, Value, read_yaml, scalar
from ledgerlint.model import LedgerlintError, Unreadable

CHECK, FIX, HARVEST = "ledgerlint", "ledgerlint-fix", "ledgerlint-harvest"
_TYPES = "default_install_hook_types"
_STAGES = (
    *("pre-commit", "pre-merge-commit", "pre-push", "pre-rebase", "prepare-commit-msg", "commit-msg"),
    *("post-checkout", "post-commit", "post-merge", "post-rewrite", "manual"),
)
_OWN_HOOK = pattern(r"(?m)^[^#\n]*\bentry:.*\bledgerlint (?:hook pre-commit|check)")
"""One that a team has defined itself."""
_OLD_PYTHON = pattern(r"default_language_version:[^#]*?python: *\W?(?:python)?3\.(?:\d|10)\b")


def add_hooks(clone: Clone, fixing: bool | None, harvested: bool, typed_source: str | None) -> None:
    text = old = clone.text_to_edit(CONFIG)
    listed = _our_hooks(text)
    if listed.keys() - {HARVEST}:
        text = _with_hook_types(clone, text if fixing is None else _with_fixing(text, fixing))
        text = _with_source(text, find_source(typed_source)) if typed_source else text
        runs = f"{CONFIG} {'already' if text == old else 'now'} runs {' and '.join(_our_hooks(text))}"
        said = f"{runs}, at its `rev`. `--source URL@REV` changes that."
    elif _OWN_HOOK.search(text):
        said = f"{CONFIG} already runs ledgerlint, in a hook of its own."
    else:
        ids = [FIX if fixing else CHECK, *([HARVEST] if harvested and not listed else [])]
        source = find_source(typed_source)
        text = _with_hook_types(clone, _with_repository(text, source, ids))
        said = f"Added {' and '.join(ids)} to {CONFIG}, {source.remark}"
    if text != old:
        clone.write_text(CONFIG, text)
    clone.say(said)


def _our_hooks(text: str) -> dict[str, Value]:
    """The ids of ours that a configuration lists, with their places."""
    ids = (hook.get("id") for repo in _items(_read(text), "repos") for hook in _items(repo, "hooks"))
    return {value.text: value for value in ids if value and value.text in (CHECK, FIX, HARVEST)}


def _with_repository(text: str, source: Source, ids: Sequence[str]) -> str:
    python = {"language_version": "python3"} if _OLD_PYTHON.search(text) else {}
    more = "".join(f"\n      {key}: {value}" for key, value in python.items())
    hooks = "".join(f"\n    - id: {name}{more}" for name in ids)
    block = f"repo: {source.url}\n  rev: {scalar(source.revision)}\n  hooks:{hooks}"
    flow = json.dumps({"repo": source.url, "rev": source.revision, "hooks": [{"id": name, **python} for name in ids]})
    return _appended(text, "repos", block, flow)


def _with_fixing(text: str, fixing: bool) -> str:
    """Exchange the checking hook for the fixing one, or the other way round."""
    listed, (old, new) = _our_hooks(text), (CHECK, FIX) if fixing else (FIX, CHECK)
    return splice(text, [(listed[old].start, listed[old].end, new)]) if old in listed and new not in listed else text


def _with_source(text: str, source: Source) -> str:
    """Have the entries with our hooks come from another repository or revision."""
    edits = []
    for repo in _items(_read(text), "repos"):
        url, revision = repo.get("repo"), repo.get("rev")
        if url and revision and any(repo.start <= hook.start < repo.end for hook in _our_hooks(text).values()):
            edits += [(url.start, url.end, source.url), (revision.start, revision.end, scalar(source.revision))]
    return splice(text, edits)


def _with_hook_types(clone: Clone, text: str) -> str:
    """Have `pre-commit install` set up each git hook that ours run at, without making others' hooks run there too."""
    root, listed = _read(text), _our_hooks(text)
    had = [item.text or "" for item in _items(root, _TYPES)] or ["pre-commit"]
    needed = ["pre-commit", "pre-merge-commit", *(["post-merge", "pre-push"] if HARVEST in listed else [])]
    missing = [name for name in needed if name not in had]
    if not missing:
        return text
    settings = {} if root.get(_TYPES) else {_TYPES: had + missing}
    has_others = sum(len(_items(repo, "hooks")) for repo in _items(root, "repos")) > len(listed)
    if has_others and not root.get("default_stages"):
        installed = [name for name in ("pre-push", "post-merge") if manager_of(clone, name)]
        settings["default_stages"] = [name for name in _STAGES if name not in missing or name in installed]
    start = next(key.start for key, _ in root.pairs or () if key.text == "repos")
    text = splice(text, [(start, start, f"{key}: [{', '.join(names)}]\n") for key, names in settings.items()])
    for name in missing if root.get(_TYPES) else ():
        text = _appended(text, _TYPES, name, name)
    _read(text)
    return text


def _appended(text: str, key: str, block: str, flow: str) -> str:
    """The text with one more item in a top-level list, given in both of YAML's styles."""
    value = _read(text).get(key)
    if value and value.items and text[value.start] == "[":
        return splice(text, [(value.items[-1].end, value.items[-1].end, f", {flow}")])
    if value and not value.items and not value.empty:
        raise refusal(CONFIG, f"must have a list under `{key}`")
    indent = "  "
    if value is None:
        text += f"{missing_line_feed(text)}{key}:\n"
        end = len(text)
    elif value.items:
        indent = text[line_start(text, value.start) : value.start].partition("-")[0]
        end = next_line(text, value.end - 1)
    else:
        text = text[: value.start].rstrip(" ") + text[value.end :]
        end = next_line(text, value.start - 1)
    item = f"{indent}- " + block.replace("\n", f"\n{indent}") + "\n"
    return splice(text, [(end, end, missing_line_feed(text, end) + item)])


def _read(text: str) -> Value:
    try:
        root = read_yaml(text, 0, len(text))
    except (InvalidYaml, Unreadable) as error:
        raise refusal(CONFIG, f"cannot be edited: {error}") from None
    if (root.pairs is None and not root.empty) or text.lstrip().startswith("{"):
        raise refusal(CONFIG, "is not a mapping with a line for each key")
    return root


def _items(parent: Value, key: str) -> Sequence[Value]:
    value = parent.get(key)
    return value.items or () if value else ()


def find_runner(clone: Clone, owner: str | None) -> str | None:
    """The runner that can install the configuration here: the one that has the hooks already, or else either."""
    if clone.git("config", "core.hooksPath", may_fail=True):  # Then both refuse to.
        return None
    return next((name for name in RUNNERS if owner in (None, name) and shutil.which(name)), None)


def activate(clone: Clone, runner: str) -> None:
    """Run `pre-commit install`, which fetches nothing."""
    command = [shutil.which(runner) or runner, "install"]
    done = subprocess.run(command, cwd=clone.repository.root, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise LedgerlintError(f"`{runner} install` failed: {(done.stdout + done.stderr).strip()}")
