import os

import pytest

from support import change, fake_token, topic

API = "docs/memory/api"
AUTH, LIMITS = f"{API}/auth.md", f"{API}/limits.md"
SECTIONS = """## Overview

Callers sign in. See [tokens](#tokens).

## Requirements

### Tokens

They last an hour; see [keys](#keys) and [limits](limits.md).

### Keys

One for each caller.

## Design Decisions

### Short Tokens

**Decision**: an hour. **Why**: theft. **Rejected**: a day. **Introduced by**: us.
"""


@pytest.fixture
def linked(tree):
    tree.write({AUTH: topic("How callers sign in", SECTIONS).replace("# Topic", "# Auth")})
    tree.append(LIMITS, "\nSee [auth](/api/auth.md) and [tokens](/api/auth.md#tokens).\n")
    return tree.commit()


def move(repo, *arguments, **options):
    result = repo.run("move", *arguments, **options)
    assert result.code == 0, result.text
    return result


def commit_passes(repo):
    repo.git("add", "-A")
    result = repo.run("check", "--staged")
    assert result.code == 0, result.text
    return result.text


def test_a_topic_moves_and_links_from_every_ledger_follow(linked):
    linked.write(
        {
            "AGENTS.md": f"Read [it]({AUTH}#keys), <a href='{AUTH}'>it</a> and `[not]({AUTH})`.\n\n[unused]: /{AUTH}\n",
            "CLAUDE.md": f"@{AUTH}\n",
            ".claude/skills/sign/SKILL.md": f"---\nname: sign\ndescription: d\n---\n[a](../../../{AUTH}) [b]({AUTH})\n",
            "ledgerlint.toml": '[[ledger]]\nname = "runbooks"\nfiles = ["runbooks/*.md"]\n',
            "runbooks/a.md": f"# A\n\n[a][x]\n\n[x]: <../{AUTH}> 'Title'\n",
            "README.md": f"# Read me\n\n[auth]({AUTH})\n",
        }
    ).commit()
    log, text, new = linked.read(f"{API}/log.md"), linked.read(AUTH), "docs/memory/web/sign%20in.md"
    result = move(linked, AUTH, "docs/memory/web/sign in.md")
    assert linked.read("docs/memory/web/sign in.md") == text.replace("(limits.md)", "(../api/limits.md)")
    assert "[auth](/web/sign%20in.md) and [tokens](/web/sign%20in.md#tokens)" in linked.read(LIMITS)
    assert linked.read("AGENTS.md") == (
        f"Read [it]({new}#keys), <a href='{new}'>it</a> and `[not]({AUTH})`.\n\n[unused]: /{new}\n"
    )
    assert linked.read("CLAUDE.md") == "@docs/memory/web/sign\\ in.md\n"
    assert f"[a](../../../{new}) [b](../../../{new})" in linked.read(".claude/skills/sign/SKILL.md")
    assert f"[x]: <../{new}> 'Title'" in linked.read("runbooks/a.md")
    assert AUTH in linked.read("README.md") and "README.md:3" in result.out
    assert set(log.split("\n")) <= set(linked.read(f"{API}/log.md").split("\n"))
    assert "auth" not in linked.read(f"{API}/index.md") and "[web](web/index.md)" in linked.read("docs/memory/index.md")
    assert "broken" not in commit_passes(linked)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[api/auth.md](/api/auth.md)", "[web/login.md](/web/login.md)"),
        ("[auth.md](auth.md)", "[login.md](../web/login.md)"),
        ("[./auth.md](./auth.md)", "[../web/login.md](../web/login.md)"),
        ("[/api/auth.md#keys](/api/auth.md#keys)", "[/web/login.md#keys](/web/login.md#keys)"),
        (f"[`{AUTH}` § Keys](/api/auth.md)", "[`docs/memory/web/login.md` § Keys](/web/login.md)"),
        ("[api/auth](/api/auth.md)", "[web/login](/web/login.md)"),
        ("[api/auth.md][a]\n\n[a]: /api/auth.md", "[web/login.md][a]\n\n[a]: /web/login.md"),
        ("[api/auth.md]\n\n[api/auth.md]: /api/auth.md", "[api/auth.md]\n\n[api/auth.md]: /web/login.md"),
        ("[auth, oauth.md, old/auth.md](/api/auth.md)", "[auth, oauth.md, old/auth.md](/web/login.md)"),
        ("## On [auth.md](/api/auth.md)", "## On [auth.md](/web/login.md)"),
    ],
)
def test_a_label_that_spells_the_old_path_follows(linked, old, new):
    linked.write({LIMITS: topic("Request quotas", f"{old}\n")}).commit()
    assert "and 2 links changed" in move(linked, AUTH, "docs/memory/web/login.md").out
    assert linked.read(LIMITS) == topic("Request quotas", f"{new}\n")


def test_labels_follow_in_other_sections_than_their_definition(linked):
    uses = "\n## Again\n\n[api/auth.md][a]\n\n## More\n\n[auth.md][a]\n\n## Sources\n\n[a]: /api/auth.md\n"
    move(linked.append(AUTH, uses), AUTH, f"{API}/login.md")
    assert linked.read(f"{API}/login.md").endswith("**Introduced by**: us.\n" + uses.replace("auth.md", "login.md"))


def test_a_label_follows_a_section_and_a_folder(linked):
    linked.write({"AGENTS.md": f"[auth.md]({AUTH}) [auth.md]({AUTH}#keys) [api/]({API}/)\n"})
    move(linked, f"{AUTH}#keys", f"{API}/keys.md")
    move(linked, API, "docs/memory/web")
    web = "docs/memory/web"
    assert linked.read("AGENTS.md") == f"[auth.md]({web}/auth.md) [keys.md]({web}/keys.md#keys) [web/]({web}/)\n"


def test_a_folder_moves_with_its_log_its_images_and_their_modes(linked):
    linked.write({f"{API}/flow.png": b"\x89PNG\0\xff", f"{API}/run.sh": "true\n", "AGENTS.md": f"[api]({API}/)\n"})
    os.chmod(linked / f"{API}/run.sh", 0o755)
    before = linked.append(AUTH, "\n![flow](flow.png)\n").commit().files()
    move(linked, API, "docs/memory/services/public")
    after = linked.files()
    for name in ("flow.png", "auth.md", "index.md"):
        assert after[f"docs/memory/services/public/{name}"] == before[f"{API}/{name}"]
    assert set(before[f"{API}/log.md"].split(b"\n")) <= set(after["docs/memory/services/public/log.md"].split(b"\n"))
    assert os.access(linked / "docs/memory/services/public/run.sh", os.X_OK) and not (linked / API).exists()
    assert linked.read("AGENTS.md") == "[api](docs/memory/services/public/)\n"
    commit_passes(linked)


def test_a_section_starts_a_topic_below_its_own_headings(linked):
    move(linked, "auth.md#Tokens", "tokens.md", cwd=API)
    assert linked.read(f"{API}/tokens.md") == (
        "---\ntype: memory\ndescription: 'Auth: Tokens'\n---\n# Auth: Tokens\n\n"
        "## Requirements\n\n### Tokens\n\nThey last an hour; see [keys](/api/auth.md#keys) and [limits](limits.md).\n"
    )
    assert "See [tokens](/api/tokens.md#tokens).\n\n## Requirements\n\n### Keys\n" in linked.read(AUTH)
    assert "[auth](/api/auth.md) and [tokens](/api/tokens.md#tokens)" in linked.read(LIMITS)


def test_the_last_section_takes_its_heading_along_and_decisions_stay_last(linked):
    move(linked, f"{AUTH}#short-tokens", f"{AUTH}#keys", LIMITS)
    headings = [line for line in linked.read(LIMITS).split("\n") if line.startswith("##")]
    assert headings == ["## Requirements", "### Keys", "## Design Decisions", "### Short Tokens"]
    assert linked.read(AUTH).endswith("see [keys](/api/limits.md#keys) and [limits](limits.md).\n")


def test_a_section_moves_below_a_heading(linked):
    move(linked, f"{AUTH}#keys", f"{AUTH}#overview")
    assert "(#tokens).\n\n### Keys\n\nOne for each caller.\n\n## Requirements" in linked.read(AUTH)


def test_anchors_of_repeated_headings_are_numbered_anew(tree):
    body = "## A\n\n### Use\n\none\n\n## B\n\n<a id='own'></a>\n\n### Use\n\ntwo\n\n```\n## A\n[x](#use)\n```\n"
    tree.write({AUTH: topic(body=body), LIMITS: topic(body="[1](auth.md#use) [2](auth.md#use-1) [3](auth.md#own)\n")})
    assert "`use`, `use-1`" in tree.run("move", f"{AUTH}#Use", LIMITS).err
    move(tree, f"{AUTH}#use-1", LIMITS)
    assert "[1](auth.md#use) [2](limits.md#use) [3](limits.md#own)" in tree.read(LIMITS)
    move(tree, f"{AUTH}#a", LIMITS)
    assert "[1](limits.md#use-1) [2](limits.md#use)" in tree.read(LIMITS)
    assert "```\n## A\n[x](#use)\n```\n" in tree.read(LIMITS)


def test_definitions_and_footnotes_go_where_they_are_used(tree):
    notes = "[^1]: A note on [é].\n\n[é]: limits.md\n[both]: https://example.com\n"
    tree.write({AUTH: topic(body=f"[both] stays.\n\n## Keys\n\nKeys[^1] and [both][].\n\n## Rest\n\nx\n\n{notes}")})
    move(tree, f"{AUTH}#keys", "docs/memory/web/keys.md")
    assert tree.read(AUTH).endswith("## Rest\n\nx\n\n[both]: https://example.com\n")
    assert tree.read("docs/memory/web/keys.md").endswith("[both][].\n\n" + notes.replace("limits", "../api/limits"))


def test_a_label_that_the_destination_has_is_renamed_unless_it_says_the_same(tree):
    def page(name):
        return topic(name, f"## {name}\n\n[a] [x][a] [s][^1]\n\n[a]: https://{name}.test\n[s]: /api\n\n[^1]: {name}\n")

    tree.write({AUTH: page("auth").replace("[s][^1]", "[s] y[^1]"), LIMITS: page("limits").replace("[s][^", "[s] y[^")})
    move(tree, f"{AUTH}#auth", LIMITS)
    assert tree.read(LIMITS).endswith("[a][a-2] [x][a-2] [s] y[^1-2]\n\n[a-2]: https://auth.test\n\n[^1-2]: auth\n")


def test_merging_two_topics_keeps_every_word(linked):
    linked.edit(AUTH, "type: memory\n", "type: memory\nowner: web # ask first\n")
    linked.append(LIMITS, "\n## Requirements\n\n### Keys\n\nSixty each.\n").write({"AGENTS.md": f"[k]({AUTH}#keys)\n"})
    move(linked, AUTH, LIMITS)
    text = linked.read(LIMITS)
    assert not (linked / AUTH).exists() and linked.read("AGENTS.md") == f"[k]({LIMITS}#keys-1)\n"
    assert "Request quotas; How callers sign in" in linked.read(f"{API}/index.md")
    assert "owner: web # ask first\n---" in text and "## Auth\n\nHow callers sign in\n" in text
    assert "## Requirements\n\n### Keys\n\nSixty each.\n\n## Auth\n" in text and text.count("### Keys") == 2
    assert '## Requirements\n\nFrom the topic "Auth".\n\n### Tokens\n' in text
    assert "broken-link" not in commit_passes(linked)


def test_a_header_value_that_a_merge_drops_is_shown(tree):
    tree.edit(AUTH, "type:", "owner: web\ntype:").edit(LIMITS, "type:", "owner: ops\ntype:")
    assert move(tree, AUTH, LIMITS, "--json").json["replaced"] == [{"path": AUTH, "text": "owner: web"}]


def test_a_link_that_was_broken_is_no_new_fault(tree):
    tree.append(AUTH, "\n## Specs\n\nSee [it](../../specs/auth.md).\n").commit()
    assert move(tree, f"{AUTH}#specs", f"{API}/web/specs.md").err == ""
    assert "(../../../specs/auth.md)" in tree.read(f"{API}/web/specs.md")
    assert "broken-link" not in commit_passes(tree)


def test_several_topics_make_a_described_sub_domain(linked):
    move(linked, AUTH, LIMITS, f"{API}/access/", "--description", "Who may call: and how often")
    assert "| [access](access/index.md) | Who may call: and how often |" in linked.read(f"{API}/index.md")
    assert "(limits.md)" in linked.read(f"{API}/access/auth.md")


def test_a_row_with_its_own_label_and_a_link_in_a_description_follow(tree):
    tree.write({LIMITS: topic('"Quotas, after [auth](/api/auth.md)"')}).fix()
    tree.edit(f"{API}/index.md", "[auth](auth.md)", "[Signing in](auth.md)").commit()
    move(tree, AUTH, f"{API}/login.md")
    assert "[Signing in](login.md)" in tree.read(f"{API}/index.md")
    assert tree.rules() == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_new_files_are_saved_like_the_one_that_they_came_from(linked, encoding):
    linked.write({AUTH: (linked.read(AUTH) + "\nCafé.\n").replace("\n", "\r\n").encode(encoding)})
    move(linked, f"{AUTH}#short-tokens", f"{API}/short.md")
    saved = (linked / AUTH).read_bytes()
    move(linked, AUTH, f"{API}/login.md")
    assert (linked / f"{API}/login.md").read_bytes() == saved
    text = (linked / f"{API}/short.md").read_bytes().decode(encoding)
    assert text.endswith("Café.\r\n") and text.count("\n") == text.count("\r\n")


def test_old_faults_stay_old_and_a_change_in_progress_is_logged(tree):
    faults = "## Tokens (ab12)\n\n### Keys\n\nx\n\n### Scopes\n\ny\n\n## Design Decisions\n\n- ab12: see [k](#keys)\n"
    tree.write({**change("260301-ab12-x"), AUTH: topic(body=faults)}).commit().fix()
    tree.commit().write(change("260302-cd34-tidy", "tidy up"))
    move(tree, f"{AUTH}#scopes", f"{AUTH}#design-decisions", f"{API}/parts.md")
    move(tree, LIMITS, f"{API}/quotas.md")
    commit_passes(tree)
    assert "**Update** [quotas](/api/quotas.md) — tidy up (cd34)" in tree.read(f"{API}/log.md")
    assert "Deprecation" not in tree.read(f"{API}/log.md")


def test_a_secret_in_a_heading_is_not_copied_or_shown(tree):
    tree.append(AUTH, f"\n## Key {fake_token()}\n\nIt is old.\n").commit()
    shown = move(tree, f"{AUTH}#key-{fake_token().lower()}", f"{API}/key.md", "--diff").text
    shown += move(tree, f"{AUTH}#Key {fake_token()}", f"{API}/key.md").text
    assert fake_token() not in shown + tree.read(f"{API}/index.md")


def test_a_diff_writes_nothing_and_git_can_apply_it(linked, tmp_path):
    before, copy = linked.files(), linked.clone(tmp_path / "copy")
    patch = move(linked, API, "docs/memory/public", "--diff").out
    assert linked.files() == before and "rename from docs/memory/api/auth.md" in patch
    copy.git("apply", stdin=patch)
    assert move(linked, API, "docs/memory/public", "--json").json["action"] == "moved"
    assert copy.files() == linked.files()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((AUTH, AUTH), "onto or into itself"),
        ((AUTH, API), "there already"),
        ((API, f"{API}/inner"), "onto or into itself"),
        ((f"{AUTH}#tokens", AUTH), "already"),
        ((f"{AUTH}#requirements", f"{AUTH}#keys"), "into itself"),
        ((f"{AUTH}#overview", f"{AUTH}#keys"), "keeps its level"),
        ((f"{AUTH}#tokns", LIMITS), "Did you mean `Tokens`"),
        ((f"{AUTH}#", LIMITS), "no heading after"),
        ((f"{AUTH}#auth", LIMITS), "is the title"),
        ((f"{AUTH}#keys", "docs/memory/web/"), "into a file"),
        ((f"{AUTH}#keys", "notes.md"), "neither a topic"),
        ((f"{AUTH}#keys", f"{API}/log.md"), "neither a topic"),
        ((f"{AUTH}#keys", f"{API}/new.md#x"), "there is no"),
        ((AUTH, f"{AUTH}#keys", f"{API}/new.md"), "both named"),
        ((f"{API}/none.md", LIMITS), "there is no"),
        ((f"{API}/index.md", f"{API}/x.md"), "neither a topic"),
        (("README.md", f"{API}/x.md"), "neither a topic"),
        (("AGENTS.md", f"{API}/x.md"), "only its sections"),
        (("docs/memory", "docs/other"), "root"),
        (("docs", "other"), "not below the root"),
        ((API, "elsewhere"), "not below the root"),
        ((API, "docs/memory/web.md"), "not be a domain"),
        ((f"{AUTH}#keys", "AGENTS.md", "--description", "Keys"), "leave out --description"),
        ((AUTH, "docs/auth.md"), "not below the root"),
        ((AUTH, "docs/memory/auth.md"), "not be a topic"),
        ((AUTH, "docs/memory/web"), "End a folder's name"),
        ((AUTH, f"{API}/INDEX.md"), "not be a topic"),
        ((AUTH, f"{LIMITS}/x.md"), "not a folder"),
        ((AUTH, f"{API}/{'x' * 300}.md"), "too long"),
        ((AUTH, f"{API}/private.md"), "git ignores"),
        ((AUTH, "../outside.md"), "repositor"),
        ((f"{API}/alias.md", f"{API}/x.md"), "symbolic link"),
        ((f"{AUTH}#keys", f"{API}/alias.md"), "symbolic link"),
        ((LIMITS, f"{API}/x.md"), "would lead nowhere"),
        ((f"{AUTH}#keys", f"{API}/open.md"), "never closed"),
        ((f"{AUTH}#keys", f"{API}/merge.md"), "unresolved merge"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(linked, arguments, said):
    conflict = f"{'<' * 7} ours\na\n{'=' * 7}\nb\n{'>' * 7} theirs\n"
    linked.write({"README.md": "# R\n", "AGENTS.md": "# A\n", ".gitignore": "private.md\n"})
    linked.write({f"{API}/open.md": topic(body="```\ncode\n"), f"{API}/merge.md": topic(body=conflict)})
    (linked / f"{API}/alias.md").symlink_to("limits.md")
    before, result = linked.files(), linked.run("move", *arguments)
    assert (result.code, linked.files()) == (3, before)
    assert said in result.err


def test_sections_that_open_differently_are_not_joined(tree):
    tree.append(AUTH, "\n## Steps\n\n### Rotate\n\nDaily.\n").append(LIMITS, "\n## Steps\n\nObsolete.\n")
    move(tree, f"{AUTH}#rotate", LIMITS)
    assert "## Steps\n\nObsolete.\n\n## Steps\n\n" in tree.read(LIMITS)


def test_a_move_below_a_named_heading_says_what_stays_behind(tree):
    tree.append(AUTH, "\n## Old\n\nObsolete.\n\n### Rotate\n\nDaily.\n\n## Current\n\nUse these.\n")
    assert 'opens "Old" stays behind' in move(tree, f"{AUTH}#rotate", f"{AUTH}#current").out


def test_a_section_does_not_leave_its_html_element(tree):
    tree.append(AUTH, "\n<details><summary>Obsolete</summary>\n\n## A\n\none\n\n## B\n\ntwo\n\n</details>\n")
    before, result = tree.files(), tree.run("move", f"{AUTH}#a", LIMITS)
    assert (result.code, tree.files()) == (2, before)
    assert '"one" would no longer stand under "<details><summary>Obsolete</summary>"' in result.err
