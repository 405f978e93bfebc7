"""What all commands share: the help, `--json`, `--diff`, reviewdog's format and `[per-file-ignores]`."""

import re

import pytest

from support import fake_token, topic

AUTH = "docs/memory/api/auth.md"


def test_the_help_starts_with_the_everyday_commands(repo):
    assert re.findall(r"(?m)^  (\w+)  ", repo.run("--help").out)[:5] == ["check", "fix", "search", "add", "review"]


def test_explain_knows_our_terms(repo):
    assert "error in new text" in repo.run("explain", "Ratchet").out
    assert "unsafe-fix" in repo.run("explain", "--json").json["terms"]


@pytest.mark.parametrize(
    ("command", "key"),
    [("check", "findings"), ("fix", "findings"), ("report", "files"), ("install", "steps"), ("init facts", "written")],
)
def test_json(tree, command, key):
    assert key in tree.run(*command.split(), "--json").json


@pytest.mark.parametrize(
    "command",
    [
        "index",
        "init facts",
        "add marker --category rules Reusable",
        "write docs/memory/api/new.md --expect absent",
        "harvest --done",
    ],
)
def test_a_diff_writes_nothing_and_shows_what_the_command_would(tree, command):
    before = tree.write({"TOOLKIT_HARVEST.md": "# Harvest\n"}).edit(AUTH, "callers", "people").files()
    diff = tree.run(*command.split(), "--diff", stdin=topic()).out
    assert diff.startswith("--- ") and tree.files() == before
    tree.run(*command.split(), stdin=topic())
    assert tree.spawn("git", "apply", "--reverse", stdin=diff).code == 0 and tree.files() == before


def test_reviewdog_gets_byte_columns_and_whole_lines_without_secrets(repo):
    repo.write(
        {"AGENTS.md": f"# Shop\n\nÉh, see `a/pay.py`.\n\nSee `a/pay.py` with {fake_token()}\n", "a/pay.py": "x\n"}
    )
    repo.commit().git("mv", "a/pay.py", "a/fees.py")
    result = repo.run("check", "--format", "rdjson")
    first, beside_secret, secret = result.json["diagnostics"]
    assert (first["code"], first["location"]["range"]["start"]) == ({"value": "stale-path"}, {"line": 3, "column": 11})
    assert first["suggestions"] == [
        {"range": {"start": {"line": 3}, "end": {"line": 3}}, "text": "Éh, see `a/fees.py`."}
    ]
    assert beside_secret["suggestions"] == [] and "<redacted" in secret["suggestions"][0]["text"]
    assert fake_token()[:12] not in result.text


def test_per_file_ignores(tree):
    for path in (AUTH, "docs/memory/api/limits.md"):
        tree.append(path, "[a](gone.md)\n")
    tree.write({"ledgerlint.toml": '[per-file-ignores]\n"docs/**/{auth,keys}.md" = ["broken-link"]\n'})
    assert [finding["path"] for finding in tree.findings()] == ["docs/memory/api/limits.md"]
    assert "not a rule" in tree.edit("ledgerlint.toml", "broken-link", "broken").run("check").err
