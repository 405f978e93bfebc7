"""What a format does when its text is moved or split."""

from collections.abc import Iterable, Mapping

from ledgerlint.agents.imports import Import
from ledgerlint.editing.reorganising.branches import Branch
from ledgerlint.editing.reorganising.layout import Layout
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.model import LedgerlintError


class Reorganiser:
    """Each method adds to a layout, or raises LedgerlintError. Only `gives` and `split` must be given."""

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
