"""`add marker`, and ticking one."""

from collections.abc import Iterable

from ledgerlint.editing import escaping
from ledgerlint.editing.drafts import Draft, Existing, Fields, Option, Takes, Writer, editable
from ledgerlint.editing.names import choice, matching, the_one
from ledgerlint.editing.sections import main_sections, with_item
from ledgerlint.editing.site import Site
from ledgerlint.formats.toolkit import Toolkit, markers
from ledgerlint.formats.toolkit.cards import CATEGORIES, UNCLASSIFIED, category_of, names_only
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.similarity import exactly
from ledgerlint.markdown.text import splice, words
from ledgerlint.model import Cut, Why

TOOLS = f"{', '.join(CATEGORIES[:-1])} or {CATEGORIES[-1]}"


def category_named(typed: str, choices: Iterable[str]) -> str:
    meant = category_of(typed) if len(words(typed)) == 1 or "unclassified" in typed.lower() else None
    return choice(meant or typed, choices, "category")


def harvest_ledger(site: Site) -> Ledger:
    """A toolkit may lie anywhere, but markers belong to the project at hand."""
    holders = [ledger for ledger in site.ledgers if ledger.files("markers")]
    others = [ledger for ledger in site.ledgers if ledger.format.kind != Toolkit.kind]
    usual = site.package(others)
    return site.nearest(holders) or Ledger(site.workspace, Toolkit(), usual, {})


def marker(site: Site, fields: Fields) -> Draft:
    ledger, category = harvest_ledger(site), category_named(fields["category"], (*CATEGORIES, UNCLASSIFIED))
    document = editable(ledger, ledger.path(markers.FILE), markers.template())
    said, text, found = escaping.line(fields["text"]), document.text, markers.read_markers(document)
    if known := next((m for m in found if exactly(m.text) == exactly(said)), None):
        state = "harvested" if known.done else "marked"
        entry = text[known.start : known.end].rstrip()
        return Draft("unchanged", f"Already {state} in", {document.path: text}, entry, cuts=[Cut(said, Why.COPY)])
    heading, entry = markers.heading_for(category), f"- [ ] {said}"
    section = next((s for s in main_sections(document) if names_only(s[0].text, category)), None)
    cuts = []
    if placeholder := next((m for m in found if m.category == category and not m.text and not m.done), None):
        entry = f"{text[placeholder.start : placeholder.box]} ] {said}"
        cuts.append(Cut(text[placeholder.box + 2 : placeholder.end], Why.REPLACED, document.path))
        text = splice(text, [(placeholder.start, placeholder.end, f"{entry}\n")])
    else:
        text = with_item(document, section, f"## {heading}", entry)
    existing = [Existing(document.path, m.start, m.text, m.text) for m in found if m.text]
    draft = Draft("added", f"Marked for harvest under {heading} in", {document.path: text}, entry, cuts=cuts)
    return draft._replace(gist=said, existing=existing)


def ticked(site: Site, named: str) -> dict[str, str]:
    """The marker is named by its text, or by a part of it that no other open one has."""
    ledger = harvest_ledger(site)
    document = editable(ledger, ledger.path(markers.FILE))
    texts = {m: m.text for m in markers.read_markers(document)}
    found = matching(escaping.line(named), texts, in_part=True)
    chosen = the_one(
        [m for m in found if not m.done] or found[:1], named, "marker", ledger, document.path, texts.values()
    )
    return {document.path: splice(document.text, [] if chosen.done else [(chosen.box, chosen.box + 1, "x")])}


WRITER = Writer(
    "marker",
    """A note of something worth reusing, for the next harvest.

    \b
    Example:
      ledgerlint add marker --category patterns "The retry helper is general, see src/retry.py"
    """,
    (
        Option("category", f"One of {TOOLS}; or lessons, if unsure.", "NAME", is_stored=False),
        Option("text", takes=Takes.ARGUMENT),
    ),
    marker,
    {"category": f"Category ({TOOLS})", "text": "What is worth reusing"},
)
