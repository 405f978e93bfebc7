"""The report as one HTML page: the verdict, the figures, then a section for each."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from ledgerlint import __version__
from ledgerlint.features.report import sections
from ledgerlint.features.report.charts import amount
from ledgerlint.features.report.markup import remark, sentence
from ledgerlint.features.report.survey import DUPLICATE, Survey
from ledgerlint.ledger.workspace import today
from ledgerlint.model import ERROR, Report, first_few, plural
from ledgerlint.settings import STALE_IDS
from ledgerlint.source.files import REPORT_MARK

_STALE = (*STALE_IDS, "broken-link", "review-date")
_NAMED_LEDGERS = 6
# Should any ledger text ever get through unescaped, the browser still loads and runs nothing.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"


def page(survey: Survey) -> str:
    style = files("ledgerlint.features.report").joinpath("page.css").read_text("utf-8")
    name = escape(survey.name)
    origin = f"{today()} · commit {survey.commit}" if survey.commit else today()
    body = _tiles(survey) + "".join(_sections(survey)) if survey.report.ledgers else ""
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{REPORT_MARK}
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Memory health: {name}</title>
<style>
{style}</style>
</head>
<body>
<header><h1>Memory health: {name}</h1><p class="remark">{origin}</p></header>
<main>
{_verdict(survey)}
{body}</main>
<footer class="remark">Made by ledgerlint {__version__}</footer>
</body>
</html>
"""


def _verdict(survey: Survey) -> str:
    report = survey.report
    tone, title = _judgement(report)
    summary = f"<p>{sentence(' '.join(_summary(survey)))}</p>" if report.ledgers else ""
    names = first_few([f"{ledger.root}/ ({ledger.kind})" for ledger in report.ledgers], _NAMED_LEDGERS)
    details = "".join(map(remark, (names, *report.notes)))
    return f'<section class="verdict {tone}"><h2>{title}</h2>{summary}{details}</section>'


def _judgement(report: Report) -> tuple[str, str]:
    if report.tier:
        return "error", "Needs repair"
    if any(finding.rule in STALE_IDS for finding in report.findings):
        return "warning", "Out of date"
    if report.findings:
        return "warning", "Passes, with warnings"
    return ("good", "Healthy") if report.ledgers else ("neutral", "No ledger yet")


def _summary(survey: Survey) -> Iterator[str]:
    """What was found, how many citations hold, and what to do next."""
    report, stale = survey.report, len(survey.findings_of(*STALE_IDS))
    found, size = sections.tally(report.findings, " and "), amount(sum(file.size for file in survey.files))
    yield f"{found or 'No findings'} in {plural(len(survey.files), 'file')} ({size})."
    if total := report.holding + stale:
        # The share is rounded down, so that 100% means all.
        share = f"{report.holding * 1000 // total / 10:g}% of {plural(total, 'citation')} of the code hold"
        yield f"{share}; {plural(stale, 'does', 'do')} not." if stale else f"{share}."
    if any(finding.rule == "secret" and finding.fault.kind == "committed" for finding in report.findings):
        yield "A credential is in git's history: rotate it."
    if report.tier == 2:
        yield "An index holds hand-written text: run `ledgerlint migrate`."
    elif fixable := sum(finding.fixable for finding in report.findings):
        yield f"`ledgerlint fix` repairs {fixable:,}."


def _tiles(survey: Survey) -> str:
    errors = sum(finding.severity == ERROR for finding in survey.report.findings)
    tiles = (
        ("findings", "Errors", errors, "error"),
        ("findings", "Warnings", len(survey.report.findings) - errors, "warning"),
        ("sizes", "Files over cap", sum(file.load.share > 1 for file in survey.files if file.load), "warning"),
        ("findings", "Stale", len(survey.findings_of(*_STALE)), "warning"),
        ("findings", "Duplicates", len(survey.findings_of(DUPLICATE)), "warning"),
        ("markers", "Open markers", len(survey.markers), "neutral"),
    )
    links = (
        f'<a href="#{anchor}" class="{tone if count else "zero"}"><b>{count:,}</b> {label}</a>'
        for anchor, label, count, tone in tiles
    )
    return f"<nav>{''.join(links)}</nav>\n"


def _sections(survey: Survey) -> Iterator[str]:
    for anchor, title, body in (
        ("findings", "Findings by rule", sections.by_rule(survey.report.findings)),
        ("sizes", "Size against cap", sections.sizes(survey.files)),
        ("markers", "Open harvest markers", sections.markers(survey.markers)),
        ("files", "Files", sections.contents(survey.files)),
    ):
        yield f'<section id="{anchor}"><h2>{title}</h2>\n{body}</section>\n'
