"""What a place in a file leads to: the target of a link or a citation, or the page of a rule."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ledgerlint.claims.facts import facts_of
from ledgerlint.claims.places import places_of
from ledgerlint.engine.discovery import find_ledgers, rule_ids
from ledgerlint.features.editor.checks import Checked
from ledgerlint.features.editor.spans import findings_in
from ledgerlint.features.explain import page_of
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.citations import COMMAND, NAME, PATH, Citation
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import anchor_of, explicit_anchors, heading_anchors, is_external, split_target
from ledgerlint.markdown.markdown import Link
from ledgerlint.markdown.suppressions import read_suppressions
from ledgerlint.markdown.text import lines, nfc, pattern
from ledgerlint.repo import paths
from ledgerlint.rules.links import candidates
from ledgerlint.source.definitions import KEY, MENTION, SYMBOL, definitions
from ledgerlint.source.files import is_sample, is_test, kind_of
from ledgerlint.source.scripts import offered, runner_of
from ledgerlint.source.words import spellings

_MOST_TARGETS = 20
_LINE_SUFFIX = pattern(r":(\d{1,9})(?:[-:]\d+)?$")
_LINE_ANCHOR = pattern(r"#?L(\d{1,9})")
_CITED_LINES = pattern(r"(?::\d+(?:[-–]\d+)?|#L\d+(?:-L?\d+)?)?")
_REFERENCE = pattern(r"!?\[[^\]]*+\](?:\[[^\]]*+\])?")
_FRONT_PAGES = ("index.md", "README.md")


class Target(NamedTuple):
    path: str
    line: int = 1
    before: str = ""
    """The text of the line up to the target, by which an editor counts its column."""


def pages_at(checked: Checked, offset: int) -> list[str]:
    """Those of the findings there, and that of a rule which a suppression names there."""
    if not checked.is_ledger_file:
        return []
    rules = [finding.rule for finding in findings_in(checked.document, checked.findings, offset, offset)]
    for suppression in read_suppressions(checked.document):
        rules += (name for at, name in suppression.rules if at <= offset <= at + len(name) and name in rule_ids())
    return [page_of(rule) for rule in dict.fromkeys(rules)]


def targets_at(checked: Checked, offset: int) -> list[Target]:
    workspace, document = checked.workspace, checked.document
    ledger = next((each for each in find_ledgers(workspace) if checked.path in each.roles), None)
    if ledger is None:
        return []
    # The last is the innermost, as an image is within a link.
    if links := [link for link in document.outline.links if _covers(document, link, offset)]:
        return list(_of_link(ledger, document, links[-1]))
    for citation in document.citations.all:
        suffix = _CITED_LINES.match(document.text, citation.end)
        if suffix and citation.start <= offset <= suffix.end():
            return list(islice(_of_citation(workspace, document, citation), _MOST_TARGETS))
    return []


def _covers(document: Document, link: Link, offset: int) -> bool:
    """The target of a reference link stands apart from it, in its definition."""
    if link.target_start <= offset <= link.target_end:
        return True
    if link.start < link.target_start and document.text.endswith(("](", "](<"), 0, link.target_start):
        return link.start <= offset < link.target_start
    reference = _REFERENCE.match(document.text, link.start)
    return reference is not None and link.start <= offset < reference.end()


def _of_link(ledger: Ledger, document: Document, link: Link) -> Iterator[Target]:
    workspace, (path, anchor) = ledger.workspace, split_target(link.target)
    numbered = _LINE_SUFFIX.search(path) or _LINE_ANCHOR.match(anchor)
    if is_external(_LINE_SUFFIX.sub("", link.target)):
        return
    meanings = candidates(ledger, document, _LINE_SUFFIX.sub("", path)) if path else [document.path]
    files = (_file_for(workspace, found) for found in map(workspace.snapshot.find, meanings) if found is not None)
    if file := next(filter(None, files), None):
        yield Target(file, int(numbered[1]) if numbered else _anchor_line(workspace, file, anchor))


def _file_for(workspace: Workspace, path: str) -> str | None:
    """An editor cannot go to a folder, so its front page stands for it."""
    names = (path, *(paths.join(path, name) for name in _FRONT_PAGES))
    return next((name for name in names if name in workspace.snapshot), None)


def _anchor_line(workspace: Workspace, path: str, anchor: str) -> int:
    """The first line, if the file has no such anchor."""
    if not anchor or not path.endswith(paths.NOTES):
        return 1
    document, name = workspace.document(path), nfc(anchor).lower().removeprefix("user-content-")
    headings = document.outline.headings
    for heading, known in zip(headings, heading_anchors(headings), strict=True):
        if known in (name, anchor_of(name)):
            return document.position(heading.start)[0]
    start = next((start for start, line in lines(document.text) if name in explicit_anchors(line)), 0)
    return document.position(start)[0]


def _of_citation(workspace: Workspace, document: Document, citation: Citation) -> Iterator[Target]:
    if citation.kind == PATH:
        anchored = _LINE_ANCHOR.match(document.text, citation.end)
        line = citation.lines[0] if citation.lines else int(anchored[1]) if anchored else 1
        files = (_file_for(workspace, path) for path in places_of(workspace).find(document.path, citation.text))
        yield from (Target(file, line) for file in files if file)
    elif citation.kind == NAME:
        yield from _of_name(workspace, citation.text)
    elif citation.kind == COMMAND:
        yield from _of_command(workspace, citation.runner, citation.text)


def _of_name(workspace: Workspace, cited: str) -> list[Target]:
    """Only the surest sort of definition is given, and one in a test or a sample comes last."""
    names = spellings(cited) if "-" in cited else {cited}  # `--dry-run` may be made of a field named `dry_run`.
    by_kind: dict[int, list[Target]] = {SYMBOL: [], KEY: [], MENTION: []}
    for path in sorted(_files_with(workspace, names), key=lambda path: is_test(path) or is_sample(path)):
        for number, line in enumerate(facts_of(workspace).now.text(path).split("\n"), 1):
            if not any(name in line for name in names):
                continue
            if found := next((each for each in definitions(path, line) if each.name in names), None):
                by_kind[found.kind].append(Target(path, number, line.partition(found.name)[0]))
    return by_kind[SYMBOL] or by_kind[KEY] or by_kind[MENTION]


def _files_with(workspace: Workspace, names: set[str]) -> list[str]:
    """The source files that may hold one of the names."""
    files = workspace.snapshot.paths
    if workspace.git is not None:
        search = ("grep", "--untracked", "-I", "-l", "-z", "-F", *(f"-e{name}" for name in names))
        files = workspace.git.start(*search).wait()[1].split("\0")[:-1]
    return [path for path in files if kind_of(path)]


def _of_command(workspace: Workspace, runner: str, name: str) -> Iterator[Target]:
    for path in (path for path in workspace.snapshot.paths if runner_of(path) == runner and kind_of(path)):
        text = facts_of(workspace).now.text(path)
        declared = re.search(rf"""(?m)^(.*?["'\s]|@?)(?<![\w:-]){re.escape(name)}["']?(?: [^\n:]*)?:""", text)
        if declared and name in (offered(path, text) or ()):
            yield Target(path, text.count("\n", 0, declared.end(1)) + 1, declared[1].lstrip("\n"))
