"""The names that one line of source defines. A name that the code only uses may be a library's."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ledgerlint.markdown.text import line_end, line_start, occurrences, pattern
from ledgerlint.source.files import DATA, is_test, kind_of
from ledgerlint.source.words import SHORTEST, is_distinctive

SYMBOL, KEY, MENTION = range(3)
"""A function, type or constant; a field, key, flag or environment variable; a key or text that may be a library's."""
_LONGEST_LINE = 400
_MOST_USES = 40
_MODIFIERS = (
    r"(?>(?:export|default|declare|pub(?:\(\w+\))?|public|private|protected|internal|static|final|abstract|async|unsafe"
    r"|extern|inline|override|open|data|sealed|readonly|local|suspend|virtual|partial|const(?= fn| enum))\s+)"
)
_NAME = r"([^\W\d]\w*+)"
_KEYWORD = pattern(
    rf"\s*+{_MODIFIERS}*(?:def|defp|defmodule|defmacro|func|fn|fun|function\*?|sub|proc|class|struct|enum|interface|trait"
    r"|type|typealias|union|module|mod|object|record|protocol|macro_rules!|#\s*define|message|service|rpc)\s+"
    rf"(?:\([^()]*+\)\s*+|self\.)?{_NAME}(?=\s*(?:[(<\[{{:=;?!]|$)|\s+(?!from\b|as\b)[\w*])"
)
_VARIABLE = pattern(
    rf"(\s*+)({_MODIFIERS}*)(?:(const|let|var|val|static|final)\s+(?:mut\s+|[\w<>\[\]]+\s+)?)?{_NAME}"
    r"\s*+(?::[^=]++|\s[\w.*\[\]]++\s*+)?[:?]?=(?!=|>)(?!\s*(?:require|await import)\()(.*)"
)
_METHOD = pattern(
    rf"\s*+(?:{_MODIFIERS}++(?:[\w<>\[\],.?*&]++\s++)*?{_NAME}\s*+(?:<[^()]*>)?\("
    rf"|(?!(?:return|else|new|await|if|for|while|switch|match|go|defer)\b)(?:[\w<>\[\],:]++[\s*&]++)*?{_NAME}"
    r"\s*+(?:<[^()]*>)?\((?!.*(?:=>|\bfunc\b|\bfunction\b|\|))[^\"']*\)[^()]*\{\s*$)"
)
_ENVIRONMENT = pattern(
    r"(?i:getenv|lookupenv|environ(?:\.get)?|\benv(?:::var(?:_os)?|\.get|\.fetch|var|!)?|getEnvironmentVariable)"
    r"\s*+[(\[.=]\s*+[\"']?([A-Z][A-Z\d]*+_[A-Z\d_]++)|\$\{([A-Z][A-Z\d]*+_[A-Z\d_]++):?[-?]"
    r"|(?i:env)\w*+[^=]{0,20}=\s*+\"([A-Z][A-Z\d]*+_[A-Z\d_]++)\""
)
_FLAG = pattern(
    r"(?:add_argument|add_?[oO]ption|[oO]ption|Argument|\.on|[fF]lags?(?:\(\))?\.\w+|Arg::new|long)\s*+[(=]"
    r"""\s*+(?:&[\w.]++,\s*+|["']-\w["'],\s*+)?["'](?:-\w[, ]++)?(?:--)?([a-z][\w-]++)"""
    r"""|^\s*+(?:case\s++["']|-\w\s*+\|\s*+)?--([a-z][\w-]++)(?:=\*)?(?:\)|["']:)"""
)
_FIELD = pattern(
    rf"\s++{_MODIFIERS}*(?:(?:self|this)\.{_NAME}\s*+(?::[^=]++)?=(?!=)"
    rf"|{_NAME}(?:\?:|: (?:.*;|[A-Z&][^(=]*+(?:=.*)?|(?:str|int|float|bool|list|dict|[iuf]\d+|usize)\b.*)\s*$"
    r"|\s++[\w.*\[\]]++(?:\s++`.*|\s*+)$|\s*+=\s*+(?:\d++|auto\(\)|\"\w++\")[;,]?$(?<=[^,])))"
)
_VARIANT = pattern(r"\s++([A-Z]\w++)(?:\(.*\),| \{|,)\s*$")
_KEY = pattern(
    r"""(?:\w\[|\.[gG]et\w*+\(|(?:json|yaml|toml|mapstructure):|\brename = |\bcase """
    r"""|\b(?:(?:tool_?)?[nN]ame|Use)\s*+[:=]\s*+)["']([a-z][\w-]*+)["', ]"""
)
_GO_MEMBER = pattern(r"\t([A-Za-z]\w++)(?:\s*+(?://.*)?$|\([^()]*+\) [\w(*\[][^{]*+$)")
"""A further constant of an `iota`, or a method of an interface."""
_MENTION = pattern(r"""^\s++([A-Z]\w++),?$|^\s*+([^\W\d][\w-]*+)\s*+[:=]|["'](?:--)?([^\W\d][\w-]*+)["']""")


class Definition(NamedTuple):
    name: str
    kind: int


@lru_cache(maxsize=20_000)
def definitions(path: str, line: str) -> list[Definition]:
    """The surest comes first. The versions of a file share most lines, so the answers are kept."""
    if len(line) > _LONGEST_LINE or line.lstrip().startswith(("import ", "from ", "use ", "//", "* ", "# ")):
        return []
    found = []
    if kind_of(path) != DATA:
        found += [Definition(name, SYMBOL) for name in _symbols(path, line)]
    if kind_of(path) != DATA and not is_test(path):
        settings = (*_ENVIRONMENT.finditer(line), *_FLAG.finditer(line))
        fields = (_FIELD.match(line), _VARIANT.match(line) if path.endswith(".rs") else None, *_KEY.finditer(line))
        found += [Definition(name, KEY) for name in (*_names(settings), *filter(is_distinctive, _names(fields)))]
    if not is_test(path):
        found += [Definition(name, MENTION) for name in _names(_MENTION.finditer(line)) if is_distinctive(name)]
    return [definition for definition in found if len(definition.name) >= SHORTEST]


def defined_in(path: str, text: str, name: str) -> tuple[int, str] | None:
    """The sort and the line of a file's surest definition of a name."""
    places = islice(occurrences(text, name), _MOST_USES)
    lines = {text[line_start(text, at) : line_end(text, at)] for at in places}
    return min(((d.kind, line) for line in lines for d in definitions(path, line) if d.name == name), default=None)


def _names(matches: Iterable[re.Match[str] | None]) -> list[str]:
    return [match[match.lastindex or 0] for match in matches if match]


def _symbols(path: str, line: str) -> Iterator[str]:
    if keyword := _KEYWORD.match(line):
        yield keyword[1]
    elif variable := _VARIABLE.match(line):
        indent, modifiers, keyword_before, name, value = variable.groups()
        is_function = keyword_before and value.lstrip().startswith(("(", "async", "function")) and "=>" in value
        # Go lists constants one tab deep. Any other variable that is indented is local, or an argument.
        is_listed = path.endswith(".go") and indent == "\t" and ":=" not in line
        is_constant = (name.isupper() or is_listed) and not value.rstrip().endswith(",")
        if modifiers.startswith(("export", "pub")) or not indent or is_constant or is_function:
            yield name
    elif method := _METHOD.match(line):
        yield method[1] or method[2]
    elif path.endswith(".go") and (member := _GO_MEMBER.match(line)) and is_distinctive(member[1]):
        yield member[1]
