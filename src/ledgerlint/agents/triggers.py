"""When an agent loads a rule file, as that agent reads the header. Values are read by line, as it may not be YAML."""

import re
from typing import NamedTuple

from ledgerlint.agents.table import Agent
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import pattern
from ledgerlint.model import Fault, quote

ALWAYS, BY_PATH, ON_REQUEST, NEVER = "always", "by path", "on request", "never"
_UNQUOTED_ITEM = pattern(r"(?m)^\s*- +[*{]")
_OTHER_KEYS = ("globs", "applyTo", "path", "glob")
_ITEM = pattern(r"""(?m)"([^"\n]*+)"|'([^'\n]*+)'|(?<!\S)#.*|^[ \t]*+-[ \t]|((?>\{[^{}\n]*+\}|[^\s,"'])++)""")
_BETWEEN_COMMAS = pattern(r"(?:\{[^{}]*+\}|[^,\s])(?>\{[^{}]*+\}|[^,])*+")


class Scoped(NamedTuple):
    offset: int
    text: str


class Trigger(NamedTuple):
    when: str
    globs: tuple[Scoped, ...] = ()
    flaw: Fault | None = None
    """Why a rule is not loaded when its author meant it to be. The message follows the agent's name."""


def trigger_of(agent: Agent, document: Document) -> Trigger:
    readers = {"claude": claude, "cline": cline, "copilot": copilot, "cursor": cursor, "windsurf": windsurf}
    return {**readers, "kiro": kiro}[agent.name](document)


def claude(document: Document) -> Trigger:
    globs = scope_of(document, "paths")
    if globs and document.header.problem and _UNQUOTED_ITEM.search(document.text, 0, document.header.end):
        message = "loads this rule always, since a list item that starts with `*` is not valid YAML"
        return Trigger(ALWAYS, flaw=Fault(document.header.problem.offset, message, "Put each glob in quotes."))
    if globs:
        return Trigger(BY_PATH, globs)
    for key in _OTHER_KEYS:
        meant = scope_of(document, key)
        if meant and not _matches_all(meant) and raw_field(document, "alwaysApply").text != "true":
            message = f"reads `paths` and not `{key}`, so it loads this rule always"
            return Trigger(ALWAYS, flaw=Fault(meant[0].offset, message, "Give the globs as `paths`."))
    return Trigger(ALWAYS)


def cline(document: Document) -> Trigger:
    value = document.header.get("paths")
    if value is not None and value.text and not value.empty:
        message = "loads this rule always, since `paths` is not a list"
        return Trigger(ALWAYS, flaw=Fault(value.start, message, 'Write it as `paths: ["src/**"]`.'))
    # An empty list is how a rule is turned off.
    return Trigger(NEVER) if value is not None and value.items is not None and not value.items else claude(document)


def copilot(document: Document) -> Trigger:
    """The command line loads a file without `applyTo` always. VS Code loads it only on request."""
    if ".claude/rules/" in document.path:
        return claude(document)._replace(flaw=None)
    globs = scope_of(document, "applyTo")
    return Trigger(BY_PATH, globs) if globs and not _matches_all(globs) else Trigger(ALWAYS)


def cursor(document: Document) -> Trigger:
    """Its header only looks like YAML: `globs: *.ts` is normal."""
    if not document.header.present:
        hint = "Add one with `alwaysApply: true`, `globs` or a `description`."
        return _never(0, "does not load this rule by itself, since it has no header", hint)
    if raw_field(document, "alwaysApply").text == "true":
        return Trigger(ALWAYS)
    globs = scope_of(document, "globs")
    if not globs and (meant := scope_of(document, "paths") or scope_of(document, "applyTo")):
        message = "reads a rule's files only from `globs`, so it does not load this one for them"
        return Trigger(ON_REQUEST, flaw=Fault(meant[0].offset, message, "Give them as `globs`."))
    return Trigger(BY_PATH, globs) if globs else Trigger(ON_REQUEST)


def windsurf(document: Document) -> Trigger:
    modes = {"always_on": ALWAYS, "glob": BY_PATH, "model_decision": ON_REQUEST, "manual": ON_REQUEST}
    return _by_mode(document, "trigger", modes, {"glob": "globs", "model_decision": "description"})


def kiro(document: Document) -> Trigger:
    mode = raw_field(document, "inclusion")
    if mode.text not in ("", "always") and not document.text.startswith("---"):
        message = "loads this rule always, since its header is not on the first line"
        return Trigger(ALWAYS, flaw=Fault(mode.offset, message, "Remove the lines above the header."))
    modes = {"always": ALWAYS, "fileMatch": BY_PATH, "manual": ON_REQUEST, "auto": ON_REQUEST}
    return _by_mode(document, "inclusion", modes, {"fileMatch": "fileMatchPattern", "auto": "description"})


def _by_mode(document: Document, key: str, modes: dict[str, str], needs: dict[str, str]) -> Trigger:
    """For a header in which `key` names one of the `modes`, some of which need another key."""
    mode = raw_field(document, key)
    if not mode.text:
        return Trigger(ALWAYS)
    if mode.text not in modes:
        return _never(mode.offset, f"has no `{key}` called {quote(mode.text)}", f"Use one of: {', '.join(modes)}.")
    given = scope_of(document, needs[mode.text]) if mode.text in needs else ()
    if mode.text in needs and not given:
        message = f"never loads this rule, since `{key}: {mode.text}` needs `{needs[mode.text]}`"
        return _never(mode.offset, message, "Add it.")
    return Trigger(modes[mode.text], given if modes[mode.text] == BY_PATH else ())


def _never(offset: int, message: str, hint: str) -> Trigger:
    return Trigger(NEVER, flaw=Fault(offset, message, hint))


def _matches_all(globs: tuple[Scoped, ...]) -> bool:
    return any(glob.text in ("*", "**", "**/*") for glob in globs)


def _value_span(document: Document, key: str) -> tuple[int, int]:
    """A value runs on through the lines that are indented or are items."""
    field = re.compile(rf"(?m)^{key}[ \t]*:[ \t]*(.*(?:\n(?:[ \t]|- |\]).*)*)")
    found = field.search(document.text, 0, document.header.end)
    return found.span(1) if found else (0, 0)


def raw_field(document: Document, key: str) -> Scoped:
    """A header's value without its quotes and comment, or an empty one."""
    start, end = _value_span(document, key)
    return Scoped(start, document.text[start:end].partition(" #")[0].strip().strip("\"'"))


def scope_of(document: Document, key: str) -> tuple[Scoped, ...]:
    """The items of a list, or the parts between a string's commas."""
    start, end = _value_span(document, key)
    typed = document.text[start:end]
    if typed.lstrip().startswith("[") and typed.rstrip().endswith("]"):
        start, end = start + typed.index("[") + 1, start + typed.rindex("]")
    items = (item.span(item.lastindex) for item in _ITEM.finditer(document.text, start, end) if item.lastindex)
    parts = (part for span in items for part in _BETWEEN_COMMAS.finditer(document.text, *span))
    return tuple(Scoped(part.start(), part[0].strip()) for part in parts if part[0] not in ("null", "~"))
