"""What the tree and git say about the paths that an entry cites."""

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from ledgerlint.claims.facts import Tree, facts_of
from ledgerlint.claims.places import as_cited, meanings, moved, places_of
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.citations import PATH
from ledgerlint.model import Entry


class Citation(NamedTuple):
    offset: int
    text: str
    path: str
    gone: bool = False
    moved_to: str = ""
    """As the entry should cite it now."""


def citations(ledger: Ledger, entry: Entry) -> list[Citation]:
    """A path that git never had proves nothing: it may be "and/or", or another project's."""
    cited = ledger.document(entry.path).citations.all
    first, last = (bisect_left(cited, offset, key=attrgetter("start")) for offset in (entry.start, entry.end))
    found = (_looked_up(ledger, entry.path, each.start, each.text) for each in cited[first:last] if each.kind == PATH)
    return [citation for citation in found if citation]


def _looked_up(ledger: Ledger, note: str, offset: int, cited: str) -> Citation | None:
    places, facts = places_of(ledger.workspace), facts_of(ledger.workspace)
    if found := places.find(note, cited):
        return Citation(offset, cited, found[0])
    path = next((path for path in meanings(note, cited) if path in places.past.named(path)), None)
    if path is None:
        return None
    if places.is_unlisted(path):
        return Citation(offset, cited, path)
    move = moved(path, Tree(facts, *facts.timeline.last_edit(path)))
    if move and not move.is_certain:  # Applying a proposal needs more certainty than a warning does.
        return None
    return Citation(offset, cited, path, move is None, as_cited(note, cited, path, move.to) if move else "")


def described(workspace: Workspace, cited: list[Citation]) -> Iterator[str]:
    if not cited:
        yield "it cites no path of this repository"
    for citation in {citation.path: citation for citation in cited}.values():
        removal = workspace.history.removals.get(citation.path) if workspace.history else None
        when = f" in {removal.commit[:7]}" if removal else ""
        if citation.moved_to:
            yield f"{citation.text} moved to {citation.moved_to}{when}"
        elif citation.gone:
            yield f"{citation.text} was deleted{when}"
        else:
            yield f"{citation.text} exists"
