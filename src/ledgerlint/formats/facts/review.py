"""Merging one fact into another. All that it says moves over, unless the other has an exact copy."""

from textwrap import dedent

from ledgerlint.editing import escaping
from ledgerlint.editing.guard import lost_lines
from ledgerlint.editing.sections import says
from ledgerlint.formats.facts import fact_index
from ledgerlint.formats.facts.add_fact import STAMP, revised
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.similarity import exactly, may_disagree
from ledgerlint.markdown.text import gap_after, one_line, pattern, splice, unescape
from ledgerlint.model import Cut, Edit, Entry, Fix, Why

_NOT_A_MARK = pattern(r"""[^"'\[\],>|~-]""")
_DATES = ("created", "updated")
_LABELS = {"title": "Also known as", "source": "Also from", "key": "Earlier key"}


def merge(ledger: Ledger, entry: Entry, staying: Entry) -> Fix | None:
    """Tags join the target's, the title becomes an alias, and other header fields become lines below its text."""
    if may_disagree(entry.gist, staying.gist):
        return None
    fact, target = ledger.document(entry.path), ledger.document(staying.path)
    cuts: list[Cut] = []
    parts = [fact.body.strip(), *_index_words(ledger, fact, cuts), *_header_notes(fact, target, cuts)]
    cuts += [Cut(part, Why.COPY) for part in parts if says(target.body, part)]
    added = "\n\n".join(part for part in parts if not says(target.body, part))
    end = len(target.text)
    edits = [Edit(target.path, end, end, f"{gap_after(target.text)}{added}\n")] if added else []
    alias = fact.field("title") if fact.field("title") != target.field("title") else ""
    new = revised(target, fact.header.texts("tags"), alias, cuts)
    edits.append(Edit(target.path, 0, target.header.end, new.text[: new.header.end]))
    return Fix(tuple(edits), cuts=tuple(cuts))


def _index_words(ledger: Ledger, fact: Document, cuts: list[Cut]) -> list[str]:
    """What someone wrote in the fact's line of the index: another title, a hook, notes below it."""
    line, index = fact_index.line_of(ledger, fact.path), ledger.document(ledger.path(fact_index.FILE))
    if line is None:
        return []
    own_end = fact_index.own_end(index.text, line)
    said, below = index.text[line.link_span[0] : own_end], dedent(index.text[own_end : line.end]).strip()
    if exactly(unescape(said)) == exactly(unescape(fact_index.new_line(ledger, fact)[2:])):
        cuts.append(index.cut(line.start, own_end, Why.REGENERATED))
        return [below]
    hook_start = line.hook_start or line.link_span[1]
    title = "" if unescape(line.title) == fact.field("title") else f"{_LABELS['title']}: {line.title}"
    cuts.append(index.cut(line.start, hook_start, Why.REGENERATED))
    return [title, index.text[hook_start:own_end].strip(), below]


def _header_notes(fact: Document, target: Document, cuts: list[Cut]) -> list[str]:
    root = fact.header.root
    notes, taken = [], []
    cuts.append(Cut(fact.text[: root.start] + fact.text[root.end : fact.header.end], Why.LAYOUT))
    for key, value in root.pairs or ():
        name, typed = key.text or "", fact.text[value.start : value.end]
        taken.append((key.start, value.end, ""))
        said, marks = fact.field(name), _NOT_A_MARK.sub("", typed)
        if value.text is None or lost_lines([typed], [said, marks]):  # A list, or escapes that YAML has resolved.
            said = one_line(typed)
        theirs = target.header.get(name)
        is_same = theirs is not None and said in (target.field(name), one_line(target.text[theirs.start : theirs.end]))
        is_listed = said == fact.field("title") if name == "title" else name == "tags" and bool(value.items)
        cuts.append(Cut(f"{name}: {marks}", Why.LAYOUT))  # The key, and the quotes or brackets of its value.
        if value.empty or (name in _DATES and STAMP.fullmatch(said)):
            cuts.append(Cut(typed, Why.LAYOUT if value.empty else Why.REGENERATED))
        elif is_same:
            cuts.append(Cut(said, Why.COPY))
        elif not is_listed or (name == "tags" and "#" in typed):
            notes.append(escaping.prose(f"{_LABELS.get(name, name)}: {said}"))
    comments = splice(fact.text[: root.end], [(0, root.start, ""), *taken]).split("\n")
    return [*(escaping.prose(comment) for comment in comments if comment.strip()), *notes]
