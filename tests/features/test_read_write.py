from hashlib import sha256

import pytest

from support import fake_token, fixture, topic

AUTH = "docs/memory/api/auth.md"


def token_of(repo, path):
    return repo.run("read", path).out.split("\n")[0].removeprefix("CURRENT-SHA256: ")


def test_read_prints_the_digest_and_the_content(tree):
    digest = sha256((tree / AUTH).read_bytes()).hexdigest()
    assert tree.run("read", "auth.md", cwd="docs/memory/api").out == f"CURRENT-SHA256: {digest}\n{tree.read(AUTH)}"
    assert tree.run("read", ".ai/memory/HANDOFF.md").out == "CURRENT-SHA256: absent\n"


def test_write_redacts_regenerates_and_spends_the_token(tree):
    token = token_of(tree, AUTH)
    result = tree.run("write", AUTH, "--expect", token, stdin=topic("New words", f"Use {fake_token()}\n"))
    assert result.out.endswith(f"CURRENT-SHA256: {token_of(tree, AUTH)}\n")
    assert "Use <redacted: " in tree.read(AUTH)
    assert "| New words |" in tree.read("docs/memory/api/index.md")
    before = tree.files()
    assert (tree.run("write", AUTH, "--expect", token, stdin=topic()).code, tree.files()) == (1, before)


def test_absent_creates_a_file_once_even_if_ignored(repo):
    repo.write({".gitignore": ".ai/\n"})
    call = ("write", ".ai/memory/LESSONS.md", "--expect", "absent")
    assert [repo.run(*call, stdin="<!-- memory-schema: v1 -->\n# Lessons\n").code for _ in "12"] == [0, 1]


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("# No header\n", 2, "frontmatter-missing"),
        (topic(body="(rest unchanged)\n"), 1, "elided-text"),
        ("", 3, "empty"),
    ],
)
def test_bad_text_changes_nothing(tree, text, code, said):
    before = tree.files()
    result = tree.run("write", AUTH, "--expect", token_of(tree, AUTH), stdin=text)
    assert (result.code, tree.files()) == (code, before)
    assert said in result.err


def test_an_unknown_schema_is_not_written_over(repo):
    path = ".ai/memory/SOLUTIONS.md"
    before = repo.write({path: "<!-- memory-schema: v2 -->\n"}).files()
    result = repo.run("write", path, "--expect", token_of(repo, path), stdin="<!-- memory-schema: v1 -->\n")
    assert (result.code, repo.files()) == (3, before)


@pytest.mark.parametrize("path", ["notes.md", ".env", "src/new.md", "docs/memory", ".git/config"])
def test_only_ledger_files_are_in_reach(tree, path):
    before = tree.write({"notes.md": "Mine\n", ".env": "A=1\n"}).files()
    assert "not a ledger file" in tree.run("read", path).err
    assert (tree.run("write", path, "--expect", "absent", stdin="x\n").code, tree.files()) == (3, before)


def test_read_hides_a_secret(tree):
    result = tree.append(AUTH, f"{fake_token()}\n").run("read", AUTH)
    assert "<redacted: " in result.out
    assert fake_token() not in result.text


def test_what_read_prints_can_be_written_back_unchanged(tree):
    address = "@".join(("k.r1987", "gmail.com"))
    tree.append(AUTH, f"::: note\n10\u2009ms\nAsk {address} <!-- ledgerlint: ignore personal-data -->\n")
    before = tree.write({AUTH: tree.read(AUTH).replace("\n", "\r\n")}).files()
    assert tree.run("write", AUTH, "--expect", token_of(tree, AUTH), stdin=tree.run("read", AUTH).out).code == 0
    assert tree.files() == before


def test_a_file_that_is_already_over_its_cap_may_grow(repo):
    path = ".ai/memory/HANDOFF.md"
    repo.write(fixture("solutions")).append(path, "".join(f"- step {number}\n" for number in range(400)))
    assert repo.rules() == ["line-cap error"]
    assert repo.run("write", path, "--expect", token_of(repo, path), stdin=repo.read(path) + "- one more\n").code == 0


ANA, BEN = ("@".join((name, "northwind.de")) for name in ("ana.ruiz", "ben.okafor"))
KEY = "\n".join(["-----BEGIN " + "PRIVATE KEY-----", fake_token()[4:] * 2, "-----END " + "PRIVATE KEY-----"])
OWNERS = f"## Billing\n\n- {ANA}\n\n## Search\n\n- {BEN}\n\n```\n{KEY}\n```\n\nIt is planned.\n"


@pytest.mark.parametrize("source", ["read", "file"])
def test_write_leaves_untouched_lines_alone(tree, source):
    old = tree.append(AUTH, f"\n{OWNERS}").commit().read(AUTH)
    text = tree.run("read", AUTH, "--json").json["text"] if source == "read" else old
    edited = text.replace("is planned", f"takes {fake_token()}")
    assert tree.run("write", AUTH, "--expect", token_of(tree, AUTH), stdin=edited).code == 0
    assert tree.read(AUTH) == old.replace("is planned", "takes <redacted: github-token>")


def test_an_address_that_the_file_has_survives_an_edit_of_its_line(tree):
    edited = tree.append(AUTH, f"Ask {ANA}.\n").read(AUTH).replace("Ask", f"Ask {BEN} or")
    tree.run("write", AUTH, "--expect", token_of(tree, AUTH), stdin=edited)
    assert tree.read(AUTH).endswith(f"Ask <redacted: email> or {ANA}.\n")


def test_write_does_not_guess_which_of_two_redacted_lines_is_meant(tree):
    before = tree.append(AUTH, f"\n{OWNERS}").files()
    text = tree.run("read", AUTH, "--json").json["text"].replace("## Billing\n\n- <redacted: email>\n\n", "")
    result = tree.run("write", AUTH, "--expect", token_of(tree, AUTH), stdin=text)
    assert (result.code, tree.files()) == (3, before)


@pytest.mark.parametrize(
    ("expect", "body", "action", "rules"),
    [("absent", "More.\n", "stale", []), ("", "(rest unchanged)\n", "refused", ["elided-text"])],
)
def test_the_json_of_a_refusal_says_why(tree, expect, body, action, rules):
    result = tree.run("write", AUTH, "--expect", expect or token_of(tree, AUTH), "--json", stdin=topic(body=body))
    assert (result.code, result.json["action"], result.json["written"]) == (1, action, [])
    assert [finding["rule"] for finding in result.json.get("findings", [])] == rules
    assert result.json["error"] in result.err
