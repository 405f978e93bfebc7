"""`add` shows the entries nearest to a new one, and following its advice leaves one entry."""

import pytest

from support import fake_token, fixture

SOLUTIONS, LEARNINGS = ".ai/memory/SOLUTIONS.md", ".rc/memory/LEARNINGS.md"


def solution(title, symptoms, fix, why):
    rest = ["--context", "web", "--failed", "a restart", "--verified", "seen once"]
    return ["solution", "--title", title, "--symptoms", symptoms, "--solution", fix, "--why", why, *rest]


def learning(text, domain="testing"):
    return ["learning", "--domain", domain, "--evidence", "a flaky run", text]


def fact(title, text):
    return ["fact", "--title", title, "--scope", "convention", text]


def card(title, when):
    return ["card", "--category", "patterns", "--title", title, "--when", when]


def add(repo, *arguments):
    result = repo.run("add", *arguments, "--json")
    assert result.code == 0, result.text
    return result.json


UPLOADS = solution("Large uploads fail", "HTTP 413", "Raise the body limit in nginx", "The proxy refuses the body")
CLOCK = learning("a test needs the clock -> inject it")
TEXTS = ("Freight quotes expire after a day.", "A quote for freight is only good until tomorrow.", "Cents never drift.")
KINDS = {
    "solution": (
        UPLOADS,
        solution("Can't attach a PDF", "Too large to upload", "Allow bigger bodies", "nginx rejects them first"),
        solution("Accents are lost", "`caf?` on paper", "Select code page 858", "The printer forgets it"),
    ),
    "learning": (
        CLOCK,
        learning("tests read the time -> fake the clock", "time"),
        learning("a port is busy -> bind 0"),
    ),
    "fact": [fact(title, text) for title, text in zip(("Quotes", "Freight", "Cents"), TEXTS, strict=True)],
    "knowledge": [["knowledge", "--category", "Known Gotchas", text] for text in TEXTS],
    "lesson": [["lesson", "--category", "domain:shipping", text] for text in TEXTS],
    "marker": [["marker", "--category", "rules", text] for text in TEXTS],
    "card": [card(title, text) for title, text in zip(("Quotes", "Freight", "Cents"), TEXTS, strict=True)],
    "topic": [["topic", f"shop/t{number}", "--description", text] for number, text in enumerate(TEXTS)],
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_rewording_lists_the_original_and_nothing_else(repo, kind):
    original, reworded, unrelated = KINDS[kind]
    first = add(repo, *original)
    assert first["nearest"] == add(repo, *unrelated)["nearest"] == []
    files = repo.files()
    (near,) = add(repo, *reworded, "--dry-run")["nearest"]
    assert (near["path"], repo.files()) == (first["path"], files)
    assert f"  {near['path']}:{near['line']}: {near['title']}\n    {near['update']}\n" in repo.run("add", *reworded).out


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize("kind", ["solution", "learning", "fact"])
def test_following_the_advice_is_as_if_the_new_entry_was_never_added(repo, tmp_path, kind, is_committed):
    original, reworded, _ = KINDS[kind]
    add(repo.write(fixture("facts") | fixture("solutions")), *original)
    direct = repo.commit().clone(tmp_path / "direct")
    arguments = add(repo, *reworded)["nearest"][0]["arguments"]
    if is_committed:
        repo.commit()
    assert add(repo, *reworded, *arguments)["action"] == add(direct, *reworded, *arguments)["action"] != "added"
    assert (repo.files(), repo.run("check").code) == (direct.files(), 0)


@pytest.mark.parametrize(("kind", "path"), [("solution", SOLUTIONS), ("learning", LEARNINGS)])
def test_an_entry_that_was_edited_since_is_not_taken_back(repo, kind, path):
    original, reworded, _ = KINDS[kind]
    add(repo, *original)
    arguments = add(repo, *reworded)["nearest"][0]["arguments"]
    add(repo.append(path, "  A note by hand.\n"), *reworded, *arguments)
    assert "A note by hand." in repo.read(path)


@pytest.mark.parametrize(
    ("entry", "naming"),
    [
        (UPLOADS, ("--update", "Large uploads fail")),
        (CLOCK, ("--reinforce", "clock")),
        (fact("A", "B."), ("--update", "a")),
    ],
)
def test_an_entry_that_names_itself_stays(repo, entry, naming):
    path = add(repo, *entry)["path"]
    assert add(repo, *entry, *naming)["path"] == path
    assert (repo / path).exists()


def test_a_topic_with_a_long_description_is_found_by_its_subject(repo):
    details = ", ".join(f"{letter}{number}x" for letter in "abcdefgh" for number in range(12))
    add(repo, "topic", "api/auth", "--description", f"Token refresh — {details}")
    (near,) = add(repo, "topic", "api/login", "--description", "How a caller refreshes an expired token")["nearest"]
    assert "add topic api/auth" in near["update"]


def test_a_secret_in_a_near_entry_is_not_shown(repo):
    repo.write({LEARNINGS: f"## ops\n- [0.4] a test needs the clock → use {fake_token()}  (evidence: x)\n"})
    (near,) = add(repo, *CLOCK)["nearest"]
    assert (fake_token() in str(near), near["arguments"]) == (False, [])


def test_replacing_a_fix_shows_the_old_one_and_keeps_the_rest(repo):
    add(repo, *UPLOADS, "--observed")
    new = ["--solution", "Upload to the bucket", "--why", "No proxy is on that path", "--verified", "2 GB arrive"]
    command = ["solution", "--update", "large uploads fail", "--replace", *new, "--symptoms", "HTTP 502"]
    planned, result = add(repo, *command, "--dry-run"), add(repo, *command)
    old = ["Raise the body limit in nginx", "The proxy refuses the body", "[agent-observed] seen once"]
    assert [each["text"] for each in result["replaced"]] == old
    assert planned["replaced"] == result["replaced"]
    assert result["entry"].split("\n")[1:-1] == [
        "- **Symptoms:** HTTP 413",
        "  - HTTP 502",
        "- **Context:** web",
        "- **What didn't work:** a restart",
        "- **Solution:** Upload to the bucket",
        "- **Why it works:** No proxy is on that path",
        "- **Verified:** [user-reported] 2 GB arrive",
    ]
    assert (add(repo, *command)["action"], repo.run("check").code) == ("unchanged", 0)


def test_a_block_of_code_can_replace_a_fix_and_be_replaced(repo):
    add(repo, *UPLOADS)
    command = ["solution", "--update", "Large uploads fail", "--replace", "--verified", "seen once", "--solution"]
    add(repo, *command, "```sh\nreload\n```")
    assert "- **Solution:**\n  ```sh\n  reload\n  ```\n- **Why" in repo.read(SOLUTIONS)
    assert "    |   reload\n" in repo.run("add", *command, "Wait").err
    assert "- **Solution:** Wait\n- **Why" in repo.read(SOLUTIONS)


def test_a_wording_that_reinforced_a_learning_counts_as_a_repeat(repo):
    reworded = KINDS["learning"][1]
    add(repo, *CLOCK)
    add(repo, *reworded, "--reinforce", "needs the clock -> inject")
    entry = add(repo, *reworded)["entry"]
    assert entry.startswith("- [0.6] a test needs the clock → inject it")
    assert entry.count("also as: tests read the time → fake the clock") == 1


def test_the_opposite_of_a_learning_is_not_offered_as_a_repeat(repo):
    add(repo, *CLOCK)
    (near,) = add(repo, *learning("a test needs the clock -> never inject it"))["nearest"]
    assert ("--contradicted" in near["update"], near["arguments"]) == (True, [])


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["solution", "--replace"], "--replace needs --update"),
        (["solution", "--update", "Large uploads fail", "--replace", "--solution", "x"], "Missing --verified"),
        (["solution", "--update", "Large uploads fail", "--replace", "--verified", "x"], "Missing --solution"),
        ([*learning("a -> b"), "--reinforce", "the moon"], "no learning"),
        ([*learning("a -> b"), "--reinforce", "a test needs"], "2 learnings in"),
        ([*learning("a -> b"), "--reinforce", "clock", "--contradicted"], "not both"),
        ([*learning("a test needs the clock -> do not inject it"), "--reinforce", "clock"], "contradicts"),
        ([*fact("A", "B."), "--update", "quote"], "Did you mean `quotes`?"),
    ],
)
def test_bad_input_writes_nothing(repo, arguments, said):
    for entry in (UPLOADS, CLOCK, learning("a test needs a port -> bind to 0"), KINDS["fact"][0]):
        add(repo, *entry)
    files, result = repo.files(), repo.run("add", *arguments)
    assert (result.code, said in result.err, repo.files()) == (3, True, files)
