"""The plain commit hook, under each way to make a commit."""

import pytest
from hooks.texts import API, RATCHETED

from support import Repo, change, fake_token, topic

AUTH, INDEX, LOG = (f"{API}/{name}.md" for name in ("auth", "index", "log"))
REWORDED = topic("Signing in with keys", "Tokens last an hour, and refresh once.\n")
LEAK = topic("How callers sign in", f"Use {fake_token()} here.\n")


def commit(repo, *options, day="2026-03-02"):
    return repo.spawn("git", "commit", "-q", "-m", "work", "--date", f"{day}T12:00:00Z", *options)


def committed(repo, path):
    return repo.git("show", f"HEAD:{path}")


def start_change(repo, name="260302-ab12-keys"):
    repo.git("switch", "-qc", name)
    repo.write(change(name, "callers use keys")).git("add", "fab")
    assert commit(repo).code == 0


def test_the_staged_text_is_judged_and_not_the_working_copy(tree):
    tree.run("install")
    clean = tree.read(AUTH)
    tree.write({AUTH: LEAK}).git("add", AUTH)
    result = commit(tree.write({AUTH: clean}))
    assert result.code == 1 and "secret" in result.text and fake_token() not in result.text
    tree.append(AUTH, "More.\n").git("add", AUTH)
    assert commit(tree.write({AUTH: LEAK})) == (0, "", "")


def test_a_commit_that_touches_no_ledger_is_silent(hooked):
    hooked.write({"main.py": "pass\n", AUTH: LEAK}).git("add", "main.py")
    assert commit(hooked) == (0, "", "")
    assert hooked.read(AUTH) == LEAK


@pytest.mark.parametrize("options", [[], ["-a"], ["--amend"], ["-i", AUTH]])
def test_a_fix_lands_in_the_same_commit(hooked, options):
    hooked.write({AUTH: REWORDED})
    if options in ([], ["--amend"]):
        hooked.git("add", AUTH)
    assert commit(hooked, *options).code == 0
    assert "Signing in with keys" in committed(hooked, INDEX)
    assert hooked.git("status", "--porcelain") == ""


def test_commit_path_is_stopped_and_the_real_index_is_left_alone(hooked):
    result = commit(hooked.write({AUTH: REWORDED}), AUTH)
    assert result.code == 1 and "commit again" in result.text
    assert hooked.git("diff", "--cached") == ""
    assert commit(hooked, API).code == 0
    assert hooked.git("status", "--porcelain") == ""


def test_unstaged_work_is_neither_taken_in_nor_disturbed(hooked):
    hooked.write({AUTH: REWORDED}).git("add", AUTH)
    hooked.append(INDEX, "\nA thought in progress.\n").append(AUTH, "Not ready.\n")
    files, staged = hooked.files(), hooked.git("diff", "--cached")
    result = commit(hooked)
    assert result.code == 1 and "working copy is not what is staged" in result.text
    assert (hooked.files(), hooked.git("diff", "--cached")) == (files, staged)


def test_a_partly_staged_topic_gets_the_row_of_its_staged_text(hooked):
    hooked.write({AUTH: REWORDED}).git("add", AUTH)
    assert commit(hooked.write({AUTH: topic("Not decided yet")})).code == 0
    assert "Signing in with keys" in committed(hooked, INDEX)
    assert hooked.git("status", "--porcelain") == f" M {AUTH}\n"


@pytest.mark.parametrize("options", [[], ["-a"]])
def test_a_linked_worktree(tree, tmp_path, options):
    tree.git("worktree", "add", "-q", "-b", "side", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    assert linked.run("install", "--fix").code == 0
    linked.write({AUTH: REWORDED}).git("add", AUTH)
    assert linked.spawn("git", "commit", "-m", "work", *options, cwd=API).code == 0
    assert "Signing in with keys" in committed(linked, INDEX)
    assert (linked.git("status", "--porcelain"), tree.git("status", "--porcelain")) == ("", "")
    tree.write({f"{API}/beta.md": topic("Trials")}).git("add", "-A")
    commit(tree)
    linked.git("merge", "--no-edit", "main")
    assert linked.run("check").code == 0


@pytest.mark.parametrize("how", ["amend", "rebase", "squash"])
def test_rewriting_history_leaves_one_log_entry(hooked, how):
    start_change(hooked)
    assert commit(hooked.append(AUTH, "Keys too.\n"), "-a").code == 0
    entry = "## 2026-03-02\n- **Update** [auth](/api/auth.md) — callers use keys (ab12)\n"
    assert entry in committed(hooked, LOG)
    if how == "amend":
        assert commit(hooked.append(AUTH, "And more.\n"), "-a", "--amend", day="2026-03-04").code == 0
    else:
        hooked.git("switch", "-q", "main")
        hooked.write({"main.py": "pass\n"}).commit()
        if how == "rebase":
            hooked.git("rebase", "main", "260302-ab12-keys")
        else:
            hooked.git("merge", "--squash", "260302-ab12-keys")
            assert commit(hooked, day="2026-03-04").code == 0
    assert hooked.rules("--since", "main") == []
    hooked.fix()
    assert hooked.git("status", "--porcelain") == ""
    assert hooked.read(LOG).count("(ab12)") == 1


def test_a_commit_named_only_by_its_subject_keeps_check_green(hooked):
    hooked.write(change("260302-ab12-keys")).commit()
    hooked.append(AUTH, "Keys too.\n").git("commit", "-am", "Use keys (ab12)")
    assert hooked.rules("--since", "HEAD^") == ["log-drift warning"]


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_in_the_middle_of_a_conflict(hooked, command):
    hooked.git("switch", "-qc", "side")
    commit(hooked.edit(AUTH, "an hour", "a day"), "-a")
    hooked.git("switch", "-q", "main")
    commit(hooked.edit(AUTH, "an hour", "a week"), "-a")
    assert hooked.spawn("git", command, "side").code == 1
    result = commit(hooked, "-a")
    assert result.code == 1 and "conflict-marker" in result.text
    assert commit(hooked.write({AUTH: REWORDED}), "-a").code == 0
    if command == "rebase":
        hooked.git("rebase", "--continue")
    assert "Signing in with keys" in committed(hooked, INDEX)
    assert hooked.run("check").code == 0


@pytest.mark.parametrize("options", [[], ["--no-commit"]])
def test_a_merge_does_not_answer_for_the_other_sides_old_faults(hooked, options):
    """A runner's `pre-merge-commit` stage comes before git writes MERGE_HEAD."""
    hooked.write({".git/hooks/pre-merge-commit": "#!/bin/sh\nexec ledgerlint hook pre-commit\n"})
    (hooked / ".git/hooks/pre-merge-commit").chmod(0o755)
    hooked.git("switch", "-qc", "side")
    hooked.write({AUTH: RATCHETED, **change("260302-ab12-keys")}).commit()
    hooked.git("switch", "-q", "main")
    hooked.git("merge", "--no-ff", "--no-edit", *options, "side")
    if options:
        assert commit(hooked).code == 0
    assert hooked.git("rev-parse", "HEAD^2") == hooked.git("rev-parse", "side")
