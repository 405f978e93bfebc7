"""Where text is to go, and the part that each format has in that. `rewriting.py` then works out the links."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledgerlint.agents.imports import Import
from ledgerlint.editing.drafts import editable
from ledgerlint.editing.reorganising.branches import Branch, find_branch, read_branches
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.model import Cut, LedgerlintError
from ledgerlint.repo import paths

_LOADED_BY_AGENTS = ("agents", "claude", "gemini")
"""Where letter case does not count, an agent would take a file of such a name for its instructions."""
_LONGEST_NAME = 255
"""In bytes, on the usual file systems."""


@dataclass
class Page:
    """A file as it will be."""

    header: Document
    """Its path is the page's origin: the file that gives it its encoding, and from which links in it are read."""
    root: Branch


class Move(NamedTuple):
    """One thing that the user is told has moved."""

    source: str
    destination: str
    heading: str = ""


class Layout:
    def __init__(self, workspace: Workspace, ledgers: Sequence[Ledger], reorganisers: Sequence["Reorganiser"]) -> None:
        self.workspace, self.ledgers, self.reorganisers = workspace, ledgers, reorganisers
        self.pages: dict[str, Page] = {}
        self.moved: dict[str, str] = {}
        """Files and folders that move whole, or are merged into another."""
        self.renames: dict[str, str] = {}
        """Those of the files that only get a new path. One that is not among the pages keeps its bytes."""
        self.cuts: list[Cut] = []
        self.waived: list[str] = []
        """Context that text is meant to lose or gain. See `Rewrite.waived`."""
        self.moves: list[Move] = []
        self.notes: list[str] = []

    def owner(self, path: str) -> Ledger | None:
        return next((ledger for ledger in self.ledgers if path in ledger.roles), None)

    def giver(self, path: str) -> "Reorganiser":
        """The reorganiser of the ledger that has a file. Raises LedgerlintError if the file's text may not move."""
        snapshot = self.workspace.snapshot
        if path not in snapshot:
            raise LedgerlintError(f"{path or '.'} is a folder." if snapshot.is_folder(path) else f"there is no {path}.")
        self._require_no_link(path)
        reorganiser = next((each for each in self.reorganisers if path in each.ledger.roles), None)
        if reorganiser is None or not reorganiser.gives(path):
            raise LedgerlintError(f"{path} is neither a topic of a memory tree nor an instructions file.")
        return reorganiser

    def taker(self, path: str) -> "Reorganiser | None":
        return next((each for each in self.reorganisers if each.takes(path)), None)

    def tree_of(self, path: str, otherwise: str) -> "Reorganiser":
        """The reorganiser of the memory tree that a path is in. `otherwise` ends the error if there is none."""
        reorganiser = next((each for each in self.reorganisers if each.is_inside(path)), None)
        if reorganiser is None:
            raise LedgerlintError(f"{path or '.'} is not below the root of a memory tree, so {otherwise}.")
        return reorganiser

    def exists(self, path: str) -> bool:
        """Whether there is such a file or folder, or will be."""
        planned = (*self.pages, *self.renames.values())
        return self.workspace.snapshot.find(path) is not None or any(paths.within(each, path) for each in planned)

    def is_free(self, path: str) -> bool:
        return paths.stem(path).lower() not in _LOADED_BY_AGENTS and not self.exists(path)

    def page(self, path: str) -> Page:
        """A file to take from or add to."""
        if path not in self.pages:
            self.pages[path] = self.read(path)
        return self.pages[path]

    def section(self, path: str, heading: str) -> Branch:
        root = self.page(path).root
        branch = find_branch(root, path, heading)
        if branch is root:
            raise LedgerlintError(f"`{branch.name}` is the title of {path}. Name a section below it.")
        return branch

    def read(self, path: str) -> Page:
        self._require_no_link(path)
        document, owner = self.workspace.document(path), self.owner(path)
        # Another tool's header need not be YAML, and is never edited.
        if not document.sound or (owner and not owner.format.external):
            editable(owner or self.ledgers[0], path)
        return Page(Document(path, document.text[: document.header.end]), read_branches(document))

    def add(self, path: str, header: str, root: Branch, origin: str) -> None:
        self._require_free(path, origin)
        self.pages[path] = Page(Document(origin, header), root)

    def rename(self, old: str, new: str, verbatim: bool = False) -> None:
        """Move a whole file. If it is `verbatim`, not even its links change."""
        self._require_no_link(old)
        self._require_free(new, old)
        if not verbatim:
            self.pages[new] = self.page(old)
            del self.pages[old]
        self.moved[old] = self.renames[old] = new

    def _require_no_link(self, path: str) -> None:
        if self.workspace.snapshot.is_link(path):
            raise LedgerlintError(f"{path} is a symbolic link, or behind one. Name the file that it leads to.")

    def _require_free(self, path: str, origin: str) -> None:
        workspace, names = self.workspace, path.split("/")
        if any(len(name.encode("utf-8", "replace")) > _LONGEST_NAME or not name.isprintable() for name in names):
            raise LedgerlintError("a name in the destination is too long, or has a control character.")
        if ".git" in names or workspace.snapshot.disk.is_linked(path):
            raise LedgerlintError(f"{path} is in git's own folder or behind a symbolic link, which is never written.")
        if self.exists(path):
            raise LedgerlintError(f"{path} exists already, so nothing was written.")
        if file := next((f for f in paths.ancestors(path) if f in workspace.snapshot or f in self.pages), None):
            raise LedgerlintError(f"{file} is not a folder, so nothing was written.")
        if workspace.is_excluded(path) and not workspace.is_excluded(origin):
            raise LedgerlintError(f"{path} is excluded in the settings, so nothing was written.")
        if workspace.is_kept_out_of_git(path, origin):
            raise LedgerlintError(f"git ignores {path}, so the text would leave the repository. Nothing was written.")


class Reorganiser:
    """What a format does when its text is moved or split. Only `gives` and `split` must be given."""

    leaves_links = False
    """A section that moves out leaves its heading and a link, as no index would lead to it."""
    last_section = ""
    """The name, in lower case, of a section that stays last when others come in."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger

    def gives(self, path: str) -> bool:
        """Whether sections may be moved out of one of the ledger's files."""
        raise NotImplementedError

    def takes(self, path: str) -> bool:
        """Whether sections may be moved into a file, which need not exist."""
        return path in self.ledger.roles and self.gives(path)

    def is_inside(self, path: str) -> bool:
        """Whether a path, which need not exist, is in a tree whose folders can move and whose files are described."""
        return False

    def imports(self) -> Iterable[Import]:
        """The places where the ledger's files name another by other means than a link."""
        return ()

    def fit(self, text: str) -> str:
        """The words of a heading, made fit for a new heading, name or description."""
        return self.ledger.workspace.secrets.redact(text)

    def start(self, layout: Layout, path: str, root: Branch, origin: str) -> None:
        """Add a file that `takes` accepts, with these sections from the file `origin`."""
        raise NotImplementedError

    def move(self, layout: Layout, source: str, destination: str) -> None:
        """Move a whole file or folder."""
        raise LedgerlintError(
            f"{source} is found by its name, so only its sections can move: name one as FILE#HEADING."
        )

    def describe(self, layout: Layout, path: str, description: str) -> None:
        """Set the description of a file or folder for which `is_inside` holds."""
        raise NotImplementedError

    def split(self, layout: Layout, path: str, headings: Mapping[str, str], folder: str | None) -> None:
        """Cut up a file, into `folder` if one is given. `headings` says where, and may name each part."""
        raise NotImplementedError
