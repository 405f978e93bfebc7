"""What a plan would change, as a unified diff in which no secret shows."""

from collections.abc import Iterator
from difflib import unified_diff

from ledgerlint.engine.masking import Masker
from ledgerlint.fixing.plan import Plan


def diff(plan: Plan) -> Iterator[str]:
    paths = sorted(write.path for write in plan.writes)
    sides = (plan.original, plan.workspace)
    # A value may move to another file, where nothing around it gives it away.
    masker = Masker((side.document(path).text, side.sensitive(path)) for side in sides for path in paths)
    for path in paths:
        old, new = (masker.whole(side.document(path).text, side.sensitive(path)) for side in sides)
        old_name, new_name = [
            f"{prefix}/{path}" if side.document(path).exists else "/dev/null"
            for prefix, side in zip("ab", sides, strict=True)
        ]
        for line in unified_diff(_lines(old), _lines(new), old_name, new_name):
            yield plan.workspace.without_seen(line.removesuffix("\n"))
            if not line.endswith("\n"):
                yield "\\ No newline at end of file"


def _lines(text: str) -> list[str]:
    *whole, last = text.split("\n")
    return [f"{line}\n" for line in whole] + [last] * bool(last)
