"""The merge driver under real git, and `fix` after a merge without it."""

import codecs

import pytest
from hooks.texts import (
    API,
    HARVEST,
    KNOWLEDGE,
    LEARNINGS,
    LESSONS,
    NO_SOLUTIONS,
    SOLUTIONS,
    fact,
    knowledge,
    learning,
    lessons,
    solution,
)
from hypothesis import given
from hypothesis import strategies as st

from ledgerlint.editing.merging.texts import Merger
from ledgerlint.engine.discovery import installed_formats
from ledgerlint.repo.git import Git

from support import PROGRAM, Repo, change, fake_token, topic

OLD, CACHE, CLOCK = "2026-03-01 — Builds need Node", "2026-03-02 — The cache is per user", "2026-03-03 — Clocks drift"
BASH = {"stack:bash": "2026-03-01 — Quote every variable"}
GO, TESTS = {"stack:go": "2026-03-02 — Close the body"}, {"practice:tests": "2026-03-02 — Seed them"}
TESTING = "# Learnings\n\n## testing\n"
FACTS, LOG = ".rc/memory/INDEX.md", f"{API}/log.md"
ONE = NO_SOLUTIONS + solution("Uploads fail")
LINE = "# Memory Index\n\n- [Ports](ports.md) — gotcha — they clash\n"


@pytest.fixture
def hooked(tree):
    """The memory tree, with the plain hooks installed to fix."""
    assert tree.run("install", "--fix").code == 0
    return tree


@pytest.fixture(scope="module")
def merge_texts(tmp_path_factory):
    """The driver without a process of its own."""
    git = Git(str(Repo(tmp_path_factory.mktemp("merges")).root))
    yield lambda path, *texts: Merger(git, installed_formats(), path, is_merge=True).merge(*texts)
    git.close()


def diverge(repo, ours, theirs, fix=False):
    """A commit on `main` and one on `side`."""
    repo.git("branch", "side")
    for branch, files, day in (("side", theirs, "2026-03-03"), ("main", ours, "2026-03-02")):
        repo.git("switch", "-q", branch)
        repo.write(files)
        if fix:
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("GIT_AUTHOR_DATE", f"{day}T12:00:00Z")
                repo.run("fix")
        repo.commit(f"Work on {branch}", day)


def merge(repo, path, base, ours, theirs):
    repo.write({path: base} if base else {}).commit().run("install")
    diverge(repo, {path: ours}, {path: theirs})
    return repo.spawn("git", "merge", "--no-verify", "--no-edit", "side").code, repo.read(path)


def toolkit(*categories, stamp="never"):
    tables = (f"### {c}s\n\n| {c} | Maturity |\n|---|---|\n| [A]({c.lower()}s/a.md) | Alpha |\n\n" for c in categories)
    return f"# Toolkit\n\n## Toolkit Index\n\n{''.join(tables)}Last harvest: {stamp}\n"


def months(*names):
    rows = "".join(f"| {name} | [{name}.md]({name}.md) | Knowledge for this month |\n" for name in names)
    pointers = f"Latest knowledge: `docs/knowledge/{names[-1]}.md`\nLatest lessons: `(none)`\n"
    return f"# Knowledge Index\n\n| Month | File | Notes |\n|---|---|---|\n{rows}\n{pointers}"


CLEAN = {
    "insights": (KNOWLEDGE, knowledge(OLD), knowledge(CACHE, OLD), knowledge(CLOCK, OLD), knowledge(CLOCK, CACHE, OLD)),
    "the same insight": (KNOWLEDGE, knowledge(), knowledge(CACHE, OLD), knowledge(CACHE), knowledge(CACHE, OLD)),
    "a new month": (
        KNOWLEDGE,
        "",
        knowledge(CACHE),
        knowledge(decisions=[CLOCK], project="shop-copy"),
        knowledge(CACHE, decisions=[CLOCK]),
    ),
    "an edit beside an addition": (
        KNOWLEDGE,
        knowledge(OLD),
        knowledge(OLD + " 22"),
        knowledge(CLOCK, OLD),
        knowledge(CLOCK, OLD + " 22"),
    ),
    "a deletion beside an addition": (KNOWLEDGE, knowledge(OLD), knowledge(), knowledge(CLOCK, OLD), knowledge(CLOCK)),
    "lesson categories": (
        LESSONS,
        lessons(BASH),
        lessons(BASH | GO),
        lessons(BASH | TESTS),
        lessons(BASH | GO | TESTS),
    ),
    "solutions": (
        SOLUTIONS,
        ONE,
        ONE + solution("DNS stalls"),
        ONE + solution("Jobs hang"),
        ONE + solution("DNS stalls") + solution("Jobs hang"),
    ),
    "learnings by confidence": (
        LEARNINGS,
        TESTING + learning("time matters", 0.7),
        TESTING + learning("time matters", 0.7) + learning("ports clash"),
        "# Learnings\n\n## api\n"
        + learning("paging")
        + TESTING[11:]
        + learning("time matters", 0.8)
        + learning("dice", 0.5),
        "# Learnings\n\n## api\n"
        + learning("paging")
        + TESTING[11:]
        + learning("time matters", 0.8)
        + learning("dice", 0.5)
        + learning("ports clash"),
    ),
    "an addition that is the other side's edit": (
        LEARNINGS,
        *(TESTING + "".join(map(learning, texts)) for texts in (["time"], ["dice"], ["time", "dice"], ["dice"])),
    ),
    "facts": (FACTS, LINE, LINE + "- [A](a.md)\n", LINE + "- [B](b.md)\n", LINE + "- [A](a.md)\n- [B](b.md)\n"),
    "markers for a placeholder": (
        HARVEST,
        *(
            f"## Patterns\n- [ ] {text}\n\n## Rules\n"
            for text in ("<!-- x -->", "Retry", "Limit", "Retry\n- [ ] Limit")
        ),
    ),
    "months": (
        "docs/knowledge/INDEX.md",
        months("2026-01"),
        months("2026-01", "2026-03"),
        months("2026-01", "2026-02"),
        months("2026-01", "2026-02", "2026-03"),
    ),
    "toolkit tables": (
        "TOOLKIT.md",
        toolkit(),
        toolkit("Rule", stamp="2026-03-01"),
        toolkit("Pattern", stamp="2026-03-02"),
        toolkit("Rule", "Pattern", stamp="2026-03-02"),
    ),
    "prose by line": ("TOOLKIT.md", "a\nb\nc\n", "A\nb\nc\n", "a\nb\nC", "A\nb\nC"),
}
CONFLICTING = {
    "two edits": (KNOWLEDGE, knowledge(OLD), knowledge(OLD + " 20"), knowledge(OLD + " 22")),
    "two rewrites": (KNOWLEDGE, knowledge(OLD), knowledge("2026-03-01 — Use Deno"), knowledge("2026-03-01 — Try Bun")),
    "an edit and a deletion": (KNOWLEDGE, knowledge(OLD), knowledge(), knowledge(OLD + " 22")),
    "two fields of a solution": (SOLUTIONS, ONE, ONE.replace("## Uploads", "## Posts"), ONE.replace("201", "200")),
    "a learning": (LEARNINGS, *(TESTING + learning("time matters", level) for level in (0.5, 0.6, 0.3))),
    "a fact's hook": (FACTS, LINE, LINE.replace("clash", "collide"), LINE.replace("they", "ports")),
    "a row kept by hand": (f"{API}/index.md", *(f"| File | About |\n|---|---|\n| [a](a.md) | {t} |\n" for t in "xyz")),
}


@pytest.mark.parametrize("case", CLEAN)
def test_no_conflict_and_nothing_lost(repo, case):
    *versions, expected = CLEAN[case]
    assert merge(repo, *versions) == (0, expected)


@pytest.mark.parametrize("case", CONFLICTING)
def test_a_real_conflict_has_markers_around_both_sides(repo, case):
    code, text = merge(repo, *CONFLICTING[case])
    assert (code, text.count("<<<<<<< ours\n"), text.count("\n=======\n"), text.count(">>>>>>> theirs\n")) == (
        1,
        1,
        1,
        1,
    )
    assert {line for side in CONFLICTING[case][2:] for line in side.split("\n")} <= set(text.split("\n"))


def test_line_ends_and_the_bom_stay(repo):
    path, *texts = CLEAN["solutions"]
    *versions, expected = (codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode() for text in texts)
    assert merge(repo, path, *versions) == (0, expected.decode())


@pytest.mark.parametrize("trouble", ["gone", "broken", "no script", "too large"])
def test_without_the_program_git_merges_by_line(repo, tmp_path, trouble):
    path, base, ours, theirs, _ = CLEAN["solutions"]
    program = tmp_path / "ledgerlint"
    program.symlink_to(PROGRAM)
    repo.write({path: base}).commit().spawn(program, "install")
    diverge(repo, {path: ours.encode() + b"\n" * 2**24 * (trouble == "too large")}, {path: theirs})
    if trouble == "no script":
        (repo / ".git/ledgerlint-merge-driver").unlink()
    elif trouble != "too large":
        program.unlink()
    if trouble == "broken":
        program.write_text("#!/bin/sh\nexit 1\n")
        program.chmod(0o755)
    assert repo.spawn("git", "merge", "side", env={"PATH": "/usr/bin:/bin", "HOME": str(tmp_path)}).code == 1
    merged = (repo / path).read_bytes()
    assert b"<<<<<<< ours" in merged and b"DNS stalls" in merged and b"Jobs hang" in merged


def test_a_moved_clone_with_a_ledger_in_an_unusual_place(repo, tmp_path):
    path, base, ours, theirs, expected = CLEAN["solutions"]
    path = "our notes/SOLUTIONS.md"
    repo.write({"ledgerlint.toml": 'paths.solutions = ["our notes"]\n', path: base}).commit().run("install")
    diverge(repo, {path: ours}, {path: theirs})
    moved = Repo(repo.root.rename(tmp_path / "moved here"))
    moved.git("merge", "--no-edit", "side")
    assert moved.read(path) == expected


def two_changes(tree):
    ours = {f"{API}/beta.md": topic("Trials"), "docs/memory/web/forms.md": topic("Forms"), ".rc/memory/a.md": fact("A")}
    theirs = {f"{API}/batch.md": topic("Bulk"), "docs/memory/web/css.md": topic("Style"), ".rc/memory/b.md": fact("B")}
    diverge(tree, ours | change("260302-aa11-beta"), theirs | change("260303-bb22-batch"), fix=True)


@pytest.mark.parametrize("command", ["merge --no-edit side", "rebase side", "cherry-pick side"])
def test_indexes_and_logs_need_no_fix_afterwards(hooked, command):
    two_changes(hooked)
    hooked.git(*command.split())
    assert hooked.rules() == []
    assert (
        "\n## 2026-03-03\n- **Creation** [batch](/api/batch.md) — batch (bb22)\n"
        "\n## 2026-03-02\n- **Creation** [beta](/api/beta.md) — beta (aa11)\n\n## 2026-03-01\n"
    ) in hooked.read(LOG)


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_without_the_driver_fix_resolves_generated_files(tree, style):
    two_changes(tree)
    assert tree.spawn("git", "-c", f"merge.conflictStyle={style}", "merge", "side").code == 1
    assert "<<<<<<<" in tree.read(LOG)
    assert tree.fix().code == 0
    for log in (LOG, "docs/memory/web/log.md"):
        assert (tree.read(log).count("(aa11)"), tree.read(log).count("(bb22)")) == (1, 1)
    assert "(a.md)" in tree.read(FACTS) and "(b.md)" in tree.read(FACTS)
    assert tree.commit().run("check", "--since", "side").code == 0


def test_two_branches_that_each_start_every_ledger(repo):
    repo.commit().run("install")
    repo.git("branch", "side")
    for branch, word in (("side", "walrus"), ("main", "quokka")):
        repo.git("switch", "-q", branch)
        said = f"{word} {word[::-1]} {word * 2}"
        fields = ("title", "symptoms", "context", "failed", "solution", "why", "verified")
        for arguments in (
            ["knowledge", "--category", "Known Gotchas", said],
            ["lesson", "--category", f"stack:{word}", said.title() + " anywhere"],
            ["solution", *(f"--{field}={said}" for field in fields)],
            ["fact", "--title", word, "--scope", "gotcha", said],
            ["learning", "--domain", "testing", "--evidence", "a review", f"{said} -> {word}"],
            ["marker", "--category", "patterns", said],
            ["card", "--category", "patterns", "--title", word, "--when", said],
            ["topic", f"api/{word}", "--description", said],
        ):
            result = repo.run("add", *arguments)
            assert result.code == 0, result.text
        repo.commit()
    added = {path for path, data in repo.files().items() if b"quokka" in data and "quokka" not in path}
    repo.git("merge", "--no-edit", "side")
    assert repo.run("check").code == 0
    assert {path for path, data in repo.files().items() if b"quokka" in data and b"walrus" in data} == added


def test_a_rename_against_a_new_description(hooked):
    auth = hooked.read(f"{API}/auth.md")
    renamed = {f"{API}/auth.md": None, f"{API}/login.md": auth}
    diverge(hooked, renamed, {f"{API}/auth.md": auth.replace("callers", "users")}, fix=True)
    merged = hooked.spawn("git", "merge", "--no-edit", "side")
    assert "index-drift" in merged.text and "CONFLICT" not in merged.text
    assert hooked.fix().code == 0
    assert "| [login](login.md) | How users sign in |" in hooked.read(f"{API}/index.md")


@pytest.mark.parametrize("driver", [True, False])
@pytest.mark.parametrize("command", ["merge", "rebase"])
@pytest.mark.parametrize("year", [2020, 2090], ids=["main is older", "main is newer"])
def test_an_edit_that_both_sides_logged_never_costs_main_its_entry(tree, command, driver, year):
    if driver:
        tree.run("install")
    edit = {f"{API}/auth.md": topic("How callers sign in"), **change("260302-aa11-keys")}
    diverge(tree, edit, edit | {"main.py": "pass\n"}, fix=True)
    tree.git(
        "commit", "-q", "--amend", "--no-edit", "--no-verify", env={"GIT_COMMITTER_DATE": f"{year}-01-01T12:00:00Z"}
    )
    tree.git("switch", "-q", "side")
    assert tree.spawn("git", command, "main").code == (not driver)
    tree.fix()
    assert tree.commit().run("check", "--since", "main").code == 0
    assert tree.read(LOG).count("(aa11)") == (1 if command == "rebase" else 2)


def test_the_hook_restores_mains_entries_when_a_merge_takes_our_log(tree):
    two_changes(tree)
    tree.git("switch", "-q", "side")
    tree.spawn("git", "merge", "main")
    tree.git("checkout", "--ours", ".")
    tree.run("install")
    result = tree.spawn("git", "commit", "-am", "Merge")
    assert result.code == 1 and "removes or rewords 1 frozen entry" in result.text
    tree.run("install", "--fix")
    tree.git("commit", "-am", "Merge")
    assert tree.run("check", "--since", "main").code == 0


@pytest.mark.parametrize("name", ["main", "develop"])
def test_the_default_branch_of_origin_is_a_main_branch(tree, name):
    two_changes(tree)
    tree.git("branch", "-M", name)
    tree.git("update-ref", f"refs/remotes/origin/{name}", "HEAD")
    tree.git("symbolic-ref", "refs/remotes/origin/HEAD", f"refs/remotes/origin/{name}")
    tree.spawn("git", "merge", "side")
    tree.git("checkout", "--ours", ".")
    tree.git("add", "-A")
    assert "frozen entry" not in tree.run("check", "--staged").text


def test_a_redaction_in_a_log_is_not_undone(repo):
    base = f"# Log\n\n## 2026-03-01\n- **Update** [a](/api/a.md) — use {fake_token()}\n"
    added = "- **Update** [b](/api/b.md) — paging\n"
    redacted = base.replace(fake_token(), "<redacted: token>")
    assert merge(repo, LOG, base, base + added, redacted) == (0, redacted + added)


def test_one_fix_brings_a_merge_back_under_the_cap(repo):
    ours, theirs = ([f"2026-03-0{day} — {word} {day * 'x'}" for day in (5, 4, 3)] for word in ("Ports", "Fonts"))
    repo.write({"ledgerlint.toml": "caps.monthly = 20\n", KNOWLEDGE: knowledge(OLD)}).fix()
    assert merge(repo, KNOWLEDGE, knowledge(OLD), knowledge(*ours, OLD), knowledge(*theirs, OLD))[0] == 0
    assert "line-cap error" in repo.rules()
    assert repo.fix().code == 0
    both = repo.read(KNOWLEDGE) + repo.read("docs/knowledge/2026-03-b.md")
    assert [both.count(f"{entry}\n") for entry in (*ours, *theirs, OLD)] == [1] * 7


def test_a_missing_file_is_an_error(repo):
    assert repo.run("hook", "merge", "a", "b", "c", LOG) == (3, "", "ledgerlint: a: no such file\n")


_LINES = [
    "",
    "",
    "# T",
    "## A",
    "## B",
    "### C",
    "- one",
    "- [x](x.md)",
    "  more",
    "| a | b |",
    "|---|---|",
    "```",
    "---",
]
_LINES += [OLD, CACHE, "k: v", "Last harvest: never", "## 2026-03-01", "- [ ] box", "> quote", learning("x").strip()]
_TEXTS = st.lists(st.sampled_from(_LINES), max_size=12).map(lambda lines: "".join(f"{line}\n" for line in lines))


@given(st.sampled_from([KNOWLEDGE, SOLUTIONS, LEARNINGS, HARVEST, LOG, FACTS]), _TEXTS, _TEXTS, _TEXTS)
def test_any_line_that_a_side_adds_is_kept(merge_texts, path, base, ours, theirs):
    merged = merge_texts(path, base, ours + "\nMine.\n", theirs)
    added = {*ours.split("\n"), *theirs.split("\n"), "Mine."} - set(base.split("\n"))
    assert added <= set(merged.text.split("\n"))


MEMORY = ".claude/memory/MEMORY.md"
ALWAYS = "# Memory\n\nAlways:\n\n- commit small steps\n- name the ticket\n- sign off\n"


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize("lead_in", ["Never:", "**Things to avoid**", "## Never"])
def test_a_bullet_stays_under_its_lead_in(repo, lead_in, swapped):
    more, other = "- run the tests\n", f"\n{lead_in}\n\n- force push\n"
    sides = sorted([ALWAYS + more, ALWAYS + other], reverse=swapped)
    assert merge(repo, MEMORY, ALWAYS, *sides) == (0, ALWAYS + more + other)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [("Always:", "Never:", 1), ("- name the", "\nNever:\n\n- name the", 1), ("Always:", "Always do this:", 1)],
)
def test_a_lead_in_that_changes_above_a_new_bullet_is_a_conflict(repo, old, new, code):
    result, text = merge(repo, MEMORY, ALWAYS, ALWAYS.replace(old, new), ALWAYS + "- run the tests\n")
    assert (result, "- run the tests\n" in text, "<<<<<<<" in text) == (code, True, bool(code))


def test_a_move_to_another_list_holds_when_the_other_side_reorders(repo):
    base = ALWAYS + "- rebase\n- squash\n\nNever:\n\n- force push\n"
    reordered = base.replace("- commit small steps\n- name the ticket\n", "- name the ticket\n- commit small steps\n")
    moved = base.replace("- squash\n", "") + "- squash\n"
    assert merge(repo, MEMORY, base, reordered, moved) == (0, reordered.replace("- squash\n", "") + "- squash\n")


def test_an_edited_introduction_conflicts_only_with_what_is_new_below_it(repo):
    base = "# Memory\n\n## Cache\n\nOn staging.\n\n- one\n\n## Other\n\n- two\n"
    ours = base.replace("staging", "staging and production")
    code, text = merge(repo, MEMORY, base, ours, base.replace("- one\n", "- one\n- wipe it\n") + "- three\n")
    marked = f'- one\n{"<" * 7} ours\n=======\n- wipe it\n{">" * 7} theirs, written under "On staging."\n'
    assert (code, text) == (1, ours.replace("- one\n", marked) + "- three\n")


@pytest.mark.parametrize(
    ("base", "old", "new", "added"),
    [
        ("| Command | Safe |\n|---|---|\n| ls | yes |\n", "Safe", "Destructive", "| rm | no |\n"),
        ("- **Always**\n- lint\n", "- lint\n", "- lint\n- **Never**\n- force\n", "- test\n"),
        ("Allowed:\n\n- lint\n- sign\n", "Allowed", "Forbidden", "- test\n"),
    ],
)
def test_a_new_entry_under_other_columns_or_another_label_is_a_conflict(repo, base, old, new, added):
    code, text = merge(repo, MEMORY, base, base.replace(old, new), base + added)
    assert (code, added in text, text.count("<<<<<<<")) == (1, True, 1)


def test_a_deletion_holds_when_the_other_side_puts_a_heading_above(repo):
    base = "# Memory\n\n- one\n- two\n- three\n- four\n"
    headed = base.replace("- one", "## Notes\n\n- one")
    assert merge(repo, MEMORY, base, headed, base.replace("- four\n", "")) == (0, headed.replace("- four\n", ""))


@pytest.mark.parametrize(
    ("old", "typed"),
    [("(auth.md) |", "(auth.md) (ask billing) |"), ("sign in", "sign in, ask billing"), ("is down", "ask billing")],
)
def test_hand_written_parts_of_a_generated_index_are_never_dropped(hooked, old, typed):
    index = f"{API}/index.md"
    hooked.append(index, "\n| Runbook | When |\n|---|---|\n| [Outage](https://example.com) | it is down |\n").commit()
    ours = hooked.read(index).replace("sign in", "log in").replace("it is down", "it is down or slow")
    auth = hooked.read(f"{API}/auth.md").replace("sign in", "log in")
    diverge(hooked, {index: ours, f"{API}/auth.md": auth}, {index: hooked.read(index).replace(old, typed)})
    assert hooked.spawn("git", "merge", "--no-edit", "side").code == 1
    assert all(words in hooked.read(index) for words in ("ask billing", "log in", "or slow"))


def test_a_remark_beside_a_stamp_is_a_conflict(repo):
    code, text = merge(repo, "TOOLKIT.md", toolkit(), toolkit(stamp="2026-03-02"), toolkit(stamp="2026-03-01 (half)"))
    assert (code, "(half)" in text) == (1, True)


TASKS, NOTES = "tasks/lessons.md", "# Lessons\n\n## Old\n\n- Pin versions\n"


def note(word):
    return f"- Mistake: {word}\n- Severity: high\n- Rule: no {word}\n"


def test_two_new_sections_of_one_name_stay_whole(merge_texts):
    ours, theirs = (f"\n## 2026-03-02\n{note(word)}" for word in ("guessing", "hurry"))
    assert merge_texts(TASKS, NOTES, NOTES + ours, NOTES + theirs) == (NOTES + ours + theirs, 0)
    assert merge_texts(TASKS, NOTES, NOTES + ours, f"{NOTES}{ours}- More\n") == (f"{NOTES}{ours}- More\n", 0)


def test_two_notes_in_one_list_that_share_a_line_are_a_conflict(merge_texts):
    assert merge_texts(TASKS, NOTES, NOTES + note("guessing"), NOTES + note("hurry")).conflicts


@pytest.mark.parametrize(
    ("base", "old", "new", "added"),
    [
        ("## Staging\n\n{}", "Staging", "Staging and production", "- wipe it\n"),
        ("## Steps\n\n### Reset\n\n{}", "### Reset", "> Obsolete.\n\n### Reset", "- wipe it\n"),
        ("- Staging\n  - one\n  - two\n  - three\n", "Staging", "Everywhere", "  - wipe it\n"),
        ("{}\n[1]: https://a.test\n\n- end\n", "a.test", "b.test", "- see [it][1]\n"),
    ],
)
def test_a_new_line_whose_context_the_other_side_changed_is_a_conflict(merge_texts, base, old, new, added):
    base = base.format("- one\n- two\n- three\n")
    merged = merge_texts(TASKS, base, base.replace(old, new), base + added)
    assert merged.conflicts == 1 and f"=======\n{added}>>>>>>> theirs, " in merged.text


def test_a_new_line_is_not_folded_into_an_html_element(merge_texts):
    base = "## Steps\n\n- one\n- two\n- three\n- four\n"
    folded = base.replace("- one", "<details><summary>Obsolete</summary>\n\n- one") + "\n</details>\n"
    assert merge_texts(TASKS, base, folded, base.replace("- three", "- new\n- three")).conflicts == 1


def reinforce(repo, evidence):
    assert repo.run("add", "learning", "--domain=testing", f"--evidence={evidence}", "time -> inject it").code == 0
    repo.commit()


@pytest.mark.parametrize("driver", [True, False])
@pytest.mark.parametrize(("first", "level", "seen"), [(["a review"], "0.6", 3), ([], "0.5", 2)])
def test_two_branches_that_reinforce_one_learning_merge(repo, driver, first, level, seen):
    repo.write({LEARNINGS: TESTING + learning("ports clash")}).commit()
    for evidence in first:
        reinforce(repo, evidence)
    if driver:
        repo.run("install")
    repo.git("branch", "side")
    for branch, evidence in (("side", "midnight"), ("main", "a leap day")):
        repo.git("switch", "-q", branch)
        reinforce(repo, evidence)
    assert repo.spawn("git", "merge", "--no-edit", "side").code == (not driver)
    assert repo.fix().code == 0
    line, other = repo.read(LEARNINGS).removeprefix(TESTING).splitlines(keepends=True)
    assert line.startswith(f"- [{level}] time → inject it  (evidence: {'; '.join([*first, 'a leap day'])}; midnight;")
    assert line.endswith(f"; seen {seen})\n")
    assert other == learning("ports clash")


def merge_without_driver(repo, path, base, ours, theirs):
    repo.write({path: base} if base else {}).commit()
    diverge(repo, {path: ours}, {path: theirs})
    assert repo.spawn("git", "merge", "side").code == 1


@pytest.mark.parametrize("case", ["insights", "a new month", "a deletion beside an addition", "solutions"])
@pytest.mark.parametrize("added", [False, True])
def test_without_the_driver_fix_merges_as_it_would_have(repo, case, added):
    path, *versions, expected = CLEAN[case]
    merge_without_driver(repo, path, *versions)
    if added:
        repo.git("add", "-A")
    repo.run("fix", "--select", "conflict-marker")
    assert repo.read(path) == expected


def test_fix_never_undoes_an_edit_to_a_conflicted_file(repo):
    merge_without_driver(repo, *CLEAN["solutions"][:-1])
    edited = repo.edit(SOLUTIONS, "a restart", "two restarts").read(SOLUTIONS)
    assert (repo.fix().code, repo.read(SOLUTIONS)) == (1, edited)


def test_fix_lists_a_real_conflict_first_and_leaves_it(repo):
    repo.write({"AGENTS.md": "[gone](gone.md)\n"})
    merge_without_driver(repo, *CONFLICTING["two edits"])
    text = repo.read(KNOWLEDGE)
    listed = [line for line in repo.fix().out.split("\n") if line.endswith(("[error]", "[warning]"))]
    assert "conflict-marker" in listed[0] and "broken-link" in listed[1]
    assert repo.read(KNOWLEDGE) == text


@pytest.mark.parametrize("described_by", [0, 1])
def test_a_stand_in_description_gives_way_in_a_merge(merge_texts, described_by):
    sides = ["---\ndescription: Topics on api\n---\n"] * 2
    sides[described_by] = "---\ndescription: The public API\n---\n"
    merged = merge_texts("docs/memory/api/index.md", "", *sides)
    assert merged == (sides[described_by], 0)


def test_two_third_steps_conflict(merge_texts):
    base = "# Lessons\n\n1. Build\n2. Ship\n"
    assert merge_texts("lessons.md", base, f"{base}3. Copy the data\n", f"{base}3. Delete the cluster\n").conflicts == 1


def test_a_rebase_carries_two_reinforcements_over_another(repo):
    reinforce(repo.write({LEARNINGS: TESTING + learning("ports clash")}), "first")
    repo.run("install")
    repo.git("branch", "side")
    reinforce(repo, "upstream")
    repo.git("switch", "-q", "side")
    for evidence in ("one", "two"):
        reinforce(repo, evidence)
    repo.git("rebase", "main")
    assert "(evidence: first; upstream; one; two;" in repo.read(LEARNINGS)
