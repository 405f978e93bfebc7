"""Telling what `install` or `uninstall` does, or would do."""

from ledgerlint.features.install.clone import Clone
from ledgerlint.output.program import runnable
from ledgerlint.output.terminal import Terminal, print_json


def print_steps(clone: Clone, dry: bool, as_json: bool) -> None:
    """Carry out the clone's plan or, if `dry`, show its diff."""
    diff = list(clone.diff()) if dry else []
    if as_json:
        print_json({"steps": list(clone.carry_out(dry)), "diff": "\n".join(diff)})
    elif dry:
        Terminal().diff(diff)
    else:
        for line in clone.carry_out(dry):
            Terminal().line(runnable(line))
