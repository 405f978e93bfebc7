"""Free text on the command line: from an argument, from standard input, from a file, or asked for."""

import sys
from collections.abc import Container, Mapping
from typing import Any

import click

from ledgerlint import limits
from ledgerlint.features.given_text import decoded
from ledgerlint.markdown.text import pattern
from ledgerlint.model import LedgerlintError

_PROSE = pattern(r"-[^\s=]*\s|---")
_MOST_READ = limits.FILE_BYTES + 1


class TextCommand(click.Command):
    """Takes an argument such as "--force is ignored" for the text that it is, since no option has a space."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        valued = {name for p in self.params if isinstance(p, click.Option) and not p.is_flag for name in p.opts}
        options: list[str] = []
        texts: list[str] = []
        rest = iter(args)
        for argument in rest:
            if argument == "--":
                texts += rest
            elif argument == "-" or not argument.startswith("-") or _PROSE.match(argument):
                texts.append(argument)
            elif argument in valued and (value := next(rest, None)) is not None:
                options += [argument, value]
            elif argument in valued:
                return super().parse_args(ctx, [*options, argument])
            else:
                options.append(argument)
        return super().parse_args(ctx, [*options, "--", *texts] if texts else options)


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def standard_input() -> str:
    if is_interactive():
        click.echo("Type the text, then Ctrl-D on a line of its own.", err=True)
    return decoded(sys.stdin.buffer.read(_MOST_READ), "standard input") if sys.stdin else ""


def file_text(path: str) -> str:
    if path == "-":
        text = standard_input()
    else:
        with open(path, "rb") as file:
            text = decoded(file.read(_MOST_READ), path)
    if not text.strip():
        raise LedgerlintError(f"{'standard input' if path == '-' else path} is empty, so nothing was written.")
    return text


def completed(given: Mapping[str, Any], questions: Mapping[str, str], files: Container[str] = ()) -> dict[str, Any]:
    """The fields with `-` read from standard input, but for `files`, which the caller reads.

    Those with a question are required, and asked for on a terminal.
    """
    context = click.get_current_context()
    piped = [name for name, text in given.items() if text == "-"]
    if len(piped) > 1:
        context.fail("Only one value can come from standard input.")
    fields = {**given, **{name: file_text("-") for name in piped if name not in files}}
    missing = [name for name in questions if not "".join(fields[name]).strip()]
    if missing and not is_interactive():
        spelled = {
            p.name: p.opts[0] if isinstance(p, click.Option) else p.opts[0].upper() for p in context.command.params
        }
        context.fail(f"Missing {', '.join(spelled[name] for name in missing)}.")
    for name in missing:
        while not "".join(fields[name]).strip():
            fields[name] = click.prompt(questions[name], err=True)
    return fields
