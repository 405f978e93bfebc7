"""`duplicate-entry`: the same entry or key twice in a ledger, or nearly the same."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ledgerlint.ledger import Ledger
from ledgerlint.model import RATCHET, WARNING, Entry, Finding, Fix, Severity, quote
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.text import nfc, one_line, pattern, words

NEAR = 90
"""How alike two texts must be, out of 100."""
_CASE_COUNTS = pattern(r"(`[^`]{1,200}`|(?<!\S)-\w+)")
_FEWEST_WORDS = 6
_RARE_WORDS = 4
_MOST_NEIGHBOURS = 12
_COMPARED_CHARACTERS = 3000


def sameness(text: str) -> str:
    """Equal for two texts that differ only in spacing, letter case or a final full stop.

    Case counts in code and in flags: `-f` is not `-F`.
    """
    parts = _CASE_COUNTS.split(one_line(nfc(text)).rstrip("."))
    return "".join(part if index % 2 else part.casefold() for index, part in enumerate(parts))


def likeness(one: str, other: str) -> float:
    from rapidfuzz.fuzz import token_sort_ratio

    return float(token_sort_ratio(*(" ".join(words(text[:_COMPARED_CHARACTERS])) for text in (one, other))))


def similar_pairs(texts: Sequence[str], threshold: float = NEAR) -> Iterator[tuple[int, int]]:
    """For each text that is like an earlier one, the earlier index and its own.

    Texts that are alike share their rare words, so each is compared with a bounded number of others
    that do, and the work grows in step with the input.
    """
    vocabularies = [set(words(text)) for text in texts]
    frequency = Counter(word for vocabulary in vocabularies for word in vocabulary)
    holders: dict[str, list[int]] = defaultdict(list)
    for index, vocabulary in enumerate(vocabularies):
        if len(vocabulary) < _FEWEST_WORDS:
            continue
        rare = sorted((frequency[word], word) for word in vocabulary if frequency[word] > 1)[:_RARE_WORDS]
        for other in sorted({other for _, word in rare for other in holders[word][-_MOST_NEIGHBOURS:]}):
            overlap = len(vocabulary & vocabularies[other]) / len(vocabulary | vocabularies[other])
            if overlap * 100 >= threshold - 30 and likeness(texts[other], texts[index]) >= threshold:
                yield other, index
                break
        for _, word in rare:
            holders[word].append(index)


def duplicate_entries(ledger: Ledger) -> Iterator[Finding]:
    workspace = ledger.workspace
    groups: dict[str, list[Entry]] = defaultdict(list)
    files = [path for path, role in ledger.roles.items() if role.entries and not role.history]
    # The later of two is the one reported, so files that the change touches come last.
    for path in sorted(files, key=lambda path: any(path in base.before for base in workspace.bases)):
        role = ledger.roles[path]
        if (not role.generated or workspace.scope.covers(path)) and ledger.document(path).sound:
            groups[path if role.generated else role.name] += ledger.entries(path)
    for entries in groups.values():
        yield from _among(ledger, entries)


def _among(ledger: Ledger, entries: list[Entry]) -> Iterator[Finding]:
    first: dict[tuple[str, str], Entry] = {}
    distinct = []
    for entry in entries:
        gist, key = ("gist", sameness(entry.gist)), ("key", entry.key)
        if entry.gist and gist in first:
            yield _finding(ledger, entry, first[gist], RATCHET, "this entry repeats the one", gist[1])
        elif entry.key and key in first:
            message = f"{quote(entry.key)} is already used by the entry"
            yield _finding(ledger, entry, first[key], RATCHET, message, entry.key)
        elif entry.gist:
            distinct.append(entry)
        first.setdefault(gist, entry)
        first.setdefault(key, entry)
    for earlier, later in similar_pairs([entry.gist for entry in distinct]):
        entry = distinct[later]
        yield _finding(ledger, entry, distinct[earlier], WARNING, "this entry is much like the one", entry.gist)


def _finding(ledger: Ledger, entry: Entry, first: Entry, severity: Severity, what: str, mark: str) -> Finding:
    document, other = ledger.document(entry.path), ledger.document(first.path)
    line = other.position(first.start)[0]
    place = f"on line {line}" if first.path == entry.path else f"at {first.path}:{line}"
    exact = document.text[entry.start : entry.end].strip() == other.text[first.start : first.end].strip()
    fix = (
        without(document, entry)
        if exact and entry.removable and _context(document, entry) == _context(other, first)
        else None
    )
    return document.finding("duplicate-entry", severity, entry.start, f"{what} {place}", "Merge the two.", fix, mark)


def _context(document: Document, entry: Entry) -> tuple[str, str]:
    """The same words may mean something else under another heading."""
    headings = document.outline.headings
    above = bisect_right(headings, entry.start, key=lambda heading: heading.start) - 1
    has_parent = above >= 0 and headings[above].level > 1 and headings[above].start != entry.start
    return entry.section, headings[above].text if has_parent else ""


def without(document: Document, entry: Entry) -> Fix:
    """The fix that cuts an entry out, with one blank line if there is one on each side."""
    text, start = document.text, entry.start
    if text.endswith("\n\n", 0, start) and text[entry.end : entry.end + 1] in ("", "\n"):
        start -= 1
    return document.replace(start, entry.end, "")
