"""The passages that speak of some files, or that a change should make someone reread."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledgerlint.claims.kinds.paths import matching, scope_globs
from ledgerlint.claims.places import places_of
from ledgerlint.claims.reread.ranking import Ranked
from ledgerlint.claims.reread.signals import Signal
from ledgerlint.engine.discovery import note_list
from ledgerlint.engine.workspaces import open_workspace
from ledgerlint.features.reread import apart, question_of, ranked_for_change
from ledgerlint.features.staleness import marks, passages_in, passages_with, stale_findings
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.citations import COMMAND, GLOB, NAME, Citation
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import split_target
from ledgerlint.model import Finding
from ledgerlint.repo import paths
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.scope import EVERYTHING
from ledgerlint.request import Request
from ledgerlint.source.definitions import MENTION, definitions
from ledgerlint.source.files import kind_of
from ledgerlint.source.scripts import offered, runner_of
from ledgerlint.source.words import is_distinctive

_FILE, _NAME, _PATTERN, _PLAIN_WORD = 10.0, 6.0, 3.0, 2.0
_MOST_FILES, _MOST_CITES = 500, 5
_SMALL_FOLDER = 20


class Mention(NamedTuple):
    path: str
    line: int
    end_line: int
    title: str
    text: str
    cites: list[str]
    stale: list[str]
    score: float
    why: str


class About(NamedTuple):
    results: list[Mention]
    more: int
    """How many weaker passages are left out."""


def run_about(repository: Repository, request: Request, limit: int) -> About:
    """Passages with a finding come first."""
    with repository:
        workspace = open_workspace(repository, request).with_run(scope=EVERYTHING)
        named = [workspace.snapshot.find(path) or path for path in repository.named]
        notes = [path for path in note_list(workspace).all if path not in named]
        stale = stale_findings(workspace, notes)
        if request.staged or request.since:
            ranked, caused = ranked_for_change(workspace, -math.inf, named), [f for f in stale if f.fault.is_new]
        else:
            files = [file for path in named for file in workspace.snapshot.under(path) or [path]]
            ranked = sorted(_citing(workspace, notes, files), key=lambda each: -each.score)
            caused = [finding for finding in stale if any(f" {file} " in finding.message for file in files)]
        top = max((each.score for each in ranked), default=0.0)
        flagged = [Ranked(top, passage, Signal("", 0, "stale")) for passage, _ in passages_with(workspace, caused)]
        found = list(apart([*flagged, *ranked], limit + 100))
        return About([_mention(workspace, each, stale, top) for each in found[:limit]], len(found[limit:]))


def _citing(workspace: Workspace, notes: Sequence[str], files: list[str]) -> Iterator[Ranked]:
    """The passages that cite the files, or what is defined in them."""
    defined, files = set[str](), sorted(files)
    for path in [path for path in files if kind_of(path)][:_MOST_FILES]:
        text = workspace.document(path).text
        defined.update(
            each.name for line in text.split("\n") for each in definitions(path, line) if each.kind != MENTION
        )
        defined.update(offered(path, text) or () if runner_of(path) else ())
    for note in map(workspace.document, notes):
        links = (Citation("", link.start, split_target(link.target)[0]) for link in note.outline.links)
        weights: dict[int, dict[str, float]] = defaultdict(dict)
        for cited in (*note.citations.all, *scope_globs(note), *links):
            if weight := _weight(workspace, note, cited, files, defined):
                weights[note.position(cited.start)[0]][cited.text] = weight
        for passage in passages_in(note) if weights else ():
            cites = {
                k: v for line in range(passage.line, passage.end_line + 1) for k, v in weights.get(line, {}).items()
            }
            if words := sorted(cites, key=lambda word: -cites[word])[:_MOST_CITES]:
                score = sum(cites[word] / rank for rank, word in enumerate(words, 1))
                yield Ranked(math.log(score), passage, Signal("", 0, ", ".join(words), word=words[0]))


def _weight(workspace: Workspace, note: Document, cited: Citation, files: list[str], defined: set[str]) -> float:
    if cited.kind in (NAME, COMMAND):
        return (_NAME if cited.kind == COMMAND or is_distinctive(cited.text) else _PLAIN_WORD) * (cited.text in defined)
    if cited.kind == GLOB:
        return _PATTERN * any(matching(note.path, cited.text, files))
    meant = places_of(workspace).find(note.path, cited.text) or [cited.text] if cited.text else []
    if not set(meant).isdisjoint(files):
        return _FILE / len(meant)
    is_small = any(paths.within(files[0], f) and len(workspace.snapshot.under(f)) <= _SMALL_FOLDER for f in meant)
    return _PLAIN_WORD * is_small


def _mention(workspace: Workspace, ranked: Ranked, stale: list[Finding], top: float) -> Mention:
    path, line, end_line, text, why = question_of(workspace, ranked)
    masked = workspace.secrets.masked(path)
    start, end = masked.line_span(line)[0], masked.line_span(end_line)[1]
    headings = masked.headings_over(start)
    words = [ranked.reason.word] if ranked.reason.name else why.split(", ")
    cites = [word for word in words if word and word in masked.text[start:end]]
    title, score = headings[-1].text if headings else "", round(math.exp(ranked.score - top), 3)
    return Mention(path, line, end_line, title, text, cites, marks(stale, path, line, end_line), score, why)
