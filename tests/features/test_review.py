import json
import os
import pty
import subprocess

import pytest

from ledgerlint.features import review
from ledgerlint.ledger.workspace import today
from ledgerlint.secrets import redaction

from support import PROGRAM, fake_token, topic

SOLUTIONS = ".ai/memory/SOLUTIONS.md"
HEAD = "<!-- memory-schema: v1 -->\n# Solutions\n"


def entry(title, context, cause, symptoms="HTTP 500 at noon", failed="waiting"):
    return (
        f"\n## {title}\n- **Symptoms:** {symptoms}\n- **Context:** {context}\n- **What didn't work:** {failed}\n"
        f"- **Solution:** {cause}\n- **Why it works:** {cause}\n- **Verified:** [user-reported] ran\n"
        "- **Date:** 2026-01-01\n"
    )


def fact(title, body):
    dates = "created: 2026-01-01\nupdated: 2026-01-01"
    return f"---\ntitle: {title}\nscope: context\ntags: [{title}]\nsource: s\n{dates}\n---\n\n{body}\n"


def proposals(repo, *arguments):
    return {p["title"] or p["path"]: p for p in repo.run("review", "--json", *arguments).json["proposals"]}


@pytest.fixture
def aged(repo):
    entries = [
        entry("Kept", "`src/kept.py` and/or `src/gone.py`", "rotate the log files before the disk fills"),
        entry("Moved", "`src/old.py`", "pin the version"),
        entry("Gone", "`src/gone.py` and `legacy/tools`", "quote every argument"),
        entry("Twin", "cron", "rotate the log files before the disk fills", "HTTP 500 at one", "rebooting"),
    ]
    sources = {f"{name}.py": f"{name}\n" * 9 for name in ("src/kept", "src/old", "src/gone", "legacy/tools/a")}
    repo.write({SOLUTIONS: HEAD + "".join(entries), **sources}).commit()
    repo.git("mv", "src/old.py", "src/new.py")
    return repo.write({"src/gone.py": None}).commit().write({"legacy/tools/a.py": None}).commit()


def test_each_solution_gets_one_proposal_and_nothing_is_written(aged):
    found = proposals(aged)
    assert {title: p["action"] for title, p in found.items()} == {
        "Kept": "Keep",
        "Moved": "Update",
        "Gone": "Retire",
        "Twin": "Merge",
    }
    assert found["Moved"]["evidence"] == [f"src/old.py moved to src/new.py in {aged.git('rev-parse', 'HEAD~')[:7]}"]
    assert "+- **Context:** `src/new.py`" in found["Moved"]["diff"]
    assert "4 proposals: 1 Update, 1 Retire, 1 Merge, 1 Keep." in aged.run("review").out
    assert aged.git("status", "--porcelain") == ""


def test_several_apply_together_and_a_merge_keeps_the_dead_ends(aged):
    assert aged.run("review", "--apply", ",".join(p["id"] for p in proposals(aged).values())).code == 0
    text = aged.read(SOLUTIONS)
    assert [line for line in text.split("\n") if line.startswith("## ")] == ["## Kept", "## Moved"]
    assert "waiting\n  - rebooting\n" in text
    assert aged.run("check").code == 0
    assert {p["action"] for p in proposals(aged).values()} == {"Keep"}


@pytest.mark.parametrize(("context", "action"), [("cron", "Merge"), ("systemd", "Keep")])
def test_a_fix_that_says_more_is_merged_only_in_the_same_context(repo, context, action):
    cause = "rotate the log files before the disk fills"
    repo.write({SOLUTIONS: HEAD + entry("Kept", "cron", cause) + entry("Twin", context, f"{cause} up")}).commit()
    assert proposals(repo)["Twin"]["action"] == action


def test_entries_that_bring_the_same_words_merge_together_whatever_lies_between_them(repo):
    cause = "rotate the log files before the disk fills"
    failures = ("waiting", "rebooting", "praying", "rebooting")
    entries = [entry("Full", "cron", cause, failed=failed) for failed in failures]
    repo.write({SOLUTIONS: HEAD + "".join(entries)}).commit()
    ids = [found["id"] for found in repo.run("review", "--json").json["proposals"]]
    assert repo.run("review", "--apply", ",".join(ids)).code == 0
    assert repo.read(SOLUTIONS) == HEAD + entry("Full", "cron", cause, failed="waiting\n  - rebooting\n  - praying")


@pytest.mark.parametrize("ending", ["\n", ""])
@pytest.mark.parametrize("title", ["Moved", "Gone", "Twin"])
def test_a_diff_is_a_patch_that_does_what_applying_does(aged, title, ending):
    before = aged.read(SOLUTIONS).removesuffix("\n") + ending
    found = proposals(aged.write({SOLUTIONS: before}))[title]
    aged.git("apply", stdin=found["diff"] + "\n")
    patched = aged.read(SOLUTIONS)
    assert aged.write({SOLUTIONS: before}).run("review", "--apply", found["id"]).code == 0
    assert aged.read(SOLUTIONS) == patched != before


def test_a_diff_hides_a_secret_that_moves_or_is_given_away_only_elsewhere(aged):
    token, password = fake_token(), fake_token(2)[-14:]
    aged.edit(SOLUTIONS, "rebooting", f"sending {token}").edit(SOLUTIONS, "pin the version", f"type {password}")
    found = proposals(aged.append(SOLUTIONS, entry("Last", f"password={password}", "log in")))
    assert "+  - sending ********" in found["Twin"]["diff"]
    assert " - **Solution:** type ********" in found["Moved"]["diff"]


def test_a_change_that_the_encoding_cannot_hold_has_the_reason_for_its_diff(aged):
    aged.git("mv", "src/new.py", "src/łąka.py")
    aged.commit().write({SOLUTIONS: aged.read(SOLUTIONS).replace("cron", "café").encode("cp1252")})
    assert "migrate --encoding" in proposals(aged)["Moved"]["diff"]


def test_the_text_scanned_for_diffs_grows_in_step_with_the_entries(repo, monkeypatch):
    scan, lengths = redaction.scan, []
    monkeypatch.setattr(redaction, "scan", lambda text, *more: lengths.append(len(text)) or scan(text, *more))
    repo.write({"src/old.py": "old\n" * 9}).commit().git("mv", "src/old.py", "src/new.py")

    def scanned(count):
        entries = [entry(f"Case {n}", "`src/old.py`", f"wait {n}", f"E{n}") for n in range(count)]
        lengths.clear()
        assert len(proposals(repo.write({SOLUTIONS: HEAD + "".join(entries)}).commit())) == count
        return sum(lengths)

    assert scanned(180) < 4 * scanned(60)


def test_two_ids_with_the_same_first_part_are_told_apart(aged, monkeypatch):
    fingerprint = review.fingerprint
    monkeypatch.setattr(review, "fingerprint", lambda data: "0" * 6 if data.startswith(b"('") else fingerprint(data))
    found = proposals(aged)
    assert found["Moved"]["id"][:6] == found["Gone"]["id"][:6]
    assert aged.run("review", "--apply", found["Moved"]["id"]).code == 0
    assert "src/new.py" in aged.read(SOLUTIONS)


def test_a_proposal_for_a_changed_file_is_refused(aged):
    name = proposals(aged)["Moved"]["id"]
    before = aged.append(SOLUTIONS, "\n").files()
    result = aged.run("review", "--apply", name)
    assert (result.code, aged.files()) == (1, before)
    assert "has changed since" in result.err
    assert aged.run("review", "--apply", "nonsense").code == 3


def test_the_prompt_writes_only_what_is_picked(aged):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"y\n\nq\n")
    done = subprocess.run([PROGRAM, "review"], cwd=aged.root, stdin=terminal, stdout=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 0
    assert aged.git("diff", "--numstat") == f"1\t1\t{SOLUTIONS}\n"


def test_facts_merge_and_retire_with_their_index_lines(aged):
    said = "The nightly job reads the queue and writes one report for each team"
    files = {
        "a": fact("a", f"{said}."),
        "b": fact("b", f"{said} in Europe."),
        "c": fact("c", f"See `src/gone.py` {fake_token()}"),
    }
    aged.write({f".rc/memory/{name}.md": text for name, text in files.items()}).run("index")
    found = proposals(aged, ".rc")
    assert [p["action"] for p in found.values()] == ["Merge", "Retire", "Keep"]
    assert fake_token() not in json.dumps(found)
    result = aged.run("review", "--apply", found["b"]["id"], "--apply", found["c"]["id"])
    assert "Deleted .rc/memory/c.md" in result.out
    assert "tags: [a, b]" in aged.read(".rc/memory/a.md")
    assert aged.read(".rc/memory/a.md").endswith("in Europe.\n")
    assert aged.read(".rc/memory/INDEX.md").count("\n- ") == 1


def test_weak_old_learnings_and_repeated_observations(repo):
    lines = [(0.8, "strong", "2020-01-01"), (0.4, "fresh", today()), (0.3, "stale", "2020-01-01")]
    steps = [("Edit", "a.py"), ("Bash", "pytest")] * 3 + [("Read", "b.py"), ("Edit", "b.py")] * 2
    repo.write(
        {
            ".gitignore": "observations.jsonl\n",
            ".rc/memory/LEARNINGS.md": "## d\n"
            + "".join(f"- [{c}] {t} → x  (evidence: e; updated {d})\n" for c, t, d in lines),
            ".rc/memory/observations.jsonl": "".join(json.dumps({"tool": a, "target": b}) + "\n" for a, b in steps)
            + "[1]\n{",
        }
    )
    found = proposals(repo)
    assert list(found) == ["stale → x", "Edit a.py → Bash pytest", "10 observations"]
    assert repo.run("review", "--apply", found["stale → x"]["id"], "--clear-observations").code == 0
    assert repo.read(".rc/memory/observations.jsonl") == ""
    assert "stale" not in repo.read(".rc/memory/LEARNINGS.md")


def long_topic(lines):
    return topic(body="".join(f"## {name}\n" + f"{name}\n" * lines for name in ("Keys", "Scopes", "Tokens")))


def test_splits_come_largest_first_and_apply_together(tree):
    auth, limits = "docs/memory/api/auth.md", "docs/memory/api/limits.md"
    tree.write({auth: long_topic(150) + "See [scopes](/api/limits.md#scopes).\n", limits: long_topic(300)}).commit()
    found = proposals(tree)
    assert list(found) == [limits, auth]
    assert (
        found[limits]["evidence"][1] == "it becomes 3 topics in docs/memory/api/: limits, limits-scopes, limits-tokens"
    )
    assert tree.run("review", "--apply", ",".join(p["id"] for p in found.values())).code == 0
    assert "(/api/limits-scopes.md#scopes)" in tree.read("docs/memory/api/auth-tokens.md")
    assert (proposals(tree), tree.rules()) == ({}, [])


def test_a_split_into_a_sub_domain_applies_together_with_a_change_to_another_ledger(tree):
    sections = "".join(f"## Part {name}\n\n" + f"On {name}.\n" * 300 + "\n" for name in "abcde")
    twins = HEAD + entry("Full", "cron", "rotate the logs") * 2
    tree.write({"docs/memory/api/long.md": topic(body=sections), SOLUTIONS: twins}).commit()
    found = [each for each in tree.run("review", "--json").json["proposals"] if each["files"]]
    assert [each["action"] for each in found] == ["Merge", "Split"]
    assert tree.run("review", "--apply", ",".join(each["id"] for each in found)).code == 0
    assert (tree / "docs/memory/api/long/long.md").exists()


def test_a_topic_with_no_heading_to_cut_at_gets_advice(tree):
    path = "docs/memory/api/auth.md"
    found = proposals(tree.write({path: topic(body="## Tokens\n" + "line\n" * 500)}))[path]
    assert "no heading to cut at" in found["evidence"][1]
    assert "is advice" in tree.run("review", "--apply", found["id"]).err


def test_a_wide_folder_gets_advice(tree):
    tree.write({f"docs/memory/api/subject{number}.md": topic(f"All on {number}") for number in range(12)}).fix()
    (found,) = proposals(tree.commit()).values()
    assert (found["action"], found["files"]) == ("Group", [])
    assert found["evidence"][0] == "the folder has 14 topics; the most is 12"
