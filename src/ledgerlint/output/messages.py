"""The message for an error, and making the commands in a message work for its reader."""

import os
import shlex
import sys

from ledgerlint.model import LedgerlintError
from ledgerlint.resources import PROGRAM_NAMES, is_on_path


def runnable(message: str) -> str:
    """The message with this program's path in each `ledgerlint ...` command, if the name alone would not be found."""
    program = os.path.abspath(sys.argv[0])
    if "`ledgerlint " not in message or os.path.basename(program) not in PROGRAM_NAMES or is_on_path():
        return message
    return message.replace("`ledgerlint ", f"`{shlex.quote(program.replace(os.sep, '/'))} ")


def error_message(error: Exception) -> str:
    if isinstance(error, LedgerlintError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error)
    # The exception's own text is left out, as it may quote a ledger.
    what = " ".join([f"internal error ({type(error).__name__})", *getattr(error, "__notes__", ())[:1]])
    return f"{what}. Set LEDGERLINT_DEBUG=1 for the traceback, and report it."


def wants_traceback(error: Exception) -> bool:
    return bool(os.environ.get("LEDGERLINT_DEBUG")) and not isinstance(error, LedgerlintError | OSError)
