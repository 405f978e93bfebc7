"""The commands, each loaded when it is called. One that returns no exit code exits with 0."""

import os

from ledgerlint.request import Selection

# Importing click takes about as long as checking a commit, and these calls have nothing in them to parse.
_PLAIN_HOOKS = (["hook", "pre-commit"], ["hook", "pre-commit", "--fix"])


def dispatch(arguments: list[str]) -> int:
    if "_LEDGERLINT_COMPLETE" not in os.environ:
        if arguments in _PLAIN_HOOKS:
            from ledgerlint.hooks.commit import pre_commit

            return pre_commit(Selection(), fixing="--fix" in arguments)
        if arguments == ["hook", "harvest"]:
            from ledgerlint.hooks.reminders import remind

            return remind()
        if len(arguments) == 2 and arguments[0] == "hook":
            from ledgerlint.agents.table import HOOKED_AGENTS

            if arguments[1] in HOOKED_AGENTS:
                from ledgerlint.hooks.agent import answer

                return answer(arguments[1])
    from ledgerlint.cli.commands.group import invoke

    return invoke(arguments)
