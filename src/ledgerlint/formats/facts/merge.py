"""What the merge driver needs to know of `LEARNINGS.md`."""

from collections.abc import Iterator

from ledgerlint.formats.facts import learnings
from ledgerlint.formats.facts.learnings import Learning, Tally
from ledgerlint.ledger.blocks import ITEM, Block, section
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import splice
from ledgerlint.model import Cut, Why


def blocks(document: Document) -> Iterator[Block]:
    if document.name != learnings.FILE:
        return
    for item in learnings.read_learnings(document):
        yield Block(ITEM, item.start, item.end, item.said, item.trigger, rank=(-item.confidence,))
    for heading in document.outline.headings:
        yield section(heading, rank=(heading.text.casefold(),))


def with_both_reinforcements(
    base: Document, ours: Document, theirs: Document, cuts: list[Cut]
) -> tuple[Document, Document]:
    """Both sides, with each learning that both have reinforced or added as if one had done so after the other."""
    if base.name != learnings.FILE:
        return ours, theirs
    old, mine, other = map(_tallies, (base, ours, theirs))
    both = ((key, _sum(old.get(key, Tally()), mine[key], other[key])) for key in mine.keys() & other.keys())
    sums = {key: total for key, total in both if total}
    return _with_tallies(ours, sums, cuts), _with_tallies(theirs, sums, cuts)


def _by_words(document: Document) -> dict[tuple[str, str], Learning]:
    return {(item.domain, item.said): item for item in learnings.read_learnings(document) if item.trigger}


def _tallies(document: Document) -> dict[tuple[str, str], Tally]:
    return {key: learnings.read_tally(document, item)[0] for key, item in _by_words(document).items()}


def _sum(base: Tally, ours: Tally, theirs: Tally) -> Tally | None:
    """None unless each side has evidence and has only added to the base, and they differ."""
    for side in (ours, theirs):
        is_weakened = side.confidence < base.confidence or side.seen <= base.seen
        if is_weakened or not all(side.notes) or not set(base.notes) <= set(side.notes) or ours == theirs:
            return None
    return Tally(
        round(min(learnings.HIGHEST, ours.confidence + theirs.confidence - base.confidence), 2),
        ours.notes + tuple(note for note in theirs.notes if note not in ours.notes),
        max(ours.updated, theirs.updated),
        ours.seen + theirs.seen - base.seen,
    )


def _with_tallies(side: Document, tallies: dict[tuple[str, str], Tally], cuts: list[Cut]) -> Document:
    pairs = ((item, tallies[key]) for key, item in _by_words(side).items() if key in tallies)
    edits = [(item.start, item.end, learnings.with_tally(side, item, tally)) for item, tally in pairs]
    cuts += [Cut(side.text[start:end], Why.REGENERATED) for start, end, _ in edits]
    return Document(side.path, learnings.kept_in_order(side, splice(side.text, edits)))
