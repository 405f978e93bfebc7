"""What is taken out of a user's text before anything else sees it: hidden characters, secrets and personal data."""

from collections.abc import Mapping

from ledgerlint import redaction
from ledgerlint.engine.masking import Masker
from ledgerlint.model import LedgerlintError
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.text import pattern
from ledgerlint.redaction.markers import marker
from ledgerlint.redaction.repeats import is_distinctive
from ledgerlint.rules.hidden_text import FLAG
from ledgerlint.workspace import Workspace

_LINE_BREAK = pattern("\r\n|[\r\v\f\x85\u2028\u2029]")
_NOT_TEXT = pattern("[\ud800-\udfff]")
_HIDDEN = pattern(
    f"(?P<flag>{FLAG})"
    "|\x1b\\[[0-9;?]*[A-Za-z]"
    "|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u180e\u200b\u202a-\u202e\u2060-\u2069\ufdd0-\ufdef\ufeff\U000e0000-\U000e007f]"
    # Emoji and several scripts need a joiner or a selector, but never a run of them, nor one within ASCII.
    "|[\ufe00-\ufe0f\U000e0100-\U000e01ef]{2,}|[\u200c\u200d]{2,}|(?<![^\x00-\x7f])[\u200c-\u200f](?![^\x00-\x7f])"
)
_MOST_RECURRING = 500


def visible(text: str) -> str:
    """The text with line feeds for line ends, and without colour codes, controls and invisible characters."""
    if _NOT_TEXT.search(text):
        raise LedgerlintError("the text is not valid UTF-8, so nothing was written.")
    text = _LINE_BREAK.sub("\n", text)
    while (shown := _HIDDEN.sub(lambda match: match["flag"] or "", text)) != text:
        text = shown
    return text


def redacted(policy: redaction.Policy, texts: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """The texts without secrets and personal data, and the kinds that were found."""
    found = [(text, match) for text in texts.values() for match in redaction.scan(text, policy)]
    # A title such as "Staging password" tells what the text below it is.
    titled = f"{texts['title']}: {texts['text']}" if texts.get("title") and texts.get("text") else ""
    found += [(titled, match) for match in redaction.scan(titled, policy)]
    if not found:
        return dict(texts), []
    texts = {name: redaction.redact(text, policy) for name, text in texts.items()}
    # A password that one field gives away may stand in another with nothing to tell what it is.
    values = {text[match.start : match.end]: match.kind for text, match in found[:_MOST_RECURRING]}
    for value, kind in values.items():
        if is_distinctive(value):
            texts = {name: text.replace(value, marker(kind)) for name, text in texts.items()}
    return dict(texts), sorted({match.kind for _, match in found})


def masked(workspace: Workspace, path: str) -> Document:
    """A file as it may be shown, with every line still in its place."""
    document, matches = workspace.document(path), workspace.sensitive(path)
    return Document(path, Masker([(document.text, matches)]).whole(document.text, matches)) if matches else document
