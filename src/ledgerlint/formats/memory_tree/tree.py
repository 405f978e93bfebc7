"""The folders of a memory tree: what each index lists, and `tree-shape`."""

from collections.abc import Iterator

from ledgerlint.formats.memory_tree.fab_config import INDEX, Options, options_at
from ledgerlint.generated.indexes.table_index import Folder, Item, title_of
from ledgerlint.generated.logs.drift import LOG, SEED
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import ledger_rule
from ledgerlint.model import WARNING, Fault, plural
from ledgerlint.repo import paths
from ledgerlint.settings import CAPS

ROOT_HEADER = '---\nfkf_version: "0.1"\n---\n'
_UNSORTED = "_unsorted"


def options(ledger: Ledger) -> Options:
    return options_at(ledger.workspace, ledger.root)


def index_of(ledger: Ledger, folder: str) -> str:
    """The path of a folder's index, or of the page that stands in for it. It need not exist yet."""
    candidates = [paths.join(folder, name) for name in ledger.once(options).index_names]
    return next((path for path in candidates if path in ledger.workspace.snapshot), candidates[0])


def _most_levels(ledger: Ledger) -> int:
    """Our own setting comes before fab's."""
    cap = ledger.caps["tree-depth"]
    return cap if cap != CAPS["tree-depth"] else ledger.once(options).max_depth or cap


def contents(ledger: Ledger) -> dict[str, list[Item]]:
    """The topics and subfolders of each folder that holds topics, at any depth, or has an index."""
    folders: dict[str, list[Item]] = {ledger.root: []}

    def add_folder(folder: str) -> list[Item]:
        if folder not in folders:
            folders[folder] = []
            add_folder(paths.parent(folder)).append(Item(paths.name(folder), index_of(ledger, folder), is_folder=True))
        return folders[folder]

    for path, role in ledger.roles.items():
        folder = paths.parent(path)
        if role.name == "topic":
            add_folder(folder).append(Item(paths.stem(path), path))
        elif role.name in ("index", "landing"):
            add_folder(folder)
        elif role.name == "superseded-index" and path == index_of(ledger, folder):
            add_folder(paths.parent(folder)).append(Item(paths.name(folder), path, is_folder=True, is_superseded=True))
    return folders


def topics_in(ledger: Ledger, folder: str) -> list[str]:
    return [item.path for item in ledger.once(contents).get(folder, ()) if not item.is_folder]


def is_inside(ledger: Ledger, path: str) -> bool:
    return path != ledger.root and paths.within(path, ledger.root)


def may_hold_topics(ledger: Ledger, folder: str) -> bool:
    """Whether a folder is a domain or sub-domain, or would be one, within the depth that the tree may have."""
    return is_inside(ledger, folder) and len(paths.below(folder, ledger.root).split("/")) < _most_levels(ledger)


def is_too_wide(ledger: Ledger, folder: str, topics: int) -> bool:
    names = paths.below(folder, ledger.root).split("/")
    return topics > ledger.caps["folder-topics"] and folder != ledger.root and not {"_shared", _UNSORTED} & set(names)


def is_topic_name(ledger: Ledger, path: str) -> bool:
    """Whether a new file of this name would be a topic, also where letter case does not count."""
    reserved = (INDEX, LOG, SEED, *ledger.once(options).index_names)
    return path.endswith(paths.MARKDOWN) and paths.name(path).lower() not in map(str.lower, reserved)


def listed_folders(ledger: Ledger) -> Iterator[Folder]:
    scope, chosen = ledger.workspace.run.scope, ledger.once(options)
    for folder, items in ledger.once(contents).items():
        if not scope.lists(folder) and not any(item.is_folder and scope.covers(item.path) for item in items):
            continue
        index = index_of(ledger, folder)
        if paths.name(index) != chosen.index_names[0]:
            continue  # fab keeps a block of its own in a hand-written page.
        if folder == ledger.root and chosen.root_lists_files:
            yield Folder(index, title_of(folder), items, header=ROOT_HEADER if chosen.log else "")
        elif folder == ledger.root:
            domains = [item for item in items if item.is_folder]
            yield Folder(index, "Memory Index", domains, column="Domain", header=ROOT_HEADER)
        else:
            yield Folder(index, title_of(folder), items)


@ledger_rule("tree-shape", WARNING)
def tree_shape(ledger: Ledger) -> Iterator[Fault]:
    deepest = _most_levels(ledger)
    for folder in ledger.once(contents):
        topics = topics_in(ledger, folder)
        if not topics or not ledger.workspace.run.scope.lists(folder):
            continue
        names = paths.below(folder, ledger.root).split("/")
        index = index_of(ledger, folder)
        if folder == ledger.root and not ledger.once(options).root_lists_files:
            for topic in filter(ledger.workspace.run.scope.covers, topics):
                yield _shape(
                    topic,
                    "this topic is in no domain, so no index lists it",
                    "Move it into a domain's folder.",
                )
        elif _UNSORTED in names:
            message = f"{plural(len(topics), 'topic')} in {_UNSORTED}/ still need a domain"
            yield _shape(index, message, "Move each to its domain.")._replace(kind="unsorted", amount=len(topics))
        elif len(names) + 1 > deepest:
            yield _shape(index, f"topics here are {len(names) + 1} levels deep; the most is {deepest}", "Move them up.")
        elif is_too_wide(ledger, folder, len(topics)):
            yield _shape(index, *on_width(ledger, len(topics)))._replace(amount=len(topics))


def on_width(ledger: Ledger, topics: int) -> tuple[str, str]:
    """What is wrong with a folder that is too wide, and what to do."""
    message = f"the folder has {topics} topics; the most is {ledger.caps['folder-topics']}"
    return message, "Group some into a sub-domain: `ledgerlint move TOPIC... FOLDER/`."


def _shape(path: str, message: str, hint: str) -> Fault:
    return Fault(0, message, hint, path=path, marks=(path,))
