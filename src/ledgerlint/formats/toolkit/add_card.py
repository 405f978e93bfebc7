"""`add card`."""

import shlex

from ledgerlint.editing import escaping
from ledgerlint.editing.documents import OldText, given_document, with_sections
from ledgerlint.editing.drafts import Draft, Elsewhere, Existing, Fields, Missing, Option, Takes, Writer, editable
from ledgerlint.editing.headers import with_header_of
from ledgerlint.editing.names import file_stem, free_stem
from ledgerlint.editing.sections import replacing, section_named, title_of, with_item
from ledgerlint.editing.site import Site
from ledgerlint.formats.toolkit import Toolkit, skill_header, toolkit_index
from ledgerlint.formats.toolkit.add_marker import TOOLS, category_named, harvest_ledger, ticked
from ledgerlint.formats.toolkit.cards import CATEGORIES, LEVELS, Card, read_card
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import today
from ledgerlint.markdown.dates import DATE
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.similarity import exactly, sameness
from ledgerlint.markdown.text import BULLET, line_start, one_line, pattern, splice, words
from ledgerlint.model import Cut, LedgerlintError, Why
from ledgerlint.repo import paths

_SECTIONS = ("When to Use", "When NOT to Use", "Prerequisites", "Implementation", "Variants", "Gotchas", "Changelog")
_NO_IMPLEMENTATION = "The card has no implementation, so it closes no marker. Give one with --from FILE."
_VERSION = pattern(r"(\d{1,9})(?:\.(\d{1,9})(?:\.\d+)*)?")
_NOT_IN_A_NAME = pattern(r"[,;()`*\[\]—–:<>|\\]| - ")
_DATE = pattern(DATE)
_ITEM = pattern(rf"{BULLET} ")
_FACTS = "(?:maturity|used in|extracted|last updated|version)"
_PROVENANCE = escaping.escaping(pattern(rf"(?im)^(?:#+ +|{BULLET} +|> *)?[*_]*{_FACTS}[*_]*(:)"))
_TOP_FACT = pattern(rf"(?i){_FACTS}(?::|\Z)")


def _toolkits(site: Site) -> list[Ledger]:
    named = site.workspace.settings.paths.get(Toolkit.kind, [])
    return [
        ledger
        for ledger in site.ledgers
        if ledger.format.kind == Toolkit.kind and (ledger.files("index") or ledger.root in named)
    ]


def toolkit_ledger(site: Site) -> Ledger:
    """The nearest toolkit, else the only one, else the one to start beside the markers."""
    return site.nearest(_toolkits(site)) or _toolkit_in(site, "", harvest_ledger(site).root)


def _named_toolkit(site: Site) -> Ledger:
    ledger, name = _toolkit_in(site, site.here, site.here), paths.name(site.here) or site.workspace.name
    if name in CATEGORIES and ledger not in site.ledgers:
        advice = "Give --toolkit the folder above, or run `ledgerlint init toolkit` there first."
        raise LedgerlintError(f"`{name}` has no toolkit, and is the name of a category. {advice}")
    return ledger


def _toolkit_in(site: Site, folder: str, usual: str) -> Ledger:
    """A folder's own toolkit, else the only one below it, else one to start where the settings say, or in `usual`."""
    below = [ledger for ledger in _toolkits(site) if paths.within(ledger.root, folder)]
    below = [ledger for ledger in below if ledger.root == folder] or below
    if len(below) > 1:
        advice = "Run this in the folder of the one that you mean, or give `add card` its folder with --toolkit."
        raise LedgerlintError(f"there are several toolkits: {', '.join(ledger.root for ledger in below)}. {advice}")
    declared = (root for root in site.workspace.settings.paths.get(Toolkit.kind, []) if paths.within(root, folder))
    return below[0] if below else Ledger(site.workspace, Toolkit(), next(declared, usual), {})


def card(site: Site, fields: Fields) -> Draft:
    ledger = _named_toolkit(site) if fields["toolkit"] else toolkit_ledger(site)
    category = category_named(fields["category"], CATEGORIES)
    project = _project(site, fields["project"])
    old = editable(ledger, _path(ledger, category, fields["title"]))
    if old.exists and "maturity" not in read_card(old).facts and old.path not in ledger.roles:
        raise LedgerlintError(f"{old.path} is not a card, so nothing was written. Choose another title.")
    if not old.exists and not fields["when"].strip():
        raise Missing("when", "When to use it")
    cuts: list[Cut] = []
    new = old if old.exists else Document(old.path, _new(category, fields["title"], project))
    if fields["document"].strip():
        new = _with_document(new, fields["document"], cuts)
    if fields["when"].strip():
        new = _with_when(new, fields["when"], cuts)
    is_revised = old.exists and (new.text != old.text or not _is_used_in(read_card(old), project))
    if is_revised:
        new = _revised(new, project, cuts)
    new = skill_header.completed(ledger.workspace, new, not old.exists, cuts)
    markers = _ticked(site, fields)
    missing = "" if read_card(new).has_text("implementation") else _NO_IMPLEMENTATION
    texts = {old.path: new.text, **toolkit_index.start(ledger.workspace, ledger.root), **({} if missing else markers)}
    if not old.exists:
        draft = Draft("added", f"Started a card at {LEVELS[0]} in", texts, cuts=cuts, missing=missing)
        return draft._replace(gist=_about(read_card(new)), existing=_existing(ledger))
    is_same = exactly(read_card(old).title) == exactly(fields["title"])
    cuts.append(Cut(fields["title"], Why.COPY if is_same else Why.REPLACED, old.path))
    if new.text == old.text:
        return Draft("unchanged", "Already recorded in", texts, cuts=cuts, missing=missing)
    said = f"Recorded its use in {project} in" if is_revised else "Gave the skill its name and description in"
    return Draft("updated", said, texts, cuts=cuts, missing=missing)


def _ticked(site: Site, fields: Fields) -> dict[str, str]:
    return ticked(site, fields["marker"]) if fields["marker"].strip() else {}


def _for_a_named_toolkit(site: Site, fields: Fields) -> Fields:
    """The project is the one at hand, and so are the markers."""
    return {**fields, "project": _project(site, fields["project"]), "marker": ""}


def _about(card: Card) -> str:
    return f"{card.title}\n{card.text_under('when to use')}"


def _existing(ledger: Ledger) -> list[Existing]:
    found = []
    for known in map(read_card, ledger.documents("card")):
        naming = shlex.join(("--category", known.category, "--title", known.title))
        found.append(
            Existing(known.document.path, 0, known.title, _about(known), update=f"To add to it instead, give {naming}")
        )
    return found


def _project(site: Site, typed: str) -> str:
    folder = paths.name(harvest_ledger(site).root) or site.workspace.name
    name = one_line(_NOT_IN_A_NAME.sub(" ", typed or folder)).strip(" .\"'-+#")
    if not words(name):
        raise LedgerlintError("the project's name needs a letter or a digit. Give one with --project.")
    return name


def _path(ledger: Ledger, category: str, title: str) -> str:
    cards = [card for card in map(read_card, ledger.documents("card")) if card.category == category]
    for known in cards:
        if sameness(title) in (sameness(known.name), sameness(known.title)):
            return known.document.path
    taken = {card.name for card in cards}
    if category == "skills":
        return ledger.path(category, free_stem(file_stem(title, skill_header.LONGEST_STEM), taken), "SKILL.md")
    return ledger.path(category, f"{free_stem(file_stem(title), taken)}.md")


def _new(category: str, title: str, project: str) -> str:
    facts = {
        "Maturity": LEVELS[0],
        "Used in": project,
        "Extracted": today(),
        "Last updated": today(),
        "Version": "v1.0",
    }
    parts = [
        escaping.heading(1, f"{category.title()[:-1]}: {title}"),
        "\n".join(f"## {name}: {value}" for name, value in facts.items()),
        *(f"## {name}" for name in _SECTIONS),
        f"- v1.0 ({today()}): extracted from {project}\n",
    ]
    return "\n\n".join(parts)


def _with_document(old: Document, markdown: str, cuts: list[Cut]) -> Document:
    """A document's sections go under their own names, and whatever comes before them is the implementation.

    A card collects what each project learned, so a section grows and is never replaced.
    """
    whole = given_document(markdown)
    given = escaping.body_of(escaping.document(whole.body))
    # The title, provenance and changelog are the card's own, whatever the document claims.
    claims = [h for h in given.outline.headings if h == title_of(given) or (h.level > 1 and _TOP_FACT.match(h.text))]
    changelogs = [h for h in given.outline.headings if h.text.lower() == "changelog" and h not in claims]
    cuts += [cut for h in claims for cut in replacing(old.path, given.text[h.start : h.end], old.text)]
    cuts += [given.cut(h.start, h.end, Why.LAYOUT) for h in changelogs]
    edits = [*((h.start, h.end, "") for h in claims), *((h.start, h.end, "## Earlier Changes\n") for h in changelogs)]
    body = escaping.document(splice(given.text, edits), _PROVENANCE)
    body = body if body.startswith("## ") or not body else f"## Implementation\n\n{body}"
    return with_header_of(with_sections(old, body, OldText.STAYS, cuts), whole, cuts)


def _with_when(document: Document, when: str, cuts: list[Cut]) -> Document:
    section = read_card(document).section("when to use")
    heading = document.text[section[0].start : section[0].end].strip() if section else "## When to Use"
    return with_sections(document, f"{heading}\n\n{escaping.prose(when, _PROVENANCE)}", OldText.STAYS, cuts)


def _is_used_in(card: Card, project: str) -> bool:
    return project.lower() in map(str.lower, card.projects)


def _revised(document: Document, project: str, cuts: list[Cut]) -> Document:
    """The card with the project, today's date, the next version and a line in its changelog."""
    card, text = read_card(document), document.text
    if missing := [name for name in ("used in", "version") if not card.value(name)]:
        raise LedgerlintError(
            f"{document.path} lacks `{missing[0].capitalize()}`, so nothing was written. Add it first."
        )
    used, version = card.facts["used in"], card.facts["version"]
    number = _VERSION.search(text, version.value_start, version.end)
    raised = f"{number[1]}.{int(number[2] or 0) + 1}" if number else "1.1"
    edits = [(*number.span(), raised) if number else (version.end, version.end, f" v{raised}")]
    if is_new := not _is_used_in(card, project):
        listed = _ITEM.match(text, used.value_start)
        end = used.end - (text[used.end - 1] in "\"'")
        edits.append((end, end, f"\n{listed[0]}{project}" if listed else f", {project}"))
    if (updated := card.facts.get("last updated")) and updated.value:
        dated = _DATE.search(text, updated.value_start, updated.end)  # A remark beside the date stays.
        edits.append((*dated.span(), today()) if dated else (updated.value_start, updated.value_start, f"{today()}, "))
    elif updated is None:
        start = line_start(text, version.start)
        edits.append((start, start, f"## Last updated: {today()}\n"))
    cuts += [document.cut(start, end, Why.REGENERATED) for start, end, _ in edits]
    document = Document(document.path, splice(text, edits))
    item = f"- v{raised} ({today()}): {'used' if is_new else 'revised'} in {project}"
    return Document(document.path, with_item(document, section_named(document, "Changelog"), "## Changelog\n", item))


WRITER = Writer(
    "card",
    """A toolkit card at Alpha, or one more project for a card.

    \b
    Example:
      ledgerlint add card --category patterns --title Retry --when "A call fails now and then"
    """,
    (
        Option("category", f"One of {TOOLS}.", "NAME", is_stored=False),
        Option("title", "The file is named after it."),
        Option("when", "When to use it. A new card needs this."),
        Option(
            "document", "Markdown with its sections, or a source file with its code.", "FILE", Takes.SOURCE, "--from"
        ),
        Option("marker", "Tick the marker with this text, if the card has an implementation.", is_stored=False),
        Option("project", "Where it was used. Default: the name of the repository's remote.", "NAME", is_stored=False),
        Option("toolkit", "The toolkit's folder, which may be in another repository.", "PATH", is_stored=False),
    ),
    card,
    {"category": f"Category ({TOOLS})", "title": "Title"},
    elsewhere=Elsewhere("toolkit", _for_a_named_toolkit, _ticked),
)
