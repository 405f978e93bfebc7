"""A commit answers for what it brings, and each message that stops one also gets it through."""

import json
import re
import shlex

import pytest
from hooks.texts import API, NO_SOLUTIONS, SOLUTIONS, solution
from test_rule_pages import PAGES, example, staged, stated

from support import change, fake_token, fixture, topic

AUTH, LIMITS, INDEX = (f"{API}/{name}.md" for name in ("auth", "limits", "index"))
COUNTED = "ledgerlint: {} there before this change. `ledgerlint check` lists them.\n"


def commit(repo, *options):
    return repo.spawn("git", "commit", "-q", "-m", "work", *options)


def follow(repo, message):
    """Run each command that a message gives, in the order that it asks for, and commit as it says."""
    commands = list(
        dict.fromkeys(re.findall(r"`((?:ledgerlint (?:fix|migrate)|git (?:add|update-index) -)[^`]*)`", message))
    )
    commands.sort(key=lambda command: command.startswith("ledgerlint") == ("before the fix" in message))
    for command in commands:
        repo.spawn(*shlex.split(command))
    if "`git add` what has changed" in message:
        repo.git("add", "-A")
    named = re.search(r"`git commit (-- [^`]*)`", message)
    return commit(repo, "--allow-empty", *shlex.split(named[1] if named else ""))


@pytest.mark.parametrize("options", [[], ["--fix"]])
def test_old_faults_neither_block_nor_are_listed_nor_fixed(tree, options):
    old = "---\ndescription: How callers sign in\n---\n[a](gone.md)\n\n## Changelog\n"
    tree.write({AUTH: old}).commit().run("install", *options)
    result = commit(tree.append(AUTH, "\nOne more sentence.\n"), "-a")
    assert (result.code, result.err.endswith(COUNTED.format("3 faults were")), AUTH in result.err) == (0, True, False)
    assert tree.read(AUTH).startswith(old)
    result = commit(tree.append(AUTH, "[b](lost.md)\n"), "-a")
    assert (result.code, "lost.md" in result.err, "gone.md" in result.err) == (0, True, False)


def test_a_sentence_added_to_a_faulty_line_brings_no_fault(repo):
    path = "docs/knowledge/2026-02.md"
    repo.write(fixture("monthly")).edit(path, "2026-02-10 — ", "").commit().edit(path, "in cents.", "in cents. Always.")
    assert (repo.rules(), repo.rules("--new-only")) == (["entry-shape warning"], [])


def test_old_faults_follow_a_rename_and_an_edit_of_their_row(tree):
    kept = "docs/memory/old/index.md"
    with_hand_kept_folder(tree.write({"docs/memory/old/a.md": "# A\n"}).edit(AUTH, "sign in", "log in"))
    tree.edit(kept, "said here", "said here, for now")
    (tree / "app").mkdir()
    tree.git("mv", "docs", "app")
    tree.git("add", "-A")
    assert tree.rules("--staged") == []


@pytest.mark.parametrize("how", [["-a"], [AUTH, LIMITS]])
def test_the_advice_holds_with_a_deletion_and_leaves_other_staged_work_out(tree, how):
    tree.run("install")
    tree.git("rm", "-q", LIMITS)
    tree.edit(AUTH, "sign in", "log in").write({"wip.txt": "x"}).git("add", "wip.txt")
    assert follow(tree, commit(tree, *how).err).code == 0
    assert tree.git("status", "--porcelain") == ("" if how == ["-a"] else "A  wip.txt\n")


def test_mending_one_file_does_not_excuse_another(tree):
    tree.write({AUTH: "No header.\n"}).commit().write({AUTH: topic("How callers sign in"), LIMITS: "No header.\n"})
    assert [(f["rule"], f["path"]) for f in tree.findings("--new-only", rule="frontmatter-missing")] == [
        ("frontmatter-missing", LIMITS)
    ]


@pytest.mark.parametrize("text", [fake_token(), "a\u202eb", "<" * 7 + " a\nx\n=======\ny\n" + ">" * 7 + " b"])
def test_what_is_unsafe_blocks_in_a_touched_file_only(tree, text):
    tree.append(AUTH, f"\n{text}\n").commit().run("install")
    assert commit(tree.append(LIMITS, "More.\n"), "-a").code == 0
    assert tree.run("check", "--new-only", "--since", "HEAD~1").code == 0
    assert commit(tree.append(AUTH, "More.\n"), "-a").code == 1


def test_growing_a_file_that_is_over_its_cap_is_new(repo):
    entries = [solution(f"Fault {name}", f"remedy {name}") for name in ("one", "two", "three")]
    repo.write({"ledgerlint.toml": "caps.solutions = 5", SOLUTIONS: NO_SOLUTIONS + "".join(entries[:2])}).commit()
    assert repo.edit(SOLUTIONS, "a restart", "a reboot").findings("--new-only", rule="line-cap") == []
    assert [f["severity"] for f in repo.append(SOLUTIONS, entries[2]).findings("--new-only", rule="line-cap")] == [
        "error"
    ]


def test_ci_gets_the_same_view_and_a_plain_check_keeps_its_own(tree):
    tree.write({"src/a.py": "pass\n", LIMITS: "---\ndescription: Request quotas\n---\nSee `src/a.py`.\n"}).commit()
    tree.write({"src/a.py": None}).commit()
    assert tree.rules("--new-only", "--since", "HEAD~1") == ["stale-path warning"]
    assert tree.rules("--since", "HEAD~1") == ["frontmatter-field error", "stale-path warning"]


def test_the_agent_hears_only_of_its_own_edit_and_nothing_of_a_fixture(tree):
    def after_edit(path):
        event = {"tool_name": "Edit", "tool_input": {"file_path": str(tree / path)}}
        return tree.run("hook", "claude", stdin=json.dumps(event))

    tree.edit(AUTH, "type: memory\n", "").commit().append(AUTH, "More.\n")
    result = after_edit(AUTH)
    assert (result.code, "1 fault was there before" in result.out, "type" in result.text) == (0, True, False)
    tree.write({f"tests/{AUTH}": topic("Broken: on purpose")})
    assert after_edit(f"tests/{AUTH}") == (0, "", "")


def test_install_says_when_it_found_nothing(repo):
    assert "Found no ledger" in repo.run("install").out


BLOCKING = [rule for rule in PAGES if stated(rule, "Default") != "warning" and stated(rule, "Fix") != "none"]


@pytest.mark.parametrize("rule", [*BLOCKING, "index-loss"])
def test_the_advice_of_each_rule_gets_the_commit_through(repo, rule):
    staged(repo, rule, "Failing").run("install")
    stopped = commit(repo)
    assert stopped.code == 1 and rule in stopped.err
    result = follow(repo, stopped.err)
    # Such an example shows a fault that takes an author.
    assert result.code == example(rule, "Fixed").remark, stopped.err + result.text


def with_draft(repo):
    repo.write({f"{API}/draft.md": topic("Not yet")})


def with_listed_draft(repo):
    with_draft(repo)
    repo.run("fix")


def with_ignored_log(repo):
    repo.git("rm", "-q", "--cached", f"{API}/log.md")
    repo.write({".gitignore": "log*\n", **change("260302-ab12-keys")}).commit().git("switch", "-qc", "260302-ab12-keys")


def with_hand_kept_folder(repo):
    repo.write({"docs/memory/old/index.md": "| File | Description |\n|---|---|\n| [a](a.md) | Only said here |\n"})
    repo.commit()


SITUATIONS = [lambda repo: None, with_draft, with_listed_draft, with_ignored_log, with_hand_kept_folder]


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("how", [[], ["-a"], [AUTH]])
@pytest.mark.parametrize("options", [[], ["--fix"]])
def test_following_the_message_once_is_enough(tree, options, how, situation):
    situation(tree)
    tree.run("install", *options)
    tree.edit(AUTH, "sign in", "log in")
    if not how:
        tree.git("add", AUTH)
    result = commit(tree, *how)
    if result.code:
        stopped, result = result, follow(tree, result.err)
        assert result.code == 0, stopped.err + result.text
    index = tree.git("show", f"HEAD:{INDEX}")
    assert ("log in" in index, "draft" in index) == (True, False)


def test_a_formatter_may_wrap_a_fact_s_line_anywhere(repo):
    line = "- [Cents everywhere](cents.md) — decision — never store a fraction"
    for space in [match.start() for match in re.finditer(" ", line)][1:]:
        repo.write(fixture("facts")).edit(".rc/memory/INDEX.md", line, f"{line[:space]}\n {line[space:]}")
        assert repo.rules() == []


@pytest.mark.parametrize("wrapped", ["`{}` Latest lessons:\n`", "`{}` Latest\nlessons: `"])
def test_a_formatter_may_wrap_the_pointers_and_a_dated_entry(repo, wrapped):
    index, month = "docs/knowledge/INDEX.md", "docs/knowledge/2026-02.md"
    repo.write(fixture("monthly")).edit(index, f"`{month}`\nLatest lessons: `", wrapped.format(month))
    assert repo.edit(month, "2026-02-10 — ", "2026-02-10 —\n").rules() == []
    repo.write({"docs/knowledge/2026-03.md": "## Known Gotchas\n"}).fix()
    assert wrapped.format("docs/knowledge/2026-03.md") in repo.read(index)


def test_a_commit_of_code_alone_does_not_count_a_ledger_s_old_faults(repo):
    fact, index = ".rc/memory/cents.md", ".rc/memory/INDEX.md"
    repo.write({**fixture("facts"), "src/pay.py": "def settle_refund():\n    pass\n"})
    repo.append(fact, "\nSee `settle_refund`.\n").write({index: repo.read(index).rstrip().rpartition("\n")[0] + "\n"})
    repo.commit().git("rm", "src/pay.py")
    report = repo.run("check", "--staged", "--json").json
    assert ([finding["rule"] for finding in report["findings"]], report["inherited"]) == (["stale-name"], 0)
