"""The tools. Their docstrings are loaded into every conversation, so each word has to earn its place."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from ledgerlint.features import read_write, review
from ledgerlint.features.about import run_about
from ledgerlint.features.check import run_check
from ledgerlint.features.search.hits import run_search
from ledgerlint.model import ERROR, LedgerlintError
from ledgerlint.output import results
from ledgerlint.output.machine import as_json
from ledgerlint.output.passages import history_notes
from ledgerlint.output.results import Result
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request, Selection
from ledgerlint.servers.mcp.tool import Text, Tool


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty")
    return text


Words = Annotated[Text, AfterValidator(_not_blank)]
Count = Annotated[int, Field(ge=1, le=10_000)]


class _OnPaths(Tool):
    paths: list[Text] = Field([], description="Only these files or folders.")

    def places(self) -> Sequence[str]:
        return self.paths


class _OnFile(Tool):
    follows_links = False
    path: Words

    def places(self) -> Sequence[str]:
        return [self.path]


class Search(_OnPaths):
    """Search the project's memory: solved problems with their dead ends, decisions, facts and topics. Use it before a
    task and on any error. A result's `stale` lists what it cites that the code no longer has."""

    query: Words = Field(description="Plain words, or pasted error text.")
    kind: list[Text] = Field([], description="Only such entries, as solution, fact or topic.")
    limit: Count = 5

    def run(self, repository: Repository) -> Result:
        hits, notes = run_search(repository, Request(tuple(self.paths)), self.query, self.kind, self.limit)
        return {"results": hits, "notes": [*notes, *history_notes(repository)]}


class About(_OnPaths):
    """List the notes that speak of some source files, or of the names defined in them. Use it before changing code;
    with `staged` or `since`, it lists the notes that a change may have made false."""

    paths: list[Text] = Field([], description="Source files or folders.")
    staged: bool = Field(False, description="About the staged change.")
    since: Text = Field("", description="About all changes since this git ref, such as HEAD.")
    limit: Count = 8

    def run(self, repository: Repository) -> Result:
        if not (self.paths or self.staged or self.since):
            raise LedgerlintError("give `paths`, `staged` or `since`.")
        found = run_about(repository, Request(tuple(self.paths), self.staged, self.since or None), self.limit)
        return found._asdict() | {"notes": history_notes(repository)}


class Check(_OnPaths):
    """Report faults in the memory: secrets, broken links, stale citations, bad headers, outdated indexes. Use it before
    a commit. `tier` 0 passes. The shell command `ledgerlint fix` mends what is `fixable`."""

    new_only: bool = Field(False, description="Only the faults that the base did not have.")
    since: Text = Field("", description="The base, as a git ref. Default: HEAD.")
    staged: bool = Field(False, description="Judge what is staged, as the commit hook does.")
    limit: Count = 50

    def run(self, repository: Repository) -> Result:
        request = Request(tuple(self.paths), self.staged, self.since or None, new_only=self.new_only)
        result = as_json(run_check(repository, request, Selection())[0])
        # The limit must not hide an error.
        result["findings"] = sorted(result["findings"], key=lambda finding: finding.severity != ERROR)
        return _shortened(result, "findings", self.limit)


class Read(_OnFile):
    """Read a whole file of the memory, with secrets redacted, its stale citations, and the `token` for `write`."""

    def run(self, repository: Repository) -> Result:
        content, stale = read_write.read(repository, with_stale=True)
        return content._asdict() | {"stale": stale}


class Write(_OnFile):
    """Replace a whole file of the memory, and regenerate its indexes. Prefer `add` for a new entry. Nothing is written
    if the file changed since `read`, or if the text brings an error."""

    writes = True
    expect: Words = Field(description="The `token` from `read`, or `absent` for a new file.")
    text: Words = Field(description="All of the new text. What is left out is deleted.")

    def run(self, repository: Repository) -> Result:
        return results.replaced(read_write.write(repository, self.expect, self.text))


class Review(_OnPaths):
    """Propose what to keep, update, merge, retire or split in the memory, with evidence and diffs. Show them to the
    user. The shell command `ledgerlint review --apply ID` applies one that they pick."""

    limit: Count = 20

    def run(self, repository: Repository) -> Result:
        found = review.propose(repository, Request(tuple(self.paths)))
        return _shortened(results.proposals(found), "proposals", self.limit)


def _shortened(result: Result, key: str, limit: int) -> Result:
    return result | {key: result[key][:limit], "more": len(result[key][limit:])}
