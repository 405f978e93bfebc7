"""What a tree's manifests need, for the claims about versions and dependencies."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from ledgerlint.claims.facts import Tree
from ledgerlint.claims.kind import Kind
from ledgerlint.ledger.copies import is_copy
from ledgerlint.source.files import is_test
from ledgerlint.source.manifests import is_manifest, key_of, needs


class Need(NamedTuple):
    manifest: str
    name: str
    versions: set[str]


def _by_key(path: str, text: str) -> dict[str, Need] | None:
    """Prose may leave out the host or the scope of a name."""
    named = needs(path, text)
    if named is None:
        return None
    found = {key_of(name.rpartition("/")[2]): Need(path, name, v) for name, v in named.items() if "@types/" not in name}
    return found | {key_of(name): Need(path, name, versions) for name, versions in named.items()}


class PackageKind(Kind):
    def depends_on(self, path: str) -> bool:
        return is_manifest(path)

    @cached_property
    def manifests(self) -> list[str]:
        return [path for path in self.facts.own_files(is_manifest) if not is_test(path) and not is_copy(path, ())]

    @cached_property
    def today(self) -> dict[str, list[Need]]:
        """By `key_of` each name."""
        for path in self.manifests:
            if not self.is_readable(path):
                self.facts.workspace.note(
                    f"{path} cannot be parsed, so its versions and dependencies were not checked."
                )
        return self.needed(self.facts.now, self.manifests)

    def is_readable(self, manifest: str) -> bool:
        return self.facts.now.read(manifest, _by_key) is not None

    def needed(self, tree: Tree, manifests: list[str]) -> dict[str, list[Need]]:
        found = defaultdict(list)
        for path in manifests:
            for key, need in (tree.read(path, _by_key) or {}).items():
                found[key].append(need)
        return dict(found)

    def needs_of(self, key: str, tree: Tree, manifests: list[str]) -> list[Need]:
        return [need for path in manifests if (need := (tree.read(path, _by_key) or {}).get(key))]
