"""The header that makes a card in `skills/NAME/SKILL.md` a skill which agents load."""

from ledgerlint.editing.headers import with_values
from ledgerlint.formats.toolkit.cards import Card, read_card
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import one_line, pattern, slug, unescape
from ledgerlint.model import Cut

LONGEST_STEM = 53
"""A skill's name may have 64 characters, and a stem may gain a digest and a number."""
_LONGEST_DESCRIPTION = 1024
_NOT_PROSE = pattern(r"(?s)<!--.{0,2000}?-->|(?:```|~~~).*")


def completed(workspace: Workspace, document: Document, is_new: bool, cuts: list[Cut]) -> Document:
    """The card with the `name` and `description` that it lacks. A new one is always named as its folder is."""
    if document.name != "SKILL.md":
        return document
    card = read_card(document)
    wanted = {"name": card.name, "description": _description(workspace, card)}
    said = f"-{slug(' '.join(wanted.values()))}-"
    if not is_new and any(f"-{slug(project)}-" in said for project in card.projects):
        return document  # `portability` could refuse the header, and with it the user's change.
    lacking = {key: value for key, value in wanted.items() if not document.field(key) or (is_new and key == "name")}
    return with_values(document, lacking, cuts)


def _description(workspace: Workspace, card: Card) -> str:
    """What the skill is and when to use it, which is all that an agent sees before it loads one."""
    when = _NOT_PROSE.sub("", workspace.secrets.redact(card.text_under("when to use"), card.document.path))
    said = workspace.secrets.redact(card.title).rstrip(".") + (f". When to use: {when}" if when.strip() else "")
    said = one_line(unescape(said))
    if len(said) <= _LONGEST_DESCRIPTION:
        return said
    return said[: _LONGEST_DESCRIPTION - 1].rsplit(" ", 1)[0] + "…"
