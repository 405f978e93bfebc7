"""`AGENTS.md`, `CLAUDE.md`, rules, subagents and commands, what those import, and their sections in `docs/agents/`."""

from collections.abc import Iterable, Mapping

from ledgerlint.agents.files import agent_files, guides_in_templates, places
from ledgerlint.agents.imports import LOADED
from ledgerlint.agents.places import Prompt, mentioned_by
from ledgerlint.agents.table import OPENCLAW
from ledgerlint.formats.instructions.imports import all_imports, broken_import
from ledgerlint.formats.instructions.linked import linked_files
from ledgerlint.formats.instructions.loading import always_loaded, not_loaded
from ledgerlint.ledger.format import Format
from ledgerlint.ledger.roles import Role
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.repo import paths
from ledgerlint.rules.header import header_misread, header_syntax
from ledgerlint.rules.load_cap import load_cap
from ledgerlint.rules.sensitive import personal_data

_GUIDE = Role("instructions")
# Each agent reads a rule's header in its own way, which `not-loaded` and `always-loaded` know.
_RULE = Role("rule", skips=(header_syntax.id, header_misread.id))
_PROMPT = Role("prompt", skips=(header_misread.id,))
_PLUGIN_PROMPT = _PROMPT._replace(portable=True)
_PROMPT_IN_TOML = _PROMPT._replace(foreign=True, history=True)
_IMPORTED_NOTE = Role("import", foreign=True, skips=(personal_data.id,))
_IMPORTED_FILE = _IMPORTED_NOTE._replace(history=True)


def _role_of(prompt: Prompt) -> Role:
    if not prompt.path.endswith(paths.NOTES):
        return _PROMPT_IN_TOML
    return _PLUGIN_PROMPT if prompt.is_portable else _PROMPT


class Instructions(Format):
    kind = "instructions"
    home = "AGENTS.md, CLAUDE.md and agents' rules"
    external = True
    entry_kinds = ("instructions", "rule", "prompt", "import")
    ledger_rules = (load_cap, broken_import, not_loaded, always_loaded)

    def roots(self, workspace: Workspace) -> Iterable[str]:
        return [""]

    def roles(self, workspace: Workspace, root: str) -> Mapping[str, Role]:
        """A symbolic link is listed as the file that it leads to. OpenClaw's own files are plain notes."""
        files = [file for file in agent_files(workspace) if file.agent is not OPENCLAW]
        roles = {workspace.snapshot.target(file.path): _RULE if file.rules else _GUIDE for file in files}
        for prompt in places(workspace).prompts:
            roles.setdefault(workspace.snapshot.target(prompt.path), _role_of(prompt))
        for _, found in workspace.once(all_imports):
            if found.outcome == LOADED:
                roles.setdefault(found.target, _IMPORTED_NOTE if found.target.endswith(paths.NOTES) else _IMPORTED_FILE)
        mentioned = (path for prompt in places(workspace).prompts for path in mentioned_by(workspace.snapshot, prompt))
        roles = dict.fromkeys(linked_files(workspace, roles), _GUIDE) | roles
        roles = dict.fromkeys([*mentioned, *guides_in_templates(workspace)], _IMPORTED_FILE) | roles
        return {path: roles[path] for path in sorted(roles) if not root or paths.within(path, root)}
