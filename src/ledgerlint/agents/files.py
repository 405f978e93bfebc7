"""Which of a repository's files are meant for which agent."""

import codecs

from ledgerlint.agents.places import AgentFile, Places, Prompt, find_places, may_be_loaded
from ledgerlint.agents.table import AGENTS, OPENCLAW, Agent
from ledgerlint.agents.triggers import raw_field
from ledgerlint.ledger.copies import is_archived, is_copied_guide, is_copy
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.text import pattern
from ledgerlint.repo import paths
from ledgerlint.repo.snapshot import Snapshot

SKILL = "SKILL.md"
_LONGEST_DESCRIPTION = 1024
_INSTALLERS = ("skills-lock.json", ".agents/.skill-lock.json", "agents.lock", "boost.json")
"""The files in which installers list the skills that they fetched."""
DAILY_NOTE = pattern(r"\d{4}-\d\d-\d\d[^/]*\.md")


def places(workspace: Workspace) -> Places:
    return workspace.once(_places)


def _places(workspace: Workspace) -> Places:
    """Without the files in fixtures, templates and vendored folders."""
    named = [*workspace.run.named, *workspace.settings.paths.get("instructions", ())]

    def is_ours(file: AgentFile | Prompt) -> bool:
        is_live = not is_copied_guide(file.folder, named) and not is_archived(f"{file.folder}/")
        return is_live and not workspace.is_excluded(file.path) and not _is_in_a_skill(workspace.snapshot, file.folder)

    found = workspace.once(_all_places)
    files = [file for file in found.files if is_ours(file) and works_in(file.agent, workspace.snapshot, file.folder)]
    return found._replace(files=files, prompts=list(filter(is_ours, found.prompts)))


def _all_places(workspace: Workspace) -> Places:
    return find_places(workspace.snapshot)


def guides_in_templates(workspace: Workspace) -> list[str]:
    """They may speak of another project, but an agent that works there loads them, so a secret in one is a leak."""
    files = (file for file in workspace.once(_all_places).files if paths.name(file.folder) in ("template", "templates"))
    return [file.path for file in files if not is_copy(paths.parent(file.folder), ()) and file.agent is not OPENCLAW]


def _is_in_a_skill(snapshot: Snapshot, folder: str) -> bool:
    """An `AGENTS.md` there is one of the skill's pages, and nobody works in that folder."""
    inside = (each for each in (folder, *paths.ancestors(folder)) if "skills/" in each)
    return any(paths.join(each, SKILL) in snapshot for each in inside)


def agent_files(workspace: Workspace) -> list[AgentFile]:
    """The instruction and rule files."""
    return places(workspace).files


def may_be_in_ledger(workspace: Workspace, path: str) -> bool:
    """Whether a ledger may have the file: by its suffix, or because an agent is led to it."""
    return path.endswith(workspace.settings.suffixes) or path in workspace.once(_may_be_loaded)


def _may_be_loaded(workspace: Workspace) -> set[str]:
    return may_be_loaded(workspace.snapshot)


def is_openclaw_home(snapshot: Snapshot, folder: str) -> bool:
    days = (paths.name(path) for path in snapshot.under(paths.join(folder, "memory")))
    is_marked = paths.join(folder, "SOUL.md") in snapshot or any(map(DAILY_NOTE.fullmatch, days))
    return is_marked and paths.join(folder, "MEMORY.md") in snapshot


def works_in(agent: Agent, snapshot: Snapshot, folder: str) -> bool:
    """OpenClaw reads only its own home. The others read any folder."""
    return agent is not OPENCLAW or is_openclaw_home(snapshot, folder)


def agents_in_use(workspace: Workspace) -> list[Agent]:
    """Those that the settings name, or else those that the repository has files for."""
    names = workspace.settings.agents
    if names is None:
        names = tuple(file.agent.name for file in agent_files(workspace))
        names += tuple(agent.name for agent in AGENTS if any(map(workspace.snapshot.is_folder, agent.skills)))
    return [agent for agent in AGENTS if agent.name in names]


def folders_of(workspace: Workspace, agent: Agent) -> list[str]:
    """The root, and each folder in which the agent loads something more."""
    names = (*agent.also_reads, *agent.or_else)
    files = (file for file in agent_files(workspace) if file.agent is agent or paths.name(file.path) in names)
    return sorted({"", *(file.folder for file in files)})


def skills_in(workspace: Workspace, folder: str) -> list[str]:
    return [path for path in workspace.snapshot.under(folder) if path.endswith(f"/{SKILL}")]


def is_installed(workspace: Workspace, folder: str) -> bool:
    """Whether the skill in a folder was fetched from elsewhere."""
    return any(f'"{paths.name(folder)}"' in workspace.document(name).text for name in _INSTALLERS)


def why_skipped(workspace: Workspace, agent: Agent, folder: str, path: str) -> str:
    """Why an agent does not list a skill in one of its folders. Empty if it does."""
    lists, header = agent.lists, workspace.document(path).header
    if not lists.in_groups and paths.parent(paths.parent(path)) != folder:
        return f"it is not directly in {folder}/"
    if not lists.with_bom and workspace.snapshot.read_or_empty(path).startswith(codecs.BOM_UTF8):
        return "the file starts with a byte order mark"
    if lists.needs and header.present and not workspace.document(path).text.startswith("---"):
        return "the header is not on the first line"
    if missing := [key for key in lists.needs if not raw_field(workspace.document(path), key).text]:
        return f"it has no `{missing[0]}`"
    if lists.is_strict and header.problem:
        return "the header is not valid YAML"
    is_long = lists.is_strict and len(header.text("description")) > _LONGEST_DESCRIPTION
    return f"its `description` has more than {_LONGEST_DESCRIPTION:,} characters" if is_long else ""
