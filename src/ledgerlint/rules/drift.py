"""`index-drift`, `index-loss` and `log-drift`, for every generated file."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ledgerlint.editing.guard import lost_lines
from ledgerlint.generated.indexes.index import Index, Loss, swallowed
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import Reads, ledger_rule
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import first_link, split_target
from ledgerlint.markdown.text import lines, one_line
from ledgerlint.model import ERROR, WARNING, Fault, Finding, Fix, Stage, Why, first_few, quote
from ledgerlint.repo import paths

_NAMED = 3
_REMEDY = "Nothing was written. Run `ledgerlint migrate`, which moves this text to where it is kept."
_BY_HAND = "Nothing was written. Move those words out of the table, to a line of their own."


@ledger_rule("index-loss", ERROR)
def index_loss(ledger: Ledger) -> Iterator[Fault]:
    for index, losses in ledger.once(_planned):
        remedy = _REMEDY if index.losses else _BY_HAND
        for loss in losses:
            yield Fault(loss.offset, loss.message, remedy, path=index.path, marks=(loss.mark,), kind=loss.category)


@ledger_rule("index-drift", ERROR)
def index_drift(ledger: Ledger) -> Iterator[Fault]:
    for index in (index for index, losses in ledger.once(_planned) if not losses):
        document = ledger.document(index.path)
        stuck = index.stuck
        if index.text != document.text and index.text.startswith(document.text) and document.ends_open:
            stuck = swallowed(len(document.text.rstrip("\n")))
        elif index.text != document.text and document.header.problem and document.header.problem.kind == "fence":
            stuck = Fault(0, "the index is out of date, and its header has no clear end", "Mend the header first.")
        elif index.text != document.text:
            yield _drift(ledger, document, index)
        if stuck:
            yield stuck._replace(path=index.path)


@ledger_rule("broken-row", WARNING)
def broken_row(ledger: Ledger) -> Iterable[Fault]:
    return [fault for index, _ in ledger.once(_planned) for fault in index.broken_rows]


@ledger_rule("log-drift", WARNING, Reads.BASE, Reads.HISTORY)
def log_drift(ledger: Ledger) -> Iterable[Fault | Finding]:
    return () if ledger.workspace.run.is_past else ledger.format.logs(ledger)


def _planned(ledger: Ledger) -> list[tuple[Index, tuple[Loss, ...]]]:
    """Each index that can be generated, with the hand-written text that doing so would lose."""
    return [
        (index, index.losses or _unmeant_losses(ledger.document(index.path), index))
        for index in ledger.format.indexes(ledger)
        if ledger.document(index.path).sound and ledger.generates(index.path)
    ]


def _unmeant_losses(document: Document, index: Index) -> tuple[Loss, ...]:
    """What the guard would stop, and the generator did not foresee."""
    lost = lost_lines([document.text], [index.text], index.cuts) if index.text != document.text else []
    return tuple(
        Loss("grouping", document.text.find(line), f"regenerating would drop words from {quote(line)}", line)
        for line in lost[:_NAMED]
    )


def _drift(ledger: Ledger, document: Document, index: Index) -> Fault:
    have, want = Counter(document.text.split("\n")), Counter(index.text.split("\n"))
    missing, extra = [line for line in want - have if line], [line for line in have - want if line]
    if not document.exists:
        message = "the index is missing"
    elif missing or extra:
        names = list(dict.fromkeys(link[1] for link in map(first_link, missing + extra) if link))
        about = f" for {first_few(list(map(quote, names)), _NAMED)}" if names else ""
        message = f"the index is out of date{about}"
    else:
        message = "the index is out of order"
    differing = (
        offset
        for (offset, line), wanted in zip(lines(document.text), index.text.split("\n"), strict=False)
        if line != wanted
    )
    offset = next(differing, document.text.rstrip("\n").rfind("\n") + 1)
    cuts = tuple(cut._replace(path=index.path) if cut.why is Why.REPLACED else cut for cut in index.cuts)
    fix = Fix((document.rewrite(index.text),), stage=Stage.GENERATE, cuts=cuts)
    typed = [quote(cut.text) for cut in cuts if cut.why is Why.REPLACED]
    detail = f"; regenerating replaces {', '.join(typed[:_NAMED])}" if typed else ""
    for target in (link[1] for link in map(first_link, extra) if link):
        if ledger.workspace.is_unstaged_draft(path := paths.join(document.folder, split_target(target)[0])):
            ledger.workspace.note(f"{path} is listed but not staged. If it belongs in this commit, `git add` it first.")
    marks = [f"{sign}{one_line(line)}" for sign, some in (("+", missing), ("-", extra)) for line in some]
    return Fault(offset, message + detail, fix=fix, path=index.path, marks=tuple(marks) or ("",))
