"""The value of a named constant or key, as in "`MAX_LINES` is 600"."""

import re
from collections.abc import Iterator

from ledgerlint.claims.facts import Tree
from ledgerlint.claims.kind import Claim, Kind, Verdict
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import line_start, occurrences, pattern
from ledgerlint.model import quote
from ledgerlint.source.files import is_product, kind_of
from ledgerlint.source.words import is_distinctive

_NUMBER = r"\d++(?>[_,]\d{3})*+(?>\.\d++)?+"
_SAID = pattern(
    rf"""(?x)
    (?: \s?[=:]\s?                                   # `LIMIT = 600`
      | `[*\s]*+ (?: [(|:=—–-] | is\b | of\b | defaults\sto\b | ,(?=\sdefault) )    # `LIMIT` is 600, `LIMIT` (600)
        \s*+ (?: (?:defaults?(?:\sto)?|currently|now):?\s*+ )? [*]*+
      | `[*\s]*+ (?: \|[^|\n]*+ ){{1,2}}? \|\s*+ (?=\S++\s*+\|) )    # A later cell of its row.
    (?: [`"']*+ (?P<number>{_NUMBER}) (?![\d/x×*-]|\.\d|\s[*×])  |  [`"']++ (?P<text>[\w./:@-]{{2,60}}) [`"'] )
    """
)
_ADVICE = pattern(r"(?i)\b(?:set|sets|setting|use|with|pass|try|if|when|unless|export|override)\b[^.;|]{0,40}$")
_ASSIGNED = pattern(
    rf"""(?mx)
    ["']? (?: \s*+:[\w\s\[\]<>|&'.]+? | \s[\w.]++ )?    # A type.
    \s*+ (?: := | => | [=:] | \|\| | \?\? | (?<=["']), (?=[^,()]++\)) )    # Also a default for the environment.
    \s*+ (?: ({_NUMBER})[LlFfu]? | ["']([^"'\n]*+)["'] | ([Tt]rue|[Ff]alse) )
    [ \t\r]*+ (?: [;,)}}\#] | // | as\b | \.freeze | $ )                  # No more of an expression follows.
"""
)
_NOT_CODE = pattern(r"^\s*+(?:#|//|\*)|[\w-]$")
"""What stands before a name that is in a comment, or is the end of a longer one."""
_MOST_FILES = 40


class Values(Kind):
    rule = "stale-value"
    _files: dict[str, list[str]]
    """For each name, the files that assign it today."""

    def depends_on(self, path: str) -> bool:
        return bool(kind_of(path))

    def extract(self, note: Document) -> Iterator[Claim]:
        text = note.text
        for name in self.names_in(note):
            said = _SAID.match(text, name.end)
            if not said or not is_distinctive(name.text):
                continue
            if not _ADVICE.search(text, max(line_start(text, name.start), name.start - 60), name.start):
                group = said.lastgroup or ""
                yield Claim(note.path, said.start(group), said[group], name.text, _plain(said[group]))

    def failing(self, claims: list[Claim]) -> list[Claim]:
        self._files, base = {}, self.facts.base
        if not self.facts.has_history:  # Searching the code is slow, and only a changed file can have lost the value.
            changed = [path for path in self.facts.workspace.pending.before if is_product(path)]
            claims = [c for c in claims if any(c.value in base.read(path, _assigned, c.subject) for path in changed)]
        for name, files in self.facts.files_with({claim.subject for claim in claims}).items():
            self._files[name] = [path for path in files[:_MOST_FILES] if self.facts.now.read(path, _assigned, name)]
        return super().failing([claim for claim in claims if self._files[claim.subject]])

    def _values(self, claim: Claim, tree: Tree) -> dict[str, str]:
        """Each with the file that gives it."""
        files = self._files[claim.subject]
        return {value: path for path in files for value in tree.read(path, _assigned, claim.subject)}

    def holds(self, claim: Claim, tree: Tree) -> bool:
        return claim.value in self._values(claim, tree)

    def explain(self, claim: Claim, before: Tree, after: Tree) -> Verdict | None:
        """A key with several values is data, and the note may speak of any."""
        now = self._values(claim, self.facts.now)
        if len(now) > 1 or len(self._values(claim, before)) > 1:
            return None
        ((value, path),) = now.items()
        message = f"{quote(claim.subject)} is now {quote(value)} in {path}: it was changed from {quote(claim.text)}"
        return Verdict(message, value.title() if claim.text in ("True", "False") else value)


def _assigned(path: str, text: str, name: str) -> list[str]:
    places = (
        at for at in occurrences(text, name) if not _NOT_CODE.search(text[max(0, at - 80) : at].rpartition("\n")[2])
    )
    found = (_ASSIGNED.match(text, at + len(name)) for at in places)
    return [_plain(match[1] or match[2] or match[3] or "") for match in found if match]


def _plain(value: str) -> str:
    if value in ("True", "False"):
        return value.lower()
    return value.replace("_", "").replace(",", "").removesuffix(".0") if re.fullmatch(_NUMBER, value) else value
