from collections import Counter

import pytest

from ledgerlint.markdown.links import without_targets
from ledgerlint.markdown.text import words

from support import fake_token, topic

API = "docs/memory/api"
AUTH = f"{API}/auth.md"
SUBJECTS = ("Tokens", "Cookies", "Scopes", "Passwords", "Devices")


def long_topic(subjects, lines=250):
    requirements = "".join(f"### {name}\n\n" + f"{name} matter.\n" * lines + "\n" for name in subjects)
    fields = "**Why**: w\n**Rejected**: r\n**Introduced by**: i\n\n"
    decisions = "".join(f"### Rotate {name}\n\n**Decision**: {name} rotate.\n{fields}" for name in reversed(subjects))
    body = f"## Overview\n\nHow it works.\n\n## Requirements\n\n{requirements}## Design Decisions\n\n{decisions}"
    return topic("How callers sign in", body).replace("# Topic", "# Auth")


def split(repo, *arguments):
    result = repo.run("split", *arguments)
    assert result.code == 0, result.text
    return result


def headings(repo, path):
    return [line for line in repo.read(path).split("\n") if line.startswith("#")]


def test_the_parts_keep_the_authors_order_and_the_overview_stays(tree):
    split(tree.write({AUTH: long_topic(SUBJECTS[:2])}).commit(), AUTH)
    assert headings(tree, AUTH) == ["# Auth", "## Overview", "## Requirements", "### Tokens"]
    assert headings(tree, f"{API}/auth-cookies.md") == [
        *("# Auth: Cookies", "## Requirements", "### Cookies"),
        *("## Design Decisions", "### Rotate Cookies", "### Rotate Tokens"),
    ]
    assert "How it works.\n\nMore is in [auth-cookies](/api/auth-cookies.md).\n" in tree.read(AUTH)
    assert "(auth-cookies.md) | Auth: Cookies; Rotate Cookies; Rotate Tokens |" in tree.read(f"{API}/index.md")
    assert tree.rules() == []


def test_a_wide_result_becomes_a_sub_domain(tree):
    tree.write({AUTH: long_topic(SUBJECTS), "AGENTS.md": f"[a]({AUTH}) [b]({AUTH}#rotate-scopes)\n"})
    split(tree, AUTH)
    assert "| [auth](auth/index.md) | How callers sign in |" in tree.read(f"{API}/index.md")
    assert "| [auth](auth.md) | Auth: Overview; Tokens |" in tree.read(f"{API}/auth/index.md")
    assert tree.read("AGENTS.md") == f"[a]({API}/auth/auth.md) [b]({API}/auth/devices.md#rotate-scopes)\n"
    assert tree.rules() == []


def test_at_the_deepest_level_the_parts_stay_side_by_side(tree):
    split(tree.write({f"{API}/web/auth.md": long_topic(SUBJECTS)}), f"{API}/web/auth.md")
    assert (tree / f"{API}/web/auth-scopes.md").exists()


def test_deeper_headings_are_cut_at_and_their_parents_repeated(tree):
    body = "## Flows\n\n### Browser\n\n" + "".join(f"#### {name} in use\n\n" + "x\n" * 300 for name in SUBJECTS[:2])
    split(tree.write({AUTH: topic(body=body)}), AUTH)
    assert headings(tree, f"{API}/auth-cookies-use.md")[1:] == ["## Flows", "### Browser", "#### Cookies in use"]


def test_at_moves_exactly_the_named_sections(tree):
    tree.write({AUTH: long_topic(SUBJECTS, lines=1)})
    assert "within the cap" in split(tree, AUTH).out
    before = tree.files()
    assert "+### Scopes" in split(tree, AUTH, "--at", "scopes", "--diff").out and tree.files() == before
    split(tree, AUTH, "--at", "### Scopes", "--at", "devices")
    assert headings(tree, f"{API}/auth-scopes.md") == ["# Auth: Scopes", "## Requirements", "### Scopes"]
    assert "### Devices" not in headings(tree, AUTH)


def test_what_was_silenced_stays_silenced(tree):
    body = "<!-- ledgerlint: ignore-file broken-link -->\n\n## A\n\n[a](/no.md)\n\n## B\n\n[b](/no.md)\n"
    split(tree.write({AUTH: topic(body=body)}), AUTH, "--at", "B")
    assert tree.rules() == []


def test_an_instructions_file_keeps_a_heading_and_a_link(repo):
    lines = "".join(
        f"Step {number} is in [the script](scripts/release.sh), which is run by hand.\n" for number in range(60)
    )
    text = f"# Guide\n\nSee [tags](#tags).\n\n## Releasing\n\n{lines}\n### Tags\n\nSign them.\n\n## Style\n\nShort.\n"
    repo.write({"AGENTS.md": text, "scripts/release.sh": ""}).commit()
    assert '"Releasing" (' in repo.run("split", "AGENTS.md").err
    split(repo, "AGENTS.md", "--at", "Releasing")
    link = "[Releasing](docs/agents/releasing.md)"
    assert repo.read("AGENTS.md") == (
        f"# Guide\n\nSee [tags](docs/agents/releasing.md#tags).\n\n## Releasing\n\nSee {link} for Tags.\n\n"
        "## Style\n\nShort.\n"
    )
    assert lines.replace("(scripts", "(../../scripts") in repo.read("docs/agents/releasing.md")
    repo.git("add", "-A")
    assert repo.run("hook", "pre-commit", "--strict").code == 0


GUIDE = "# Guide\n\nHello.\n\n## Refunds\n\nRound in `settle_refund`.\n\n### Fees\n\nThey are flat.\n"


@pytest.mark.parametrize(
    ("guide", "moved"),
    [
        ("AGENTS.md", "docs/agents/refunds.md"),
        ("apps/cart/.claude/CLAUDE.md", "apps/cart/docs/agents/refunds.md"),
        (".cursor/rules/money.mdc", "docs/agents/refunds.md"),
    ],
)
def test_a_section_that_leaves_the_instructions_stays_guarded_and_is_not_loaded(repo, guide, moved):
    repo.write({guide: GUIDE, "pay.py": "def settle_refund(order):\n    pass\n"}).commit()
    assert "No ledger" not in split(repo, guide, "--at", "Refunds").text
    assert moved in repo.commit().run("search", "round").out
    assert moved not in repo.run("loads", guide).out
    repo.edit("pay.py", "settle_refund", "refund_order").git("add", "-A")
    assert [(f["rule"], f["path"]) for f in repo.findings("--staged")] == [("stale-name", moved)]
    repo.commit().fix("--unsafe")
    assert "`refund_order`" in repo.read(moved)
    repo.commit().append(moved, f"\n{fake_token()}\n").git("add", "-A")
    assert repo.rules("--staged") == ["secret error"]


def test_a_moved_section_is_split_again_within_its_folder(repo):
    split(repo.write({"AGENTS.md": GUIDE}), "AGENTS.md", "--at", "Refunds")
    split(repo, "docs/agents/refunds.md", "--at", "Fees")
    assert "docs/agents/fees.md" in repo.run("search", "flat").out


def test_a_symbolic_link_to_the_split_file_has_its_new_text(repo):
    repo.write({"AGENTS.md": GUIDE})
    (repo / "CLAUDE.md").symlink_to("AGENTS.md")
    assert split(repo.commit(), "AGENTS.md", "--at", "Refunds", "--json").json["findings"] == []


def test_other_documents_are_not_taken_for_instructions(repo):
    others = ("README.md", "docs/setup.md", "docs/agents/manual.md", "product/docs/agents/manual.md")
    links = "".join(f"[a]({path})\n" for path in others if path != "docs/agents/manual.md")
    assert repo.write({"AGENTS.md": links, **dict.fromkeys(others, fake_token())}).rules() == []


def test_files_that_a_move_leaves_in_no_ledger_are_named(repo):
    repo.write({"CLAUDE.md": f"{GUIDE}\n@fees.md\n", "fees.md": "Two percent.\n"})
    result = repo.run("move", "CLAUDE.md#Refunds", "notes/refunds.md")
    assert result.code == 0 and "No ledger has fees.md, notes/refunds.md after this" in result.out


def test_an_element_or_a_block_inside_a_section_moves_with_it(repo):
    section = "## Style\n\n<b>\nShort.\n</b>\n\n<!-- BEGIN rules -->\nUse tabs.\n<!-- END rules -->\n"
    split(repo.write({"AGENTS.md": f"# Guide\n\n{section}"}), "AGENTS.md", "--at", "Style")
    assert repo.read("docs/agents/style.md").endswith(section)


def test_tags_around_several_sections_stay_and_are_repeated(repo):
    repo.write({"AGENTS.md": "# Guide\n\n<rules>\n\n# Style\n\n<b>\nShort.\n</b>\n\n</rules>\n"})
    split(repo, "AGENTS.md", "--at", "Style")
    assert repo.read("docs/agents/style.md") == "# Style\n\n<rules>\n\n<b>\nShort.\n</b>\n\n</rules>\n"
    assert repo.read("AGENTS.md").endswith("(docs/agents/style.md).\n\n</rules>\n")


def test_a_section_of_instructions_becomes_a_topic(tree):
    split(
        tree.write({"AGENTS.md": "# Guide\n\n## Releasing\n\nTag it.\n"}), "AGENTS.md", "--at", "Releasing", "--to", API
    )
    assert "| [releasing](releasing.md) | Guide: Releasing |" in tree.read(f"{API}/index.md")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((AUTH, "--at", "Overview"), "no topic"),
        ((AUTH, "--at", "Nothing"), "has no heading"),
        ((AUTH, "--at", ""), "has no heading"),
        ((AUTH, "--to", "docs"), "not a folder below"),
        ((API,), "is a folder"),
        ((f"{API}/log.md",), "neither a topic"),
        ((f"{API}/limits.md",), "no heading to cut at"),
        (("AGENTS.md", "--at", "A", "--at", "B"), "inside another"),
        (("AGENTS.md", "--at", "A", "--to", ".git"), "git"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tree, arguments, said):
    tree.write({AUTH: long_topic(SUBJECTS), f"{API}/limits.md": topic(body="x\n" * 500), "AGENTS.md": "## A\n### B\n"})
    before, result = tree.files(), tree.run("split", *arguments)
    assert (result.code, tree.files()) == (3, before)
    assert said in result.err


@pytest.mark.parametrize(
    ("outline", "can_split"),
    [
        ("{}", False),
        ("## Overview\n\n{}### Keys\n\n{}", True),
        ("Intro.\n\n## Overview\n\n{}", False),
        ("## Requirements\n\n### Keys\n\n{}", False),
        ("## Keys\n\n{}## Tokens\n\n{}", True),
    ],
)
def test_split_is_advised_only_where_it_can_cut(tree, outline, can_split):
    tree.write({AUTH: topic(body=outline.replace("{}", "A line.\n" * 450 + "\n"))})
    (finding,) = tree.findings(rule="topic-size")
    assert finding["hint"].startswith("Run `ledgerlint split`") == can_split
    assert (tree.run("split", AUTH).code == 0) == can_split


@pytest.mark.samples
def test_a_real_overgrown_tree_is_cleaned_up_by_its_proposals(sample):
    repo = sample("fab-kit")

    def state():
        topics = (data for path, data in repo.files().items() if not path.endswith(("/index.md", "/log.md")))
        found = repo.run("index", "--check", "--json").json["warnings"]
        kinds = Counter(warning["kind"] for warning in found)
        return Counter(word for data in topics for word in words(without_targets(data.decode()))), kinds

    def proposals():
        return [each for each in repo.run("review", "--json").json["proposals"] if each["action"] == "Split"]

    def descriptions():
        return Counter(words(" ".join(data.decode() for path, data in repo.files().items() if "/index.md" in path)))

    old_words, old_warnings = state()
    assert repo.run("review", "--apply", "Split").code == 0
    new_words, new_warnings = state()
    assert dict(old_words - new_words - descriptions()) == {}
    assert new_warnings["broken-link"] == old_warnings["broken-link"] > 0
    assert not any(each["files"] for each in proposals()) and "tree-shape" not in repo.run("check").out
    repo.git("add", "-A")
    assert repo.run("hook", "pre-commit").code == 0


def procedure(opening):
    steps = "".join(f"\n### {name}\n\n" + f"- {name} it.\n" * 250 for name in ("Wipe", "Restore"))
    return topic(body=f"## Procedure\n\n{opening}\n{steps}")


def test_a_short_opening_is_repeated_with_its_links(tree):
    warning = "> Obsolete. See [limits][1].\n"
    split(tree.write({AUTH: procedure(warning) + "\n[1]: /api/limits.md\n"}), AUTH)
    part = tree.read(f"{API}/auth-restore.md")
    assert f"Part of [auth](/api/auth.md).\n\n## Procedure\n\n{warning}\n### Restore\n" in part
    assert part.endswith("\n[1]: /api/limits.md\n")


def test_a_long_opening_is_linked_and_its_warning_repeated(tree):
    split(tree.write({AUTH: procedure("> Obsolete.\n\n" + "It is long. " * 60 + "\n")}), AUTH)
    pointer = "Read the opening of [auth](/api/auth.md#procedure) first: it applies here too.\n"
    assert f"## Procedure\n\n> Obsolete.\n\n{pointer}\n### Restore\n" in tree.read(f"{API}/auth-restore.md")


def test_a_section_of_instructions_keeps_the_heading_and_warning_above_it(repo):
    repo.write({"AGENTS.md": "# Guide\n\n## Legacy\n\nNever on production.\n\n### Reset\n\nDrop it.\n"})
    split(repo, "AGENTS.md", "--at", "Reset")
    assert repo.read("docs/agents/reset.md").endswith("## Legacy\n\nNever on production.\n\n### Reset\n\nDrop it.\n")
