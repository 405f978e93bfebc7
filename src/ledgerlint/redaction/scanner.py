"""Run every detector over a text."""

import re

from .values import DEFAULT_POLICY, Match, Policy, digest

BUILT_IN = (
    ("github-token", r"gh[pousr]_[A-Za-z0-9]{36,}", False),
    ("aws-access-key", r"AKIA[A-Z2-7]{16}", False),
    ("password", r"://[^\s:/@<]+:([^\s/@<$]+)@", False),
    ("email", r"\b[\w.]{1,64}@gmail\.com", True),
)


def scan(text: str, policy: Policy = DEFAULT_POLICY) -> list[Match]:
    """Every secret and piece of personal data in the text, sorted and not overlapping."""
    found = []
    for kind, pattern, personal in (*BUILT_IN, *((k, p, False) for k, p in policy.patterns)):
        for hit in re.finditer(pattern, text):
            found.append(Match(*hit.span(min(hit.re.groups, 1)), kind, personal, not personal))
    kept: list[Match] = []
    for match in sorted(found):
        if (not kept or kept[-1].end <= match.start) and digest(
            text[match.start : match.end]
        ) not in policy.allow:
            kept.append(match)
    return kept
