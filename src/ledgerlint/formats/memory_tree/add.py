"""`add topic`."""

import shlex
from collections.abc import Mapping

from ledgerlint.editing import escaping
from ledgerlint.editing.documents import OldText, with_sections
from ledgerlint.editing.drafts import (
    UNCHANGED,
    Draft,
    Existing,
    Fields,
    Missing,
    Option,
    Takes,
    Writer,
    editable,
    given_document,
)
from ledgerlint.editing.headers import old_values, with_fields, with_header_of
from ledgerlint.editing.reorganising.naming import title_from
from ledgerlint.editing.sections import Merged, title_of
from ledgerlint.editing.site import Site
from ledgerlint.formats.memory_tree import MemoryTree
from ledgerlint.formats.memory_tree.tree import index_of, is_topic_name
from ledgerlint.generated.indexes.rows import read_listings
from ledgerlint.generated.indexes.table_index import is_blank, stand_in_description
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.new_header import with_header
from ledgerlint.markdown.text import nfc, pattern
from ledgerlint.markdown.yaml_values import scalar
from ledgerlint.model import Cut, LedgerlintError, Why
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
    if old.exists:
        text, cuts = with_sections(old, body, OldText.REPLACED_WHOLE if replace else OldText.REPLACED)
    else:
        text, cuts = _new(old.path, body), []
    text, header_cuts = with_header_of(Document(old.path, text), given)
    text, field_cuts = _described(Document(old.path, text), description)
    stubs = _stubs(ledger, old.path, escaping.line(fields["domain"]))
    if not old.exists:
        action, said = "added", "Started the topic"
    else:
        action, said = (UNCHANGED, "Nothing new for") if text == old.text else ("updated", "Merged into")
    texts = {old.path: text, **{path: stub.text for path, stub in stubs.items()}}
    cuts += [*header_cuts, *field_cuts, *(cut for stub in stubs.values() for cut in stub.cuts)]
    draft = Draft(action, said, texts, cuts=cuts)
    return draft if old.exists else draft._replace(gist=_about(Document(old.path, text)), existing=_existing(ledger))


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


def _described(document: Document, description: str) -> Merged:
    if not document.header.present:
        return Merged(with_header({"type": "memory", "description": description}, document.text), [])
    return _with_values(document, {"type": "memory", "description": description})


def _with_values(document: Document, wanted: Mapping[str, str]) -> Merged:
    changed = {name: scalar(value) for name, value in wanted.items() if value and document.field(name) != value}
    same = [Cut(value, Why.COPY) for name, value in wanted.items() if name not in changed]
    return Merged(with_fields(document, changed).text, [*same, *old_values(document, changed)])


def _stubs(ledger: Ledger, path: str, description: str) -> dict[str, Merged]:
    """An index for each folder that lacks one. `description` is for the topic's own folder."""
    stubs = {}
    for folder in paths.ancestors(path):
        if folder == ledger.root:
            break
        index = ledger.document(index_of(ledger, folder))
        if not index.exists and not index.problem:
            said = description or _row_for(ledger, folder) or stand_in_description(folder)
            stubs[index.path] = Merged(with_header({"description": said}, ""), [])
        elif description:
            stubs[index.path] = _with_values(editable(ledger, index.path), {"description": description})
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
