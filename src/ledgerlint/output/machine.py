"""The report as JSON, as SARIF 2.1.0, and as GitLab's code quality report."""

from collections import Counter
from typing import Any
from urllib.parse import quote

from ledgerlint import __version__, resources
from ledgerlint.model import ERROR, Finding, Report, plural
from ledgerlint.output.text import advice
from ledgerlint.repo.disk import digest_of

_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_MOST_SARIF_RESULTS = 25_000
"""GitHub rejects a whole run that has more."""


def as_json(report: Report) -> dict[str, Any]:
    return {key: getattr(report, key) for key in ("tier", "ledgers", "findings", "reread", "notes", "inherited")}


def with_advice(finding: Finding) -> str:
    return f"{finding.message}. {advice(finding)}".strip()


def _fingerprints(report: Report) -> list[str]:
    """Each stays the same when lines move, and differs from every other in the report."""
    seen: Counter[tuple[str, str, str]] = Counter()
    prints = []
    for finding in report.findings:
        key = (finding.rule, finding.path, finding.excerpt)
        seen[key] += 1
        prints.append(digest_of((key, seen[key])))
    return prints


def as_gitlab(report: Report) -> list[dict[str, Any]]:
    return [
        {
            "description": with_advice(finding),
            "check_name": finding.rule,
            "fingerprint": identity,
            "severity": "major" if finding.severity == ERROR else "minor",
            "location": {"path": finding.path, "lines": {"begin": finding.line}},
        }
        for finding, identity in zip(report.findings, _fingerprints(report), strict=True)
    ]


def as_sarif(report: Report) -> dict[str, Any]:
    identified = list(zip(report.findings, _fingerprints(report), strict=True))
    left_out = len(identified) - _MOST_SARIF_RESULTS
    if left_out > 0:
        identified = sorted(identified, key=lambda pair: pair[0].severity != ERROR)[:_MOST_SARIF_RESULTS]
    rules = sorted({finding.rule for finding, _ in identified})
    results = [
        {
            "ruleId": finding.rule,
            "ruleIndex": rules.index(finding.rule),
            "level": finding.severity,
            "message": {"text": with_advice(finding).replace("{", "{{").replace("}", "}}")},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {
                            "uri": quote(finding.path, errors="surrogateescape"),
                            "uriBaseId": "%SRCROOT%",
                        },
                        "region": {
                            "startLine": finding.line,
                            "startColumn": finding.column,
                            "endLine": finding.end_line,
                            "endColumn": finding.end_column,
                        },
                    }
                }
            ],
            # GitHub's upload action adds `primaryLocationLineHash`, and warns of each one that it did not compute.
            "partialFingerprints": {"ledgerlint/v1": identity},
        }
        for finding, identity in identified
    ]
    driver = {"name": "ledgerlint", "version": __version__, "rules": [_described(rule) for rule in rules]}
    run: dict[str, Any] = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    if left_out > 0:
        text = f"Left out, as GitHub takes {_MOST_SARIF_RESULTS:,} at most: {plural(left_out, 'finding')}."
        notice = {"level": "warning", "message": {"text": text}}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notice]}]
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def _described(rule: str) -> dict[str, Any]:
    is_built_in = rule in resources.rule_ids()
    page = resources.rule_page(rule) if is_built_in else f"A plug-in's rule. Run `ledgerlint explain {rule}`."
    summary = resources.page_summary(page)
    return {
        "id": rule,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": summary},
        "help": {"text": summary, "markdown": page},
    }
