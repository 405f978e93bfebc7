"""Claude Code's memory: a hand-written `MEMORY.md`, of which only the top is loaded, and a file a topic."""

from collections.abc import Iterable, Iterator, Mapping

from ledgerlint.ledger import Field, Format, Ledger, Role, folders_holding, markdown_in
from ledgerlint.model import ERROR, WARNING, Entry, Finding, Fix, plural, quote
from ledgerlint.parsing.document import Document
from ledgerlint.parsing.links import first_link, link
from ledgerlint.parsing.text import content_end, gap_after, line_end, lines, nfc, one_line
from ledgerlint.repo import paths
from ledgerlint.rules.links import destination
from ledgerlint.workspace import Workspace

_INDEX = "MEMORY.md"
_TYPES = ("user", "feedback", "project", "reference")
LOADED_UNITS = 25_000
"""UTF-16 code units, which is how JavaScript measures a string."""
_NEARLY_FULL = 0.9
_LONG_LINE = 200
_NAMED_ENTRIES = 5


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def _index_entries(document: Document) -> list[Entry]:
    entries = []
    for block in document.outline.blocks:
        if block.kind == "Item":
            end = content_end(document.text, block.start, block.end)
            said = document.text[block.start : end].strip()[2:]
            found = first_link(said) if said.startswith("[") else None
            entries.append(
                Entry(
                    document.path,
                    block.start,
                    end,
                    found[0] if found else said,
                    "",
                    key=found[1] if found else "",
                )
            )
    return entries


def _load(ledger: Ledger, document: Document) -> float:
    """How much of what is loaded the file takes up."""
    text = document.text.rstrip()
    return max((text.count("\n") + 1) / ledger.caps["claude-memory"], _units(text) / LOADED_UNITS)


def _line_cap(ledger: Ledger, document: Document) -> Iterator[Finding]:
    cap, load = ledger.caps["claude-memory"], _load(ledger, document)
    limits = f"{cap} lines or {LOADED_UNITS:,} characters"
    hint = "Move details into topic files, and keep one short line for each."
    if load > 1:
        cut, units = 0, 0
        for number, (cut, line) in enumerate(lines(document.text), 1):  # noqa: B007
            units += _units(line) + 1
            if number > cap or units - 1 > LOADED_UNITS:
                break
        dropped = [entry.title for entry in _index_entries(document) if entry.end > cut]
        names = ", ".join(map(quote, dropped[:_NAMED_ENTRIES])) + " and more" * (len(dropped) > _NAMED_ENTRIES)
        what = f"{plural(len(dropped), 'entry', 'entries')}: {names}" if dropped else "the rest"
        yield document.finding("line-cap", ERROR, cut, f"only {limits} are loaded, which drops {what}", hint, mark="")
    elif load >= _NEARLY_FULL:
        yield document.finding(
            "line-cap", WARNING, 0, f"the file is at {load:.0%} of the {limits} that are loaded", hint
        )


def _long_lines(ledger: Ledger, document: Document) -> Iterator[Finding]:
    for entry in _index_entries(document):
        length = line_end(document.text, entry.start) - entry.start
        if entry.key and length > _LONG_LINE:
            hint = "Keep it to about 150, and put the rest in the topic."
            yield document.finding("entry-shape", WARNING, entry.start, f"this line has {length} characters", hint)


def _unlisted(ledger: Ledger, index: Document) -> Iterator[Finding]:
    linked = {destination(ledger, index, found) for found in index.outline.links}
    text = nfc(index.text)
    for topic in ledger.documents("topic"):
        if topic.path in linked or nfc(topic.name) in text or f"[[{paths.stem(topic.path)}]]" in text:
            continue
        name, hook = topic.field("name") or paths.stem(topic.path), one_line(topic.field("description"))
        line = ledger.workspace.redact(f"- {link(name, topic.name)} — {hook}", topic.path) + "\n"
        in_list = any(entry.end >= len(index.text.rstrip()) for entry in _index_entries(index))
        grown = index.text + gap_after(index.text)[in_list:] + line
        fits = hook and _load(ledger, Document(index.path, grown)) <= 1
        fix = Fix((index.rewrite(grown),)) if fits else None
        message = f"no line leads to {topic.name}, so it will not be recalled"
        yield index.finding("index-drift", WARNING, 0, message, "Add a line for it.", fix, topic.name)


def _listed_hook(ledger: Ledger, topic: Document) -> str | None:
    index = ledger.document(ledger.path(_INDEX))
    said = (index.text[e.start : e.end].partition(f"({topic.name})")[2] for e in _index_entries(index))
    return next(filter(None, (one_line(text).lstrip("—–-: ") for text in said)), None)


_TOPIC = Role(
    "topic",
    fields=(
        Field("name", derive=lambda _, topic: paths.stem(topic.path)),
        Field("description", derive=_listed_hook, guess=lambda _, topic: paths.stem(topic.path)),
        Field("type", choices=_TYPES, also_at="metadata.type", guess=lambda *_: "project"),
    ),
)


def _is_topic(document: Document) -> bool:
    return (document.header.text("type") or document.header.text("metadata.type")).lower() in _TYPES


class ClaudeMemory(Format):
    kind = "claude-memory"
    home = "MEMORY.md"
    start_in = ".claude/memory"

    def roots(self, workspace: Workspace) -> Iterable[str]:
        return folders_holding(workspace, _INDEX)

    def roles(self, workspace: Workspace, root: str) -> Mapping[str, Role]:
        index = paths.join(root, _INDEX)
        if index not in workspace.snapshot:
            return {}
        others = [path for path in markdown_in(workspace, root, deep=False) if path != index]
        # Many projects have a MEMORY.md of their own, among files that are no topics.
        named = root in workspace.settings.paths.get(self.kind, ()) or (workspace.git is None and not root)
        dedicated = "memory" in (paths.name(root) or workspace.name).lower() and (root or workspace.git is None)
        topics = [path for path in others if dedicated or _is_topic(workspace.document(path))]
        if not (topics or named or dedicated or "agent-memory" in root):
            return {}
        checks = (_line_cap, _long_lines, _unlisted)
        role = Role("index", checks=checks, entries=_index_entries, cap=workspace.settings.caps["claude-memory"])
        return {index: role, **{path: _TOPIC for path in topics if paths.name(path) != "README.md"}}

    def start(self, workspace: Workspace, root: str) -> Mapping[str, str]:
        return {paths.join(root, _INDEX): "# Memory\n"}
