"""Which ledger a command means, and starting one where there is none."""

from ledgerlint.fixing.plan import Plan
from ledgerlint.ledger import Format
from ledgerlint.repo import paths
from ledgerlint.repo.repository import Repository
from ledgerlint.scope import NOTHING


def usual_root(repository: Repository, known: Format) -> str:
    """The format's usual place below the working folder, or the one that the working folder is in."""
    here, home = repository.here, known.start_in
    if home and f"/{home}/" in f"/{here}/":
        return here[: f"/{here}/".index(f"/{home}/") + len(home)]
    return paths.join(here, home)


def start_ledger(plan: Plan, known: Format, root: str) -> Plan:
    """The plan with the files of an empty ledger, unless there is one, and with its scope on those."""
    workspace = plan.workspace
    files = {} if known.roles(workspace, root) and known.start_in else known.start(workspace, root)
    # A format may extend a file that exists, such as .gitignore, but never replaces one.
    new = {path: text for path, text in files.items() if text.startswith(workspace.document(path).text)}
    workspace.scope = NOTHING
    return plan.with_texts(new)
