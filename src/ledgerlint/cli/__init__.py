"""The entry point: the one error boundary, and the only place that sets an exit code."""

import gc
import io
import os
import sys
from typing import NoReturn

from ledgerlint.model import WouldLose
from ledgerlint.output.messages import error_message, runnable, wants_traceback
from ledgerlint.output.terminal import Terminal
from ledgerlint.secrets.masking import masking

WOULD_LOSE, COULD_NOT_RUN = 2, 3
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            _set_up(stream)
    # A run allocates a great deal and drops little that is in a cycle, so collecting often only costs time.
    gc.set_threshold(200_000)
    code = run(sys.argv[1:])
    gc.freeze()  # Or Python looks through it all once more on its way out.
    sys.exit(code)


def _set_up(stream: io.TextIOWrapper) -> None:
    """A pipe or a file gets UTF-8 with its line ends untouched. Windows would use a code page, and add returns."""
    if not stream.isatty():
        stream.reconfigure(encoding=None if os.environ.get("PYTHONIOENCODING") else "utf-8", newline="\n")
    stream.reconfigure(errors="backslashreplace")


@masking()
def run(arguments: list[str]) -> int:
    try:
        from ledgerlint.cli.commands import dispatch

        code = dispatch(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains on its way out.
        return _PIPE_CLOSED
    except Exception as error:
        if wants_traceback(error):
            raise
        Terminal(sys.stderr).lines(f"ledgerlint: {runnable(error_message(error))}")
        return WOULD_LOSE if isinstance(error, WouldLose) else COULD_NOT_RUN
    return code
