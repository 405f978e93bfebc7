"""`broken-import`: an import that leads nowhere, loops or is too deep."""

from collections.abc import Iterator

from ledgerlint.agents.files import agent_files, agents_in_use, folders_of
from ledgerlint.agents.imports import LOADED, LOOP, MISSING, TOO_DEEP, Import, follow
from ledgerlint.agents.loading import loading
from ledgerlint.agents.table import Agent
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import Reads, ledger_rule
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.text import pattern
from ledgerlint.model import WARNING, Fault, quote
from ledgerlint.repo import paths

# People also write `@name` for a person, a decorator or an npm scope.
_PLAINLY_A_FILE = pattern(r"\.\.?/.*|.*\w\.(?:mdc?|markdown|txt|rst|json|ya?ml|toml)")
_NOT_SHARED = pattern(r"[{}<>$*…]|\.\.\.|path/to|\blocal\b|node_modules/")
_PUNCTUATION = ".,:;!?)"


def all_imports(workspace: Workspace) -> list[tuple[Agent, Import]]:
    found = []
    for agent in agents_in_use(workspace):
        if agent.imports is None:
            continue
        own = [file for file in agent_files(workspace) if file.agent is agent]
        starts = [file.path for file in own]
        if agent.or_else and not any(file.folder == "" and not file.rules for file in own):
            read = (f.path for at in folders_of(workspace, agent) for f in loading(workspace, agent, at).files)
            starts += [path for path in read if paths.name(path) in agent.or_else]
        for start in dict.fromkeys(map(workspace.snapshot.target, starts)):
            imports = follow(workspace, agent.imports, start, {start})
            loaded = {each.target for each in imports if each.outcome == LOADED}
            found += [(agent, each) for each in imports if each.outcome != TOO_DEEP or each.target not in loaded]
    return found


@ledger_rule("broken-import", WARNING, Reads.TREE)
def broken_import(ledger: Ledger) -> Iterator[Fault]:
    workspace, reported = ledger.workspace, set[object]()
    for agent, found in workspace.once(all_imports):
        # Two files that import each other make one loop.
        place = frozenset((found.importer, found.target)) if found.outcome == LOOP else (found.importer, found.start)
        is_in_scope = any(map(workspace.run.scope.covers, (found.importer, found.target)))
        if is_in_scope and place not in reported and found.importer in ledger.claimed:
            for fault in _faults(workspace, agent, found):
                reported.add(place)
                end = found.start + len(found.typed)
                yield fault._replace(end=end, path=found.importer, marks=(found.typed,), movable=False)


def _faults(workspace: Workspace, agent: Agent, found: Import) -> Iterator[Fault]:
    assert agent.imports is not None
    named = f"the import of {quote(found.typed)}"
    if found.outcome == LOOP:
        yield Fault(found.start, f"{named} leads back to a file that imports this one", "Remove one of the imports.")
    elif found.outcome == TOO_DEEP:
        message = f"{agent.title} follows {agent.imports.hops} imports in a row, so {named} is not loaded"
        yield Fault(found.start, message, "Import it from a file nearer the top.")
    elif found.outcome == MISSING:
        faults = [] if _NOT_SHARED.search(found.typed) else list(_missing(workspace, agent, found))
        if agent.imports.says_if_missing and not faults and not workspace.may_exist_unlisted(found.target):
            message = f"{agent.title} takes {quote('@' + found.typed)} for an import, and sends an error in its place"
            faults = [Fault(found.start, message, "Put it in backticks.")]
        yield from faults


def _missing(workspace: Workspace, agent: Agent, found: Import) -> Iterator[Fault]:
    snapshot, document = workspace.snapshot, workspace.document(found.importer)
    typed, target = found.typed.rstrip(_PUNCTUATION), found.target.rstrip(_PUNCTUATION)
    from_root = paths.resolve("", typed)
    is_path = _PLAINLY_A_FILE.fullmatch(typed) or (agent.imports and agent.imports.from_root)
    if target in snapshot:
        message = f"{agent.title} takes the punctuation of {quote(found.typed)} for part of the path, and loads nothing"
        yield Fault(found.start, message, "Put a space after the path, or the path on a line of its own.")
    elif from_root is not None and from_root in snapshot:
        relative = paths.relative(from_root, document.folder).replace(" ", "\\ ")
        message = f"{agent.title} reads {quote(typed)} from this file's folder, and finds nothing there"
        fix = document.replace(found.start, found.start + len(typed), relative, safe=False)
        yield Fault(found.start, message, f"Write `@{relative}`.", fix)
    elif is_path and not workspace.may_exist_unlisted(target):
        yield Fault(found.start, f"the import of {quote(typed)} leads nowhere", "Correct the path, or remove it.")
