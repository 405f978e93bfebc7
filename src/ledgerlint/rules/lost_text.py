"""`elided-text` and `emptied-note`: a change that loses text, as when an agent overwrites what it meant to extend."""

from collections import Counter
from collections.abc import Iterator

from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import Reads, file_rule
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import without_targets
from ledgerlint.markdown.text import lines, pattern, wording, words
from ledgerlint.model import ERROR, WARNING, Fault, plural
from ledgerlint.repo import paths

_LONGEST_NOTE = 160
_LARGE = 2000
"""Characters, or about 300 words."""
_LITTLE = 0.25
_PART = r"(?:file|doc(?:ument)?|content|text|section|entr(?:y|ie)|line|body|item|note|row|table|code|list|topic)s?"
_REST = r"(?:rest|remainder|remaining|existing|previous|original|other|earlier|prior|everything else|all other)"
_STAYS = (
    r"(?:unchanged|unmodified|untouched|omitted|elided|truncated|preserved|not shown|(?:the )?same"
    r"|as before|as above|as is|(?:go(?:es)? )?here)"
)
_VERB = r"(?: (?:is|are|remains?|stays?|left|kept))*"
_TAIL = r"(?: (?:for brevity|for length|from (?:here|before)|as before|as above|below|above|here))?"
_SENTENCE = (
    rf"(?:keep )?(?:the )?(?:{_REST}(?: \d+)?(?: of)?(?: the| this)?(?: (?:\w+ )?{_PART})?|(?:\d+ )?(?:more )?{_PART})"
    rf"(?: below| above)?{_VERB} {_STAYS}{_TAIL}"
)
_NOTE = pattern(_SENTENCE)
# In brackets or between ellipses, fewer words are enough.
_SET_OFF_NOTE = pattern(
    rf"{_SENTENCE}|(?:unchanged|omitted|elided|truncated|snip|same as before|no changes){_TAIL}"
    rf"|(?:keep )?(?:the )?{_REST}(?: of)?(?: the| this)? {_PART}"
    rf"|{_REST}(?: \w+){{1,5}} (?:unchanged|omitted){_TAIL}"
)
_SET_OFF = pattern(r"\[[^\[\]]++\](?![(:\[])|\([^()]++\)|<!--.*?-->|(?:\.\.\.|…).++|.+?(?:\.\.\.|…)")


@file_rule("elided-text", ERROR, Reads.BASE)
def elided_text(ledger: Ledger, document: Document) -> Iterator[Fault]:
    """A note such as "rest unchanged" stands where the content was."""
    before = ledger.workspace.in_base(document.path)
    if before is None or not before.text:
        return
    old_lines, new_lines = set(before.text.split("\n")), set(document.text.split("\n"))
    if not any(line.strip() for line in old_lines - new_lines):
        return
    for offset, line in lines(document.text, document.header.end):
        if line in old_lines or all(document.outline.in_code(offset + at) for at in _notes_in(line)):
            continue
        lost = (Counter(words(before.body)) - Counter(words(document.body))).total()
        if lost:
            message = f"this note stands in for content, and the change drops {plural(lost, 'word')}"
            hint = "Put the content back; `git diff` shows what it was."
            yield Fault(offset, message, hint)


def _notes_in(line: str) -> Iterator[int]:
    if not 0 < len(line) <= _LONGEST_NOTE:
        return
    if _NOTE.fullmatch(wording(line)):
        yield len(line) // 2
    for part in _SET_OFF.finditer(line):
        said = wording(part[0])
        # A lone word in brackets is a note only on a line of its own: "port 80 (unchanged)" is content.
        if _SET_OFF_NOTE.fullmatch(said) and (" " in said or said == wording(line)):
            yield sum(part.span()) // 2


@file_rule("emptied-note", WARNING, Reads.BASE)
def emptied_note(ledger: Ledger, document: Document) -> Iterator[Fault]:
    role, before = ledger.roles[document.path], ledger.workspace.in_base(document.path)
    if before is None or role.generated or role.rewritten or len(before.body) < _LARGE:
        return
    size, left = len(before.body), len(document.body)
    if left < size * _LITTLE:
        moved = ledger.once(_changed_lines) - set(_lines(document))
        left += sum(len(line) + 1 for line in before.body.split("\n") if without_targets(line) in moved)
    if left < size * _LITTLE:
        message = f"the change removes {1 - left / size:.0%} of this note, and no other file takes the text in"
        hint = "If that was not meant, put it back; `git diff` shows what it was."
        yield Fault(0, message, hint)


def _changed_lines(ledger: Ledger) -> set[str]:
    """The lines of every Markdown file that the change touches. Splitting a note moves its text into those."""
    workspace = ledger.workspace
    changed = (path for path in workspace.run.bases[0].before if path.endswith(paths.MARKDOWN))
    return {line for path in changed for line in _lines(workspace.document(path)) if line.strip()}


def _lines(document: Document) -> list[str]:
    return without_targets(document.text).split("\n")
