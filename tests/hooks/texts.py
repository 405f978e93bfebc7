"""Ledger text for the tests of hooks and merges."""

from support import topic

API = "docs/memory/api"
KNOWLEDGE = "docs/knowledge/2026-03.md"
LESSONS = "docs/lessons/2026-03.md"
SOLUTIONS = ".ai/memory/SOLUTIONS.md"
LEARNINGS = ".rc/memory/LEARNINGS.md"
HARVEST = "TOOLKIT_HARVEST.md"
NO_SOLUTIONS = "<!-- memory-schema: v1 -->\n# Solutions\n"
MARKERS = "# Toolkit Harvest\n\n## Patterns\n- [ ] Retry with backoff\n- [x] Rate limiter\n- [ ] Token bucket\n"
RATCHETED = topic("How callers sign in", "Tokens last an hour.\n\n## Changelog\n\nIt was a day.\n")


def knowledge(*gotchas, decisions=(), project="shop"):
    header = f"---\nproject: {project}\nperiod: 2026-03\ntype: knowledge\n---\n# Project Knowledge — 2026-03\n"
    sections = {"Known Gotchas": gotchas, "Key Decisions": decisions}
    return header + "".join(f"\n## {name}\n" + "".join(f"\n{e}\n" for e in some) for name, some in sections.items())


def lessons(sections):
    header = f"---\nperiod: 2026-03\ntype: lessons\ncategories: [{', '.join(sections)}]\n---\n"
    return header + "# Lessons Learned — 2026-03\n" + "".join(f"\n## {tag}\n\n{e}\n" for tag, e in sections.items())


def solution(title, remedy="raise the limit"):
    """Most of its lines are the same in every entry, which is what misleads a merge by line."""
    return (
        f"\n## {title}\n- **Symptoms:** `{title}` in the log\n- **Context:** the staging proxy\n"
        f"- **What didn't work:** a restart\n- **Solution:** {remedy}\n- **Why it works:** {title} has one cause\n"
        "- **Verified:** [agent-observed] the request returns 201\n- **Date:** 2026-03-01\n"
    )


def learning(trigger, confidence=0.4, action="inject it"):
    return f"- [{confidence}] when {trigger} → {action}  (evidence: a review; updated 2026-03-01; seen 1)\n"


def fact(title):
    header = f"title: {title}\nscope: gotcha\ntags: [build]\nsource: review\ncreated: 2026-03-01\nupdated: 2026-03-01"
    return f"---\n{header}\n---\n{title} matters here.\n"
