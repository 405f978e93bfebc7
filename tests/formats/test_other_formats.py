"""Solutions, facts, the toolkit, Claude Code's memory, OKF, solution docs and declared ledgers."""

import pytest

from support import Repo, fixture

SOLUTIONS = ".ai/memory/SOLUTIONS.md"
FACT, FACTS, LEARNINGS = (f".rc/memory/{name}.md" for name in ("cents", "INDEX", "LEARNINGS"))
CARD = "patterns/day-closing.md"
MEMORY = ".claude/memory/MEMORY.md"
SALES = "catalog/tables/sales.md"
DOC = "docs/solutions/printing/lost-accents.md"


@pytest.mark.parametrize(
    ("kind", "path", "old", "new", "expected"),
    [
        ("solutions", SOLUTIONS, "- **Context:** the serial receipt printer\n", "", "entry-shape error"),
        ("solutions", SOLUTIONS, "[agent-observed] ", "", "entry-shape error"),
        ("solutions", SOLUTIONS, "a test receipt shows the accent", "should work now", "entry-shape error"),
        ("solutions", SOLUTIONS, "**Why it works:**", "**why it Works**:", "entry-shape warning"),
        ("solutions", SOLUTIONS, "didn't", "didn’t", None),
        ("solutions", SOLUTIONS, "`caf?` on paper, `café` on the screen", "build issues", "vague-symptoms warning"),
        ("solutions", SOLUTIONS, "`caf?` on paper, `café` on the screen", "ECONNRESET", None),
        ("solutions", SOLUTIONS, "# Solutions\n", "# Solutions\n" + "\n" * 238, None),
        ("solutions", SOLUTIONS, "# Solutions\n", "# Solutions\n" + "\n" * 239, "line-cap warning"),
        ("solutions", SOLUTIONS, "# Solutions\n", "# Solutions\n" + "\n" * 489, "line-cap error"),
        ("solutions", ".ai/memory/LESSONS.md", "- **Count:** 2\n", "", "entry-shape error"),
        ("solutions", ".ai/memory/HANDOFF.md", "## Plan", "## Ideas", "entry-shape error"),
        ("facts", FACT, "price-unit", "Price Unit", "frontmatter-field error"),
        ("facts", FACT, "updated: 2026-02-10", "updated: 2026-01-10", "frontmatter-field error"),
        ("facts", FACT, "updated: 2026-02-10", "updated: 2026-13-45", "frontmatter-field error"),
        ("facts", FACT, "[money]", "money", "frontmatter-field error"),
        ("facts", FACT, "summed.\n", "summed.\n\nTraceback (most recent call last):\n", "bulk-paste error"),
        ("facts", FACTS, "— decision —", "- decision —", "entry-shape warning"),
        ("facts", FACTS, "— decision —", "—", "entry-shape error"),
        ("facts", LEARNINGS, "[0.7]", "[0.95]", "entry-shape error"),
        ("facts", LEARNINGS, "short → feed", "short -> feed", "entry-shape warning"),
        ("facts", LEARNINGS, "  (evidence: one report)", "", "entry-shape error"),
        ("facts", LEARNINGS, "[0.4]", "[0.8]", "entry-order warning"),
        ("toolkit", CARD, "Records must be frozen once a day.\n", "<!-- when? -->\n", "card-gate error"),
        ("toolkit", CARD, "Close by shift instead.\n", "", "card-gate warning"),
        ("toolkit", CARD, "Close by shift", "In Kiosk, close by shift", "portability error"),
        ("toolkit", CARD, "def close(day):", "def close(day)", "card-code error"),
        (
            "toolkit",
            CARD,
            "python\ndef close(day):\n    return sorted(day)",
            "sh\nif true; then touch ran",
            "card-code error",
        ),
        ("toolkit", CARD, "python\ndef close(day):\n    return sorted(day)", "sh\ntouch ran <file>", None),
        ("toolkit", CARD, "python\ndef close(day):\n    return sorted(day)", 'json\n{"a": {{N}}}', None),
        ("toolkit", CARD, "instead.", "instead. Review by: 2020-01-01", "review-date warning"),
        ("claude-memory", ".claude/memory/printer.md", "reference", "note", "frontmatter-field error"),
        ("claude-memory", MEMORY, "# Memory\n", "# Memory\n" + "漢" * 10_000, None),
        ("claude-memory", MEMORY, "# Memory\n", "# Memory\n" + "🙂" * 13_000, "line-cap error"),
        ("claude-memory", MEMORY, "# Memory\n", "# Memory\n" + "\n" * 180, "line-cap warning"),
        ("okf", SALES, "type: Table", "type:", "frontmatter-field error"),
        ("okf", SALES, "2999-01-01T00:00:00Z", "2020-01-01", "review-date warning"),
        ("okf", SALES, "2999", "2020", "review-date warning"),
        ("okf", SALES, "/index.md", "/gone.md", "broken-link warning"),
        ("okf", "catalog/log.md", "2026-01-05", "2026-03-05", "entry-order warning"),
        ("solution-docs", DOC, "root_cause: wrong code page\n", "", "frontmatter-field error"),
        ("solution-docs", DOC, "integration_issue", "convention", None),
        ("solution-docs", DOC, "[printer, encoding]", "[a, b, c, d, e, f, g, h, i]", "frontmatter-field error"),
    ],
)
def test_one_edit_gives_one_finding(repo, kind, path, old, new, expected):
    repo.write(fixture(kind)).commit().edit(path, old, new)
    assert repo.rules() == [expected] * bool(expected)
    assert "ran" not in repo.files()


def test_an_unknown_schema_is_reported_and_never_written(repo):
    repo.write(fixture("solutions")).edit(SOLUTIONS, "v1", "v2").append(SOLUTIONS, "<!-- ledgerlint: ignore x -->\n")
    files = repo.edit(SOLUTIONS, "**Date:**", "**date:**").files()
    assert (repo.fix().code, repo.rules(), repo.files()) == (1, ["frontmatter-field error"], files)


def test_the_same_symptoms_with_another_cause_are_a_new_solution(repo):
    entry = "\n## Again" + fixture("solutions")[SOLUTIONS].partition("question marks")[2]
    assert repo.write(fixture("solutions")).append(SOLUTIONS, entry).rules() == ["duplicate-entry error"]
    repo.edit(SOLUTIONS, "select code page 858 before each job", "replace the cable")
    assert repo.edit(SOLUTIONS, "the printer forgets its code page when idle", "one wire was broken").rules() == []


@pytest.fixture
def facts(repo):
    return repo.write(fixture("facts")).commit()


def test_new_facts_are_appended_in_order_of_creation(facts):
    text, before = facts.read(FACT).replace("key: price-unit\n", ""), facts.read(FACTS)
    for name, day in (("a", "05"), ("b", "03")):
        body = text.replace("02-01", f"02-{day}").split("Every")[0] + f"Fact *{name}* is short. More. **Why:** so.\n"
        facts.write({f".rc/memory/{name}.md": body})
    facts.fix()
    lines = [f"- [Prices are in cents]({name}.md) — decision — Fact {name} is short.\n" for name in "ba"]
    assert facts.read(FACTS) == before + "".join(lines)


def test_a_line_follows_its_fact_and_keeps_its_hook(facts):
    facts.git("mv", FACT, ".rc/memory/money.md")
    facts.edit(".rc/memory/money.md", "scope: decision", "scope: convention").fix()
    assert facts.read(FACTS).endswith("- [Cents everywhere](money.md) — convention — never store a fraction\n")
    facts.commit().write({".rc/memory/money.md": None}).commit().fix()
    assert facts.read(FACTS) == "# Memory Index\n\n"


def test_a_line_whose_file_never_was_becomes_prose(facts):
    assert facts.append(FACTS, "- [Idea](idea.md) — context — only said here\n").fix().code == 2
    assert facts.run("migrate").code == 0
    assert facts.read(FACTS).endswith("fraction\n- No file: Idea (idea.md) — context — only said here\n")
    assert facts.rules() == []


def test_a_pasted_body_and_a_repeated_key(facts):
    facts.append(FACTS, "\nEvery price is a whole number of cents. The café menu converts on display.\n")
    assert facts.rules() == ["entry-shape error"]
    facts.write({".rc/memory/b.md": facts.read(FACT).split("Every")[0] + "**Why:** other.\n"})
    assert "price-unit" in facts.findings(rule="duplicate-entry")[0]["message"]


def test_migrate_gives_a_bare_fact_its_header(facts):
    body = "Just the text.\n\n**Why:** so.\n"
    assert facts.write({FACT: body}).run("migrate").code == 0
    assert facts.read(FACT) == (
        "---\ntitle: Cents everywhere\nscope: decision\ntags: []\nsource: unrecorded\n"
        f"created: 2026-03-01\nupdated: 2026-03-01\n---\n{body}"
    )


def test_observations_are_a_warning_only_once_tracked(facts):
    assert facts.write({".rc/memory/observations.jsonl": "{}\n"}).rules() == []
    assert facts.commit().rules() == ["scratch-file warning"]


@pytest.fixture
def toolkit(repo):
    return repo.write(fixture("toolkit")).commit()


def test_the_toolkit_index_is_generated_from_cards(toolkit):
    before, card = toolkit.read("TOOLKIT.md"), toolkit.read(CARD)
    toolkit.write(
        {"skills/close/SKILL.md": card.replace("Pattern: Day", "Skill: Till"), "hooks/notes.md": "Not ours.\n"}
    )
    toolkit.edit(CARD, "🟡 Beta", "alpha").fix()
    table = (
        "### Skills\n\n| Skill | Maturity | Last Updated | Source |\n|-------|----------|--------------|--------|\n"
        "| [Till Closing](skills/close/SKILL.md) | 🟡 Beta | 2026-02-20 | tills, kiosk |\n\nLast harvest"
    )
    assert toolkit.read("TOOLKIT.md") == before.replace("🟡 Beta", "🔴 Alpha").replace("Last harvest", table)
    assert toolkit.rules() == []


def test_a_row_without_a_card_is_a_loss_unless_git_saw_it_go(toolkit):
    toolkit.edit("TOOLKIT.md", "kiosk |\n", "kiosk |\n| Outbox | 🔴 Alpha | 2026-01-01 | shop |\n")
    assert toolkit.fix().code == 2
    assert toolkit.run("migrate").code == 0
    assert toolkit.write({CARD: None}).fix().code == 0
    assert "Day Closing" not in toolkit.read("TOOLKIT.md")
    assert "- Outbox — Maturity: 🔴 Alpha — Last Updated: 2026-01-01 — Source: shop" in toolkit.read("TOOLKIT.md")


def test_a_card_that_two_tables_list_keeps_both_rows(toolkit):
    table = toolkit.read("TOOLKIT.md").partition("### Patterns")[2].partition("Last harvest")[0]
    files = toolkit.edit("TOOLKIT.md", "Last harvest", f"### Patterns we like{table}Last harvest").files()
    assert (toolkit.fix().code, toolkit.rules(), toolkit.files()) == (1, ["duplicate-entry error"], files)


def test_a_toolkit_index_is_not_started_in_an_open_code_block(toolkit):
    files = toolkit.write({"TOOLKIT.md": "```\nopen\n", "ledgerlint.toml": 'paths.toolkit = ["."]'}).files()
    result = toolkit.fix()
    assert (result.code, "never closed" in result.out, toolkit.files()) == (1, True, files)


def test_claude_memory_outside_any_repository(tmp_path):
    home = Repo(tmp_path, git=False).write(fixture("claude-memory"))
    home.edit(MEMORY, "## How we work\n", "## How we work\n" + "\n" * 195)
    result = home.run("check", tmp_path / ".claude/memory")
    assert result.code == 1
    assert 'drops 1 entry: "Printer"' in result.out


def test_a_project_with_its_own_memory_file_is_no_ledger(repo):
    assert "No ledger found" in repo.write({"MEMORY.md": "# Notes\n", "CHANGELOG.md": "# Log\n"}).run("check").out


def test_a_bundle_that_declares_nothing_is_named_in_the_settings(repo):
    repo.write(fixture("okf")).write({"catalog/index.md": "# Tables\n", SALES: "# Sales\n"})
    assert repo.rules() == []
    assert repo.write({"ledgerlint.toml": 'paths.okf = ["./catalog/"]'}).rules() == ["frontmatter-missing error"]


def toolkit_in_claude_md(repo, settings):
    files = fixture("toolkit")
    files["CLAUDE.md"] = files.pop("TOOLKIT.md")
    repo.write({**files, "ledgerlint.toml": settings}).commit()
    return repo.write({"patterns/day-opening.md": files["patterns/day-closing.md"].replace("losing", "opening")})


def test_a_toolkit_index_in_an_excluded_file_is_left_alone(repo):
    before = toolkit_in_claude_md(repo, 'exclude = ["CLAUDE.md"]').files()
    assert (repo.fix().code, repo.files()) == (0, before)


def test_a_toolkit_index_is_kept_in_a_file_of_another_ledger(repo):
    toolkit_in_claude_md(repo, '[[ledger]]\nname = "agents"\nfiles = "CLAUDE.md"').fix()
    assert "(patterns/day-opening.md)" in repo.read("CLAUDE.md")


def test_a_conflict_in_the_facts_index_is_resolved_without_a_final_line_feed(repo):
    files = fixture("facts")
    ours, theirs = (f"- [{name}]({name}.md) — decision — about {name}\n" for name in ("tax", "tips"))
    conflict = f"<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs\n"
    repo.write({**files, FACTS: files[FACTS].replace("- [", f"{conflict}- [").rstrip()})
    repo.write({f".rc/memory/{name}.md": files[FACT] for name in ("tax", "tips")}).run("fix")
    assert ours + theirs in repo.read(FACTS)
