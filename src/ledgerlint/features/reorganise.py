"""`move` and `split`."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ledgerlint.editing import escaping
from ledgerlint.editing.reorganising.layout import Layout, Move
from ledgerlint.editing.reorganising.moving import Place, move_section
from ledgerlint.editing.reorganising.rewriting import Rewriter
from ledgerlint.engine.discovery import find_ledgers
from ledgerlint.engine.places import usual_places
from ledgerlint.engine.plan import Plan
from ledgerlint.engine.session import planning
from ledgerlint.engine.write_checks import vetted
from ledgerlint.formats.commands import commands_of
from ledgerlint.markdown.text import pattern
from ledgerlint.model import Finding, LedgerlintError, Written, first_few, plural
from ledgerlint.repo import paths
from ledgerlint.repo.repository import Repository
from ledgerlint.repo.scope import EVERYTHING
from ledgerlint.request import Request

_FILE_AND_HEADING = pattern(rf"(?s)(.*?(?:{'|'.join(suffix.replace('.', '[.]') for suffix in paths.NOTES)}))#(.*)")
_NAMED_PLACES = 10


class Reorganised(NamedTuple):
    plan: Plan
    moves: Sequence[Move] = ()
    links: int = 0
    """How many were changed."""
    notes: Sequence[str] = ()
    findings: Sequence[Finding] = ()
    """The warnings that the result brings."""
    written: Written = Written()


def typed_place(typed: str) -> Place:
    """`FILE#HEADING` in its two parts. The path is still as it was typed."""
    match = _FILE_AND_HEADING.fullmatch(typed)
    if not typed or (match and not match[2].strip("# ")):
        raise LedgerlintError("a path is empty, or has no heading after its `#`.")
    return Place(match[1], match[2]) if match else Place(typed)


def move(repository: Repository, typed: Sequence[Place], description: str, dry: bool) -> Reorganised:
    """Move all of the places but the last to the last. `repository` was opened on their paths. Raises Refused."""
    *sources, destination = (place._replace(path=path) for place, path in zip(typed, repository.named, strict=True))
    into_folder = typed[-1].path.endswith(("/", os.sep))
    return _run(repository, partial(_move, sources, destination, into_folder, description), dry)


def split(repository: Repository, headings: Mapping[str, str], dry: bool) -> Reorganised:
    """Split the file that `repository` was opened on, into the folder that was named after it, if any."""
    path, *folder = repository.named

    def lay_out(layout: Layout) -> None:
        source = _found(layout, path)
        layout.giver(source).split(layout, source, headings, _found(layout, folder[0]) if folder else None)

    return _run(repository, lay_out, dry)


def _run(repository: Repository, lay_out: Callable[[Layout], None], dry: bool) -> Reorganised:
    # A destination need not exist, and links come from anywhere, so the paths do not narrow the run.
    sources, repository.named = [path for path in repository.named[:-1] or repository.named if path], ()
    with planning(repository, Request(), dry, [*sources, *usual_places(repository)], once=True) as plan:
        result = reorganised(plan, lay_out)
        return result._replace(written=result.plan.write())


def reorganised(plan: Plan, lay_out: Callable[[Layout], None]) -> Reorganised:
    """The plan with text moved as `lay_out` says, and with links and indexes brought along. Raises Refused."""
    workspace = plan.workspace.with_run(scope=EVERYTHING)
    ledgers = find_ledgers(workspace)
    reorganisers = (commands_of(ledger.format).reorganiser(ledger) for ledger in ledgers)
    layout = Layout(workspace, ledgers, list(filter(None, reorganisers)))
    lay_out(layout)
    if not layout.moves:
        return Reorganised(plan, notes=layout.notes)
    rewriter = Rewriter(layout)
    planned, findings = vetted(plan, rewriter.everything(), moving=True)
    if left_behind := rewriter.left_behind:
        places = first_few(list(dict.fromkeys(left_behind)), _NAMED_PLACES)
        layout.notes.append(
            f"Correct {plural(len(left_behind), 'link')} by hand, as ledgerlint does not write there: {places}."
        )
    if unguarded := _outside_ledgers(layout, planned):
        layout.notes.append(
            f"No ledger has {first_few(unguarded, _NAMED_PLACES)} after this, so checks, hooks and search skip that "
            "text. To keep it guarded, declare it under [[ledger]] in ledgerlint.toml."
        )
    return Reorganised(planned, layout.moves, rewriter.changed_links, layout.notes, findings)


def _outside_ledgers(layout: Layout, planned: Plan) -> list[str]:
    """The files in no ledger that take text, or that were in one by a link or an import which has moved."""
    after = planned.workspace.with_run(scope=EVERYTHING)
    guarded = {path for ledger in find_ledgers(after) for path in ledger.roles}
    files = {*layout.pages, *(path for ledger in layout.ledgers for path in ledger.roles)}
    return sorted(path for path in files - guarded if path in after.snapshot)


def _found(layout: Layout, path: str) -> str:
    """The path as the repository spells it, however its accents were typed."""
    if path.split("/")[0] == "..":
        raise LedgerlintError(f"{path} is outside the project.")
    return layout.workspace.snapshot.find(path) or path


def _move(sources: Sequence[Place], destination: Place, into_folder: bool, description: str, layout: Layout) -> None:
    sources = list(dict.fromkeys(source._replace(path=_found(layout, source.path)) for source in sources))
    destination = destination._replace(path=_found(layout, destination.path))
    into_folder = into_folder or layout.workspace.snapshot.is_folder(destination.path)
    _require_apart(sources, destination)
    for source in sources:
        if not source.heading:
            _move_whole(layout, source.path, destination, into_folder)
        elif into_folder:
            raise LedgerlintError("a section moves into a file, so name one. `split --at` names it for you.")
        else:
            move_section(layout, source, destination)
    if description.strip():
        taker = layout.tree_of(destination.path, "leave out --description")
        taker.describe(layout, destination.path, layout.workspace.secrets.redact(escaping.line(description)))


def _move_whole(layout: Layout, source: str, destination: Place, into_folder: bool) -> None:
    path = paths.join(destination.path, paths.name(source)) if into_folder else destination.path
    if destination.heading:
        raise LedgerlintError("only a section can move below a heading. Name one as FILE#HEADING.")
    if into_folder and layout.exists(path):
        raise LedgerlintError(f"{path} is there already. To merge two topics, name one as the destination.")
    is_folder = layout.workspace.snapshot.is_folder(source)
    mover = layout.tree_of(source, "it cannot move") if is_folder else layout.giver(source)
    mover.move(layout, source, path)


def _require_apart(sources: Sequence[Place], destination: Place) -> None:
    """What moves whole cannot also give or take a part."""
    for whole in (source for source in sources if not source.heading):
        if paths.within(destination.path, whole.path):
            raise LedgerlintError(f"{whole.path or '.'} cannot move onto or into itself.")
        if any(paths.within(other.path, whole.path) for other in sources if other is not whole):
            raise LedgerlintError(f"{whole.path} and a part of it are both named. Name one of them.")
