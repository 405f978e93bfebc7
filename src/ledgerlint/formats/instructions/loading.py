"""`not-loaded` and `always-loaded`: a file that an agent does not load when its author meant it to."""

from collections.abc import Iterator

from ledgerlint.agents.files import agent_files, agents_in_use
from ledgerlint.agents.loading import loading
from ledgerlint.agents.places import AgentFile, is_miscased
from ledgerlint.agents.table import CLAUDE, COPILOT, SHARED
from ledgerlint.agents.triggers import ALWAYS, trigger_of
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import Reads, ledger_rule
from ledgerlint.markdown.text import pattern, wording
from ledgerlint.model import WARNING, Fault, first_few, quote
from ledgerlint.repo import paths

_NAMED = 3
_POINTS_DOWN = pattern(r"(?i)[\w*]/AGENTS\.md|(?:nested|own|local|nearest|closest|each|every)\b[^.\n]{0,40}AGENTS\.md")
"""Words that send an agent to the files further down."""
_SHIPPED = pattern(r"(?:^|/)(?:assets|resources|static|public|dist|presets|defaults)/")
"""An `AGENTS.md` in such a folder is usually for the project's users, and no agent is meant to load it here."""
_FEW_WORDS = 60
"""A file that names another and is no longer than this only points to it."""


@ledger_rule("not-loaded", WARNING, Reads.TREE)
def not_loaded(ledger: Ledger) -> Iterator[Fault]:
    yield from _header_flaws(ledger, always=False)
    yield from _wrong_suffixes(ledger)
    yield from _wrong_files(ledger)
    yield from _hidden_siblings(ledger)
    yield from _hidden_below(ledger)


@ledger_rule("always-loaded", WARNING)
def always_loaded(ledger: Ledger) -> Iterator[Fault]:
    return _header_flaws(ledger, always=True)


def _checked(ledger: Ledger, any_scope: bool = False) -> Iterator[tuple[AgentFile, str]]:
    """The files of the agents in use, each with the path of its text."""
    workspace, agents = ledger.workspace, agents_in_use(ledger.workspace)
    for file in agent_files(workspace):
        path = workspace.snapshot.target(file.path)
        is_in_scope = any_scope or workspace.run.scope.covers(path) or workspace.run.scope.covers(file.path)
        if is_in_scope and file.agent in agents and path in ledger.claimed and workspace.document(path).sound:
            yield file, path


def _header_flaws(ledger: Ledger, always: bool) -> Iterator[Fault]:
    for file, path in _checked(ledger):
        if file.rules and file.path.endswith(file.rules.suffix) and paths.stem(file.path).lower() != "readme":
            trigger = trigger_of(file.agent, ledger.document(path))
            if (flaw := trigger.flaw) and (trigger.when == ALWAYS) == always:
                yield flaw._replace(message=f"{file.agent.title} {flaw.message}", path=path, marks=())


def _wrong_suffixes(ledger: Ledger) -> Iterator[Fault]:
    """A file that another one names is read from there, and is no rule."""
    for file, path in _checked(ledger):
        name = paths.name(file.path)
        if not file.rules or name.endswith(file.rules.suffix) or paths.stem(name).lower() in ("readme", "rule"):
            continue
        if not any(name in ledger.document(other).text for other in ledger.claimed if other != path):
            message = f"{file.agent.title} ignores {name}, since the name does not end in `{file.rules.suffix}`"
            yield Fault(0, message, f"Rename it to {paths.stem(name)}{file.rules.suffix}.", path=path)


def _wrong_files(ledger: Ledger) -> Iterator[Fault]:
    snapshot = ledger.workspace.snapshot
    for path in filter(ledger.workspace.run.scope.covers, ledger.claimed):
        proper = f"{paths.stem(path).upper()}.md"
        if is_miscased(path) and proper not in snapshot:
            message = f"most agents look for {proper}, and miss {path} where letter case counts, as on Linux"
            yield Fault(0, message, f"Rename it to {proper} with `git mv`.", path=path)
        text = ledger.document(path).text.strip()
        is_a_name = text.endswith(paths.NOTES) and "\n" not in text
        if is_a_name and (paths.resolve(paths.parent(path), text) or "") in snapshot:
            message = (
                f"this file is only the name {quote(text)}, as git writes a symbolic link where it cannot make one"
            )
            yield Fault(0, message, f"Make it the line `@{text}`, which works on every system.", path=path)


def _hidden_below(ledger: Ledger) -> Iterator[Fault]:
    """A root `CLAUDE.md` hides every `AGENTS.md` further down. One finding stands for them all."""
    workspace, files = ledger.workspace, list(_checked(ledger, any_scope=True))
    top = next((path for file, path in files if file.agent is CLAUDE and not file.folder and not file.rules), None)
    covered = {file.folder for file, _ in files if file.agent is CLAUDE}
    below = (file.path for file, _ in files if paths.name(file.path) == SHARED and file.folder not in covered)
    hidden = [path for path in below if not _SHIPPED.search(path)]
    if top and hidden and any(map(workspace.run.scope.covers, (top, *hidden))):
        told = (ledger.document(file.path).text for file in loading(workspace, CLAUDE, "").files)
        if not any(_POINTS_DOWN.search(text) for text in told):
            message = f"{CLAUDE.title} never loads {first_few(hidden, _NAMED)}, since there is a CLAUDE.md at the root"
            hint = f"Put a CLAUDE.md with the line `@{SHARED}` beside each."
            yield Fault(0, message, hint, path=top, marks=tuple(hidden), movable=False)


def _hidden_siblings(ledger: Ledger) -> Iterator[Fault]:
    workspace = ledger.workspace
    own = ((file, path) for file, path in _checked(ledger, any_scope=True) if file.agent is CLAUDE and not file.rules)
    for folder, (file, path) in {file.folder: (file, path) for file, path in own}.items():
        sibling = paths.join(folder, SHARED)
        is_in_scope = any(map(workspace.run.scope.covers, (file.path, path, sibling)))
        if is_in_scope and sibling in workspace.snapshot and _is_hidden(ledger, folder, sibling):
            message = f"this file hides {SHARED} from {CLAUDE.title}, which reads that only where there is no CLAUDE.md"
            hint = f"Add the line `@{paths.relative(sibling, paths.parent(path))}`."
            if COPILOT in agents_in_use(workspace):
                hint = (
                    f"Make it a symbolic link to {SHARED}. With an import, {COPILOT.title} would send that file twice."
                )
            yield Fault(0, message, hint, path=path)


def _is_hidden(ledger: Ledger, folder: str, sibling: str) -> bool:
    """Not if Claude Code is told of it or is given most of its text, nor if it is shipped or only points back."""
    files = [file.path for file in loading(ledger.workspace, CLAUDE, folder).files]
    hidden = ledger.document(sibling).text
    if any(SHARED in ledger.document(path).text for path in files if paths.within(path, folder)):
        return False
    if _SHIPPED.search(sibling) or ("CLAUDE.md" in hidden and len(hidden.split()) <= _FEW_WORDS):
        return False
    given = {wording(line) for path in files for line in ledger.document(path).text.split("\n")}
    said = [wording(line) for line in hidden.split("\n") if not line.startswith("#")]
    return sum(len(line) for line in said if line not in given) * 2 > sum(map(len, said))
