"""`lsp` and `mcp`."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from ledgerlint.model import LedgerlintError


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors always pass it.
def lsp_command() -> int:
    """Show findings and fixes in an editor, as a language server.

    The editor starts it, and talks to it on standard input and output. It needs the extra `lsp`.

    \b
    Example:
      ledgerlint lsp
    """
    with _needing_extra("lsp"):
        from ledgerlint.servers.lsp.server import serve

    return serve()


@click.command("mcp")
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False))
def mcp_command(folder: str) -> None:
    """Serve the ledgers to an agent, over the Model Context Protocol.

    The agent starts it, and talks to it on standard input and output. It serves the repository that
    FOLDER is in; by default, that of the working folder. It needs the extra `mcp`.

    \b
    Example:
      ledgerlint mcp ~/code/shop
    """
    with _needing_extra("mcp"):
        from ledgerlint.servers.mcp.server import serve

    serve(folder)


@contextmanager
def _needing_extra(extra: str) -> Iterator[None]:
    """Import the server within this block. A library that is too old fails in the same way as a missing one."""
    try:
        yield
    except ImportError as error:
        if (error.name or "").partition(".")[0] == "ledgerlint":
            raise
        raise LedgerlintError(
            f"`ledgerlint {extra}` needs the extra `{extra}` ({error.name} is missing or too old). Install it:\n"
            f"  in a clone of ledgerlint:  pipx install --force '.[{extra}]'\n"
            f"  or from its git URL:       pipx install --force 'ledgerlint[{extra}] @ git+URL'\n"
            "Write [lsp,mcp] to have both servers. `uv tool install` and `pip install` take the same two forms."
        ) from None
