"""`add topic`."""

import shlex

from ledgerlint.editing import escaping
from ledgerlint.editing.documents import OldText, given_document, with_sections
from ledgerlint.editing.drafts import Draft, Existing, Fields, Missing, Option, Takes, Writer, editable
from ledgerlint.editing.headers import with_header_of, with_values
from ledgerlint.editing.reorganising.naming import title_from
from ledgerlint.editing.sections import title_of
from ledgerlint.editing.site import Site
from ledgerlint.formats.memory_tree import MemoryTree
from ledgerlint.formats.memory_tree.tree import index_of, is_topic_name
from ledgerlint.generated.indexes.rows import read_listings
from ledgerlint.generated.indexes.table_index import is_blank, stand_in_description
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.new_header import with_header
from ledgerlint.markdown.text import nfc, pattern
from ledgerlint.model import Cut, LedgerlintError
from ledgerlint.repo import paths

_PART = pattern(r"\w(?:[\w .+-]{0,58}[\w+])?")
_DETAILS = pattern(r" — |[:;.] ")
_OUTLINE = "## Overview\n\n## Requirements\n\n## Design Decisions"


def topic(site: Site, fields: Fields, replace: bool = False) -> Draft:
    ledger = site.ledger(MemoryTree())
    old = editable(ledger, _path(ledger, fields["name"]))
    given = given_document(fields["document"])
    body, description = escaping.document(given.body), escaping.line(fields["description"])
    if not (description or given.field("description") or old.field("description")):
        raise Missing("description", "Description (one line that tells a reader whether to open it)")
    cuts: list[Cut] = []
    if old.exists:
        new = with_sections(old, body, OldText.REPLACED_WHOLE if replace else OldText.REPLACED, cuts)
    else:
        new = Document(old.path, _new(old.path, body))
    new = with_header_of(new, given, cuts)
    new = with_values(new, {"type": "memory", "description": description}, cuts)
    texts = {old.path: new.text, **_stubs(ledger, old.path, escaping.line(fields["domain"]), cuts)}
    if not old.exists:
        return Draft("added", "Started the topic", texts, cuts=cuts, gist=_about(new), existing=_existing(ledger))
    if new.text == old.text:
        return Draft("unchanged", "Nothing new for", texts, cuts=cuts)
    return Draft("updated", "Merged into", texts, cuts=cuts)


def _about(topic: Document) -> str:
    """What routes a reader to a topic. Its text is left out, since a long one touches on everything."""
    return f"{paths.stem(topic.path)}\n{topic.field('description')}"


def _existing(ledger: Ledger) -> list[Existing]:
    found = []
    for topic in ledger.documents("topic"):
        name = paths.below(topic.path, ledger.root).removesuffix(".md")
        update = f"To write there instead: `ledgerlint add topic {shlex.quote(name)} --from FILE`"
        about, title = _about(topic), topic.field("description") or name
        found.append(Existing(topic.path, 0, title, about, update=update, summary=_DETAILS.split(about)[0]))
    return found


def _path(ledger: Ledger, name: str) -> str:
    parts = nfc(name).strip().removesuffix(".md").split("/")
    if len(parts) < 2 or not all(_PART.fullmatch(part) and not part.endswith(".md") for part in parts):
        advice = "Write it as DOMAIN/NAME or DOMAIN/SUB-DOMAIN/NAME, with letters, digits and hyphens."
        raise LedgerlintError(f"`{name[:100]}` is not a topic's name. {advice}")
    path = ledger.path("/".join(parts) + ".md")
    if not is_topic_name(ledger, path):
        raise LedgerlintError(f"`{parts[-1]}` is the name of a generated file. Choose another.")
    return ledger.workspace.snapshot.find(path) or path


def _new(path: str, body: str) -> str:
    if title_of(escaping.body_of(body)):
        return f"{body}\n"
    return f"# {title_from(paths.stem(path))}\n\n{body or _OUTLINE}\n"


def _stubs(ledger: Ledger, path: str, description: str, cuts: list[Cut]) -> dict[str, str]:
    """An index for each folder that lacks one. `description` is for the topic's own folder."""
    stubs = {}
    for folder in paths.ancestors(path):
        if folder == ledger.root:
            break
        index = ledger.document(index_of(ledger, folder))
        if not index.exists and not index.problem:
            said = description or _row_for(ledger, folder) or stand_in_description(folder)
            stubs[index.path] = with_header({"description": said}, "")
        elif description:
            stubs[index.path] = with_values(editable(ledger, index.path), {"description": description}, cuts).text
        description = ""
    return stubs


def _row_for(ledger: Ledger, folder: str) -> str:
    """What the index above already says of a folder, which a default must not replace."""
    listings = read_listings(ledger.document(index_of(ledger, paths.parent(folder))))
    rows = (row for listing in listings for row in listing.rows if row.target in (folder, index_of(ledger, folder)))
    return next((row.text for row in rows if not is_blank(row.text)), "")


WRITER = Writer(
    "topic",
    """A topic of the memory tree, new or merged by heading.

    A section of the same name gets the new text, and the old is shown. Sub-sections and header keys
    that the document does not mention stay.

    \b
    Example:
      ledgerlint add topic api/auth --description "How callers sign in" --from notes.md
    """,
    (
        Option("name", metavar="DOMAIN/NAME", takes=Takes.ARGUMENT, is_stored=False),
        Option("description", "One line that tells a reader whether to open it. A new topic needs this."),
        Option("document", "The Markdown document to take in.", "FILE", Takes.MARKDOWN, "--from"),
        Option("domain", "The line for the topic's folder in the index above it.", flag="--domain-description"),
        Option("replace", "Replace each section of the document whole, sub-sections included.", takes=Takes.SWITCH),
    ),
    topic,
    {"name": "Name (DOMAIN/NAME)"},
)
