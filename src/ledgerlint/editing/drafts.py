"""What a format gives for `add`: its writers, and the drafts that they make."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from ledgerlint.editing.site import Site
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.document import Document
from ledgerlint.model import Cut, LedgerlintError

Fields = Mapping[str, str]


class Missing(Exception):
    """A field that only a new entry needs."""

    def __init__(self, field: str, question: str) -> None:
        super().__init__(field)
        self.field, self.question = field, question


class Existing(NamedTuple):
    """An entry that a new one may repeat in other words."""

    path: str
    start: int
    title: str
    text: str
    """What the new entry is compared with."""
    arguments: tuple[str, ...] = ()
    """Added to the same command, these update this entry instead, and take back the new one."""
    effect: str = "add to it"
    """What they do to this entry."""
    update: str = "To change it, use `ledgerlint read` and `ledgerlint write`."
    """How to update it, where no arguments do."""
    summary: str = ""
    """Compared too, where the details of `text` would drown a match on its subject."""


class Draft(NamedTuple):
    action: str
    said: str
    """The sentence for the user, up to the file's name."""
    texts: Mapping[str, str]
    """The entry's own file comes first, even if it does not change."""
    entry: str = ""
    """As it stands in that file, unless it is the whole file."""
    tolerated: tuple[str, ...] = ()
    cuts: Sequence[Cut] = ()
    """What it leaves out, of the files or of the fields. All else must come through."""
    deleted: tuple[str, ...] = ()
    gist: str = ""
    existing: Sequence[Existing] = ()
    """For a new entry, the others of its kind. The user is shown those that are nearest to `gist`."""
    missing: str = ""
    """What the entry still lacks, in a sentence. Until it is complete, nothing is marked as done for it."""


class Takes(Enum):
    """How a value is given on the command line."""

    TEXT = "--name TEXT"
    ARGUMENT = "TEXT, without a flag"
    SWITCH = "--name, which the draft gets as a keyword argument"
    LIST = "--name TEXT, repeated, and joined with commas"
    MARKDOWN = "--name FILE, whose text is the value"
    SOURCE = "the same, but a source file becomes a code block"


class Option(NamedTuple):
    name: str
    """Its key among the fields."""
    help: str = ""
    metavar: str = "TEXT"
    takes: Takes = Takes.TEXT
    flag: str = ""
    """By default `--` and the name."""
    is_stored: bool = True
    """The guard holds the draft to the value. If not, the value only says where the text goes."""
    excludes: str = ""
    """The name of an option that may not be given with it."""
    needs: str = ""
    """The name of an option that must be given with it."""


class Elsewhere(NamedTuple):
    """How a writer adds to a ledger in a folder that the user names, which may be in another repository."""

    option: str
    """The option that names the folder."""
    fields: Callable[[Site, Fields], Fields]
    """From the working folder's site and the given fields, those for the draft in the named folder."""
    afterwards: Callable[[Site, Fields], Mapping[str, str]]
    """From the same, the new texts of files at the working folder's site, for when the entry is written."""


class Writer(NamedTuple):
    """A sub-command of `add`."""

    name: str
    help: str
    options: tuple[Option, ...]
    draft: Callable[..., Draft]
    """From a `Site` and the redacted fields."""
    questions: Mapping[str, str] = {}
    """The required fields, each with what a terminal asks for it."""
    optional_with: str = ""
    """The name of an option with which no field is required."""
    shows_entry: bool = False
    elsewhere: Elsewhere | None = None


def editable(ledger: Ledger, path: str, start: str = "") -> Document:
    """A file to add to, or `start` if there is none yet."""
    document = ledger.document(path)
    if document.problem:
        raise LedgerlintError(f"{path} was not written: {document.problem}.")
    if document.conflicts:
        raise LedgerlintError(f"{path} has an unresolved merge, so nothing was written. Resolve it first.")
    if document.header.problem:
        raise LedgerlintError(f"{path} has a broken header, so nothing was written. Run `ledgerlint fix` first.")
    return document if document.text.strip() else Document(path, start, exists=False)
