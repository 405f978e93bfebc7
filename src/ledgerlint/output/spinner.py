"""A spinner for runs that take long. Short ones, and those without a terminal, never load it."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_AFTER_SECONDS = 2.0


@contextmanager
def spinner() -> Iterator[None]:
    done = threading.Event()

    def show() -> None:
        if sys.stderr.isatty() and not done.wait(_AFTER_SECONDS):
            from rich.console import Console

            with Console(stderr=True).status("Checking"):
                done.wait()

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
