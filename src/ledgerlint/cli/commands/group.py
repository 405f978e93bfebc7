"""The click group."""

import os
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any

import click

from ledgerlint import __version__
from ledgerlint.markdown.text import closest
from ledgerlint.model import LedgerlintError
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.repo.journal import Resumed
from ledgerlint.secrets.redaction import redact

SECTIONS = {
    "Every day": ("check", "fix", "search", "add", "review"),
    "Setting up": ("install", "uninstall", "init", "migrate"),
    "Looking things up": ("explain", "about", "loads", "report"),
    "Upkeep": ("index", "move", "split", "harvest"),
    "For agents, editors and scripts": ("read", "write", "redact", "mcp", "lsp", "hook"),
}
COMMANDS = tuple(name for names in SECTIONS.values() for name in names)
_SHARED_MODULES = {
    "uninstall": "install",
    "move": "reorganise",
    "split": "reorganise",
    "read": "read_write",
    "write": "read_write",
    "mcp": "servers",
    "lsp": "servers",
}
"""Each other command has the module of its name."""


class LazyGroup(click.Group):
    """A group that makes a command only when it is asked for."""

    def __init__(self, names: Callable[[], Iterable[str]], load: Callable[[str], click.Command], **rest: Any) -> None:
        super().__init__(invoke_without_command=True, **rest)
        self._names, self._load = names, load

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._names())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self._names():
            return self._load(cmd_name)
        if not ctx.resilient_parsing:
            ctx.fail(f"No such command '{cmd_name}'.{closest(cmd_name, self._names())}")
        return None


class _MainGroup(LazyGroup):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, names in SECTIONS.items():
            rows = [(name.ljust(width), self._load(name).get_short_help_str(formatter.width)) for name in names]
            with formatter.section(title):
                formatter.write_dl(rows)


def _load(name: str) -> Any:
    return getattr(import_module(f"ledgerlint.cli.commands.{_SHARED_MODULES.get(name, name)}"), f"{name}_command")


@click.group(
    cls=_MainGroup,
    names=lambda: COMMANDS,
    load=_load,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="ledgerlint", message="%(prog)s %(version)s")
@click.pass_context
def group(context: click.Context) -> None:
    """Git hooks and a linter for AGENTS.md and the other Markdown memory that teams and their agents keep.

    Exit codes: 0 clean, 1 errors or drift, 2 refused because hand-written text would be lost,
    3 could not run.

    \b
    Example:
      ledgerlint check
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def invoke(arguments: list[str]) -> int:
    if "_LEDGERLINT_COMPLETE" in os.environ:
        group.main(arguments, prog_name="ledgerlint")
    # `group.main` would turn a closed pipe and Ctrl-C into exit code 1, which means findings.
    try:
        with group.make_context("ledgerlint", list(arguments)) as running:
            return int(group.invoke(running) or 0)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except Resumed as resumed:
        if "--json" in arguments:
            print_json({"action": "resumed", "notes": [str(resumed)]})
        else:
            Terminal().line(str(resumed))
        return 0
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.ClickException as error:
        context = error.ctx if isinstance(error, click.UsageError) else None
        advice = f"\nTry `{context.command_path} --help`." if context else ""
        raise LedgerlintError(redact(error.format_message()) + advice) from None  # It may quote an argument.
