"""A toolkit card: its category, its maturity and its provenance."""

from typing import NamedTuple

from ledgerlint.markdown.dates import DATE, read_date
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.markdown import Section
from ledgerlint.markdown.text import BULLET, pattern, wording, words
from ledgerlint.model import Entry
from ledgerlint.repo import paths

CATEGORIES = ("skills", "commands", "hooks", "rules", "templates", "patterns", "snippets")
UNCLASSIFIED = "lessons"
_RUSSIAN_STEMS = {
    "скил": "skills",
    "навык": "skills",
    "команд": "commands",
    "хук": "hooks",
    "правил": "rules",
    "шаблон": "templates",
    "паттерн": "patterns",
    "сниппет": "snippets",
    "урок": UNCLASSIFIED,
}
_FACT = pattern(
    rf"(?im)^(#{{1,6}} +|{BULLET} +|> *)?[*_]{{0,2}}(maturity|used in|extracted|last updated|version)"
    r"[*_]{0,2}(?::[*_]{0,2}[ \t]*(.*)|[ \t]*)$"
)
_ITEM = rf"(?:{BULLET}|\d+[.)]) +"
_BELOW = pattern(rf"\s*((?:{_ITEM}.*\n*+)+|[^#\s].*)")
_CONTINUED = pattern(r"(?:(?<=,) *\n[^#\n].*)*")
_LINK_TARGET = pattern(r"(?<=\])\([^()\n]*\)")
_PROJECT = pattern(rf"[ \t]*(?:{_ITEM})?[`*\[]*([^,;\n(`*\[\]—–:]+)[^,;\n(]*(?:\([^()\n]*\)[^,;\n]*)?")
COMMENT = pattern(r"(?s)<!--.{0,2000}?-->")
_DATE = pattern(DATE)


class Level(NamedTuple):
    sign: str
    name: str
    projects: int

    def __str__(self) -> str:
        return f"{self.sign} {self.name}"


LEVELS = (Level("🔴", "Alpha", 1), Level("🟡", "Beta", 2), Level("🟢", "Stable", 3), Level("⭐", "Proven", 5))
DEPRECATED = Level("❌", "Deprecated", 0)


class Fact(NamedTuple):
    """One of the lines at the top of a card, such as `## Version: v1.1`."""

    start: int
    value_start: int
    end: int
    value: str


class Card(NamedTuple):
    document: Document
    name: str
    category: str
    title: str
    facts: dict[str, Fact]

    def value(self, name: str) -> str:
        return self.facts[name].value if name in self.facts else ""

    @property
    def level(self) -> Level | None:
        said = self.value("maturity")
        named = (level for word in words(said) for level in (*LEVELS, DEPRECATED) if level.name.lower() == word)
        return next(named, None) or next((level for level in (*LEVELS, DEPRECATED) if level.sign in said), None)

    @property
    def projects(self) -> list[str]:
        names = (
            name.split(" - ")[0].strip(" .") for name in _PROJECT.findall(_LINK_TARGET.sub("", self.value("used in")))
        )
        return list({name.lower(): name for name in names if words(name)}.values())

    @property
    def earned(self) -> Level | None:
        return next((level for level in reversed(LEVELS) if len(self.projects) >= level.projects), None)

    @property
    def updated(self) -> str:
        dated = _DATE.search(self.value("last updated") or self.value("extracted"))
        return read_date(dated[0]).iso if dated else ""

    def text_under(self, name: str) -> str:
        section = self.section(name)
        return self.document.text[section[0].end : section[1]].strip() if section else ""

    def has_text(self, name: str) -> bool:
        return bool(words(COMMENT.sub("", self.text_under(name))))

    def section(self, name: str) -> Section | None:
        """The first `##` or else `###` section whose heading starts with these words."""
        sections = (*self.document.sections(2), *self.document.sections(3))
        return next((section for section in sections if wording(section[0].text).startswith(name)), None)


def category_of(heading: str) -> str | None:
    for word in words(heading)[:2]:
        if word in (*CATEGORIES, UNCLASSIFIED) or f"{word}s" in (*CATEGORIES, UNCLASSIFIED):
            return word.removesuffix("s") + "s"
        for stem, category in _RUSSIAN_STEMS.items():
            if word.startswith(stem):
                return category
    return None


def names_only(heading: str, category: str) -> bool:
    """Whether a heading is a category's name and no more. "Patterns we rejected" is no place for a new one."""
    named = [category_of(word) for word in words(heading) if word != "unclassified" and not word.isdigit()]
    return set(named) == {category}


def may_be_card(relative_path: str) -> bool:
    parts = relative_path.split("/")
    return len(parts) == 2 or (len(parts) == 3 and parts[0] == "skills" and parts[2] == "SKILL.md")


def read_card(document: Document) -> Card:
    named_by = document.folder if document.name == "SKILL.md" else document.path.rpartition(".")[0]
    facts: dict[str, Fact] = {}
    for match in _FACT.finditer(document.text):
        is_heading = (match[1] or "").startswith("#")
        if (match[3] is None and not is_heading) or document.outline.in_code(match.start()):
            continue
        below = None if match[3] else _BELOW.match(document.text, match.end())
        if below and _FACT.match(document.text, below.start(1)):
            below = None
        start, end = below.span(1) if below else (match.start(3) if match[3] else match.end(), match.end())
        wrapped = _CONTINUED.match(document.text, end)
        value = document.text[start : wrapped.end() if wrapped else end].rstrip()
        facts.setdefault(match[2].lower(), Fact(match.start(), start, start + len(value), value.strip("\"'")))
    title = next((heading.text for heading in document.outline.headings if heading.level == 1), "")
    kind, _, rest = title.partition(":")
    title = rest.strip() if rest and category_of(kind) else title
    name = paths.name(named_by)
    return Card(document, name, paths.name(paths.parent(named_by)), title or name, facts)


def card_entries(document: Document) -> list[Entry]:
    card = read_card(document)
    return [Entry(document.path, 0, len(document.text), card.title, "", card.category, card.updated, removable=False)]
