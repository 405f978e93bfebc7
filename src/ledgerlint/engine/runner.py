"""The one runner of rules: it picks those that apply, and makes findings of their faults."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ledgerlint import rules
from ledgerlint.engine.discovery import added_rules, rule_ids
from ledgerlint.engine.external_files import downgrade_if_external, is_lenient
from ledgerlint.ledger.ledger import Ledger
from ledgerlint.ledger.rule import Reads, Rule
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.encoding import is_garbled
from ledgerlint.markdown.suppressions import read_suppressions
from ledgerlint.markdown.text import line_end
from ledgerlint.model import SILENT, Fault, Finding
from ledgerlint.repo.file_patterns import glob_covers
from ledgerlint.request import Selection
from ledgerlint.rules.suppressions import UNUSED, split_suppressed, unused_suppressions
from ledgerlint.rules.unreadable import why_unchecked
from ledgerlint.settings import Settings

_NO_ID = ""
"""Stands for a plug-in's bare function, whose findings name their own rules."""


def run_rules(ledger: Ledger, selection: Selection) -> list[Finding]:
    """The selected findings in scope that no comment suppresses, each with its severity as the settings have it."""
    workspace = ledger.workspace
    should_run = partial(_should_run, ledger, selection)
    whole = [*rules.FOR_LEDGERS, *ledger.format.ledger_rules]
    across = _by_path(ledger, [rule for rule in whole if should_run(rule.id) and Reads.HISTORY not in rule.reads])
    findings = []
    for path in filter(workspace.run.scope.covers, ledger.roles):
        findings += _of_file(ledger, ledger.document(path), across.pop(path, []), should_run, whole)
    # These come last, so that what they take from history is masked for the secrets that the files give away.
    late = _by_path(ledger, [rule for rule in whole if should_run(rule.id) and Reads.HISTORY in rule.reads])
    for path, some in (*across.items(), *late.items()):
        findings += split_suppressed(read_suppressions(ledger.document(path)), some)[0]
    garbled = {path for path in {finding.path for finding in findings} if is_garbled(ledger.document(path).text)}
    findings = [finding for finding in findings if not (finding.path in garbled and _is_misread(ledger, finding))]
    reported = (f for f in findings if selection.reports(f.rule) and not _is_turned_off(workspace.settings, f))
    strict = selection.strict or workspace.settings.strict
    return [downgrade_if_external(ledger, _as_set(ledger, _writable(ledger, finding)), strict) for finding in reported]


def _is_turned_off(settings: Settings, finding: Finding) -> bool:
    globs = (glob for glob, rules in settings.per_file_ignores.items() if finding.rule in rules)
    return settings.rules.get(finding.rule) == "off" or any(glob_covers(glob, finding.path) for glob in globs)


def _is_misread(ledger: Ledger, finding: Finding) -> bool:
    """Whether a finding may only come from bytes of another code page, such as its dash. `encoding` reports those."""
    document, role = ledger.document(finding.path), ledger.roles.get(finding.path)
    if any(rule.id == finding.rule for rule in rules.FOR_ANY_TEXT):
        return False
    start, end = document.line_span(finding.line)
    return bool(role and role.history) or is_garbled(document.text[start:end])


def _should_run(ledger: Ledger, selection: Selection, rule: str) -> bool:
    """`unused-suppression` needs to know what the other rules find, so selecting it runs them."""
    if ledger.workspace.settings.rules.get(rule) == "off" or rule in selection.ignore:
        return False
    return rule == _NO_ID or selection.reports(rule) or selection.reports(UNUSED.id)


def _by_path(ledger: Ledger, chosen: list[Rule]) -> dict[str, list[Finding]]:
    grouped = defaultdict(list)
    for rule in chosen:
        for finding in _findings(ledger, rule, ledger.root, partial(rule.check_ledger, ledger)):
            grouped[finding.path].append(finding)
    return grouped


def _of_file(
    ledger: Ledger, document: Document, across: list[Finding], should_run: Callable[[str], bool], whole: list[Rule]
) -> list[Finding]:
    """`across` is what the rules for the `whole` ledger found in the file."""
    role, own = ledger.roles[document.path], _rules_for(ledger, document)
    if document.path in ledger.workspace.run.affected_files:  # Its own text has not changed.
        own = [rule for rule in own if rule.reads or rule.id == _NO_ID]
    else:
        ledger.workspace.secrets.found_in(document.path)  # Output is masked whichever rules run.
    if note := why_unchecked(ledger, document):
        ledger.workspace.note(note)
    found = [
        finding
        for rule in own
        if should_run(rule.id) or rule in added_rules()  # A plug-in's rule may report under other ids too.
        for finding in _findings(ledger, rule, document.path, partial(rule.check, ledger, document))
    ]
    suppressions = read_suppressions(document)
    kept, used = split_suppressed(suppressions, found + across)
    if (
        should_run(UNUSED.id)
        and document.path not in ledger.workspace.run.affected_files
        and document.sound
        and not role.history
        and not role.read_only
    ):

        def can_tell(name: str) -> bool:
            hosts = (peer for peer in ledger.peers if document.path in peer.guests)
            if any(rule.id == name for host in hosts for rule in host.format.ledger_rules):
                return False
            return should_run(name) and all(rule.is_steady for rule in (*own, *whole) if rule.id == name)

        unused = partial(unused_suppressions, document, suppressions, used, can_tell, rule_ids)
        kept += _findings(ledger, UNUSED, document.path, unused)
    return kept


def _rules_for(ledger: Ledger, document: Document) -> list[Rule]:
    role = ledger.roles[document.path]
    chosen = list(rules.FOR_ANY_TEXT)
    if document.sound:
        chosen += (check if isinstance(check, Rule) else Rule(_NO_ID, check) for check in role.checks)
    if document.sound and not role.history:
        chosen += rules.FOR_ANY_NOTE
    if document.sound and not role.history and not role.foreign:
        chosen += (*rules.FOR_NOTES, *(() if is_lenient(ledger) else added_rules()))
    return [rule for rule in chosen if rule.id not in role.skips]


def _findings(
    ledger: Ledger, rule: Rule, path: str, check: Callable[[], Iterable[Fault | Finding]]
) -> Iterator[Finding]:
    try:
        for found in check():
            document = ledger.document(found.path or path)
            yield _stamped(rule, document, found) if isinstance(found, Fault) else _with_end(document, found)
    except Exception as error:
        error.add_note(f"in the rule {rule.id or 'of a plug-in'}, on {path or '.'}")
        raise


def _stamped(rule: Rule, document: Document, fault: Fault) -> Finding:
    severity = fault.severity or rule.severity
    finding = document.finding(rule.id, severity, fault.start, fault.message, fault.hint, fault.fix)
    end = line_end(document.text, fault.start) if fault.end is None else fault.end
    # A span of whole lines ends with its last character, and not at the start of the next line.
    while end > fault.start and document.text.endswith("\n", 0, end):
        end -= 1
    end_line, end_column = document.position(max(end, fault.start))
    known = fault._replace(marks=finding.marks if fault.marks is None else fault.marks)
    return finding._replace(end_line=end_line, end_column=end_column, fault=known)


def _with_end(document: Document, finding: Finding) -> Finding:
    """A finding that names no end reaches to the end of its line."""
    if finding.end_line:
        return finding
    start, end = document.line_span(finding.line)
    return finding._replace(end_line=finding.line, end_column=max(finding.column, end - start + 1))


def _as_set(ledger: Ledger, finding: Finding) -> Finding:
    setting = ledger.workspace.settings.rules.get(finding.rule)
    severity = finding.severity if setting in (None, "off") or finding.severity == SILENT else setting
    return finding._replace(severity=severity, ledger=ledger.key)


def _writable(ledger: Ledger, finding: Finding) -> Finding:
    """A fix that could never be written is not offered."""
    for path in {edit.path for edit in finding.fix.edits} if finding.fix else ():
        if ledger.workspace.snapshot.is_link(path):
            return finding._replace(fix=None, hint="The file is a symbolic link, which is never written through.")
        if path in ledger.roles and (ledger.roles[path].read_only or ledger.roles[path].foreign):
            return finding._replace(fix=None)
    return finding
