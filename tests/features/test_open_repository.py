"""A repository that one process opens again and again, as a server does."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from ledgerlint.features.check import run_check
from ledgerlint.features.fix import run_fix
from ledgerlint.features.search.hits import run_search
from ledgerlint.model import LedgerlintError
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request, Selection
from ledgerlint.secrets.masking import masking

from support import fake_token

AUTH = "docs/memory/api/auth.md"


@contextmanager
def opened(folder, paths=(), unsaved=None):
    with masking(), Repository(paths, folder) as repository:
        repository.unsaved = unsaved or {}
        yield repository


def check(folder, unsaved=None, paths=()):
    with opened(folder, paths, unsaved) as repository:
        return run_check(repository, Request(paths), Selection())[0].findings


def test_it_sees_edits_commits_and_settings(tree):
    folder = tree.root
    assert check(folder) == ()
    tree.append(AUTH, "\n## Changelog\n")
    assert [(f.rule, f.severity) for f in check(folder)] == [("changelog-section", "error")]
    tree.commit()
    assert [f.severity for f in check(folder) if f.path == AUTH] == ["warning"]
    tree.write({"ledgerlint.toml": 'rules.changelog-section = "off"'})
    assert [f for f in check(folder) if f.path == AUTH] == []


def test_unsaved_text_is_checked_as_new_and_is_not_kept(tree):
    folder, files = tree.root, tree.files()
    assert check(folder) == ()
    found = check(folder, {AUTH: tree.read(AUTH) + "\n## Changelog\n"})
    assert [(f.rule, f.severity) for f in found] == [("changelog-section", "error")]
    assert (check(folder), tree.files()) == ((), files)


def test_a_file_that_was_never_saved_can_be_named(tree):
    new = "docs/memory/api/new.md"
    found = check(tree.root / "docs", {new: "# New\n"}, ("memory/api/new.md",))
    assert [f.rule for f in found if f.path == new] == ["frontmatter-missing"]


def test_a_fix_of_unsaved_text_never_overwrites_the_saved_file(tree):
    files, folder = tree.files(), tree.root
    with opened(folder, unsaved={AUTH: tree.read(AUTH) + fake_token()}) as repository:
        assert any("was not written" in note for note in run_fix(repository, Request(), Selection()).report.notes)
    assert tree.files() == files


def test_each_thread_gets_the_answer_for_its_own_text(tree):
    folder, text = tree.root, tree.read(AUTH)

    def ask(number):
        unsaved = {AUTH: text + "\n" * number + f"[a](gone-{number}.md) {fake_token(number)}\n"}
        with opened(folder, unsaved=unsaved) as repository:
            hits, _ = run_search(repository, Request(), f"gone-{number}", (), 1)
        findings = check(folder, unsaved)
        assert fake_token(number) not in repr((hits, findings))
        return [(finding.rule, finding.line) for finding in findings], hits[0].path

    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(ask, range(24)))
    assert answers == [([("broken-link", 8 + number), ("secret", 8 + number)], AUTH) for number in range(24)]


def test_paths_are_seen_from_its_folder(tree):
    with pytest.raises(LedgerlintError, match="no such file"):
        check(tree.root / "docs", paths=(AUTH,))
