"""What `docs_index.roots` in fab's configuration says about a tree."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple, NoReturn

from ledgerlint.generated.logs.drift import LOG, SEED
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import pattern
from ledgerlint.markdown.yaml_values import InvalidYaml, Value, read_yaml
from ledgerlint.model import LedgerlintError, Unreadable
from ledgerlint.repo import paths

INDEX = "index.md"
_FAB_CONFIG = "fab/project/config.yaml"
_BLOCK = pattern(r"(?m)^docs_index:.*(?:\n(?:[ \t#].*)?$)*")
_TRUE = ("true", "yes", "on", "y")


class Options(NamedTuple):
    """How fab is told to index a tree."""

    index_names: tuple[str, ...] = (INDEX,)
    """The name of a generated index, then those of hand-written pages that may stand in for one."""
    log: bool = True
    max_depth: int = 0
    superseded: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()

    @property
    def root_lists_files(self) -> bool:
        """Whether the root's index is like any other folder's, and not a table of domains."""
        return self.index_names != (INDEX,) or not self.log


def options_at(workspace: Workspace, root: str) -> Options:
    projects = (folder for folder in paths.ancestors(root) if paths.join(folder, _FAB_CONFIG) in workspace.snapshot)
    project = next(projects, None)
    if project is None:
        return Options()
    config = workspace.document(paths.join(project, _FAB_CONFIG))
    try:
        return _read_options(config, project, root)
    except LedgerlintError:
        if workspace.run.is_past:  # The change under check may be the one that mends it.
            return Options()
        raise


def _read_options(config: Document, project: str, root: str) -> Options:
    """The options of the tree at `root`. Paths in the configuration start at `project`."""
    block = _BLOCK.search(config.text)
    if block is None:
        return Options()
    try:
        section = read_yaml(config.text, *block.span()).get("docs_index")
    except (InvalidYaml, Unreadable) as error:
        _fail(config, f"it does not parse: {error}")
    for entry in _items(config, section, "roots"):
        if paths.resolve(project, _text(entry, "path")) == root:
            return _options(config, entry)
    return Options()


def _options(config: Document, entry: Value) -> Options:
    def texts(key: str) -> tuple[str, ...]:
        return tuple(item.text for item in _items(config, entry, key) if item.text)

    names = (_text(entry, "index_file") or INDEX, *texts("also_accept"))
    for name in names:
        if "/" in name or "\\" in name or not name.isprintable() or not name.endswith(".md") or name in (LOG, SEED):
            _fail(config, "`index_file` and `also_accept` take names of Markdown files, such as README.md")
    depth = _text(entry, "max_depth") or "0"
    if not (depth.isdecimal() and len(depth) < 10):
        _fail(config, "`max_depth` must be a whole number")
    # fab keeps no logs for a listed root unless it is asked to.
    return Options(names, _text(entry, "log").lower() in _TRUE, int(depth), texts("superseded"), texts("exclude"))


def _text(mapping: Value, key: str) -> str:
    value = mapping.get(key)
    return "" if value is None or value.empty else (value.text or "")


def _items(config: Document, mapping: Value | None, key: str) -> tuple[Value, ...]:
    value = mapping.get(key) if mapping else None
    if value is not None and value.items is None and not value.empty:
        _fail(config, f"`{key}` must be a list")
    return (value.items if value else None) or ()


def _fail(config: Document, reason: str) -> NoReturn:
    raise LedgerlintError(f"{config.path}: cannot read `docs_index`, as {reason}.")


def outermost_match(globs: Sequence[str], path: str) -> str:
    """The highest folder above a path that a glob matches, else the path if one matches it, else nothing."""
    names = path.split("/")
    counts = (count for glob in globs for count in _matched_names(glob, names) if count)
    return "/".join(names[: min(counts, default=0)])


def _matched_names(glob: str, names: Sequence[str]) -> set[int]:
    """How many of the names a glob can take. `**` stands for any number, so `old/**` matches the folder `old` too."""
    taken = {0}
    for part in glob.strip("/").split("/"):
        if part == "**":
            taken = set(range(min(taken), len(names) + 1)) if taken else taken
        else:
            # Go escapes with a backslash and negates a class with `^`.
            shell = part.replace("[^", "[!").replace("\\[", "[[]").replace("\\]", "]")
            taken = {count + 1 for count in taken if count < len(names) and fnmatchcase(names[count], shell)}
    return taken
