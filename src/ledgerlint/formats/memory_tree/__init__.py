"""The memory tree: `docs/memory/DOMAIN[/SUB-DOMAIN]/TOPIC.md`, with an index and a log in each folder."""

from collections.abc import Iterable, Mapping

from ledgerlint.formats.memory_tree import change_ids, topics, tree
from ledgerlint.formats.memory_tree.fab_config import INDEX, Options, options_at, outermost_match
from ledgerlint.formats.memory_tree.marks import has_marks, may_be_memory
from ledgerlint.generated.indexes.index import Index
from ledgerlint.generated.indexes.rows import row_entries
from ledgerlint.generated.indexes.table_index import TableIndex
from ledgerlint.generated.indexes.table_text import plan
from ledgerlint.generated.logs.drift import LOG, SEED, log_faults
from ledgerlint.ledger.format import Format, Load
from ledgerlint.ledger.ledger import Ledger, folders_named, markdown_in
from ledgerlint.ledger.roles import Field, Role
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.model import Fault
from ledgerlint.repo import paths
from ledgerlint.rules.drift import broken_row

_DESCRIPTION_CHECKS = (topics.description_length, change_ids.description_change_id)
_TOPIC = Role(
    "topic",
    fields=(
        Field("type", derive=lambda *_: "memory", exact=True),
        Field("description", guess=topics.description_from_body),
    ),
    checks=(
        *_DESCRIPTION_CHECKS,
        change_ids.heading_change_id,
        change_ids.changelog_bullet,
        topics.changelog_section,
        topics.decision_fields,
        topics.narration,
        topics.link_form,
        topics.topic_size,
    ),
)
_INDEX = Role(
    "index",
    fields=(Field("description", required=False),),
    checks=_DESCRIPTION_CHECKS,
    entries=row_entries,
    generated=True,
)
_ROOT_INDEX = _INDEX._replace(fields=(Field("fkf_version", kind="any", derive=lambda *_: "0.1"),))
_LOGS = {LOG: Role("log", generated=True, history=True), SEED: Role("seed", history=True, merged=True)}
_LANDING = Role("landing", entry_kind="index")
"""A hand-written page that fab accepts in the place of an index."""
_SET_ASIDE = Role("note", foreign=True, current=False)
"""A file that fab is told to leave out of the indexes."""
_SUPERSEDED_INDEX = _SET_ASIDE._replace(name="superseded-index", entry_kind="note")
"""A superseded folder keeps its row in the index above it."""


class MemoryTree(Format):
    kind = "memory-tree"
    home = start_in = "docs/memory"
    rooted_links = True
    ledger_rules = (tree.tree_shape, broken_row)
    places = (home,)
    merged = tuple(f"**/docs/memory/**/{name}" for name in (INDEX, *_LOGS))
    entry_kinds = ("topic",)

    def roots(self, workspace: Workspace) -> Iterable[str]:
        return folders_named(workspace, self.home)

    def roles(self, workspace: Workspace, root: str) -> Mapping[str, Role]:
        files = markdown_in(workspace, root)
        if not workspace.is_declared(self.kind, root) and not has_marks(workspace, root, files):
            return {}
        topic, options = _TOPIC._replace(cap=workspace.settings.caps["topic-lines"]), options_at(workspace, root)
        return {path: _other_role(options, paths.below(path, root)) or topic for path in files}

    def look_alikes(self, workspace: Workspace, root: str) -> Iterable[str]:
        files = markdown_in(workspace, root)
        return files if may_be_memory(workspace, root, files) else ()

    def indexes(self, ledger: Ledger) -> Iterable[Index]:
        return (plan(TableIndex(ledger, folder)) for folder in tree.listed_folders(ledger))

    def logs(self, ledger: Ledger) -> Iterable[Fault]:
        options = ledger.once(tree.options)
        folders = [folder for folder in ledger.once(tree.contents) if folder != ledger.root and options.log]

        def is_topic(path: str) -> bool:
            return path.endswith(paths.MARKDOWN) and not _other_role(options, paths.below(path, ledger.root))

        return log_faults(ledger, folders, is_topic)

    def start(self, workspace: Workspace, root: str) -> Mapping[str, str]:
        return {paths.join(root, options_at(workspace, root).index_names[0]): tree.ROOT_HEADER}

    def merged_like(self, root: str, path: str) -> str:
        return paths.join(root, "**", paths.name(path))

    def loads(self, ledger: Ledger, document: Document) -> Iterable[Load]:
        return [Load(document.size, ledger.caps["topic-bytes"], "bytes")]


def _other_role(options: Options, path: str) -> Role | None:
    """The role of a Markdown file that is no topic. `path` is seen from the tree's root."""
    name, index_name = paths.name(path), options.index_names[0]
    # A glob for files never takes a folder's index or log from it.
    place = paths.parent(path) if name in (*options.index_names, *_LOGS) else path
    if outermost_match(options.exclude, place):
        return _SET_ASIDE
    if match := outermost_match(options.superseded, place):
        return _SUPERSEDED_INDEX if name in options.index_names and match == place else _SET_ASIDE
    if name == index_name:
        return _ROOT_INDEX if path == index_name and options.log else _INDEX
    return _LANDING if name in options.index_names else _LOGS.get(name)
