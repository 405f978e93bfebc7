"""Harvest markers in `TOOLKIT_HARVEST.md`, and the toolkit of cards that they become."""

from collections.abc import Iterable, Iterator, Mapping

from ledgerlint.formats.toolkit import card_checks, cards, markers, toolkit_index
from ledgerlint.generated.indexes.index import Index
from ledgerlint.ledger.blocks import ITEM, Block, stamp
from ledgerlint.ledger.format import Format
from ledgerlint.ledger.ledger import Ledger, folders_holding, markdown_in
from ledgerlint.ledger.roles import Role
from ledgerlint.ledger.workspace import Workspace
from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import pattern
from ledgerlint.repo import paths
from ledgerlint.repo.disk import Disk

_BARE_STAMP = pattern(r"(?i)[\s*_>]*Last harvest[*_:\s]*(?:[0-9-]*|never)[\s*_\\]*")
_CARD = Role("card", checks=card_checks.ALL, entries=cards.card_entries)
_INDEX = Role("index", entries=toolkit_index.row_entries, generated=True)
_MARKERS = Role("markers", entries=markers.marker_entries, entry_kind="marker")


class Toolkit(Format):
    kind = "toolkit"
    home = "TOOLKIT_HARVEST.md, a Toolkit Index"
    places = ("TOOLKIT.md", markers.FILE)
    merged = tuple(f"**/{name}" for name in places)
    entry_kinds = ("marker", "card")

    def roots(self, workspace: Workspace) -> Iterable[str]:
        return folders_holding(workspace, markers.FILE, *toolkit_index.HOSTS)

    def roles(self, workspace: Workspace, root: str) -> Mapping[str, Role]:
        roles = {}
        if (harvest := paths.join(root, markers.FILE)) in workspace.snapshot:
            roles[harvest] = _MARKERS
        host = toolkit_index.find_host(workspace, root)
        if host is None and not workspace.is_declared(self.kind, root):
            return roles
        listed = {row.key for row in toolkit_index.read_rows(host)} if host else set()
        if host:
            roles[host.path] = _INDEX
        for category in cards.CATEGORIES:
            for path in markdown_in(workspace, paths.join(root, category)):
                if cards.may_be_card(paths.below(path, root)):
                    card = cards.read_card(workspace.document(path))
                    if "maturity" in card.facts or not listed.isdisjoint(toolkit_index.keys_of(card)):
                        roles[path] = _CARD
        return roles

    def indexes(self, ledger: Ledger) -> Iterable[Index]:
        return [toolkit_index.plan(ledger)] if ledger.files("index") or ledger.files("card") else []

    def start(self, workspace: Workspace, root: str) -> Mapping[str, str]:
        return {paths.join(root, markers.FILE): markers.template(), **toolkit_index.start(workspace, root)}

    def often_ignored(self, disk: Disk, folder: str) -> Iterable[str]:
        return cards.CATEGORIES if disk.exists(paths.join(folder, "TOOLKIT.md")) else ()

    def blocks(self, document: Document) -> Iterator[Block]:
        for marker in markers.read_markers(document) if document.name == markers.FILE else ():
            # Two branches that each replace the placeholder have not edited one entry.
            yield Block(ITEM, marker.start, marker.end, marker.text, exact=not marker.text)
        for match in toolkit_index.LAST_HARVEST.finditer(document.text):
            # It follows the last category's table without belonging to that category.
            yield stamp(document.text, match.start(), "harvest", _BARE_STAMP.fullmatch, level=3)
