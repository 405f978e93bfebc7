"""Merging a file that git has left with conflict markers, as the merge driver would have."""

from ledgerlint.editing.merging.texts import Merger
from ledgerlint.editing.merging.three_way import by_line
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.conflicts import take_side
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.encoding import decode
from ledgerlint.markdown.text import splice
from ledgerlint.model import Unreadable
from ledgerlint.repo.git import Git


def resolved(ledger: Ledger, document: Document) -> str | None:
    """The merged text, or None if a conflict is left for the user."""
    git, role = ledger.workspace.git, ledger.roles[document.path]
    if git is None or not role.is_merged or not all(conflict.sides for conflict in document.conflicts):
        return None
    formats = list({peer.format.kind: peer.format for peer in (ledger, *ledger.peers)}.values())
    merger = Merger(git, formats, document.path, is_merge=git.resolve("MERGE_HEAD") is not None)
    try:
        if versions := _versions(git, document.path):
            merged = merger.merge(*versions)
            if merged.conflicts or _is_unedited(git, document, versions):
                return None if merged.conflicts else merged.text
        return _without_base(merger, document) if role.generated else None
    except Unreadable:
        return None


def _versions(git: Git, path: str) -> list[str]:
    """The base, ours and theirs, which git's index keeps even after `git add`. Nothing if it lacks a side."""
    listed = git.run("ls-files", "-z", "--unmerged", "--", path) or git.run(
        "ls-files", "-z", "--resolve-undo", "--", path
    )
    entries = (entry.partition("\t")[0].split() for entry in listed.split("\0") if entry)
    blobs = {stage: git.blob(name) for _, name, stage in entries}
    if None in blobs.values() or not {"2", "3"} <= blobs.keys():
        return []
    return [decode(blobs.get(stage) or b"") for stage in "123"]


def _is_unedited(git: Git, document: Document, versions: list[str]) -> bool:
    """Whether the file is as git left it. Only then may it be merged anew, which would undo any edit."""
    left_by_git = git.blob(f"AUTO_MERGE:{document.path}")
    if left_by_git is not None and decode(left_by_git) == document.text:
        return True
    again = by_line(git, 7, *versions).text
    return all(take_side(again, side) == take_side(document.text, side) for side in (0, 1))


def _without_base(merger: Merger, document: Document) -> str | None:
    """For a generated file, all that lies between the markers counts as added, unless it is free text."""
    base = splice(document.text, [(conflict.start, conflict.end, "") for conflict in document.conflicts])
    sides = [take_side(document.text, side) for side in (0, 1)]
    ours, theirs = ([block.text for block in merger.blocks(side).walk() if not block.whole] for side in sides)
    merged = merger.merge(base, *sides)
    return merged.text if ours == theirs and not merged.conflicts else None
