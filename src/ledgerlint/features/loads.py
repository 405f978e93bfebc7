"""What each agent loads when it works in one place."""

from collections.abc import Sequence
from functools import partial

from ledgerlint.agents.files import agents_in_use
from ledgerlint.agents.loading import AgentLoad, LoadedFile, loading
from ledgerlint.agents.table import AGENTS
from ledgerlint.engine.discovery import require_known
from ledgerlint.engine.session import planning
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.repo import paths
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request


def run_loads(repository: Repository, request: Request, names: Sequence[str]) -> tuple[str, list[AgentLoad]]:
    """The place, which is the request's path or else the working folder, and what is loaded there."""
    require_known(names, (agent.name for agent in AGENTS), "known agent")
    place = (*repository.named, repository.here)[0]
    folders = (place, *paths.ancestors(place))
    ignored = [paths.join(folder, name) for folder in folders for agent in AGENTS for name in agent.files]
    with planning(repository, request, dry=True, even_if_ignored=ignored) as plan:
        return place, _loads(plan.workspace, place, names, repository.here)


def _loads(workspace: Workspace, place: str, names: Sequence[str], here: str) -> list[AgentLoad]:
    """An agent starts in a folder that is named. For a file, it starts in `here`, if that holds the file."""
    is_folder = workspace.snapshot.is_folder(place)
    start, opened = (place, "") if is_folder else (here if paths.within(place, here) else "", place)
    agents = [agent for agent in AGENTS if agent.name in names] or agents_in_use(workspace)
    loads = (loading(workspace, agent, start, opened, skills=True) for agent in agents)
    mask = partial(_masked, workspace)
    return [load._replace(files=list(map(mask, load.files)), later=list(map(mask, load.later))) for load in loads]


def _masked(workspace: Workspace, file: LoadedFile) -> LoadedFile:
    if file.cut:
        headings = tuple(workspace.secrets.shown(heading, file.path) for heading in file.cut.headings)
        file = file._replace(cut=file.cut._replace(headings=headings))
    return file._replace(why=workspace.secrets.shown(file.why, file.path))
