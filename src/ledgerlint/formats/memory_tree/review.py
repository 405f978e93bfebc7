"""Proposals for topics that are too long to load, and folders that are too wide to scan."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from ledgerlint.editing.reorganising import naming
from ledgerlint.editing.reorganising.layout import Layout
from ledgerlint.editing.review.evidence import Activity
from ledgerlint.editing.review.proposal import GROUP, SPLIT, Proposal, Reorganisation
from ledgerlint.formats.memory_tree import tree
from ledgerlint.formats.memory_tree.reorganiser import TreeReorganiser
from ledgerlint.formats.memory_tree.topics import topic_size
from ledgerlint.generated.indexes.table_index import stand_in_description
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.text import words
from ledgerlint.model import LedgerlintError, first_few, plural
from ledgerlint.repo import paths

_FEWEST_IN_A_GROUP = 3
_MOST_ALIKE = 0.6
"""A word that a larger share of a folder has tells nothing apart."""
_NAMED = 15


def proposals(ledger: Ledger, activity: Activity) -> Iterator[Proposal]:
    splits = list(_splits(ledger))
    yield from splits
    # A topic that a Split may move is in no Group, so that the two can be applied together.
    being_split = {proposal.path for proposal in splits if proposal.files}
    for folder in ledger.once(tree.contents):
        topics = tree.topics_in(ledger, folder)
        if tree.is_too_wide(ledger, folder, len(topics)):
            yield from _groups(ledger, folder, topics, being_split)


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


def _groups(ledger: Ledger, folder: str, topics: list[str], taken: set[str]) -> Iterator[Proposal]:
    """Sub-domains for the topics that share a word, until the folder is narrow enough."""
    most, width = ledger.caps["folder-topics"], len(topics)
    too_wide = f"the folder has {width} topics; the most is {most}"
    left = width
    for word, alike in _alike(ledger, folder, topics).items():
        members, sub_domain = [path for path in alike if path not in taken], paths.join(folder, word)
        if left <= most or not _FEWEST_IN_A_GROUP <= len(members) <= most:
            continue
        taken.update(members)
        names = [paths.stem(path) for path in members]
        evidence = (too_wide, f'{len(members)} are about "{word}", and move to {sub_domain}/: {", ".join(names)}')
        files = (*members, *(paths.join(sub_domain, paths.name(path)) for path in members))
        saving = sum(len(ledger.document(path).field("description")) for path in members)
        reorganisation = Reorganisation(partial(_group, members, sub_domain), files, saving)
        yield Proposal(GROUP, "topic", folder, 0, word, evidence, reorganisation=reorganisation)
        left -= len(members)
    if left == width:
        yield Proposal(
            GROUP, "topic", folder, 0, "", (too_wide, "move some elsewhere: `ledgerlint move TOPIC... FOLDER/`")
        )


def _alike(ledger: Ledger, folder: str, topics: list[str]) -> dict[str, list[str]]:
    """The words that could name a sub-domain, and the topics that have each in their name or their description.

    The word in the most names comes first. One with too many topics comes last, when others may have taken some.
    """
    by_name = _by_word({path: set(words(paths.stem(path))) - naming.FILLERS for path in topics})
    described = _by_word({path: set(words(ledger.document(path).field("description"))) for path in topics})
    found = {}
    for word, named in by_name.items():
        sub_domain = paths.join(folder, word)
        is_free = tree.may_hold_topics(ledger, sub_domain) and ledger.workspace.snapshot.find(sub_domain) is None
        alike = named if len(named) >= _FEWEST_IN_A_GROUP else sorted({*named, *described[word]})
        is_telling = len(alike) <= len(topics) * _MOST_ALIKE
        is_a_name = len(word) > 1 and not word.isdigit() and word not in words(paths.name(folder))
        if is_free and is_telling and is_a_name:
            found[word] = alike
    most = ledger.caps["folder-topics"]
    return dict(sorted(found.items(), key=lambda item: (len(item[1]) > most, -len(by_name[item[0]]), -len(item[1]))))


def _by_word(vocabularies: dict[str, set[str]]) -> dict[str, list[str]]:
    holders = defaultdict(list)
    for path, vocabulary in vocabularies.items():
        for word in sorted(vocabulary):
            holders[word].append(path)
    return holders


def _group(members: list[str], sub_domain: str, layout: Layout) -> None:
    topics = layout.giver(members[0])
    for path in members:
        layout.giver(path).move(layout, path, paths.join(sub_domain, paths.name(path)))
    names = (paths.stem(path).replace("-", " ") for path in members)
    opening = f"{stand_in_description(sub_domain)}: "
    room = topics.ledger.caps["description"] - len(opening)
    topics.describe(layout, sub_domain, topics.fit(opening + naming.listed(names, room, ", ")))
