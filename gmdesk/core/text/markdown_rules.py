"""The one parser: CommonMark, changed wherever it would alter or drop what was typed.

Raw HTML, entities, link definitions and indented code are off, so they stay as text. A new inline
mark is a rule here that pushes a token, and a case for that token in `core.markdown`.
"""

import re
from functools import lru_cache

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from gmdesk.core.text.markup import FRONT_MATTER, LINK, PICTURE

_DEEPEST = 60  # levels, of which a list takes two; the marks of deeper ones stay as text
_INTERRUPTS = ["paragraph", "blockquote", "list"]
# What may stand outside a mark.
_BEFORE_A_MARK = re.compile("[\\s([{<>\"'*_~%/:\\-\u00a1\u00ab\u00bb\u00bf\u2013-\u2026]")
_AFTER_A_MARK = re.compile(r"[^\w({]|_")
_MARK = re.compile(r"\*+|_+|~+|`+")
_ESCAPE = re.compile(r"\\[\\`*_\[\]<>&|~#]|(?<![^\n])\\[-+]|(?<=\d)\\[.)](?= )")
_LONE_BACKSLASH = re.compile(r"(?<!\\)\\[^\W_]")
_ADDRESSED = re.compile(r"!?\[([^\[\]\n]+)\]\(([^()\[\]\n]*)\)")
_COMPARISON = re.compile(r">[\d=]")
_CELL_OR_BAR = re.compile(rf"{LINK.pattern}|\\.|\|")
_UNDER_A_HEADER = re.compile(r":?-+:?")
_SECRET_ROW_START, _SECRET_ROW_END = re.compile(r"^%% ?\|"), re.compile(r"\| ?%%$")


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _front_matter(state: StateBlock, start: int, _end: int, _silent: bool) -> bool:
    found = None if start or state.level else FRONT_MATTER.match(state.src)
    if found is None:
        return False
    state.push("front_matter", "", 0).content = found[1].rstrip()
    state.line = found[0].rstrip("\n").count("\n") + 1
    return True


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Take what is nested too deeply as a paragraph, before the parser would drop it."""
    return state.level >= _DEEPEST and rules_block.paragraph(state, start, end, silent)


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a block of code between backticks. A line of tildes is an ornament."""
    return _line(state, start).startswith("```") and rules_block.fence(state, start, end, silent)


def _quotation(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a quotation, unless the line is a comparison such as >10."""
    line = _line(state, start)
    if not line.startswith(">") or _COMPARISON.match(line):
        return False
    return rules_block.blockquote(state, start, end, silent)


def table_cells(line: str) -> list[str]:
    """Split a table's row at each bar that is neither escaped nor in a [[link]]."""
    line = _SECRET_ROW_END.sub(" %%|", _SECRET_ROW_START.sub("|%% ", line.strip()))
    bars = [found.start() for found in _CELL_OR_BAR.finditer(line) if found[0] == "|"]
    cells = [line[a + 1 : b].strip() for a, b in zip([-1, *bars], [*bars, None], strict=True)]
    if not cells[-1]:
        cells.pop()
    return cells[1:] if line.startswith("|") else cells


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a table as one token, whose rows keep every cell, however many the header has."""
    if start + 2 > end or state.sCount[start + 1] < state.blkIndent:
        return False
    header, under = _line(state, start), _line(state, start + 1)
    if "|" not in header or "-" not in under or under.startswith("- "):
        return False
    dashes = table_cells(under)
    if not all(map(_UNDER_A_HEADER.fullmatch, dashes)):
        return False
    rows = [table_cells(header)]
    if not rows[0] or ("|" not in under and len(rows[0]) > 1):
        return False
    if silent:
        return True
    enders = state.md.block.ruler.getRules("blockquote")
    line = start + 2
    while line < end and state.sCount[line] >= state.blkIndent and not state.isEmpty(line):
        text = _line(state, line)
        if not text.startswith("|") and any(rule(state, line, end, True) for rule in enders):
            break
        rows.append(table_cells(text))
        line += 1
    state.push("table", "", 0).meta = {"rows": rows, "dashes": dashes}
    state.line = line
    return True


def _link(state: StateInline, _silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    state.push("link", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _picture(state: StateInline, _silent: bool) -> bool:
    found = PICTURE.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    state.push("picture", "", 0).meta = {"words": found[1], "id": found[2]}
    state.pos = found.end()
    return True


def _addressed(state: StateInline, _silent: bool) -> bool:
    """Read [words](address), or ![words](address), and keep the address as it was typed."""
    found = _ADDRESSED.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    end = state.posMax
    state.push("address_open", "", 1).content = found[2]
    state.pos, state.posMax = found.span(1)
    state.md.inline.tokenize(state)
    state.push("address_close", "", -1).content = found[2]
    state.pos, state.posMax = found.end(), end
    return True


@lru_cache(maxsize=1)
def _places_in_paths(text: str) -> frozenset[int]:
    r"""The places of the characters of words such as C:\maps\*.png."""
    paths = (word for word in re.finditer(r"\S+", text) if _LONE_BACKSLASH.search(word[0]))
    return frozenset(place for word in paths for place in range(*word.span()))


def _escape(state: StateInline, _silent: bool) -> bool:
    """Read a backslash that turns a mark into text. Any other backslash stays."""
    found = _ESCAPE.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    is_path = state.pos in _places_in_paths(state.src)
    state.push("text", "", 0).content = found[0] if is_path else found[0][1]
    state.pos = found.end()
    return True


def _may_border(character: str, usual: re.Pattern[str]) -> bool:
    """Whether a mark may stand against this. Scripts from U+2E80 on put no spaces between words."""
    return "\u2e80" <= character <= "\uffff" or bool(usual.match(character))


def _mark(state: StateInline, silent: bool) -> bool:
    """Read emphasis, striking out and code, which begin and end only at the edge of a word."""
    found = _MARK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    start, end = found.span()
    opens = start == 0 or _may_border(state.src[start - 1], _BEFORE_A_MARK)
    closes = end == state.posMax or _may_border(state.src[end], _AFTER_A_MARK)
    if found[0][0] == "`":
        if opens:
            return rules_inline.backtick(state, silent)
    elif opens or closes:
        known = len(state.delimiters)
        rule = rules_inline.strikethrough if found[0][0] == "~" else rules_inline.emphasis
        if rule.tokenize(state, silent):
            for delimiter in state.delimiters[known:]:
                delimiter.open = delimiter.open and opens
                delimiter.close = delimiter.close and closes
            return True
    state.push("text", "", 0).content = found[0]
    state.pos = end
    return True


def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero", {"maxNesting": 2 * _DEEPEST})
    parser.enable(["table", "fence", "blockquote", "hr", "list", "heading", "lheading"])
    parser.disable(["inline", "text_join"])  # `core.markdown` reads each text that has marks
    blocks, inline = parser.block.ruler, parser.inline.ruler
    blocks.before("table", "front_matter", _front_matter)
    blocks.before("table", "too_deep", _too_deep)
    blocks.at("table", _table, {"alt": ["paragraph"]})
    blocks.at("fence", _fence, {"alt": _INTERRUPTS})
    blocks.at("blockquote", _quotation, {"alt": _INTERRUPTS})
    inline.enable("newline")
    for rule in (_link, _picture, _addressed, _escape, _mark):
        inline.push(rule.__name__, rule)
    parser.inline.ruler2.enable(["strikethrough", "emphasis"])
    return parser


PARSER = _parser()
