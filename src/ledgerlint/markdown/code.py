"""Whether a code block parses. Nothing is run."""

import ast
import json
import os
import shutil
import subprocess
import textwrap
import tomllib
import warnings
from collections.abc import Callable

from ledgerlint.markdown.text import pattern

Error = tuple[int, str]
"""A line within the block, from 1, and the reason."""

_LONGEST = 200_000
_DEEPEST = 200
_TEMPLATE = pattern(r"\{\{[\w .|-]+\}\}")
_ANGLE_PLACEHOLDER = pattern(r"<[A-Za-z][\w :./-]*(?<! )>")
_LINE = pattern(r"line (\d+)")


def syntax_error(language: str, code: str) -> Error | None:
    parse = _PARSERS.get(language)
    if parse is None or len(code) > _LONGEST:
        return None
    code = code.encode("utf-8", "replace").decode()  # The parsers reject the surrogates of undecoded bytes.
    try:
        # A card's `{{PLACEHOLDER}}` stands for a value, and `0` is one in each of these languages.
        return parse(code) and parse(_TEMPLATE.sub("x0", code)) and parse(_TEMPLATE.sub("0", code))
    except (RecursionError, MemoryError):
        return 1, "it is nested too deeply"


def _python(code: str) -> Error | None:
    if code.lstrip().startswith(">>>"):
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ast.parse(textwrap.dedent(code))
    except SyntaxError as error:
        return error.lineno or 1, error.msg
    return None


def _json(code: str) -> Error | None:
    try:
        json.loads(code, parse_int=str)
    except json.JSONDecodeError as error:
        return error.lineno, error.msg
    return None


def _yaml(code: str) -> Error | None:
    import yaml

    depth = 0
    try:
        for event in yaml.parse(code, Loader=yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST:
                raise RecursionError
    except yaml.MarkedYAMLError as error:
        return error.problem_mark.line + 1 if error.problem_mark else 1, error.problem or "invalid YAML"
    except (yaml.YAMLError, ValueError, OverflowError):
        return 1, "it has a character that YAML does not allow"
    return None


def _toml(code: str) -> Error | None:
    try:
        tomllib.loads(code)
    except ValueError as error:
        return _located(str(error), str(error).partition(" (at ")[0])
    return None


def _shell(code: str) -> Error | None:
    """`bash -n` reads commands without running them. Without bash the block is not checked."""
    bash = shutil.which("bash")
    if bash is None or code.lstrip().startswith("$ "):
        return None
    script = _ANGLE_PLACEHOLDER.sub("x", code).encode()
    environment = {"LC_ALL": "C", "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    result = subprocess.run([bash, "--norc", "-O", "extglob", "-n"], input=script, capture_output=True, env=environment)
    first = result.stderr.decode("utf-8", "replace").partition("\n")[0]
    return _located(first, first.split(": ", 2)[-1]) if result.returncode else None


def _located(report: str, reason: str) -> Error:
    line = _LINE.search(report)
    return int(line[1]) if line else 1, reason


_PARSERS: dict[str, Callable[[str], Error | None]] = {
    "python": _python,
    "py": _python,
    "json": _json,
    "yaml": _yaml,
    "yml": _yaml,
    "toml": _toml,
    "sh": _shell,
    "bash": _shell,
}
