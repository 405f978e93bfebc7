"""Checking a user's text, and taking hidden characters out of it, before anything else sees it."""

from ledgerlint import limits
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.encoding import decode
from ledgerlint.markdown.suppressions import read_suppressions
from ledgerlint.markdown.text import pattern
from ledgerlint.model import LedgerlintError, Unreadable
from ledgerlint.rules.hidden_text import FLAG
from ledgerlint.secrets.silenced import PERSONAL, SECRET

_LINE_BREAK = pattern("\r\n|[\r\v\f\x85\u2028\u2029]")
_NOT_TEXT = pattern("[\ud800-\udfff]")
_HIDDEN = pattern(
    f"(?P<flag>{FLAG})"
    "|\x1b\\[[0-9;?]*[A-Za-z]"
    "|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u180e\u200b\u202a-\u202e\u2060-\u2069\ufdd0-\ufdef\ufeff\U000e0000-\U000e007f]"
    # Emoji and several scripts need a joiner or a selector, but never a run of them, nor one within ASCII.
    "|[\ufe00-\ufe0f\U000e0100-\U000e01ef]{2,}|[\u200c\u200d]{2,}|(?<![^\x00-\x7f])[\u200c-\u200f](?![^\x00-\x7f])"
)


def decoded(data: bytes, name: str) -> str:
    """The text under the limits of a file, and with line feeds for line ends."""
    if len(data) > limits.FILE_BYTES:
        raise LedgerlintError(f"{name} is over the limit of {limits.FILE_BYTES // 2**20} MB.")
    try:
        return decode(data)
    except Unreadable as error:
        raise LedgerlintError(f"{name}: {error}.") from None


def visible(text: str) -> str:
    """The text with line feeds for line ends, and without colour codes, controls and invisible characters."""
    if _NOT_TEXT.search(text):
        raise LedgerlintError("the text is not valid UTF-8, so nothing was written.")
    text = _LINE_BREAK.sub("\n", text)
    while (shown := _HIDDEN.sub(lambda match: match["flag"] or "", text)) != text:
        text = shown
    return text


def silenced_in_file(workspace: Workspace, path: str) -> set[str]:
    """Which of `secret` and `personal-data` hold nowhere in a file. Only a comment there lets a secret in."""
    comments = read_suppressions(workspace.document(path))
    names = {name for comment in comments if comment.lines is None for name in comment.names}
    if workspace.settings.rules.get(PERSONAL) == "off":
        names.add(PERSONAL)
    return names & {SECRET, PERSONAL}
