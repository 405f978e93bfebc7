"""The coding agents: what each one loads, and how it takes hooks.

An entry's `run_with` names the version of the command-line program on which `.ci/agents` holds its facts to be true,
but for its `prompts`. Without one, all were only read in the agent's documentation or source.
Every hook event imports this module, so it holds plain data.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ledgerlint.markdown.text import pattern
from ledgerlint.repo import paths

BYTES, CHARACTERS = "bytes", "characters"
"""Characters are UTF-16 code units, which is how JavaScript measures a string."""
SHARED = "AGENTS.md"
OUR_SKILL = "ledgerlint/SKILL.md"
"""Below an agent's folder of skills."""
_SERVER = {"command": "ledgerlint", "args": ["mcp"]}


class Setting(NamedTuple):
    """A value in an agent's own settings."""

    file: str = ""
    keys: tuple[str, ...] = ()


class Cap(NamedTuple):
    unit: str = ""
    """Empty for an agent that has no cap."""
    each: int = 0
    in_all: int = 0
    """Shared by the files in the order in which they are loaded."""
    tail: float = 0
    """The share of a file's room that goes to its end, so that the middle is cut."""
    setting: Setting = Setting()
    """With which a repository changes `in_all`."""


class Imports(NamedTuple):
    syntax: re.Pattern[str]
    """Its first group is the path."""
    hops: int
    from_root: bool = False
    trailing: str = ""
    """The punctuation that it does not take for part of a path."""
    skips: tuple[str, ...] = ("html", "blocks")
    """Where it sees no import, besides code spans and fences of backticks. `blocks` are all other code blocks."""
    suffixes: re.Pattern[str] = pattern(r".*")
    """The names of the files that it can import."""
    not_from: tuple[str, ...] = ()
    """The endings of the files whose imports it does not follow."""
    says_if_missing: bool = False
    """It puts an error in the place of any `@word` that is no file."""

    def resolve(self, importer: str, typed: str) -> str | None:
        """Where an import leads, or None if that is outside the repository."""
        folder = "" if self.from_root else paths.parent(importer)
        return None if typed.startswith("~") else paths.resolve(folder, typed.rstrip(self.trailing).replace("\\ ", " "))


class RuleFolder(NamedTuple):
    name: str
    suffix: str
    is_borrowed: bool = False
    """Another agent's folder, which does not show that a team uses this one."""


class Skills(NamedTuple):
    """Which skills an agent lists."""

    in_groups: bool = True
    """Also one that is further down than `skills/NAME/SKILL.md`."""
    with_bom: bool = True
    needs: tuple[str, ...] = ()
    """Keys of the header."""
    is_strict: bool = False
    """It skips one whose header is not valid YAML, or whose description has over 1,024 characters."""


class Hooks(NamedTuple):
    file: str = ""
    """Empty for an agent whose hooks we do not support."""
    start_event: str = "SessionStart"
    tool_events: tuple[str, ...] = ("PostToolUse",)
    stop_event: str = "Stop"
    stop_reply: Mapping[str, str] = {"decision": "block"}
    stop_key: str = "reason"
    """With `stop_reply`, it makes the agent read a text and go on."""
    edit_tools: tuple[str, ...] = ()
    shell_tools: tuple[str, ...] = ()
    reply: tuple[str, ...] = ("hookSpecificOutput", "additionalContext")
    """The keys that lead to the text in a reply."""
    error_code: int = 0
    """The exit code that shows it an error in a ledger. With 0, errors are context like the rest."""
    grouped: bool = True
    """Its commands stand in a list of their own, beside the matcher."""
    version: int | None = None
    """What the file must declare."""
    command_suffix: str = ""

    @property
    def events(self) -> dict[str, str]:
        """Each event that we register, with its matcher."""
        tools = "|".join((*self.edit_tools, *self.shell_tools))
        return {self.start_event: "", **dict.fromkeys(self.tool_events, tools), self.stop_event: ""}


class Agent(NamedTuple):
    name: str
    title: str
    run_with: str = ""
    files: tuple[str, ...] = ()
    """Read in each folder, from the root down."""
    also_reads: tuple[str, ...] = ()
    """The same for other agents' files, which do not show that a team uses this one."""
    or_else: tuple[str, ...] = ()
    """Read in a folder that has none of `files`, unless the one that it starts in, or one above, has."""
    only_below_start: tuple[str, ...] = ()
    """Read only in the folders below the one that it starts in."""
    one_a_folder: bool = False
    stops_at_start: bool = False
    """It reads nothing more when it opens a file further down."""
    any_case: bool = False
    needs_root: bool = False
    """It reads its settings, and so our hooks, only in the folder that it starts in."""
    more_files: Setting = Setting()
    excluded_files: Setting = Setting()
    rules: tuple[RuleFolder, ...] = ()
    prompts: tuple[str, ...] = ()
    """Its folders of subagents, commands and workflows."""
    skills: tuple[str, ...] = ()
    """`install` writes our skill to the first."""
    also_skills: tuple[str, ...] = ()
    """Other agents' folders of skills."""
    lists: Skills = Skills()
    skills_from_above: bool = True
    imports: Imports | None = None
    drops_comments: bool = False
    cap: Cap = Cap()
    hooks: Hooks = Hooks()
    mcp_file: str = ""
    server: Mapping[str, object] = _SERVER
    json_comments: bool = False
    """Its JSON files may have comments."""
    advice: str = ""
    """What the user must still do after `install`."""

    @property
    def call(self) -> str:
        """The hook's command. The team shares the settings, so it names no path of this machine."""
        return f"ledgerlint hook {self.name}"


CLAUDE = Agent(
    "claude",
    "Claude Code",
    run_with="2.1.358",
    files=("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"),
    or_else=(SHARED, ".claude/AGENTS.md"),
    needs_root=True,
    excluded_files=Setting(".claude/settings.json", ("claudeMdExcludes",)),
    lists=Skills(in_groups=False),
    rules=(RuleFolder(".claude/rules", ".md"),),
    prompts=(".claude/agents", ".claude/commands", ".claude/output-styles"),
    skills=(".claude/skills",),
    imports=Imports(
        pattern(r"(?<![^\s*])@(?=[\w.~/-])((?>\\ |[^\s*#\]])++)"),
        hops=4,
        trailing=".,:;!?)",
        suffixes=pattern(
            r"[^.]*|\.\w+|.*\.(?:md\w*|markdown|txt|rst|jsonc?|ya?ml|toml|xml|html|css|sql|sh|[jt]sx?|py|go|rs|rb|java)"
        ),
    ),
    drops_comments=True,
    hooks=Hooks(
        ".claude/settings.json",
        # The second follows a command that exits non-zero, such as `rm x && pytest`.
        tool_events=("PostToolUse", "PostToolUseFailure"),
        edit_tools=("Edit", "MultiEdit", "Write", "NotebookEdit"),
        shell_tools=("Bash", "PowerShell"),
        error_code=2,
    ),
    mcp_file=".mcp.json",
    advice="trust the folder when it asks",
)
CODEX = Agent(
    "codex",
    "Codex",
    run_with="0.177.3",
    files=("AGENTS.override.md", SHARED),
    one_a_folder=True,
    stops_at_start=True,
    more_files=Setting(".codex/config.toml", ("project_doc_fallback_filenames",)),
    lists=Skills(with_bom=False, needs=("description",)),
    prompts=(".codex/agents", ".codex/prompts"),
    skills=(".agents/skills", ".codex/skills"),
    cap=Cap(BYTES, in_all=32_768, setting=Setting(".codex/config.toml", ("project_doc_max_bytes",))),
    hooks=Hooks(".codex/hooks.json", edit_tools=("apply_patch",), shell_tools=("Bash",)),
    mcp_file=".codex/config.toml",
    advice="trust the project and then the hooks, or it skips them in silence",
)
GEMINI = Agent(
    "gemini",
    "Gemini CLI",
    run_with="0.72.0",
    files=("GEMINI.md",),
    prompts=(".gemini/agents", ".gemini/commands"),
    skills=(".gemini/skills",),
    also_skills=(".agents/skills",),
    imports=Imports(pattern(r"(?<!\S)@([./A-Za-z]\S*+)"), hops=5, skips=(), says_if_missing=True),
    needs_root=True,
    more_files=Setting(".gemini/settings.json", ("context", "fileName")),
    lists=Skills(in_groups=False, needs=("name", "description")),
    skills_from_above=False,
    advice="trust the folder, or `gemini -p` exits with 55",
    hooks=Hooks(
        ".gemini/settings.json",
        tool_events=("AfterTool",),
        stop_event="AfterAgent",
        stop_reply={"decision": "deny"},
        edit_tools=("write_file", "replace"),
        shell_tools=("run_shell_command",),
        # After any exit code above 1, such as the shell's for a missing program, it hides the tool's result.
        command_suffix=" || exit 1",
    ),
    mcp_file=".gemini/settings.json",
    json_comments=True,
)
COPILOT = Agent(
    "copilot",
    "Copilot CLI",
    run_with="1.0.102",
    files=(".github/copilot-instructions.md",),
    also_reads=(SHARED, "CLAUDE.md", "GEMINI.md"),
    only_below_start=(".claude/CLAUDE.md",),
    any_case=True,
    rules=(
        RuleFolder(".github/instructions", ".instructions.md"),
        RuleFolder(".claude/rules", ".md", is_borrowed=True),
    ),
    imports=Imports(
        pattern(r"(?<![^\s(\"])@([\w./]\S*+)"),
        hops=8,
        trailing='.,:;!?)"',
        skips=("tildes",),
        not_from=("GEMINI.md", ".instructions.md"),
    ),
    lists=Skills(is_strict=True),
    advice="trust the folder, or it skips the hooks and the server in silence",
    prompts=(".github/agents", ".github/prompts", ".github/chatmodes"),
    skills=(".github/skills",),
    also_skills=(".agents/skills", ".claude/skills"),
    hooks=Hooks(
        ".github/hooks/ledgerlint.json",
        start_event="sessionStart",
        tool_events=("postToolUse",),
        stop_event="agentStop",
        edit_tools=("create", "edit", "str_replace_editor", "apply_patch"),
        shell_tools=("bash", "powershell"),
        reply=("additionalContext",),
        grouped=False,
        version=1,
    ),
    mcp_file=".github/mcp.json",
    server={"type": "local", **_SERVER, "tools": ["*"]},
)
CURSOR = Agent(
    "cursor",
    "Cursor",
    files=(".cursorrules",),
    also_reads=(SHARED, "CLAUDE.md"),
    rules=(RuleFolder(".cursor/rules", ".mdc"),),
    prompts=(".cursor/agents", ".cursor/commands"),
    skills=(".cursor/skills",),
    also_skills=(".agents/skills", ".claude/skills", ".codex/skills"),
    hooks=Hooks(
        ".cursor/hooks.json",
        start_event="sessionStart",
        tool_events=("postToolUse",),
        stop_event="stop",
        stop_reply={},
        stop_key="followup_message",
        edit_tools=("Write", "Delete"),
        shell_tools=("Shell",),
        reply=("additional_context",),
        grouped=False,
        version=1,
    ),
    mcp_file=".cursor/mcp.json",
    json_comments=True,
)
WINDSURF = Agent(
    "windsurf",
    "Windsurf",
    files=(".windsurfrules",),
    also_reads=(SHARED,),
    rules=(RuleFolder(".devin/rules", ".md"), RuleFolder(".windsurf/rules", ".md")),
    prompts=(".devin/workflows", ".windsurf/workflows"),
    cap=Cap(CHARACTERS, each=12_000),
)
CLINE = Agent(
    "cline",
    "Cline",
    files=(".clinerules",),
    also_reads=(SHARED, ".cursorrules", ".windsurfrules"),
    rules=(
        RuleFolder(".clinerules", ".md"),
        RuleFolder(".cline/rules", ".md"),
        RuleFolder(".cursor/rules", ".mdc", is_borrowed=True),
    ),
    prompts=(".clinerules/workflows", ".clinerules/hooks", ".clinerules/skills", ".cline/workflows"),
)
KIRO = Agent(
    "kiro",
    "Kiro",
    also_reads=(SHARED,),
    rules=(RuleFolder(".kiro/steering", ".md"),),
    imports=Imports(pattern(r"#\[\[file:([^\]\n#]++)[^\]\n]*+\]\]"), hops=1, from_root=True),
)
OPENCLAW = Agent(
    "openclaw",
    "OpenClaw",
    files=(SHARED, "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md", "MEMORY.md"),
    cap=Cap(CHARACTERS, each=20_000, in_all=60_000, tail=0.25),
)
AGENTS = (CLAUDE, CODEX, GEMINI, COPILOT, CURSOR, WINDSURF, CLINE, KIRO, OPENCLAW)
HOOKED_AGENTS = {agent.name: agent for agent in AGENTS if agent.hooks.file}
# The agents have different keys for each value of a hook event. The first that an event has counts.
SESSION_KEYS = ("conversation_id", "sessionId", "session_id")
TOOL_KEYS = ("toolName", "tool_name")
ARGUMENT_KEYS = ("toolArgs", "tool_input")
FILE_KEYS = ("file_path", "notebook_path", "path")
COMMAND_KEYS = ("command", "input", "patch")
# The files of agents that have no entry above. They are checked, but nothing is said of when they are loaded.
OTHER_AGENTS_PLACES = (
    *(".agent/rules", ".agent/workflows", ".agents/rules", ".agents/workflows"),  # Antigravity
    *(".junie/guidelines.md", ".junie/rules", ".junie/commands"),
    *(".opencode/agent", ".opencode/agents", ".opencode/command", ".opencode/commands"),
    *(".roo/rules", ".roo/commands", ".kilocode/rules", ".kilocode/workflows"),
    *(f".roo/rules-{mode}" for mode in ("architect", "ask", "code", "debug", "orchestrator")),
    *(".trae/rules", ".amazonq/rules", ".augment/rules", ".continue/rules", ".continue/prompts"),
    *(".aiassistant/rules", ".factory/droids", ".factory/commands", ".openhands/microagents"),
    *(".cursor/BUGBOT.md", ".gemini/styleguide.md"),
)
OTHER_AGENTS_FILES = (
    *(".claude/AGENTS.md", "AGENT.md", "CRUSH.md", "QWEN.md", "WARP.md"),
    *(".rules", ".roorules", ".goosehints", ".augment-guidelines"),
)
OTHER_AGENTS_SETTINGS = (Setting("opencode.json", ("instructions",)),)
PLUGIN_MANIFEST = ".claude-plugin/plugin.json"
PLUGIN_FOLDERS = ("agents", "commands")


def sender_of(payload: Mapping[str, object]) -> Agent:
    """Who sent an event to Claude Code's hook. Copilot and Cursor also run the hooks in its settings."""
    if "timestamp" in payload and "transcript_path" not in payload:
        return COPILOT
    return CURSOR if "cursor_version" in payload else CLAUDE


def is_our_skill(path: str) -> bool:
    return path.endswith(f"/skills/{OUR_SKILL}")
