"""Compound-engineering solutions: `docs/solutions/**/*.md`, one solved problem a file."""

from collections.abc import Iterable, Mapping

from ledgerlint.ledger import Field, Format, Role, folders_named, markdown_in
from ledgerlint.model import Entry
from ledgerlint.parsing.dates import read_date
from ledgerlint.parsing.document import Document
from ledgerlint.repo import paths
from ledgerlint.workspace import Workspace

_BUG_TYPES = (
    "build_error",
    "test_failure",
    "runtime_error",
    "performance_issue",
    "database_issue",
    "security_issue",
    "ui_bug",
    "integration_issue",
    "logic_error",
)
_OTHER_TYPES = (
    "best_practice",
    "documentation_gap",
    "workflow_issue",
    "developer_experience",
    "architecture_pattern",
    "design_pattern",
    "tooling_decision",
    "convention",
)
_RESOLUTIONS = (
    "code_fix",
    "migration",
    "config_change",
    "test_fix",
    "dependency_update",
    "environment_setup",
    "workflow_improvement",
    "documentation_update",
    "tooling_addition",
    "seed_data_update",
)
_README = """# Solutions

One solved problem a file. Each header has `problem_type`, `module`, `date`, `component` and `severity`.
"""


def _is_bug(document: Document) -> bool:
    return document.field("problem_type").lower() in _BUG_TYPES


def _entries(document: Document) -> list[Entry]:
    title, date = document.field("title") or paths.stem(document.path), read_date(document.field("date")).iso
    return [Entry(document.path, 0, len(document.text), title, document.body.strip(), date=date, removable=False)]


_SOLUTION = Role(
    "solution",
    fields=(
        Field("title", required=False),
        Field("module"),
        Field("date", "date"),
        Field("problem_type", choices=_BUG_TYPES + _OTHER_TYPES),
        Field("component"),
        Field("severity", choices=("critical", "high", "medium", "low")),
        Field("tags", "list", required=False, max_length=8),
        Field("applies_when", "list", required=False, max_length=5),
        Field("symptoms", "list", required=_is_bug, max_length=5, only_if_required=True),
        Field("root_cause", "any", required=_is_bug),
        Field("resolution_type", required=_is_bug, choices=_RESOLUTIONS, only_if_required=True),
    ),
    entries=_entries,
)


class SolutionDocs(Format):
    kind = "solution-docs"
    home = start_in = "docs/solutions"

    def roots(self, workspace: Workspace) -> Iterable[str]:
        return folders_named(workspace, self.home)

    def roles(self, workspace: Workspace, root: str) -> Mapping[str, Role]:
        files = markdown_in(workspace, root)
        # The folder's name is common, so it takes a word of the schema to claim it.
        named = root in workspace.settings.paths.get(self.kind, ())
        if not named and not any(_names_the_schema(workspace.document(path)) for path in files):
            return {}
        return {path: Role("readme") if _is_readme(path) else _SOLUTION for path in files}

    def start(self, workspace: Workspace, root: str) -> Mapping[str, str]:
        return {paths.join(root, "README.md"): _README}


def _is_readme(path: str) -> bool:
    return paths.stem(path).lower() in ("readme", "index")


def _names_the_schema(document: Document) -> bool:
    return "problem_type" in (document.text if _is_readme(document.path) else document.text[: document.header.end])
