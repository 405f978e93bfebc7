"""`move` and `split` in a memory tree: what may go where, and the headers and indexes that this needs."""

from collections.abc import Mapping

from ledgerlint.editing.headers import overwritten
from ledgerlint.editing.reorganising import naming
from ledgerlint.editing.reorganising.branches import Branch, read_branches
from ledgerlint.editing.reorganising.layout import Layout, Move, Reorganiser
from ledgerlint.formats.memory_tree import tree
from ledgerlint.formats.memory_tree.merging import merge_topics
from ledgerlint.formats.memory_tree.parts import DECISIONS, subjects_in
from ledgerlint.formats.memory_tree.splitting import Splitter
from ledgerlint.generated.indexes.table_index import stand_in_description
from ledgerlint.generated.logs.registry import registry_of
from ledgerlint.markdown.new_header import with_header
from ledgerlint.markdown.yaml_values import scalar
from ledgerlint.model import LedgerlintError, Why
from ledgerlint.repo import paths

_USUAL_DESCRIPTION = 320
"""Characters. An index is read whole, so its rows stay well under the cap."""


class TreeReorganiser(Reorganiser):
    last_section = DECISIONS

    def gives(self, path: str) -> bool:
        return self.ledger.roles[path].name == "topic"

    def takes(self, path: str) -> bool:
        if path in self.ledger.roles:
            return self.gives(path)
        is_topic = self.is_inside(paths.parent(path)) and tree.is_topic_name(self.ledger, path)
        return is_topic and path not in self.ledger.workspace.snapshot

    def is_inside(self, path: str) -> bool:
        return tree.is_inside(self.ledger, path)

    def fit(self, text: str) -> str:
        return registry_of(self.ledger).without_ids(super().fit(text))

    def start(self, layout: Layout, path: str, root: Branch, origin: str) -> None:
        header = with_header({"type": "memory", "description": self.description_of(origin, root)}, "")
        layout.add(path, header, root, origin)
        self.start_folders(layout, paths.parent(path), origin)

    def title_of(self, path: str) -> str:
        title = naming.subject_of(self.fit(read_branches(self.ledger.document(path)).label))
        return title or naming.title_from(paths.stem(path))

    def description_of(self, origin: str, root: Branch) -> str:
        """For a part of a file: its headings, which are what the author chose to say that it is about."""
        opening = f"{self.title_of(origin)}: "
        room = min(_USUAL_DESCRIPTION, self.ledger.caps["description"]) - len(opening)
        headings = (naming.without_asides(self.fit(each.label)) for each in subjects_in(root))
        return opening + (naming.listed(headings, room) or "overview")

    def start_folders(self, layout: Layout, folder: str, origin: str, description: str = "") -> None:
        """An index for the folder, and for each above it, that has none. `description` is for the first."""
        for each in filter(self.is_inside, (folder, *paths.ancestors(folder))):
            if not layout.exists(index := tree.index_of(self.ledger, each)):
                header = with_header({"description": description or stand_in_description(each)}, "")
                layout.add(index, header, Branch(0, None, "", ""), origin)
            description = ""

    def describe(self, layout: Layout, path: str, description: str, why: Why = Why.REPLACED) -> None:
        page = layout.page(path if self.takes(path) else tree.index_of(self.ledger, path))
        if page.header.field("description") != description:
            # Nobody needs to be shown a stand-in that was never written.
            is_new = not layout.workspace.document(page.header.path).text.startswith(page.header.text)
            written = {"description": scalar(description)}
            page.header = overwritten(page.header, written, layout.cuts, Why.REGENERATED if is_new else why)

    def move(self, layout: Layout, source: str, destination: str) -> None:
        taker = layout.tree_of(destination, "no topic or folder can move there")
        assert isinstance(taker, TreeReorganiser)
        if layout.workspace.snapshot.is_folder(source):
            self._move_folder(layout, source, destination, taker)
        elif not taker.takes(destination):
            raise LedgerlintError(
                f"{destination} would not be a topic, which is {self.ledger.path('DOMAIN/NAME.md')} and is not "
                "an index or a log. End a folder's name with `/`."
            )
        elif destination in layout.pages or destination in layout.workspace.snapshot:
            merge_topics(layout, source, destination)
        else:
            layout.rename(source, destination)
            taker.start_folders(layout, paths.parent(destination), source)
        layout.moves.append(Move(source, destination))

    def _move_folder(self, layout: Layout, source: str, destination: str, taker: "TreeReorganiser") -> None:
        """All that is in it moves too: its logs as they are, and files that are not Markdown."""
        roles = {path: self.ledger.roles.get(path) for path in layout.workspace.snapshot.under(source)}
        if not any(roles.values()) or destination.endswith(paths.MARKDOWN):
            raise LedgerlintError(f"{destination} would not be a domain or sub-domain of a memory tree.")
        if layout.exists(destination):
            raise LedgerlintError(f"{destination} exists already. To join two folders, move the topics of one.")
        for path, role in roles.items():
            layout.rename(path, destination + path[len(source) :], verbatim=role is None or role.history)
        layout.moved[source] = destination
        taker.start_folders(layout, paths.parent(destination), next(filter(roles.get, roles)))

    def split(self, layout: Layout, path: str, headings: Mapping[str, str], folder: str | None) -> None:
        if folder is not None and not self.is_inside(folder):
            raise LedgerlintError(f"{folder or '.'} is not a folder below {self.ledger.root}, as --to must be here.")
        splitter = Splitter(self, path, folder)
        if headings:
            splitter.at(layout, headings)
        else:
            splitter.by_size(layout)
