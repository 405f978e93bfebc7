"""Secrets in a terminal: passed to a command by a short flag, by position or through a pipe, or printed by one.

Long flags such as `--password` name their value, so `assignments.py` reads those.
"""

import re
from collections.abc import Iterator

from ledgerlint.markdown.text import ascii_pattern
from ledgerlint.secrets.model import Match

from .lookalikes import HEX, MADE_UP, WORDS, rank
from .names import Name
from .note import Note
from .spans import read_value
from .spelling import could_be_english, is_random
from .verdicts import LOOSE, verdict

# For each flag, the commands in which it takes a password. `login` covers docker, az, helm, oc and others.
PASSWORD_FLAGS = {
    "-p": "mysql mysqldump mysqladmin mysqlimport mysqlsh mysqlcheck mariadb mariadb-dump mongo mongosh "
    "mongodump mongorestore mongoexport mongoimport sshpass login cqlsh cypher-shell 7z 7za rar unrar "
    "rabbitmqadmin unlock-keychain create-keychain evil-winrm rdesktop couchbase-cli clickhouse-client",
    "-P": "sqlcmd bcp osql isql tsql mssql-cli zip unzip mosquitto_pub mosquitto_sub ipmitool security",
    "-a": "redis-cli valkey-cli keydb-cli redis-benchmark",
    "-w": "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd add-generic-password",
    "-k": "openssl nuget",
}
# The same for flags that take `user:password`.
LOGIN_FLAGS = {
    "-u": "curl lftp",
    "--user": "curl etcdctl",
    "--proxy-user": "curl",
    "-U": "curl smbclient rpcclient",
    "-a": "http https xh",
    "--auth": "http https xh",
    "--creds": "skopeo podman buildah",
}
# After a space, these clients read `-p name` as a prompt for the password and a database.
_ATTACHED_ONLY = ("mysql", "mariadb", "7z")
_QUOTED = r"""("[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s"'`|]{1,200})"""
_FLAGS = r"(?:-\w+ +){0,9}"
# A cue in lower case, without which the pattern is not tried, and a pattern whose group is the password.
_PHRASES = (
    ("-stdin", rf"\b(?:echo|printf) +(?:-n +|'%s' +)?{_QUOTED} *\|[^|\n]{{0,150}}(?:--password-stdin|passwd --stdin)"),
    ("chpasswd", r"\becho +[\"']?[\w.-]+:([^\s\"']+)[\"']? *\| *(?:sudo +)?chpasswd"),
    ("htpasswd", rf"(?<![\w.])htpasswd +{_FLAGS}-(?=\w*b)\w+ +{_FLAGS}(?:(?=\S*[./])\S+ +)?[\w.@-]+ +{_QUOTED}"),
    ("mysqladmin", rf"\bmysqladmin\b[^\n]{{0,80}} password +{_QUOTED}"),
    ("user-secrets", rf"""user-secrets +set +["']?[\w:.]*(?i:password|secret|key|token)["']? +{_QUOTED}"""),
    ("sudo -s", rf"\becho +{_QUOTED} *\| *sudo -S"),
    ("rabbitmqctl", rf"rabbitmqctl +(?:add_user|change_password) +[^\s-]\S* +{_QUOTED}"),
    (
        "identified ",
        rf"(?:IDENTIFIED +(?:WITH +\w+ +)?BY +"
        rf"|identified +(?:with +\w+ +)?by +(?='[^'\n]{{1,200}}' ?(?:;|with|`))){_QUOTED}",
    ),
    ("securestring", rf"ConvertTo-SecureString +(?:-String +)?{_QUOTED}"),
    ("net use", rf"\bnet use(?:r +\S+| [^\n]{{0,100}}/user:\S+) +{_QUOTED}"),
    (":5432:", r"[\w.*-]:5432:[\w*-]+:[\w.*-]+:([^\s`]+)"),
)
_FLAG_CUE = r"-(?<= -)(?:[pawku]|su(?= )|-user|-proxy-user|-auth|-creds)"
_LONE_WORD_BELOW = r"[^\n]{0,200}+\n[ \t]{0,12}+(\S{8,}+)[ \t]*\r?(?:\n|\Z)"
_COMMAND = r"[ \t]*(?:(?:(?:\(\S+\) )?\S*[$%❯➜]|\S+@\S+#|PS [^>]*>) +[A-Za-z$]|(?:echo|printenv|kubectl) )"
_PRINTS_NO_SECRET = r"\bgit |\bls |sum\b|sha\d|hash|\bid\b|\\\r?$"


def find(note: Note) -> Iterator[Match]:
    """Each password on a command line."""
    yield from _after_flags(note)
    for cue, pattern in _PHRASES:
        if cue in note.folded:
            for hit in ascii_pattern(pattern).finditer(note.text):
                yield from _password(note.text, hit.start(1))


def _after_flags(note: Note) -> Iterator[Match]:
    text = note.text
    for cue in ascii_pattern(_FLAG_CUE).finditer(note.folded):
        start, end = cue.span()
        flag = text[start:end].replace("-su", "-u")
        spaced = text[end : end + 1] in (" ", "=")
        if text.startswith(" -", end) or (not spaced and (flag == "-k" or len(flag) > 2)):
            continue
        words = _command_before(text, start)
        at = end + spaced
        if not words.isdisjoint(LOGIN_FLAGS.get(flag, "").split()):
            if login := ascii_pattern(r"""(["']?)(?!\+)([^\s:%,"']{0,100})[:%,]""").match(text, at):
                yield from _login(text, at, login)
        elif commands := words.intersection(PASSWORD_FLAGS.get(flag, "").split()):
            # In `sshpass -p … ssh -p 22` and `docker run --name mysql -p3306:3306`, the flag is a port.
            is_port = ascii_pattern(r"[\d.:]{1,22}(?![^\s`])").match(text, at) and not words.isdisjoint(("ssh", "run"))
            prompts = spaced and all(command.startswith(_ATTACHED_ONLY) for command in commands)
            argument = ascii_pattern(r"""["']?[\w./-]+(?![^\s"'`,;)])""").match(text, at)
            is_database = prompts and argument is not None and not is_random(argument[0])
            is_property = ascii_pattern(r"[a-z.]{4,}=\w").match(text, at)
            is_longer_flag = text.startswith(("assword", "ass ", "ort "), at)  # `-password`, `-pass`, `-port`
            if not (is_port or is_database or is_property or is_longer_flag or _is_users_name(text, at)):
                yield from _password(text, at)


def _is_users_name(text: str, at: int) -> bool:
    """Whether the password is a plain word that the command gives as the user too, as local set-ups do."""
    word = ascii_pattern(r"""["']?([a-z_]{1,40})(?![^\s"'`])""").match(text, at)
    line = text[max(0, at - 200) : at].rpartition("\n")[2] + text[at : at + 200].partition("\n")[0]
    users = ascii_pattern(r""" (?:-[uU] ?|--user(?:name)?[ =])["']?([^\s"'`]+)""").findall(line)
    return word is not None and word[1] in users


def _command_before(text: str, at: int) -> set[str]:
    """The words of the command that the offset lies in, which may be continued over lines."""
    before = text[max(0, at - 400) : at].replace("\\\r\n", " ").replace("\\\n", " ")
    for separator in ("\n", "`", " | ", "&&", "; "):
        before = before.rpartition(separator)[2]
    words = ascii_pattern(r"[A-Za-z0-9][\w./=:-]*").findall(before)
    return {word.rpartition("/")[2].removesuffix(".exe") for word in words}


def _login(text: str, at: int, login: re.Match[str]) -> Iterator[Match]:
    value = read_value(text, at)
    if value is None:
        return
    password = text[login.end() : value.end]
    if password.startswith("//"):
        return  # A URL, where the login was left out.
    if password != login[2] and rank(password) >= WORDS:
        yield Match(login.end(), value.end, "password")
    elif rank(login[2]) >= HEX and len(password) < 2:
        yield Match(*login.span(2), "api-key")
    elif text.startswith(("'", '"'), login.end()) and not login[1]:
        yield from _password(text, login.end())


def _password(text: str, at: int) -> Iterator[Match]:
    value = read_value(text, at)
    if value is None or (value.quote == "`") or (found := rank(value.text)) < WORDS:
        return
    if found > WORDS or (len(value.text) > 5 and (value.quote or not could_be_english(value.text))):
        yield Match(value.start, value.end, "password")


def find_output(note: Note, start: int, end: int, name: Name) -> list[Match]:
    """The one word that a command printed, if the command has the name `note.text[start:end]` in it."""
    output = ascii_pattern(_LONE_WORD_BELOW).match(note.text, end)
    if not output or not name.strong or name.kind not in ("password", "secret", "token", "api-key"):
        return []
    command = note.before(start, 200) + note.after(start, 200)
    if not ascii_pattern(_COMMAND).match(command) or ascii_pattern(_PRINTS_NO_SECRET).search(command):
        return []
    value = read_value(note.text, output.start(1))
    is_next_command = ascii_pattern(r"[A-Za-z_]+=[^=]|\S+@\S+[$#]$").match(output[1])
    return verdict(name, value, LOOSE) if value and not is_next_command and rank(value.text) >= MADE_UP else []
