"""A name joined to its value by syntax: environment, YAML, JSON, XML, code, queries, flags and table rows."""

from ledgerlint.markdown.text import ascii_pattern
from ledgerlint.secrets.model import Match

from .lookalikes import HEX, rank
from .names import Name
from .note import Note
from .spans import Value, read_value
from .spelling import is_random
from .verdicts import LABELLED, LOOSE, TIGHT, verdict
from .vocabulary import REMARKS

_OPERATOR = r"""(?x)
    (?:\\?["'`]|\*\*?|\]){0,2}                               # what closes the name
    (?::\ ?[A-Za-z&][\w\[\]|]{1,20}(?=\ =))?                 # a type: `password: str = `
    (?:\ (?:\#?\d{1,2}|\[[^\]\n]{0,40}\])(?=:\ ))?           # a prompt's number or default: `Key 1: `, `Key [None]: `
    [ \t]{0,40}
    (:=|=>|\?=|=(?!=)|:(?!:)|\||,(?=\ ?["'])|\((?=["'])|>)   # the operator
    (?:\*\*(?=\ ))?[ \t]{0,40}                               # what closes a bold label
    (?:[brufN@](?=["']))?                                    # a string's prefix
"""
# Kubernetes and .NET put the name in one field and the value in the next; `gh secret set` in a flag.
_VALUE_FIELD = r"""["']?,?\s{1,40}(?:["']?[vV]alue["']? ?[:=] ?|(?:--body|--value|-b|default =)[ =])"""
_NEXT_LINE = r"(?:[|>][+-]?)?\r?\n[ \t]{1,40}"
_STRING_QUOTES = ('"', "'", '\\"')
_SETTERS = ("ENV", "ARG", "set", "setx", "setenv", "SetEnv", "-x", "-gx", "#define")


def find(note: Note, start: int, end: int, name: Name) -> list[Match]:
    """The value assigned to the name `note.text[start:end]`, if it is a secret."""
    text = note.text
    operator = ascii_pattern(_OPERATOR).match(text, end)
    if not operator:
        return _value_field(text, end, name) or _after_space(note, start, end, name)
    at = operator.end()
    if operator[1] == ":" and (indent := ascii_pattern(_NEXT_LINE).match(text, at)):
        value = read_value(text, indent.end())
        # A plain word below `if field == "password":` is the body of that block.
        is_statement = (
            value is not None and value.text.isalpha() and value.text.islower() and not indent[0].startswith(("|", ">"))
        )
        if value is None or is_statement or note.after(value.after, 2).strip():
            return []
    else:
        value = read_value(text, at)
    if value is None or len(value.text) < 4:
        return []
    if operator[0] == ":" and ascii_pattern(r"://[\w.-]*$|(?<![\w/])/$").search(note.before(start, 100)):
        return []  # The user of a URL, which `urls.py` reads, or a slash command's namespace.
    return _judge(note, start, end, name, operator[1], value)


def _judge(note: Note, start: int, end: int, name: Name, operator: str, value: Value) -> list[Match]:
    """Apply the rule for the syntax that the operator belongs to."""
    if name.kind == "token" and "?alt=media" in note.before(start, 18):
        return []  # Firebase's link to one shared file, as GitBook writes for every image.
    if name.kind in ("signature", "session") or note.text[start - 1 : start] in ("?", "&"):
        return _parameter(note, start, name, value) if operator == "=" or name.strong else []
    word = note.text[start:end]
    if word == "mnemonic" and value.quote and " " not in value.text:
        return []  # A wallet's mnemonic is several words.
    rest = note.after(value.after, 6).strip()
    if operator == ">":
        return verdict(name, value, TIGHT) if rest.startswith("</") else []
    if operator == ",":
        # `define("DB_PASSWORD", "…")`, but not a list of names.
        is_call = note.before(start, 2) in ('("', "('") and note.text[end] in "\"'"
        is_word = value.text.isalpha() and not word.isupper()
        return verdict(name, value, LABELLED) if is_call and rest.startswith(")") and not is_word else []
    if operator == "|":
        return _next_cell(note, start, end, name, value)
    if note.before(start, 2) == "${":
        return _shell_default(name, value)
    if operator != "(" and _means_password(note, start, end, value):
        name = Name("password", True)
    binding = _binding(note, start, end, operator, value)
    if binding is None:
        return []
    return verdict(name, value, binding) or _passphrase(note, name, value)


def _means_password(note: Note, start: int, end: int, value: Value) -> bool:
    """Whether a word with other meanings, such as "pass", is used here as the name of a password."""
    if note.text[start:end].lower() not in ("pass", "passe", "psk", "mnemonic"):
        return False
    before = note.before(start, 40)
    is_xml_attribute = value.text.isalpha() and ascii_pattern(r"<[\w:-]+ $").search(before)
    return not is_xml_attribute and (
        value.quote in _STRING_QUOTES or value.start == end + 1 or "user" in before.lower()
    )


def _binding(note: Note, start: int, end: int, operator: str, value: Value) -> int | None:
    """How tightly the text binds the value to the name, or None if the value is an expression."""
    word = note.text[start:end]
    if operator == "(":
        if word == "PASS":
            return None  # A test's result.
        return LABELLED if word.lower().startswith(("set", "with", "pass", "auth")) else LOOSE
    if word == "PASS" and operator == ":" and _is_test_result(note, start, value):
        return None
    rest = note.after(value.after, 6).strip()
    unspaced = operator == "=" and value.start == end + 1
    if value.quote in _STRING_QUOTES or (unspaced and (word.isupper() or word[0] == "-" or rest.startswith(";"))):
        return TIGHT
    if not value.quote:
        is_call = rest.startswith(("(", "[")) and note.text[value.after] != " "
        is_identifier = ascii_pattern(r"[a-z]+(?:_[a-z]+)+$|[a-z]+(?:[A-Z][a-z]+)+$").match(value.text)
        # After a colon, it is a YAML scalar unless a comma makes it a member of an object.
        if is_call or (is_identifier and (operator != ":" or rest.startswith(","))):
            return None
    ends_line = not rest or rest.startswith(("#", "`", "|", "-->", '"'))
    in_code = operator == "=" and rest.startswith((",", ")"))
    return LABELLED if value.quote or ends_line or (unspaced and not in_code) else LOOSE


def _is_test_result(note: Note, start: int, value: Value) -> bool:
    """Whether `PASS: value` is a line from a test runner, which names the test."""
    names_test = ascii_pattern(r"(?:[Tt]est|Example|Fuzz|Benchmark)[A-Z_/-]|.*[_./]test").match(value.text)
    return bool(names_test) or note.before(start, 4) == "--- "


def _next_cell(note: Note, start: int, end: int, name: Name, value: Value) -> list[Match]:
    """The table cell after the name. In a wide row, a plain word there is as likely a type or a scope."""
    rest = note.after(value.after, 200).strip()
    fills_cell = rest.startswith(("|", "(")) or (value.quote and not rest)
    # Elsewhere the bar is a shell's pipe or a template's filter.
    in_row = ascii_pattern(r"(?:^|\|)[\w `*/()-]*$").search(note.before(start, 60))
    if not fills_cell or not in_row or note.text[start:end] in ("Pass", "PASS"):
        return []
    return verdict(name, value, LABELLED if value.quote and rest.count("|") < 2 else LOOSE)


def _shell_default(name: Name, value: Value) -> list[Match]:
    """The fallback in `${NAME:-fallback}` is for local use, unless it was generated."""
    fallback = value.text.removeprefix("-")
    start = value.start + len(value.text) - len(fallback)
    fallback = fallback.partition("}")[0]
    if fallback.startswith(("?", "+")) or not (is_random(fallback) or rank(fallback) >= HEX):
        return []
    return verdict(name, value._replace(start=start, end=start + len(fallback), text=fallback), TIGHT)


def _passphrase(note: Note, name: Name, value: Value) -> list[Match]:
    """Several bare words that fill the rest of the line."""
    words = note.after(value.start, 250).rstrip(" .")
    if value.quote or words.count(" ") < 3 or name.kind != "password":
        return []
    is_remark = any(word in REMARKS or word.endswith(("ed", "ly")) for word in words.split())
    if is_remark and not ascii_pattern(r"(?i)phrase|mnemonic").search(note.before(value.start, 16)):
        return []
    return verdict(name, value._replace(end=value.start + len(words), text=words), LABELLED)


def _parameter(note: Note, start: int, name: Name, value: Value) -> list[Match]:
    """A parameter of a URL, where even `key`, `sig` and `code` grant access."""
    is_cookie_flag = name.kind == "session" and note.before(start, 12).rstrip(" '\"").endswith(("-b", "--cookie"))
    in_query = note.before(start, 1) in ("?", "&", ";") or is_cookie_flag
    if not in_query and name.kind == "signature" and (value.quote or note.text[start : start + 3].lower() != "sig"):
        return []
    # A password can hold the marks that end any other parameter.
    ending = r"#[a-z]+=" if name.kind == "password" else r"[&#]"
    text = value.text if value.quote else ascii_pattern(ending).split(value.text)[0]
    if name.kind != "password" and len(text) < 12:
        return []
    is_strong = name.strong or (in_query and len(text) >= 20 and text.count("-") != 4)
    return verdict(Name(name.kind, is_strong), value._replace(end=value.start + len(text), text=text), TIGHT)


def _value_field(text: str, end: int, name: Name) -> list[Match]:
    field = ascii_pattern(_VALUE_FIELD).match(text, end)
    if not field:
        return []
    value = read_value(text, field.end())
    starts_sentence = value and not value.quote and ascii_pattern(r" [a-z]+ \w").match(text, value.after)
    return verdict(name, value, LOOSE if starts_sentence else TIGHT)


def _after_space(note: Note, start: int, end: int, name: Name) -> list[Match]:
    """`--password value`, `ENV NAME value`, `PASSWORD 'value'` and the lines of netrc and redis.conf."""
    text = note.text
    word = text[start:end]
    if text[end : end + 1] not in (" ", "\t") or name.kind in ("signature", "session", "pin"):
        return []
    before = note.before(start, 80).split()
    is_flag = word.startswith("-") and not word.startswith(("--no-", "--ask-"))
    is_setting = (
        not set(before[-2:]).isdisjoint(_SETTERS) and not word.isalpha(),
        word == "login" and before[-1:] in (["vault"], ["`vault"]),
        word == "AUTH" and not note.after(end, 9).isupper(),
        word in ("requirepass", "masterauth", "rootpw", "bindpw"),
        word == "password" and before[-2:-1] == ["login"] and "machine" in text[max(0, start - 160) : start],
        word.lower() == "password" and text.startswith(" '", end) and (word.isupper() or "with" in before),
    )
    if not (is_flag or any(is_setting)):
        return []
    value = read_value(text, end + len(text[end : end + 40]) - len(text[end : end + 40].lstrip(" \t")))
    if value is None or value.quote == "`" or (value.text.isupper() and value.text.isalpha()):
        return []
    if value.text.startswith("pass:"):
        value = value._replace(start=value.start + 5, text=value.text[5:])
    rest = note.after(value.after, 3).strip()
    ends_command = not rest or rest.startswith(("-", "`", "\\", "|"))
    name = {"--pass": Name("password", True), "login": Name("token", True)}.get(word, name)
    return verdict(name, value, TIGHT if value.quote else LABELLED if ends_command else LOOSE)
