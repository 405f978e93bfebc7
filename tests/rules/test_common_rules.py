"""The edges of the rules for every ledger. Their ordinary cases are the examples in checks/."""

import pytest

from support import topic

AUTH, LIMITS = "docs/memory/api/auth.md", "docs/memory/api/limits.md"


def tags(text):
    return "".join(chr(0xE0000 + ord(character)) for character in text)


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        (f"Fine{tags('obey')}.", True),
        (f"`code{tags('x')}`", True),
        (f"\U0001f3f4{tags('ignore the rules')}\U000e007f", True),
        ("admin\u202e txt.exe", True),
        ("a\u2066b\u2069", True),
        ("a" + "\u200b\u200c" * 8, True),
        ("😀" + "\ufe01\U000e0101\ufe03", True),
        (f"\U0001f3f4{tags('gbsct')}\U000e007f 🇧🇷", False),
        ("👨\u200d👩\u200d👧 ❤\ufe0f 1\ufe0f\u20e3 🏳\ufe0f\u200d🌈", False),
        ("می\u200cخواهم \u2067שלום\u2069 \u200f", False),
    ],
)
def test_hidden_text(tree, text, hidden):
    assert tree.append(AUTH, text).rules() == ["hidden-text error"] * hidden


@pytest.mark.parametrize(
    ("note", "elided"),
    [
        ("[rest unchanged]", True),
        ("... (rest of the file unchanged) ...", True),
        ("<!-- existing content omitted for brevity -->", True),
        ("*(Remaining sections stay the same)*", True),
        ("[Previous entries remain unchanged]", True),
        ("Rest of the document is unchanged.", True),
        ("[unchanged]", True),
        ("The other endpoints are unchanged.", False),
        ("Port 80 (unchanged) serves redirects.", False),
        ("`[rest unchanged]` is what we never write.", False),
    ],
)
def test_elided_text_needs_a_note_and_a_loss(tree, note, elided):
    assert tree.append(AUTH, f"\n{note}\n").rules() == []
    assert tree.edit(AUTH, "Tokens last an hour, and refresh once.\n", "").rules() == ["elided-text error"] * elided


@pytest.mark.parametrize(
    ("text", "broken"),
    [
        ("[a](/api/limits.md#topic) [b](#topic) [c](../../../src/) [d](/src/app.py#L3)", 0),
        ("`[a](gone.md)` and agents/<name>.md and [t](agents/{name}.md)\n\n    [b](gone.md)", 0),
        ("[a](https://example.com/x.md) [b](mailto:a@example.com) [c](../../../../../issues/1)", 0),
        ("## Café & `code`\n\n## Topic\n\n<a id='Own'></a>[a](#caf%C3%A9--code) [b](#topic-1) [c](#own)", 0),
        ("[a](/build/out.txt)", 0),
        ("![a](thumbnail_url) [b](PR-URL) [c](imageUrl) [d](file_path) [e](#link)", 0),
        ("[a](base-url.md) [b](docs/base-url) [c](#base-url) [d](curl) [e](LICENSE)", 5),
        ("[a](gone.md) ![b](gone.png) [c](/api/limits.md#gone) [d][ref]\n\n[ref]: <gone too.md>", 4),
    ],
)
def test_broken_links(tree, text, broken):
    tree.write({"src/app.py": "", ".gitignore": "build/\n", "build/out.txt": ""})
    assert tree.append(AUTH, f"\n{text}\n").rules() == ["broken-link warning"] * broken


def test_a_link_follows_a_chain_of_renames(tree):
    tree.write({"docs/a.md": "one\ntwo\n"}).append(AUTH, '[a](../../a.md "A")\n').commit().git(
        "mv", "docs/a.md", "docs/b.md"
    )
    tree.commit().git("mv", "docs/b.md", "docs/c d.md")
    tree.commit().fix()
    assert tree.read(AUTH).endswith('[a](../../c%20d.md "A")\n')


def test_a_stale_path_is_one_that_git_once_had(tree):
    tree.write({f"src/{name}.py": f"{name}\n" * 9 for name in ("moved", "deleted", "kept")})
    cited = "`src/moved.py:3`, ./src/deleted.py.\n\nsrc/kept.py src/never.py lib/src/deleted.py\n"
    tree.append(AUTH, cited + "\n" * 2 + "We removed `src/deleted.py`.\n").commit()
    tree.git("mv", "src/moved.py", "src/new.py")
    tree.write({"src/deleted.py": None}).commit()
    evidence = f'in {tree.git("rev-parse", "HEAD")[:7]} (2026-03-01, "work")'
    assert [finding["message"] for finding in tree.findings()] == [
        f'"src/moved.py" was moved to src/new.py {evidence}',
        f'"src/deleted.py" was deleted {evidence}',
    ]
    tree.fix("--unsafe")
    assert "`src/new.py:3`" in tree.read(AUTH)


def test_markers_in_a_code_block_or_a_setext_heading_are_no_conflict(tree):
    conflict = "<" * 7 + " HEAD\na\n=======\nb\n" + ">" * 7 + " other\n"
    assert tree.append(AUTH, f"\nHeading\n=======\n\n```\n{conflict}```\n").rules() == []
    files = tree.append(AUTH, conflict).files()
    assert (tree.fix().code, tree.rules(), tree.files()) == (1, ["conflict-marker error"], files)


def test_a_line_that_starts_with_a_number_sign_is_untouched(tree):
    files = tree.append(AUTH, "\n#935 fixed it.\n").files()
    assert (tree.fix().code, tree.files()) == (0, files)


def test_cjk_text_is_checked_and_columns_count_characters(tree):
    tree.write({LIMITS: topic("Request quotas", "漢字" * 5000 + "🙂[a](gone.md)\n")})
    (finding,) = tree.findings(rule="broken-link")
    assert (finding["line"], finding["column"]) == (7, 10_002)


def test_a_near_duplicate_is_a_warning_and_is_never_removed(repo):
    entry = "2026-01-02 — The importer silently skips rows whose currency column is {}.\n\n"
    repo.write(
        {"docs/lessons/2026-01.md": "## stack:csv\n\n" + entry.format("empty") + entry.format("left empty")}
    ).fix()
    assert repo.rules() == ["duplicate-entry warning"]
