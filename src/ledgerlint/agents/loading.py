"""What an agent loads when it works in one place: the files in order, and what its caps cut from them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ledgerlint.agents.files import skills_in, why_skipped, works_in
from ledgerlint.agents.imports import LOADED, follow
from ledgerlint.agents.own_settings import names_in, value_of
from ledgerlint.agents.table import CHARACTERS, CLAUDE, Agent, Cap, Setting
from ledgerlint.agents.triggers import ALWAYS, BY_PATH, NEVER, ON_REQUEST, Trigger, trigger_of
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import pattern
from ledgerlint.repo import paths
from ledgerlint.repo.file_patterns import glob_covers, glob_matches

_ASCII_A_TOKEN = 4
_COMMENT = pattern(r"(?ms)^ {0,3}<!--(?:(?!<!--).)*?-->\n?")


class CutOff(NamedTuple):
    offset: int
    line: int
    end_line: int
    amount: int
    headings: tuple[str, ...]


class LoadedFile(NamedTuple):
    path: str
    why: str
    size: int
    """In bytes."""
    amount: int
    """In the unit of the agent's cap."""
    tokens: int
    """An estimate, for the part that is loaded."""
    cut: CutOff | None


class AgentLoad(NamedTuple):
    agent: str
    title: str
    unit: str | None
    cap_in_all: int | None
    cap_each: int | None
    files: list[LoadedFile]
    later: list[LoadedFile]
    """Rules and skills that it loads only on request, or for other files."""

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def tokens(self) -> int:
        return sum(file.tokens for file in self.files)

    @property
    def cap_in_words(self) -> str:
        caps = ((self.cap_each, "a file"), (self.cap_in_all, "in all"))
        return ", ".join(f"{cap:,} {self.unit} {scope}" for cap, scope in caps if cap)


def loading(workspace: Workspace, agent: Agent, start: str, opened: str = "", skills: bool = False) -> AgentLoad:
    """`start` is the folder that the agent starts in, and `opened` a file that it then works on.

    No cap cuts a skill, so those are listed only if asked for.
    """
    now, later, seen = {}, {}, set[str]()
    excluded = _setting(workspace, agent, agent.excluded_files, start)
    for path, why, is_now in _in_order(workspace, agent, start, opened, skills):
        if any(glob_matches(glob, path) for glob in excluded):
            continue
        target = workspace.snapshot.target(path)
        if not is_now:
            later[path] = why
        elif target not in seen:
            seen.add(target)
            now[path] = why
            if agent.imports and not _is_borrowed(agent, path):
                imports = follow(workspace, agent.imports, target, seen)
                now |= {each.target: f"imported by {each.importer}" for each in imports if each.outcome == LOADED}
    cap = _cap_of(workspace, agent)
    files = list(_measured(workspace, agent, cap, now))
    alone = list(_measured(workspace, agent, cap._replace(in_all=0), later))
    return AgentLoad(agent.name, agent.title, cap.unit or None, cap.in_all or None, cap.each or None, files, alone)


def _in_order(
    workspace: Workspace, agent: Agent, start: str, opened: str, skills: bool
) -> Iterator[tuple[str, str, bool]]:
    """Each file, why it is loaded, and whether that is at once."""
    snapshot = workspace.snapshot

    def present(folder: str, names: Sequence[str]) -> list[str]:
        spellings = (each for name in names for each in dict.fromkeys((name, name.lower() if agent.any_case else name)))
        return [path for name in spellings if (path := paths.join(folder, name)) in snapshot]

    above = list(dict.fromkeys([*reversed(list(paths.ancestors(start))), start]))
    below = [] if agent.stops_at_start else [f for f in reversed(list(paths.ancestors(opened))) if f not in above]
    names = [*agent.files, *agent.also_reads, *_setting(workspace, agent, agent.more_files, start)]
    may_fall_back = not any(present(folder, agent.files) for folder in above)
    for folder in (folder for folder in (*above, *below) if works_in(agent, snapshot, folder)):
        found = present(folder, [*names, *(agent.only_below_start if folder in below else ())])
        found = found or present(folder, agent.or_else if may_fall_back else ())
        yield from ((path, ALWAYS, True) for path in (found[:1] if agent.one_a_folder else found))
        for rules in agent.rules:
            for path in snapshot.under(snapshot.linked_folder(paths.join(folder, rules.name))):
                if path.endswith(rules.suffix) and not any(f"/{each}/" in f"/{path}" for each in agent.prompts):
                    trigger = trigger_of(agent, workspace.document(path))
                    if trigger.when != NEVER:
                        yield path, *_rule(agent, trigger, paths.below(opened, folder))
        if not skills or not (agent.skills_from_above or folder == start):
            continue
        for name in (*agent.skills, *agent.also_skills):
            linked = snapshot.linked_folder(paths.join(folder, name))
            listed = (path for path in skills_in(workspace, linked) if not why_skipped(workspace, agent, linked, path))
            yield from ((path, ON_REQUEST, False) for path in listed)


def _is_borrowed(agent: Agent, path: str) -> bool:
    return any(rules.is_borrowed and f"/{rules.name}/" in f"/{path}" for rules in agent.rules)


def _rule(agent: Agent, trigger: Trigger, opened: str) -> tuple[str, bool]:
    if trigger.when != BY_PATH:
        return trigger.when, trigger.when == ALWAYS
    globs = [glob.text for glob in trigger.globs]
    matching = [glob for glob in globs if opened and (_as_gitignore if agent is CLAUDE else _as_glob)(glob, opened)]
    return f"for {', '.join(matching or globs)}", bool(matching)


def _as_glob(glob: str, path: str) -> bool:
    return not glob.startswith("/") and glob_matches(glob if "/" in glob else f"**/{glob}", path)


def _as_gitignore(glob: str, path: str) -> bool:
    """A folder covers its files, letter case does not count, and `./` matches nothing."""
    return not glob.startswith("./") and glob_covers(glob.lower(), path.lower())


def _setting(workspace: Workspace, agent: Agent, setting: Setting, start: str) -> list[str]:
    return names_in(workspace.snapshot, setting, start if agent.needs_root else "")


def _cap_of(workspace: Workspace, agent: Agent) -> Cap:
    value = value_of(workspace.snapshot, agent.cap.setting)
    return agent.cap._replace(in_all=value) if isinstance(value, int) and value > 0 else agent.cap


def _measured(workspace: Workspace, agent: Agent, cap: Cap, files: Mapping[str, str]) -> Iterator[LoadedFile]:
    encoding, width = ("utf-16-le", 2) if cap.unit == CHARACTERS else ("utf-8", 1)
    spent = 0
    for path, why in files.items():
        document, cut = workspace.document(path), None
        text = document.text
        data = (text.rstrip() if cap.unit == CHARACTERS else text).encode(encoding, "replace")
        amount = len(data) // width
        limits = [cap.each] if cap.each and paths.name(path) not in agent.also_reads else []
        room = min([amount, *limits, *([cap.in_all - spent] if cap.in_all else [])])
        spent += room
        if room < amount:
            tail = int(room * cap.tail)
            start, end = (len(data[: at * width].decode(encoding, "ignore")) for at in (room - tail, amount - tail))
            text, cut = text[:start] + text[end:], _cut_off(document, start, end, amount - room)
        tokens = _tokens(_COMMENT.sub("", text) if agent.drops_comments and "<!--" in text else text)
        yield LoadedFile(path, why, document.size, amount, tokens, cut)


def _cut_off(document: Document, start: int, end: int, amount: int) -> CutOff:
    headings = tuple(heading.text for heading in document.outline.headings if start <= heading.start < end)
    return CutOff(start, document.position(start)[0], document.position(end - 1)[0], amount, headings)


def _tokens(text: str) -> int:
    """Four characters of ASCII make about one token, and so does any other character."""
    plain = len(text.encode("ascii", "ignore"))
    return round(plain / _ASCII_A_TOKEN) + len(text) - plain
