"""Dividing a long topic into runs of sections, in the author's order."""

from collections.abc import Iterator

from ledgerlint.editing.reorganising.branches import Branch, spans
from ledgerlint.markdown.text import wording

DECISIONS, OVERVIEW, _CHANGELOG = "design decisions", "overview", "changelog"


def frame_of(branch: Branch) -> str:
    """The name of a heading that any topic may have, and that so names no subject. Nothing for any other."""
    is_frame = branch.level in (1, 2) and wording(branch.name) in (OVERVIEW, "requirements", DECISIONS, _CHANGELOG)
    return wording(branch.name) if is_frame else ""


def staying(root: Branch) -> list[Branch]:
    """The title, the Overview's own text, and a whole Changelog, as a second one would be a new fault."""
    overviews = [child for child in root.children if frame_of(child) == OVERVIEW]
    return [root, *overviews, *(b for child in root.children if frame_of(child) == _CHANGELOG for b in child.walk())]


def can_be_cut(root: Branch) -> bool:
    """Whether a topic has two sections with text of their own. All that stays with the title counts as one."""
    stays = staying(root)
    with_text = [branch for branch in root.walk() if spans(branch.body)]
    return len({root if branch in stays else branch for branch in with_text}) > 1


def runs_of(root: Branch, most_lines: float, most_bytes: float) -> list[list[Branch]]:
    """The sections of each part. A section that fits stays whole. The first part has the title."""

    def share(branches: list[Branch]) -> float:
        text = "".join(span.text for branch in branches for span in spans([branch.head, *branch.body]))
        return max(text.count("\n") / most_lines, len(text.encode(errors="replace")) / most_bytes)

    def smallest(branch: Branch) -> Iterator[list[Branch]]:
        whole = [each for each in branch.walk() if each not in stays]
        if not branch.children or (branch is not root and share(whole) <= 1):
            yield whole
            return
        inner = [some for child in branch.children for some in smallest(child) if some]
        if branch not in stays and branch.body:  # An introduction stays above what it introduces.
            inner[:1] = [[branch, *inner[0]]] if inner and share([branch, *inner[0]]) <= 1 else [[branch], *inner[:1]]
        yield from inner

    stays = set(staying(root))
    runs, used = [staying(root)], share(staying(root))
    for some in filter(None, smallest(root)):
        if used + share(some) > 1 and any(branch.body for branch in runs[-1]):
            runs.append([])
            used = 0
        runs[-1] += some
        used += share(some)
    return runs


def subjects_in(root: Branch) -> list[Branch]:
    """The outermost sections of a part that have a subject of their own and are not only repeated above others."""
    found = []
    for child in root.children:
        is_repeated = not child.anchors and child.children
        found += (subjects_in(child) or [child]) if frame_of(child) or is_repeated else [child]
    return found
