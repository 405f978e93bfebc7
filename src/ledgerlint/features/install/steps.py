"""Planning `install` and `uninstall`, step by step."""

import os
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import NamedTuple

from ledgerlint.agents.table import HOOKED_AGENTS, Agent, is_our_skill
from ledgerlint.engine.discovery import copies_left_out, find_ledgers
from ledgerlint.engine.workspaces import open_workspace
from ledgerlint.features.harvest.backlog import read_backlog
from ledgerlint.features.install import agent_files, ci, merge_driver, owners, pre_commit, scripts, skill
from ledgerlint.features.install.clone import Clone
from ledgerlint.features.install.scripts import FIXING, ON_TAG, USUAL
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.unmarked import Unmarked
from ledgerlint.model import plural
from ledgerlint.repo import tags
from ledgerlint.request import Request
from ledgerlint.resources import is_on_path


class Options(NamedTuple):
    """One that is None stays as an earlier install left it."""

    fixing: bool | None = None
    on_tag: bool | None = None
    agents: Sequence[Agent] = ()
    mcp: bool = False
    pre_commit: bool = False
    ci: Sequence[str] = ()
    source: str | None = None


def install(clone: Clone, options: Options) -> None:
    hook_options = scripts.commit_options(clone, options.fixing)
    fixing = FIXING in hook_options
    on_tag = scripts.is_ours(clone, clone.hook(ON_TAG)) if options.on_tag is None else options.on_tag
    owner = owners.find_owner(clone)
    runner = pre_commit.find_runner(clone, owner.name if owner else None) if options.pre_commit else None
    workspace = open_workspace(clone.repository, Request())
    workspace = workspace.with_run(named=())  # The hooks run at the top, wherever this command does.
    ledgers = [ledger for ledger in find_ledgers(workspace) if not all(map(is_our_skill, ledger.roles))]

    clone.then(tags.start_record, clone.repository.git)
    if not owner and not runner:
        for name in USUAL:
            scripts.place(clone, name, hook_options)
    if not on_tag:
        scripts.remove(clone, ON_TAG)
    elif (owner and not owner.shares_folder) or owners.manager_of(clone, ON_TAG):
        clone.say("The tag hook cannot go among these hooks. The next commit, merge or push gives the reminder.")
    else:
        scripts.place(clone, ON_TAG, hook_options)
    merge_driver.register(clone, ledgers)

    has_own_ledgers = any(not ledger.format.external for ledger in ledgers)
    for agent in options.agents:
        agent_files.add_entries(clone, agent, options.mcp)
        skill.add_skill(clone, agent, skill.skill_text(has_own_ledgers))
    if options.pre_commit:
        harvested = on_tag or read_backlog(workspace).is_harvested
        pre_commit.add_hooks(clone, fixing or options.fixing, harvested, options.source)
    for system in dict.fromkeys(options.ci):
        ci.add_job(clone, system, options.source)
    if written := [clone.shown(file) for file in (owners.CONFIG, *ci.FILES.values()) if file in clone.planned]:
        clone.say(f"Run `git add {' '.join(written)}` and commit, so that the team has it too.")

    if runner:
        for name in USUAL:  # The runner would keep these, and each commit would be checked twice.
            scripts.remove(clone, name)
        clone.then(pre_commit.activate, clone, runner)
        clone.say(f"Ran `{runner} install`.")
    elif options.pre_commit and not owner:
        clone.say("pre-commit cannot be run here, so this clone has the plain hooks. Others run `pre-commit install`.")
    clone.say(*_guarded(clone, ledgers), *copies_left_out(workspace))
    if owner and not runner:
        clone.say(*owners.advice(clone, owner, fixing))
    clone.say(*_still_to_do(options.agents, options.mcp))


def _guarded(clone: Clone, ledgers: list[Ledger]) -> Iterator[str]:
    if not ledgers:
        yield "Found no ledger, so the hooks stay silent until there is one. `ledgerlint init KIND` starts one."
    for ledger in ledgers:
        place = clone.repository.shown(ledger.root) or "."
        if isinstance(ledger.format, Unmarked):
            yield ledger.format.advice(place)
        else:
            yield f"Guarding {ledger.format.kind} at {place}: {plural(len(ledger.roles), 'file')}."


def _still_to_do(agents: Sequence[Agent], mcp: bool) -> Iterator[str]:
    for agent in agents:
        if agent.advice:
            at_root = "; and start it at the repository's root, as it runs no hook from a subfolder" * agent.needs_root
            yield f"For {agent.title}, you must still {agent.advice}{at_root}."
    if agents and not is_on_path():
        titles = " or ".join(agent.title for agent in agents)
        yield f"The hooks call `ledgerlint`, which is not on the PATH. Put it there before you start {titles}."
    if mcp and find_spec("mcp") is None:
        yield "The server needs the extra `mcp`. Run `ledgerlint mcp` to see how to install it."


def uninstall(clone: Clone) -> None:
    for name in (*USUAL, ON_TAG):
        scripts.remove(clone, name)
    merge_driver.unregister(clone)
    clone.write(os.path.join(clone.common_folder, tags.FILE), None)
    for agent in HOOKED_AGENTS.values():
        agent_files.remove_entries(clone, agent)
        skill.remove_skill(clone, agent)
    in_runner = owners.CONFIG if owners.runs_us(clone, owners.CONFIG) else None
    for file in filter(None, [in_runner, *(ci.existing_job(clone, system) for system in ci.FILES)]):
        clone.say(f"{file} still runs ledgerlint. It is the team's, so it was left as it is.")
    if not any(isinstance(step, str) for step in clone.steps):
        clone.say("Nothing of ledgerlint's was installed here.")
