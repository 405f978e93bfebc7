import html
import os
import re
from html.parser import HTMLParser

import pytest

from support import Repo, fake_token, topic

AUTH = "docs/memory/api/auth.md"
MEMORY = ".claude/memory/MEMORY.md"
OWN_TAGS = """html head meta title style body header main footer section nav a h1 h2 p ul li div span b q wbr code em
strong details summary svg rect"""


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.source, self.tags = source, []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def markup(self, name):
        return re.search(rf'(?s)<section (?:id|class)="{name}\b.*?</section>', self.source)[0]

    def text(self, name):
        return words(self.markup(name))

    def rows(self, name):
        return [words(row) for row in re.findall(r"(?s)<li>.*?</li>", self.markup(name))]

    @property
    def tiles(self):
        return {
            label: int(count.replace(",", "")) for count, label in re.findall(r"<b>([\d,]+)</b> (.*?)</a>", self.source)
        }


def words(markup):
    inline = re.sub(r"<wbr>|</span><wbr>|<span>|</?(?:code|em|strong)>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())


def report(repo, *arguments):
    """The page, which whatever it shows has nothing that could load or run."""
    result = repo.run("report", "--output", "-", *arguments)
    assert (result.code, result.err) == (0, "")
    page = Page(result.out)
    assert {tag for tag, _ in page.tags} <= set(OWN_TAGS.split())
    ids = {f"#{attributes['id']}" for _, attributes in page.tags if "id" in attributes}
    for _, attributes in page.tags:
        assert not any(name.startswith(("on", "src", "style")) for name in attributes)
        assert "href" not in attributes or attributes["href"] in ids
    return page


def sized(size):
    return topic(body="x" * (size - len(topic(body="\n"))) + "\n")


def test_a_clean_ledger_is_healthy_and_its_files_are_described(tree):
    page = report(tree.edit(AUTH, "refresh once", "refresh twice"))
    assert page.text("verdict").startswith("Healthy No findings in 5 files")
    assert set(page.tiles.values()) == {0}
    assert "auth.md 7 lines · 103 B · 2% of cap How callers sign in" in page.rows("files")


def test_findings_are_counted_by_rule_with_errors_first(tree):
    tree.append(AUTH, "[a](a.md) [b](b.md)\n")
    assert report(tree).text("verdict").startswith("Passes, with warnings 2 warnings in 5 files")
    page = report(tree.edit(AUTH, "type: memory", "type: note"))
    assert re.match(r"Needs repair 1 error and 2 warnings .* ledgerlint fix repairs 1\.", page.text("verdict"))
    summaries = re.findall("<summary>.*?</summary>", page.markup("findings"))
    assert [words(summary) for summary in summaries] == ["frontmatter-field 1 error", "broken-link 2 warnings"]


def test_a_file_is_measured_against_the_cap_that_it_fills_most(tree):
    tree.write({AUTH: sized(30 * 1024), "docs/memory/api/limits.md": topic(body="x\n" * 194), MEMORY: "😀" * 10_000})
    page = report(tree)
    assert page.rows("sizes") == [
        f"{AUTH} 30 KB of 15 KB 200%",
        f"{MEMORY} 20,000 of 25,000 characters 80%",
        "docs/memory/api/limits.md 200 of 400 lines 50%",
    ]
    assert re.findall(r'<rect class="(within|warning)" x="([\d.]+)%" width="([\d.]+)%"', page.markup("sizes")) == [
        ("within", "0.0", "50.0"),
        ("warning", "50.0", "50.0"),
        ("within", "0.0", "40.0"),
        ("within", "0.0", "25.0"),
    ]
    assert page.tiles["Files over cap"] == 1
    assert report(tree.write({"ledgerlint.toml": "[caps]\ntopic-lines = 100\n"})).tiles["Files over cap"] == 2


def test_stale_and_duplicate_entries_and_open_markers_are_listed(repo):
    harvest = "## Patterns\n- [ ] Retry in `src/retry.py`\n- [x] Limits\n- [x] Limits\n- [ ] <!-- next -->\n"
    repo.write({"src/retry.py": "pass\n", "TOOLKIT_HARVEST.md": harvest}).commit().write({"src/retry.py": None})
    page = report(repo)
    assert page.rows("findings") == [
        "TOOLKIT_HARVEST.md:4 Limits this entry repeats the one on line 3",
        'TOOLKIT_HARVEST.md:2 "src/retry.py" was deleted by this change',
    ]
    assert page.rows("markers") == ["TOOLKIT_HARVEST.md:2 Patterns Retry in src/retry.py"]
    assert [page.tiles[name] for name in ("Stale", "Duplicates", "Open markers")] == [1, 1, 1]


def test_it_works_without_a_ledger_commits_or_git(repo, tmp_path):
    page = report(repo)
    assert page.text("verdict").startswith("No ledger yet No ledger found. Looked for:")
    assert str(tmp_path) not in page.source
    assert report(repo.write({MEMORY: ""})).rows("files") == ["MEMORY.md 0 lines · 0 B · 0% of cap"]
    plain = Repo(tmp_path / "plain", git=False).write({AUTH: topic()})
    assert len(report(plain).rows("files")) == 1


def test_a_path_narrows_the_report(tree):
    tree.write({MEMORY: "# Memory\n", "TOOLKIT_HARVEST.md": "- [ ] Retry\n"})
    page = report(tree, ".claude")
    assert page.rows("files") == ["MEMORY.md 1 line · 9 B · 0% of cap Memory"]
    assert page.tiles["Open markers"] == 0


def test_markup_in_a_ledger_is_only_shown(repo):
    said = "**Bold** <script>x()</script> [link](https://example.com/a) ![image](a.png) &amp; `<i>`"
    name = 'docs/memory/<b onclick="x()">/<img src=x>\u202e.md'
    page = report(repo.write({name: topic(f"'{said}'", "[a](<iframe>.md)\n"), "TOOLKIT_HARVEST.md": f"- [ ] {said}\n"}))
    shown = "<strong>Bold</strong> &lt;script&gt;x()&lt;/script&gt; link image &amp; <code>&lt;i&gt;</code>"
    assert shown in page.markup("files") and shown in page.markup("markers")
    assert "<img src=x>\\u202e.md" in page.text("files")
    assert "\u202e" not in page.source and "example.com" not in page.source


def test_no_secret_is_shown(repo):
    tokens, password = [fake_token(seed) for seed in range(6)], fake_token(9)[4:20]
    spelled = tokens[4].replace("_", "&#95;")
    repo.write(
        {
            AUTH: topic(f"Use {tokens[0]}", f"DB_PASSWORD={password}\n[a]({tokens[1]}.md)\n"),
            f"docs/memory/{tokens[2]}/{tokens[3]}.md": topic(f"Try {password}"),
            "docs/memory/api/spelled.md": topic(spelled),
            "docs/memory/api/long.md": topic("word, " * 163 + tokens[5]),
            "TOOLKIT_HARVEST.md": f"- [ ] Use {tokens[0]} or {password}\n" * 2,
        }
    ).commit()
    page = report(repo)
    for value in (*(token[4:] for token in tokens), password):
        assert value[:10] not in page.source
    assert "Use <redacted: github-token>" in page.text("files")
    assert "A credential is in git's history: rotate it." in page.text("verdict")


def test_files_that_cannot_be_read_are_still_listed(tree):
    tree.write({AUTH: b"\0\1\2", os.fsdecode(b"docs/memory/api/\xff.md"): "---\ndescription: [\n---\n"}).commit()
    page = report(tree)
    assert "unreadable 1 error" in page.text("findings")
    assert "\\xff.md 3 lines" in page.text("files")


def test_thousands_of_files_are_folded_away(repo):
    repo.write({f"docs/memory/d{n % 200}/t{n}.md": topic(f"Topic {n}", "[a](gone.md)\n") for n in range(2000)})
    page = report(repo)
    assert (len(page.rows("files")), len(page.rows("sizes")), len(page.rows("findings"))) == (2000, 200, 2 * 200)
    assert "And 1,800 others." in page.text("findings")
    assert page.tiles["Stale"] == 2000
    assert not any(tag == "details" and "open" in attributes for tag, attributes in page.tags)


def test_the_file_is_replaced_whole_and_nothing_else_is_written(tree):
    before = tree.files()
    assert tree.run("report", "--output", "out/memory.html") == (0, "Wrote out/memory.html\n", "")
    with (tree / "out/memory.html").open("rb") as reader:
        first = tree.read("out/memory.html")
        assert tree.append(AUTH, "More.\n").run("report", "-o", "memory.html", cwd="out").code == 0
        assert reader.read().decode() == first != tree.read("out/memory.html")
    assert tree.files().keys() - before.keys() == {"out/memory.html"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Give either --output"),
        (("-o", ""), "the report is HTML"),
        (("-o", AUTH), "the report is HTML"),
        (("-o", "docs"), "is a directory"),
        (("-o", f"{AUTH}/memory.html"), "cannot write"),
        (("-o", "link.html"), "symbolic link"),
        (("-o", "memory.html", "missing"), "missing: no such file or folder"),
    ],
)
def test_bad_input_is_an_error_and_writes_nothing(tree, arguments, message):
    (tree / "link.html").symlink_to(AUTH)
    before = tree.files()
    result = tree.run("report", *arguments)
    assert result.code == 3 and message in result.err
    assert tree.files() == before


@pytest.mark.samples
def test_the_figures_of_a_real_ledger_agree_with_git_and_check(sample):
    repo = sample("fab-kit")
    page, findings = report(repo), repo.findings()
    assert page.tiles["Errors"] + page.tiles["Warnings"] == len(findings)
    assert page.tiles["Files over cap"] == sum(finding["rule"] == "topic-size" for finding in findings)
    sizes = [int(line.split()[3]) for line in repo.git("ls-tree", "-rl", "HEAD", "docs/memory").splitlines()]
    assert f"in {len(sizes)} files ({sum(sizes) / 2**20:.1f} MB)" in page.text("verdict")
