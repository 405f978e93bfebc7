"""Fixing during a commit, and staging the fix where that is safe."""

import os

from ledgerlint.engine.fixer import fix
from ledgerlint.engine.session import planning
from ledgerlint.features.check import finished, with_questions
from ledgerlint.hooks.retrying import how_to_include, index_in_use
from ledgerlint.model import Report
from ledgerlint.output.outcome import print_written
from ledgerlint.output.terminal import Terminal
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request, Selection


def fix_commit(repository: Repository, request: Request, selection: Selection, staging: bool) -> tuple[Report, bool]:
    """What is left, and whether the commit must stop because it lacks what was written."""
    git, terminal = repository.git, Terminal()
    staging = staging and request.staged and git is not None and _may_stage()
    with planning(repository, request) as plan:
        outcome = fix(plan, selection, always_catch_up=staging)
        report = with_questions(outcome.report, outcome.plan.workspace, request, selection)
        written = outcome.plan.write()
        # Only files whose working copy was the staged one are written, so this takes in nothing else.
        staged = bool(written.paths and staging and git and git.start("add", "--", *written.paths).wait()[0] == 0)
    print_written(written, repository.shown, terminal, outcome.fixed)
    if staged:
        terminal.line("These fixes are staged" + ("." if outcome.report.tier else ", and part of the commit."))
    elif written.paths and request.staged:
        terminal.line(f"Look over what was written, run {how_to_include(repository, written.paths)}.")
    return finished(report, repository, request), bool(written.paths) and not staged


def _may_stage() -> bool:
    """Not under a runner, and not in `git commit PATH`, whose index is thrown away afterwards."""
    return index_in_use() in ("index", "index.lock") and "PRE_COMMIT" not in os.environ
