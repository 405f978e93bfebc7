"""What a note cites: paths, names in code spans, and commands."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from ledgerlint.markdown.markdown import Outline
from ledgerlint.markdown.text import pattern
from ledgerlint.source.scripts import calls
from ledgerlint.source.words import SHORTEST, is_distinctive, split_words

PATH, GLOB, NAME, COMMAND = "path", "glob", "name", "command"
# Searching from the slash is several times quicker than trying every word as the start of a path.
_FROM_SLASH = pattern(r"/[\w.@+/-]*+")
_FOLDER_BACKWARDS = pattern(r"[\w.@+-]++(?=[\s`'\"(\[=*|,]|:cdm\(|\Z)")
"""The first folder, read from the slash to the left, and what may stand before it, such as Cursor's `(mdc:`."""
_LONGEST_FOLDER = 80
_LONGEST_SPAN = 200
_SPANS_KEPT = 50_000
_START = attrgetter("start")
_SHELLS = ("", "sh", "bash", "zsh", "shell", "console", "fish", "powershell", "text")
_LINES = pattern(r":(\d{1,6})(?:[-–](\d{1,6}))?(?![\d/]|\.\d)")
_SUFFIXES = (
    "py pyi go rs ts tsx js jsx mjs cjs mts java kt rb php c h cc cpp hpp cs swift scala sh bash bats ps1 lua ex exs"
    " vue svelte css scss html sql proto tf md mdx rst txt json jsonc yaml yml toml ini cfg xml mk gradle dart zig nix"
)
_FILE_NAME = rf"[\w.@+-]*\w\.(?:{'|'.join(_SUFFIXES.split())})"
_FILE = pattern(rf"(?:\./)?({_FILE_NAME}|(?!Profile)[A-Z][a-z]+file|[\w.-]++(?=/$))(?:/|[:#].*)?")
_MAYBE_FILE = pattern(
    rf"(\.[a-z][\w.-]++)|/([\w.-]++(?=/$)|[\w./-]++(?<=\w)(?:(?<=\.\w\w)|(?<=\.\w{{3}})))/?"
    rf"|(?!.* -)((?=.*[ (\[])(?>[\w.@+$()\[\] -]++/)++[\w$()\[\] -]*{_FILE_NAME})"
)
"""A hidden file, a path from the root, or one with spaces or brackets. Each may also be something else."""
_RUN = pattern(
    r"(?m)^[ \t$]*+(?:cd (?P<folder>\w[\w-]*+)(?=\s|$)"
    rf"|(?:python3?|node|bash|sh|ruby|tsx|(?:uv|go|bun|deno) run|(?:uv )?pip3? install -r)"
    rf" (?P<script>{_FILE_NAME})(?![\w/]))"
)
"""A command that names a folder or a script with no slash in it."""
_IN_FILE = pattern(r"[\w./@+-]+\.(?!md|html)\w++(?:::?|#)([^\W\d][\w.:]*+)(?:\(\))?")
_GLOB = pattern(r"(?:\./)?((?=.*\*)[\w.@+-]++/[\w.@+*/{},-]++)")
_NO_NAME = pattern(r"<(?![A-Z][a-z\d]++[A-Z])[^<>]*+>|\{[^{}\s]*+\}|[^\s(]*[/*]\S*+")
_DECORATION = pattern(r"(?<![^\s(\]])\*(?=[A-Za-z][\w.]*+(?:[\s),]|$))|/(?=>)")
"""The star of a pointer, and the slash that closes a tag."""
_OTHER_PROGRAM = pattern(
    r"(?:^|(?<=[|;&] ))(?:git|gh|uv|pip3?|pipx|poetry|p?npm|npx|yarn|bun|node|cargo|rustup|go|make|docker|kubectl|helm"
    r"|terraform|aws|gcloud|curl|wget|ssh|rsync|tar|grep|rg|sed|jq|brew|apt|apt-get|tmux|pytest|ruff|mypy|eslint|tsc) "
    r"(?:(?:run|exec|dlx)(?> -[\w=-]++)*+|(?=\w)(?>(?! -- )[^|;&])*+)"
)
"""A call whose flags are not the project's, up to where it may start a program that is."""
_NAME = pattern(r"(?<![\w-])(--)?([^\W\d]\w*+(?>-\w++)*+)(?![-*{<]\W|[-*{]$)")
_ONE_THING = pattern(r"[@$.]?[\w.:#-]++!?(?:\(.*\))?")


class Citation(NamedTuple):
    kind: str
    start: int
    text: str
    """A flag is without its dashes, and a command is the name of its script or target."""
    in_block: bool = False
    runner: str = ""
    """Of a command."""
    lines: tuple[int, int] | None = None
    """Of a path, as in `src/pay.py:40-52`."""
    is_exact: bool = False
    """No folders can have been left out of the path."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Citations:
    """Each kind is read when it is first asked for, and comes in the order of the text."""

    def __init__(self, text: str, start: int, outline: Outline) -> None:
        self._text, self._start, self._outline = text, start, outline

    @cached_property
    def _spans(self) -> list[tuple[int, str]]:
        blocks = {block.start for block in self._outline.code_blocks}
        spans = (
            (start + 1, self._text[start + 1 : end - 1]) for start, end in self._outline.code if start not in blocks
        )
        return [(at, code) for at, code in spans if len(code) <= _LONGEST_SPAN and not code.startswith("`")]

    @cached_property
    def paths(self) -> list[Citation]:
        """With globs."""
        text, found, start = self._text, _in_spans(self._spans, _file_or_glob), self._start
        for block in (*self._outline.code_blocks, None):
            for at, path in cited_paths(text, start, block.start if block else len(text)):
                if not text.endswith(("](", "](./"), 0, at):  # broken-link reports a link.
                    found.append(_path(text, at, path))
            if block:
                start = block.end
                found += (_path(text, at, path, in_block=True) for at, path in cited_paths(text, block.start, start))
                found += _run_in(text, block.start, block.end) if block.language in _SHELLS else ()
        return sorted(found, key=_START)

    @cached_property
    def names(self) -> list[Citation]:
        return _in_spans(self._spans, _names)

    def names_with(self, words: set[bytes]) -> list[Citation]:
        """Only those in the spans that have one of these words, which is several times quicker."""
        spans = [span for span in self._spans if not words.isdisjoint(split_words(span[1].encode(errors="replace")))]
        return _in_spans(spans, _names)

    @cached_property
    def commands(self) -> list[Citation]:
        in_blocks = [
            Citation(COMMAND, at, name, in_block=True, runner=runner)
            for block in self._outline.code_blocks
            if block.language in _SHELLS
            for at, runner, name in calls(self._text, block.start, block.end)
        ]
        return sorted([*_in_spans(self._spans, _commands), *in_blocks], key=_START)

    @cached_property
    def all(self) -> list[Citation]:
        return sorted([*self.paths, *self.commands, *self.names], key=_START)


def _in_spans(spans: list[tuple[int, str]], read: Callable[[str], tuple[Citation, ...]]) -> list[Citation]:
    return [Citation(each.kind, at + each.start, *each[2:]) for at, code in spans for each in read(code)]


def cited_paths(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """The offset and text of each relative path with a folder in it. One that goes on as a pattern is left out."""
    for slash in _FROM_SLASH.finditer(text, start, end):
        tail = slash[0].rstrip(".@+/-")
        is_cut_short = text.startswith(("<", "{", "$", "[", "…"), slash.end()) or slash[0].endswith("...")
        if is_cut_short and slash[0].endswith("/") and slash[0].count("/") > 1:
            is_cut_short = False  # The folder before a placeholder, as in `lib/adapters/<name>/`, is whole.
        if tail and not is_cut_short and not _goes_on_as_glob(text, slash.end()):
            at = slash.start()
            head = _FOLDER_BACKWARDS.match(text[max(start, at - _LONGEST_FOLDER) : at][::-1])
            if head and head[0] == ".":
                yield at + 1, tail[1:]
            elif head and head.end() < _LONGEST_FOLDER:
                yield at - head.end(), head[0][::-1] + tail


def _goes_on_as_glob(text: str, offset: int) -> bool:
    """Two stars after a name close bold text."""
    return text.startswith("*", offset) and (text[offset - 1] == "/" or not text.startswith("**", offset))


def _run_in(text: str, start: int, end: int) -> Iterator[Citation]:
    for run in _RUN.finditer(text, start, end):
        yield Citation(PATH, run.start(run.lastindex or 0), run[run.lastindex or 0], in_block=True, is_exact=True)


def _path(text: str, offset: int, path: str, in_block: bool = False) -> Citation:
    cited = _LINES.match(text, offset + len(path))
    lines = (int(cited[1]), int(cited[2] or cited[1])) if cited else None
    return Citation(PATH, offset, path, in_block, "", lines)


@lru_cache(maxsize=_SPANS_KEPT)
def _file_or_glob(code: str) -> tuple[Citation, ...]:
    """A path with a folder in it is found by `cited_paths`, in a code span too."""
    if file := _FILE.fullmatch(code):
        return () if code.startswith("./") else (_path(code, 0, file[1]),)
    if maybe := _MAYBE_FILE.fullmatch(code):
        group = maybe.lastindex or 0
        return (_path(code, maybe.start(group), maybe[group])._replace(is_exact=code[0] == "/"),)
    if runs := tuple(_run_in(code, 0, len(code))):
        return runs
    glob = _GLOB.fullmatch(code) if "*" in code else None
    return (Citation(GLOB, glob.start(1), glob[1]),) if glob else ()


@lru_cache(maxsize=_SPANS_KEPT)
def _commands(code: str) -> tuple[Citation, ...]:
    found = calls(code, 0, len(code)) if " " in code and not _FILE.fullmatch(code) else ()
    return tuple(Citation(COMMAND, at, name, runner=runner) for at, runner, name in found)


@lru_cache(maxsize=_SPANS_KEPT)
def _names(code: str) -> tuple[Citation, ...]:
    """Within a longer span, an ordinary word is no name."""
    if in_file := _IN_FILE.fullmatch(code):
        code = " " * in_file.start(1) + in_file[1]
    elif _FILE.fullmatch(code) or ("*" in code and _GLOB.fullmatch(code)):
        return ()
    found, taken = [], [command.start for command in _commands(code)]
    subject = code.partition("(")[0] if in_file or _ONE_THING.fullmatch(code) else ""
    foreign = [range(*call.span()) for call in _OTHER_PROGRAM.finditer(code)] if " --" in code else []
    for match in _NAME.finditer(_NO_NAME.sub(lambda part: " " * len(part[0]), _DECORATION.sub(" ", code))):
        is_name = match.end() <= len(subject) or is_distinctive(match[2])
        if match[1]:
            is_name = not any(match.start() in call for call in foreign)
        if is_name and len(match[2]) >= SHORTEST and match.start(2) not in taken:
            found.append(Citation(NAME, match.start(2), match[2]))
    return tuple(found)
