"""From a name that the user typed to the choice, the entry or the file that it stands for."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import count
from typing import TypeVar

from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.similarity import exactly, sameness
from ledgerlint.markdown.text import closest, one_line, slug, wording
from ledgerlint.model import LedgerlintError
from ledgerlint.repo.disk import fingerprint

T = TypeVar("T")
_LONGEST_NAME = 80
"""In bytes."""


def choice(typed: str, choices: Iterable[str], what: str) -> str:
    """The one that was meant, in its usual spelling."""
    known = {wording(name): name for name in choices}
    if wording(typed) not in known:
        advice = f"Use one of: {', '.join(known.values())}.{closest(typed[:100], known.values())}"
        raise LedgerlintError(f"`{typed[:100]}` is not a {what}. {advice}")
    return known[wording(typed)]


def matching(typed: str, names: Mapping[T, str], in_part: bool = False) -> list[T]:
    """Those with exactly this name, else with it in another letter case, else, `in_part`, with it in their name."""
    wanted = sameness(typed)
    found = [each for each, name in names.items() if exactly(name) == exactly(typed)]
    found = found or [each for each, name in names.items() if sameness(name) == wanted]
    return found or [each for each, name in names.items() if in_part and wanted and wanted in sameness(name)]


def the_one(found: Sequence[T], typed: str, what: str, ledger: Ledger, path: str, names: Iterable[str]) -> T:
    """The only entry that was found for a typed name. Without one, the nearest of the file's `names` is suggested."""
    said = one_line(typed)[:100]
    if len(found) > 1:
        raise LedgerlintError(f"{len(found)} {what}s in {path} match `{said}`. Give a name that only one of them has.")
    if not found:
        advice = closest(said, (ledger.workspace.secrets.shown(name, path) for name in names))
        raise LedgerlintError(f"no {what} in {path} matches `{said}`.{advice}")
    return found[0]


def free_stem(stem: str, taken: Container[str]) -> str:
    return next(name for number in count(1) if (name := f"{stem}-{number}" if number > 1 else stem) not in taken)


def file_stem(title: str, longest: int = _LONGEST_NAME) -> str:
    """Letters, digits and hyphens only, so it cannot lead out of a folder. One that is cut short gets a digest."""
    whole = slug(title).encode()
    if not whole:
        raise LedgerlintError("the title needs a letter or a digit, since the file is named after it.")
    if len(whole) <= longest:
        return whole.decode()
    return f"{whole[:longest].decode(errors='ignore').rstrip('-')}-{fingerprint(whole)[:6]}"
