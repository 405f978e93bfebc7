import sys
from collections import Counter
from collections.abc import Callable, Sequence

import click

from ledgerlint.cli.commands import options
from ledgerlint.cli.commands.text_input import is_interactive
from ledgerlint.cli.commands.writing import exiting_if_refused
from ledgerlint.editing.review.proposal import CLEAR, KEEP, Proposal
from ledgerlint.engine.places import repository_of
from ledgerlint.features import review
from ledgerlint.features.review.applying import ALL, APPLICABLE, apply
from ledgerlint.markdown.plain import excerpt
from ledgerlint.markdown.text import pattern
from ledgerlint.model import LedgerlintError, plural
from ledgerlint.output import results
from ledgerlint.output.messages import runnable
from ledgerlint.output.outcome import print_written, written_as_json
from ledgerlint.output.passages import print_unknown_history
from ledgerlint.output.terminal import Terminal, print_json
from ledgerlint.request import Request

_ID = pattern(r"[0-9a-f]{6}-[0-9a-f]{6}")
_STYLES = {"Keep": "green", "Retire": "red"}
_LONGEST_TITLE = 200
_MOST_LINES = 60


@click.command("review")
@options.paths
@click.option("--apply", "picks", multiple=True, metavar="ID,…", help="Write proposals: by id, by action, or `all`.")
@click.option("--retire", "retired", multiple=True, metavar="NAME", help="Remove the entry with this title or key.")
@click.option("--clear-observations", "clear", is_flag=True, help="Empty observations.jsonl.")
@click.option("--verbose", "-v", "--all", is_flag=True, help="List every proposal, also those to keep an entry.")
@options.diff
@options.as_json
def review_command(
    paths: tuple[str, ...],
    picks: tuple[str, ...],
    retired: tuple[str, ...],
    clear: bool,
    verbose: bool,
    diff: bool,
    as_json: bool,
) -> None:
    """Propose what to reread, update, merge, retire or split.

    Each proposal has its evidence from the tree and from git. Only what is picked, at the prompt or
    with --apply, is written. Nothing is committed.

    \b
    Example:
      ledgerlint review --apply Split --diff
    """
    actions = {name.lower(): name for name in (ALL, *APPLICABLE)}
    chosen = [actions.get(pick.lower(), pick) for pick in options.listed(picks)]
    if picks and not (chosen and all(pick in actions.values() or _ID.fullmatch(pick) for pick in chosen)):
        raise LedgerlintError(
            "--apply takes the id that `ledgerlint review` prints, such as 3fa9c1-07be52, "
            f"or one of: {', '.join(actions.values())}."
        )
    chosen += [CLEAR] if clear else []
    if not (chosen or retired):
        chosen = [ALL] if diff else _propose(paths, verbose, as_json)
    if chosen or retired:
        _apply(paths, chosen, retired, diff, as_json)


def _propose(paths: tuple[str, ...], verbose: bool, as_json: bool) -> list[str]:
    """Returns the ids that were picked. No lock is held while a person thinks."""
    repository, terminal = repository_of(paths), Terminal()
    found = review.propose(repository, Request(paths))
    print_unknown_history(repository)
    if as_json:
        print_json(results.proposals(found))
        return []
    asking, chosen, room = is_interactive() and sys.stdout.isatty(), [], _MOST_LINES
    for proposal, diff in (pair for pair in found if verbose or pair[0].action != KEEP):
        if not (verbose or (asking and proposal.files)):
            diff = diff if len(diff) <= _MOST_LINES // 3 else []
            room -= 1 + len(proposal.evidence) + len(diff)
            if room < 0:
                continue
        _print(proposal, diff, repository.shown, terminal)
        if asking and proposal.files:
            question = "Apply it? y: yes, n: no, q: no more"
            answer = click.prompt(question, "n", type=click.Choice("ynq", False), show_choices=False)
            if answer == "q":
                break
            chosen += [proposal.id] if answer == "y" else []
    counts = ", ".join(f"{count} {action}" for action, count in Counter(p.action for p, _ in found).items())
    summary = f"{plural(len(found), 'proposal')}: {counts}.{' --verbose lists them all.' if room < 0 else ''}"
    terminal.line((summary if found else "Nothing to review.", "bold"))
    if not chosen and any(proposal.files for proposal, _ in found):
        advice = "`ledgerlint review --apply ID` writes a proposal, and so does an action or `all` in the place of ID."
        terminal.line(f"Nothing was written. {runnable(advice)}")
    return chosen


def _apply(paths: tuple[str, ...], picks: list[str], retired: Sequence[str], dry: bool, as_json: bool) -> None:
    repository, terminal = repository_of(paths), Terminal()
    with exiting_if_refused(repository, as_json):
        chosen, written = apply(repository, Request(paths), picks, retired, dry)
    if as_json:
        applied = list(map(results.proposal, chosen))
        print_json({"action": "planned" if dry else "applied", "applied": applied, **written_as_json(written)})
        return
    if dry:
        terminal.diff(written.diff)
        return
    deleted = [path for path in written.paths if not repository.disk.exists(path)]
    kept = [path for path in written.paths if path not in deleted]
    print_written(written._replace(paths=kept), repository.shown, terminal)
    for path in deleted:
        terminal.line(("Deleted ", "red"), repository.shown(path))
    terminal.line(
        f"Applied {plural(sum(bool(p.files) for p in chosen), 'proposal')}."
        if written.paths
        else "There was nothing to write."
    )


def _print(proposal: Proposal, diff: Sequence[str], shown: Callable[[str], str], terminal: Terminal) -> None:
    place = shown(proposal.path) + (f":{proposal.line}" if proposal.line else "/")
    title = excerpt(proposal.title, "", _LONGEST_TITLE)
    action = (proposal.action, _STYLES.get(proposal.action, "yellow"))
    terminal.line(
        action, " ", (place, "bold"), f" {title}".rstrip(), (f"  [{proposal.id}]" if proposal.files else "", "cyan")
    )
    for reason in proposal.evidence:
        terminal.line(f"    {reason}")
    terminal.diff(diff)
    if diff:
        terminal.line()
