import os
import shutil

import pytest
from hooks.texts import API

from ledgerlint.repo.writer import temporary_path

from support import PROGRAM, Repo, fake_token, fixture, topic

LEAK = {f"{API}/auth.md": topic("How callers sign in", f"Use {fake_token()} here.\n")}


def set_up(repo):
    """All in git's folder that an install may touch."""
    found = [*(repo / ".git").glob("hooks*/*"), *(repo / ".git/info").iterdir(), repo / ".git/config"]
    found += (repo / ".git").glob("ledgerlint-*")
    return {
        str(path): (
            os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes(),
            path.lstat().st_mode,
        )
        for path in found
    }


def own_hook(repo, name, body, folder=".git/hooks"):
    repo.write({f"{folder}/{name}": f"#!/bin/sh\n{body}\n"})
    (repo / folder / name).chmod(0o750)


def commit(repo, **options):
    repo.git("add", "-A")
    return repo.spawn("git", "commit", "--allow-empty", "-m", "work", **options)


def test_install_changes_no_tracked_file_and_twice_is_once(tree):
    result = tree.run("install")
    assert result.out.splitlines() == [
        "Installed .git/hooks/pre-commit.",
        "Installed .git/hooks/pre-merge-commit.",
        "Installed .git/hooks/post-merge.",
        "Installed .git/hooks/pre-push.",
        "Registered the merge driver.",
        "Guarding memory-tree at docs/memory: 5 files.",
    ]
    once = set_up(tree)
    tree.run("install")
    assert set_up(tree) == once
    assert tree.git("status", "--porcelain") == ""
    assert tree.git("check-attr", "merge", f"{API}/log.md", f"{API}/auth.md").split()[2::3] == [
        "ledgerlint",
        "unspecified",
    ]


def test_an_earlier_hook_keeps_running_and_comes_back(tree):
    tree.write({".git/hooks/shared.sh": "greeting=hello\n", ".git/info/attributes": "*.png binary"})
    own_hook(
        tree, "pre-commit", '. "$(dirname "$0")/shared.sh"; echo "$greeting from $(basename "$0")"; [ -z "$VETO" ]'
    )
    before = set_up(tree)
    for _ in range(2):
        assert "The earlier hook runs first" in tree.run("install", "--tag-reminder").out
    result = commit(tree)
    assert (result.code, result.text.count("hello from pre-commit")) == (0, 1)
    assert commit(tree, env={"VETO": "1"}).code == 1
    assert "Restored the earlier .git/hooks/pre-commit." in tree.run("uninstall").out
    assert set_up(tree) == before
    assert tree.run("uninstall").out == "Nothing of ledgerlint's was installed here.\n"


def test_a_linked_hook_is_not_written_through(tree):
    own_hook(tree, "dispatch", 'echo "ran ${0##*/}"', "scripts")
    (tree / ".git/hooks/pre-commit").symlink_to("../../scripts/dispatch")
    before, files = set_up(tree), tree.files()
    tree.run("install")
    assert "ran pre-commit" in commit(tree).text
    tree.run("uninstall")
    assert (set_up(tree), tree.files()) == (before, files)


def test_earlier_hooks_get_their_arguments_and_input(tree, tmp_path):
    own_hook(tree, "pre-push", 'echo "to $1: $(cut -d " " -f 1)"')
    own_hook(tree, "reference-transaction", '[ "$1" != prepared ] || ! grep -q refs/tags/forbidden')
    tree.run("install", "--tag-reminder")
    tree.git("init", "-q", "--bare", tmp_path / "origin")
    tree.git("remote", "add", "origin", tmp_path / "origin")
    assert "to origin: refs/heads/main" in tree.spawn("git", "push", "origin", "main").text
    assert tree.spawn("git", "tag", "forbidden").code == 128
    assert "harvest" in tree.spawn("git", "tag", "v1").text


def test_neither_of_two_foreign_hooks_is_overwritten(tree):
    own_hook(tree, "pre-push", "echo first")
    tree.run("install")
    own_hook(tree, "pre-push", "echo second")
    before = set_up(tree)
    result = tree.run("install", "--fix")
    assert (result.code, set_up(tree)) == (3, before)
    assert "Left .git/hooks.before-ledgerlint/pre-push where it is" in tree.run("uninstall").out
    assert "second" in tree.read(".git/hooks/pre-push")


BLOCK = 'if [ -n "$LOUD" ]; then\n  echo mine\nfi\n'


@pytest.mark.parametrize("after", ["#!/bin/sh\n", "  exit 1\nfi\n", "hook harvest\nfi\n"])
def test_lines_added_to_our_hook_survive_install_and_uninstall(tree, after):
    tree.run("install")
    tree.edit(".git/hooks/pre-commit", after, after + BLOCK).run("install", "--fix")
    assert "--fix --stage" in tree.read(".git/hooks/pre-commit")
    assert commit(tree, env={"LOUD": "1"}).text.count("mine") == 1
    assert "and left yours" in tree.run("uninstall").out
    assert tree.read(".git/hooks/pre-commit") == f"#!/bin/sh\n{BLOCK}"
    assert "mine" in commit(tree, env={"LOUD": "1"}).text


def test_an_edit_that_cannot_run_alone_is_set_aside_by_uninstall(tree):
    tree.run("install")
    tree.edit(".git/hooks/pre-commit", "pre-commit $options", "pre-commit --ignore narration $options")
    tree.edit(".git/hooks/pre-commit", "options=''", "options=--strict").run("install", "--fix")
    edited = tree.read(".git/hooks/pre-commit")
    assert "--ignore narration" in edited and "options='--fix --stage --strict'" in edited
    assert "saved as .git/hooks/pre-commit.edited" in tree.run("uninstall").out
    assert (tree.read(".git/hooks/pre-commit.edited"), (tree / ".git/hooks/pre-commit").exists()) == (edited, False)


def test_a_diff_changes_nothing(tree):
    own_hook(tree, "pre-push", "echo mine")
    before = set_up(tree), tree.files()
    shown = tree.run("install", "--diff", "--claude", "--ci", "gitlab", "--source", "https://example.com/l@v1").out
    assert (set_up(tree), tree.files()) == before
    for name in (".git/hooks/pre-commit", ".git/hooks.before-ledgerlint/pre-push", ".claude/settings.json"):
        assert f"+++ b/{name}" in shown
    tree.run("install", "--claude")
    before = set_up(tree), tree.files()
    assert "--- a/.git/hooks/pre-commit\n+++ /dev/null" in tree.run("uninstall", "--diff").out
    assert (set_up(tree), tree.files()) == before


def test_a_diff_leaves_out_our_own_records(tree):
    shown = tree.write({".mcp.json": '{"mcpServers":{}}'}).run("install", "--diff", "--claude", "--mcp").out
    assert "+++ b/.mcp.json" in shown and "originals" not in shown


def test_the_diff_of_uninstall_shows_the_earlier_hook_come_back(tree):
    own_hook(tree, "pre-push", "echo mine")
    tree.run("install")
    assert "\n+echo mine\n" in tree.run("uninstall", "--diff").out


def test_an_earlier_hook_stays_in_place_if_ours_cannot_be_written(tree):
    own_hook(tree, "pre-commit", "echo mine")
    (tree / ".git/hooks" / temporary_path("pre-commit.ledgerlint-tmp")).mkdir()
    result = tree.run("install")
    assert result.code == 3 and "cannot write" in result.err
    assert "mine" in commit(tree).text


def test_a_failed_write_does_not_deny_the_steps_before_it(tree):
    (tree / ".git/hooks" / temporary_path("pre-push.ledgerlint-tmp")).mkdir(parents=True)
    result = tree.run("install")
    assert result.code == 3 and (tree / ".git/hooks/pre-commit").exists()
    assert "the steps before it are not undone" in result.err and "Nothing was changed" not in result.err


def test_a_clean_merge_is_checked_for_what_neither_side_may_bring(tree):
    tree.git("switch", "-qc", "side")
    tree.write(LEAK).commit().git("switch", "-qc", "old-fault", "main")
    tree.write({f"{API}/limits.md": topic("Request quotas", "## Changelog\n")}).commit().git("switch", "-q", "main")
    tree.write({"main.py": "pass\n"}).commit().run("install", "--fix")
    tree.git("merge", "--no-edit", "old-fault")
    result = tree.spawn("git", "merge", "--no-edit", "side")
    assert result.code == 1 and "secret" in result.text
    assert fake_token() not in tree.git("show", f"HEAD:{API}/auth.md")


def test_options_stay_until_they_are_turned_off(tree):
    tree.run("install", "--fix", "--tag-reminder")
    assert "It fixes" in tree.run("install").out
    assert (tree / ".git/hooks/reference-transaction").exists()
    assert "It fixes" not in tree.run("install", "--no-fix", "--no-tag-reminder").out
    assert not (tree / ".git/hooks/reference-transaction").exists()


@pytest.fixture
def bare_path(tmp_path):
    """The environment that a GUI client gives git."""
    return {"PATH": f"{os.path.dirname(shutil.which('git'))}:/usr/bin:/bin", "HOME": str(tmp_path)}


def test_a_bare_path_finds_the_program_until_it_is_gone(tree, tmp_path, bare_path):
    program = tmp_path / "it's a tool" / "ledgerlint"
    program.parent.mkdir()
    program.symlink_to(PROGRAM)
    assert tree.spawn(program, "install", "--tag-reminder").code == 0
    assert "secret" in commit(tree.write(LEAK), env=bare_path).text
    program.unlink()
    result = commit(tree, env=bare_path)
    assert result.code == 1
    assert "Install it again" in result.err and "--no-verify" in result.err
    for command in (["tag", "v1"], ["commit", "--no-verify", "-m", "work"], ["push", "-q", ".", "main:copy"]):
        tree.git(*command, env=bare_path)


def test_a_program_in_the_repository_is_never_run(tree, tmp_path, bare_path):
    (tmp_path / "ledgerlint").symlink_to(PROGRAM)
    tree.spawn(tmp_path / "ledgerlint", "install")
    (tmp_path / "ledgerlint").unlink()
    own_hook(tree, "ledgerlint", "touch ran", ".")
    assert commit(tree, env={**bare_path, "PATH": f".:{bare_path['PATH']}"}).code == 1
    assert not (tree / "ran").exists()


@pytest.mark.parametrize("options", [["--object-format=sha256"], ["--template="]])
def test_unusual_repositories_with_no_commits(tmp_path, options):
    repo = Repo(tmp_path / "repo", *options).write(LEAK)
    assert repo.run("install", cwd="docs").code == 0
    assert "secret" in commit(repo).text
    assert repo.run("uninstall").code == 0


def test_a_hooks_path_of_the_clones_own(tree):
    tree.git("config", "core.hooksPath", ".githooks")
    assert "Installed .githooks/pre-commit." in tree.run("install").out
    assert "secret" in commit(tree.write(LEAK)).text


def test_tracked_and_global_hooks_are_left_alone(tree, tmp_path, monkeypatch):
    own_hook(tree, "pre-commit", "true", ".githooks")
    tree.commit().git("config", "core.hooksPath", ".githooks")
    assert "shared with the team" in tree.run("install").out
    assert tree.git("status", "--porcelain") == ""
    tree.git("config", "--unset", "core.hooksPath")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    tree.git("config", "--global", "core.hooksPath", tmp_path / "everywhere")
    assert "shared with other repositories" in tree.run("install").out
    assert not (tmp_path / "everywhere").exists()


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_a_runners_hooks_are_left_alone(tree, tmp_path, runner):
    homes = {"PRE_COMMIT_HOME": str(tmp_path / "home"), "PREK_HOME": str(tmp_path / "home")}
    assert tree.write({".pre-commit-config.yaml": "repos: []\n"}).spawn(runner, "install", env=homes).code == 0
    theirs = tree.read(".git/hooks/pre-commit")
    told = tree.run("install", "--fix", "--tag-reminder").out
    assert f"{runner} owns the hooks" in told and "merge driver" in told
    assert "Run `ledgerlint install --pre-commit --fix`" in told
    assert tree.read(".git/hooks/pre-commit") == theirs
    assert "harvest" in tree.spawn("git", "tag", "v1").text


def test_uninstall_after_pre_commit_has_moved_our_hook(tree, tmp_path):
    home = {"PRE_COMMIT_HOME": str(tmp_path / "home")}
    own_hook(tree, "pre-commit", "echo mine")
    tree.run("install")
    tree.write({".pre-commit-config.yaml": "repos: []\n"}).spawn("pre-commit", "install", env=home)
    assert "mine" in commit(tree, env=home).text
    tree.run("uninstall")
    assert tree.read(".git/hooks/pre-commit.legacy") == "#!/bin/sh\necho mine\n"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@needs("lefthook")
def test_the_lines_for_lefthook_work(tree):
    tree.write({"lefthook.yml": "pre-commit:\n  commands:\n    own:\n      run: 'true'\n"}).spawn("lefthook", "install")
    theirs = tree.read(".git/hooks/pre-commit")
    told, _, lines = tree.run("install").out.partition("\n\n")
    assert "lefthook owns the hooks" in told
    assert tree.read(".git/hooks/pre-commit") == theirs
    tree.write({"lefthook.yml": lines, **fixture("toolkit")}).spawn("lefthook", "install")
    assert "ledgerlint is among them already" in tree.run("install").out
    tree.git("tag", "v1")
    assert "Time to harvest" in commit(tree).text
    result = commit(tree.write({f"{API}/limits.md": None}))
    assert result.code == 1 and "index-drift" in result.text


@needs("husky")
def test_the_lines_for_husky_work(tree):
    assert tree.write(fixture("toolkit")).spawn("husky").code == 0
    files = tree.files()
    told, _, lines = tree.run("install", "--tag-reminder").out.partition("\n\n")
    assert "husky owns the hooks" in told and "tag hook cannot" in told
    assert tree.files() == files
    tree.write(dict(part.split("\n", 1) for part in lines.split("# ")[1:])).git("tag", "v1")
    assert "Time to harvest" in commit(tree).text
    result = commit(tree.write(LEAK))
    assert result.code == 1 and "secret" in result.text


@needs("shellcheck")
def test_the_installed_scripts_pass_shellcheck(tree):
    tree.run("install", "--fix", "--tag-reminder")
    scripts = [path for path in (tree / ".git/hooks").iterdir() if not path.suffix]
    assert tree.spawn("shellcheck", "--exclude=SC2329,SC2317", *scripts, ".git/ledgerlint-merge-driver") == (0, "", "")


@pytest.mark.parametrize("command", ["install", "uninstall"])
def test_outside_a_repository(tmp_path, command):
    result = Repo(tmp_path, git=False).run(command)
    assert result == (3, "", "ledgerlint: hooks need git, and this folder is not in a git repository\n")
