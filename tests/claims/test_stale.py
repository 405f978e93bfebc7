"""Notes that the code has made false: names, commands and paths."""

import json
import re

import pytest

from support import PROGRAM, Repo, fake_token, topic

NOTE = "AGENTS.md"


def stale(repo, *arguments):
    return [f["message"] for f in repo.findings(*arguments) if f["rule"].startswith("stale-")]


def changed(repo, note, before, after):
    """A note beside some source, and then a commit that changes the source."""
    repo.write({NOTE: f"# Shop\n\n{note}\n", "main.c": "int main(void) { return 0; }\n", **before}).commit("Start")
    return repo.write(after).commit("Tidy up", "2026-03-02")


DEFINITIONS = [
    ("pay.py", "def {}(order):\n    pass\n", "settle_refund", "pay_back"),
    ("pay.py", "async def {}(order):\n    pass\n", "settle", "repay"),
    ("pay.py", "class {}(Base):\n    pass\n", "Refund", "Repayment"),
    ("pay.py", "{}: int = 3\n", "MOST_TRIES", "TRY_LIMIT"),
    ("pay.py", "class A:\n    {}: int = 3\n", "most_tries", "try_limit"),
    ("pay.py", 'url = os.environ.get("{}")\n', "SHOP_URL", "STORE_URL"),
    ("pay.py", 'parser.add_argument("-n", "--{}")\n', "dry-run", "no-write"),
    ("pay.py", 'tries = config["{}"]\n', "most_tries", "try_limit"),
    ("pay.go", "func (s *Shop) {}(o Order) error {{\n}}\n", "SettleRefund", "settleRefund"),
    ("pay.go", "const (\n\t{} = 3\n)\n", "mostTries", "tryLimit"),
    ("pay.go", "type A struct {{\n\t{} int\n}}\n", "MostTries", "TryLimit"),
    ("pay.go", 'cmd.Flags().BoolVar(&dry, "{}", false, "")\n', "dry-run", "no-write"),
    ("pay.ts", "export const {} = async (order) => {{}};\n", "settleRefund", "payBack"),
    ("pay.ts", "class A {{\n  {}(order: Order): void {{\n  }}\n}}\n", "settleRefund", "payBack"),
    ("pay.ts", "export class {} {{}}\n", "UserProfile", "Account"),
    ("pay.go", "const (\n\tIdle = iota\n\t{}\n)\n", "HalfPaid", "Owing"),
    ("pay.go", "type A interface {{\n\t{}(o Order) error\n}}\n", "SettleRefund", "PayBack"),
    ("pay.ts", "export interface {} {{}}\n", "RefundOptions", "PayOptions"),
    ("pay.ts", "const url = process.env.{};\n", "SHOP_URL", "STORE_URL"),
    ("pay.rs", "impl Shop {{\n    pub(crate) async fn {}<T>(&self) {{}}\n}}\n", "settle_refund", "pay_back"),
    ("pay.rs", "enum State {{\n    {}(u8),\n}}\n", "HalfPaid", "PartPaid"),
    ("Pay.java", "class A {{\n  public static List<Order> {}(int id) {{\n  }}\n}}\n", "settleRefund", "payBack"),
    ("pay.c", "static int {}(struct order *o) {{\n}}\n", "settle_refund", "pay_back"),
    ("pay.rb", "def self.{}(order)\nend\n", "settle_refund", "pay_back"),
    ("pay.sh", "{}() {{\n  true\n}}\n", "settle_refund", "pay_back"),
]


@pytest.mark.parametrize(("path", "source", "old", "new"), DEFINITIONS)
def test_a_rename_is_told_at_its_commit_and_later_and_is_followed(repo, path, source, old, new):
    note = f"Round in `{'--' if '-' in old else ''}{old}`, and nowhere else.\n"
    repo.write({NOTE: note, path: source.format(old)}).commit().write({path: source.format(new)}).git("add", "-A")
    said = f'"{old}" was renamed to "{new}" in {path}'
    assert stale(repo, "--staged") == stale(repo) == [f"{said} by this change"]
    repo.commit("Name it better", "2026-03-02").commit()
    evidence = f'{said} in {repo.git("rev-parse", "HEAD~")[:7]} (2026-03-02, "Name it better")'
    assert stale(repo) == stale(repo, "--no-cache") == stale(repo, "--since", "HEAD~2", "--new-only") == [evidence]
    assert stale(repo, "--since", "HEAD~", "--new-only") == []
    assert repo.fix().code == 0 and repo.read(NOTE) == note
    assert repo.fix("--unsafe").code == 0 and repo.read(NOTE) == note.replace(old, new)


@pytest.mark.parametrize(("path", "source", "old", "new"), DEFINITIONS)
def test_a_removal_is_told(repo, path, source, old, new):
    changed(repo, f"Round in `{old}`.", {path: source.format(old)}, {path: None})
    assert [message.partition(" in ")[0] for message in stale(repo)] == [f'"{old}" was removed from {path}']


DEFINED = {"pay.py": "def settle_refund(order):\n    pass\n"}


@pytest.mark.parametrize(
    ("left", "is_stale"),
    [
        ({"pay.py": "# settle_refund is gone\nx = 1  # and settle_refund\n"}, True),
        ({"pay.py": 'def f():\n    """Like settle_refund()."""\n'}, True),
        ({"pay.ts": "/**\n * settle_refund\n */\n// settle_refund\n"}, True),
        ({"CHANGELOG.md": "- settle_refund\n", "plan.yaml": "summary: drop settle_refund\n"}, True),
        ({"vendor/lib.py": "settle_refund()\n", "logo.dat": b"\0settle_refund"}, True),
        ({"pay.py": "def settle_refunds():\n    pass\n"}, True),
        ({"refunds.py": DEFINED["pay.py"]}, False),
        ({"pay.py": 'from lib import settle_refund\nurl = "https://x"\n'}, False),
    ],
)
def test_only_code_keeps_a_name_alive(repo, left, is_stale):
    repo.write({NOTE: "Round in `settle_refund()`.\n", **DEFINED}).commit().write({"pay.py": "", **left})
    repo.git("add", "-A")
    assert len(stale(repo, "--staged")) == len(stale(repo.commit())) == is_stale


@pytest.mark.parametrize(
    ("note", "is_stale"),
    [
        ("`shop.settle_refund(order, fee=0)` rounds.", True),
        ("Old orders are deleted by `settle_refund`.", True),
        ("Do not round twice; `settle_refund` does it.", True),
        ("## `settle_refund`", True),
        ("| Rounding | `settle_refund` |", True),
        ("Die Rundung macht `settle_refund`.", True),
        ("There is no `settle_refund`.", False),
        ("We removed `settle_refund` in March.", False),
        ("`settle_refund` and `other` are gone.", False),
        ("`settle_refund` is no longer called.", False),
        ("Use `round_half`, not `settle_refund`.", False),
        ("~~`settle_refund`~~", False),
        ("- **Rejected**: a second pass in `settle_refund`.", False),
        ("## History\n\n### March\n\n`settle_refund` rounds.", False),
        ("`settle_refund` rounds, in `github.com/shop/tills`.", False),
        ("`settle_refund` rounds. <!-- ledgerlint: ignore stale-name -->", False),
    ],
)
def test_the_words_around_a_name(repo, note, is_stale):
    assert len(changed(repo, note, DEFINED, {"pay.py": ""}).findings()) == is_stale


@pytest.mark.parametrize(
    ("cited", "before", "after"),
    [
        ("model_validator", "from pydantic import model_validator\n@model_validator()\ndef f(): pass\n", ""),
        ("follow_redirects", "get(\n    url,\n    follow_redirects=True,\n)\n", ""),
        ("git symbolic-ref", 'run(["git", "symbolic-ref"])\n', ""),
        ("--frozen-lockfile", 'run(["pnpm", "--frozen-lockfile"])\n', ""),
        ("GITHUB_TOKEN", 'os.getenv("GITHUB_TOKEN")\n', ""),
        ("SHOP_URL", 'os.getenv("SHOP_URL")\n', 'os.getenv("SHOP_" + key)\n'),
        ("mostTries", 'config["mostTries"]\n', "class A:\n    most_tries: int\n"),
        ("test_foo", "def test_foo(): pass\n", ""),
        ("never_there", "def other(): pass\n", ""),
    ],
)
def test_a_name_that_is_not_ours_or_lives_on_is_not_stale(repo, cited, before, after):
    assert stale(changed(repo, f"Mind `{cited}` here.", {"pay.py": before}, {"pay.py": after})) == []


def test_a_flag_that_is_made_of_a_field(repo):
    source = "struct Args {{\n    #[arg(long)]\n    {}: bool,\n}}\n"
    changed(repo, "Try `shop --dry-run`.", {"a.rs": source.format("dry_run")}, {"b.rs": ""})
    assert stale(repo) == []
    assert len(stale(repo.write({"a.rs": source.format("no_write")}).commit())) == 1


def test_the_clause_is_dated_and_not_its_line_or_file(repo):
    filler = "Prices are in cents, and each till is counted twice a day by two different people. "
    changed(repo, f"{filler * 2}Round in `settle_refund`.", DEFINED, {"pay.py": ""})
    text = repo.read(NOTE).replace("Prices", "Amounts", 1) + "\nGrep for `settle_refund` to find stale branches.\n"
    repo.write({NOTE: None, "cart/CLAUDE.md": text}).commit("Move the notes", "2026-03-03")
    assert [(f["path"], f["line"]) for f in repo.findings()] == [("cart/CLAUDE.md", 3)]


def test_a_branch_that_removes_what_main_cites_meanwhile_counts_at_its_merge(repo):
    repo.write({NOTE: "# Shop\n", **DEFINED}).commit().git("switch", "-qc", "side")
    repo.write({"pay.py": "x = 1\n"}).commit().git("switch", "-q", "main")
    repo.append(NOTE, "\nRound in `settle_refund`.\n").commit().git("merge", "-q", "-m", "Merge side", "side")
    assert ["Merge side" in message for message in stale(repo)] == [True]


def test_records_of_the_past_are_never_stale(repo):
    text = "Round in `settle_refund`, in `src/pay.py`.\n"
    repo.write({"docs/adr/0001-round.md": text, "memory/2026-03-01.md": text, "MEMORY.md": "", "SOUL.md": ""})
    repo.write({"ledgerlint.toml": '[[ledger]]\nname = "adr"\nfiles = "docs/adr/*.md"\n'})
    assert repo.write({"src/pay.py": DEFINED["pay.py"]}).commit().write({"src/pay.py": None}).commit().findings() == []


def package(*scripts, **more):
    return json.dumps({"scripts": dict.fromkeys(scripts, "tsc"), **more}, indent=2)


@pytest.mark.parametrize(
    ("call", "path", "manifest"),
    [
        ("npm run {}", "package.json", package("{}", "dev")),
        ("pnpm --filter shop {} --watch", "apps/shop/package.json", package("{}", "dev")),
        ("yarn {}", "package.json", package("{}", "dev")),
        ("bun run {}", "package.json", package("{}", "dev")),
        ("make -j4 CC=gcc {}", "Makefile", ".PHONY: {}\n{}: deps\n\ttrue\n"),
        ("just {} all", "justfile", "{} what:\n  true\n"),
        ("task {}", "Taskfile.yml", "tasks:\n  {}:\n    cmds: [true]\n"),
    ],
)
@pytest.mark.parametrize("note", ["Run `{}` first.\n", "```sh\ncd shop && {}\n```\n"])
def test_a_renamed_command_is_told_and_followed(repo, call, path, manifest, note):
    repo.write({NOTE: note.format(call.format("lint")), path: manifest.replace("{}", "lint")}).commit()
    repo.write({path: manifest.replace("{}", "lint-all")}).git("add", "-A")
    assert [f'"lint" was renamed to "lint-all" in {path}' in message for message in stale(repo, "--staged")] == [True]
    repo.commit().fix("--unsafe")
    assert repo.read(NOTE) == note.format(call.format("lint-all"))


@pytest.mark.parametrize(
    ("note", "before", "after"),
    [
        ("`pnpm install`", {"package.json": package("install")}, {"package.json": package()}),
        ("`pnpm vitest`", {"package.json": package("vitest")}, {"package.json": package(dependencies={"vitest": ""})}),
        (
            "`cd a && npm run lint`",
            {"package.json": package("lint")},
            {"package.json": "{}", "a/package.json": package("lint")},
        ),
        ("`npm run lint`", {"package.json": package("lint")}, {"package.json": "{not json"}),
        ("`make test-unit`", {"Makefile": "test-unit:\n"}, {"Makefile": "test-%:\n"}),
        ("Please make clean commits.", {"Makefile": "clean:\n"}, {"Makefile": ""}),
        ("`make other`", {"Makefile": "clean:\n"}, {"Makefile": ""}),
    ],
)
def test_commands_that_are_not_stale(repo, note, before, after):
    assert stale(changed(repo, note, before, after)) == []


TREE = {"src/shop/pay.py": "FEE = 2\n", "src/shop/old/a.js": "a\n", "src/shop/till.py": "OPEN = 9\n"}


@pytest.mark.parametrize(
    ("note", "gone", "said"),
    [
        ("See `src/shop/pay.py`.", "src/shop/pay.py", '"src/shop/pay.py" was deleted'),
        ("See ./src/shop/pay.py.", "src/shop/pay.py", '"src/shop/pay.py" was deleted'),
        ("See `pay.py`.", "src/shop/pay.py", '"pay.py" was deleted'),
        ("See `shop/pay.py::test_fee`.", "src/shop/pay.py", '"shop/pay.py" was deleted'),
        ("See [it](mdc:src/shop/pay.py).", "src/shop/pay.py", '"src/shop/pay.py" was deleted'),
        ("```sh\npython src/shop/pay.py\n```", "src/shop/pay.py", '"src/shop/pay.py" was deleted'),
        ("See `src/shop/old/`.", "src/shop/old/a.js", '"src/shop/old" was deleted'),
        ("See `src/**/*.js`.", "src/shop/old/a.js", '"src/**/*.js" lost the last file that it matched'),
        ("See `src/**/*.py` and `src/shop/`.", "src/shop/pay.py", None),
        ("*Introduced by*: `src/shop/pay.py`", "src/shop/pay.py", None),
        ("Name it well, e.g. `pay.py`.", "src/shop/pay.py", None),
        ("See https://example.com/src/shop/pay.py.", "src/shop/pay.py", None),
        ("See `src/shop/pay.py{suffix}`, `release/3.x` and `.d.ts`.", "src/shop/pay.py", None),
    ],
)
def test_a_commit_of_code_alone_is_told_of_a_path(repo, note, gone, said):
    repo.write({NOTE: note, **TREE}).commit().write({gone: None}).git("add", "-A")
    assert stale(repo, "--staged") == ([f"{said} by this change"] if said else [])
    assert [message.partition(" in ")[0] for message in stale(repo.commit())] == ([said] if said else [])


def test_the_glob_in_a_rules_header(repo):
    rule = {".cursor/rules/a.mdc": "---\nglobs: *.js,*.py,*.rs\n---\nBe brief.\n"}
    changed(repo, "", {**rule, **TREE}, {"src/shop/old/a.js": None})
    assert [(finding["line"], finding["column"]) for finding in repo.findings()] == [(2, 8)]


def test_a_moved_folder_is_followed(repo):
    repo.write({NOTE: "See `src/shop/old/`.\n", **TREE}).commit().git("mv", "src/shop/old", "src/shop/scripts")
    repo.commit().fix("--unsafe")
    assert repo.read(NOTE) == "See `src/shop/scripts/`.\n"


@pytest.mark.parametrize(
    "after",
    [{".gitignore": "local.json\n"}, {"web/app/local.json": "{}"}, {"main.c": 'open("app/local.json");\n'}],
    ids=["ignored", "the tail of a real path", "made by the program"],
)
def test_a_path_that_is_gone_from_git_alone(repo, after):
    assert (
        stale(changed(repo, "See `app/local.json`.", {"app/local.json": "[]"}, {"app/local.json": None, **after})) == []
    )


@pytest.mark.parametrize(
    ("note", "said"),
    [
        ("See `src/Shop/Pay.py`.", ['"src/Shop/Pay.py" is spelled src/shop/pay.py']),
        ("```sh\ncat src/Shop/Pay.py\n```", ['"src/Shop/Pay.py" is spelled src/shop/pay.py']),
        ("```python\n# src/Shop/Pay.py\nprint(1)\n```", []),
        ("Copy that into your own `src/Shop/Pay.py`.", []),
        ("See `src/pay.py`.", []),
        ("See `src/other.py`, `lib/pay.py` and `path/to/pay.py`.", []),
    ],
)
def test_a_path_that_git_never_had(repo, note, said):
    assert stale(repo.write({NOTE: note, **TREE}).commit()) == said


@pytest.mark.parametrize(
    ("note", "said"),
    [
        ("`settle_refund` at `pay.py:3`", '"settle_refund" is on line 41 of pay.py, and was moved from 3'),
        ("`pay.py:3-5` (`settle_refund()`)", '"settle_refund" is on line 41 of pay.py, and was moved from 3'),
        ("`pay.py:300`", '"pay.py" became too short to have a line 300'),
        ("`settle_refund` (`pay.py:90`)", None),
        ("`settle_refund` calls what is at `pay.py:3`", None),
        ("`pay.py:900`", None),
    ],
)
def test_a_cited_line(repo, note, said):
    repo.write({NOTE: note, "pay.py": "def settle_refund():\n" + "    pass\n" * 400}).commit()
    repo.write({"pay.py": "A = 1\n" * 40 + "def settle_refund():\n" + "    pass\n" * 60}).git("add", "-A")
    assert stale(repo) == stale(repo, "--staged") == ([f"{said} by this change"] if said else [])


def test_the_hook_warns_and_one_setting_makes_it_block(repo):
    repo.write({NOTE: "Round in `settle_refund`.\n", **DEFINED}).commit().spawn(PROGRAM, "install")
    silent = repo.append("pay.py", "def other_one():\n    pass\n").spawn("git", "commit", "-qam", "More")
    assert (silent.code, silent.text) == (0, "")
    told = repo.write({"pay.py": "x = 1\n"}).spawn("git", "commit", "-qam", "Less")
    assert told.code == 0
    assert "AGENTS.md:1:11: stale-name" in told.text and "1 warning in 1 file" in told.text
    assert repo.write({"ledgerlint.toml": 'stale = "error"\n'}).commit().run("check").code == 1
    assert repo.write(DEFINED).spawn("git", "commit", "-qam", "Back").code == 0
    assert repo.write({"pay.py": ""}).spawn("git", "commit", "-qam", "Less").code == 1
    assert repo.write({NOTE: "Round once.\n"}).spawn("git", "commit", "-qam", "Less").code == 0


@pytest.mark.parametrize("severity", ["warning", "error"])
def test_the_hook_s_advice_mends_the_note_whether_the_commit_was_made_or_stopped(repo, severity):
    repo.write({NOTE: "Round in `settle_refund`.\n", "ledgerlint.toml": f'stale = "{severity}"\n', **DEFINED})
    repo.commit().edit("pay.py", "settle_refund", "pay_back").spawn(PROGRAM, "install")
    told = repo.spawn("git", "commit", "-qam", "Rename").text
    repo.git("add", "-A")
    repo.run(*re.search(r"`ledgerlint (fix.*)` can do it", told)[1].split())
    assert repo.read(NOTE) == "Round in `pay_back`.\n"


def test_the_evidence_is_the_definition_and_not_a_test_s_stand_in(repo):
    before = dict.fromkeys(("a_test.go", "pay.go"), "func settleRefund() {\n}\n")
    (message,) = stale(changed(repo, "Round in `settleRefund`.", before, dict.fromkeys(before, "")))
    assert "was removed from pay.go" in message


def test_the_commit_is_judged_by_what_is_staged(repo):
    repo.write({NOTE: "Round in `settle_refund`.\n", **DEFINED}).commit().write({"pay.py": ""}).git("add", "-A")
    assert len(stale(repo.write({"draft.py": DEFINED["pay.py"]}), "--staged")) == 1
    assert stale(repo) == []


def test_a_commit_that_removes_many_names_is_told_too(repo):
    many = "".join(f"def step_{number}():\n    pass\n" for number in range(200))
    repo.write({NOTE: "Start at `step_17`.\n", "a.py": many, "b.py": ""}).commit().write({"a.py": None})
    repo.git("add", "-A")
    assert stale(repo, "--staged") == ['"step_17" was removed from a.py by this change']


def test_the_cache_follows_the_code(repo):
    changed(repo, "Round in `settle_refund`.", DEFINED, {"pay.py": ""})
    for files, count in [({}, 1), ({"b.py": DEFINED["pay.py"]}, 0), ({"b.py": "x = 1\n"}, 1), (DEFINED, 0)]:
        assert len(stale(repo.write(files))) == count
        assert stale(repo.commit()) == stale(repo, "--no-cache")
    repo.git("reset", "-q", "--hard", "HEAD~1")
    assert len(stale(repo)) == 1


@pytest.mark.parametrize(
    ("options", "said"), [(["--depth=1"], "is shallow"), (["--filter=blob:none"], "partial clone")]
)
def test_a_clone_without_the_past_says_so_and_invents_nothing(repo, tmp_path, options, said):
    changed(repo, "Round in `settle_refund`.", DEFINED, {"pay.py": ""}).git("config", "uploadpack.allowFilter", "true")
    report = repo.clone(tmp_path / "clone", *options).run("check", "--format", "json").json
    assert (report["findings"], [said in note for note in report["notes"]]) == ([], [True])


def test_no_secret_is_shown_or_cached(repo):
    changed(
        repo, f"Round in `settle_refund`.\n\nUse `{fake_token()}`.", DEFINED, {"key.py": f'K = "{fake_token(2)}"\n'}
    )
    repo.write({"pay.py": "", "key.py": ""}).commit(f"Drop {fake_token(2)}")
    shown = repo.run("check").text + repo.run("about", "--since", "HEAD~").text + repo.run("review").text
    cached = "".join(path.read_text() for path in (repo / ".git/ledgerlint-cache").iterdir())
    assert "settle_refund" in shown
    assert fake_token() not in shown + cached and fake_token(2) not in shown + cached


def test_without_git_nothing_is_called_gone(tmp_path):
    folder = Repo(tmp_path, git=False).write({NOTE: "Run `make lint` on `settle_refund` in `src/a.py`.\n"})
    assert folder.findings() == []


def test_a_topic_is_told_like_any_note(tree):
    tree.write({"docs/memory/api/auth.md": topic("How callers sign in", "`settle_refund` rounds.\n"), **DEFINED})
    tree.commit().write({"pay.py": None}).git("add", "-A")
    assert tree.rules("--staged") == ["stale-name warning"]


def test_a_bare_file_name_means_the_file_that_went_last(repo):
    repo.write({"AGENTS.md": "Run `release.sh` to ship.\n", "scripts/release.sh": "ship\n" * 9, "a.py": "x\n"}).commit()
    repo.git("mv", "scripts", "old")
    repo.commit().git("mv", "old", "scripts")
    repo.commit().write({"scripts/release.sh": None})
    assert stale(repo) == ['"release.sh" was deleted by this change']
