"""`broken-link`, and where a link leads."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress

from ledgerlint.claims.stance import is_example
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import LINE_SUFFIX, PLACEHOLDER, anchor_names, encode_path, is_external, split_target
from ledgerlint.markdown.markdown import Link
from ledgerlint.markdown.text import pattern
from ledgerlint.model import Cut, Edit, Fault, Fix, Unreadable, Why, quote
from ledgerlint.repo import paths
from ledgerlint.rules.shared import broken_link_rule

_NO_HEADING = pattern(r"L\d+.*|~.*|top|url|URL|link|path|target")


def candidates(ledger: Ledger, document: Document, path: str) -> list[str]:
    """What the path of a link may mean, likeliest first. Nothing if it leaves the repository."""
    bases = [document.folder] if not path.startswith("/") else [ledger.root, ""] if ledger.format.rooted_links else [""]
    resolved = (paths.resolve(base, path.lstrip("/")) for base in bases)
    return [candidate for candidate in resolved if candidate is not None]


def destination(ledger: Ledger, document: Document, link: Link) -> str | None:
    """The file or folder of the snapshot that a link leads to."""
    if is_external(link.target):
        return None
    path = split_target(link.target)[0]
    if not path:
        return document.path
    found = map(ledger.workspace.snapshot.find, candidates(ledger, document, path))
    return next((target for target in found if target is not None), None)


@broken_link_rule
def broken_link(ledger: Ledger, document: Document) -> Iterator[Fault]:
    if "](" not in document.text and "]:" not in document.text:
        return
    for link in document.outline.links:
        if not link.target or is_external(link.target):
            continue
        path, anchor = split_target(link.target)
        target = destination(ledger, document, link)
        if target is None:
            yield from _no_file(ledger, document, link, path)
        elif anchor and target.endswith(paths.MARKDOWN) and not _has_anchor(ledger, target, anchor):
            message = f"{quote(link.target)} names a heading that {paths.name(target)} does not have"
            hint = "Point it at a heading that exists."
            yield Fault(link.start, message, hint, end=link_end(document, link), marks=(link.target,))


def link_end(document: Document, link: Link) -> int | None:
    """Where an inline link without a title ends. The end of any other is not known."""
    return (
        link.target_end + 1 if link.start < link.target_end and document.text.startswith(")", link.target_end) else None
    )


def _has_anchor(ledger: Ledger, target: str, anchor: str) -> bool:
    if not ledger.workspace.anchors(target).isdisjoint(anchor_names(anchor)):
        return True
    # With its `#`, an anchor such as `base-url` is not taken for a placeholder.
    return bool(_NO_HEADING.fullmatch(anchor) or PLACEHOLDER.search(f"#{anchor}") or ledger.document(target).problem)


def _no_file(ledger: Ledger, document: Document, link: Link, path: str) -> Iterator[Fault]:
    workspace = ledger.workspace
    meanings = candidates(ledger, document, LINE_SUFFIX.sub("", path))
    if not meanings or PLACEHOLDER.search(path) or any(map(workspace.may_exist_unlisted, meanings)):
        return
    if ledger.format.external and (
        _serves_an_agent(ledger, document, path) or is_example(document, link.start, link.start)
    ):
        return
    # The file that holds the link may be the one that moved.
    origin = paths.parent(workspace.pending.origin(document.path))
    from_origin = None if path.startswith("/") else paths.resolve(origin, path)
    moved = from_origin if from_origin is not None and from_origin in workspace.snapshot else None
    is_certain = moved is not None
    for meaning in meanings:
        if moved is None and workspace.was_removed(meaning):
            moved = workspace.moved_to(meaning, look_back=not workspace.run.committing)
            is_certain = moved is not None and is_exact_rename(workspace, meaning, moved)
    message, hint, fix = f"{quote(link.target)} leads nowhere", "Correct the link, or remove it.", None
    if moved is not None:
        message += f": the file is now {moved}" if is_certain else f": the file may now be {moved}"
        hint = "" if is_certain else "If it is, `ledgerlint fix --unsafe` corrects the link."
        if not _is_row(ledger, document, link):
            fix = with_path(document, link, _path_to(ledger, document, link, moved), safe=is_certain)
    # It is known by where it leads, which stays the same when its text moves to another folder.
    yield Fault(link.start, message, hint, fix, end=link_end(document, link), marks=(meanings[0],))


def _serves_an_agent(ledger: Ledger, document: Document, path: str) -> bool:
    """An agent also finds a file from the root or its skill's folder. A path such as `/pricing` is a site's page."""
    skills = (folder for folder in paths.ancestors(document.path) if f"{folder}/SKILL.md" in ledger.workspace.snapshot)
    found = [paths.resolve(folder, LINE_SUFFIX.sub("", path)) for folder in ("", *skills)]
    is_page = path.startswith("/") and "." not in paths.name(path)
    return is_page or any(map(ledger.workspace.may_exist_unlisted, filter(None, found)))


def _is_row(ledger: Ledger, document: Document, link: Link) -> bool:
    """Whether the link is in a row of an index, which its generator mends."""
    rows = ledger.entries(document.path) if ledger.roles[document.path].generated else []
    index = bisect_right(rows, link.start, key=lambda row: row.start) - 1
    return index >= 0 and link.start < rows[index].end


def _path_to(ledger: Ledger, document: Document, link: Link, target: str) -> str:
    """A path to the target, in the form that the link has."""
    if not link.target.startswith("/"):
        return paths.relative(target, document.folder)
    if ledger.format.rooted_links and paths.within(target, ledger.root):
        return "/" + paths.below(target, ledger.root)
    return "/" + target


def is_exact_rename(workspace: Workspace, old: str, new: str) -> bool:
    """Whether a file arrived with the content that another left with. Any other rename is only git's guess."""
    git, history, snapshot = workspace.git, workspace.history, workspace.snapshot
    if git is None or history is None:
        return False
    source = workspace.pending.before.get(old)
    commit = ""  # git's index
    if not source and (removal := history.removals.get(old)):
        commit, source = removal.commit, removal.source
    with suppress(Unreadable):
        left = snapshot.load(old, source) if source else None
        arrived = (snapshot.read(new), git.blob(f"{commit}:{new}"))
        return any(left and data and data.splitlines() == left.splitlines() for data in arrived)
    return False


def with_path(document: Document, link: Link, path: str, safe: bool = True) -> Fix:
    """The fix that gives a link another path, and keeps its line numbers, query and anchor."""
    typed = document.text[link.target_start : link.target_end]
    old_path = LINE_SUFFIX.sub("", typed.partition("#")[0].partition("?")[0])
    cuts = [Cut(old_path, Why.CORRECTED)]
    fix = document.replace(link.target_start, link.target_start + len(old_path), encode_path(path), safe, cuts=cuts)
    label = document.text[link.start : link.target_start]
    if label not in (f"[{old_path}](", f"[`{old_path}`]("):
        return fix
    start = link.start + label.index(old_path)  # The label only repeats the path.
    return fix._replace(edits=(Edit(document.path, start, start + len(old_path), path), *fix.edits), cuts=fix.cuts * 2)
