"""A git process that answers one question after another, so that a run needs only one."""

import subprocess
from collections.abc import Callable
from contextlib import suppress
from typing import IO


class Dialogue:
    def __init__(self, spawn: Callable[[], "subprocess.Popen[bytes]"]) -> None:
        self._spawn = spawn
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, question: str) -> IO[bytes]:
        """The stream to read the answer from. The process starts at the first question, and again after `close`."""
        process = self._process = self._process or self._spawn()
        assert process.stdin and process.stdout
        with suppress(OSError):  # Windows reports a broken pipe as an invalid argument.
            process.stdin.write(question.encode("utf-8", "surrogateescape"))
            process.stdin.flush()
        return process.stdout

    def close(self) -> None:
        if self._process is not None:
            process, self._process = self._process, None
            process.kill()
            with suppress(OSError), process:
                pass
