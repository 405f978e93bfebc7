"""The skill that `install` writes, and telling it from one that someone has edited."""

import os
from pathlib import Path

from ledgerlint.agents.table import OUR_SKILL, Agent
from ledgerlint.features.install.clone import Clone
from ledgerlint.markdown.text import pattern
from ledgerlint.repo import paths
from ledgerlint.repo.disk import fingerprint

_MORE_USES = (
    " Also when you meet an error, solve a problem, learn something that the code does not show, or finish a release."
)
_STAMP = "# `ledgerlint install` keeps this file up to date until you edit it. Checksum: {}\n"
_STAMPED = pattern(r"(?m)^# `ledgerlint install` .* Checksum: (\w+)\n")


def add_skill(clone: Clone, agent: Agent, skill: str) -> None:
    """An agent that already finds the skill in one of its folders gets no second copy."""
    files = [f"{folder}/{OUR_SKILL}" for folder in (*agent.skills[:1], *agent.also_skills)]
    file = next(filter(clone.exists, files), files[0])
    disk, shown = clone.repository.disk, clone.shown(file)
    if clone.text(file) == skill:
        clone.say(f"{agent.title} has the skill in {shown}.")
    elif disk.is_linked(file) or any(os.path.isfile(disk.absolute(up)) for up in paths.ancestors(file)):
        clone.say(f"Left the skill out, as a symbolic link or a file is in the way of {shown}.")
    elif clone.exists(file) and not _is_unedited(clone.text(file)):
        clone.say(f"Left {shown} as it is, since it has been edited. Delete it to get ours.")
    else:
        clone.write_text(file, skill)
        clone.say(f"Wrote the skill to {shown}.")


def remove_skill(clone: Clone, agent: Agent) -> None:
    file = f"{agent.skills[0]}/{OUR_SKILL}"
    if clone.repository.disk.is_linked(file) or not clone.exists(file):
        return
    if _is_unedited(clone.text(file)):
        clone.write(file, None)
        clone.say(f"Removed {clone.shown(file)}.")
    else:
        clone.say(f"Left {clone.shown(file)} as it is, since it has been edited.")


def skill_text(has_own_ledgers: bool) -> str:
    """A repository that has only instructions is taught to keep those true, and no kinds of entry."""
    text, ledgers = (Path(__file__).with_name(name).read_text("utf-8") for name in ("skill.md", "skill_ledgers.md"))
    return stamped(
        text.format(more=_MORE_USES, ledgers=f"\n{ledgers}") if has_own_ledgers else text.format(more="", ledgers="")
    )


def stamped(text: str) -> str:
    """The checksum ends the header. With it, any release knows an unedited skill of any other."""
    checksum = fingerprint(text.encode("utf-8", "replace"))[:8]
    return text.replace("\n---\n", f"\n{_STAMP.format(checksum)}---\n", 1)


def _is_unedited(text: str) -> bool:
    stamp = _STAMPED.search(text)
    return stamp is not None and text == stamped(text.replace(stamp[0], "", 1))
