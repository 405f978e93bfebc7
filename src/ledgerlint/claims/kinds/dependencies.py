"""Libraries and tools that have left every manifest."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from ledgerlint.claims.facts import Tree
from ledgerlint.claims.kind import Claim, Verdict
from ledgerlint.claims.packages import Need, PackageKind
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import line_end, line_start, pattern, words
from ledgerlint.model import quote
from ledgerlint.repo import paths
from ledgerlint.source.manifests import LOCK_FILES, OWN_VERSION, RUNTIMES, is_manifest, key_of
from ledgerlint.source.words import Wanted

_SHORTEST = 3
_FEW_LEFTOVERS = 2
"""Files whose code may still name it, such as an ignore list. A word of English is in many more."""
_NO_PACKAGE = pattern(
    r"csv|docker|errors|graphql|json|kafka|markdown|mongodb|mysql|postgres|redis|sqlite|toml|uuid|websocket|xml|yaml"
)
"""A note that names one of these usually means the format or the server."""
_INSTALLS = pattern(r"(?:^|/)(?:\.pre-commit-config|tox\.|noxfile|setup\.|environment\.|Dockerfile|Pipfile$)|compose")
"""Files that bring in a tool, and that are not read as manifests."""
_INTRODUCED = pattern(r"(?i)(?:\b(?:uses?|using|with|via)|:) $")
_ENDS_A_NAME = pattern(r"(?m)\.js\b|\.?$| for | is (?:the|our) | [-—–(]|: ")
_STARTS_A_SENTENCE = pattern(r"(?:^[\s#>*+|\d.-]*+|[.!?:]\s++)$")


class Dependencies(PackageKind):
    rule = "stale-dependency"

    @cached_property
    def _gone(self) -> dict[str, list[Need]]:
        """By name in lower case. Only the manifests that have changed can have lost one."""
        changed = [path for path in self.manifests if self.facts.timeline.edits(path) and self.is_readable(path)]
        found: dict[str, list[Need]] = {}
        for key, needs in (item for tree in self.facts.samples for item in self.needed(tree, changed).items()):
            name = needs[0].name.lower()
            name = name.rpartition("/")[2] if "." in name.partition("/")[0] else name  # Go's have a host.
            name = key if name.lstrip("@").startswith(f"{key}/") else name  # As in `phpunit/phpunit`.
            is_tool = name in RUNTIMES or any(name == manager for _, manager in LOCK_FILES.values())
            is_tool = is_tool or name == OWN_VERSION or bool(_NO_PACKAGE.fullmatch(name))
            if key == key_of(name) and key not in self.today and len(name) >= _SHORTEST and not is_tool:
                found.setdefault(name, []).extend(needs)
        return found

    @cached_property
    def _wanted(self) -> Wanted:
        return Wanted(self._gone)

    def extract(self, note: Document) -> Iterator[Claim]:
        for name in sorted(self._wanted.those_in(note.text.lower().encode(errors="replace")) if self._gone else ()):
            mentions = re.finditer(rf"(?i)(?<![\w@/.-]){re.escape(name)}(?![\w/-]|\.(?!js\b)\w)", note.text)
            by_line = {
                line_start(note.text, m.start()): m for m in reversed(list(mentions)) if self._is_a_name(note, m)
            }
            yield from (Claim(note.path, mention.start(), mention[0], name) for mention in by_line.values())

    def _is_a_name(self, note: Document, mention: re.Match[str]) -> bool:
        """A plain word must be written as a name, or stand beside another dependency."""
        text, start = note.text, mention.start()
        if "http" in text[mention.end() : mention.end() + 40]:  # It is further reading.
            return False
        if not mention[0].isalpha() or note.outline.in_code(start) or mention[0][1:] != mention[0][1:].lower():
            return True
        before = text[line_start(text, start) : start][-80:]
        if (mention[0].istitle() or _INTRODUCED.search(before)) and _ENDS_A_NAME.match(text, mention.end()):
            return True
        if mention[0].istitle() and not _STARTS_A_SENTENCE.search(before):
            return True
        line = text[max(line_start(text, start), start - 80) : min(line_end(text, start), start + 80)]
        return text.endswith("**", 0, start) or any(word in self.today for word in words(line) if word not in RUNTIMES)

    def _needs(self, claim: Claim, tree: Tree) -> list[Need]:
        manifests = sorted({need.manifest for need in self._gone[claim.subject]})
        return self.needs_of(key_of(claim.subject), tree, manifests)

    def failing(self, claims: list[Claim]) -> list[Claim]:
        files = self.facts.files_with({claim.subject for claim in claims})
        unused = {name for name, some in files.items() if self._is_hardly_named(name, some)}
        return [claim for claim in claims if claim.subject in unused]

    def _is_hardly_named(self, name: str, files: list[str]) -> bool:
        """Nor in any manifest: it may have moved, or be a package of this very repository."""
        naming = (path for path in files if Wanted([name]).take(path, self.facts.now.data(path).lower()))
        named = list(islice(naming, _FEW_LEFTOVERS + 1))
        return len(named) <= _FEW_LEFTOVERS and not any(is_manifest(path) or _INSTALLS.search(path) for path in named)

    def holds(self, claim: Claim, tree: Tree) -> bool:
        return bool(self._needs(claim, tree))

    def explain(self, claim: Claim, before: Tree, after: Tree) -> Verdict | None:
        """Not if it became a folder of the project, or the word is in use for something else."""
        if any(claim.subject in paths.name(path).lower() for path in self.facts.workspace.snapshot.paths):
            return None
        return Verdict(f"the dependency {quote(claim.text)} was removed from {self._needs(claim, before)[0].manifest}")
