"""`ledgerlint mcp`, driven by the SDK's own client over the real process's standard input and output."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import jsonschema
import pytest
from anyio.from_thread import start_blocking_portal
from filelock import FileLock
from mcp import Client, MCPError, StdioServerParameters

from support import PROGRAM, Repo, fake_token, topic

AUTH = "docs/memory/api/auth.md"
SOLUTION = {name: f"The {name} of it" for name in ("title", "symptoms", "context", "failed", "solution", "why")}


class Agent:
    """The SDK's client, for a test that is not async."""

    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def tools(self):
        return self._portal.call(self._client.list_tools).tools

    def call(self, tool, /, **arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        return result.is_error, json.loads(result.content[0].text)

    def ok(self, tool, /, **arguments):
        failed, result = self.call(tool, **arguments)
        assert not failed, result
        return result

    def error(self, tool, /, **arguments):
        failed, result = self.call(tool, **arguments)
        assert failed, result
        return result["error"]


@contextmanager
def connected(folder, *arguments, mode="auto"):
    server = StdioServerParameters(command=PROGRAM, args=["mcp", *arguments], cwd=folder, env=dict(os.environ))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server, mode=mode)) as client:
        yield Agent(portal, client)


@pytest.fixture
def agent(tree):
    with connected(tree.root) as agent:
        yield agent


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_seven_tools_in_under_10_kb_with_the_read_only_ones_marked(tree, mode):
    with connected(tree.root, mode=mode) as agent:
        tools = agent.tools()
        assert agent.ok("check")["tier"] == 0
    read_only = {tool.name: tool.annotations.read_only_hint for tool in tools}
    assert read_only == dict.fromkeys(["search", "about", "check", "read", "review"], True) | {
        "add": False,
        "write": False,
    }
    listed = [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]
    assert len(json.dumps(listed)) < 10_000
    for tool in tools:
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)


def test_results_are_those_of_the_command_line_and_show_what_is_stale(tree, agent):
    tree.write({"src/pay.py": "def settle_order():\n    pass\n", "src/old.py": "def gone_away():\n    pass\n"})
    tree.append(AUTH, "\nRefunds go through `settle_order` and `src/old.py`.\n").commit()
    tree.write({"src/old.py": None}).commit("Drop it", "2026-03-02")
    files = tree.files()

    found = agent.ok("search", query="refunds")["results"]
    assert found == tree.run("search", "refunds", "--json").json["results"]
    assert "src/old.py" in found[0]["stale"][0]
    about = agent.ok("about", paths=["src/pay.py"])
    assert about == tree.run("about", "src/pay.py", "--json").json | {"notes": []}
    assert about["results"][0]["stale"] == found[0]["stale"]
    content = agent.ok("read", path=AUTH)
    assert [(each["rule"], each["line"]) for each in content.pop("stale")] == [("stale-path", 9)]
    assert content == tree.run("read", AUTH, "--json").json
    assert agent.ok("check") == tree.run("check", "--format", "json").json | {"more": 0}
    proposals = agent.ok("review")
    assert proposals["proposals"] and proposals == tree.run("review", "--json").json | {"more": 0}
    arguments = ("add", "knowledge", "--category", "Known Gotchas", "Quotes expire.", "--dry-run", "--json")
    added = agent.ok("add", kind="knowledge", category="Known Gotchas", text="Quotes expire.", dry_run=True)
    assert added == tree.run(*arguments).json
    assert tree.files() == files


def test_every_kind_can_be_added(tree, agent):
    entries = {
        "knowledge": {"category": "Known Gotchas", "text": "Quotes expire after a day."},
        "lesson": {"category": "stack:bash", "text": "Quote every expansion."},
        "solution": {**SOLUTION, "verified": "It ran", "observed": True},
        "fact": {"title": "Cents", "scope": "convention", "tags": ["money", "units"], "text": "Sums are in cents."},
        "learning": {"domain": "time", "evidence": "a flaky run", "text": "a test needs the clock -> inject it"},
        "marker": {"category": "patterns", "text": "The retry loop"},
        "card": {"category": "patterns", "title": "Retry", "when": "Calls fail", "document": "Wait, then retry."},
        "topic": {"name": "api/errors", "description": "How calls fail", "document": "## Codes\r\n\r\n429 is one.\r\n"},
    }
    schema = next(tool.input_schema for tool in agent.tools() if tool.name == "add")
    assert set(schema["properties"]["kind"]["enum"]) == set(entries)
    for kind, arguments in entries.items():
        jsonschema.validate({"kind": kind, **arguments}, schema)
        added = agent.ok("add", kind=kind, **arguments)
        assert added["path"] in added["written"]
    assert "## Codes\n\n429 is one.\n" in tree.read("docs/memory/api/errors.md")
    assert "How calls fail" in tree.read("docs/memory/api/index.md")
    assert "units" in tree.read(".rc/memory/cents.md")
    assert tree.run("check").code == 0


def test_write_needs_a_fresh_token_and_sound_text(tree, agent):
    tree.write({AUTH: tree.read(AUTH).replace("\n", "\r\n")})
    first = agent.ok("read", path=AUTH)
    text = first["text"].replace("How callers sign in", "Signing in").replace("\n", "\r\n")
    written = agent.ok("write", path=AUTH, expect=first["token"], text=text)
    assert tree.read(AUTH) == text
    assert "docs/memory/api/index.md" in written["written"]

    files = tree.files()
    assert agent.call("write", path=AUTH, expect=first["token"], text=text + "More.\n")[1]["action"] == "stale"
    failed, refused = agent.call("write", path=AUTH, expect=written["token"], text="# No header\n")
    assert failed and "frontmatter-missing" in [finding["rule"] for finding in refused["findings"]]
    assert tree.files() == files


def test_a_new_file_is_read_as_absent_and_written_once(tree, agent):
    new = "docs/memory/api/new.md"
    assert agent.ok("read", path=new) == {"path": new, "token": "absent", "text": "", "redacted": [], "stale": []}
    assert agent.ok("write", path=new, expect="absent", text=topic())["action"] == "written"
    assert agent.call("write", path=new, expect="absent", text=topic("Other"))[1]["action"] == "stale"
    assert tree.read(new) == topic()


def test_the_guard_keeps_hand_written_text(tree, agent):
    index = "docs/memory/api/index.md"
    row = next(line for line in tree.read(index).split("\n") if "auth.md" in line)
    files = tree.edit(index, row, f"{row}\n| [elsewhere](never.md) | Words typed by hand |").files()
    assert tree.run("add", "topic", "api/errors", "--description", "How calls fail").code == 2
    assert "hand-written" in agent.error("add", kind="topic", name="api/errors", description="How calls fail")
    assert tree.files() == files


def test_writes_wait_for_the_lock_while_reads_go_on(tree, agent):
    def add(number):
        return agent.ok("add", kind="knowledge", category="Known Gotchas", text=f"Insight number {number}.")

    with ThreadPoolExecutor(4) as threads:
        with FileLock(tree / ".git/ledgerlint.lock"):
            adding = [threads.submit(add, number) for number in range(4)]
            assert agent.ok("search", query="tokens")["results"]
            assert not (tree / "docs/knowledge").exists()
        (path,) = {each.result()["path"] for each in adding}
    assert all(f"Insight number {number}." in tree.read(path) for number in range(4))


def test_only_files_of_this_repository_s_ledgers_are_read_or_written(tree, agent, tmp_path):
    other = Repo(tmp_path / "other").write({AUTH: topic("Theirs", "Their private words.\n")})
    other.run("fix")
    tree.write({"src/pay.py": "private = 1\n", "README.md": "# Private words\n", ".git/notes.md": "Private words\n"})
    (tree / "docs/memory/api/out.md").symlink_to(other / AUTH)
    (tree / "docs/memory/api/code.md").symlink_to("../../../src/pay.py")
    (tree / "docs/memory/linked").symlink_to(other / "docs/memory/api")
    (tree / "docs/memory/alias").symlink_to("api")
    files = tree.files(), other.files()
    reasons = {
        f"../other/{AUTH}": "outside the repository",
        str(other / AUTH): "outside the repository",
        "docs/memory/api/out.md": "outside the repository",
        "docs/memory/linked/auth.md": "outside the repository",
        "docs/memory/linked/new.md": "outside the repository",
        "docs/memory/api/code.md": "symbolic link",
        "docs/memory/alias/auth.md": "symbolic link",
        ".git/config": "git's own folder",
        ".git/notes.md": "git's own folder",
        "src/pay.py": "not a ledger file",
        "docs/memory/api/new.py": "not a ledger file",
        "README.md": "not a ledger file",
        "docs/memory": "not a ledger file",
    }
    for path, reason in reasons.items():
        assert reason in agent.error("read", path=path), path
        assert reason in agent.error("write", path=path, expect="absent", text=topic()), path
    for tool in ("check", "about", "review"):
        assert "outside the repository" in agent.error(tool, paths=["../other"])
    assert "outside the repository" in agent.error("search", query="private", paths=["docs/memory/linked"])
    card = {"kind": "card", "category": "patterns", "title": "Retry", "when": "Calls fail"}
    assert "`toolkit`: Extra inputs" in agent.error("add", **card, toolkit=str(other.root))
    for name in ("../../../other/escape", "linked/new", "api/code", ".git/new"):
        assert agent.error("add", kind="topic", name=name, description="Escapes")
    assert (tree.files(), other.files()) == files
    assert agent.ok("read", path=str(tree / AUTH))["path"] == AUTH


def test_no_result_or_error_holds_a_secret(tree, agent):
    stored, given = fake_token(1), fake_token(2)
    tree.write({"src/pay.py": "pass\n"})
    tree.append(AUTH, f"\nDeploys in `src/pay.py` use {stored}, see [it](gone-{stored}.md).\n").commit()
    answers = [
        agent.ok("search", query="deploys"),
        agent.ok("about", paths=["src/pay.py"]),
        agent.ok("read", path=AUTH),
        agent.ok("check"),
        agent.ok("add", kind="knowledge", category="Known Gotchas", text=f"Deploys use {given}."),
    ]
    assert all("eploys" in str(answer) or "credential" in str(answer) for answer in answers)
    answers += [
        agent.ok("review"),
        agent.error("add", kind="knowledge", category=given, text="Text."),
        agent.error("search", query="deploys", kind=[given]),
        agent.error("check", paths=[given]),
        agent.error("check", since=given),
        agent.error("check", limit=given),
        agent.error("add", kind=given),
        agent.error("check", **{given: True}),
        agent.error("read", path=f"../{given}"),
    ]
    assert stored not in str(answers) and given not in str(answers)
    assert not any(given.encode() in data for data in tree.files().values())


def test_invisible_characters_are_escaped_and_letters_are_not(tree):
    tree.append(AUTH, "\n認証 \u202ehidden\n")
    call = {"name": "read", "arguments": {"path": AUTH}}
    (answer,) = exchanged(tree, [json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})], 1)
    assert "認証 \\u202ehidden" in answer["result"]["content"][0]["text"]


def test_it_sees_changes_on_disk_and_outlives_bad_settings(tree, agent):
    assert agent.ok("search", query="zebras")["results"] == []
    tree.append(AUTH, "\nZebras graze. [a](a.md) [b](b.md)\n\n## Changelog\n")
    assert agent.ok("search", query="zebras")["results"][0]["path"] == AUTH
    shortened = agent.ok("check", paths=[AUTH], limit=1)
    assert ([finding["rule"] for finding in shortened["findings"]], shortened["more"]) == (["changelog-section"], 2)
    tree.write({"ledgerlint.toml": "rules = ["})
    assert "ledgerlint.toml is not valid TOML" in agent.error("check")
    tree.write({"ledgerlint.toml": 'rules.changelog-section = "off"'})
    assert agent.ok("check")["tier"] == 0


def test_bad_arguments_get_a_clear_error(tree, agent):
    cases = [
        ("search", {}, "`query`: Field required"),
        ("search", {"query": " "}, "it is empty"),
        ("search", {"query": 7}, "`query`: Input should be a valid string"),
        ("search", {"query": "a\0b"}, "NUL"),
        ("search", {"query": "a", "limit": True}, "`limit`: Input should be a valid integer"),
        ("search", {"query": "a", "limit": 0}, "greater than or equal to 1"),
        ("search", {"query": "a", "paths": "docs"}, "`paths`: Input should be a valid list"),
        ("search", {"querry": "a"}, "`querry`: Extra inputs are not permitted"),
        ("about", {}, "give `paths`"),
        ("check", {"since": "--output=made"}, "is not in this clone"),
        ("check", {"paths": ["nowhere"]}, "no such file"),
        ("read", {"path": "docs/memory/" + "long" * 100 + ".md"}, "too long"),
        ("write", {"path": AUTH, "expect": "latest", "text": "a"}, "`expect` takes"),
        ("add", {"kind": "poem"}, "`kind`: Input should be 'card'"),
        ("add", {"kind": "solution", **SOLUTION}, "needs verified"),
        ("add", {"kind": "solution", "new": True, "update": "a"}, "not both"),
        ("add", {"kind": "topic", "name": "api/new"}, "needs description"),
        ("add", {"kind": "marker", "title": "a"}, "takes no title"),
    ]
    files = tree.files()
    for tool, arguments, message in cases:
        assert message in agent.error(tool, **arguments)
    with pytest.raises(MCPError, match="no such tool"):
        agent.call("fix")
    assert agent.ok("search", query="tokens", limit=None)["results"]
    assert tree.files() == files


def test_a_named_folder_is_served_through_a_link_and_without_git(tmp_path):
    plain = Repo(tmp_path / "plain", git=False).write({"src/pay.py": "pass\n"})
    plain.run("add", "knowledge", "--category", "Known Gotchas", "Quotes expire after a day.")
    (tmp_path / "link").symlink_to(plain.root)
    with connected(tmp_path, "link/src") as agent:
        (hit,) = agent.ok("search", query="quotes")["results"]
        assert agent.ok("read", path=str(tmp_path / "link" / hit["path"]))["path"] == hit["path"]
        assert agent.ok("add", kind="knowledge", category="Known Gotchas", text="Another.")["path"] == hit["path"]
        assert "outside the repository" in agent.error("check", paths=[str(tmp_path)])


def exchanged(repo, lines, answers):
    """Send raw lines after the handshake, and read so many answers. Nothing else may be on standard output."""
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    opening = [
        "not even the first line is JSON",
        json.dumps({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": hello}),
        json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}),
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([PROGRAM, "mcp"], cwd=repo.root, **pipes) as server:
        server.stdin.write("\n".join([*opening, *lines, ""]).encode("utf-8", "surrogateescape"))
        server.stdin.flush()
        received = [json.loads(server.stdout.readline()) for _ in range(1 + answers)]
        rest, complaints = server.communicate()
    assert (server.returncode, rest) == (0, b"") and b"Traceback" not in complaints
    return sorted(received, key=lambda answer: answer["id"])[1:]


def test_malformed_messages_do_not_end_the_server(tree):
    def request(number, **fields):
        return json.dumps({"jsonrpc": "2.0", "id": number, "method": "tools/call", **fields})

    lines = [
        "{ not JSON",
        "\udcff\udcfe",
        "",
        "[1, 2]",
        request(1, method=7),
        request(2, method="no/such"),
        request(3, params={"name": "search", "arguments": "tokens"}),
        request(4, params={"name": "search", "arguments": {"query": "\ud800"}}),
        # These wait in the pipe while git runs for the first, so a child that read it would swallow them.
        *(request(number, params={"name": "check"}) for number in range(5, 10)),
    ]
    answers = exchanged(tree, lines, 9)
    assert [(answer["id"], "error" in answer) for answer in answers] == [(n, n < 5) for n in range(1, 10)]
