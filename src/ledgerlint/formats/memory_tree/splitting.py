"""Cutting a topic into topics that are within the cap."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from ledgerlint.editing.reorganising import naming
from ledgerlint.editing.reorganising.branches import Branch, Pointer, new_branch
from ledgerlint.editing.reorganising.layout import Layout, Move
from ledgerlint.editing.reorganising.moving import carry_suppressions
from ledgerlint.editing.reorganising.rewriting import Rewriter
from ledgerlint.editing.reorganising.transplanting import divide
from ledgerlint.formats.memory_tree import tree
from ledgerlint.formats.memory_tree.parts import OVERVIEW, can_be_cut, frame_of, runs_of, subjects_in
from ledgerlint.formats.memory_tree.topics import is_oversized
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import link
from ledgerlint.markdown.text import words
from ledgerlint.model import LedgerlintError, Why
from ledgerlint.repo import paths

if TYPE_CHECKING:
    from ledgerlint.formats.memory_tree.reorganiser import TreeReorganiser

_SHARES_OF_THE_CAP = (0.92, 0.85, 0.75, 0.6, 0.4, 0.2)
"""A part also needs room for its header, its definitions and longer links, which are known only once it is made."""
_MOST_PARTS_SIDE_BY_SIDE = 3
_WORDS_OF_THE_WHOLE = 3
_BY_HAND = "split FILE --at HEADING --name NAME"


class Splitter:
    def __init__(self, topics: "TreeReorganiser", path: str, folder: str | None) -> None:
        self._topics, self._ledger, self._path, self._folder = topics, topics.ledger, path, folder

    def at(self, layout: Layout, names: Mapping[str, str]) -> None:
        """Each section whose heading is given becomes a topic, by the name that is given with it, if any."""
        named = {layout.section(self._path, heading): name for heading, name in names.items()}
        if any(frame_of(branch) == OVERVIEW for branch in named):
            raise LedgerlintError("an Overview is no topic: it stays with the title. Name a section inside it.")
        root = layout.page(self._path).root
        chosen = {branch: named[branch] for branch in root.walk() if branch in named}
        runs = [[root], *(list(branch.walk()) for branch in chosen)]
        self._lay_out(layout, runs, dict(enumerate(chosen.values(), 1)))

    def by_size(self, layout: Layout) -> None:
        if not is_oversized(self._ledger, self._ledger.document(self._path)):
            layout.notes.append(f"{self._path} is within the cap. To split it anyway, name a section with --at.")
            return
        page, caps = layout.page(self._path), self._ledger.caps
        for share in _SHARES_OF_THE_CAP:
            runs = runs_of(page.root, max(1, caps["topic-lines"] * share), max(1, caps["topic-bytes"] * share))
            self._require_room(layout, len(runs))
            trial = Layout(layout.workspace, layout.ledgers, layout.reorganisers)
            trial.pages[self._path] = replace(page)
            self._lay_out(trial, runs, {})
            if self._fits(trial):
                break
        self._lay_out(layout, runs, {})

    def _require_room(self, layout: Layout, parts: int) -> None:
        """A split brings no new warning."""
        if parts == 1:
            raise LedgerlintError(f"{self._path} has no heading to cut at. Add some, and split it then.")
        folder, most = self._folder_for(layout, parts), self._ledger.caps["folder-topics"]
        width = len(tree.topics_in(self._ledger, folder)) + parts - (folder == paths.parent(self._path))
        if width > most:
            raise LedgerlintError(
                f"{self._path} would become {parts} topics, and {folder}/ would then have {width}; the most is {most}. "
                f"Take out one subject at a time, and say where it goes: {_BY_HAND} --to FOLDER."
            )

    def _fits(self, trial: Layout) -> bool:
        """Whether each part is within the cap, or could be cut no further."""
        rewriter = Rewriter(trial)
        parts = (Document(path, rewriter.text_of(path)) for path, page in trial.pages.items() if can_be_cut(page.root))
        return not any(is_oversized(self._ledger, part) for part in parts)

    def _lay_out(self, layout: Layout, runs: list[list[Branch]], names: Mapping[int, str]) -> None:
        path, topics, page = self._path, self._topics, layout.page(self._path)
        title = topics.title_of(path)
        parts = divide(layout, page.root, {branch: n for n, run in enumerate(runs) for branch in run}, topics.fit)
        page.root = parts.pop(0)
        folder = self._folder_for(layout, len(parts) + 1)
        is_sub_domain = folder != paths.parent(path) and not layout.exists(folder)
        if is_sub_domain:
            self._start_sub_domain(layout, folder, page.root)
        made = {}
        for number, root in sorted(parts.items()):
            subjects = [topics.fit(each.label) for each in subjects_in(root)] or [title]
            new = self._free_path(layout, folder, names.get(number), subjects, is_sub_domain)
            titled = new_branch(0, f"{title}: {naming.subject_of(subjects[0])}")
            titled.children, titled.body = root.children, root.body
            if not any(isinstance(piece, Pointer) for piece in root.body):
                titled.body.append(Pointer("Part of {}.\n", path))
            carry_suppressions(layout, path, titled)
            topics.start(layout, new, titled, path)
            layout.moves.append(Move(path, new, naming.subject_of(subjects[0])))
            made[paths.stem(new)] = new
        links = {paths.name(folder): tree.index_of(self._ledger, folder)} if is_sub_domain else made
        self._link_to(page.root, links)
        if not is_sub_domain:
            layout.notes.append(f"{path} keeps its description, which may name what has moved.")

    def _start_sub_domain(self, layout: Layout, folder: str, rest: Branch) -> None:
        """Move the topic into a new folder. Its description covers all of its parts, so it becomes the folder's."""
        path, home = self._path, paths.join(folder, paths.name(self._path))
        layout.rename(path, home)
        layout.moves.append(Move(path, home))
        self._topics.start_folders(layout, folder, path, self._ledger.document(path).field("description"))
        self._topics.describe(layout, home, self._topics.description_of(path, rest), Why.COPY)

    def _folder_for(self, layout: Layout, parts: int) -> str:
        """A wide result becomes a sub-domain, if the tree may be that deep."""
        ledger, folder = self._ledger, paths.parent(self._path)
        if self._folder is not None:
            return self._folder
        room = ledger.caps["folder-topics"] - len(tree.topics_in(ledger, folder)) + 1
        is_wide = parts > min(_MOST_PARTS_SIDE_BY_SIDE, room)
        sub_domain = paths.join(folder, paths.stem(self._path))
        is_possible = tree.may_hold_topics(ledger, sub_domain) and not layout.exists(sub_domain)
        return sub_domain if is_possible and (is_wide or folder == ledger.root) else folder

    def _free_path(self, layout: Layout, folder: str, given: str | None, subjects: list[str], is_alone: bool) -> str:
        """Name a part after its first heading that gives a free name and, beside other topics, after the whole."""
        whole = [] if is_alone else words(paths.stem(self._path))[:_WORDS_OF_THE_WHOLE]
        stems = [given] if given else [naming.stem_of(dict.fromkeys([*whole, *naming.name_words(s)])) for s in subjects]
        for stem in stems:
            if self._topics.takes(new := paths.join(folder, f"{stem}.md")) and layout.is_free(new):
                return new
        raise LedgerlintError(f"{new} cannot be a new topic's name. Give the part another: {_BY_HAND}.")

    def _link_to(self, root: Branch, targets: Mapping[str, str]) -> None:
        """Links to the whole topic still lead to what is left of it, so that says where the rest is."""
        links = [link(label, "/" + paths.below(path, self._ledger.root)) for label, path in targets.items()]
        overview = next((child for child in root.children if frame_of(child) == OVERVIEW), root)
        if links:
            overview.body = [*overview.body, f"More is in {', '.join(links)}.\n"]
