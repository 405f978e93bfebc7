"""The CI job that `install --ci` writes."""

import glob
import re
from contextlib import suppress
from pathlib import Path
from string import Template

from ledgerlint.features.install.clone import Clone, refusal
from ledgerlint.features.install.source import Source, find_source
from ledgerlint.markdown.text import gap_after
from ledgerlint.markdown.yaml_values import InvalidYaml, read_yaml, scalar
from ledgerlint.model import Unreadable

FILES = {"github": ".github/workflows/ledgerlint.yml", "gitlab": ".gitlab-ci.yml"}
_RUNS_US = re.compile(r"(?m)^[^#\n]*(?:\bledgerlint check\b|uses: *\S+/ledgerlint@|^ *ledgerlint:\s*$)")
_ON_GITHUB = re.compile(r"(?:\w+://)?(?:git@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?")


def add_job(clone: Clone, system: str, typed_source: str | None) -> None:
    if file := existing_job(clone, system):
        clone.say(f"{file} already runs ledgerlint.{' Edit its source by hand.' * bool(typed_source)}")
        return
    file, source = FILES[system], find_source(typed_source)
    clone.write_text(file, _with_job(clone, system, clone.text_to_edit(file), source))
    clone.say(f"Added a job to {file}, {source.remark}")


def existing_job(clone: Clone, system: str) -> str | None:
    """The file in which a job runs ledgerlint already."""
    pattern = ".github/workflows/*.y*ml" if system == "github" else FILES[system]
    files = sorted(glob.glob(pattern, root_dir=clone.repository.root))
    return next((file for file in files if _RUNS_US.search(clone.text(file))), None)


def _with_job(clone: Clone, system: str, text: str, source: Source) -> str:
    """The text of the system's file with our job in it."""
    template = Template(Path(__file__).with_name(f"{system}.yml").read_text("utf-8"))
    if system == "gitlab":
        return text + gap_after(text) + template.safe_substitute(stage=_stage(text), requirement=source.requirement)
    if text:
        raise refusal(FILES[system], "exists, and does not run ledgerlint. Rename it")
    step = f"run: pipx run --spec {source.requirement} ledgerlint check --format github"
    if action := _ON_GITHUB.fullmatch(source.url):
        step = f"uses: {action[1]}@{source.revision}"
    return template.safe_substitute(branch=scalar(_default_branch(clone)), step=step)


def _stage(text: str) -> str:
    """GitLab rejects a job whose stage is not listed. If the list is in another file, the jobs here show some of it."""
    names = re.findall(r"\bstage: *([\w-]+)", text)
    with suppress(InvalidYaml, Unreadable):
        body = text.rpartition("\n---\n")[2]
        if stages := read_yaml(body, 0, len(body)).get("stages"):
            names = [item.text for item in stages.items or () if item.text]
    return scalar(names[0]) if names and "test" not in names else "test"


def _default_branch(clone: Clone) -> str:
    remote = clone.git("symbolic-ref", "--short", "refs/remotes/origin/HEAD", may_fail=True).removeprefix("origin/")
    local = clone.git("branch", "--list", "--format=%(refname:short)").split()
    usual = next((name for name in ("main", "master", "trunk", "develop") if name in local), "")
    return remote or usual or clone.git("branch", "--show-current") or "main"
