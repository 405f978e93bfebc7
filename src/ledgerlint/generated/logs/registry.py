"""The changes that a repository has registered, and where their ids stand in a text."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import one_line, pattern, splice
from ledgerlint.repo import paths

_FOLDER = pattern(r"(?:archive/(?:[^/]+/)*?)?(\d{6}-[0-9A-Za-z]{4}-[^/]+)(?:/|$)")
_CANDIDATE = pattern(r"(?<![\w#/.])(?<!\w-)(?:(\d{6})-([0-9A-Za-z]{4})(-\w[\w-]*+)?|([0-9A-Za-z]{4}))(?!\w|[-./]\w)")
_IN_BRANCH = pattern(r"(?<![0-9A-Za-z])(?:\d{6}-([0-9A-Za-z]{4})|([0-9A-Za-z]{4}))(?![0-9A-Za-z])")
_SUMMARY = pattern(r"(?m)^summary:.*(?:\n(?:[ \t].*)?$)*")
_OPENS_CITATION = pattern(r"[(\[](?:[\w#-]+(?:[,;/] ?| \+ | and ))*[`*]*\Z")
_CLOSES_CITATION = pattern(r"[`*]*(?:[)\]]|[,;/] ?[\w#-]+[,;/)\]])")
_BEFORE_LAST = pattern(r"(?:[—–:]| -{1,2}) *[`*]*\Z")
_AFTER_FIRST = pattern(r"[`*]* *(?:[—–:]|-{1,2} )")
_AT_END = pattern(r"[`*.\s]*(?:\(#\d+\)\s*)?\Z")
_LEAD = pattern(r"[`*\s]*")
_SHAPES = bytes(ord("0" if chr(byte).isdigit() else "a" if chr(byte).isalpha() else " ") for byte in range(256))
_FROM_DIGIT = pattern(r"0[0a]*+")
_DROPPABLE = (
    (pattern(r"\s*[(\[]`?\Z"), pattern(r"`?[)\]](?!\()"), ""),
    (pattern(r"[,;] ?`?\Z"), pattern(r"`?\)"), ")"),
    (pattern(r"\(`?\Z"), pattern(r"`?[,;] ?"), "("),
    (pattern(r"\s*(?:[—–]| --?) *`?\Z"), pattern(r"`?(?=\.?\s*\Z)"), ""),
    (pattern(r"\A[`*]*\Z"), pattern(r"[`*]* *(?:[—–:]|--? ) *"), ""),
)


class Change(NamedTuple):
    id: str
    name: str = ""
    """Its folder's name. An id that matches one of the repository's own patterns has none."""


class Mention(NamedTuple):
    start: int
    end: int
    id: str
    cited: bool
    """It stands in brackets, or first or last beside a dash or colon."""


class Registry:
    def __init__(self, ledger: Ledger) -> None:
        self._workspace = workspace = ledger.workspace
        homes = (paths.join(folder, "fab/changes") for folder in paths.ancestors(ledger.root))
        self.folder = next((home for home in homes if workspace.snapshot.is_folder(home)), "")
        self._patterns = [re.compile(source) for source in workspace.settings.change_id_patterns]
        self.summary = cache(self._summary)

    @cached_property
    def _places(self) -> dict[str, str]:
        """From the name of each change's folder to its path below the registry."""
        found = self._in_folders(self._workspace.snapshot.under(self.folder) if self.folder else ())
        return {match[1]: match[0] for match in found if match[0].endswith("/")}

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        """The folders of each id."""
        names: dict[str, list[str]] = {}
        for name in self._places:
            names.setdefault(name[7:11], []).append(name)
        return names

    def __bool__(self) -> bool:
        return bool(self._patterns or self._names)

    def _in_folders(self, some: Iterable[str]) -> Iterable[re.Match[str]]:
        inside = (path for path in some if path.startswith(self.folder + "/"))
        return filter(None, (_FOLDER.match(path, len(self.folder) + 1) for path in inside))

    def touched(self, touched_paths: Iterable[str]) -> set[str]:
        """The names of the change folders that these paths are in."""
        return {match[1] for match in self._in_folders(touched_paths)}

    def mentions(self, text: str) -> list[Mention]:
        return self._registered(text, _CANDIDATE.finditer(text) if self._names else ())

    def uncited(self, text: str) -> list[int]:
        """Where ids stand in a long text other than as citations."""
        # Such an id has a digit in it, or a date before it. Trying only those words is several times quicker.
        shapes = text.encode("ascii", "replace").translate(_SHAPES).decode() if self._names else ""
        starts = (shapes.rfind(" ", 0, tail.start()) + 1 for tail in _FROM_DIGIT.finditer(shapes))
        candidates = filter(None, (_CANDIDATE.match(text, start) for start in starts))
        return [mention.start for mention in self._registered(text, candidates) if not mention.cited]

    def _registered(self, text: str, candidates: Iterable[re.Match[str]]) -> list[Mention]:
        """Those of the candidates that name a change, and all that the repository's own patterns match."""
        own = (match for each in self._patterns for match in each.finditer(text))
        found = [Mention(*match.span(), match[0], _is_cited(text, *match.span())) for match in own]
        for match in candidates:
            date, change_id = match[1] or "", match[2] or match[4]
            if change_id in self._names and any(name.startswith(date) for name in self._names[change_id]):
                cited = _is_cited(text, *match.span())
                if cited or date or _is_distinctive(change_id):
                    found.append(Mention(*match.span(), change_id, cited))
        return sorted(found)

    def without_citations(self, text: str, leading: bool = False) -> str:
        """The text without each `(id)` and a trailing `— id`, and if asked a leading `id:`."""
        for mention in reversed(self.mentions(text)):
            before, after = text[: mention.start], text[mention.end :]
            for opening, closing, kept in _DROPPABLE[: None if leading else -1]:
                left, right = opening.search(before, max(0, len(before) - 20)), closing.match(after)
                if left and right:
                    text = before[: left.start()] + kept + after[right.end() :]
                    break
        return text.strip()

    def without_ids(self, text: str) -> str:
        """The text on one line, without citations and without any other id."""
        text = self.without_citations(one_line(text), leading=True)
        return one_line(splice(text, [(mention.start, mention.end, "") for mention in self.mentions(text)]))

    def from_subject(self, subject: str, touched: set[str], date: str) -> Change | None:
        return self._choose([mention.id for mention in self.mentions(subject)], touched, date)

    def from_branch(self, branch: str, date: str) -> Change | None:
        ids = [match[0] for own in self._patterns for match in own.finditer(branch)]
        for match in _IN_BRANCH.finditer(branch):
            change_id = match[1] or match[2]
            names = self._names.get(change_id, ())
            if names and (match[1] or _is_distinctive(change_id) or any(name[7:] in branch for name in names)):
                ids.append(change_id)
        return self._choose(ids, set(), date)

    @staticmethod
    def from_folders(touched: set[str]) -> Change | None:
        return next(Change(name[7:11], name) for name in touched) if len(touched) == 1 else None

    def _choose(self, ids: list[str], touched: set[str], date: str) -> Change | None:
        for change_id in ids:
            for name in sorted(touched, reverse=True):
                if name[7:11] == change_id:
                    return Change(change_id, name)
        if not ids:
            return None
        names = sorted(self._names.get(ids[0], [""]))
        not_later = [name for name in names if name[:6] <= date.replace("-", "")[2:]]
        return Change(ids[0], not_later[-1] if not_later else names[0])

    def _summary(self, change: Change) -> str:
        """The `summary:` of the change's status file or, failing that, its slug."""
        place = self._places.get(change.name)
        text = self._workspace.document(f"{self.folder}/{place}.status.yaml").text if place else ""
        return self._workspace.secrets.redact(_summary_in(text) or change.name[12:])


def _is_distinctive(change_id: str) -> bool:
    """Letters alone could be a word, and digits alone a year or a port."""
    return not (change_id.isalpha() or change_id.isdigit())


def _summary_in(status: str) -> str:
    """Only that one key is parsed, so a fault elsewhere in the file does not matter."""
    match = _SUMMARY.search(status)
    if not match:
        return ""
    alone = Document("", f"---\n{match[0]}\n---\n")
    is_broken = alone.problem or alone.header.problem
    return one_line(match[0].removeprefix("summary:") if is_broken else alone.field("summary"))


def _is_cited(text: str, start: int, end: int) -> bool:
    near = max(0, start - 120)
    if _OPENS_CITATION.search(text, near, start) and _CLOSES_CITATION.match(text, end):
        return not text.startswith("](", end)
    if _LEAD.fullmatch(text, 0, start) and _AFTER_FIRST.match(text, end):
        return True
    return bool(_AT_END.match(text, end) and _BEFORE_LAST.search(text, near, start))


def registry_of(ledger: Ledger) -> Registry:
    return ledger.once(Registry)
