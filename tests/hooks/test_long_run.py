"""Three contributors take 200 random steps through the installed hooks. LEDGERLINT_SEED picks another run."""

import datetime
import os
import random
import re
from collections import Counter

from hooks.texts import HARVEST, KNOWLEDGE, LEARNINGS, NO_SOLUTIONS, SOLUTIONS, knowledge, learning, solution

from support import Repo, change, topic

SEED = int(os.environ.get("LEDGERLINT_SEED", "1"))
STEPS = {
    "add": 9,
    "edit": 3,
    "rename": 2,
    "delete": 2,
    "amend": 1,
    "branch": 1,
    "merge": 2,
    "rebase": 2,
    "squash": 2,
    "tag": 1,
}
DOMAINS = ("api", "web", "web/forms", "jobs")
# For each shared file: how it starts, the text after which an entry goes, and the entry.
SHARED = {
    KNOWLEDGE: (knowledge(), "## Known Gotchas\n", lambda words: f"\n2026-03-01 — {words}\n"),
    SOLUTIONS: (NO_SOLUTIONS, "# Solutions\n", lambda words: solution(words[:8], words)),
    LEARNINGS: ("# Learnings\n\n## testing\n", "## testing\n", lambda words: learning(words[:8], action=words)),
    HARVEST: ("# Toolkit Harvest\n\n## Patterns\n", "## Patterns\n", lambda words: f"- [ ] {words}\n"),
}


class Contributor:
    """Works on one branch at a time and changes only their own entries, so no conflict is a real one."""

    def __init__(self, repo, dice):
        self.repo, self.dice = repo, dice
        self.entries, self.retired, self.logged = {}, [], set()
        self.committed = False
        assert repo.run("install", "--fix", "--tag-reminder").code == 0
        self.start()

    def word(self):
        return "".join(self.dice.choices("bcdfghklmnprstvz", k=8))

    def words(self):
        return " ".join(self.word() for _ in range(4))

    def start(self):
        self.id = f"{self.word()[:3]}7"
        self.name = f"260301-{self.id}-work"
        self.repo.git("switch", "-q", "--no-track", "-c", self.name, "origin/main")
        self.repo.write(change(self.name, f"the work of {self.word()}"))
        self.commit()

    def commit(self, *topics, options=()):
        self.repo.git("add", "-A")
        self.repo.git("commit", "-qm", "Work", *options)
        self.logged |= {(path.removeprefix("docs/memory"), self.id) for path in topics if path not in SHARED}
        self.committed = True
        assert self.repo.git("status", "--porcelain") == ""
        result = self.repo.run("check", "--since", "origin/main")
        assert result.code == 0, result.text

    def settle(self):
        """After git has combined two histories, at most one `fix` is needed."""
        self.committed = False
        if self.repo.run("check", "--since", "origin/main").code:
            self.repo.run("fix")
            self.commit()

    def new_path(self):
        return f"docs/memory/{self.dice.choice(DOMAINS)}/{self.word()}.md"

    def add(self, options=()):
        words = self.words()
        path = self.dice.choice([*SHARED, *[self.new_path()] * 4])
        if path in SHARED:
            start, anchor, entry = SHARED[path]
            text = self.repo.read(path) if (self.repo / path).exists() else start
            self.repo.write({path: text.replace(anchor, anchor + entry(words))})
        else:
            self.repo.write({path: topic(words, "".join(f"{self.words()}\n" for _ in range(8)))})
        self.entries[words] = path
        self.commit(path, options=options)

    def amend(self):
        self.add(["--amend"] if self.committed else [])

    def take(self, only_topics=False):
        words = self.dice.choice([w for w, path in self.entries.items() if not only_topics or path not in SHARED])
        return words, self.entries.pop(words)

    def edit(self):
        words, path = self.take()
        reworded = f"{words[:-8]}{self.word()}"
        self.repo.edit(path, words, reworded)
        self.entries[reworded] = path
        self.retired.append(words)
        self.commit(path)

    def rename(self):
        words, path = self.take(only_topics=True)
        self.entries[words] = self.new_path()
        self.repo.write({self.entries[words]: self.repo.read(path), path: None})
        self.commit(self.entries[words])

    def delete(self):
        words, path = self.take()
        self.repo.write({path: self.repo.read(path).replace(SHARED[path][2](words), "") if path in SHARED else None})
        self.retired.append(words)
        self.commit(path)

    def merge(self):
        self.repo.git("pull", "-q", "--no-rebase", "--no-edit", "origin", "main")
        self.settle()

    def rebase(self):
        self.repo.git("pull", "-q", "--rebase", "origin", "main")
        self.settle()

    def land(self, how):
        self.repo.git("fetch", "-q")
        self.repo.git("switch", "-qC", "main", "origin/main")
        self.repo.git("merge", how, "--no-edit", self.name)
        if how == "--squash":
            # A topic that was renamed and then deleted is now deleted under its first name, which is a new entry.
            self.commit(*self.repo.git("diff", "--cached", "--name-only", "--diff-filter=D").split())
        self.settle()
        self.repo.git("push", "-q", "--tags", "origin", "main")

    def branch(self):
        self.land("--no-ff")
        self.start()

    def squash(self):
        self.land("--squash")
        self.start()

    def tag(self):
        name = f"v-{self.word()}"
        result = self.repo.spawn("git", "tag", name)
        assert result.code == 0 and "Time to harvest" in result.err


def test_no_entry_is_lost_or_doubled(tree, tmp_path, monkeypatch):
    dice = random.Random(SEED)
    tree.git("clone", "-q", "--bare", ".", tmp_path / "origin")
    for name in "abc":
        tree.git("clone", "-q", tmp_path / "origin", tmp_path / name)
    people = [Contributor(Repo(tmp_path / name), dice) for name in "abc"]
    taken = Counter()
    for number in range(200):
        when = datetime.datetime(2026, 3, 2, tzinfo=datetime.UTC) + datetime.timedelta(hours=3 * number)
        monkeypatch.setenv("GIT_AUTHOR_DATE", when.isoformat())
        monkeypatch.setenv("GIT_COMMITTER_DATE", when.isoformat())
        person, (step,) = dice.choice(people), dice.choices(list(STEPS), STEPS.values())
        if step in ("edit", "rename", "delete") and not set(person.entries.values()) - set(SHARED):
            step = "add"
        getattr(person, step)()
        taken[step] += 1
    assert taken.keys() == STEPS.keys()
    for person in people:
        person.land("--no-ff")

    tree.git("pull", "-q", "--ff-only", tmp_path / "origin", "main")
    assert tree.run("check").code == 0
    tree.fix()
    assert tree.run("check").code == 0
    files = {path: data.decode() for path, data in tree.files().items()}
    for person in people:
        for words, path in person.entries.items():
            index = [] if path in SHARED else [f"{os.path.dirname(path)}/index.md"]
            assert {p: text.count(words) for p, text in files.items() if words in text} == dict.fromkeys(
                [path, *index], 1
            )
        assert [words for words in person.retired if any(words in text for text in files.values())] == []
    logs = "".join(text for path, text in files.items() if path.endswith("/log.md"))
    logged = Counter(re.findall(r"(?m)\]\((\S+)\) — .* \((\w{4})\)$", logs))
    assert logged == Counter(entry for person in people for entry in person.logged)
