"""`ledgerlint lsp`, driven by pytest-lsp's client over the real process's standard input and output."""

import asyncio
import json
import re
import subprocess
from collections import defaultdict

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from support import PROGRAM, Repo, fake_token, topic

AUTH, LIMITS, INDEX = (f"docs/memory/api/{name}.md" for name in ("auth", "limits", "index"))
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
GIVE_UP_SECONDS = 120


class Editor:
    """Keeps texts and applies edits as an editor does, with its own count of positions."""

    def __init__(self, client, repo):
        self.client, self.repo, self.texts, self.versions = client, repo, {}, defaultdict(int)
        self.published = defaultdict(asyncio.Queue)
        features = client.protocol.fm.features
        features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = lambda params: self.published[params.uri].put_nowait(params)

    async def start(self, encoding="utf-16", profile="neovim"):
        capabilities = client_capabilities(profile)
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        answer = await self.client.initialize_session(types.InitializeParams(capabilities, root_uri=self.uri("")))
        assert answer.capabilities.position_encoding == encoding
        self.codec, self.width = CODECS[encoding]
        return self

    def uri(self, path):
        return (self.repo / path).as_uri()

    def file(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    async def open(self, path, text=None):
        self.texts[path] = self.repo.read(path) if text is None else text
        self.versions[path] += 1
        item = types.TextDocumentItem(self.uri(path), "markdown", self.versions[path], self.texts[path])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.diagnostics(path)

    def send(self, path, text):
        self.texts[path] = text
        self.versions[path] += 1
        file = types.VersionedTextDocumentIdentifier(self.versions[path], self.uri(path))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(file, [change]))

    async def type(self, path, text):
        self.send(path, text)
        return await self.diagnostics(path)

    def save(self, path, text):
        self.repo.write({path: text})
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.file(path)))

    async def diagnostics(self, path, until=lambda found: True):
        """The next that are for the text as it is now."""
        while True:
            params = await asyncio.wait_for(self.published[self.uri(path)].get(), GIVE_UP_SECONDS)
            if params.version in (None, self.versions[path]) and until(params.diagnostics):
                return list(params.diagnostics)

    def offset(self, text, position):
        start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position.line]
        return start + len(text[start:].encode(self.codec)[: position.character * self.width].decode(self.codec))

    def position(self, path, needle):
        lines = re.split(r"\r\n|\r|\n", self.texts[path][: self.texts[path].index(needle)])
        return types.Position(len(lines) - 1, len(lines[-1].encode(self.codec)) // self.width)

    def marked(self, path, diagnostics):
        """Each rule with the text that is underlined for it."""
        text = self.texts[path]
        return [(d.code, text[self.offset(text, d.range.start) : self.offset(text, d.range.end)]) for d in diagnostics]

    async def actions(self, path, needle="", only=None):
        at = self.position(path, needle)
        params = types.CodeActionParams(self.file(path), types.Range(at, at), types.CodeActionContext([], only))
        return await self.client.text_document_code_action_async(params) or []

    async def apply(self, path, needle, title, only=None):
        (action,) = [each for each in await self.actions(path, needle, only) if each.title.startswith(title)]
        if action.edit.document_changes:
            (change,) = action.edit.document_changes
            assert (change.text_document.uri, change.text_document.version) == (self.uri(path), self.versions[path])
        edits = action.edit.changes[self.uri(path)] if action.edit.changes else change.edits
        old = new = self.texts[path]
        for edit in reversed(edits):
            new = new[: self.offset(old, edit.range.start)] + edit.new_text + new[self.offset(old, edit.range.end) :]
        return await self.type(path, new)

    async def hover(self, path, needle):
        params = types.HoverParams(self.file(path), self.position(path, needle))
        answer = await self.client.text_document_hover_async(params)
        return answer and answer.contents.value


@pytest_lsp.fixture(config=ClientServerConfig([PROGRAM, "lsp", "--stdio"]))
async def client(lsp_client: LanguageClient):
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, tree):
    return Editor(client, tree)


def rules(diagnostics):
    return [diagnostic.code for diagnostic in diagnostics]


@pytest.mark.asyncio
async def test_diagnostics_follow_unsaved_text_and_go_on_closing(editor, tree):
    files, saved = tree.files(), tree.read(AUTH)
    await editor.start()
    assert await editor.open(AUTH) == []
    found = await editor.type(AUTH, saved + "\nSee [it](/api/gone.md).\n\n## Changelog\n")
    assert editor.marked(AUTH, found) == [("broken-link", "[it](/api/gone.md)"), ("changelog-section", "## Changelog")]
    assert [each.severity for each in found] == [types.DiagnosticSeverity.Warning, types.DiagnosticSeverity.Error]
    for count in range(30):
        editor.send(AUTH, saved + f"\n[{'a' * count}")
    assert rules(await editor.type(AUTH, saved + "\n[a](/api/gone.md)")) == ["broken-link"]
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.file(AUTH)))
    assert await editor.diagnostics(AUTH, until=lambda found: not found) == []
    assert tree.files() == files


@pytest.mark.asyncio
async def test_a_new_file_is_checked_and_other_files_are_not(editor, tree, tmp_path):
    await editor.start()
    new, faulty = "docs/memory/新しい/a topic.md", f"# Title\n\n[a](gone.md) {fake_token()}\n"
    assert rules(await editor.open(new, "")) == ["frontmatter-missing"]
    assert await editor.type(new, topic()) == []
    Repo(tmp_path / "plain", git=False)
    for path in ("README.md", "src/pay.py", ".git/notes.md", "../plain/note.md"):
        assert await editor.open(path, faulty) == []
        assert await editor.type(path, faulty + "More.\n") == []
        assert (await editor.actions(path, "[a]"), await editor.hover(path, "[a]")) == ([], None)
    assert editor.client.messages == []


@pytest.mark.asyncio
async def test_ledgers_outside_the_editor_s_folder_and_without_git(editor, tmp_path):
    plain = Repo(tmp_path / "plain", git=False).write({AUTH: topic()})
    plain.run("migrate", "docs/memory")
    editor.repo = plain
    await editor.client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    editor.codec, editor.width = CODECS["utf-16"]
    assert rules(await editor.open(AUTH, topic(body="[a](/gone.md)\n"))) == ["broken-link"]
    assert await editor.apply(AUTH, "[a]", "Suppress") == []


@pytest.mark.asyncio
async def test_a_ledger_that_git_ignores_is_seen_whole(editor, tree):
    tree.write({".gitignore": ".rc/\n"})
    added = tree.run("add", "fact", "--title", "Cents", "--scope", "convention", "Sums are in cents.", "--json").json
    (index,) = set(added["written"]) & {".rc/memory/MEMORY.md", ".rc/memory/INDEX.md"}
    await editor.start()
    assert await editor.open(index) == []
    assert "index-drift" in rules(await editor.type(index, "# Memory Index\n"))


@pytest.mark.asyncio
@pytest.mark.parametrize("encoding", CODECS)
async def test_ranges_and_edits_beside_emoji_and_cjk(editor, encoding):
    await editor.start(encoding)
    await editor.open(AUTH)
    token = fake_token()
    body = f"A form feed \x0c and \u2028 end no line.\n\n😀 認証 é [リンク😀](/gone.md) 👩‍👩‍👧 {token} 終\n"
    for bom, line_end in [("", "\n"), ("", "\r\n"), ("\ufeff", "\r\n"), ("", "\r")]:
        text = bom + topic("😀 認証: 方法", body).replace("\n", line_end)
        marked = editor.marked(AUTH, await editor.type(AUTH, text))
        assert {("broken-link", "[リンク😀](/gone.md)"), ("secret", token)} <= set(marked)
        assert "broken-link" in await editor.hover(AUTH, "[リンク")
        assert await editor.hover(AUTH, "é") is None
        await editor.apply(AUTH, token, "Fix secret")
        await editor.apply(AUTH, "認証:", "Fix frontmatter-syntax")
        expected = text.replace("😀 認証: 方法", '"😀 認証: 方法"').split(token)
        assert re.fullmatch(r"\S*redacted[^終]*\S".join(map(re.escape, expected)), editor.texts[AUTH])

    marked = editor.marked(AUTH, await editor.type(AUTH, f"\ufeff😀 {token} 終\r\n"))
    assert ("secret", token) in marked
    await editor.apply(AUTH, token, "Suppress secret")
    assert editor.texts[AUTH] == f"\ufeff😀 {token} 終 <!-- ledgerlint: ignore secret -->\r\n"


@pytest.mark.asyncio
@pytest.mark.parametrize("profile", ["neovim", "visual_studio_code"])
async def test_fix_all_gives_what_the_command_writes(editor, tree, profile):
    await editor.start(profile=profile)
    text = topic("Signing in: how", f"Use {fake_token()}.\n\n[limits](/api/limits.md)\n").replace("type: memory\n", "")
    text = text.replace("\n", "\r\n")
    files = tree.files()
    assert await editor.open(AUTH, text)
    assert await editor.apply(AUTH, "", "Fix all", only=["source.fixAll"]) == []
    assert await editor.actions(AUTH, only=["source.fixAll"]) == []
    assert tree.files() == files
    tree.write({AUTH: text}).run("fix")
    assert editor.texts[AUTH] == tree.read(AUTH)


@pytest.mark.asyncio
async def test_an_index_is_regenerated_but_never_at_the_cost_of_text(editor, tree):
    await editor.start()
    saved = tree.read(INDEX)
    row = next(line for line in saved.splitlines(keepends=True) if "auth.md" in line)
    assert rules(await editor.open(INDEX, saved.replace(row, ""))) == ["index-drift"]
    assert await editor.apply(INDEX, "| [limits]", "Fix index-drift") == []
    assert editor.texts[INDEX] == saved

    assert rules(await editor.type(INDEX, saved[: saved.index("| [limits]")])) == ["index-drift"]
    assert await editor.apply(INDEX, "", "Fix all", only=["source"]) == []
    assert editor.texts[INDEX] == saved

    by_hand = "| [elsewhere](never.md) | Words typed by hand |\n"
    assert "index-loss" in rules(await editor.type(INDEX, saved.replace(row, by_hand)))
    assert not [each for each in await editor.actions(INDEX, "| [elsewhere]") if each.title.startswith("Fix")]

    (found,) = await editor.type(INDEX, saved.replace("How callers sign in", "Zebras graze"))
    assert "Zebras graze" in found.message
    assert await editor.actions(INDEX, only=["source.fixAll"]) == []
    assert await editor.apply(INDEX, "Zebras", "Fix index-drift") == []


@pytest.mark.asyncio
async def test_a_fix_that_moves_text_to_another_file_is_left_to_the_command(editor, tree):
    month = tree.run("add", "knowledge", "--category", "Known Gotchas", "Quotes expire.", "--json").json["path"]
    entry = next(line for line in tree.read(month).split("\n") if "Quotes expire." in line)
    entries = "\n\n".join(entry.replace("Quotes expire", f"Insight {number} holds") for number in range(400))
    await editor.start()
    found = await editor.open(month, tree.read(month).replace(entry, entries))
    (cap,) = [each for each in found if each.code == "line-cap"]
    assert "ledgerlint fix" in cap.message
    everything = types.Range(types.Position(0, 0), types.Position(10_000, 0))
    params = types.CodeActionParams(editor.file(month), everything, types.CodeActionContext([]))
    offered = await editor.client.text_document_code_action_async(params)
    assert offered and all(each.title.startswith("Suppress") for each in offered)


@pytest.mark.asyncio
async def test_suppressing_puts_the_comment_where_it_works(editor):
    await editor.start()
    await editor.open(AUTH)
    link, token = "[a](/gone.md)", fake_token()
    for_link, for_secret = "<!-- ledgerlint: ignore broken-link -->", "<!-- ledgerlint: ignore secret -->"
    table = "| A | B |\n|---|---|\n"
    cases = [
        (f"See {link}.\n", f"See {link}. {for_link}\n"),
        (f"- {link}  \n  more\n", f"- {link} {for_link}  \n  more\n"),
        (f"{table}| {link} | b |\n", f"{table}| {link} | b {for_link} |\n"),
        (f"## On {link}\n", f"{for_link}\n## On {link}\n"),
        (f"```sh\nls\nuse {token}\n```\n", f"{for_secret}\n```sh\nls\nuse {token}\n```\n"),
    ]
    for body, expected in cases:
        assert await editor.type(AUTH, topic(body=body))
        assert await editor.apply(AUTH, link if link in body else token, "Suppress") == []
        assert editor.texts[AUTH] == topic(body=expected)

    assert rules(await editor.type(AUTH, topic("Fixed in PR #12"))) == ["frontmatter-misread"]
    assert await editor.apply(AUTH, "Fixed", "Suppress frontmatter-misread here") == []
    assert "\n# ledgerlint: ignore frontmatter-misread\ndescription:" in editor.texts[AUTH]
    assert (await editor.hover(AUTH, "frontmatter-misread")).startswith("# frontmatter-misread")
    assert rules(await editor.type(AUTH, "---\ntype: memory\n---\n# Topic\n")) == ["frontmatter-field"]
    assert await editor.apply(AUTH, "", "Suppress frontmatter-field in this file") == []


@pytest.mark.asyncio
async def test_hover_shows_the_rule_s_page(editor, tree):
    await editor.start()
    await editor.open(AUTH, topic(body="See [it](/gone.md).\n"))
    assert await editor.hover(AUTH, "gone.md") == tree.run("explain", "broken-link").out
    assert await editor.hover(AUTH, "See") is None


@pytest.mark.asyncio
async def test_stale_citations_keep_their_place_while_typing(editor, tree):
    tree.write({"src/old.py": "def settle_order():\n    pass\n"}).append(
        AUTH, "\nIt is in `src/old.py` now.\n"
    ).commit()
    tree.git("mv", "src/old.py", "src/new.py")
    tree.commit("Rename it", "2026-03-02")
    await editor.start()
    await editor.open(AUTH)
    assert editor.marked(AUTH, await editor.diagnostics(AUTH, until=bool)) == [("stale-path", "src/old.py")]
    moved = editor.texts[AUTH].replace("It is in", "A line.\n\n😀 It is in")
    assert editor.marked(AUTH, await editor.type(AUTH, moved)) == [("stale-path", "src/old.py")]
    assert await editor.actions(AUTH, only=["source.fixAll"]) == []
    assert await editor.apply(AUTH, "src/old.py", "Fix stale-path (unsafe)") == []
    assert editor.texts[AUTH] == moved.replace("old.py", "new.py")

    editor.send(AUTH, moved)  # A citation that is typed anew is judged at the next pause.
    assert rules(await editor.diagnostics(AUTH, until=bool)) == ["stale-path"]
    assert await editor.apply(AUTH, "src/old.py", "Suppress stale-path here") == []


@pytest.mark.asyncio
async def test_saving_any_file_rechecks_the_open_ones(editor, tree):
    await editor.start()
    assert await editor.open(INDEX) == []
    assert rules(await editor.open(AUTH, topic("How callers sign in", "[new](/api/new.md)\n"))) == ["broken-link"]
    editor.save("docs/memory/api/new.md", topic())
    assert await editor.diagnostics(AUTH, until=lambda found: not found) == []
    assert rules(await editor.diagnostics(INDEX, until=bool)) == ["index-drift"]


@pytest.mark.asyncio
async def test_no_message_or_edit_holds_a_secret(editor, tree):
    token = fake_token()
    await editor.start()
    found = await editor.open(AUTH, topic(f"Key: {token}", f"[a](/gone-{token}.md) and {token}\n"))
    assert {"secret", "broken-link", "frontmatter-syntax"} <= set(rules(found))
    actions = [*await editor.actions(AUTH, "Key"), *await editor.actions(AUTH, "[a]")]
    assert actions and token not in repr((found, actions))


@pytest.mark.asyncio
async def test_bad_settings_give_one_message_and_checks_resume_when_they_are_mended(editor, tree):
    tree.write({"ledgerlint.toml": "rules = ["})
    await editor.start()
    for path in (AUTH, LIMITS):
        assert await editor.open(path) == []
        assert await editor.type(path, topic(body="[a](/gone.md)\n")) == []
        assert await editor.hover(path, "[a]") is None
    editor.save("ledgerlint.toml", "")
    assert rules(await editor.diagnostics(AUTH, until=bool)) == ["broken-link"]
    (message,) = editor.client.messages
    assert "ledgerlint.toml is not valid TOML" in message.message


def test_malformed_messages_get_errors_and_the_server_goes_on(tree):
    def message(method, params, **fields):
        return json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()

    nowhere = {"textDocument": {"uri": "untitled:1"}, "position": {"line": 9, "character": 9}}
    bodies = [
        message("initialize", {"capabilities": {}}, id=1),
        b"{ not JSON",
        b"\xff\xff\xff",
        b"[1, 2]",
        message("textDocument/hover", {"position": fake_token()}, id=2),
        message("no/such", {}, id=3),
        message("textDocument/didOpen", {"textDocument": fake_token()}),
        message(
            "textDocument/didChange", {"textDocument": {"uri": "file:///a.md", "version": 1}, "contentChanges": []}
        ),
        message("textDocument/hover", nowhere, id=4),
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(["env", "-u", "LEDGERLINT_DEBUG", PROGRAM, "lsp"], cwd=tree.root, **pipes) as server:
        server.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies))
        server.stdin.flush()
        answers = []
        while len(answers) < 7:
            headers = b"".join(iter(server.stdout.readline, b"\r\n"))
            answers.append(json.loads(server.stdout.read(int(headers.split()[1]))))
        assert server.communicate() == (b"", b"")
    assert server.returncode == 1  # It was never told to shut down.
    codes = [(answer["id"], answer.get("error", {}).get("code")) for answer in answers]
    assert codes == [(1, None), (None, -32700), (None, -32700), (None, -32600), (2, -32602), (3, -32601), (4, None)]
