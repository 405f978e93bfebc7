"""E-mail addresses and home folders that point to a person."""

from collections.abc import Iterator

from .note import Note, regex, word_set
from .values import Match

CUES = (b"@", b"users", b"/home/")
_NOBODY = word_set("""
    user username users name you yourname your me my myuser myname someone somebody example foo bar baz test
    tester demo dev developer admin administrator root guest default x xxx first last firstname lastname
""")
_ROLES = _NOBODY | word_set("""
    git hg svn noreply donotreply support help info hello hi contact sales billing security abuse privacy
    legal press team ops devops sre oncall alerts alert notifications notification postmaster webmaster
    hostmaster mailer bot ci build builds deploy release releases action actions automation service services
    api office hr jobs careers feedback bugs bug list lists announce discuss devel maintainers opensource
    oss conduct email mail engineering eng platform infra data finance accounts marketing it helpdesk
    reports orders ubuntu ec2 postgres app svc dependabot renovate packages enquiries inquiries compliance
    qa no do on
""")
_EXAMPLE_HOSTS = word_set("""
    example acme test invalid localhost local internal lan domain yourdomain mydomain company yourcompany
    mycompany host hostname server foo bar contoso noreply gserviceaccount lists googlegroups openssh libssh
    amazonaws svc corp-example your-domain your-company
""")
_FILE_ENDINGS = word_set("""
    png jpg jpeg gif svg webp js mjs ts tsx jsx json css md txt yaml yml toml py rb go rs sh service socket
    timer target lock git patch tgz gz zip html x
""")
_SHARED_HOMES = _NOBODY | word_set("""
    runner runneradmin ubuntu debian centos fedora ec2-user azureuser vagrant node app appuser apps vscode
    codespace codespaces gitpod coder circleci travis jenkins gitlab-runner buildkite-agent vsts build
    builder ci docker git www www-data web deploy deployer linuxbrew jovyan pi shared public all nonroot
    postgres mysql airflow agent sandbox worker service site data containeradministrator containeruser
    distiller alice bob jdoe johndoe janedoe your-name your_name your-username your_username yourusername
    youruser myself staging prod node_modules my-user index home login profile settings dashboard list new
    search id claude opc core admin
""")


def find_addresses(note: Note) -> Iterator[Match]:
    """Addresses of people: not of roles, machines, examples or git."""
    text = note.text
    for at in note.find(b"@"):
        if not text[at - 1 : at].isalnum() or "." not in text[at : at + 66]:
            continue
        host = regex(r"@((?:[A-Za-z0-9][A-Za-z0-9-]{0,62}\.){1,6}[A-Za-z]{2,24})(?![A-Za-z0-9@]|-\w|:[\w/~])").match(
            text, at
        )
        if not host:
            continue
        before = note.before(at, 200)
        # Matching backwards spares a search from every letter. This pattern takes letters of any script.
        backwards = regex(r"(?:[\w.+%\x80-\u024f-]|'(?=[A-Za-z]\b)){1,64}").match(before[::-1])
        local = backwards[0][::-1].lstrip("._+%-'") if backwards else ""
        lead = before[: len(before) - len(local)]
        if local and _is_person(local.lower(), host[1].lower()) and not _is_login_to_host(lead):
            yield Match(at - len(local), host.end(), "email", personal=True, certain=False)


def _is_person(local: str, host: str) -> bool:
    labels = host.split(".")
    if labels[-1] in _FILE_ENDINGS or not _EXAMPLE_HOSTS.isdisjoint(labels) or "example" in host:
        return False
    words = regex(r"[a-z\x80-\u024f]+").findall(local.partition("+")[0])
    if "reply" in local or local in ("john.doe", "jane.doe") or (words and words[0] == "your"):
        return False
    is_group = (
        len(words) > 1
        and words[-1] in ("bot", "team", "dev", "devel", "list", "users", "alerts", "support")
        and "." not in local
    )
    return not words or not (is_group or all(word in _ROLES for word in words))


def _is_login_to_host(lead: str) -> bool:
    """Whether `user@host` is part of a URL, a package reference or an ssh command."""
    word = lead.rpartition(" ")[2]
    if regex(r"://[^/?]*$|\w/$|(?<!mailto)(?<!mail):[^\s\"'`<(,=]*[!#$^&*]$").search(word):
        return True
    return bool(
        regex(r"\b(?:ssh|scp|sftp|rsync|mosh|ssh-copy-id) +(?:-\S+ +(?:[^\s-]\S* +)?)*$").search(lead[-80:])
    ) and not lead.rstrip(" \"'").endswith("-C")


def find_home_folders(note: Note) -> Iterator[Match]:
    """The user name in a home folder on Linux, macOS or Windows, or in a folder named after such a path."""
    text = note.text
    for cue in (b"users", b"/home/"):
        for at in note.find(cue):
            if cue == b"users" and not (
                text[at - 1 : at] in ("/", "\\", "-") and text[at + 5 : at + 6] in ("/", "\\", "-")
            ):
                continue
            if not text[at + 6 : at + 8].lstrip("\\")[:1].isalpha():
                continue
            start = at - 1 if cue == b"users" else at
            hit = regex(
                r"(?:/(?:home|Users)/|\\[Uu]sers\\{1,2})"
                r"([A-Z][a-z]+ [A-Z][a-z]+(?=[\\/])|[A-Za-z\xc0-\u024f][\w.\xc0-\u024f-]{0,31}+)"
                r"|-Users-([A-Za-z]\w{1,31})-"
            ).match(text, start)
            if not hit or not regex(
                r"(?:^|[^\w.~}>)\]-]|[/\\][a-zC]|/var|/usr|/export|/Data|\\n|\bC-|-[ILv]|Ubuntu)$"
            ).search(note.before(start, 8)):
                continue
            group = 1 if hit[1] else 2
            name = hit[group].rstrip(".-")
            is_file = name.rpartition(".")[2] in _FILE_ENDINGS
            if (
                len(name) > 1
                and name.lower().rstrip("0123456789") not in _SHARED_HOMES
                and not is_file
                and name not in ("USER_NAME", "HOME")
            ):
                yield Match(hit.start(group), hit.start(group) + len(name), "user-name", personal=True, certain=False)
