import re

import pytest

from support import fixture

FILE, INDEX = "docs/knowledge/2026-02.md", "docs/knowledge/INDEX.md"
HEAD = (
    "---\nproject: Tills\nperiod: 2026-02\ntype: knowledge\n---\n\n# Project Knowledge — 2026-02\n\n## Known Gotchas\n"
)


def knowledge(count, first=0):
    """9 lines, and 2 an entry. The newest is on top."""
    numbers = reversed(range(first, first + count))
    return HEAD + "".join(f"\n2026-02-{1 + n * 28 // (first + count):02} — Insight {n}.\n" for n in numbers)


def insights(repo):
    return sorted(int(n) for data in repo.files().values() for n in re.findall(rb"Insight (\d+)\.", data))


@pytest.fixture
def monthly(repo):
    return repo.write(fixture("monthly")).commit()


@pytest.mark.parametrize(("count", "over"), [(145, False), (146, False), (147, True)])
def test_the_entry_that_crosses_the_line_may_stay(monthly, count, over):
    assert monthly.write({FILE: knowledge(count)}).rules() == ["line-cap error"] * over


def test_one_long_last_entry_may_go_far_over(monthly):
    text = knowledge(140) + "\n## Key Decisions\n\n2026-02-28 — Long.\n" + "more\n" * 90
    assert monthly.write({FILE: text}).rules() == []


@pytest.mark.parametrize(("count", "names"), [(196, ["-b"]), (400, ["-b", "-c"])])
def test_overflow_holds_each_entry_once(monthly, count, names):
    index = monthly.read(INDEX)
    monthly.write({FILE: knowledge(count)}).fix()
    assert monthly.rules() == []
    assert insights(monthly) == list(range(count))
    assert sorted(p for p in monthly.files() if "2026-02-" in p) == [f"docs/knowledge/2026-02{n}.md" for n in names]
    assert f"## Known Gotchas\n\n2026-02-28 — Insight {count - 1}." in monthly.read(
        f"docs/knowledge/2026-02{names[-1]}.md"
    )
    assert monthly.read(FILE) == knowledge(count)[: len(HEAD)] + knowledge(count).split("Insight 145.\n")[1]
    assert monthly.read(INDEX) == index


def test_lessons_and_sections_overflow_under_their_headings(monthly):
    lessons = "docs/lessons/2026-02.md"
    monthly.append(lessons, "\n## stack:go\n" + "".join(f"\n### Insight {n}.\n\nText {n}.\n" for n in range(90))).fix()
    assert (monthly.rules(), insights(monthly)) == ([], list(range(90)))
    overflow = monthly.read("docs/lessons/2026-02-b.md")
    assert "stack:go" in overflow.split("---")[1]
    assert "Text 88.\n\n### Insight 89.\n\nText 89.\n" in overflow


def test_an_entry_that_the_overflow_file_has_already_ends_up_there_once(monthly):
    copy = HEAD + "\n2026-02-28 — Insight 149.\n"
    monthly.write({FILE: knowledge(150), "docs/knowledge/2026-02-b.md": copy}).fix()
    assert (monthly.rules(), insights(monthly)) == ([], list(range(150)))


def test_an_entry_of_an_earlier_month_too_does_not_overflow_twice(monthly):
    copy = HEAD + "\n2026-02-28 — Insight 149.\n"
    monthly.write({"docs/knowledge/2026-01.md": copy.replace("2026-02", "2026-01")})
    monthly.write({FILE: knowledge(150), "docs/knowledge/2026-02-b.md": copy}).fix()
    assert monthly.read("docs/knowledge/2026-02-b.md").count("Insight 149.") <= 1
    assert "Insight 149." not in monthly.read(FILE)


def test_an_underlined_heading_overflows_as_it_is(monthly):
    heading = "Key Decisions\n-------------\n"
    monthly.write({FILE: knowledge(150).replace("## Known Gotchas\n", heading)}).fix()
    assert (monthly.rules(), insights(monthly)) == ([], list(range(150)))


@pytest.mark.parametrize("old", ["", " []", " ~", " null", ' ""'])
def test_empty_categories_gain_a_new_tag(repo, old):
    path = repo.run("add", "lesson", "--category", "stack:go", "First.", "--json").json["path"]
    assert repo.edit(path, " [stack:go]", old).run("add", "lesson", "--category", "stack:go", "Second.").code == 0
    assert "categories: [stack:go]\n" in repo.read(path)


def test_when_z_is_full_nothing_is_written(monthly):
    files = monthly.write({"docs/knowledge/2026-02-z.md": knowledge(200)}).files()
    result = monthly.fix()
    assert (result.code, monthly.files()) == (1, files)
    assert "full up to 2026-02-z.md" in result.out


def test_the_index_gets_new_months_and_keeps_notes(monthly):
    before = monthly.read(INDEX)
    monthly.write({"docs/knowledge/2026-03.md": HEAD.replace("2026-02", "2026-03")}).fix()
    row = "| 2026-03 | [2026-03.md](2026-03.md) | Knowledge for this month |\n"
    assert monthly.read(INDEX) == before.replace("rounding |\n", "rounding |\n" + row).replace(
        "ge/2026-02", "ge/2026-03"
    )


def test_a_hand_kept_index_has_only_its_pointers_renewed(monthly):
    text = (
        "# Docs\n\n| Doc | Path |\n|---|---|\n| A | b |\n\nLatest knowledge: `(none)`\nLatest lessons: see the folder\n"
    )
    monthly.write({INDEX: text}).fix()
    assert monthly.read(INDEX) == text.replace("(none)", FILE)


def test_an_index_with_no_table_of_months_and_no_pointer_is_left_alone(monthly):
    assert monthly.write({INDEX: "# Docs\n\n- `docs/knowledge/2026-02.md`, February\n"}).rules() == []


def test_the_notes_of_a_month_that_is_gone_are_not_dropped(monthly):
    assert monthly.write({FILE: None}).fix().code == 2
    assert monthly.run("migrate").code == monthly.run("check").code == 0
    assert "- 2026-02 — Printers and rounding" in monthly.read(INDEX)


def test_a_missing_header_is_derived(monthly):
    monthly.write({".silver-bullet.json": '{"project": {"name": "Till: two"}}', FILE: "# Notes\n"}).fix()
    assert monthly.read(FILE) == '---\nproject: "Till: two"\nperiod: 2026-02\ntype: knowledge\n---\n# Notes\n'


@pytest.mark.parametrize(
    "opening",
    [
        "2026-02-10 - ",
        "2026-02-10 -- ",
        "2026-02-10—",
        "2026-02-10: ",
        "2026/2/10 — ",
        "10 Feb 2026 — ",
        "10.02.2026 – ",
    ],
)
def test_other_spellings_are_read_and_mended(monthly, opening):
    before = monthly.read(FILE)
    assert set(monthly.edit(FILE, "2026-02-10 — ", opening).rules()) == {"entry-shape warning"}
    monthly.fix()
    assert monthly.read(FILE) == before


@pytest.mark.parametrize(
    ("opening", "cause"),
    [("02/10/2026 — ", "day first or month first"), ("2026-02-30 — ", "not a real date"), ("", "no date")],
)
def test_an_opening_that_cannot_be_read_says_why(monthly, opening, cause):
    (finding,) = monthly.edit(FILE, "2026-02-10 — ", opening).findings()
    assert (finding["rule"], finding["severity"], finding["line"]) == ("entry-shape", "error", 22)
    assert cause in finding["message"]


def test_a_copy_in_an_earlier_file_is_the_new_one(monthly):
    entry = "\n2026-02-25 — Drawers open twice.\n"
    monthly.write({"docs/knowledge/2026-02-b.md": HEAD + entry}).commit().append(FILE, entry)
    assert [(f["path"], f["severity"]) for f in monthly.findings()] == [(FILE, "error")]
