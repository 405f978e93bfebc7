"""The one path that every `add` takes: pick the ledger, redact, plan, regenerate, check, write."""

import os
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

from ledgerlint.editing.drafts import Elsewhere, Fields, Takes, Writer
from ledgerlint.engine import places
from ledgerlint.engine.discovery import installed_formats
from ledgerlint.engine.plan import Plan
from ledgerlint.engine.session import planning
from ledgerlint.engine.write_checks import Refused, vetted
from ledgerlint.features.add.nearest import Near, nearest
from ledgerlint.features.given_text import silenced_in_file, visible
from ledgerlint.formats.commands import commands_of
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.suppressions import read_suppressions
from ledgerlint.model import Finding, LedgerlintError, Rewrite, Written
from ledgerlint.repo.repository import Repository
from ledgerlint.request import Request
from ledgerlint.secrets.given import Redacted, Redaction, honouring, new_redactions, redacted
from ledgerlint.secrets.silenced import vouching


class Added(NamedTuple):
    action: str
    said: str
    path: str
    line: int
    entry: str
    written: Written
    redacted: list[str]
    """The kinds of value."""
    redactions: list[Redaction]
    findings: list[Finding]
    nearest: list[Near]
    """For a new entry, the existing ones that are most like it."""
    missing: str
    """What the entry still lacks, in a sentence."""


def add(repository: Repository, writer: Writer, values: Mapping[str, Any], dry: bool = False) -> Added:
    """Add an entry or, with `dry`, only say what that would do. Raises Missing and Refused.

    `values` has one for each option: a flag for a switch, texts for a list, or else a text.
    """
    switches, given = {}, {}
    for option in writer.options:
        value = values.get(option.name, "")
        if option.takes is Takes.SWITCH:
            switches[option.name] = value
        else:
            given[option.name] = ",".join(value) if isinstance(value, list | tuple) else value
    writer = writer._replace(draft=partial(writer.draft, **switches))
    if writer.elsewhere and given[writer.elsewhere.option]:
        added = _add_elsewhere(repository, writer, writer.elsewhere, given, dry)
    else:
        added = _add_here(repository, writer, given, dry)
    # The text may have come with markers of its own.
    return added if added.redacted else added._replace(redactions=[])


def _add_here(repository: Repository, writer: Writer, given: Fields, dry: bool) -> Added:
    with planning(repository, Request(), dry, places.usual_places(repository)) as plan:
        site = places.site_of(repository, plan.workspace)
        fields, kinds = _cleaned(plan.workspace, given)
        draft = writer.draft(site, fields)
        if kinds and (public := silenced_in_file(plan.workspace, next(iter(draft.texts)))):
            fields, kinds = _cleaned(plan.workspace, given, public)
            draft = writer.draft(site, fields)
        stored = tuple(fields[option.name] for option in writer.options if option.is_stored and option.name in fields)
        texts = {**draft.texts, **dict.fromkeys(draft.deleted)}
        plan, findings = vetted(plan, Rewrite(texts, tuple(draft.cuts), stored), draft.tolerated)
        _require_no_suppression(plan)
        path, drafted = next(iter(draft.texts.items()))
        line, entry = _as_stored(plan.workspace, path, drafted, draft.entry)
        redactions = new_redactions(plan.original.document(path).text, plan.workspace.secrets.masked(path).text)
        late = {each.kind for each in new_redactions(drafted, plan.workspace.document(path).text)}
        said, kinds = plan.workspace.secrets.redact(draft.said), sorted({*kinds, *late})
        near = nearest(plan.original, draft.gist, draft.existing)
        return Added(
            draft.action, said, path, line, entry, plan.write(), kinds, redactions, findings, near, draft.missing
        )


def _add_elsewhere(home: Repository, writer: Writer, elsewhere: Elsewhere, given: Fields, dry: bool) -> Added:
    """Add in the folder that an option names, and then make the changes at home.

    The two locks are never held together, as two projects that add to each other would wait for ever.
    """
    folder = os.path.expanduser(given[elsewhere.option])
    if not os.path.isdir(folder) or ".git" in os.path.realpath(folder).split(os.sep):
        raise LedgerlintError(
            f"--{elsewhere.option} needs a folder to write in, and `{folder}` is none. Nothing was written."
        )
    other = Repository(folder=folder)
    with planning(home, Request(), True, places.usual_places(home)) as plan:
        # The path is not redacted, since it may well be in a home folder. It is never stored.
        fields, kinds = _cleaned(plan.workspace, {**given, elsewhere.option: "."})
        site = places.site_of(home, plan.workspace)
        _with_texts(plan, elsewhere.afterwards(site, fields))  # So that a refusal comes before any write.
        sent = elsewhere.fields(site, fields)
    try:
        added = _seen_from(home, other, _add_here(other, writer, sent, dry))
    except Refused as refused:
        findings = [each._replace(path=home.relative(other.disk.absolute(each.path))) for each in refused.findings]
        raise Refused(findings, refused.hand_kept) from None
    added = added._replace(redacted=sorted({*added.redacted, *kinds}))
    if dry or added.missing:
        return added
    with planning(home, Request(), even_if_ignored=places.usual_places(home)) as plan:
        at_home = _with_texts(plan, elsewhere.afterwards(places.site_of(home, plan.workspace), fields)).write()
    return added._replace(written=added.written._replace(paths=[*added.written.paths, *at_home.paths]))


def _with_texts(plan: Plan, texts: Mapping[str, str]) -> Plan:
    return vetted(plan, Rewrite(texts)).plan if texts else plan


def _seen_from(home: Repository, other: Repository, added: Added) -> Added:
    """The result, with its paths starting at the root of `home` instead of that of `other`."""

    def moved(path: str) -> str:
        return home.relative(other.disk.absolute(path))

    replaced = [cut._replace(path=moved(cut.path)) for cut in added.written.replaced]
    return added._replace(
        path=moved(added.path),
        written=Written([moved(path) for path in added.written.paths], replaced, added.written.diff),
        findings=[finding._replace(path=moved(finding.path)) for finding in added.findings],
        nearest=[near._replace(path=moved(near.path)) for near in added.nearest],
    )


def writers() -> dict[str, Writer]:
    """Every format's writers, by name. Of two with one name, the earlier format's counts."""
    return {writer.name: writer for known in reversed(installed_formats()) for writer in commands_of(known).writers()}


def misuse(writer: Writer, given: Mapping[str, object], prefix: str = "") -> str:
    """Why these options do not go together, or nothing. `prefix` goes before each name, as `--` does."""
    for option in (option for option in writer.options if given.get(option.name)):
        if given.get(option.excludes):
            return f"Give {prefix}{option.name} or {prefix}{option.excludes}, not both."
        if option.needs and not given.get(option.needs):
            return f"{prefix}{option.name} needs {prefix}{option.needs}."
    return ""


def required(writer: Writer, given: Mapping[str, object]) -> Mapping[str, str]:
    """The fields that must have text, each with the question that asks for it."""
    return {} if given.get(writer.optional_with) else writer.questions


def _cleaned(workspace: Workspace, given: Fields, public: Collection[str] = ()) -> Redacted:
    # Hidden characters go first, since one in the middle of a token would get it past the detectors.
    fields = {name: visible(text) for name, text in given.items()}
    for name, text in fields.items():
        if given[name].strip() and not text.strip():
            raise LedgerlintError(f"the {name} has no visible text, so nothing was written.")
    return redacted(honouring(workspace.settings.secrets, fields.values(), public), fields)


def _as_stored(workspace: Workspace, path: str, drafted: str, entry: str) -> tuple[int, str]:
    """The entry's line, and its text from the file itself, where more may have been redacted since the draft."""
    if not entry:
        return 1, ""
    document, shown = workspace.document(path), workspace.secrets.masked(path)
    # Whole lines first, since another entry may start with the same words.
    offset = f"{drafted}\n".rfind(f"\n{entry}\n") + 1 or drafted.rfind(f"\n{entry}") + 1
    line = drafted.count("\n", 0, offset) + 1
    if document.outline.in_code(document.line_span(line)[0]):
        raise LedgerlintError(f"{path} leaves a code block open, which would swallow the entry. Close it first.")
    return line, shown.text[shown.line_span(line)[0] : shown.line_span(line + entry.count("\n"))[1]]


def _require_no_suppression(plan: Plan) -> None:
    """A stray backtick in one field can end the code span that kept a comment in another one harmless."""
    for write in plan.writes:
        old, new = (_other_suppressions(side, write.path) for side in (plan.original, plan.workspace))
        if new > old:
            raise LedgerlintError(f"the text would silence a rule in {write.path}, so nothing was written.")


def _other_suppressions(workspace: Workspace, path: str) -> int:
    document = workspace.document(path)
    return len(set(read_suppressions(document)) - vouching(document, workspace.secrets.found_in(path)))
