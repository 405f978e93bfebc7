"""Show that time grows in step with the input, on text that is made to be awkward.

uv run python benchmarks/growth.py [BYTES]

Each kind of text is checked at one size and at four times that, in every kind of file. A ratio near 4
is linear, and one near 16 quadratic.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from ledgerlint import api

FILES = (
    "docs/memory/a/topic.md",
    "docs/memory/a/index.md",
    "docs/memory/a/log.md",
    "docs/knowledge/2026-01.md",
    "docs/lessons/2026-01.md",
    "docs/knowledge/INDEX.md",
    ".ai/memory/SOLUTIONS.md",
    ".rc/memory/fact.md",
    ".rc/memory/INDEX.md",
    ".rc/memory/LEARNINGS.md",
    "TOOLKIT_HARVEST.md",
    "TOOLKIT.md",
    "patterns/card.md",
    ".claude/memory/MEMORY.md",
)
BESIDE = {
    "docs/memory/a/other.md": "---\ntype: memory\ndescription: Other\n---\n",
    "fab/changes/260101-ab12-x/.status.yaml": "",
    "TOOLKIT.md": "## Toolkit Index\n",
}
OPENING = "## Toolkit Index\n\n## Maturity: Alpha\n\n## Design Decisions\n\n"
TEXTS = {
    "prose": lambda n: f"Line {n} of some ordinary prose.\n",
    "one line": lambda n: f"word{n} ",
    "spaces": lambda n: " " * 20 + "x" * (n % 50_000 == 0),
    "blank lines": lambda n: "\n" * 20,
    "brackets": lambda n: "[a](b(",
    "slashes": lambda n: "/-/-.",
    "comments": lambda n: "<!-- start ",
    "ids": lambda n: "ab12 (ab12, ",
    "broken links": lambda n: f"[a](gone{n}.md) ",
    "headings": lambda n: f"## Heading {n}\n\n### Part {n} (ab12)\n\ntext\n\n",
    "decisions": lambda n: f"### Part {n}\n\n- item\n\n",
    "dated entries": lambda n: f"2026-01-02 - the same long opening words and then {n}\n\n",
    "log days": lambda n: f"## {1000 + n % 9000}-01-01\n- **Update** [a](/a/a.md) — {n}\n\n",
    "list items": lambda n: f"- [0.5] [t{n}](t{n}.md) → act {n} (evidence: seen)\n",
    "index lines": lambda n: f"- [t{n}](t{n}.md) — context — hook {n}\n",
    "table rows": lambda n: f"| [t{n}](t{n}.md) | text {n} |\n" if n else "| File | Description |\n|---|---|\n",
    "code blocks": lambda n: f"```text\n{n}\n```\n",
    "suppressions": lambda n: "<!-- ledgerlint: ignore secret -->\n",
    "conflicts": lambda n: f"{'<' * 7} a\nx{n}\n{'=' * 7}\ny\n{'>' * 7} b\n",
    "hidden text": lambda n: f"a{n}\u202e",
    "passwords": lambda n: f"[a](gone.md) password=Zq{n}x9Lm4Rt\n",
}


def seconds(path, unit, size):
    parts, length = [OPENING], 0
    while length < size:
        parts.append(unit(len(parts) - 1))
        length += len(parts[-1])
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {**BESIDE, path: "".join(parts)}.items():
            os.makedirs(Path(folder, name).parent, exist_ok=True)
            Path(folder, name).write_text(text, "utf-8")
        start = time.process_time()
        api.check(folder)
        return time.process_time() - start


def main():
    size = int(sys.argv[1]) if sys.argv[1:] else 100_000
    seconds(FILES[0], TEXTS["prose"], size)  # The first check pays for the imports.
    print("| Text | Slowest file | Four times the input takes |\n|---|---|---|")
    for name, unit in TEXTS.items():
        times = {path: (seconds(path, unit, size * 4), seconds(path, unit, size)) for path in FILES}
        slowest = max(times, key=times.get)
        print(f"| {name} | {slowest} | {times[slowest][0] / times[slowest][1]:.1f} times as long |", flush=True)


if __name__ == "__main__":
    main()
