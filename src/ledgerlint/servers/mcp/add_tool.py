"""The `add` tool, made from the formats' writers as the sub-commands of `ledgerlint add` are."""

from collections import defaultdict
from typing import Any, Literal

from pydantic import Field, create_model

from ledgerlint.editing.drafts import Missing, Option, Takes, Writer
from ledgerlint.features.add import add, misuse, required, writers
from ledgerlint.model import LedgerlintError
from ledgerlint.output import results
from ledgerlint.repo.repository import Repository
from ledgerlint.servers.mcp.tool import Text, Tool

_TYPES = {Takes.SWITCH: (bool, bool), Takes.LIST: (list[Text], list)}
"""Each with what makes its empty value."""
_PURPOSE = (
    "Record one entry in the project's memory: redacted, in the right file, with indexes updated. If one of the "
    "result's `nearest` says the same, follow its `update`; a --flag there is the argument of that name. "
    "Kinds, with their arguments (? is optional):"
)


class _Add(Tool):
    writes = True
    kind: str
    dry_run: bool = Field(False, description="Give the result, and write nothing.")

    def run(self, repository: Repository) -> results.Result:
        writer, arguments = writers()[self.kind], self.model_dump(by_alias=True, exclude={"kind", "dry_run"})
        given = {option.name: arguments[option.name] for option in _options(writer)}
        if foreign := [name for name, value in arguments.items() if value and name not in given]:
            raise LedgerlintError(f"a {writer.name} takes no {', '.join(foreign)}. It takes: {', '.join(given)}.")
        if problem := misuse(writer, given):
            raise LedgerlintError(problem)
        if missing := [name for name in required(writer, given) if not "".join(given[name]).strip()]:
            raise LedgerlintError(f"a {writer.name} needs {', '.join(missing)}.")
        try:
            return results.added(add(repository, writer, given, self.dry_run), self.dry_run)
        except Missing as lacking:
            raise LedgerlintError(f"a new {writer.name} needs {lacking.field}.") from None


def add_tool() -> type[Tool]:
    known = dict(sorted(writers().items()))
    uses: dict[str, list[tuple[Writer, Option]]] = defaultdict(list)
    for writer in known.values():
        for option in _options(writer):
            uses[option.name].append((writer, option))
    # A plug-in's option may have a name that the class already uses, so that is only its alias.
    fields: dict[str, Any] = {f"option_{name}": _field(name, some) for name, some in uses.items()}
    fields["kind"] = Literal[tuple(known)]
    description = "\n".join([_PURPOSE, *map(_usage, known.values())])
    return create_model("Add", __base__=_Add, __doc__=description, **fields)


def _options(writer: Writer) -> list[Option]:
    """All but the one that names another repository."""
    elsewhere = writer.elsewhere.option if writer.elsewhere else None
    return [option for option in writer.options if option.name != elsewhere]


def _usage(writer: Writer) -> str:
    names = (option.name if option.name in writer.questions else f"{option.name}?" for option in _options(writer))
    summary = writer.help.partition("\n")[0]
    return f"- {writer.name}({', '.join(names)}): {summary}"


def _field(name: str, uses: list[tuple[Writer, Option]]) -> tuple[object, object]:
    """Several writers may have an option of one name, each with its own meaning."""
    helps = [(writer.name, text) for writer, option in uses if (text := _help(option))]
    help = " ".join(f"{kind}: {text}" if len(uses) > 1 else text for kind, text in helps)
    annotation, empty = _TYPES.get(uses[0][1].takes, (Text, str))
    return annotation, Field(default_factory=empty, alias=name, description=help or None)


def _help(option: Option) -> str:
    """The command line's help, where that fits a caller that has neither flags nor files."""
    if option.takes in (Takes.MARKDOWN, Takes.SOURCE):
        return "Markdown text, with its sections."
    if option.takes is Takes.LIST:
        return ""
    if option.takes is Takes.ARGUMENT and option.metavar != "TEXT":
        return option.metavar
    return option.help.replace("--", "")
