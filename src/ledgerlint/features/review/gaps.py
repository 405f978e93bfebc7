"""Source folders that change often, and that no ledger mentions."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ledgerlint.editing.review.evidence import Activity
from ledgerlint.editing.review.proposal import GAP, Proposal
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.text import pattern
from ledgerlint.repo import paths

_OFTEN, _MOST_GAPS = 5, 10
_NOT_SOURCE = pattern(
    r"(?i)(?:^|/)(?:\.[^/]*|docs?|tests?|__tests__|testdata|fixtures|vendor|node_modules|dist)/|(?:^|/)fab/changes/"
    r"|\.(?:md|mdx|markdown|rst|txt|jsonl?|lock|sum|snap|png|jpe?g|gif|svg)$|(?:^|/)\.[^/]*$"
)
_PATH = pattern(r"[\w.@+-]++(?>/[\w.@+-]*+)*+")


def gaps(workspace: Workspace, ledgers: list[Ledger], activity: Activity) -> Iterator[Proposal]:
    """Files such as AGENTS.md do not set out to cover the code, so with those alone nothing is a gap."""
    if all(ledger.format.external for ledger in ledgers):
        return
    dates = defaultdict(list)
    for date, files in activity.commits:
        sources = (file for file in files if file in workspace.snapshot and not _NOT_SOURCE.search(file))
        for folder in sorted(set(map(paths.parent, sources)) - {""}):
            dates[folder].append(date)
    busy = [f for f in dates if len(dates[f]) >= _OFTEN and workspace.run.scope.covers(f)]
    if not busy:
        return
    mentions, names = _mentions(ledgers), Counter(map(paths.name, workspace.snapshot.paths))
    unnamed = [f for f in busy if not workspace.is_excluded(f) and mentions.isdisjoint(_spellings(workspace, f, names))]
    for folder in sorted(unnamed, key=lambda folder: -len(dates[folder]))[:_MOST_GAPS]:
        count, last = len(dates[folder]), max(dates[folder])
        often = f"{count} of the last {len(activity.commits)} commits changed it, most recently on {last}"
        yield Proposal(GAP, "folder", folder, 0, "", (often, "no ledger names the folder or a file in it"))


def _mentions(ledgers: list[Ledger]) -> set[str]:
    """Every cited path and the folders above it, and the names of topics and their domains."""
    found: set[str] = set()
    for ledger in ledgers:
        for path, role in ledger.roles.items():
            if not role.history:
                cited = {match.rstrip(".").removeprefix("./") for match in _PATH.findall(ledger.document(path).text)}
                found |= cited | {f"{folder}/" for name in cited for folder in paths.ancestors(name)}
            if role.name == "topic":
                found |= {f"{paths.stem(path)}/", f"{paths.name(paths.parent(path))}/"}
    return found


def _spellings(workspace: Workspace, folder: str, names: Counter[str]) -> Iterator[str]:
    """A bare word is no mention of a folder, and a file's name only if no other file has it."""
    parts = folder.split("/")
    for tail in ("/".join(parts[start:]) for start in range(len(parts))):
        yield from (f"{tail}/", tail) if "/" in tail else (f"{tail}/",)
    own = (paths.name(file) for file in workspace.snapshot.under(folder) if paths.parent(file) == folder)
    yield from (name for name in own if "." in name and names[name] == 1)
