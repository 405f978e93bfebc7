"""Moving one section, within a ledger or from one to another."""

from dataclasses import replace
from typing import NamedTuple

from ledgerlint.editing.reorganising import naming
from ledgerlint.editing.reorganising.branches import BEGINS, ENDS, Branch, Span, find_branch, new_branch, spans, text_of
from ledgerlint.editing.reorganising.layout import Layout, Move, Reorganiser
from ledgerlint.editing.reorganising.transplanting import divide, graft, move_in, opening_of
from ledgerlint.markdown.context import read_elements
from ledgerlint.markdown.links import link
from ledgerlint.markdown.suppressions import read_suppressions
from ledgerlint.markdown.text import line_start, pattern, wording
from ledgerlint.model import LedgerlintError
from ledgerlint.repo import paths

_LONGEST_CONTENTS = 200
_BEGINS = pattern(BEGINS)
_LONE_TAG = pattern(rf"(?:<(/?)(?!br>|hr>)([\w-]+)>|{ENDS})\s*")


class Place(NamedTuple):
    """A file or folder, or a section of a file."""

    path: str
    heading: str = ""


def move_section(layout: Layout, source: Place, destination: Place) -> None:
    giver, taker = layout.giver(source.path), layout.taker(destination.path)
    _require_taken(layout, giver, taker, destination.path)
    if destination.path == source.path and not destination.heading:
        raise LedgerlintError(f"that section is in {source.path} already.")
    page, branch = layout.page(source.path), layout.section(*source)
    ancestors = page.root.ancestors_of(branch)
    parent = _new_parent(layout, branch, destination)
    if giver.leaves_links and destination.path != source.path:
        signpost, tags = _signpost(giver, branch, source.path, destination.path), _take_outer_tags(branch)
        signpost.body += tags
        layout.waived += map(text_of, tags)
        _repeat_elements(branch)
        ancestors[-1].children.insert(ancestors[-1].children.index(branch), signpost)
    if destination.heading:
        ancestors[-1].children.remove(branch)
        moved = branch
    else:
        parts = divide(layout, page.root, dict.fromkeys(branch.walk(), 1), giver.fit)
        page.root, (moved,) = parts[0], parts[1].children
    if parent is None:
        root = _titled(giver, ancestors[0], branch, moved, destination.path)
        root.body = [*opening_of(layout, ancestors[0]), *root.body]
        carry_suppressions(layout, source.path, root)
        if taker:
            taker.start(layout, destination.path, root, source.path)
        else:
            layout.add(destination.path, "", root, source.path)
    elif destination.heading:
        _refile(layout, source.path, ancestors, [*layout.page(destination.path).root.ancestors_of(parent), parent])
        graft(layout, parent, moved)
    else:
        move_in(layout, parent, moved, opening_of(layout, ancestors[0]), taker.last_section if taker else "")
    layout.moves.append(Move(source.path, destination.path, branch.name))


def _refile(layout: Layout, source: str, old: list[Branch], new: list[Branch]) -> None:
    """Below a heading that the user names, a section changes its context on purpose. They are told what it leaves."""
    layout.waived += [text_of(piece) for branch in (*old, *new) for piece in (branch.typed, *branch.body)]
    for branch in old:
        if branch not in new and opening_of(layout, branch):
            name = layout.workspace.secrets.redact(branch.name) or source
            layout.notes.append(f'The text that opens "{name}" stays behind. Check that it does not apply.')


def carry_suppressions(layout: Layout, source: str, root: Branch) -> None:
    """What was silenced in all of a file stays silenced in a file that is made from it."""
    document = layout.workspace.document(source)
    for suppression in read_suppressions(document):
        if suppression.lines is None:
            typed = document.text[suppression.start : suppression.end]
            root.body.append(f"{typed}\n" if typed.startswith("<!--") else f"<!-- {typed.lstrip('# ')} -->\n")


def _require_taken(layout: Layout, giver: Reorganiser, taker: Reorganiser | None, path: str) -> None:
    """Only text that leaves a link may go to a plain file, where nothing else would find it."""
    if not path.endswith(paths.NOTES):
        raise LedgerlintError(f"{path} is not the name of a Markdown file. End a folder's name with `/`.")
    folders = {paths.parent(file) for each in layout.ledgers if each.root for file in each.roles}
    in_ledger = layout.owner(path) or paths.parent(path) in folders
    if taker is None and (in_ledger or not giver.leaves_links):
        raise LedgerlintError(f"{path} would be neither a topic in a domain of a memory tree nor an instructions file.")


def _new_parent(layout: Layout, branch: Branch, destination: Place) -> Branch | None:
    """What the section goes below. None if its file is new."""
    if destination.path not in layout.pages and destination.path not in layout.workspace.snapshot:
        if destination.heading:
            raise LedgerlintError(f"there is no {destination.path}, so it has no heading to move the section below.")
        return None
    root = layout.page(destination.path).root
    parent = find_branch(root, destination.path, destination.heading) if destination.heading else root
    if parent in branch.walk():
        raise LedgerlintError("a section cannot move into itself.")
    if parent.level >= branch.level:
        raise LedgerlintError(f"`{branch.name}` is no deeper than `{parent.name}`, and a heading keeps its level.")
    return parent


def _titled(giver: Reorganiser, old_root: Branch, branch: Branch, moved: Branch, path: str) -> Branch:
    """The root of a new file. A `#` section is its own title."""
    if branch.level == 1:
        return replace(moved, level=0)
    title = naming.title_from(paths.stem(path))
    if old_root.name and wording(title) == wording(" ".join(naming.name_words(branch.label))):
        title = f"{naming.subject_of(giver.fit(old_root.label))}: {naming.subject_of(giver.fit(branch.label))}"
    return replace(new_branch(0, title), children=[moved])


def _take_outer_tags(branch: Branch) -> list[Span]:
    """Take off a section's end the tags that enclose more than the section, such as a closing `</rules>`."""
    *_, last = branch.walk()
    if not last.body or not isinstance(span := last.body[-1], Span):
        return []
    text, start, end = span.document.text, spans(branch.pieces())[0].start, span.end
    while tag := _LONE_TAG.fullmatch(text, line_start(text, len(text[:end].rstrip())), end):
        if (tag[1] and f"<{tag[2]}" in text[start:end]) or (not tag[2] and _BEGINS.search(text, start, end)):
            break
        end = tag.start()
    last.body[-1] = span._replace(end=end)
    return [span._replace(start=end)] if end < span.end else []


def _repeat_elements(branch: Branch) -> None:
    """The HTML elements around a section enclose it in its new place too."""
    *_, last = branch.walk()
    pieces = spans(branch.pieces())
    whole = pieces[0]._replace(end=pieces[-1].end)
    for element in reversed(read_elements(whole.document)):
        if whole.holds(element.start) != whole.holds(element.end):
            raise LedgerlintError(f"`{branch.name}` has only one end of a `<{element.name}>`, so it cannot move alone.")
        if branch.heading and element.start < branch.heading.start < element.end:
            branch.body.insert(0, f"{element.opening}\n")
            last.body.append(f"</{element.name}>\n")


def _signpost(giver: Reorganiser, branch: Branch, source: str, destination: str) -> Branch:
    """What stays in a section's place: its heading, a link, and the sub-sections' names, to tell when to follow it."""
    target = link(naming.without_asides(giver.fit(branch.name)), paths.relative(destination, paths.parent(source)))
    inner = (naming.without_asides(giver.fit(each.label)) for each in branch.walk() if each is not branch)
    contents = naming.listed(inner, _LONGEST_CONTENTS, ", ")
    sentence = f"See {target} for {contents}.\n" if contents else f"See {target}.\n"
    return replace(new_branch(branch.level, giver.fit(branch.label)), body=[sentence])
