"""A secret told in a sentence: "the password for staging is …", "use … as the token"."""

from .names import Name
from .note import Note, regex, word_set
from .spans import read_value
from .values import Match

_REACH = 130
_LINKS = word_set("""
    is was are be use now still currently remains reads becomes became it's its : = -> → => — – - é es ist
    est
""")
_CHANGES = ("set", "reset", "chang", "rotat", "updat", "default", "switch", "bump")
# What can follow the name while the sentence is still about the secret, unlike "password hashing".
_CONTINUATIONS = _LINKS | word_set("""
    for of on to in at from with has had have been got we i they you he she that which used should will must
    can changed reset rotated set updated value here there below today this again stays defaults just and
    but so de do da del für para pour du works expired leaked generated issued created the my our if as
""")
# After one of these, a value is something about the secret and not the secret.
_OTHER_SUBJECTS = word_set("""
    hash hashed hashes id ids uuid commit sha sha1 sha256 sha-256 md5 digest checksum fingerprint thumbprint
    version algorithm named called name ticket issue pr revision etag prefix format length arn path file
    public publishable request trace branch tag release header field variable example e.g like cipher
""")
_PREPOSITIONS = word_set("in at from under by for on of via into see per")
_ANAPHORS = word_set("the new it it's its current value now use")
_AS_NAME = r"""([^\s]{6,200}) (?:as|is|was|for) (?:the|your|a|an|its|our|my) (?:[\w-]+ ){0,3}$"""


def find(note: Note, start: int, end: int, name: Name) -> list[Match]:
    """The secret that the sentence around the name `note.text[start:end]` gives away, if any."""
    word = note.text[start:end]
    if name.kind in ("signature", "session", "authorization") or (name.kind == "login" and not name.strong):
        return []
    if name.kind == "pin" and not name.strong and word != "PIN":
        return []
    if word.lower() == "pass":
        if not regex(r"(?i)user|login|admin|\b(?:db|wifi|root|ssh|vpn)\b").search(note.before(start, 50)):
            return []
        name = Name("password", True)
    return _after(note, start, end, name) or _before(note, start, name)


def _after(note: Note, start: int, end: int, name: Name) -> list[Match]:
    """Walk the words after the name for as long as the sentence is about the secret."""
    text = note.text
    tail = regex(r"""[`*"']{0,3}(?:['’]s)?(?=[\s:]|[.,;]\s)|'s\b""").match(text, end)
    if not tail:
        return []
    at = tail.end()
    changed = any(word.startswith(_CHANGES) for word in note.before(start, 50).lower().split())
    found: list[Match] = []
    linked, previous, new_sentence = True, "", False
    for piece in regex(r"\S+").finditer(text, at, at + _REACH):
        raw = piece[0]
        word = raw.strip('()*,.;:!?"`').lower() or raw
        if previous.endswith(":") and raw.startswith(("```", "~~~")):
            continue
        if _ends_block(text[at : piece.start()], raw, previous) or word in _OTHER_SUBJECTS or "<*" in raw:
            break
        if new_sentence and word not in _ANAPHORS:
            break
        at = piece.end()
        if word not in _CONTINUATIONS:
            matches = _candidate(text, piece.start() + raw.startswith("("), name, linked, previous)
            found += matches
            # "From … to …" gives two values away.
            if (matches and previous != "from") or (not previous and raw[0] not in "(,.;"):
                break
        name = Name(name.kind, name.strong or word == "api")
        # "Was reset by ops to …" changes the secret; "reset e-mail goes to …" does not.
        is_verb = previous in ("was", "been", "got", "is", "we", "i") or text.startswith((" to ", " from "), at)
        changed = changed or (is_verb and word.startswith(_CHANGES))
        linked = (
            word in _LINKS
            or raw.endswith(":")
            or (raw == "," and not previous and name.kind in ("api-key", "token") and text[start:end].isalpha())
            or (changed and word in ("to", "from"))
            or (linked and word in ("just", "simply", "literally", "actually"))
        )
        in_value = bool(found) and found[-1].end >= at  # A password may end in `!`.
        new_sentence = (raw.endswith((".", "?", "!", ";")) and not in_value) or (new_sentence and word == "the")
        previous = raw if raw.endswith(":") else word
    return found


def _ends_block(gap: str, word: str, previous: str) -> bool:
    if previous.endswith(":"):
        return False
    return word == "|" or gap.count("\n") > 1 or ("\n" in gap and (word[0] in "-*#|" or word.endswith(":")))


def _candidate(text: str, at: int, name: Name, linked: bool, previous: str) -> list[Match]:
    if not linked and previous in _PREPOSITIONS:
        return []
    value = read_value(text, at)
    if value is None or (not linked and len(value.text) < 20 and value.text.isalpha()):
        return []
    if len(value.text) < 16 and value.text.endswith("="):
        return []
    if name.kind not in ("password", "pin") and (
        len(value.text) < 8 or (value.text.replace("_", "").replace("-", "").isalpha() and len(value.text) < 20)
    ):
        return []
    from .lookalikes import MADE_UP, RANDOM, WORDS, is_phrase, rank
    from .verdicts import LABELLED, LOOSE, verdict

    if name.kind == "pin":
        return verdict(name, value, LOOSE) if linked else []
    found = rank(value.text)
    if not linked:
        # Further from the name, only a generated value or one with a password's symbols counts.
        generated = (
            found == RANDOM
            and len(value.text) >= 20
            and not value.text.islower()
            and regex(r"[\w+/=.~-]+$").match(value.text)
        )
        symbols = (
            found >= MADE_UP
            and name.kind == "password"
            and regex(r"(?=.*\d)(?=.*[A-Z])(?=.*[a-z]).*[!@#$%]").match(value.text)
        )
        return verdict(name, value, LOOSE) if name.strong and (generated or symbols) else []
    ends_clause = not text[value.after : value.after + 1].strip(".,;)\r\n") or text.startswith(
        (" (", " -->"), value.after
    )
    if found == WORDS and not (value.quote or (previous and ends_clause) or is_phrase(value.text)):
        return []
    return verdict(name, value, LABELLED if value.quote and name.kind == "password" else LOOSE)


def _before(note: Note, start: int, name: Name) -> list[Match]:
    """The value before the name: "use … as the password", "… is the new token"."""
    said = note.before(start, 160)
    if not name.strong or not any(link in said[-50:] for link in (" as ", " is ", " was ", " for ")):
        return []
    hit = regex(r"(?<!\S)" + _AS_NAME).search(said)
    if not hit or not _OTHER_SUBJECTS.isdisjoint(said[: hit.start()].lower().split()[-2:]):
        return []
    if note.after(start, 40).partition(" ")[2].partition(" ")[0].strip(".,").lower() in _OTHER_SUBJECTS:
        return []
    from .lookalikes import MADE_UP, is_phrase, rank
    from .verdicts import LOOSE, verdict

    value = read_value(note.text, start - len(said) + hit.start())
    return verdict(name, value, LOOSE) if value and (rank(value.text) >= MADE_UP or is_phrase(value.text)) else []
