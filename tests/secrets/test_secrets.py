"""A secret's value appears in no output, generated file or cache."""

import random
import string

import pytest

from ledgerlint import api
from ledgerlint.output.reporting import FORMATS
from ledgerlint.secrets import redaction
from ledgerlint.secrets.masking import Mask
from ledgerlint.secrets.model import Match

from support import change, fake_token, topic

AUTH, INDEX = "docs/memory/api/auth.md", "docs/memory/api/index.md"
LIMITS = "docs/memory/api/limits.md"
TOKEN = fake_token()
PASSWORD = "".join(random.Random(2).choices(string.ascii_letters + string.digits, k=18))
KEY_LINES = ["".join(random.Random(n).choices(string.ascii_letters + string.digits, k=64)) for n in (3, 4)]
KEY = "\n".join(["-----BEGIN RSA " + "PRIVATE KEY-----", *KEY_LINES, "-----END RSA " + "PRIVATE KEY-----"])


@pytest.fixture
def leaky(tree):
    """Every value stands on a line that another rule quotes too."""
    body = (
        f"[a](gone/{TOKEN}.md) {'x' * 60} {TOKEN} [b](gone.md)\n\n"
        f"[c](gone2.md) DB_PASSWORD={PASSWORD}\n\n[again, without its context](gone/{PASSWORD}.md)\n\n"
        f"## Changelog {TOKEN}\n\n```\n{KEY}\n```\n<!-- ledgerlint: ignore {TOKEN} -->\n"
    )
    tree.write({AUTH: topic(f"Signs in with {TOKEN} #1", body).replace("type: memory", f"type: {TOKEN}")})
    return tree.write({"docs/knowledge/2026-01.md": f"## {TOKEN}\n\nUndated {TOKEN}\n"})


def leaks(text):
    pieces = [
        value[start : start + 8] for value in (TOKEN[4:], PASSWORD, *KEY_LINES) for start in range(len(value) - 7)
    ]
    return [piece for piece in pieces if piece in text]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("command", [["check", "--verbose"], ["fix", "--diff"], ["fix", "--diff", "--unsafe"], ["fix"]])
def test_no_output_shows_a_value(leaky, command, form, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    result = leaky.run(*command, "--format", form)
    assert "broken-link" in result.text
    written = [*tmp_path.glob("summary"), *(leaky / ".git/ledgerlint-cache").iterdir(), leaky / INDEX]
    assert leaks(result.text + "".join(path.read_text() for path in written)) == []


@pytest.mark.parametrize("command", [["index", "--check"], ["index", "--json"], ["migrate", "--diff"]])
def test_a_loss_or_a_lost_log_line_does_not_show_one_either(tree, command):
    tree.append("docs/memory/api/log.md", f"- Used {TOKEN}\n").commit().edit("docs/memory/api/log.md", TOKEN, "it")
    result = tree.append(INDEX, f"| [old](old.md) | Used {TOKEN} |\n").run(*command)
    assert "Used" in result.text
    assert leaks(result.text) == []


def test_safe_redaction_leaves_what_only_context_tells(leaky):
    leaky.fix()
    assert set(leaks(leaky.read(AUTH))) == set(leaks(PASSWORD))
    leaky.fix("--unsafe")
    assert "DB_PASSWORD=<redacted: " in leaky.read(AUTH)
    assert leaky.findings(rule="frontmatter-syntax") == []


def test_a_committed_secret_must_be_rotated_and_its_commit_is_named(tree):
    assert "rotated" not in tree.append(AUTH, f"{TOKEN}\n").run("check").out
    commit = tree.commit().git("rev-parse", "HEAD")[:12]
    tree.append(AUTH, "Later.\n").commit()
    for command in ("check", "fix"):
        assert f"already in commit {commit}, so it must be rotated" in tree.run(command).out


def test_own_patterns_and_allowed_values(tree):
    digest = tree.run("redact", "--digest", stdin=TOKEN + "\n").out.strip()
    assert digest == redaction.digest(TOKEN)
    tree.write({"ledgerlint.toml": f"[secrets]\nallow = ['{digest}']\npatterns.till-key = 'TILL-\\d{{6}}'"})
    tree.append(AUTH, f"{TOKEN} TILL-123456\n").fix()
    assert tree.read(AUTH).endswith(f"{TOKEN} <redacted: till-key>\n")
    assert tree.run("redact", stdin="a TILL-654321\r\n").out == "a <redacted: till-key>\r\n"


def test_a_value_that_one_place_gives_away_is_not_generated_or_shown_elsewhere(tree):
    tree.write({AUTH: topic(f"Staging is {PASSWORD}", f"password: {PASSWORD}\n")}).commit(f"Use {PASSWORD}")
    tree.append("docs/memory/api/limits.md", f"[a](gone.md) {PASSWORD}\n")
    shown = tree.run("check").out + tree.run("fix", "--diff").out + tree.run("fix").out
    assert leaks(shown + tree.read(INDEX) + tree.read("docs/memory/api/log.md")) == []
    assert leaks("".join(path.read_text() for path in (tree / ".git/ledgerlint-cache").iterdir())) == []


def test_the_python_interface_holds_no_value(leaky, monkeypatch):
    monkeypatch.chdir(leaky.root)
    report = api.check()
    assert {"secret", "index-drift"} <= {finding.rule for finding in report.findings}
    assert leaks(repr(report)) == []


@pytest.mark.parametrize(
    "command",
    [
        ["search", "zebra"],
        ["search", "zebra", "--json", "--in", LIMITS],
        ["read", LIMITS],
        ["check", LIMITS],
        ["check", "--staged", "--format", "github"],
        ["fix", "--diff", "--unsafe", LIMITS],
        ["report", "--output", "-", LIMITS],
        ["add", "topic", "api/limits", "--description", "Quotas"],
        ["add", "marker", "--category", f"zebra {PASSWORD}", "Text"],
    ],
)
def test_a_value_that_another_file_gives_away_is_in_no_output(tree, command):
    tree.append(AUTH, f"DB_PASSWORD={PASSWORD}\n").commit()
    tree.write({LIMITS: topic(f"zebra {PASSWORD}", f"[a](gone.md) Open the zebra console with {PASSWORD}.\n")})
    tree.git("add", "-A")
    for _ in "12":  # The second run knows from the cache which files are clean.
        shown = tree.run(*command).text
        assert leaks(shown) == []
        assert "zebra" in shown or command[0] in ("add", "check")


def test_add_lists_what_it_redacted(repo):
    text = f"Set DB_PASSWORD={PASSWORD} first."
    result = repo.run("add", "marker", "--category", "rules", text)
    assert result.err == "Redacted: password.\n    line 10: - [ ] Set DB_PASSWORD=<redacted: password> first.\n"


@pytest.mark.parametrize(
    "form", ["{} <!-- ledgerlint: ignore secret -->", "<!-- ledgerlint: ignore secret -- a drill -->\n{}"]
)
@pytest.mark.parametrize("kind", [["knowledge", "--category", "Known Gotchas", "-"], ["topic", "api/auth", "--from=-"]])
def test_add_honours_a_suppression_in_the_text(tree, kind, form):
    result = tree.run("add", *kind, "--json", stdin=form.format(f"Use DB_PASSWORD={PASSWORD}") + f"\n\nNot {TOKEN}\n")
    stored = tree.read(result.json["path"])
    assert (PASSWORD in stored, TOKEN in stored, tree.rules()) == (True, False, [])


def test_a_suppression_of_the_whole_file_holds_for_add_read_and_write(tree):
    tree.append(AUTH, "\n<!-- ledgerlint: ignore-file secret -->\n")
    tree.run("add", "topic", "api/auth", "--from=-", stdin=f"## Drill\n\nDB_PASSWORD={PASSWORD}\n")
    content = tree.run("read", AUTH, "--json").json
    assert tree.run("write", AUTH, "--expect", content["token"], stdin=content["text"] + "More.\n").code == 0
    assert tree.read(AUTH).endswith(f"DB_PASSWORD={PASSWORD}\nMore.\n")


@pytest.mark.parametrize("value", [PASSWORD, "Otter#" + "4821.x"])
def test_an_anchor_does_not_show_a_value(repo, value):
    heading = f"Replica, password: {value}"
    repo.write({"AGENTS.md": f"# Notes\n\n## {heading}\n\nA.\n\n## {heading}\n\nB.\n"})
    shown = repo.run("split", "AGENTS.md", "--at", heading, "--diff").text
    assert "replica-password-********" in shown


@pytest.mark.parametrize(("source", "copy"), [(AUTH, LIMITS), (LIMITS, AUTH)])
def test_a_copy_in_another_file_is_redacted_with_its_source(tree, source, copy):
    tree.write({source: topic("A", f"postgres://app:{PASSWORD}@db/shop\n"), copy: topic("B", f"Try {PASSWORD}.\n")})
    tree.fix()
    assert tree.read(copy).endswith("Try <redacted: password>.\n")


def test_a_password_that_could_be_a_name_is_no_finding_in_another_file(tree):
    name = "otter" + "4821"
    tree.write({AUTH: topic("A", f"postgres://app:{name}@db/shop\n"), LIMITS: topic("B", f"The {name} branch.\n")})
    tree.fix("--unsafe")
    assert name in tree.read(LIMITS)


def test_a_value_with_bytes_of_another_code_page_is_masked():
    text, mask = "DB_PASSWORD=K\udcf9%41\udcf24821x", Mask()
    mask.learn("a.md", text, redaction.scan(text), redaction.scan(text))
    assert mask.hide(text) == "DB_PASSWORD=********"


@pytest.mark.parametrize("count", [3, 300])
def test_few_or_many_values_that_end_alike_are_hidden_the_longest_first(count):
    values, mask = ["q7", *(f"{number}-same" for number in range(count)), "x2-same"], Mask()
    for value in values:
        mask.learn("note.md", value, [Match(0, len(value), "password")], ())
    assert mask.hide("q7 1-same, x2-same2-same a-same q7", "note.md") == "§ §, §§ a-same §".replace("§", "********")


def test_a_log_gets_no_password_that_only_a_staged_note_gives_away(tree):
    tree.write(change("260401-ab12-keys", f"Rotate {PASSWORD}")).append(AUTH, f"DB_PASSWORD={PASSWORD}\n")
    tree.git("add", "-A")
    tree.run("fix", "--staged", "--add")
    log = tree.read("docs/memory/api/log.md")
    assert "Rotate" in log and leaks(log) == []
