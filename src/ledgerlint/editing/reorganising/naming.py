"""Names for new files, and the lines that describe them, made from headings."""

import re
from collections.abc import Iterable

from ledgerlint.markdown.plain import plain_text, shorten
from ledgerlint.markdown.text import nfc, one_line, pattern, wording, words

_FILLER_TEXT = """a an and are as at be but by can for from has have how if in into is it its of on or over per s so
than that the their then this to via vs was what when where which while who why will with"""
_FILLERS = frozenset(_FILLER_TEXT.split())
_NUMBERING = pattern(
    r"(?i)^(?:(?:step |phase )?\d+(?:\.\d+)*[.):]\s+|\d+(?:\.\d+)+\s+|(?:requirement|scenario|decision):\s*)"
)
_CODE_OR_ASIDE = pattern(r"(`[^`]*`)|\s+\((?:`[^`]*`|[^()`])*\)")
_CODE_OR_TIE = pattern(r"(`[^`]*`)|\[\^[^\]]*\]|\[([^\[\]]*)\]\[[^\[\]^]*\]|\{#[^{}]*\}|</?a\b[^<>]*>|<!--.*?-->")
_CODE_OR_BREAK = pattern(r"`[^`]*`|(\s+(?:—|–|--?)\s+|[:;]\s+)")
_ARGUMENTS = pattern(r"(`[^`<\[]*[^`<\[\s])\s+[<\[][^`]*`")
_NOT_IN_A_NAME = pattern(r"\.(?:md|ya?ml|json|toml|sh)\b|<[^<>]*>|\{[^{}]*\}|['’]s\b")
_PREDICATE = pattern(r"(?i)\s(?:is|are|has|have|must|shall|can|may)\s.*")
_COMPOUND = pattern(r"[^\W_]+(?:(?:[-_]|(?<=\d)\.(?=\d))[^\W_]+)*")
_WORDS_IN_A_NAME = 4
_LONGEST_NAME = 48


def unlinked(markdown: str) -> str:
    """One line of plain text that can stand in any file: without links, footnote marks, anchors or comments."""
    return plain_text(_CODE_OR_TIE.sub(lambda match: match[1] or match[2] or "", markdown))


def without_asides(label: str) -> str:
    """A heading without its number, remarks in brackets, or the arguments of a command."""
    bare = _CODE_OR_ASIDE.sub(_bare_code, _NUMBERING.sub("", label))
    return one_line(bare) or label


def _bare_code(match: re.Match[str]) -> str:
    return _ARGUMENTS.sub(r"\1`", match[1] or "")


def subject_of(label: str) -> str:
    """What a heading is about: the words before a dash or a colon."""
    label = without_asides(label)
    end = next((match.start() for match in _CODE_OR_BREAK.finditer(label) if match[1]), 0)
    return label[:end] or label


def name_words(label: str) -> list[str]:
    """The first few that count, in lower case. Of a heading that is a sentence, only its subject."""
    subject = _PREDICATE.sub("", _NOT_IN_A_NAME.sub(" ", subject_of(label)))
    found = (
        [compound.lower().replace("_", "-") for compound in _COMPOUND.findall(nfc(subject))]
        or words(label)
        or ["section"]
    )
    return (list(dict.fromkeys(word for word in found if word not in _FILLERS)) or found)[:_WORDS_IN_A_NAME]


def stem_of(name: Iterable[str]) -> str:
    stem = "-".join(name)
    if len(stem) > _LONGEST_NAME:
        stem = stem[: _LONGEST_NAME + 1].rsplit("-", 1)[0]
    return stem


def title_from(stem: str) -> str:
    return " ".join(word[0].upper() + word[1:] for word in stem.replace("-", " ").replace("_", " ").split()) or stem


def listed(items: Iterable[str], limit: int, between: str = "; ") -> str:
    """As many different items as fit in `limit` characters. The first is there even if it must be shortened."""
    kept: dict[str, str] = {}
    for item in items:
        if not kept or len(between.join([*kept.values(), item])) <= limit:
            kept.setdefault(wording(item), shorten(item, max(limit, 2)))
    return between.join(kept.values())
