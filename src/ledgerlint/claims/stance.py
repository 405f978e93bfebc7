"""How a note speaks of a thing that it cites: as part of the code today, or as past, absent or only an example."""

from ledgerlint.markdown.document import Document
from ledgerlint.markdown.text import line_end, line_start, pattern

_REACH = 160
_NEARBY = 1500
_CODE = pattern(r"`[^`\n]*+`|\]\([^()\s]*+\)|[\w.@-]*+/[\w./@-]++")
_CLAUSE_END = pattern(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.;!?][*_)\"]*+\s|\n[ \t]*+(?:\n|[-*+|#>]|\d+\. )|\n\Z")
_EXAMPLE = pattern(
    r"(?i)\b(?:e\.g|for (?:example|instance)|examples?\b|such as|like\b|say,|suppose|imagine|bad\b|wrong\b)|❌"
)
_GONE = (
    r"deleted|removed|remov(?:al of|ing)|retired|retiring|renamed|replac(?:e[sd]|ing)|formerly|supersede[sd]|dropped"
    r"|moved|migrated|merged|folded|absorbed|inlined|extracted|ported|deprecated|obsolete|gone|defunct|dead|rejected"
    r"|abandoned"
)
_THEN = (
    r"previously|historically|originally|no longer|no more|any ?more|(?:does|do)(?: not|n't) exist"
    r"|(?<!\bis )(?<!\bare )(?<!\bbe )(?<![,:(-] )(?<![(—])used to(?= (?:be|live|exist|have|do)\b|(?<=\w used to))"
)
_OLD = r"old|older|legacy|former|previous|original|prior|earlier|historical|pre-\w+|was|were|had|until|relied|lived"
_FEW_WORDS = r"(?>\W++(?:and|or|plus|the|its|their)\b)*+(?:\W++\w++){0,%d}?\W*"
# In "expired rows are deleted by `purge`", the word is about what the program does.
_BEHAVIOUR = r"(?<!\bis )(?<!\bare )(?<!\bbe )(?<!\bget )(?<!\bgets )(?<!\bbeing )"
_PAST_BEFORE = pattern(
    rf"(?i)(?:{_BEHAVIOUR}\b(?:{_GONE})\b{_FEW_WORDS % 4}|\b(?:{_OLD})\b{_FEW_WORDS % 1})\Z"
    rf"|\b(?:{_THEN}|introduced by|updated by)\b"
)
_PAST_AFTER = pattern(rf"(?i){_FEW_WORDS % 4}\b(?:{_GONE}|{_THEN})\b|{_FEW_WORDS % 1}\b(?:was|were|had|relied|lived)\b")
_RETIRED = pattern(
    r"删除|已删|删掉|移除|废弃|迁入|迁出|迁移|原 ?#|刪除|廢棄|削除|廃止|삭제|제거|폐기"
    r"|(?i:\b(?:удал[её]н|entfernt|gelöscht|supprimé|eliminad|removid))"
)
""" "Deleted", in the other languages that notes are often written in."""
_GIVES_WAY = pattern(r"(?m)/?[`*]*+ ?(?:→|->|=>|⇒) ?(?:`[^`\n]++`|\S++) *+(?:[✅✓✔(]|$)")
"""An arrow to one other thing that ends the line, or is ticked off. A chain of arrows is a flow."""
_PLACEHOLDER = pattern(
    r"(?:^|[/_.:-]|(?<=[a-z])(?=[A-Z]))(?:[fF]oo|[bB]az|(?<!\.)[eE]xample|[xX]{3}|[xX]yz|path/to|YYYY|NNN+|00\d\b)(?![a-z])"
    r"|(?:^|/)(?:[mM]y|[yY]our|[sS]ome)(?:[_-]|[A-Z])"
)
_SPECIMEN = pattern(
    r"(?i)❌|\b(?:bad|wrong|incorrect)[*_]*+:|\b(?:pattern|format|convention|named|naming)\b[^.]{0,20}\($"
    r"|\byour own $"
)
_ANY_PAST = pattern(rf"(?i)\b(?:{_GONE}|{_THEN}|{_OLD})\b")
_ELSEWHERE = pattern(r"`(?:github|gitlab)\.com/[\w-]++/|\b(?:other|another|separate|sibling|upstream|external) repo")
_DENIED = pattern(
    r"(?i)\b(?:no|(?<!if )not|never|neither|nor|without|avoid|don't|instead of|rather than|unlike|vs|versus|would|could"
    r"|will be|planned|proposed|future|hypothetical|todo)\b"
    r"(?>\W++(?:and|or)\b)*+(?:[^\w,:;()—]++\w++){0,2}[^\w;()—]*+\Z"
)
_BAN = pattern(r"(?i)(?:^\W*+|\b(?:must|should) )(?:never|not|do not|don't|avoid)\b")
_PROTECTED = pattern(
    r"(?i)(?:\b(?:never|not)|n't) (?:bypass|skip|forget|omit|edit|modify|change|touch|remove|delete|rename|break)\b"
    r"(?: \w++){0,2}\W*+\Z"
)
_STORY = pattern(
    r"(?i)^[\W\d]*+(?:I |we )?(?:added|fixed|changed|refactored|rewrote|reverted|bumped)(?: (?:an?|the)\b|\W*+\Z)"
    r"|\w.{0,20}\b20\d\d-\d\d-\d\d\b.{0,12}\Z"
    r"|^\W*+(?:back )?in v\d|\b(?:yesterday|last (?:week|month|year)|(?:days|weeks|months|years) ago)\b"
)
_LABEL = pattern(
    r"(?i)[\s>*_+-]*+(?:\w+ )?(?:introduced by|updated by|sources?|origin|provenance|rejected|alternatives?|dead ends?"
    r"|didn't work|tried|history|before|symptoms?|root cause|why|was|old|previously|removed|deleted)"
    r"(?: \([^()]*+\))?[*_]*+:"
)
_PAST_HEADING = pattern(
    r"(?i)\b(?:changelog|historical|removed|deprecated|retired|rejected|alternatives|dead ends?|didn't work|superseded"
    r"|renamed|breaking changes|recent changes|release notes|roadmap|future|planned|completed"
    r"|files (?:modified|changed|created|touched)|(?:modified|changed) files)\b|\b20\d\d-\d\d-\d\d\b"
    r"|^\W*+(?:(?:change|version|revision|project) )?history\W*+$"
)


def clause(document: Document, start: int, end: int) -> tuple[str, str]:
    """The words before and after a citation within its sentence. Code and paths are left out, as they say nothing."""
    text = document.text
    left = max(document.header.end if start >= document.header.end else 0, start - _REACH * 3)
    before, after = text[left:start], text[end : end + _REACH * 3]
    if document.outline.in_code(start):  # The rest of the citation's own code span.
        before, after = before.rpartition("`")[0] if "`" in before else before, after.partition("`")[2] or after
    before, after = _CODE.sub("#", _without_cut_span(before)), _CODE.sub("#", after)
    return _CLAUSE_END.split(before)[-1][-_REACH:], _CLAUSE_END.split(after)[0][:_REACH]


def _without_cut_span(text: str) -> str:
    """A window may cut through a code span. Backticks are paired from the side of the citation."""
    start = line_start(text, len(text))
    return text[:start] + text[start:].partition("`")[2] if text.count("`", start) % 2 else text


def is_example(document: Document, start: int, end: int) -> bool:
    return bool(_EXAMPLE.search(clause(document, start, end)[0]))


def sentence(document: Document, start: int, end: int) -> tuple[int, int]:
    """The span of the sentence or row around a citation."""
    text = document.text
    left, right = max(line_start(text, start), start - _REACH), min(line_end(text, end), end + _REACH)
    stop = text.find(". ", end, right)
    return max(left, text.rfind(". ", left, start)), right if stop < 0 else stop


def is_asserted(document: Document, start: int, end: int, also_if_banned: bool = False) -> bool:
    """Whether the text presents the thing as part of the code today."""
    if start < document.header.end and document.text[start:end].count("*"):
        return True
    if _PLACEHOLDER.search(document.text[start:end]) or _is_about_another_repository(document, start):
        return False
    return not _is_past_or_denied(document, start, end, also_if_banned)


def _is_past_or_denied(document: Document, start: int, end: int, but_for_bans: bool) -> bool:
    """Whether the text says that the thing is gone, absent, rejected or yet to come."""
    before, after = clause(document, start, end)
    if _RETIRED.search(before[-20:] + after[:20]) or _GIVES_WAY.match(document.text, end) or _SPECIMEN.search(before):
        return True
    if _PAST_BEFORE.search(before) or _PAST_AFTER.match(after) or _STORY.search(before):
        return True
    if _DENIED.search(before) and not _PROTECTED.search(before) and not (but_for_bans and _BAN.search(before)):
        return True
    text, line = document.text, line_start(document.text, start)
    is_struck_out = text.count("~~", line, start) % 2 == 1
    return is_struck_out or bool(_LABEL.match(text, line)) or _is_under_the_past(document, start)


def may_recall(document: Document, start: int, end: int) -> bool:
    """Whether any word of its sentence is about the past."""
    return any(map(_ANY_PAST.search, clause(document, start, end)))


def hints_at_the_past(document: Document, start: int, end: int) -> bool:
    """Whether any word nearby in the line does, even one that is about something else."""
    text = document.text
    near = text[max(line_start(text, start), start - _REACH * 2) : min(line_end(text, end), end + _REACH * 2)]
    return bool(_ANY_PAST.search(_CODE.sub("#", near))) or may_recall(document, start, end)


def _is_about_another_repository(document: Document, offset: int) -> bool:
    """Whether the text nearby, within the same section, names one."""
    text = document.text
    left, right = max(0, offset - _NEARBY), offset + _REACH * 3
    heading, following = text.rfind("\n#", left, offset), text.find("\n#", offset, right)
    return bool(_ELSEWHERE.search(text, max(left, heading), right if following < 0 else following))


def _is_under_the_past(document: Document, offset: int) -> bool:
    return any(heading.level > 1 and _PAST_HEADING.search(heading.text) for heading in document.headings_over(offset))
