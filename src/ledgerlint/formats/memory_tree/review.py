"""Proposals for topics that are too long to load, and folders that are too wide to scan."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from ledgerlint.editing.reorganising.layout import Layout
from ledgerlint.editing.review.proposal import GROUP, SPLIT, Proposal, Reorganisation
from ledgerlint.formats.memory_tree import tree
from ledgerlint.formats.memory_tree.reorganiser import TreeReorganiser
from ledgerlint.formats.memory_tree.topics import topic_size
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.model import LedgerlintError, first_few, plural
from ledgerlint.repo import paths
from ledgerlint.repo.history import History

_NAMED = 15


def proposals(ledger: Ledger, history: History | None) -> Iterator[Proposal]:
    yield from _splits(ledger)
    for folder in ledger.once(tree.contents):
        width = len(tree.topics_in(ledger, folder))
        if tree.is_too_wide(ledger, folder, width):
            yield Proposal(GROUP, "topic", folder, 0, "", tree.on_width(ledger, width))


def _splits(ledger: Ledger) -> Iterator[Proposal]:
    """Together they fill no folder beyond its cap, so that all can be applied."""
    widths = Counter(paths.parent(path) for path in ledger.files("topic"))
    for document in ledger.documents("topic"):
        for fault in topic_size.check(ledger, document):
            advice = Proposal(SPLIT, "topic", document.path, 1, "", (fault.message,))
            try:
                yield _with_split(ledger, advice, widths)
            except LedgerlintError as error:
                yield advice._replace(evidence=(fault.message, str(error)))


def _with_split(ledger: Ledger, advice: Proposal, widths: Counter[str]) -> Proposal:
    """The proposal with the split that it would make, whose new topics are added to `widths`."""
    path, size = advice.path, ledger.document(advice.path).size
    layout = Layout(ledger.workspace, ledger.peers, [TreeReorganiser(ledger)])
    _split(path, None, layout)
    topics = [page for page in layout.pages if page != tree.index_of(ledger, paths.parent(page))]
    folder = paths.parent(topics[-1])
    added = len(topics) - (folder == paths.parent(path))
    if widths[folder] + added > ledger.caps["folder-topics"]:
        raise LedgerlintError(f"after the other splits, {folder}/ has no room for its parts")
    widths[folder] += added
    names = first_few([paths.stem(topic) for topic in topics], _NAMED)
    result = f"it becomes {plural(len(topics), 'topic')} in {folder}/: {names}"
    # The parts go where the proposal says, even if others have made the folder wider or narrower by then.
    lay_out = partial(_split, path, None if folder == ledger.root else folder)
    return advice._replace(
        evidence=(*advice.evidence, result, "`ledgerlint split --diff` on it shows the changes"),
        reorganisation=Reorganisation(lay_out, tuple(dict.fromkeys([path, *layout.pages])), size - size // len(topics)),
    )


def _split(path: str, folder: str | None, layout: Layout) -> None:
    layout.giver(path).split(layout, path, {}, folder)
