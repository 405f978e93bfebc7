"""A secret told in words: "the password for staging is …", "use … as the token", "log in as admin / …"."""

from ledgerlint.markdown.text import ascii_pattern
from ledgerlint.secrets.model import Match

from .lookalikes import MADE_UP, RANDOM, WORDS, rank
from .names import Name
from .note import Note, word_set
from .spans import Value, read_value
from .spelling import is_phrase
from .verdicts import LABELLED, LOOSE, verdict

_REACH = 130
_LINKS = word_set("""
    is was are be use now still currently remains reads becomes became it's its : = -> → => — – - é es ist
    est
""")
_ARROWS = ("->", "→", "=>")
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
# After one of these, a word is that thing's name, unless a word such as "is" links it to the secret.
_NAMED_THINGS = word_set("index constraint table column")
_CONJUNCTIONS = word_set("when whenever then until while since because or after before instead everywhere field")
_ANAPHORS = word_set("the new it it's its current value now use")
# After these, what follows "secret" or "password" is its name.
_NAMING = ("label the ", "name the ", "call the ", "describe ", "delete ", "patch ", "edit ", "annotate ")
_AS_NAME = r"""([^\s]{6,200}) (?:as|is|was|for) (?:the|your|a|an|its|our|my) (?:[\w-]+ ){0,3}$"""
_PASSWORD = Name("password", True)
_ARGUMENTS = r"""["']? ?[=:]? ?(?:\w{0,20}\(|\[) ?["'][^"'\n]{1,80}["'], ?(?=["'])"""
# A word that leads up to a user, the user, and in group 1 what stands between user and password.
_USER = (
    r"""(?:\b(?:as|with|using|are|is|use)|[:=—–]\**|^) ?(?=[`"'*]{0,2}[A-Za-z][\w.@\\-]{0,60}+[`"'*]{0,2}"""
    r"""( / |/(?!/)|:(?![/ ])| (?:and|with|using) ))"""
)


def find(note: Note, start: int, end: int, name: Name) -> list[Match]:
    """The secret that the sentence around the name `note.text[start:end]` gives away, if any."""
    word = note.text[start:end]
    if name.kind in ("signature", "session", "authorization") or (name.kind == "login" and not name.strong):
        return []
    if _is_in_code(note, start, end) or note.before(start, 12).lower().endswith(_NAMING):
        return []
    if word in ("passwd", "KEY") and not ascii_pattern(r":| is ").match(note.text, end):
        return []  # The command, whose argument is a user, or an index in SQL.
    if ascii_pattern(r"(?:[a-z]+-)?pass$").match(word.lower()):
        account = ascii_pattern(r"(?i)user|login|admin|\b(?:db|wifi|root|ssh|vpn)\b").search(note.before(end, 54))
        if word == "PASS" or not account:
            return []
        name = Name("password", True)
    return _after(note, start, end, name) or _before(note, start, name)


def _is_in_code(note: Note, start: int, end: int) -> bool:
    """Whether the name is assigned, is itself a value, is part of a path, or is called: no sentence is about it."""
    is_assigned = ascii_pattern(r"""["'\]]{0,2}[ \t]*=""").match(note.text, end, end + 40)
    is_argument = ascii_pattern(r"""["'], ?["']""").match(note.text, end)
    is_attribute = note.before(start, 1) == "." and not note.text.startswith(" is ", end)
    is_value_or_path = ascii_pattern(r"""(?:=["']?|/[\w.-]*[/.]|[\\!:])$""").search(note.before(start, 30))
    # A template's function looks an entry up by a word: `{{ storePassword "mail" }}`.
    in_template = ascii_pattern(r"\{\{[^}]*$").search(note.before(start, 80))
    is_lookup = in_template and ascii_pattern(r' "[A-Za-z]{1,12}"').match(note.text, end)
    return bool(is_assigned or is_argument or is_attribute or is_value_or_path or is_lookup)


def _after(note: Note, start: int, end: int, name: Name) -> list[Match]:
    """Walk the words after the name for as long as the sentence is about the secret."""
    text = note.text
    tail = ascii_pattern(r"""[`*"']{0,3}(?:['’]s)?(?=\s|:[*_]{0,2}\s|[.,;]\s)|'s\b""").match(text, end)
    if not tail:
        return []
    at = tail.end()
    changed = any(word.startswith(_CHANGES) for word in note.before(start, 50).lower().split())
    found: list[Match] = []
    linked, previous, new_sentence, is_field = True, "", False, False
    for piece in ascii_pattern(r"\S+").finditer(text, at, at + _REACH):
        raw = ":" if piece[0] in (":**", ":__") else piece[0]  # It closes a bold label.
        word = raw.strip('()*,.;:!?"`').lower() or raw
        if previous.endswith(":") and note.before(piece.end(), 80).lstrip().startswith(("```", "~~~")):
            continue
        on_new_line = "\n" in text[at : piece.start()]
        if on_new_line and previous.endswith(":"):
            return found + _alone_on_line(note, piece.start(), name)
        if on_new_line and (is_field or not _continues_prose(text, at, piece.start())):
            break
        if raw == "|" or word in _OTHER_SUBJECTS or "<*" in raw:
            break
        if raw.endswith(":") and previous != ":" and raw != ":" and ascii_pattern(r"""["']?[:,]""").match(text, end):
            break  # The next field of a record, or the next argument.
        is_field = is_field or raw.endswith(":")
        if new_sentence and word not in _ANAPHORS:
            break
        at = piece.end()
        if word not in _CONTINUATIONS:
            matches = _candidate(text, piece.start() + raw.startswith("("), name, linked, previous)
            if new_sentence:
                matches = [match for match in matches if not text[match.start : match.end].isalpha()]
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


def _continues_prose(text: str, end: int, start: int) -> bool:
    """Whether the line break between the offsets only wraps a sentence."""
    ends_in_words = ascii_pattern(r"[A-Za-z`]+,? [\w`-]+[,.]?$").search(text, max(0, end - 30), end)
    starts_block = ascii_pattern(r"[-*#|>$]|```|~~~|\d+\. |\S{1,60}:\s|[\w.-]{1,60} ?=").match(text, start)
    is_heading = text[max(0, end - 120) : end].rpartition("\n")[2].lstrip().startswith(("#", "//"))
    return bool(ends_in_words) and text.count("\n", end, start) == 1 and not starts_block and not is_heading


def _alone_on_line(note: Note, at: int, name: Name) -> list[Match]:
    """The value that a line ending in a colon announces. With more on its line, it is a command or a field."""
    value = read_value(note.text, at)
    if value is None or note.after(value.after, 20).strip()[:1] not in ("", ".", "(", "#"):
        return []
    return verdict(name, value, LOOSE) if rank(value.text) >= MADE_UP or is_phrase(value.text) else []


def _candidate(text: str, at: int, name: Name, linked: bool, previous: str) -> list[Match]:
    if not linked and (previous in _PREPOSITIONS or previous in _NAMED_THINGS):
        return []
    value = read_value(text, at)
    if value and not value.quote and value.text.endswith("?"):
        value = value._replace(end=value.end - 1, text=value.text[:-1], after=value.after - 1)
    if value is None:
        return []
    if text[at - 1] == "(" and not previous and ascii_pattern(r"[a-z-]+\d?[a-z-]*$").match(value.text):
        return []  # A gloss on the name.
    if previous in ("-", "–", "—") and value.quote == "`" and ascii_pattern(r"[0-9a-f]{7,12}$").match(value.text):
        return []  # The commit of a finished task.
    if len(value.text) < 16 and value.text.endswith("="):
        return []
    if name.kind == "pin":
        return verdict(name, value, LOOSE) if linked else []
    if name.kind != "password" and len(value.text) < 20 and value.text.replace("_", "").replace("-", "").isalpha():
        return []
    if not linked:
        return verdict(name, value, LOOSE) if name.strong and _speaks_for_itself(name, value.text) else []
    if rank(value.text) == WORDS and not _is_given_as_value(text, at, value, previous):
        return []
    return verdict(name, value, LABELLED if value.quote and name.kind == "password" else LOOSE)


def _speaks_for_itself(name: Name, value: str) -> bool:
    """Whether the value counts with no word that links it to the name: it is generated, or has a password's symbols."""
    if rank(value) == RANDOM and not value.islower() and ascii_pattern(r"[\w+/=.~-]{20,}$").match(value):
        return True
    has_symbols = ascii_pattern(r"(?=.*\d)(?=.*[A-Z])(?=.*[a-z]).*[!@#$%]").match(value)
    return name.kind == "password" and rank(value) >= MADE_UP and bool(has_symbols)


def _is_given_as_value(text: str, at: int, value: Value, previous: str) -> bool:
    """Whether plain words are the secret itself rather than part of the sentence."""
    if is_phrase(value.text):
        return True
    if previous == "its" or text[at - 1] == "(":
        return False
    is_identifier = value.text.isupper() or "_" in value.text
    is_list_item = previous in _ARROWS or (not previous and text[max(0, at - 4) : at].rstrip().endswith("`"))
    ends_clause = not text[value.after : value.after + 1].strip(".,;)\r\n") or text.startswith(
        (" (", " -->"), value.after
    )
    return not is_identifier and not is_list_item and bool(value.quote or (previous and ends_clause))


def _before(note: Note, start: int, name: Name) -> list[Match]:
    """The value before the name: "use … as the password", "… is the new token"."""
    said = note.before(start, 160)
    if not name.strong or not any(link in said[-50:] for link in (" as ", " is ", " was ", " for ")):
        return []
    hit = ascii_pattern(r"(?<!\S)" + _AS_NAME).search(said)
    if not hit or not _OTHER_SUBJECTS.isdisjoint(said[: hit.start()].lower().split()[-2:]):
        return []
    # In "… for the password reset", the name only qualifies another noun.
    following = ascii_pattern(r"[\w-]+ ([a-z]+)").match(note.after(start, 60))
    if following and (following[1] == "reset" or following[1] not in _CONTINUATIONS | _CONJUNCTIONS):
        return []
    value = read_value(note.text, start - len(said) + hit.start())
    return verdict(name, value, LOOSE) if value and (rank(value.text) >= MADE_UP or is_phrase(value.text)) else []


def find_pair(note: Note, end: int) -> list[Match]:
    """The password of the pair that follows a word such as "login" or "credentials"."""
    line = note.after(end, 140)
    if ascii_pattern(r"[./]\w").match(line):
        return []  # The word is part of a host's name or a path.
    if arguments := ascii_pattern(_ARGUMENTS).match(line):
        return verdict(_PASSWORD, read_value(note.text, end + arguments.end()), LABELLED)
    for user in ascii_pattern(_USER).finditer(line):
        # With no word that leads up to it, "client and …" is a list and not a pair.
        if user.start() >= 70 or (not user[0].strip() and user[1].strip().isalpha()):
            continue
        value = read_value(note.text, end + user.end(1))
        if not value or ascii_pattern(r"\$\{|://").search(line[user.start() : user.end(1) + 2]):
            continue  # A variable's default, or a URL, which `urls.py` reads.
        is_place = ascii_pattern(r"/|@[\w-]+[.:]\w|@(?:local)?host\b").search(value.text)
        if len(value.text) > 5 and not is_place and (found := _pair_verdict(value, user[1])):
            return found
    return []


def _pair_verdict(value: Value, separator: str) -> list[Match]:
    found = rank(value.text)
    if separator == " / ":
        likely = found >= MADE_UP or is_phrase(value.text)
    else:
        # Branches, paths and image tags are pairs too, so the password must look like one.
        plain = ascii_pattern(r"[a-z0-9]+(?:[-_.:=][a-z0-9]+)+$|[0-9a-f]+$|\d").match(value.text)
        likely = found == RANDOM or (found >= MADE_UP and not plain)
        if separator[0] == " " and not value.quote:
            likely = likely and bool(ascii_pattern(r"\d\d|[!@#$%]").search(value.text))
    return verdict(_PASSWORD, value, LOOSE) if likely else []
