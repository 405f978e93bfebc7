"""The click group."""

from importlib import import_module

import click

from ledgerlint import __version__
from ledgerlint.model import LedgerlintError
from ledgerlint.parsing.text import closest

COMMANDS = (
    "check",
    "fix",
    "index",
    "migrate",
    "init",
    "explain",
    "report",
    "redact",
    "hook",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"ledgerlint.commands.{cmd_name}").command
            return command
        if not ctx.resilient_parsing:
            ctx.fail(f"No such command '{cmd_name}'.{closest(cmd_name, COMMANDS)}")
        return None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]}, invoke_without_command=True)
@click.version_option(__version__, prog_name="ledgerlint", message="%(prog)s %(version)s")
@click.pass_context
def group(context: click.Context) -> None:
    """Check and repair ledgers, the Markdown memory that teams and their agents keep in a repository.

    Exit codes: 0 clean, 1 errors or drift, 2 refused because hand-written text would be lost,
    3 could not run.

    \b
    Example:
      ledgerlint check
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def invoke(arguments: list[str]) -> int:
    try:
        return int(group.main(arguments, prog_name="ledgerlint", standalone_mode=False) or 0)
    except click.Abort:
        raise KeyboardInterrupt from None
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # click would exit 1, which means findings.
            raise stop.__context__ from None
        raise
    except click.ClickException as error:
        context = error.ctx if isinstance(error, click.UsageError) else None
        advice = f"\nTry `{context.command_path} --help`." if context else ""
        raise LedgerlintError(error.format_message() + advice) from None
