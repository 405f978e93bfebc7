"""An example format that can be added to, merged, searched and reviewed: a list of terms in `GLOSSARY.md`."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ledgerlint import api

FILE = "GLOSSARY.md"
_TERM = re.compile(r"(?m)^- (.+?): (.*)\n?")


def _terms(document: api.Document) -> list[api.Entry]:
    return [
        api.Entry(document.path, line.start(), line.end(), title=line[1], gist=line[2], key=line[1])
        for line in _TERM.finditer(document.text)
    ]


def _draft(site: api.Site, fields: Mapping[str, str]) -> api.Draft:
    document = api.editable(site.ledger(Glossary()), FILE, start="# Glossary\n\n")
    entry = f"- {api.as_line(fields['term'])}: {api.as_line(fields['meaning'])}"
    gap = "" if document.text.endswith("\n") else "\n"
    return api.Draft("added", "Defined the term in", {FILE: f"{document.text}{gap}{entry}\n"}, entry)


class Glossary(api.Format):
    kind = "glossary"
    home = FILE
    merged = (f"/{FILE}",)
    entry_kinds = ("term",)

    def roots(self, workspace: api.Workspace) -> Iterable[str]:
        return [""]

    def roles(self, workspace: api.Workspace, root: str) -> Mapping[str, api.Role]:
        is_ours = workspace.document(FILE).text.startswith("# Glossary")
        return {FILE: api.Role("term", entries=_terms)} if is_ours else {}

    def writers(self) -> Iterable[api.Writer]:
        options = (api.Option("term", "The word."), api.Option("meaning", takes=api.Takes.ARGUMENT))
        return [api.Writer("term", "A term of the glossary.", options, _draft, {"term": "Term", "meaning": "Meaning"})]

    def blocks(self, document: api.Document) -> Iterator[api.Block]:
        for term in _terms(document) if document.name == FILE else ():
            yield api.Block(api.ITEM, term.start, term.end, key=term.key, exact=True)

    def proposals(self, ledger: api.Ledger, history: object) -> Iterator[api.Proposal]:
        for term in ledger.entries(FILE):
            if " " not in term.gist:
                line = ledger.document(FILE).position(term.start)[0]
                yield api.Proposal("Update", "term", FILE, line, term.title, evidence=("its meaning is one word",))
