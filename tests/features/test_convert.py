"""Notes in another code page: they keep their bytes, are scanned, and `migrate --encoding` converts them."""

import pytest

from support import fake_token, fixture, topic

AUTH = "docs/memory/api/auth.md"
TEXTS = {
    "cp1252": "Crème brûlée: 4 €.",
    "cp1250": "Účtenka se tiskne dvakrát.",
    "cp1251": "Чек и касса.",
    "gbk": "目录\n\n收据打印两次。",  # Its first line is valid UTF-8 too.
    "shift_jis": "表示は二回です。",
}


@pytest.mark.parametrize("code_page", TEXTS)
def test_a_note_is_warned_of_and_scanned_until_it_is_converted(repo, code_page):
    text = f"# Tills\r\n\r\n{TEXTS[code_page]}\r\n"
    repo.write({"AGENTS.md": text.encode(code_page)}).commit()
    assert repo.rules() == ["encoding warning"]
    repo.write({"AGENTS.md": f"{text}Use {fake_token()} here.\r\n".encode(code_page)})
    assert "secret error" in repo.rules()
    shown = repo.run("migrate", "--encoding", code_page, "--diff", "AGENTS.md").out
    assert TEXTS[code_page][-4:] in shown and fake_token() not in shown
    repo.fix()
    assert repo.files()["AGENTS.md"].startswith(text.encode(code_page))
    assert repo.run("migrate", "--encoding", code_page, "AGENTS.md").out == "Wrote AGENTS.md\n"
    assert repo.read("AGENTS.md").startswith(text)
    assert repo.rules() == []


def test_upgrading_a_windows_1252_ledger_whose_index_is_utf_8(tree):
    text = topic("Prices at the café", "A crème costs 4 €.\n")
    tree.write({AUTH: text}).commit().fix()
    converted = tree.files()
    saved = tree.write({AUTH: text.encode("cp1252")}).files()
    assert (tree.fix().code, tree.files(), tree.rules()) == (0, saved, ["encoding warning"])
    assert tree.run("migrate", "--encoding", "windows-1252", "--json", "docs/memory").json["written"] == [AUTH]
    assert (tree.files(), tree.rules()) == (converted, [])
    assert "Nothing to convert" in tree.run("migrate", "--encoding", "cp1252", ".").out


@pytest.mark.parametrize("code_page", ["cp1252", "gbk"])
def test_lines_that_are_utf_8_already_stay(repo, code_page):
    repo.write({"AGENTS.md": "Pay → print.\n\n".encode() + TEXTS[code_page][-4:].encode(code_page)})
    assert "UTF-8 already: 1." in repo.run("migrate", "--encoding", code_page, "AGENTS.md").out
    assert repo.read("AGENTS.md") == "Pay → print.\n\n" + TEXTS[code_page][-4:]


@pytest.mark.parametrize("name", ["gbk", "utf-8", "utf-16", "hex", "klingon", ""])
def test_a_code_page_that_does_not_fit_changes_nothing(repo, name):
    files = repo.write({"AGENTS.md": "Café\n".encode("cp1252")}).files()
    result = repo.run("migrate", "--encoding", name, "AGENTS.md")
    assert (result.code, repo.files(), "internal" in result.err) == (3, files, False)


@pytest.mark.parametrize("language", ["python", "yaml"])
def test_a_card_s_code_may_have_undecoded_bytes(repo, language):
    files, path = fixture("toolkit"), "patterns/day-closing.md"
    block = f'\n```{language}\nname: "café"\n```\n'
    repo.write({**files, path: files[path].encode() + block.encode("cp1252")})
    assert "encoding warning" in repo.rules()
    assert repo.findings(rule="card-code") == []


def test_undecoded_bytes_are_not_moved_into_a_utf_8_file(repo):
    notes = f"# Notes\n\n## Tills\n\n{TEXTS['cp1250']}\n".encode("cp1250")
    files = repo.write({"AGENTS.md": notes, "pos/AGENTS.md": "# Café\n"}).commit().files()
    result = repo.run("move", "AGENTS.md#tills", "pos/AGENTS.md")
    assert (result.code, repo.files()) == (3, files)
    assert "migrate --encoding" in result.err


@pytest.mark.parametrize(
    "command",
    [
        "about src",
        "loads",
        "search café",
        "review --json",
        "report",
        "harvest",
        "migrate",
        f"read {AUTH}",
        f"split {AUTH} --at Keys --diff",
        f"move {AUTH} docs/memory/web/auth.md",
        "check --format sarif",
        "add fact --title Tills --scope convention Six",
    ],
)
def test_every_command_copes_with_such_notes(tree, command):
    body = "## Café\n\nSee `src/café.py` and [thé][é].\n\n## Keys\n\n- Clé.\n\n[é]: limits.md#thé\n"
    notes = {AUTH: topic("Café", body), "AGENTS.md": f"# Thé\n\n{body}"}
    tree.write({"src/a.py": "", **{path: text.encode("cp1252") for path, text in notes.items()}}).commit()
    assert "internal error" not in tree.run(*command.split()).err
