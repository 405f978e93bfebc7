"""The results of commands as values for JSON. The command line and the MCP server give the same ones."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ledgerlint.editing.review.proposal import Proposal
from ledgerlint.engine.write_checks import Refused
from ledgerlint.features.read_write import Replaced, Stale
from ledgerlint.output.outcome import written_as_json

if TYPE_CHECKING:  # `read` and `write` should not have to load every format's writers.
    from ledgerlint.features.add import Added

Result = dict[str, Any]


def proposal(proposed: Proposal) -> Result:
    names = ("id", "action", "kind", "path", "line", "title", "evidence", "files")
    return {name: getattr(proposed, name) for name in names}


def proposals(found: Sequence[tuple[Proposal, Sequence[str]]]) -> Result:
    return {"proposals": [{**proposal(each), "diff": "\n".join(diff)} for each, diff in found]}


def added(entry: "Added", dry: bool) -> Result:
    fields = {name: value for name, value in entry._asdict().items() if name != "said"}
    return {**fields, **written_as_json(entry.written), "dry_run": dry}


def replaced(file: Replaced) -> Result:
    action = "written" if file.written.paths else "planned" if file.written.diff else "unchanged"
    return {"action": action, **file._asdict(), **written_as_json(file.written)}


def refused(error: Refused | Stale) -> Result:
    if isinstance(error, Stale):
        return {"action": "stale", "written": [], "error": str(error)}
    why = "the new text would fail `ledgerlint check`."
    if error.hand_kept:
        why = "regenerating would lose hand-written text. Run `ledgerlint migrate` first."
    return {"action": "refused", "written": [], "findings": error.findings, "error": f"Nothing was written: {why}"}
