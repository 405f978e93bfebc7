"""What a tool is, and running one call of it."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from ledgerlint.engine.places import repository_of
from ledgerlint.engine.write_checks import Refused
from ledgerlint.features.given_text import decoded
from ledgerlint.features.read_write import Stale
from ledgerlint.model import LedgerlintError
from ledgerlint.output import results
from ledgerlint.output.results import Result
from ledgerlint.output.terminal import fit_for_json
from ledgerlint.repo.git import Git
from ledgerlint.repo.repository import Repository
from ledgerlint.secrets.masking import masking
from ledgerlint.servers.errors import explained

Text = Annotated[str, AfterValidator(lambda text: decoded(text.encode(), "an argument"))]


class Tool(BaseModel):
    """A subclass is a tool: the docstring describes it to the agent, and the fields are its arguments."""

    model_config = ConfigDict(strict=True, extra="forbid")
    writes: ClassVar[bool] = False
    follows_links: ClassVar[bool] = True

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> Self:
        """Null counts as not given."""
        try:
            return cls.model_validate({name: value for name, value in given.items() if value is not None})
        except ValidationError as invalid:  # Its own text quotes the values, cut too short to be masked.
            problems = (f"`{next(iter(each['loc']), 'arguments')}`: {each['msg']}." for each in invalid.errors())
            raise LedgerlintError(" ".join(dict.fromkeys(problems))) from None

    def places(self) -> Sequence[str]:
        """The files and folders that the call is about. They must be in the repository."""
        return ()

    def run(self, repository: Repository) -> Result:
        raise NotImplementedError


@masking()
def call(folder: str, tool: type[Tool], given: Mapping[str, Any]) -> tuple[str, bool]:
    """The result as masked JSON, and whether the call failed. Each call looks at git and the disk anew."""
    try:
        asked = tool.parse(given)
        for typed in asked.places():
            _require_inside(folder, typed, tool.follows_links)
        with repository_of(asked.places(), folder) as repository:
            return _as_text(asked.run(repository)), False
    except (Refused, Stale) as error:
        failure = results.refused(error)
    except Exception as error:
        failure = {"error": explained(error)}
    return _as_text(failure), True


def _require_inside(folder: str, typed: str, allow_links: bool) -> None:
    """A path in another repository would otherwise open that."""
    root = Git.find_root(folder) or repository_of((), folder).root
    path = Path(os.path.normpath(os.path.join(folder, typed)))
    real = Path(os.path.realpath(path))
    if not real.is_relative_to(root):
        raise LedgerlintError(f"{typed} leads outside the repository.")
    if ".git" in real.relative_to(root).parts:
        raise LedgerlintError(f"{typed} is in git's own folder.")
    # The repository itself may be reached through a link, as a temporary or a home folder often is.
    steps = (step for step in (path, *path.parents) if Path(os.path.realpath(step.parent)).is_relative_to(root))
    if not allow_links and any(map(os.path.islink, steps)):
        raise LedgerlintError(f"{typed} is behind a symbolic link. Name {os.path.relpath(real, folder)}.")


def _as_text(result: Result) -> str:
    """Letters of any script stay as they are, as escapes cost a model more. What is invisible is escaped."""
    text = json.dumps(fit_for_json(result), ensure_ascii=False, separators=(",", ":"))
    return "".join(letter if letter.isprintable() else json.dumps(letter)[1:-1] for letter in text)
