"""Merges, moves and splits keep each entry under its own headings, warnings and lead-in, or else they stop.

The oracle reads the files with mistune, and shares no code with the guard.
"""

import random
import re
from itertools import count

import mistune
import pytest

from ledgerlint.editing.merging.texts import Merger
from ledgerlint.engine.discovery import installed_formats
from ledgerlint.markdown.document import Document
from ledgerlint.repo.git import Git

from support import topic

_PARSE = mistune.create_markdown(renderer=None)
_NAMES = ("Staging", "Steps", "Cache", "2026-03-02")


def said(node):
    return node.get("raw", "") + "".join(map(said, node.get("children", ())))


def places(text):
    """Each bullet's mark, such as `e7`, with the headings and warnings above it, its lead-in and its element."""
    above, lead_in, element = [(0, [])], "", ""
    for node in _PARSE(text):
        if node["type"] == "heading":
            level, lead_in = node["attrs"]["level"], ""
            above = [each for each in above if each[0] < level] + [(level, [said(node)] if level > 1 else [])]
        elif node["type"] == "block_quote":
            above[-1][1].append(said(node))
        elif node["type"] == "paragraph" and said(node).endswith(":"):
            lead_in = said(node)
        elif node["type"] == "block_html":
            element = "" if node["raw"].startswith("</") else node["raw"].strip()
        elif node["type"] == "list":
            for mark in re.findall(r"e\d+", " ".join(map(said, node["children"]))):
                yield mark, {*(name for _, names in above for name in names), lead_in, element} - {""}


class Author:
    def __init__(self, seed):
        self.random, self.numbers = random.Random(seed), count()

    def note(self):
        """One bullet, or three that belong together. Those of every note share a line."""
        mark = f"e{next(self.numbers)}"
        return [f"- {mark}"] if self.random.random() < 0.6 else [f"- {mark} broke", "- Severity: high", f"- {mark} fix"]

    def section(self, level):
        chance = self.random.random
        lines = ["", f"{'#' * level} {self.random.choice(_NAMES)}", ""]
        lines += [f"> Warning w{next(self.numbers)}", ""] if chance() < 0.3 else []
        lines += [self.random.choice(("Always:", "Never:")), ""] if chance() < 0.3 else []
        return [*lines, *self.note(), *self.note()]

    def file(self, sections):
        levels = [2, *(self.random.choice((2, 3, 3)) for _ in range(sections - 1))]
        return [line for level in levels for line in self.section(level)]

    def edited(self, lines):
        lines = list(lines)
        for _ in range(self.random.randint(1, 2)):
            bullet = self.random.choice([i for i, line in enumerate(lines) if re.fullmatch(r"- e\d+( fix)?", line)])
            heading = self.random.choice([i for i, line in enumerate(lines) if line.startswith("##")])
            match self.random.randrange(8):
                case 0:
                    lines[heading] += " and production"
                case 1:
                    lines[heading + 1 : heading + 1] = ["", f"> Warning w{next(self.numbers)}"]
                case 2:
                    lines[bullet + 1 : bullet + 1] = ["", "Avoid:", "", *self.note()]
                case 3:
                    lines += self.section(2)
                case _:
                    lines[bullet + 1 : bullet + 1] = self.note()
        return lines


def test_a_merge_keeps_each_new_note_whole_and_in_its_place_or_conflicts(repo):
    git, clean = Git(str(repo.root)), 0
    for seed in range(150):
        author = Author(seed)
        lines = ["# Lessons", *author.file(3)]
        base, *sides = ("\n".join(each) + "\n" for each in (lines, author.edited(lines), author.edited(lines)))
        merged = Merger(git, installed_formats(), "tasks/lessons.md", is_merge=True).merge(base, *sides)
        assert bool(merged.conflicts) == ("<<<<<<<" in merged.text), seed
        if merged.conflicts:
            continue
        clean += 1
        old, now = dict(places(base)), dict(places(merged.text))
        for side in sides:
            for mark, place in places(side):
                assert mark in old or now[mark] == place, (seed, mark)
            for note in re.findall(r"- e\d+ broke\n- Severity: high\n- e\d+ fix\n", side):
                assert note in merged.text, seed
    git.close()
    assert clean > 75


@pytest.mark.parametrize("seed", range(12))
def test_moves_and_splits_keep_each_entry_in_its_place_or_refuse(repo, seed):
    author, done = Author(seed), 0

    def body():
        lines = [f"> Warning w{next(author.numbers)}"] * (author.random.random() < 0.4) + author.file(6)
        if author.random.random() < 0.3:
            lines += ["", "<details><summary>Old</summary>", *author.section(2), *author.section(2), "", "</details>"]
        return "\n".join(lines) + "\n"

    def topics():
        found = {path: data.decode() for path, data in repo.files().items() if path.startswith("docs/")}
        return {path: text for path, text in found.items() if not path.endswith(("/index.md", "/log.md"))}

    files = {f"docs/memory/ops/{name}.md": topic(name, body()) for name in ("a", "b")}
    repo.write({**files, "ledgerlint.toml": "caps.topic-lines = 40\n"}).run("fix")
    for _ in range(8):
        old = topics()
        path, destination = author.random.choice(sorted(old)), author.random.choice([*old, "docs/memory/ops/new.md"])
        anchor = author.random.choice(re.findall(r"(?m)^##+ (.*)", old[path]) or ["none"]).lower()
        section = ("move", f"{path}#{anchor}", destination)
        result = repo.run(*author.random.choice([section, section, ("move", path, destination), ("split", path)]))
        new = topics()
        assert result.code == 0 or (result.code in (2, 3) and new == old), result.text
        done += new != old
        # A section's opening may be repeated in another file, so a mark can have several places.
        before, after = ([pair for text in each.values() for pair in places(text)] for each in (old, new))
        # What opens the file that the user named as the destination may be added.
        chosen = set(re.findall(r"(?m)^> (.*)", old.get(destination, "").split("\n## ")[0]))
        kept = [(one, other) for one in before for other in after if one[0] == other[0]]
        kept = [(one, other) for one, other in kept if one[1] <= other[1] <= one[1] | chosen]
        assert [each for each in before if each not in (one for one, _ in kept)] == []
        assert [each for each in after if each not in (other for _, other in kept)] == []
    assert done


def test_labels_outside_ascii_are_told_apart():
    text = "# Caf\udce9 — 入口\n\n[入口], [出口] and [其他].\n\n[入口]: in.md\n[出口]: out.md\n"
    outline = Document("a.md", text).outline
    assert outline.headings[0].text == "Caf\udce9 — 入口"
    assert [text[link.target_start : link.target_end] for link in outline.links] == ["in.md", "out.md"]
    assert [use.label for use in outline.labels.uses] == ["入口", "出口"]
