"""The questions about passages that a change has probably made false."""

import pytest

from support import fake_token

NOTES = """# Shop

The sweeper frees a held basket after 45 minutes.

Prices are in cents.

The jobs are `invoice`, `reminder`, `restock` and `payout`.
"""


@pytest.fixture
def shop(repo):
    jobs = {f"jobs/{name}.py": "run()\n" for name in ("invoice", "reminder", "restock", "payout")}
    return repo.write({"AGENTS.md": NOTES, "sweeper.py": "free(basket, held_minutes=45)\n", **jobs}).commit()


def asked(repo, *arguments):
    repo.git("add", "-A")
    result = repo.run("check", "--json", "--strict", *(arguments or ["--staged"]))
    assert result.code == 0
    return [(question["line"], question["why"]) for question in result.json["reread"]]


def test_a_changed_number_is_asked_about_at_the_commit_and_on_the_branch(shop):
    expected = [(3, "`sweeper.py` changed 45 to 90")]
    assert asked(shop.edit("sweeper.py", "45", "90")) == expected
    assert asked(shop.commit(), "--since", "HEAD~") == expected
    assert "::notice file=AGENTS.md,line=3" in shop.run("check", "--since", "HEAD~", "--format", "github").out
    assert asked(shop, "--verbose") == []


def test_a_list_that_lacks_the_new_file(shop):
    assert asked(shop.write({"jobs/refund.py": "run()\n"})) == [
        (7, "lists 4 of the 5 files in `jobs/`, and not `refund`")
    ]


def test_an_edited_passage_or_the_setting_ends_the_question(shop):
    assert asked(shop.edit("sweeper.py", "45", "90").edit("AGENTS.md", "45 minutes", "90 minutes, not 45")) == []
    assert asked(shop.write({"AGENTS.md": NOTES, "ledgerlint.toml": 'reread = "off"\n'})) == []


def test_a_commit_with_nothing_to_ask_prints_nothing(shop):
    shop.write({"till.py": "open_drawer()\n"}).git("add", "-A")
    assert shop.spawn("ledgerlint", "hook", "pre-commit", env={"GIT_INDEX_FILE": ".git/index"}).text == ""


def test_review_asks_of_what_changed_since_the_passage_was_written(shop):
    shop.edit("sweeper.py", "45", "90").commit().append("AGENTS.md", "\nStock is counted.\n").commit()
    (proposal,) = shop.run("review", "--json").json["proposals"]
    assert (proposal["action"], proposal["line"]) == ("Reread", 3) and "held_minutes=" in proposal["evidence"][1]
    shop.edit("AGENTS.md", "45 minutes", "90 minutes").commit()
    assert shop.run("review").out == "Nothing to review.\n"


def test_a_question_shows_no_secret(shop):
    shop.edit("AGENTS.md", "45 minutes.", f"45 minutes, with {fake_token()}.").commit().edit("sweeper.py", "45", "90")
    text = shop.run("about", "--since", "HEAD").out + shop.run("review").out
    assert "45 minutes, with" in text and fake_token()[:12] not in text


@pytest.mark.parametrize(
    ("note", "old", "new"),
    [
        (
            "Open http://localhost:3000.",
            {"a.ts": "serve({\n  port: 3000,\n})\n"},
            {"a.ts": "serve({\n  port: 5173,\n})\n"},
        ),
        (
            "```\npackages/\n├── core/\n├── cli/\n├── web/\n└── site/\n```",
            {f"packages/{name}/index.ts": name for name in ("core", "cli", "web", "site")},
            {"packages/mcp/index.ts": "x\n"},
        ),
    ],
)
def test_a_port_and_a_drawn_tree_are_asked_about(repo, note, old, new):
    repo.write({"AGENTS.md": f"{note}\n", **old}).commit().write(new).git("add", "-A")
    assert len(repo.run("check", "--staged", "--json").json["reread"]) == 1


def test_a_passage_may_name_any_number_of_lost_words(repo):
    words = [f"option_{number}" for number in range(1100)]
    others = "".join(f"Rule {number} is plain.\n\n" for number in range(30))
    notes = f"# Options\n\n{others}They are " + ", ".join(f"`{word}`" for word in words) + ".\n"
    files = {
        f"set/part{start}.py": "".join(f"{w}()\n" for w in words[start : start + 50]) for start in range(0, 1100, 50)
    }
    repo.write({"AGENTS.md": notes, **files}).commit().write(dict.fromkeys(files, "run()\n")).git("add", "-A")
    assert repo.run("check", "--staged").code == 0
