"""Judge a value by itself: a stand-in, plain words, something a person made up, or something generated."""

from functools import lru_cache

from ledgerlint.markdown.text import ascii_pattern

from .spelling import decode_base64, is_random, is_short_jumble, split_words
from .syntax import is_code, is_path, is_reference
from .vocabulary import DOCUMENTED, NUMBERED_TERM, ORDINARY, PLACEHOLDER_WORDS, SECRET_NOUNS, USUAL_NUMBERS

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

_SELF_DESCRIBING = (
    r"[a-z_-]*pas{1,3}word[a-z_-]*$|your[a-z_-]+\d?$|(?:replace|change)(?:me|this|it|pass)"
    # Letters that end in a word for a secret.
    r"|[a-z_-]*(?:passw(?:or)?[dt]|passphrase|secret|(?<!com)pass|pwd?|token|senha|motdepasse)s?(?:key)?[_-]?$"
    r"|(?:[a-z]+[_-])+(?:abc|xyz)123[a-z0-9]{0,6}$"
)
_ISSUE_IDS = r"(?:[A-Z]{1,8}(?:-[A-Z]{1,3})?(?:(?:-\d{1,3}){1,3}|-\d{4,5})/?){1,4}"
_PINNED_PACKAGE = r"@?[a-z][a-z\d/-]*+@[v^~]?\d{1,3}(?:\.\d{1,3}){1,2}"
# Shorter words would spell too many others.
_PARTS = {word for word in ORDINARY | PLACEHOLDER_WORDS if len(word) > 2} | {"my", "db", "pw"}
_PUBLIC_PREFIXES = (
    "pm_card_",
    "pk_",
    "pk.",
    "pk-lf-",
    "phc_",
    "sb_publishable_",
    "age1",
    "ssh-",
    "AAAAB3Nza",
    "AAAAC3Nza",
)


def is_stand_in(value: str) -> bool:
    """Whether a value in the shape of a token is a placeholder or comes from documentation."""
    folded = value.lower()
    if any(part in folded for part in DOCUMENTED) or len(set(folded[-16:])) < min(4, len(value) // 3):
        return True
    # Three letters turn up between the separators of real tokens.
    return any(len(word) > 3 and word in PLACEHOLDER_WORDS for word in ascii_pattern(r"[_.-]").split(folded))


def rank(value: str) -> int:
    """How much the value looks like a secret, from `HARMLESS` to `RANDOM`."""
    return _rank(value[:600])


@lru_cache(maxsize=512)
def _rank(value: str) -> int:
    if (
        len(value) < 4
        or value.lower().removesuffix("!").removesuffix("@") in ORDINARY
        or any(mark in value for mark in ("...", "…", "***", "••", "${"))
    ):
        return HARMLESS
    if value.endswith("..") or _is_cut_jwt(value):
        return HARMLESS
    if _has_placeholder_word_by_chance(value):
        return MADE_UP
    if (
        _is_technical_term(value)
        or is_stand_in(value)
        or is_public(value)
        or is_reference(value)
        or _encodes_harmless_text(value)
    ):
        return HARMLESS
    if ascii_pattern(r"(?:0x)?[0-9a-fA-F]{16,}$|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4,12}){4}$").match(value):
        return HEX
    if _describes_itself(value):
        return HARMLESS
    if ascii_pattern(_ISSUE_IDS).fullmatch(value) or ascii_pattern(_PINNED_PACKAGE).fullmatch(value):
        return HARMLESS
    generated = len(value) >= 10 and " " not in value and is_random(value)
    mixed_case = value not in (value.lower(), value.upper())
    # Base64 has slashes too, so a generated value is a path only if it has a file ending.
    if not (generated and mixed_case and "." not in value.partition(":")[0][-5:]) and is_path(value):
        return HARMLESS
    if generated and not ascii_pattern(r"\d{4}-\d\d-\d\d").match(value):
        return RANDOM if len(value) >= 16 else MADE_UP
    if is_code(value) and not is_short_jumble(value):
        return HARMLESS
    return _rank_words(value)


def is_stock_password(value: str) -> bool:
    """Whether the value is stock words and a counter, as tutorials and test accounts have: `admin123`."""
    parts = ascii_pattern(
        r"([A-Za-z@]{3,40})(?:(?<=[a-z]{3})(?:123|1234|12345|123456|456|789|321)|(?<=@ss)1)[!@#]*"
    ).fullmatch(value)
    return parts is not None and _is_ordinary(parts[1].lower().replace("@", "a"))


def _has_placeholder_word_by_chance(value: str) -> bool:
    """Whether the value is a chosen password in which a word such as "hidden" stands beside an unrelated one."""
    if not ascii_pattern(r"(?!Your)(?>[A-Z][a-z]{2,}+[_.-]?){2,4}[!@#$%&*]?\d{2,}[!@#$%&*]*").fullmatch(value):
        return False
    words = [word.lower() for word in split_words(value) if word.isalpha()]
    return not PLACEHOLDER_WORDS.isdisjoint(words) and not all(map(_is_ordinary, words))


def _is_technical_term(value: str) -> bool:
    """Whether the value is words whose only digits belong to a type or an algorithm: `Uint8Array`, `PBKDF2-derived`."""
    rest, count = ascii_pattern(NUMBERED_TERM).subn("-", value)
    return count > 0 and bool(ascii_pattern(r"(?>[A-Z]?[a-z]{2,14}+|[A-Z]{2,5}+|[_/+-])*+(?:\[\])?").fullmatch(rest))


def _is_cut_jwt(value: str) -> bool:
    """Whether the value is a JWT that ends before its signature, without which it opens nothing."""
    if not value.startswith("eyJ") or value.count(".") > 1:
        return False
    header, dot, _ = value.partition(".")
    # Without a dot it may be any JSON, such as a key, unless it starts as the usual headers do.
    return value.startswith(("eyJhbGci", "eyJ0eXAi")) or (bool(dot) and '"alg"' in decode_base64(header))


def _encodes_harmless_text(value: str) -> bool:
    """Whether the value is the base64 of a placeholder, a path, a hash or armour without a key."""
    if len(value) % 4 or len(value) < 8 or not ascii_pattern(r"[A-Za-z0-9+/]+={0,2}$").match(value):
        return False
    plain = decode_base64(value).rstrip("\n")
    if plain.startswith("-----BEGIN"):
        return "PRIVATE" not in plain or len(plain) < 80
    if not (plain.isascii() and plain.isprintable()):
        return False
    is_text = ascii_pattern(r"[\w :/.<>-]*(?:[a-z]{4}|[A-Z]{4})[\w :/.<>-]*!?$").match(plain)
    user, _, password = plain.rpartition(":")
    is_hash = password.startswith(("$apr1$", "$2y$"))
    return is_hash or bool(is_text and rank(user) <= WORDS and rank(password) == HARMLESS)


def _rank_words(value: str) -> int:
    """The rank of a value that is neither generated nor code."""
    if value.isdigit():
        return WORDS if len(value) >= 6 and value not in "01234567890" else HARMLESS
    words = [word.lower() for word in split_words(value) if not word.isdigit()]
    if not words or not PLACEHOLDER_WORDS.isdisjoint(words):
        return HARMLESS
    if ascii_pattern(r"[^!@#$%^&*?~=]*(?:==)?$").match(value) or " " in value:
        numbers = ascii_pattern(r"\d+").findall(value)
        # A year or any other number of one's own makes a password of an ordinary word.
        own_number = any(len(number) > 1 and number not in USUAL_NUMBERS for number in numbers)
        ordinary = all(map(_is_ordinary, words))
        # Capitalised words and a number are how people meet a password policy.
        if is_stock_password(value) or ascii_pattern(r"(?=.{6})(?>[A-Z][a-z]++[_-]?)++\d+$").match(value):
            return MADE_UP
        if ordinary and not (own_number and ascii_pattern(r"[A-Za-z]+[_-]?\d+$|[A-Z]").match(value)):
            return HARMLESS
        if len(words) > 1 and not SECRET_NOUNS.isdisjoint(words) and not own_number:
            return HARMLESS
        return MADE_UP if numbers and " " not in value else WORDS
    is_setting_or_marked_word = ascii_pattern(r"[\w.-]+=(?:$|[A-Za-z<$])|[A-Za-z]+[?=*]$").match(value)
    return HARMLESS if is_setting_or_marked_word else MADE_UP


def _describes_itself(value: str) -> bool:
    """Whether the value only says what belongs in its place: `yourdbpass`, `pa$$word`, a word in another script."""
    if not value.isascii() and not ascii_pattern(r"[\d!@#$%&]").search(value):
        return True
    folded = value.lower()
    if value in (folded, value.upper()) and ascii_pattern(r"p[a@4][s$5]{2}w[o0]rd$").match(folded):
        return True
    return bool(ascii_pattern(_SELF_DESCRIBING).match(folded)) and not ascii_pattern(
        r"[a-z][A-Z]{2}|[A-Z]{2}[a-z]"
    ).search(value)


def _is_ordinary(word: str) -> bool:
    """Whether the word is a listed one, or listed ones run together: `helloworld`, `mytestpass`."""
    if word in ORDINARY or len(word) > 40:
        return word in ORDINARY
    starts = [0]
    for end in range(2, len(word) + 1):
        if any(word[start:end] in _PARTS for start in starts):
            starts.append(end)
    return starts[-1] == len(word)


def is_public(value: str) -> bool:
    """Whether the value is a key that is meant to be published, or a fingerprint."""
    if value.startswith("eyJ") and value.count(".") == 2:
        # Supabase's anonymous key is shipped to browsers, and its demo keys are in every local install.
        claims = decode_base64(value.split(".")[1]).replace(" ", "")
        return '"role":"anon"' in claims or '"supabase-demo"' in claims
    # The first letter of a public NATS key gives its role. A seed, which is secret, starts with `S`.
    is_nats_key = len(value) == 56 and ascii_pattern(r"[ACNOUX][A-D][A-Z2-7]{54}$").match(value)
    # An uncompressed point of P-256, as Web Push publishes it.
    is_curve_point = len(value.rstrip("=")) == 87 and ascii_pattern(r"B[A-P][\w-]{85}=?$").match(value)
    return value.startswith((*_PUBLIC_PREFIXES, "SHA256:")) or bool(is_nats_key or is_curve_point)
