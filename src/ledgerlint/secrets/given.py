"""Redacting the text that a user gives to a command, and listing what was taken out."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ledgerlint.markdown.document import Document

from . import redaction
from .masking import Mask, current_mask
from .model import markers_in
from .silenced import rule_of, silenced

_CONTEXT = 40


class Redacted(NamedTuple):
    texts: dict[str, str]
    kinds: list[str]


class Redaction(NamedTuple):
    """One value that was taken out."""

    kind: str
    line: int
    text: str
    """The marker, with the words around it."""


def honouring(policy: redaction.Policy, texts: Collection[str], public: Collection[str] = ()) -> redaction.Policy:
    """The policy that also allows what a comment in these texts covers, and all that the `public` rules find."""
    allowed = set()
    for text in texts:
        matches = redaction.scan(text, policy) if public or "ledgerlint:" in text else []
        covered = silenced(Document("", text), matches)
        allowed |= {redaction.digest(text[m.start : m.end]) for m in matches if m in covered or rule_of(m) in public}
    return policy._replace(allow=policy.allow | allowed)


def redacted(policy: redaction.Policy, texts: Mapping[str, str]) -> Redacted:
    """The texts without secrets and personal data, those that the run's mask knows included."""
    # A title such as "Staging password" tells what the text below it is.
    titled = f"{texts['title']}: {texts['text']}" if texts.get("title") and texts.get("text") else ""
    found = {text: redaction.scan(text, policy) for text in (*texts.values(), titled)}
    # A password that one place gives away may stand in another with nothing to tell what it is.
    recurring = Mask()
    for text, matches in found.items():
        recurring.learn("", text, (), credentials=matches)
    clean = {name: redaction.redact(text, policy) if found[text] else text for name, text in texts.items()}
    clean = {name: current_mask().redact(recurring.redact(text)) for name, text in clean.items()}
    kinds = {each.kind for name, text in clean.items() for each in new_redactions(texts[name], text)}
    return Redacted(clean, sorted(kinds))


def new_redactions(old: str, new: str) -> list[Redaction]:
    """The markers of `new`, but for those that `old` had beside the same words."""
    if old == new:
        return []
    known, found = {each.text for each in _redactions(old)}, _redactions(new)
    return [each for each in found if each.text not in known]


def _redactions(text: str) -> list[Redaction]:
    found = []
    for number, line in enumerate(text.split("\n"), 1):
        for marker in markers_in(line):
            start, end = marker.span()
            before, after = line[max(0, start - _CONTEXT) : start], line[end : end + _CONTEXT]
            # Whole words only, as a part of another value could not be masked.
            before = before.partition(" ")[2] if start > _CONTEXT else before
            after = after.rpartition(" ")[0] if end + _CONTEXT < len(line) else after
            found.append(Redaction(marker["kind"], number, (before + line[start:end] + after).strip()))
    return found
