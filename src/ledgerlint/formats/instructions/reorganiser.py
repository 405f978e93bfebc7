"""Moving sections out of an instructions file, so that an agent reads them only when it needs them."""

from collections.abc import Iterable, Mapping

from ledgerlint.agents.imports import Import
from ledgerlint.editing.reorganising import naming
from ledgerlint.editing.reorganising.branches import spans
from ledgerlint.editing.reorganising.layout import Layout, Reorganiser
from ledgerlint.editing.reorganising.moving import Place, move_section
from ledgerlint.formats.instructions.imports import all_imports
from ledgerlint.formats.instructions.linked import sections_folder
from ledgerlint.model import LedgerlintError
from ledgerlint.repo import paths

_NAMED_SECTIONS = 5


class InstructionsReorganiser(Reorganiser):
    leaves_links = True

    def gives(self, path: str) -> bool:
        return not self.ledger.roles[path].history

    def imports(self) -> Iterable[Import]:
        return [found for _, found in self.ledger.workspace.once(all_imports)]

    def split(self, layout: Layout, path: str, headings: Mapping[str, str], folder: str | None) -> None:
        if not headings:
            raise LedgerlintError(
                f"only you can tell what an agent must always have from {path}, so name what may go with --at."
                + _largest_sections(layout, path)
            )
        folder = sections_folder(path) if folder is None else folder
        branches = {layout.section(path, heading): name for heading, name in headings.items()}
        for branch in branches:
            if any(branch in other.walk() for other in branches if other is not branch):
                raise LedgerlintError(f"`{branch.name}` is inside another section that --at names. Name one of them.")
        for branch, name in branches.items():
            new = paths.join(folder, f"{name or naming.stem_of(naming.name_words(self.fit(branch.label)))}.md")
            if not layout.is_free(new):
                raise LedgerlintError(f"{new} cannot be a new file's name. Give the part another with --name.")
            move_section(layout, Place(path, branch.anchors[0][1]), Place(new))


def _largest_sections(layout: Layout, path: str) -> str:
    sizes = {
        branch: sum(len(span.text.encode(errors="replace")) for span in spans(branch.pieces()))
        for branch in layout.page(path).root.children
    }
    largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:_NAMED_SECTIONS]
    named = ", ".join(f'"{branch.name}" ({sizes[branch]:,} bytes)' for branch in largest)
    return f" Its largest sections: {layout.workspace.secrets.shown(named, path)}." if named else ""
