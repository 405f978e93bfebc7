"""Judge a value by itself: a stand-in, plain words, something a person made up, or something generated."""

from functools import lru_cache

from .note import regex
from .vocabulary import DEFAULTS, DOCUMENTED, ORDINARY, PLACEHOLDER_WORDS, SECRET_NOUNS

# How a value looks, from least to most like a secret. The less its context says, the higher it must rank.
HARMLESS = 0
"""A reference, a placeholder, a default or a remark."""
WORDS = 1
"""Letters alone or digits alone: `sunshine`, `purple-monkey-dishwasher`."""
MADE_UP = 2
"""Letters with digits or symbols: a season and a year."""
HEX = 3
"""Long hexadecimal or a UUID: as often a digest or an id as a secret."""
RANDOM = 4

_REFERENCE = (
    r"\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+(?:[A-Z][a-z]+)*\d?|\d|env:\w+)(?:$|[-/:.$\[])"  # variables
    r"|\$[{(]|[#%]\{|\{[{%]|\{[\w.:! \[\]-]*\}|%\w+%$|%\(|.*%s\b"  # templates
    r"|<.*>$|\[[\w .-]*\]$"  # placeholders
    r"|@[a-z][a-z./_-]+$|[:*&!]{1,2}[A-Za-z_]+$|#[a-z]+$|--?[a-z-]+(?:=|$)"  # symbols, YAML tags, flags
    r"|[A-Za-z][\w+.-]*://|(?:arn|vault|env|file|ref|ssm|op|urn|secrets?|sha\d+|md5|kms|keyring):"
    # Calls, subscripts and generic types.
    r"|[A-Za-z_][\w.:>-]*(?:[(\[](?:$|['\"$]|[\w., =]*[)\]][?!]?(?:$|\.)|[a-z_.]+(?:$|[(\[]))|<[A-Za-z]+>)"
    r"|(?:[\w.]*[a-z]{2}[._][\w.]+|[a-z]{5,}|\w*[a-z]{2}[A-Z][a-z]{2,})[(\[]"
    r"|.*(?:\\x[0-9a-f]{2}|\\u[0-9a-f]{4})"  # escaped bytes
    r"|(?:[0-9A-Fa-f]{2}:){5}|(?:CVE|GHSA|RFC|PKCS|CRAM|SCRAM)[#-]"  # fingerprints and standards
    # Encrypted and hashed values.
    r"|ENC[(\[]|\$(?:2[abxy]|[156y]|apr1|argon2\w*|scrypt|pbkdf2[\w-]*)\$|pbkdf2_|\{[A-Z0-9]+\}"
)
_PATH = (
    r"(?:~|\.{1,2}|[A-Za-z]:)?[/\\][\w./\\~@-]*$|[a-z0-9_.-]+(?:/[\w.-]+)+/?$"
    r"|[\w./-]*\.(?:txt|json|ya?ml|toml|env|pem|key|p12|pfx|jks|md|conf|cfg|ini|sh|py|[jt]s|go|enc|gpg|age"
    r"|kdbx|pub|com|org|net|io|internal|local)(?::\d+)?$"
)
_NAME = (
    r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$|_\w+$|[a-z]+(?:_[a-z]+){2,}\d$"  # constants and functions
    r"|(?![A-Z][a-z]+\.[A-Za-z]+\d+!?$)[A-Za-z_]+\d?(?:(?:\??\.|::|->)[A-Za-z_]\w*)+!?$"  # attributes
    r"|v?\d+(?:[.:/-]\d+)+\w{0,4}$|\d{4}-\d\d-\d\dT|\d+[+-]?[a-z-]{1,10}$"  # versions, dates, amounts
    r"|[A-Z]{2,8}-\d{1,5}$|#\d+$|[\w.+-]+@[a-z.-]+\.[a-z]{2,}$"  # tickets and addresses
)
_PUBLIC = (
    "pk_",
    "pk.",
    "pk-lf-",
    "phc_",
    "sb_publishable_",
    "age1",
    "ssh-",
    "AAAAB3Nza",
    "AAAAC3Nza",
    "SHA256:",
)


def split_words(name: str) -> list[str]:
    """The words and numbers of an identifier in any case style."""
    return regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+").findall(name)


def is_random(value: str) -> bool:
    """Whether the value reads as generated rather than as words."""
    letters = wordy = pieces = 0
    for piece in split_words(value):
        pieces += 1
        letters += len(piece)
        if len(piece) > 2 and regex(r"(?:[b-df-hj-np-tv-xz]{0,4}[aeiouy]{1,3})++[a-z]{0,4}$").match(piece.lower()):
            wordy += len(piece)
    if "Private" in value or "Public" in value:
        return False
    stretches = regex(r"[A-Za-z0-9]+").findall(value)
    turns = pieces - len(stretches)
    if turns >= 3 and wordy < letters * (0.75 if turns >= 7 and letters < 3 * pieces else 0.55):
        return True
    # In one case there are few turns, but also too few vowels for a word.
    longest = max(stretches, key=len, default="").lower()
    return len(longest) >= 16 and not longest.isdigit() and sum(map(longest.count, "aeiou")) < len(longest) / 4.5


def is_words(value: str) -> bool:
    """Whether the value is laid out as a slug or an identifier is, with at most one number in each part."""
    part = regex(r"(?:[a-z]*|(?:[A-Z]?[a-z]{2,}+)+|[A-Z]{0,12})\d*$|\d+[a-z]*$")
    return all(part.match(piece) for piece in regex(r"[A-Za-z0-9]+").findall(value) if len(piece) > 8)


def is_stand_in(value: str) -> bool:
    """Whether a value in the shape of a token is a placeholder or comes from documentation."""
    folded = value.lower()
    if any(part in folded for part in DOCUMENTED) or len(set(folded[-16:])) < min(4, len(value) // 3):
        return True
    # Three letters turn up between the separators of real tokens.
    return any(len(word) > 3 and word in PLACEHOLDER_WORDS for word in regex(r"[_.-]").split(folded))


def is_public(value: str) -> bool:
    """Whether the value is a key that is meant to be published, or a fingerprint."""
    if value.startswith("eyJ") and value.count(".") == 2:
        claims = decode_base64(value.split(".")[1]).replace(" ", "")
        return '"role":"anon"' in claims or '"supabase-demo"' in claims
    return value.startswith(_PUBLIC)


def decode_base64(value: str) -> str:
    """The text behind either alphabet of base64, padded or not, or nothing."""
    import binascii

    try:
        return binascii.a2b_base64(value.replace("-", "+").replace("_", "/") + "==").decode("latin-1")
    except ValueError:
        return ""


def rank(value: str) -> int:
    """How much the value looks like a secret, from `HARMLESS` to `RANDOM`."""
    return _rank(value[:600])


@lru_cache(maxsize=512)
def _rank(value: str) -> int:
    if len(value) < 4 or value.lower() in ORDINARY or any(mark in value for mark in ("...", "…", "***", "••", "${")):
        return HARMLESS
    if is_stand_in(value) or is_public(value) or regex(_REFERENCE).match(value):
        return HARMLESS
    if regex(r"(?:0x)?[0-9a-fA-F]{16,}$|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4,12}){4}$").match(value):
        return HEX
    generated = len(value) >= 10 and " " not in value and is_random(value)
    mixed_case = value not in (value.lower(), value.upper())
    if not (generated and mixed_case and "." not in value[-5:]) and regex(_PATH).match(value):
        return HARMLESS
    if generated and not regex(r"\d{4}-\d\d-\d\d").match(value):
        return RANDOM if len(value) >= 16 else MADE_UP
    return HARMLESS if regex(_NAME).match(value) else _rank_words(value)


def _rank_words(value: str) -> int:
    if value.isdigit():
        return WORDS if len(value) >= 6 and value not in "01234567890" else HARMLESS
    words = [word.lower() for word in split_words(value) if not word.isdigit()]
    if not words or not PLACEHOLDER_WORDS.isdisjoint(words):
        return HARMLESS
    if regex(r"[^!@#$%^&*?~+=]*$").match(value) or " " in value:
        numbers = regex(r"\d+").findall(value)
        # A year or any other number of one's own makes a password of an ordinary word.
        own_number = any(len(number) > 1 and number not in _USUAL_NUMBERS for number in numbers)
        ordinary = value.lower() in DEFAULTS or all(map(_is_ordinary, words))
        if ordinary and not (own_number and regex(r"[A-Za-z]+[_-]?\d+$|[A-Z]").match(value)):
            return HARMLESS
        if len(words) > 1 and not SECRET_NOUNS.isdisjoint(words) and not own_number:
            return HARMLESS
        return MADE_UP if numbers and " " not in value else WORDS
    return HARMLESS if regex(r"[\w.-]+=(?:$|[A-Za-z<$])|[A-Za-z]+[?=*]$").match(value) else MADE_UP


_USUAL_NUMBERS = (
    "123",
    "1234",
    "12345",
    "123456",
    "16",
    "32",
    "64",
    "128",
    "256",
    "384",
    "512",
    "509",
    "25519",
)
_GLUED = ("password", "passwd", "secret", "token", "pass", "key", "pwd", "pw")


def _is_ordinary(word: str) -> bool:
    """Whether the word is a listed one, or such as `mysecretpassword` and `testpass`."""
    for noun in _GLUED:
        word = word.replace(noun, " ") if word not in ORDINARY else word
    return all(part in ORDINARY for part in word.split())


def could_be_english(value: str) -> bool:
    """Whether plain words may be a remark on a secret ("rotated", "read-only") rather than the secret."""
    words = [word.lower() for word in split_words(value)]
    ending = regex(r"(?:ed|ing|ble|ly|ive|ous|ent|ant|ary|ory|ion|ions|al|ic|less|ful|ate|ward|where|ity|ce)$")
    remarks = sum(word in ORDINARY or bool(ending.search(word)) for word in words)
    return not value.isascii() or remarks * 2 >= len(words) + (len(words) > 3)


def is_phrase(value: str) -> bool:
    """Whether the value is three or more unrelated words joined up, as passphrase generators make them."""
    words = [word.lower() for word in split_words(value)]
    return len(words) >= 3 and value.count(" ") == 0 and all(len(word) > 2 and word not in ORDINARY for word in words)
