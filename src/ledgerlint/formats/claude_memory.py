"""Claude Code's memory: a hand-written `MEMORY.md`, of which only the top is loaded, and a file a topic."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping

from ledgerlint.editing.sections import index_additions
from ledgerlint.ledger.format import Format, Load
from ledgerlint.ledger.ledger import Ledger, folders_holding, markdown_in
from ledgerlint.ledger.roles import Field, Role
from ledgerlint.ledger.rule import Reads, file_rule
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.links import first_link, link
from ledgerlint.markdown.plain import shorten
from ledgerlint.markdown.summary import describes, hooks, openings
from ledgerlint.markdown.text import content_end, line_end, line_start, nfc, one_line, pattern, splice
from ledgerlint.model import RATCHET, SILENT, WARNING, Edit, Entry, Fault, Fix, plural, quote
from ledgerlint.repo import paths
from ledgerlint.rules.links import destination
from ledgerlint.rules.shared import entry_shape_rule, line_cap_rule

_INDEX = "MEMORY.md"
_TYPES = ("user", "feedback", "project", "reference")
LOADED_UNITS = 25_000
"""UTF-16 code units, which is how JavaScript measures a string."""
_NEARLY_FULL = 0.9
_LONG_LINE = 200
_SHORTEST_HOOK = 30
_NAMED_ENTRIES = 5
_COMMENT = pattern(r"(?s)<!--.*?(?:(-->)(?:[ \t]*+\n)?|\Z)")


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def _index_entries(document: Document) -> list[Entry]:
    entries = []
    for block in document.outline.blocks:
        if block.kind == "Item":
            end = content_end(document.text, block.start, block.end)
            said = document.text[block.start : end].strip()[2:]
            found = first_link(said) if said.startswith("[") else None
            title, target = found[:2] if found else (said, "")
            entries.append(Entry(document.path, block.start, end, title, "", key=target))
    return entries


def _stripped(document: Document) -> list[tuple[int, int, str]]:
    """The edits that take out the header and the comments that stand as blocks, as Claude Code does to measure."""
    html = (block for block in document.outline.blocks if block.kind == "HtmlBlock")
    comments = (match for block in html for match in _COMMENT.finditer(document.text, block.start, block.end))
    return [(0, document.header.end, ""), *((*comment.span(), "") for comment in comments if comment[1])]


def _counted(document: Document) -> str:
    return splice(document.text, _stripped(document))


def _cut(ledger: Ledger, document: Document) -> int:
    """Where the first line starts that is not loaded whole."""
    text, stripped = document.text, _stripped(document)
    too_much = bisect_left(range(len(text)), True, key=lambda end: _load(ledger, splice(text[:end], stripped)) > 1)
    return line_start(text, too_much - 1)


def _load(ledger: Ledger, text: str) -> float:
    """How much of what is loaded some counted text takes up."""
    text = text.rstrip()
    return max((text.count("\n") + 1) / ledger.caps["claude-memory"], _units(text) / LOADED_UNITS)


@line_cap_rule
def _line_cap(ledger: Ledger, document: Document) -> Iterator[Fault]:
    cap, load = ledger.caps["claude-memory"], _load(ledger, _counted(document))
    limits = f"{cap} lines or {LOADED_UNITS:,} characters"
    hint = "Move details into topic files, and keep one short line for each."
    if load > 1:
        cut = _cut(ledger, document)
        dropped = [entry.title for entry in _index_entries(document) if entry.end > cut]
        names = ", ".join(map(quote, dropped[:_NAMED_ENTRIES])) + (" and more" if len(dropped) > _NAMED_ENTRIES else "")
        what = f"{plural(len(dropped), 'entry', 'entries')}: {names}" if dropped else "the rest"
        message = f"only {limits} are loaded, which drops {what}"
        fault = Fault(cut, message, hint, marks=("",))
    elif load >= _NEARLY_FULL:
        message = f"the file is at {load:.0%} of the {limits} that are loaded"
        fault = Fault(0, message, hint, severity=WARNING)
    else:
        return
    yield fault._replace(amount=round(load * LOADED_UNITS))


@entry_shape_rule
def _long_lines(ledger: Ledger, document: Document) -> Iterator[Fault]:
    for entry in _index_entries(document):
        length = line_end(document.text, entry.start) - entry.start
        if entry.key and length > _LONG_LINE:
            message, hint = f"this line has {length} characters", "Keep it to about 150, and put the rest in the topic."
            yield Fault(entry.start, message, hint, severity=WARNING, marks=(entry.key,), habit="long lines")


@file_rule("index-drift", WARNING, Reads.LEDGER)
def _unlisted(ledger: Ledger, index: Document) -> Iterator[Fault]:
    linked = {destination(ledger, index, found) for found in index.outline.links}
    text = nfc(index.text)
    topics = [
        topic
        for topic in ledger.documents("topic")
        if topic.path not in linked and nfc(topic.name) not in text and f"[[{paths.stem(topic.path)}]]" not in text
    ]
    if not topics:
        return
    # A fix must not bring the warning that the file is nearly full, nor push a line past the cut.
    counted = _counted(index) + "\n\n"
    was_roomy, listed = _load(ledger, counted) < _NEARLY_FULL, {}
    for topic in topics:
        line = _line_for(ledger, topic)
        load = _load(ledger, counted + line)
        if line and not index.ends_open and (load < _NEARLY_FULL if was_roomy else load <= 1):
            counted += line
            listed[topic] = _type_of(topic), line
    fix = Fix(tuple(Edit(index.path, *edit) for edit in index_additions(index, listed.values())))
    for topic in topics:
        message = f"no line leads to {topic.name}, so it will not be recalled"
        yield Fault(0, message, "Add a line for it.", fix if topic in listed else None, marks=(topic.name,))


def _line_for(ledger: Ledger, topic: Document) -> str:
    """A line that is short enough, or nothing."""
    name, hook = (
        ledger.workspace.secrets.redact(one_line(topic.field(key)), topic.path) for key in ("name", "description")
    )
    opening = f"- {link(name or paths.stem(topic.path), topic.name)} — "
    room = _LONG_LINE - len(opening)
    return f"{opening}{shorten(hook, room)}\n" if hook and room >= min(len(hook), _SHORTEST_HOOK) else ""


def _listed_hook(ledger: Ledger, topic: Document) -> str | None:
    hook = ledger.once(_hooks).get(topic.path, "")
    return hook if describes(hook, topic) else None


def _hooks(ledger: Ledger) -> dict[str, str]:
    return hooks(ledger.document(ledger.path(_INDEX)))


def _own_summary(ledger: Ledger, topic: Document) -> str | None:
    """A title is as short as a hook should be, so it comes before the first paragraph."""
    options = [ledger.workspace.secrets.redact(text, topic.path) for text in openings(topic)][::-1]
    return next((shorten(text, _LONG_LINE) for text in options if describes(text, topic)), None)


_TOPIC = Role(
    "topic",
    fields=(
        Field("name", derive=lambda _, topic: paths.stem(topic.path)),
        Field("description", derive=_listed_hook, guess=_own_summary),
        Field("type", choices=_TYPES, also_at="metadata.type", guess=lambda *_: "project"),
    ),
    no_header=RATCHET,
)
# Claude Code wrote topics with no headers at first, and still reads them. `migrate` adds the headers.
_PLAIN_TOPIC = _TOPIC._replace(no_header=SILENT)


def _type_of(document: Document) -> str:
    return (document.header.text("type") or document.header.text("metadata.type")).lower()


def _is_dedicated(workspace: Workspace, root: str) -> bool:
    """Many projects have a MEMORY.md among files that are no topics. In a folder named for memory, all are."""
    return "memory" in (paths.name(root) or workspace.name).lower() and (bool(root) or workspace.git is None)


def _is_in_claudes_place(workspace: Workspace, root: str) -> bool:
    """Where Claude Code itself keeps one: below `.claude`, for a subagent, or outside any repository."""
    is_own_folder = "/.claude/" in f"/{root}/" and _is_dedicated(workspace, root)
    return is_own_folder or "/.claude/agent-memory" in f"/{root}" or (workspace.git is None and not root)


class ClaudeMemory(Format):
    kind = "claude-memory"
    home = "MEMORY.md"
    start_in = ".claude/memory"
    merged = (f"**/.claude/**/{_INDEX}",)
    entry_kinds = ("topic",)

    def roots(self, workspace: Workspace) -> Iterable[str]:
        return folders_holding(workspace, _INDEX)

    def roles(self, workspace: Workspace, root: str) -> Mapping[str, Role]:
        index = paths.join(root, _INDEX)
        if index not in workspace.snapshot:
            return {}
        others = [path for path in markdown_in(workspace, root, deep=False) if path != index]
        typed = [path for path in others if _type_of(workspace.document(path)) in _TYPES]
        if _is_dedicated(workspace, root):
            topics, is_indexed = others, not hooks(workspace.document(index)).keys().isdisjoint(others)
        else:
            topics, is_indexed = typed, False
        if not (typed or is_indexed or workspace.is_declared(self.kind, root) or _is_in_claudes_place(workspace, root)):
            return {}
        checks = (_line_cap, _long_lines, _unlisted)
        role = Role("index", checks=checks, entries=_index_entries, cap=workspace.settings.caps["claude-memory"])
        topic = _TOPIC if typed else _PLAIN_TOPIC
        return {index: role, **{path: topic for path in topics if paths.name(path) != "README.md"}}

    def look_alikes(self, workspace: Workspace, root: str) -> Iterable[str]:
        files = markdown_in(workspace, root, deep=False) if _is_dedicated(workspace, root) else []
        return [path for path in files if paths.name(path) != "README.md"]

    def start(self, workspace: Workspace, root: str) -> Mapping[str, str]:
        return {paths.join(root, _INDEX): "# Memory\n"}

    def loads(self, ledger: Ledger, document: Document) -> Iterable[Load]:
        return [Load(_units(_counted(document).rstrip()), LOADED_UNITS, "characters")]
