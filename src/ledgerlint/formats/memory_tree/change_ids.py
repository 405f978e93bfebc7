"""The rules that keep change-ids out of descriptions, headings and decisions."""

from collections.abc import Iterator

from ledgerlint.generated.logs.registry import Mention, registry_of
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import Reads, file_rule
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.header import typed_end
from ledgerlint.markdown.links import anchor_of, heading_anchors, split_target, without_targets
from ledgerlint.markdown.markdown import Heading
from ledgerlint.markdown.summary import describes
from ledgerlint.markdown.text import line_end, missing_line_feed, pattern
from ledgerlint.markdown.yaml_values import Value, quoted
from ledgerlint.model import ERROR, RATCHET, Cut, Edit, Fault, Fix, Why, quote
from ledgerlint.rules.links import destination

_ITEM_OPENING = pattern(r"\s*(?:[-*+]|\d+[.)])\s+")
_CITING_SIGNS = "()[]``****,;:—–--"
_HEADING_TEXT = pattern(r" *(?:#+ +)?(.*?)(?: +#+)? *$")


@file_rule("description-change-id", ERROR, Reads.TREE)
def description_change_id(ledger: Ledger, document: Document) -> Iterator[Fault]:
    value, text = document.header.get("description"), document.field("description")
    registry = registry_of(ledger)
    mentions = registry.mentions(text) if value else []
    if value is None or not mentions:
        return
    named = text[mentions[0].start : mentions[0].end]
    better = registry.without_citations(text)
    is_enough = describes(better, document) and not registry.mentions(better)
    fix = _reworded(ledger, document, value, better) if is_enough else None
    offset = max(value.start, document.text.find(named, value.start, value.end))
    message = f"the description names the change {quote(named)}"
    yield Fault(offset, message, "Cite it in the body instead.", fix)


def _reworded(ledger: Ledger, document: Document, value: Value, better: str) -> Fix:
    """Cut the citation out of the value as it is written, if that reads back right; else write it anew."""
    text = document.text
    end = value.start + len(text[value.start : typed_end(text, value)].rstrip())
    fenced = text[value.start] in "\"'"
    inner = (value.start + fenced, end - fenced)
    cut = registry_of(ledger).without_citations(text[inner[0] : inner[1]])
    trial = Document(document.path, text[: inner[0]] + cut + text[inner[1] : document.header.end])
    cuts = _citations(ledger, document.field("description"))
    if trial.field("description") == better:
        return document.replace(*inner, cut, cuts=cuts)
    quoting = Cut(">-|+ " + "'" * text.count("'", value.start, end), Why.LAYOUT)
    return document.replace(value.start, end, quoted(better), cuts=[*cuts, quoting])


def _citations(ledger: Ledger, text: str) -> list[Cut]:
    """Each change-id, with the brackets, dash or colon that may set it off."""
    return [Cut(f"{text[m.start : m.end]} {_CITING_SIGNS}", Why.CORRECTED) for m in registry_of(ledger).mentions(text)]


@file_rule("heading-change-id", RATCHET, Reads.TREE)
def heading_change_id(ledger: Ledger, document: Document) -> Iterator[Fault]:
    registry = registry_of(ledger)
    for heading in document.outline.headings if registry else ():
        mentions = registry.mentions(heading.text)
        if mentions:
            named = heading.text[mentions[0].start : mentions[0].end]
            offset = max(heading.start, document.text.find(named, heading.start, heading.end))
            message = f"the heading names the change {quote(named)}"
            hint = "Name the subject in the heading, and cite the change in the text below."
            fix = _moved_below(ledger, document, heading, mentions)
            yield Fault(offset, message, hint, fix, marks=(heading.text,), habit="change-ids in headings")


def _moved_below(ledger: Ledger, document: Document, heading: Heading, mentions: list[Mention]) -> Fix | None:
    registry, text = registry_of(ledger), document.text
    written = _HEADING_TEXT.match(text, heading.start, line_end(text, heading.start))
    shown = registry.without_citations(heading.text, leading=True)
    better = registry.without_citations(written[1], leading=True) if written else ""
    if not written or not better or registry.mentions(better) or registry.mentions(shown):
        return None
    cited = ", ".join(heading.text[mention.start : mention.end] for mention in mentions)
    below = (
        missing_line_feed(text, heading.end) + f"\n({cited})\n" + ("\n" if text[heading.end :][:1] not in "\n" else "")
    )
    edits = [
        Edit(document.path, *written.span(1), better),
        Edit(document.path, heading.end, heading.end, below),
    ]
    cuts = _citations(ledger, written[1])
    if ledger.workspace.run.fixing:
        headings = document.outline.headings
        renamed = [other._replace(text=shown) if other is heading else other for other in headings]
        moves = {a: b for a, b in zip(heading_anchors(headings), heading_anchors(renamed), strict=True) if a != b}
        links = list(_repaired_links(ledger, document, moves)) if anchor_of(shown) else []
        edits += links
        cuts += [ledger.document(edit.path).cut(edit.start, edit.end, Why.CORRECTED) for edit in links]
    return Fix(tuple(edits), safe=False, cuts=tuple(cuts))


def _repaired_links(ledger: Ledger, target: Document, moves: dict[str, str]) -> Iterator[Edit]:
    for path, role in ledger.roles.items():
        document = ledger.document(path)
        if role.history or not any(f"#{anchor}" in document.text for anchor in moves):
            continue
        for link in {link.target_start: link for link in document.outline.links}.values():
            anchor = split_target(link.target)[1]
            if anchor in moves and destination(ledger, document, link) == target.path:
                start = document.text.index("#", link.target_start) + 1
                yield Edit(path, start, link.target_end, moves[anchor])


@file_rule("changelog-bullet", RATCHET, Reads.TREE)
def changelog_bullet(ledger: Ledger, document: Document) -> Iterator[Fault]:
    registry, text = registry_of(ledger), document.text
    for section, stop in document.sections_named("design decisions") if registry else ():
        for block in document.outline.blocks_in(section.end, stop):
            opening = _ITEM_OPENING.match(text, block.start) if block.kind == "Item" else None
            if not opening:
                continue
            lead = text[opening.end() : min(line_end(text, opening.end()), opening.end() + 200)]
            if any(not lead[: mention.start].strip("*_`([ ") for mention in registry.mentions(lead)[:1]):
                message = "this bullet logs a change among the design decisions"
                hint = "Write it as a `###` decision, or leave it to log.md."
                line = text[block.start : line_end(text, block.start)]
                yield Fault(opening.end(), message, hint, marks=(without_targets(line),))
