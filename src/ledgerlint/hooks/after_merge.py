"""The post-merge hook. git runs no commit hook for a clean merge, so this says when one needs a `fix`."""

from ledgerlint import runs
from ledgerlint.hooks.reminders import never_failing, reminder
from ledgerlint.model import ERROR, plural
from ledgerlint.repo import changes
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request, Selection
from ledgerlint.scope import LEDGER_SUFFIXES


def post_merge() -> int:
    never_failing(_left_to_do)
    return never_failing(lambda repository: reminder(repository, merged=True))


def _left_to_do(repository: Repository) -> list[str]:
    git = repository.git
    if git is None or git.head is None or git.resolve("HEAD^2") is None:
        return []
    if not any(path.endswith(LEDGER_SUFFIXES) for path in changes.between(git, f"{git.head}^", git.head).before):
        return []
    errors = [finding for finding in runs.check(Request(), Selection())[1].findings if finding.severity == ERROR]
    if not errors:
        return []
    command = "fix" if any(finding.fixable for finding in errors) else "check"
    return [f"After this merge the ledgers have {plural(len(errors), 'error')}. Run `ledgerlint {command}`."]
