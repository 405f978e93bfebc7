"""Instructions, skills, decisions and plain notes: the files that belong to other tools."""

import json

import pytest

from ledgerlint.agents.table import AGENTS
from ledgerlint.settings.validation import SCHEMA

from support import PROGRAM, fake_token, fixture


def places(repo, *arguments):
    return [f"{f['rule']} {f['path']}:{f['line']}" for f in repo.findings(*arguments)]


def filler(size, letter="x"):
    """Lines of 100 characters each."""
    return (letter * 99 + "\n") * (size // 100)


def loaded(repo, *arguments):
    return {each["agent"]: each for each in repo.run("loads", "--json", *arguments).json["agents"]}


def paths_of(load):
    return [file["path"] for file in load["files"]]


@pytest.mark.parametrize(
    "path",
    [
        *("AGENTS.md", "apps/cart/CLAUDE.md", "tests/AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md"),
        *(".cursorrules", ".cursor/rules/a/money.mdc", ".windsurfrules", ".clinerules", ".clinerules/money.md"),
        *(".kiro/steering/money.md", ".claude/skills/testing/SKILL.md", "skills/shop/restock/SKILL.md"),
        *("doc/adr/0001-cents.md", "memory-bank/activeContext.md", ".serena/memories/a/b.md", "tasks/lessons.md"),
        *(".learnings/ERRORS.md", ".jules/bolt.md"),
    ],
)
def test_a_secret_stops_the_commit_and_fails_a_check_afterwards(repo, path):
    repo.commit().write({path: f"Sign in with {fake_token()}.\n"}).git("add", "-A")
    assert "secret error" in repo.rules("--staged")
    assert "secret error" in repo.commit().rules()


@pytest.mark.parametrize(
    "path",
    [
        *("tests/fixtures/app/AGENTS.md", "templates/a/CLAUDE.md", "vendor/lib/AGENTS.md", "docs/decisions/why.md"),
        *("memory-bank/chips.md", "MEMORY.md", "docs/SKILL.md", "skills/new/templates/a/SKILL.md", "tasks/todo.md"),
    ],
)
def test_copies_and_namesakes_are_left_alone(repo, path):
    assert repo.write({path: "Text.\n"}).run("check", "--format", "json").json["ledgers"] == []


@pytest.mark.parametrize("path", ["templates/CLAUDE.md", ".claude/skills/init/templates/AGENTS.md"])
def test_a_template_of_instructions_is_scanned_but_makes_no_claims(repo, path):
    repo.write({path: "See [it](gone.md), and `src/pay.py`.\n", "src/pay.py": "pay = 1\n"}).commit()
    assert repo.write({"src/pay.py": None}).commit().rules() == []
    assert repo.append(path, f"Sign in with {fake_token()}.\n").rules() == ["secret error"]


@pytest.mark.parametrize("kind", ["instructions", "skills", "decisions", "notes"])
def test_one_line_turns_a_kind_off(repo, kind):
    repo.write({**fixture(kind), "ledgerlint.toml": f'kinds.{kind} = "off"\n'})
    assert repo.run("check", "--format", "json").json["ledgers"] == []


def test_the_schema_lists_the_agents_of_the_table():
    with open(SCHEMA, encoding="utf-8") as file:
        assert json.load(file)["properties"]["agents"]["items"]["enum"] == [agent.name for agent in AGENTS]


def test_a_rule_that_is_set_applies_to_committed_text(repo):
    repo.write({"AGENTS.md": "See [it](gone.md).\n", "ledgerlint.toml": 'rules.broken-link = "error"\n'})
    assert repo.commit().rules() == ["broken-link error"]


UNTIDY = {
    "AGENTS.md": "See [the guide](gone.md).\n" + filler(40_000),
    ".claude/skills/a/SKILL.md": "---\nname: a\ndescription: Two steps: count, order\n---\n",
}


@pytest.mark.parametrize("settings", ["", "strict = true\n"])
def test_committed_text_fails_no_check_even_a_strict_one(repo, settings):
    result = repo.write({**UNTIDY, "ledgerlint.toml": settings}).commit().run("check")
    assert (result.code, result.out.count("[warning]")) == (0, 3)
    assert ("all-text" in result.out) == ("strict" in settings)
    assert repo.edit("AGENTS.md", "See", "Read [this](lost.md). See").run("check").code == bool(settings)


@pytest.mark.parametrize("settings", ['strict = true\nkinds.instructions = "all-text"', 'rules.load-cap = "error"'])
def test_a_setting_made_for_these_files_judges_committed_text(repo, settings):
    assert repo.write({**UNTIDY, "ledgerlint.toml": settings}).commit().run("check").code == 1


def test_a_safe_fix_only_quotes_a_header_and_redacts(repo):
    repo.write({"guide.md": "# Guide\n", "AGENTS.md": "See [it](guide.md).\n", "skills/b/SKILL.md": "No header.\n"})
    repo.write({"skills/a/SKILL.md": "---\ndescription: Two steps: count\n---\n"}).commit()
    repo.git("mv", "guide.md", "manual.md")
    before = repo.files()
    repo.run("migrate")
    repo.fix()
    assert repo.files() == before | {"skills/a/SKILL.md": b'---\ndescription: "Two steps: count"\n---\n'}


def test_codex_spends_its_bytes_from_the_root_down(repo):
    nested = filler(2_700) + "é" * 34 + "\n## Refunds\n\n## Gifts\n"
    repo.write({"AGENTS.md": filler(30_000), "cart/AGENTS.md": nested, "cart/tax/AGENTS.md": "Round down.\n"})
    (finding,) = repo.write({"till/AGENTS.md": filler(2_700)}).findings()
    assert (finding["path"], finding["line"], finding["column"]) == ("cart/AGENTS.md", 28, 35)
    assert finding["message"] == (
        "Codex loads 32,768 bytes in all, 30,000 of them from AGENTS.md, so it drops the 22 from here to the end, "
        'with "Refunds", "Gifts", and all of cart/tax/AGENTS.md'
    )
    assert repo.write({"ledgerlint.toml": 'agents = ["claude"]\n'}).findings() == []


def test_a_commit_that_grows_the_root_is_told_of_the_cut_below(repo):
    repo.write({"AGENTS.md": filler(20_000), "cart/AGENTS.md": filler(12_000)}).commit()
    repo.append("AGENTS.md", filler(1_000)).git("add", "-A")
    assert places(repo, "--staged") == ["load-cap cart/AGENTS.md:118"]
    repo.commit().edit("AGENTS.md", "xx", "yy").git("add", "-A")
    assert places(repo, "--staged") == []


def test_an_override_takes_the_place_of_its_sibling(repo):
    repo.write({"AGENTS.md": filler(40_000), "AGENTS.override.md": "Be brief.\n"})
    assert (places(repo), paths_of(loaded(repo)["codex"])) == ([], ["AGENTS.override.md"])


@pytest.mark.parametrize(("letter", "found"), [("é", []), ("🙂", ["load-cap .windsurfrules:61"])])
def test_windsurf_counts_code_units_and_not_bytes(repo, letter, found):
    assert places(repo.write({".windsurfrules": filler(12_000, letter)})) == found


def test_openclaw_cuts_the_middle(repo):
    repo.write({"SOUL.md": "Be brief.\n", "MEMORY.md": filler(16_000) + "## Seeds\n" + filler(9_000) + "## Tools\n"})
    (finding,) = repo.findings()
    assert finding["line"] == 151
    assert finding["message"].endswith('from here to line 202, with "Seeds"')


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("@docs/gone.md", "leads nowhere"),
        ("Read @docs/style.md.", None),
        ("@./missing", "leads nowhere"),
        ("@CLAUDE.md", "leads back"),
        ("@docs/style.md#prices and **@docs/style.md**", None),
        ("@docs/two\\ words.md", None),
        ("Ask @maria about @types/node, `@docs/gone.md` and a@gone.md", None),
        ("@~/.claude/own.md @/etc/notes.md @../outside.md @private.md", None),
        ("```\n@docs/gone.md\n```\n<!-- @docs/gone.md -->", None),
    ],
)
def test_imports(repo, text, said):
    repo.write({"CLAUDE.md": text, "docs/style.md": "Cents.\n", "docs/two words.md": "", ".gitignore": "private.md\n"})
    assert [said in finding["message"] for finding in repo.findings()] == ([True] if said else [])


@pytest.mark.parametrize(("start", "last"), [("CLAUDE.md", "4.md"), ("GEMINI.md", "5.md")])
def test_an_import_that_is_too_deep_is_reported_where_it_stands(repo, start, last):
    repo.write({start: "@./1.md\n", "7.md": "", **{f"{n}.md": f"@./{n + 1}.md\n" for n in range(1, 7)}})
    assert places(repo) == [f"broken-import {last}:1"]


def test_an_imported_file_is_checked_for_what_harms_any_text_and_never_fixed(repo):
    files = {"CLAUDE.md": "@docs/setup.md @app.json\n", "docs/setup.md": f"[Gone](gone.md) {fake_token()}\n"}
    before = repo.write({**files, "app.json": f'{{"token": "{fake_token(2)}"}}\n'}).files()
    assert places(repo) == ["secret app.json:1", "secret docs/setup.md:1"]
    repo.fix()
    assert repo.files() == before


def test_a_comment_silences_the_rule_of_a_ledger_that_does_not_own_the_file(repo):
    index = "- Quotes last a day.\n\n@gone.md <!-- ledgerlint: ignore broken-import -->\n"
    assert places(repo.write({"CLAUDE.md": "@.claude/memory/MEMORY.md\n", ".claude/memory/MEMORY.md": index})) == []


@pytest.mark.parametrize(
    ("path", "header", "rule"),
    [
        (".cursor/rules/a.mdc", "---\nglobs: *.ts, *.tsx\nalwaysApply: false\n---\n", None),
        (".cursor/rules/a.mdc", "---\ndescription:\nglobs:\nalwaysApply: false\n---\n", None),
        (".cursor/rules/a.mdc", "", "not-loaded"),
        (".cursor/rules/a.mdc", "---\npaths: src/**\n---\n", "not-loaded"),
        (".cursor/rules/README.md", "", None),
        (".claude/rules/a.md", "", None),
        (".claude/rules/a.md", '---\npaths:\n  - "src/**"\n---\n', None),
        (".claude/rules/a.md", "---\npaths:\n  - **/*.ts\n---\n", "always-loaded"),
        (".claude/rules/a.md", "---\nglobs: [src/**]\n---\n", "always-loaded"),
        (".claude/rules/a.mdc", "", "not-loaded"),
        (".github/instructions/a.md", '---\napplyTo: "**"\n---\n', "not-loaded"),
        (".github/instructions/a.instructions.md", "", None),
        (".github/instructions/a.instructions.md", "---\napplyTo: '**/*.ts,**/*.tsx'\n---\n", None),
        (".windsurf/rules/a.md", "---\ntrigger: glob\n---\n", "not-loaded"),
        (".windsurf/rules/a.md", "---\ntrigger: always\n---\n", "not-loaded"),
        (".windsurf/rules/a.md", "---\ntrigger: glob\nglobs: *.ts\n---\n", None),
        (".clinerules/a.md", "---\npaths: src/**\n---\n", "always-loaded"),
        (".clinerules/a.md", "---\npaths: []\n---\n", None),
        (".kiro/steering/a.md", "\n---\ninclusion: manual\n---\n", "always-loaded"),
        (".kiro/steering/a.md", "---\ninclusion: fileMatch\n---\n", "not-loaded"),
        ("skills/a/SKILL.md", "---\nname: a\n---\n", "not-loaded"),
        ("skills/a/SKILL.md", f"---\ndescription: {'long ' * 210}\n---\n", "not-loaded"),
        ("skills/a/SKILL.md", "---\nname: Other\ndescription: Counts\nmodel: any\n---\n", None),
    ],
)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_header_is_read_as_its_agent_reads_it(repo, path, header, rule, saved):
    repo.write({path: saved(f"{header}Prices are in cents.\n")})
    assert [finding["rule"] for finding in repo.findings()] == ([rule] if rule else [])


SHARED = "# Shop\n\nPrices are in cents, and the till is counted twice.\n"


@pytest.mark.parametrize(
    ("claude", "agents", "is_hidden"),
    [
        ("Be brief.\n", SHARED, True),
        ("@AGENTS.md\n", SHARED, False),
        ("Read [the guide](AGENTS.md).\n", SHARED, False),
        (SHARED.replace("Shop", "For Claude"), SHARED, False),
        (SHARED, "See CLAUDE.md.\n", False),
    ],
)
def test_a_claude_md_hides_its_sibling(repo, claude, agents, is_hidden):
    assert places(repo.write({"CLAUDE.md": claude, "AGENTS.md": agents})) == ["not-loaded CLAUDE.md:1"] * is_hidden


@pytest.mark.parametrize(("folder", "is_hidden"), [("cart", True), ("assets", False), ("src/resources/init", False)])
def test_an_agents_md_that_is_shipped_to_users_is_not_meant_to_be_loaded(repo, folder, is_hidden):
    repo.write({"CLAUDE.md": "Be brief.\n", f"{folder}/AGENTS.md": SHARED})
    assert places(repo) == ["not-loaded CLAUDE.md:1"] * is_hidden
    assert places(repo.write({f"{folder}/CLAUDE.md": "Be kind.\n"})) == [f"not-loaded {folder}/CLAUDE.md:1"] * is_hidden
    assert "secret error" in repo.append(f"{folder}/AGENTS.md", f"Sign in with {fake_token()}.\n").rules()


SKILL = "---\nname: deploy\ndescription: Deploys when asked\n---\nRun the script.\n"


@pytest.mark.parametrize("path", [".claude/skills/deploy.md", "apps/cart/.claude/skills/deploy/skill.md"])
def test_a_skill_that_claude_code_misses_by_its_name(repo, path):
    assert places(repo.write({path: SKILL}).commit()) == [f"not-loaded {path}:1"]
    assert places(repo.write({"ledgerlint.toml": 'agents = ["codex"]\n'})) == []
    assert places(repo.write({"ledgerlint.toml": None, "CLAUDE.md": "Hello.\n"}).commit()) != []
    assert places(repo.append("CLAUDE.md", f"Read {path} first.\n")) == []


def test_other_files_among_skills_are_not_taken_for_misnamed_ones(repo):
    files = ("skills/deploy.md", ".claude/skills/a/SKILL.md", ".claude/skills/a/more.md", ".claude/skills/a/b/skill.md")
    assert places(repo.write({**dict.fromkeys(files, SKILL), ".claude/skills/README.md": "# Ours\n"})) == []


def test_a_linked_claude_md_is_the_same_file(repo):
    repo.write({"AGENTS.md": "Count the [till](gone.md).\n"})
    (repo / "CLAUDE.md").symlink_to("AGENTS.md")
    assert places(repo.commit()) == ["broken-link AGENTS.md:1"]
    assert [hit["path"] for hit in repo.run("search", "--json", "till").json["results"]] == ["AGENTS.md"]
    assert paths_of(loaded(repo)["claude"]) == ["CLAUDE.md"]


@pytest.mark.parametrize(
    ("name", "text", "rule"),
    [
        ("0002-queue.md", "", "decision-number"),
        ("ADR-002-queue.md", "", "decision-number"),
        ("0002-store-cents.de.md", "", None),
        ("0002-addendum.md", "", None),
        ("old/0002-queue.md", "", None),
        ("0003-a.md", "Superceded by [4. Later](0004-later.md)", "superseded-by"),
        ("0003-a.md", "---\nstatus: superseded by ADR-0009\n---\n", "superseded-by"),
        ("0003-a.md", "Superseded by 0002, and by [the code](../../src/gone.py).", None),
        ("0003-a.md", "Status: proposed | accepted | superseded by ADR-0123", None),
        ("0003-a.md", "Superseded by 3 smaller records.", None),
    ],
)
def test_decisions(repo, name, text, rule):
    repo.write(fixture("decisions")).commit().write({f"docs/adr/{name}": text})
    assert places(repo) == ([f"{rule} docs/adr/{name}:{1 + text.startswith('-')}"] if rule else [])


def test_decisions_are_found_where_adr_dir_points_and_checked_in_a_declared_ledger(repo):
    repo.write({".adr-dir": "design/why\n", "design/why/0001-a.md": "A\n", "design/why/0001-b.md": "B\n"})
    assert places(repo) == ["decision-number design/why/0001-b.md:1"]
    repo.write({"ledgerlint.toml": '[[ledger]]\nname = "why"\nfiles = "design/why/*.md"\n'})
    assert places(repo) == ["decision-number design/why/0001-b.md:1"]


def test_serenas_memories_cite_each_other(repo):
    text = "See `mem:till/count` and `mem:till/gone`.\n\nCite one like this, e.g. `mem:some/name`.\n"
    repo.write({".serena/memories/core.md": text, ".serena/memories/till/count.md": "Twice.\n"})
    assert [finding["message"] for finding in repo.findings()] == ['there is no memory "till/gone"']


@pytest.mark.parametrize("path", ["tasks/lessons.md", ".learnings/ERRORS.md", ".jules/bolt.md"])
@pytest.mark.parametrize("entry", ["\n## {0}\n\n**Status**: open\n\n{0} are slow.\n", "- {0} are slow.\n"])
def test_entries_that_two_branches_append_are_both_kept(repo, path, entry):
    start = "# Lessons\n\n- Count twice.\n"
    assert repo.write({path: start}).commit().spawn(PROGRAM, "install").code == 0
    repo.git("switch", "-qc", "side")
    repo.append(path, entry.format("Refunds")).commit().git("switch", "-q", "main")
    repo.append(path, entry.format("Gifts")).commit().git("merge", "-q", "--no-edit", "side")
    assert repo.read(path) == start + entry.format("Gifts") + entry.format("Refunds")


def test_loads_lists_files_imports_and_matching_rules_in_order(repo):
    repo.write({"CLAUDE.md": "@AGENTS.md\n\n<!-- " + "x" * 400 + " -->\n", "AGENTS.md": filler(400)})
    repo.write(
        {".claude/rules/tax.md": '---\npaths: ["cart/**/*.{py,ts}"]\n---\n', "cart/CLAUDE.md": "", "cart/a.py": ""}
    )
    assert paths_of(loaded(repo)["claude"]) == ["CLAUDE.md", "AGENTS.md"]
    assert [file["tokens"] for file in loaded(repo)["claude"]["files"]] == [3, 100]
    here = loaded(repo, "cart/a.py", "--agent", "claude")
    assert paths_of(here["claude"]) == ["CLAUDE.md", "AGENTS.md", ".claude/rules/tax.md", "cart/CLAUDE.md"]
    assert (list(here), list(loaded(repo))) == (["claude"], ["claude", "codex"])
    assert "Did you mean `codex`?" in repo.run("loads", "--agent", "codx").err


def test_loads_shows_the_cut_and_no_secret(repo):
    repo.write({"AGENTS.md": filler(32_800) + f"## Refunds\n\n## Use {fake_token()}\n"})
    cut = loaded(repo)["codex"]["files"][0]["cut"]
    assert (cut["line"], cut["end_line"], cut["headings"][0]) == (328, 331, "Refunds")
    text = repo.run("loads").out
    assert "Cut: lines 328 to 331" in text
    assert fake_token() not in text
