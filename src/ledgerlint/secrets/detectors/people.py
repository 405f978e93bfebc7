"""Text that points to a person: e-mail addresses, and the user name in a home folder."""

from collections.abc import Iterator

from ledgerlint.markdown.text import ascii_pattern
from ledgerlint.secrets.model import Match

from .note import Note, word_set

_NOBODY = word_set("""
    user username users name you yourname your me my myuser myname someone somebody example foo bar baz test
    tester demo dev developer admin administrator root guest default x xxx first last firstname lastname
""")
_ROLES = _NOBODY | word_set("""
    git hg svn noreply donotreply support help info hello hi contact sales billing security abuse privacy
    legal press team ops devops sre oncall alerts alert notifications notification postmaster webmaster
    hostmaster mailer bot ci build builds deploy release releases action actions automation service services
    api office hr jobs careers feedback bugs bug list lists announce discuss devel maintainers opensource oss
    conduct email mail engineering eng platform infra data finance accounts marketing it helpdesk reports
    orders ubuntu ec2 postgres app svc dependabot renovate packages enquiries inquiries compliance qa no do on
    community docs documentation testing developers tutorials product promo newsletter all new old other
    another some valid invalid friend customer client member owner manager staff system systems design
    research researcher partners media moderators coc report attacker recipient sender from to psirt secure
    sponsors translations pr victim local seed person mymail alias null sysadmin admins address employee ceo
    celery rabbit rabbitmq ejabberd couchdb emqx
""")
_GROUPS = word_set("bot team dev devel list users alerts support security maintainers")
_EXAMPLE_HOSTS = word_set("""
    example acme test invalid localhost local internal lan domain yourdomain mydomain company yourcompany
    mycompany host hostname server foo bar contoso noreply gserviceaccount lists googlegroups openssh libssh
    amazonaws svc corp-example your-domain your-company localdomain something somewhere evil xxx xyz abc doe
    university website mysite yoursite site myapp yourapp sample onmicrosoft cluster tld loc somedomain
    attacker
""")
_FILE_ENDINGS = word_set("""
    png jpg jpeg gif svg webp js mjs ts tsx jsx json css md txt yaml yml toml py rb go rs sh service socket
    timer target lock git patch tgz gz zip html x
""")

# A numbered server takes logins and names the nodes of a cluster, but takes no mail.
_MACHINE = (
    r"(?:worker|node|host|server|srv|db|web|app|vm|ip|ec2|bastion|broker|cache|prod|staging)[a-z-]*\d[\w-]*\.[\w-]+\."
)
# A path after the host makes it a copy's target, and a prompt or a message of ssh makes it a login.
_HOST = (
    r"(?<=[A-Za-z0-9\xc0-\u024f\udc80-\udcff])@((?:[A-Za-z0-9][A-Za-z0-9-]{0,62}\.){1,6}[A-Za-z]{2,24})"
    r"""(?![A-Za-z0-9@]|[-.]\w|:[\w/~.$:%{]|:["'][/~]| [~/\w-]{1,30}\][$#]|'s password|: Permission denied)"""
)
# A command and its options, which may be quoted, or a setting that names a host.
_REMOTE_COMMAND = (
    r"""(?:\b(?:ssh|scp|sftp|rsync|mosh|ssh-copy-id|sshfs|autossh|sshuttle) +"""
    r"""(?:-\S+ +(?:(?:"[^"]*"|'[^']*'|[^\s"'-]\S*) +)?)*"""
    r"""|(?:ProxyJump|(?i:(?:ssh|remote|deploy)_?(?:host|target|login|dest)))[ =:]+|\bssh .*-[Jr] (?:\S+,)?\S* ?)"""
    r"""["'`]?$|(?i:\bssh\b(?:[\w -]{0,20} (?:as|to|into)|(?: login| host| target| access)?\**:\**)) +`?$"""
    r"""|\b(?:scp|rsync) +(?:[\w*~$-]*[./-]\S* +){1,6}$"""
)
# Accounts that systems, images and services set up, and the names that examples use.
_STOCK_ACCOUNTS = _NOBODY | word_set("""
    runner runneradmin ubuntu debian centos fedora ec2 azureuser vagrant node app appuser apps vscode
    codespace codespaces gitpod coder circleci travis jenkins gitlab buildkite vsts build builder ci docker
    git www data web deploy deployer linuxbrew jovyan pi shared public all nonroot postgres mysql airflow
    agent sandbox worker service site containeradministrator containeruser distiller alice bob jdoe johndoe
    janedoe myself staging prod modules index home login profile settings dashboard list new search id claude
    opc core kali parrot owner rocky alpine almalinux arch alarm bitnami cloud cloudshell sagemaker ssm
    liveuser nobody defaultuser defaultapppool wdagutilityaccount localadmin vboxuser osboxes raspberry odroid
    orangepi deck steam minecraft oracle hadoop hdfs hive spark kafka tomcat nginx apache redis mongodb
    couchdb elasticsearch grafana prometheus telegraf ansible argocd gradle groovy maven nodejs python rstudio
    forge laravel homeassistant ftp sftp vsftpd vmail samba share wwwroot backup backups upload uploads media
    music project projects workspace client server student operator office sql log logs tmp temp group wiki
    doe account nombredeusuario usuario benutzer benutzername utilisateur utente foobar tutorial appdata text
    events source local directory folder path dir file location hbase storm synapse matrix mylogin
""")
_HOME = (
    r"(?:/(?:home|Users)/|\\[Uu]sers\\{1,2})"
    r"([A-Z][a-z]+ [A-Z][a-z]+(?=[\\/\"`])|[A-Za-z\xc0-\u024f\udc80-\udcff][\w.\xc0-\u024f\udc80-\udcff-]{0,31}+)"
    r"|-Users-([A-Za-z]\w{1,31})-"
)
_STARTS_PATH = r"(?:^|[^\w.~}>)\]-]|[/\\][a-zC]|/var|/usr|/export|/Data|\\n|\bC-|-[ILv]|Ubuntu)$"


def find(note: Note) -> Iterator[Match]:
    yield from _addresses(note)
    yield from _home_folders(note)


def _addresses(note: Note) -> Iterator[Match]:
    """Addresses of people: not of roles, machines, examples or git."""
    text = note.text
    for at in note.find("@"):
        host = ascii_pattern(_HOST).match(text, at)
        if not host:
            continue
        # A command can be continued over lines.
        before = text[max(0, at - 200) : at].replace("\\\n", "  ").rpartition("\n")[2]
        # Matching backwards spares a search from every letter. This pattern takes letters of any script.
        backwards = ascii_pattern(
            r"(?:[\w.+%\x80-\u024f-]|'(?=[A-Za-z]\b)|[\udc80-\udcff]{1,2}(?=[A-Za-z.])){1,64}"
        ).match(before[::-1])
        local = backwards[0][::-1].lstrip("._+%-'") if backwards else ""
        lead = before[: len(before) - len(local)]
        # The letter of an escape such as `\n` belongs to what comes before the address.
        if lead.endswith("\\") and local.startswith(("n", "t")):
            local = local[1:]
        if local and _is_personal_address(local.lower(), host[1].lower()) and not _is_login_to_host(lead):
            yield Match(at - len(local), host.end(), "email", personal=True)


def is_example_host(host: str) -> bool:
    """Whether the host, in lower case, is a placeholder, a local name or a file's name."""
    labels = host.split(".")
    is_placeholder = ascii_pattern(
        r"ex[ae]mpl|ejemplo|beispiel|^your|^(?:old|new|other|some)-?(?:company|corp|domain)\."
    )
    return labels[-1] in _FILE_ENDINGS or not _EXAMPLE_HOSTS.isdisjoint(labels) or bool(is_placeholder.search(host))


def _is_personal_address(local: str, host: str) -> bool:
    labels = host.split(".")
    if is_example_host(host) or ascii_pattern(_MACHINE).match(host):
        return False
    if len(local + labels[0]) == 2 or ascii_pattern(r"(.)\1{3,}$").match(local):
        return False  # A placeholder.
    if local in labels[:-2] or ascii_pattern(r"\d{14}").match(local):
        return False  # An account on a host of its own, or a message's id.
    words = ascii_pattern(r"[a-z\x80-\u024f]+").findall(local.partition("+")[0])
    if "reply" in local or local in ("john.doe", "jane.doe") or local.startswith(("your", "xxx", "bug-")):
        return False
    is_group = len(words) > 1 and words[-1] in _GROUPS and "." not in local
    return not words or not (is_group or all(word in _ROLES for word in words))


def _is_login_to_host(lead: str) -> bool:
    """Whether `user@host` is part of a URL, a package reference or an ssh command."""
    word = lead.rpartition(" ")[2]
    if ascii_pattern(r"://[^/?]*$|\w/$|(?<!\w)@$|xmpp:$|(?<!mailto)(?<!mail):[^\s\"'`<(,=]*[!#$^&*]$").search(word):
        return True
    command = ascii_pattern(_REMOTE_COMMAND).search(lead[-160:])
    return bool(command) and not lead.rstrip(" \"'").endswith("-C")


def _home_folders(note: Note) -> Iterator[Match]:
    """The user name in a home folder on Linux, macOS or Windows, or in a folder named after such a path."""
    text = note.text
    separators = ("/", "\\", "-")
    starts = [at - 1 for at in note.find("users") if text[at - 1 : at] in separators]
    for start in starts + note.find("/home/"):
        hit = ascii_pattern(_HOME).match(text, start)
        if hit and ascii_pattern(_STARTS_PATH).search(note.before(start, 8)):
            group = 1 if hit[1] else 2
            name = hit[group].rstrip(".-")
            if _is_personal_account(name) and not _is_in_container(note, start):
                yield Match(hit.start(group), hit.start(group) + len(name), "user-name", personal=True)


def _is_personal_account(name: str) -> bool:
    words = ascii_pattern(r"[a-z\xc0-\u024f]+").findall(name.lower())
    if len(name) < 2 or not words or words[-1] in _FILE_ENDINGS:
        return False
    is_role = ascii_pattern(r"your|test...|.*(?:(?<!a)user|username|admin|server)$|group.$").match("".join(words))
    return not (is_role or words[-1] == "doe" or all(word in _STOCK_ACCOUNTS for word in words))


def _is_in_container(note: Note, start: int) -> bool:
    """Whether the folder is the container's side of a volume, or an image's working directory."""
    line = note.before(start, 120)
    is_mount = ascii_pattern(r"""(?:-v|--volume|^\s*-)[ =]\S+:$|\b(?:target|mountPath|WORKDIR)[=: ]+["']?$""").search(
        line
    )
    return bool(is_mount)
