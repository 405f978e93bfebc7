"""`install --agent` and `uninstall`, on settings as people save them."""

import codecs
import json
import re
import tomllib

import pytest
from hooks.payloads import SHAPES
from hypothesis import given
from hypothesis import strategies as st

from ledgerlint.agents.table import HOOKED_AGENTS
from ledgerlint.features.install.agent_entries import with_hooks, without_entries
from ledgerlint.features.install.json_edits import value_of

from support import CHECKOUT

ALL = [word for name in SHAPES for word in ("--agent", name)]
GEMINI, TOML, CLAUDE = ".gemini/settings.json", ".codex/config.toml", ".claude/settings.json"
JSON_FILES = {file for agent in HOOKED_AGENTS.values() for file in (agent.hooks.file, agent.mcp_file)} - {TOML}
TABS = '{\n\t"note": "größe // no comment",\n\t"hooks": {"Stop": []},\n\t"mcpServers": {"db": {"command": "db"}}\n}\n'
SAVED = {
    "empty": b"",
    "blank": b"\r\n",
    "no members": b"{}",
    "empty containers": b'{ "version": 1, "hooks": { "SessionStart": [ ], "sessionStart": [] }, "mcpServers": {\n} }',
    "tabs": TABS.encode(),
    "BOM and CRLF": codecs.BOM_UTF8 + TABS.replace("\n", "\r\n").encode(),
    "mixed line ends": TABS.replace("\n", "\r\n", 2).encode(),
    "UTF-16": TABS.encode("utf-16"),
}
COMMENTED = """// Ours, "quoted" {
{
  /* the look */ "theme": "dark", // for the night
  "hooks": {
    // none yet
  },
  "url": "https://example.com/*" // the last, ]
}
"""


def parsed(file, text):
    return tomllib.loads(text) if file.endswith(".toml") else json.loads(text)


def is_within(part, whole):
    rest = iter(whole)
    return all(letter in rest for letter in part)


@pytest.mark.parametrize("name", SHAPES)
def test_install_writes_the_files_in_the_docs(repo, name):
    agent = HOOKED_AGENTS[name]
    row = re.search(rf"(?m)^\| {agent.title} \|.*", (CHECKOUT / "docs/agents.md").read_text("utf-8"))[0]
    assert repo.run("install", "--agent", name, "--mcp").code == 0
    written = repo.files()
    assert {file.removesuffix("/ledgerlint/SKILL.md") for file in written} == set(re.findall(r"`(.+?)`", row))
    events = json.loads(written[agent.hooks.file])["hooks"]
    assert len(events) >= 3 and all(agent.call in json.dumps(entries) for entries in events.values())
    assert "ledgerlint" in str(parsed(agent.mcp_file, written[agent.mcp_file].decode()))
    repo.run("uninstall")
    assert [path.name for path in repo.root.iterdir()] == [".git"]


@pytest.mark.parametrize("theirs", SAVED.values(), ids=SAVED)
def test_json_is_kept_and_restored(repo, theirs):
    before = repo.write(dict.fromkeys(JSON_FILES, theirs)).files()
    assert repo.run("install", *ALL).code == repo.run("install", *ALL, "--mcp").code == 0
    installed = repo.files()
    for file in JSON_FILES:
        assert "ledgerlint" in json.dumps(json.loads(installed[file]))
        assert is_within(theirs.replace(b" ", b""), installed[file])
    assert "Added" not in repo.run("install", *ALL, "--mcp").out and repo.files() == installed
    repo.run("uninstall")
    assert repo.files() == before and not list((repo / ".git").glob("ledgerlint-originals*"))


@pytest.mark.parametrize("theirs", [COMMENTED, COMMENTED.replace("\n", "\r\n"), "// nothing yet", "{ // none\n}"])
def test_comments_stay_where_they_are(repo, theirs):
    repo.write({GEMINI: theirs}).run("install", "--agent", "gemini", "--mcp")
    assert {"hooks", "mcpServers"} <= set(value_of(repo.read(GEMINI)))
    assert all(comment in repo.read(GEMINI) for comment in re.findall(r"// [^\r\n]*", theirs))
    repo.run("uninstall")
    assert repo.read(GEMINI) == theirs


_GAP = st.sampled_from(["", " ", "\n", "\n\t", " // a, }\n", "/* ] */", "\n  // b\n  "])


@given(st.lists(_GAP, min_size=17, max_size=17), st.booleans())
def test_comments_survive_in_any_place(gaps, ours_first):
    agent = HOOKED_AGENTS["cursor"]
    entries = ['{"command": "fmt"}', '{"command": "ledgerlint hook cursor"}'][:: -1 if ours_first else 1]
    tokens = ["{", '"a"', ":", "1", ",", '"hooks"', ":", "{", '"postToolUse"', ":", "[", entries[0], ",", entries[1]]
    text = "".join(token + gap for token, gap in zip([*tokens, "]", "}", "}"], gaps, strict=True))
    left = without_entries(agent, agent.hooks.file, with_hooks(agent, text))
    assert value_of(left) == {"a": 1, "hooks": {"postToolUse": [{"command": "fmt"}]}, "version": 1}
    assert re.findall(r"//.*|/\*.*?\*/", left) == re.findall(r"//.*|/\*.*?\*/", text)


@pytest.mark.parametrize(
    "theirs",
    ["", 'model = "x"', '\ufeff# mine\r\n[mcp_servers.db]\r\n\tcommand = "db"\r\n\r\n', 'mcp_servers.db.url = "x"\n'],
)
def test_toml_is_kept_and_restored(repo, theirs):
    assert repo.write({TOML: theirs}).run("install", "--agent", "codex", "--mcp").code == 0
    assert repo.read(TOML).startswith(theirs)
    assert tomllib.loads(repo.read(TOML).lstrip("\ufeff"))["mcp_servers"]["ledgerlint"]["args"] == ["mcp"]
    repo.run("uninstall")
    assert repo.read(TOML) == theirs


def test_what_was_added_since_stays(repo):
    repo.write({TOML: 'model = "x"\n', CLAUDE: "{}"}).run("install", "--claude", "--agent", "codex", "--mcp")
    repo.append(TOML, "\n[tui]\nanimations = false\n").edit(CLAUDE, "{", '{\n  "model": "y",')
    repo.edit(".mcp.json", '"mcp"', '"mcp", "--quiet"').run("uninstall")
    assert repo.read(TOML) == 'model = "x"\n\n[tui]\nanimations = false\n'
    assert json.loads(repo.read(CLAUDE)) == {"model": "y"} and "--quiet" in repo.read(".mcp.json")


def test_a_launcher_is_neither_doubled_nor_removed(repo):
    repo.run("install", "--agent", "cursor", "--mcp")
    repo.write({file: data.replace(b'"command": "', b'"command": "uv run ') for file, data in repo.files().items()})
    files = {file: data for file, data in repo.files().items() if file.endswith(".json")}
    assert "Added" not in repo.run("install", "--agent", "cursor", "--mcp").out
    repo.run("uninstall")
    assert repo.files() == files


def test_another_clone_can_uninstall(repo, tmp_path):
    repo.write({GEMINI: COMMENTED}).run("install", *ALL, "--mcp")
    clone = repo.commit().clone(tmp_path / "clone")
    clone.run("uninstall")
    assert clone.files() == {GEMINI: COMMENTED.encode()}


def test_the_settings_of_the_first_release_are_upgraded(repo, tmp_path):
    repo.git("fetch", "-q", CHECKOUT / "tests/promises/v1/repository.bundle", "main")
    old = repo.git("show", f"FETCH_HEAD:{CLAUDE}")
    repo.write({CLAUDE: old}).run("install", "--claude")
    events = json.loads(repo.read(CLAUDE))["hooks"]
    assert list(events) == list(HOOKED_AGENTS["claude"].hooks.events)
    assert json.loads(old)["hooks"].items() <= events.items()
    repo.run("uninstall")
    assert repo.files() == {}


@pytest.mark.parametrize(
    ("file", "theirs", "cause"),
    [
        (CLAUDE, "{\n// mine\n}", "a comment on line 2"),
        (GEMINI, '{"a": 1,\n}', "trailing comma"),
        (GEMINI, "{ /* open", "cannot be read as JSON"),
        (GEMINI, "[" * 100_000, "nested"),
        (GEMINI, '{"mcpServers": []}', "servers by name"),
        (".cursor/hooks.json", '{"version": 2}', "`version`"),
        (".github/mcp.json", '{"db": {"command": "db"}}', "servers at the top"),
        (".mcp.json", "\0\0", "NUL"),
        (TOML, "model = ", "cannot be read as TOML"),
        (TOML, "mcp_servers = {}\n", "inline table"),
    ],
    ids=range(10),
)
def test_a_refusal_names_its_cause_and_changes_nothing(repo, file, theirs, cause):
    result = repo.write({file: theirs}).run("install", *ALL, "--mcp")
    assert result.code == 3 and file in result.err and cause in result.err
    assert repo.files() == {file: theirs.encode()} and not (repo / ".git/hooks/pre-commit").exists()
    assert repo.run("uninstall").code == 0


def test_settings_are_not_written_through_a_link(repo):
    repo.write({"shared.json": "{}"})
    (repo / ".mcp.json").symlink_to("shared.json")
    result = repo.run("install", "--claude", "--mcp")
    assert result.code == 3 and "symbolic link" in result.err and repo.read("shared.json") == "{}"


@pytest.mark.parametrize(("arguments", "said"), [(["--mcp"], "--agent"), (["--agent", "vim"], "copilot")])
def test_a_wrong_call_says_what_to_give(repo, arguments, said):
    result = repo.run("install", *arguments)
    assert result.code == 3 and said in result.err
