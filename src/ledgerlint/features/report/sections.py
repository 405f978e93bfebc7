"""The body of each section of the report."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape

from ledgerlint.features.explain import page_of
from ledgerlint.features.harvest.backlog import OpenMarker
from ledgerlint.features.report.charts import amount, bar
from ledgerlint.features.report.markup import folded, listing, place, remark, rows, sentence
from ledgerlint.features.report.prose import rule_html
from ledgerlint.features.report.survey import File
from ledgerlint.ledger.format import Load
from ledgerlint.model import ERROR, Finding, plural
from ledgerlint.repo import paths

_AT_A_GLANCE = 10
_NARROWEST_SCALE, _WIDEST_SCALE = 1.25, 20
_HAIRLINE = 0.001
_FEW_FILES = 60
_MOST_FILES = 10_000


def by_rule(findings: Sequence[Finding]) -> str:
    if not findings:
        return remark("No rule has anything to report.")
    groups = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: finding.severity != ERROR):
        groups[finding.rule].append(finding)
    most = max(map(len, groups.values()))
    ordered = sorted(groups.items(), key=lambda group: (-_errors(group[1]), -len(group[1]), group[0]))
    return '<div class="rules">' + "".join(_rule(rule, some, most) for rule, some in ordered) + "</div>"


def _errors(findings: Sequence[Finding]) -> int:
    return sum(finding.severity == ERROR for finding in findings)


def tally(findings: Sequence[Finding], joint: str) -> str:
    counts = ((_errors(findings), "error"), (len(findings) - _errors(findings), "warning"))
    return joint.join(plural(count, noun) for count, noun in counts if count)


def _rule(rule: str, findings: Sequence[Finding], most: int) -> str:
    errors, counts = _errors(findings), tally(findings, ", ")
    chart = bar(counts, most, ("error", 0, errors), ("warning", errors, len(findings) - errors))
    summary = f'<b>{escape(rule)}</b>{chart}<span class="figure">{counts}</span>'
    about = rule_html(page_of(rule)) + remark(f"`ledgerlint explain {rule}` has examples.")
    rest = "`ledgerlint check --verbose` lists them all."
    return folded(summary, about + rows("findings", findings, _finding, rest=rest))


def _finding(finding: Finding) -> str:
    badge = ' <span class="badge error">error</span>' if finding.severity == ERROR else ""
    entry = f"<q>{escape(finding.excerpt)}</q> " if finding.excerpt else ""
    return f"{place(finding.path, finding.line)}{badge}<p>{entry}{sentence(finding.message)}</p>"


def sizes(files: Sequence[File]) -> str:
    loads = sorted(((file.path, file.load) for file in files if file.load), key=lambda pair: -pair[1].share)
    if not loads:
        return remark("None of these files has a cap.")
    scale = min(max(loads[0][1].share, _NARROWEST_SCALE), _WIDEST_SCALE)

    def row(pair: tuple[str, Load]) -> str:
        path, load = pair
        within, over = min(load.share, 1), min(load.share, scale) - 1
        parts = ("room", 0, 1), ("within", 0, within), ("warning", 1, over), ("cap", 1, _HAIRLINE)
        chart = bar(f"{load.share:.0%} of its cap", scale, *parts)
        return f'{place(path)}{chart}<span class="figure">{_against(load)} <b>{load.share:.0%}</b></span>'

    legend = remark("Fullest first. The upright line is the cap; a file with two is shown against the fuller.")
    return legend + rows("sizes", loads, row, _AT_A_GLANCE, "Their sizes are under Files.")


def _against(load: Load) -> str:
    if load.unit == "bytes":
        return f"{amount(load.amount)} of {amount(load.cap)}"
    return f"{load.amount:,} of {load.cap:,} {load.unit}"


def markers(found: Sequence[OpenMarker]) -> str:
    def row(marker: OpenMarker) -> str:
        badge = f'<span class="badge">{escape(marker.category)}</span>'
        return f"{place(marker.path, marker.line)} {badge}<p>{marker.text}</p>"

    if not found:
        return remark("Nothing is waiting to be harvested.")
    return rows("findings", found, row, _AT_A_GLANCE, "`ledgerlint harvest` lists them all.")


def contents(files: Sequence[File]) -> str:
    folders = defaultdict(list)
    for file in files[:_MOST_FILES]:
        folders[paths.parent(file.path)].append(file)
    left = len(files) - _MOST_FILES
    ending = remark(f"And {plural(left, 'other')}. Name a folder to report on it alone.") if left > 0 else ""
    return "".join(_folder(name, some, len(files) <= _FEW_FILES) for name, some in sorted(folders.items())) + ending


def _folder(name: str, files: Sequence[File], is_open: bool) -> str:
    total = f"{plural(len(files), 'file')} · {amount(sum(file.size for file in files))}"
    summary = f'<b class="path">{escape(name or ".")}/</b> <span class="figure">{total}</span>'
    return folded(summary, listing("files", map(_file, files)), is_open)


def _file(file: File) -> str:
    facts = [plural(file.lines, "line"), amount(file.size)]
    facts += [f"{file.load.share:.0%} of cap"] if file.load else []
    facts += [plural(file.findings, "finding")] if file.findings else []
    figure = f'<span class="figure">{" · ".join(facts)}</span>'
    return f"<div>{place(paths.name(file.path))}{figure}</div><p>{file.description_html}</p>"
