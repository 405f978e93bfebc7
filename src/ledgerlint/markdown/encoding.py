"""Bytes to text and back. Everything above sees line feeds and no BOM; writing restores the rest.

UTF-8, UTF-16 and UTF-32 are told apart by the standard library. No other code page is guessed: each of its bytes
that is not UTF-8 becomes one lone surrogate, which is written back as the same byte.
"""

import json
import re
from collections import Counter, defaultdict, deque

from ledgerlint.markdown.text import pattern
from ledgerlint.model import Unreadable

UNDECODED = pattern("[\udc80-\udcff]")
_STAND_INS = {0xDC00 + byte: 0x100000 + byte for byte in range(0x80, 0x100)}
_STOOD_FOR = {stand_in: byte for byte, stand_in in _STAND_INS.items()}
_BOMS = {"\ufeff".encode(codec): codec for codec in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")}
"""UTF-32 comes first, as its little-endian BOM starts with that of UTF-16."""
_APPENDED_LINE = re.compile(rb"[ -~]{16}\r?\n\Z")
"""What `echo >>` leaves in a file of UTF-16, where it would pass for Chinese."""
_LINE_END = pattern(r"(\r\n|\r|\n)")
# An undecoded byte counts also in the form in which it is shown, in case that is written back.
_NOT_ASCII = pattern(r"[^\x00-\x7f]|\\x[89a-f][0-9a-f]")


def decode(data: bytes) -> str:
    """Raises Unreadable for what is not text."""
    text = _decode(data)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def encode(text: str, like: bytes) -> bytes:
    """`text` in the encoding of `like`, each line that stayed with the line end that it had.

    Raises UnicodeEncodeError if that would mix two code pages: a file that is not Unicode takes only ASCII, and its
    own bytes go into no other file.
    """
    old, (bom, codec, _) = _decode(like), split_bom(like)
    if is_garbled(old) or is_garbled(text):
        for added in Counter(_NOT_ASCII.findall(text)) - Counter(_NOT_ASCII.findall(old)):
            raise UnicodeEncodeError(codec, added, 0, len(added), "two code pages would mix")
    return bom + (_with_line_ends(text, old) if "\r" in old else text).encode(codec, "surrogateescape")


def is_garbled(text: str) -> bool:
    """Whether the text has bytes of a code page other than Unicode's."""
    return not text.isascii() and UNDECODED.search(text) is not None


def spelled_out(text: str) -> str:
    """The text with each undecoded byte as `\\xe9`, since a strict reader of UTF-8 or JSON rejects a surrogate."""
    return text if text.isascii() else UNDECODED.sub(lambda byte: f"\\x{ord(byte[0]) - 0xDC00:02x}", text)


def for_parser(text: str) -> tuple[str, dict[int, int]]:
    """Parsers reject a surrogate, so a private-use character stands in for it. The table translates those back."""
    return (text.translate(_STAND_INS), _STOOD_FOR) if is_garbled(text) else (text, {})


def split_bom(data: bytes) -> tuple[bytes, str, bytes]:
    """The BOM, the codec that writes what follows it in the same byte order, and the rest."""
    bom = next(filter(data.startswith, _BOMS), b"")
    return bom, _BOMS.get(bom) or json.detect_encoding(data), data[len(bom) :]


def _decode(data: bytes) -> str:
    codec = json.detect_encoding(data)
    is_mixed = not codec.startswith("utf-8") and bool(_APPENDED_LINE.search(data[-20:]))
    try:
        text = data.decode(codec, "surrogateescape")
    except UnicodeDecodeError:
        is_mixed = True
    if is_mixed:
        raise Unreadable(f"it starts as {codec[:6].upper()} does, and goes on as something else")
    if "\0" in text:
        raise Unreadable("it has NUL bytes, so it is not text", text.count("\n", 0, text.index("\0")) + 1)
    return text


def _with_line_ends(text: str, old: str) -> str:
    parts = _LINE_END.split(old)
    old_lines, ends = parts[:-1:2], parts[1::2]
    usual = Counter(ends).most_common(1)[0][0]
    *new_lines, last = text.split("\n")
    if len(old_lines) != len(new_lines) or Counter(old_lines) == Counter(new_lines):
        ends = _matched_ends(old_lines, ends, new_lines, usual)
    # A lone CR before an empty line that ends in LF would read as one line end.
    return (
        "".join(
            line + ("\r\n" if not line and end == "\n" and index and ends[index - 1] == "\r" else end)
            for index, (line, end) in enumerate(zip(new_lines, ends, strict=True))
        )
        + last
    )


def _matched_ends(old: list[str], ends: list[str], new: list[str], usual: str) -> list[str]:
    """The line end for each new line: that of the old line which it is, or the usual one."""
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[-1 - i] != new[-1 - i]), shortest - head)
    known: dict[str, deque[str]] = defaultdict(deque)
    for index in range(head, len(old) - tail):
        known[old[index]].append(ends[index])
    middle = [known[line].popleft() if known[line] else usual for line in new[head : len(new) - tail]]
    return ends[:head] + middle + ends[len(old) - tail :]
