"""`load-cap`: text that an agent cuts off without a word."""

from collections.abc import Iterator

from ledgerlint.agents.files import agents_in_use, folders_of
from ledgerlint.agents.loading import AgentLoad, LoadedFile, loading
from ledgerlint.agents.table import Agent
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import Reads, ledger_rule
from ledgerlint.model import WARNING, Fault, first_few, quote

_NAMED = 5


@ledger_rule("load-cap", WARNING, Reads.TREE)
def load_cap(ledger: Ledger) -> Iterator[Fault]:
    for agent in agents_in_use(ledger.workspace):
        if agent.cap.unit:
            yield from _of_agent(ledger, agent)


def _of_agent(ledger: Ledger, agent: Agent) -> Iterator[Fault]:
    """A file that gets no room at all is reported with the one before it that used the room up."""
    workspace = ledger.workspace
    cuts: dict[LoadedFile, tuple[AgentLoad, list[LoadedFile], set[LoadedFile]]] = {}
    for folder in folders_of(workspace, agent):
        load, last_cut = loading(workspace, agent, folder), None
        for index, file in enumerate([*load.files, *load.later]):
            if file.cut and file.cut.amount == file.amount and last_cut:
                cuts[last_cut][2].add(file)
            elif file.cut:
                cuts.setdefault(file, (load, load.files[:index], set()))
                last_cut = file
    for file, (load, before, dropped) in cuts.items():
        target = workspace.snapshot.target(file.path)
        involved = (workspace.snapshot.target(each.path) for each in (file, *before, *dropped))
        if target in ledger.claimed and any(map(workspace.run.scope.covers, involved)):
            yield _fault(agent, load, file, before, dropped)._replace(path=target)


def _fault(
    agent: Agent, load: AgentLoad, file: LoadedFile, before: list[LoadedFile], dropped: set[LoadedFile]
) -> Fault:
    assert file.cut is not None
    room = file.amount - file.cut.amount
    if load.cap_in_all and room != load.cap_each:
        shared = f", {load.cap_in_all - room:,} of them from {first_few([each.path for each in before], _NAMED)}"
        limit = f"{load.cap_in_all:,} {load.unit} in all{shared if before else ''}"
    else:
        limit = f"{room:,} {load.unit} of a file"
    until = f"line {file.cut.end_line}" if agent.cap.tail and room else "the end"
    message = f"{agent.title} loads {limit}, so it drops the {file.cut.amount:,} from here to {until}"
    if file.cut.headings:
        message += f", with {first_few([quote(heading) for heading in file.cut.headings], _NAMED)}"
    if dropped:
        message += f", and all of {first_few(sorted(each.path for each in dropped), _NAMED)}"
    hint = "Move details to files that it can read when it needs them. `ledgerlint loads` shows the sizes."
    lost = file.cut.amount + sum(each.amount for each in dropped)
    return Fault(file.cut.offset, message, hint, marks=(agent.name,), amount=lost, movable=False)
