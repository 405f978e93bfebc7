"""Link targets and heading anchors, as code hosts read them."""

from collections import Counter
from collections.abc import Iterable

from ledgerlint.markdown.markdown import Heading
from ledgerlint.markdown.text import nfc, pattern

PLACEHOLDER = pattern(r"[{}<>$*…]|\.\.\.|^~|^target$|^(?:[\w-]*[_-])?(?i:ur[il]|link|path)$|^\w+(?:Url|URL)$")
"""A path such as `{name}.md` or `thumbnail_url`."""
LINE_SUFFIX = pattern(r":\d+(?:[-:]\d+)?$")
_NOT_A_LETTER = pattern(r"[^\w\x00-\x7f]")
_SCHEME = pattern(r"[A-Za-z][A-Za-z0-9+.-]*+:|//")
_PERCENT = pattern(r"(?:%[0-9A-Fa-f]{2})+")
_NOT_IN_ANCHOR = pattern(r"[^\w\- ]")
_EXPLICIT_ID = pattern(r"""<[a-zA-Z][^<>]{0,200}?\s(?:id|name)=["']?([^"'\s>]++)|\{#([^\s{}]++)\}""")
_UNSAFE = pattern(r"[\x00-\x20\x7f%()<>\[\]#?|\\&`:\udc80-\udcff]")
_MARKUP = pattern(r"([\[\]\\<`*])")
_TARGET = pattern(r"\]\([^()\n]*+\)")
_PATH_LABEL = pattern(r"\[(?=[^\[\]\n]*?(?:/|\.md))[^\[\]\n]*+\]\(\)")
_INLINE_LINK = pattern(
    r"\[((?>[^\[\]\\]++|\\.|\[[^\[\]]*+\])*+)\]"
    r"""\(\s*+(?:<([^<>\n]*+)>|((?:[^()\n"]|\([^()\n]*+\))*?))(?:\s+"[^"\n]*+")?\s*+\)"""
)


def is_external(target: str) -> bool:
    return bool(_SCHEME.match(target))


def percent_decode(text: str) -> str:
    return _PERCENT.sub(lambda run: bytes.fromhex(run[0].replace("%", "")).decode("utf-8", "surrogateescape"), text)


def split_target(target: str) -> tuple[str, str]:
    """The path and the anchor, both decoded."""
    path, _, anchor = target.partition("#")
    return percent_decode(path.partition("?")[0]), percent_decode(anchor)


def anchor_names(anchor: str) -> tuple[str, str]:
    """What a typed anchor may be known as. Hosts differ in what they keep of an emoji or a combining mark."""
    name = nfc(anchor).lower().removeprefix("user-content-")
    return name, _NOT_A_LETTER.sub("", name)


def encode_path(path: str) -> str:
    return _UNSAFE.sub(lambda match: f"%{ord(match[0]) & 0xFF:02X}", path)


def link(label: str, path: str) -> str:
    """A link that works whatever the name holds."""
    # The bytes of a name that is not UTF-8 survive in the target alone.
    escaped = _MARKUP.sub(r"\\\1", " ".join(label.encode("utf-8", "replace").decode().split()))
    return f"[{escaped}]({encode_path(path)})"


def first_link(line: str) -> tuple[str, str, int, int] | None:
    """The label, target and span of the first inline link of a row, even one with bare spaces."""
    start = line.find("[")
    match = _INLINE_LINK.match(line, start) if start >= 0 else None
    if not match:
        return None
    return match[1], match[2] or match[3] or "", *match.span()


def anchor_of(heading_text: str) -> str:
    return _NOT_IN_ANCHOR.sub("", nfc(heading_text).lower()).replace(" ", "-")


def heading_anchors(headings: Iterable[Heading]) -> list[str]:
    """One anchor a heading. A repeated one is numbered."""
    seen: Counter[str] = Counter()
    anchors = []
    for heading in headings:
        anchor = anchor_of(heading.text)
        anchors.append(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
        seen[anchor] += 1
    return anchors


def without_targets(text: str) -> str:
    """The text without what a move changes in its inline links: the targets, and the labels that hold a path."""
    return _PATH_LABEL.sub("[]()", _TARGET.sub("]()", text)) if "](" in text else text


def explicit_anchors(text: str) -> list[str]:
    return [(html or braced).lower() for html, braced in _EXPLICIT_ID.findall(text)]
