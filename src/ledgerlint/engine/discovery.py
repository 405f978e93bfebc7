"""Finding the ledgers of a workspace, and the rules that exist."""

from collections.abc import Iterable

from ledgerlint import plugins, resources
from ledgerlint.formats import BUILT_IN
from ledgerlint.ledger import Format, Ledger, Rule
from ledgerlint.model import LedgerlintError
from ledgerlint.parsing.text import closest
from ledgerlint.workspace import Workspace


def installed_formats() -> tuple[Format, ...]:
    return (*plugins.load(plugins.FORMATS, Format), *BUILT_IN)


def added_rules() -> tuple[Rule, ...]:
    return plugins.load(plugins.RULES, Rule)


def added_pages() -> dict[str, str]:
    pages = {rule: page for known in installed_formats() for rule, page in known.pages.items()}
    return pages | {rule.id: rule.page for rule in added_rules()}


def rule_ids() -> frozenset[str]:
    return resources.rule_ids().union(added_pages())


def require_known(names: Iterable[str], known: Iterable[str], what: str, where: str = "") -> None:
    known = sorted(known)
    for name in names:
        if name not in known:
            advice = closest(name, known) or f" The choices are: {', '.join(known)}."
            raise LedgerlintError(f"`{name}`{where} is not a {what}.{advice}")


def find_ledgers(workspace: Workspace) -> list[Ledger]:
    """The ledgers that the workspace's scope reaches. A file belongs to the first format that claims it."""
    settings, formats = workspace.settings, installed_formats()
    require_known(settings.paths, (known.kind for known in formats), "kind of ledger", " under [paths]")
    if settings.ledgers:
        from ledgerlint.formats.declared import Declared

        formats = (*map(Declared, settings.ledgers), *formats)
    named = [(f, root) for f in formats for root in settings.paths.get(f.kind, ())]
    declared = [(f, root) for f in formats[: len(settings.ledgers)] for root in f.roots(workspace)]
    found = [(f, root) for f in formats[len(settings.ledgers) :] for root in f.roots(workspace)]
    ledgers, claimed = [], set[str]()
    for known, root in dict.fromkeys([*declared, *named, *found]):
        if not workspace.scope.reaches(root) or workspace.is_excluded(root) or not _is_checked_out(workspace, root):
            continue
        roles = {
            path: role
            for path, role in known.roles(workspace, root).items()
            if path not in claimed and not (settings.exclude and workspace.is_excluded(path))
        }
        if roles:
            claimed.update(roles)
            ledgers.append(Ledger(workspace, known, root, roles))
    return ledgers


def _is_checked_out(workspace: Workspace, root: str) -> bool:
    """A sparse checkout leaves whole folders out."""
    snapshot = workspace.snapshot
    if workspace.committing or not root or snapshot.disk.exists(root):
        return True
    return any(path in workspace.pending.before for path in snapshot.under(root)) or workspace.is_past
