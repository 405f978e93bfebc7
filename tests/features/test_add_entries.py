"""What each kind of `add` writes."""

import pytest

from ledgerlint.ledger.workspace import today

from support import topic

MONTH = today()[:7]
KNOWLEDGE, LESSONS = f"docs/knowledge/{MONTH}.md", f"docs/lessons/{MONTH}.md"
SOLUTIONS, LEARNINGS, FACTS = ".ai/memory/SOLUTIONS.md", ".rc/memory/LEARNINGS.md", ".rc/memory/INDEX.md"
UPLOADS = {
    "title": "Large uploads fail",
    "symptoms": "HTTP 413 on staging",
    "context": "Behind the proxy",
    "failed": "Raising the limit of the app",
    "solution": "Raise the body limit of the proxy",
    "why": "The proxy refuses the body first",
    "verified": "A 15 MB upload returns 201",
}


def add(repo, *arguments, **options):
    result = repo.run("add", *arguments, **options)
    assert result.code == 0, result.text
    assert repo.run("check").code == 0
    return result


def solution(**changed):
    return ["solution", *(f"--{name}={value}" for name, value in {**UPLOADS, **changed}.items())]


def test_knowledge_starts_the_file_and_the_index_and_goes_on_top(repo):
    result = add(repo, "knowledge", "--category", "known gotchas", "The first.")
    assert result.out == f"Recorded knowledge insight under Known Gotchas in {KNOWLEDGE}.\n"
    add(repo, "knowledge", "--category", "Known Gotchas", "-", stdin="The second.\n")
    assert f"## Known Gotchas\n\n{today()} — The second.\n\n{today()} — The first.\n\n## Key" in repo.read(KNOWLEDGE)
    assert f"Latest knowledge: `{KNOWLEDGE}`\nLatest lessons: `(none)`\n" in repo.read("docs/knowledge/INDEX.md")


def test_the_result_points_at_the_new_entry(repo):
    add(repo, "knowledge", "--category", "Known Gotchas", "Cache keys expire")
    result = add(repo, "knowledge", "--category", "Known Gotchas", "Cache keys", "--json").json
    assert (result["line"], result["entry"], result["written"]) == (13, f"{today()} — Cache keys", [KNOWLEDGE])


def test_a_repeat_above_a_placeholder_is_not_doubled(repo):
    repo.run("init", "monthly")
    repo.edit(KNOWLEDGE, "## Key Decisions\n", "## Key Decisions\n\n*(none yet)*\n")
    actions = [add(repo, "knowledge", "--category", "Key Decisions", "Use UTC.", "--json").json["action"] for _ in "12"]
    assert actions == ["added", "unchanged"]


def test_a_lesson_keeps_categories_current_and_is_noted_in_the_last_session(repo):
    repo.write({"docs/sessions/a.md": "# A\n", "docs/sessions/b.md": "# B\n\n## Items Filed\n\n- one\n\n## Next\n"})
    result = add(repo, "lesson", "--category", "Stack:bash", "x" * 70)
    assert result.out == f"Recorded lessons insight under stack:bash in {LESSONS}.\n"
    assert "categories: [stack:bash]\n" in repo.read(LESSONS)
    assert f"- one\n- [lessons]: stack:bash — {'x' * 60}\n\n## Next\n" in repo.read("docs/sessions/b.md")
    assert repo.read("docs/sessions/a.md") == "# A\n"


def full_lessons(lines):
    head = f"---\nperiod: {MONTH}\ntype: lessons\ncategories:\n  - stack:go\n---\n# Lessons\n\n## stack:go\n\n"
    return f"{head}{MONTH}-01 — Old.\n" + "more\n" * (lines - 11)


@pytest.mark.parametrize(
    ("lines", "category", "suffix"),
    [(299, "stack:go", ""), (300, "stack:go", "-b"), (298, "stack:c", ""), (299, "stack:c", "-b")],
)
def test_the_cap_counts_a_header_that_grows(repo, lines, category, suffix):
    repo.write({LESSONS: full_lessons(lines)})
    assert (
        add(repo, "lesson", "--category", category, "New.", "--json").json["path"] == f"docs/lessons/{MONTH}{suffix}.md"
    )


def test_a_full_month_takes_nothing(repo):
    repo.write(
        {
            f"docs/lessons/{MONTH}{s}.md": full_lessons(300)
            for s in ("", *(f"-{c}" for c in "bcdefghijklmnopqrstuvwxyz"))
        }
    )
    before = repo.files()
    result = repo.run("add", "lesson", "--category", "stack:go", "New.")
    assert (result.code, repo.files()) == (3, before)
    assert f"full up to {MONTH}-z.md" in result.err


def test_a_solution_is_printed_as_stored(repo):
    result = add(repo, *solution(solution="```sh\nreload proxy\n```"), "--observed")
    entry = (
        "## Large uploads fail\n- **Symptoms:** HTTP 413 on staging\n- **Context:** Behind the proxy\n"
        "- **What didn't work:** Raising the limit of the app\n- **Solution:**\n  ```sh\n  reload proxy\n  ```\n"
        "- **Why it works:** The proxy refuses the body first\n"
        f"- **Verified:** [agent-observed] A 15 MB upload returns 201\n- **Date:** {today()}\n"
    )
    assert repo.read(SOLUTIONS) == f"<!-- memory-schema: v1 -->\n# Solutions\n\n{entry}"
    assert result.out == f"Recorded solution in {SOLUTIONS}.\n{entry}"


def test_the_same_cause_updates_and_another_cause_is_new(repo):
    add(repo, *solution())
    repo.edit(SOLUTIONS, today(), "2020-01-01")
    again = [*solution(title="Other", symptoms="The browser shows a reset", failed="Chunking"), "--observed", "--json"]
    assert [add(repo, *again).json["action"] for _ in "12"] == ["updated", "unchanged"]
    text = repo.read(SOLUTIONS)
    assert "staging\n  - The browser shows a reset\n" in text
    assert "app\n  - Chunking\n" in text
    assert text.endswith(f"[user-reported] A 15 MB upload returns 201\n- **Date:** {today()}\n")
    other = solution(title="Quota", solution="Buy storage", why="The bucket was full")
    assert add(repo, *other, "--json").json["action"] == "added"


def test_new_and_update_overrule_the_judgement(repo):
    add(repo, *solution())
    assert add(repo, *solution(title="Twin", symptoms="HTTP 413 in CI"), "--new", "--json").json["action"] == "added"
    assert "proxy\n  - Also in Docker\n" in add(repo, "solution", "--update", "twin", "--context", "Also in Docker").out
    assert "Did you mean `Twin`?" in repo.run("add", "solution", "--update", "Twine").err


def test_only_the_flag_makes_a_verification_observed(repo):
    assert "[user-reported] It ran" in add(repo, *solution(verified="[agent-observed] It ran")).out


def test_the_cap_of_solutions_never_refuses(repo):
    result = repo.run("add", *solution(context="line\n" * 520))
    assert result.code == 0
    assert "line-cap" in result.err


def test_a_fact_is_updated_by_its_key_and_keeps_what_was_hand_written(repo):
    add(
        repo,
        "fact",
        "--title",
        "Times: UTC",
        "--scope",
        "convention",
        "--key",
        "utc",
        "--tag",
        "time",
        "Use UTC. Always.",
    )
    path = ".rc/memory/times-utc.md"
    assert repo.read(FACTS) == "# Memory Index\n\n- [Times: UTC](times-utc.md) — convention — Use UTC.\n"
    repo.edit(path, f"created: {today()}", "created: 2020-01-01 # first").edit(FACTS, "Use UTC.", "my hook")
    add(repo, "fact", "--title", "Clocks", "--scope", "gotcha", "--key", "utc", "--tag", "a]b", "Logs too.")
    assert repo.read(path) == (
        '---\ntitle: Clocks\nscope: gotcha\nkey: utc\ntags: [time, "a]b"]\nsource: ledgerlint add\n'
        f"created: 2020-01-01 # first\nupdated: {today()}\n---\n\nLogs too.\n"
    )
    assert repo.read(FACTS).endswith("- [Times: UTC](times-utc.md) — gotcha — my hook\n")
    add(repo, "fact", "--title", "Clocks", "--scope", "gotcha", "--hook", "newer", "Logs too.")
    assert repo.read(FACTS).endswith("- [Times: UTC](times-utc.md) — gotcha — newer\n")


@pytest.mark.parametrize(("title", "name"), [("../../x", "x.md"), ("Index", "index-fact.md"), ("Время", "время.md")])
def test_a_fact_stays_in_its_folder(repo, title, name):
    add(repo, "fact", "--title", title, "--scope", "context", "Text.")
    assert set(repo.files()) == {FACTS, ".gitignore", f".rc/memory/{name}"}


@pytest.mark.parametrize(("before", "after"), [("bz", "bmz"), ("zb", "zbm")])
def test_a_new_domain_goes_by_name_only_in_a_file_that_is_in_order(repo, before, after):
    sections = (f"\n## {name}\n- [0.4] {name} fails → retry {name}  (evidence: one run)\n" for name in before)
    repo.write({LEARNINGS: "# Learnings\n" + "".join(sections)})
    add(repo, "learning", "--domain=m", "--evidence=a run", "a test needs the time -> inject it")
    assert [line[3:] for line in repo.read(LEARNINGS).split("\n") if line.startswith("## ")] == list(after)


def test_a_learning_rises_falls_and_goes(repo):
    def learn(text, *more, domain="testing"):
        return add(repo, "learning", "--domain", domain, "--evidence", "seen 9 times", text, "--json", *more).json

    learn("slow -> profile")
    learn("red -> look", domain="builds")
    entries = [learn("a test needs the clock → inject it")["entry"] for _ in range(7)]
    assert [entry[3:6] for entry in entries] == ["0.4", "0.5", "0.6", "0.7", "0.8", "0.9", "0.9"]
    assert entries[-1].endswith(f"(evidence: seen ×9 times; updated {today()}; seen 7)")
    starts = [line[:12] for line in repo.read(LEARNINGS).splitlines() if line]
    assert starts == ["# Learnings", "## builds", "- [0.4] red ", "## testing", "- [0.9] a te", "- [0.4] slow"]
    actions = [learn("A test needs the clock -> inject it", "--contradicted")["action"] for _ in range(4)]
    assert actions == ["weakened", "weakened", "weakened", "dropped"]
    assert "clock" not in repo.read(LEARNINGS)


def test_a_marker_replaces_a_placeholder_under_a_russian_heading(repo):
    repo.write({"TOOLKIT_HARVEST.md": "# H\n\n## Паттерны\n- [ ] <!-- example -->\n"})
    for category, text in [("patterns", "One"), ("pattern", "Two"), ("hooks", "Three"), ("hooks", "Three")]:
        add(repo, "marker", "--category", category, text)
    assert repo.read("TOOLKIT_HARVEST.md") == "# H\n\n## Паттерны\n- [ ] One\n- [ ] Two\n\n## Hooks\n- [ ] Three\n"


def test_a_card_ticks_its_marker_and_gains_projects(repo):
    add(repo, "marker", "--category", "snippets", "The retry helper is general")
    repo.write({"retry.py": "# Retries\ndef retry(): ...\n"})
    card = ["card", "--category", "snippets", "--title", "Retry"]
    add(repo, *card, "--when", "Calls fail", "--from", "retry.py", "--marker", "retry helper")
    assert "- [x] The retry" in repo.read("TOOLKIT_HARVEST.md")
    assert "## Implementation\n\n```python\n# Retries\ndef retry(): ...\n```\n\n## Variants" in repo.read(
        "snippets/retry.md"
    )
    assert [add(repo, *card, "--project", "billing", "--json").json["action"] for _ in "12"] == ["updated", "unchanged"]
    text = repo.read("snippets/retry.md")
    assert "## Maturity: 🔴 Alpha\n## Used in: repo, billing\n" in text
    assert "## Version: v1.1\n" in text
    assert f"| [Retry](snippets/retry.md) | 🔴 Alpha | {today()} | repo, billing |" in repo.read("TOOLKIT.md")


def test_a_card_goes_to_the_only_toolkit_and_cannot_claim_maturity(repo):
    repo.write({"kit/README.md": "# Kit\n\n## Toolkit Index\n"})
    document = "# X\n\n## Maturity: ⭐ Proven\n\n## Gotchas\n\nMind the gap.\n"
    add(repo, "card", "--category", "skills", "--title", "Gap", "--when", "Often", "--from", "-", stdin=document)
    text = repo.read("kit/skills/gap/SKILL.md")
    assert "Proven" not in text
    assert "## Gotchas\n\nMind the gap.\n\n## Changelog" in text


def test_a_new_topic_gets_an_outline_stubs_and_rows(repo):
    add(repo, "topic", "web/forms/sign-in", "--description", "A | b: #1", "--domain-description", "Our forms")
    assert repo.read("docs/memory/web/forms/sign-in.md") == (
        "---\ntype: memory\ndescription: 'A | b: #1'\n---\n\n# Sign In\n\n"
        "## Overview\n\n## Requirements\n\n## Design Decisions\n"
    )
    assert "| [sign-in](sign-in.md) | A \\| b: #1 |" in repo.read("docs/memory/web/forms/index.md")
    assert "| [forms](forms/index.md) | Our forms |" in repo.read("docs/memory/web/index.md")
    assert "| [web](web/index.md) | Topics on web |" in repo.read("docs/memory/index.md")


def test_a_document_merges_by_heading(tree):
    path = "docs/memory/api/auth.md"
    tree.write(
        {
            path: topic(
                "Sign-in", "Intro.\n\n## C#\n\nStays.\n\n## C++\n\nOld.\n\n### Inner\n\nOld.\n\n## End\n\nStays.\n"
            )
        }
    )
    document = "# Other\n\nMore intro.\n\n## c++\n\n```\n## End\n```\n\n## New\n\nAdded.\n"
    actions = [add(tree, "topic", "api/auth", "--from", "-", "--json", stdin=document).json["action"] for _ in "12"]
    assert actions == ["updated", "unchanged"]
    assert tree.read(path) == topic(
        "Sign-in",
        "Intro.\n\nMore intro.\n\n## C#\n\nStays.\n\n## c++\n\n```\n## End\n```\n\n### Inner\n\nOld.\n\n"
        "## End\n\nStays.\n\n## New\n\nAdded.\n",
    )


def test_a_document_keeps_its_own_header(tree):
    add(tree, "topic", "api/keys", "--from", "-", stdin="---\nowner: ops\ndescription: Keys\n---\n# Keys\n")
    assert tree.read("docs/memory/api/keys.md") == "---\nowner: ops\ndescription: Keys\ntype: memory\n---\n\n# Keys\n"


def test_a_loss_stops_a_topic(tree):
    before = tree.append("docs/memory/api/index.md", "| [gone](gone.md) | Only said here |\n").files()
    result = tree.run("add", "topic", "api/keys", "--description", "Keys")
    assert (result.code, tree.files()) == (2, before)
    assert "ledgerlint migrate" in result.err


def test_a_mistyped_kind_gets_a_suggestion(repo):
    result = repo.run("add", "knowlege")
    assert (result.code, "Did you mean `knowledge`?" in result.err) == (3, True)
