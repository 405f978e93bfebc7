from ledgerlint.ledger.workspace import today

from support import fake_token


def test_harvest_lists_what_waits_and_done_stamps_it(repo):
    markers = f"## Patterns\n- [ ] Backoff {fake_token()}\n- [x] Limiter\n## Hooks\n- [ ] Guard\n- [ ] <!-- x -->\n"
    repo.write({"TOOLKIT_HARVEST.md": markers, "README.md": "## Toolkit Index\n\n**Last harvest:** 2021-01-01\n"})
    for project in ("north", "south"):
        repo.run(
            "add", "card", "--category", "patterns", "--title", "Limiter", "--when", "Bursts", "--project", project
        )
    repo.commit()
    for tag, year in (("v1", 2020), ("v2", 2022)):
        repo.git("tag", "-am", tag, tag, env={"GIT_COMMITTER_DATE": f"{year}-06-01T12:00:00Z"})
    assert repo.run("harvest").out.split("\n")[:13] == [
        "Summary",
        "  Last harvest: 2021-01-01",
        "  Markers: 1 closed, 2 open",
        "  Cards: 1",
        "Releases",
        "  v2 (2022-06-01)",
        "Cards",
        "  Patterns: 1 Alpha",
        "Earned a higher maturity",
        "  `patterns/limiter.md` is Alpha, and has earned Beta with 2 projects",
        "Open markers",
        "  Hooks: Guard (`TOOLKIT_HARVEST.md:5`)",
        "  Patterns: Backoff ******** (`TOOLKIT_HARVEST.md:2`)",
    ]
    assert repo.git("status", "--porcelain") == ""
    assert repo.run("harvest", "--done").out.startswith(
        "Today's harvest is stamped in README.md.\nSummary\n  Previous harvest: 2021-01-01\n  Markers: 1 closed"
    )
    assert repo.read("README.md").endswith(f"**Last harvest:** {today()}\n")
    assert repo.run("harvest", "--json").json["releases"] == []


def test_done_starts_the_index_beside_the_markers(repo):
    assert repo.run("harvest").out == "Summary\n  Last harvest: never\n  Markers: 0 closed, 0 open\n  Cards: 0\n"
    assert (repo.run("harvest", "--done").code, repo.files()) == (3, {})
    repo.run("add", "marker", "--category", "rules", "Idea")
    assert repo.run("harvest", "--done").code == 0
    assert repo.read("TOOLKIT.md").endswith(f"Last harvest: {today()}\n")


def test_the_report_is_saved_as_markdown(repo):
    repo.write({"TOOLKIT_HARVEST.md": f"## Patterns\n- [ ] Backoff {fake_token()}\n- [x] Limiter\n"})
    repo.run("add", "card", "--category", "patterns", "--title", "Limiter", "--when", "Bursts")
    repo.commit().git("tag", "v1")
    assert repo.run("harvest", "--output", "-").out == repo.run("harvest", "--json").json["report"]
    assert repo.run("harvest", "--done", "--output", "reports/v1.md").code == 0
    text = repo.read("reports/v1.md")
    assert text.startswith(f"# Harvest report, {today()}\n\n## Summary\n\n- Previous harvest: never\n")
    for part in ("## Releases\n\n- v1 (", "- Patterns: 1 Alpha\n", "- Patterns: Backoff ******** (", "(card-gate, "):
        assert part in text


def test_a_report_replaces_only_an_untouched_status(repo):
    repo.run("add", "marker", "--category", "rules", "Idea")
    assert [repo.run("harvest", "-o", name).code for name in ("status.md", "status.md", "edited.md")] == [0, 0, 0]
    (repo / "link.md").symlink_to("status.md")
    files = repo.edit("edited.md", "Idea", "Idea, for Kim").files()
    for name in ("edited.md", "TOOLKIT_HARVEST.md", "link.md", "report.html", "status.md/below.md"):
        assert (repo.run("harvest", "--done", "-o", name).code, repo.files()) == (3, files)
    assert [repo.run("harvest", "--done", "-o", "status.md").code for _ in range(2)] == [0, 3]
