"""Tell from a name, such as `DB_PASSWORD` or "signing key", what its value is."""

from functools import lru_cache
from typing import NamedTuple

from ledgerlint.markdown.text import ascii_pattern

from .note import word_set

ACCOUNT_LABELS = ("account", "user")
"""These count as "login", but only as in "Test account: name / password". A bare "Account: a / b" may be anything."""

# Every name below holds one of these. Those that mostly turn up inside other words come with a neighbour.
NAME_CUES = (
    *word_set("pass pw psk senha contrase phrase mnemonic secret salt token key auth cred appid= cookie bearer"),
    r"sig(?:=|nature=|n[ -]in|ned in)",
    r"log(?:[io]n|[ -]in|s in|ged in)",
    *(rf"{label}(?<=(?:test|demo) {label})[*:]{{1,3}} \S{{1,60}} / " for label in ACCOUNT_LABELS),
    r"pat(?:[ :=]|(?<=_pat))",
    r"pin[ :=*]",
    r'sess(?:ion[=:"]|id|ion[_-]?id)',
    r"code(?:=|(?<=recovery code)|(?<=(?:backup|access|unlock) code)|(?<=alarm code)|(?<=(?:door|gate) code))",
)
_PASSWORDS = ("password", "passwd", "passphrase", "passcode", "passwort", "senha", "contraseña", "pwd")
_GLUED_PASSWORDS = word_set("""
    requirepass masterauth storepass keypass srcstorepass deststorepass sshpass dbpass pgpass rootpw bindpw
    passin passout userpass smtppass adminpass rootpass psk pw passe mnemonic
""")
_NOT_PASSWORDS = word_set("htpasswd chpasswd mkpasswd smbpasswd nopasswd oldpwd")
# A last word that only says which copy is meant: `API_KEY_PROD`.
_TRAILERS = word_set("""
    prod production staging stage dev test live qa uat ci old new current previous value val b base plain
    raw primary secondary v ro rw admin hex str string
""")
_SECRET_KEYS = word_set("""
    api secret access private priv signing sign encryption encrypt crypto master license licence app
    application auth account shared subscription service role admin client consumer hmac jwt session deploy
    webhook integration routing write ingest ingestion server unseal recovery aes fernet preshared root
    functions sas storage activation product wifi wpa management developer rest
""")
_OTHER_KEYS = word_set("""
    public pub publishable anon site website cache primary foreign partition sort idempotency dedupe dedup hash
    object row lookup map index unique composite host gpg pgp ssh kms s bucket issue project config
    translation shard lock redis message entity record state query column range surrogate natural group
    tracking hot short verify verification search blob file artifact build commit sha etag dedup correlation
    trace request event item sealed encrypted wrapped socket websocket vapid
""")
_OTHER_TOKENS = word_set("""
    page next prev continuation cursor pagination sync cancellation cancel idempotency design color lexer
    resume eos bos pad unk max public publishable change lock fencing version revision swap cas dedupe
    request starting sequence update action postman
""")
_OTHER_PASSWORDS = word_set("hashed encrypted no disabled md sha crypt")
_OTHER_PASSES = word_set("""
    first second third last next one two single multi render review lint test tests compiler must should all
    to will they we and or not checks can by full final each every this that a per no non clean proxy fastcgi
    uwsgi scgi grpc memcached low high band
""")
_CODES = word_set("recovery backup access door alarm unlock gate")
QUALIFIERS = _SECRET_KEYS | _OTHER_KEYS | _OTHER_TOKENS | _OTHER_PASSES | _CODES | {"pass", "seed", "hashed"}
"""The words that change what the next word names."""


class Name(NamedTuple):
    """What a name promises."""

    kind: str
    strong: bool
    """False where the name has harmless meanings too, so that the value must speak for itself."""
    may_label: bool = False
    """True for a token that nothing ties to authentication: design systems and parsers have tokens too."""


@lru_cache(maxsize=2048)
def classify(name: str, previous: str = "") -> Name | None:
    """What the name holds, if a secret. The word before it qualifies a name of one word."""
    pieces = ascii_pattern(r"[A-Z]?[a-zñ]+|[A-Z]+(?![a-z])").findall(name)
    words: list[str] = [piece.lower() for piece in pieces]
    while len(words) > 1 and words[-1] in _TRAILERS and words[:-1] != ["pass"]:
        words.pop()
    if not words:
        return None
    if words[0] in ("name", "path", "id", "type") and words[1:2] in (["of"], ["to"]):
        return None  # In `nameOfSecret`, the first word says what the value is.
    last = words[-1]
    qualifier = words[-2] if len(words) > 1 else previous
    compound = len(words) > 1
    for noun in ("key", "token", "secret"):
        if last.endswith(noun) and last != noun and (noun != "key" or last[:-3].endswith(tuple(_SECRET_KEYS))):
            last, qualifier = noun, "api" if noun == "key" else last[: -len(noun)]
    if last.endswith(_PASSWORDS) or last in _GLUED_PASSWORDS:
        if last in _NOT_PASSWORDS or name.lower() == "1password" or qualifier in _OTHER_PASSWORDS:
            return None
        return Name("password", compound or last not in ("passe", "psk", "mnemonic"))
    if last == "pass" and qualifier not in _OTHER_PASSES:
        return Name("password", compound and "-" not in name[2:] and words[0] != "pass")
    is_key = last == "key" or (qualifier, last) == ("key", "data")
    if is_key and qualifier not in _OTHER_KEYS and {"public", "publishable"}.isdisjoint(words):
        return Name("api-key", qualifier in _SECRET_KEYS or (compound and name.isupper()))
    if last == "token" and qualifier not in _OTHER_TOKENS and "public" not in words:
        may_label = not name.isupper() and qualifier not in _SECRET_KEYS | {"bearer", "refresh", "bot"}
        return Name("token", qualifier != "client", may_label)
    if last == "pat":
        return Name("token", "PAT" in name or qualifier in ("github", "gh", "gitlab", "azure", "devops"))
    if last == "phrase" and qualifier in ("pass", "seed", "recovery"):
        return Name("password", True)
    if last in ("code", "codes") and qualifier in _CODES:
        return Name("pin", True)
    if name == "code":
        return Name("signature", False)
    if last == "id":
        return {"secret": Name("token", False), "session": Name("session", False)}.get(qualifier)
    if last.endswith(("sessionid", "sessid")):
        return Name("session", True)
    if last == "salt" and compound:
        return Name("secret", True)
    if last == "credential" and qualifier in ("amz", "goog"):
        return None  # In a signed URL, this is the key's id and scope.
    return _OTHER_NAMES.get(last)


_OTHER_NAMES = {
    "secret": Name("secret", True),
    "bearer": Name("token", True),
    "authorization": Name("authorization", True),
    "auth": Name("login", False),
    "cred": Name("login", True),
    "creds": Name("login", True),
    "credential": Name("login", True),
    "credentials": Name("login", True),
    "login": Name("login", False),
    "cookie": Name("cookie", True),
    "session": Name("session", False),
    "sig": Name("signature", False),
    "signature": Name("signature", False),
    "pin": Name("pin", False),
}
