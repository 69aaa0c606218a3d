"""The Markdown library's rules, each narrowed so that it drops nothing that was typed and adds little of its own."""

import re
import unicodedata
from collections.abc import Sequence

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.fence import make_fence_rule
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from app.web.pictures import TALLEST_IN_A_TEXT, picture_html
from engines.core.pictures import PICTURE_MARKUP

ADDRESS_START = re.compile(r"https?://|mailto:|/[a-z]", re.IGNORECASE | re.ASCII)
"""Anything else after a bracket is more likely to be arithmetic, as in `[2+3](4)`."""
# A title, a backslash or an entity in the address would be lost, so a link that has one is left as it was typed.
_LINK = re.compile(r"\[\s*+[^\[\]]++\]\((?:[^\s()<\\;]|\([^\s()<\\;]*+\))++\)")
_ASTERISKS = re.compile(r"\*+")
_BACKTICK_FENCE = make_fence_rule(markers=("`",))


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    parser.block.ruler.at("fence", _fence, {"alt": ["paragraph"]})
    parser.block.ruler.at("heading", _heading, {"alt": ["paragraph"]})
    parser.block.ruler.at("paragraph", _paragraph)
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.inline.ruler.at("link", _link)
    parser.inline.ruler.at("image", _picture)
    parser.add_render_rule("image", _drawn_picture)
    parser.core.ruler.push("link_attributes", _set_link_attributes)
    parser.enable(["table", "fence", "heading", "emphasis", "link", "image"])
    # This would also link `notes.md` and `a@b.co`. The inline rule of the same name links only a whole address.
    parser.core.ruler.disable("linkify")
    # Text is passed over in one step up to a character that some rule reads.
    parser.inline.terminator_re = re.compile(r"[*`\[\]:]|!\[")


def _paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keeps the first line's indentation."""
    rules_block.paragraph(state, start, end, silent)
    _, inline, _ = state.tokens[-3:]
    inline.content = state.getLines(start, state.line, 0, keepLastLF=False).rstrip(" \t")
    return True


def _heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Keeps a `#` at the end of the line, and a line of nothing else. All headings rank below the page's own."""
    if not rules_block.heading(state, start, end, silent=True):
        return False
    words = getLine(state, start).lstrip("#").strip()
    if words and not silent:
        rules_block.heading(state, start, end, silent)
        opening, inline, closing = state.tokens[-3:]
        inline.content = words
        opening.tag = closing.tag = "h3"
    return bool(words)


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Shows what follows the opening backticks as the first line of code. With no code, it shows the backticks."""
    if not _BACKTICK_FENCE(state, start, end, silent):
        return False
    if not silent:
        fence = state.tokens[-1]
        if fence.info.strip():
            fence.content = f"{fence.info}\n{fence.content}"
        elif not fence.content.strip():
            fence.content = state.getLines(start, state.line, 0, keepLastLF=False)
        fence.info = ""
    return True


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Ends at the first line that is not a row, and keeps a row's spare cells in its last one."""
    if not rules_block.table(state, start, end, silent=True) or "|" not in getLine(state, start + 1):
        return False
    if silent:
        return True
    columns = len(_cells(state, start))
    after_rows = start + 2
    while after_rows < end and _is_row(getLine(state, after_rows), columns):
        after_rows += 1
    first_token = len(state.tokens)
    rules_block.table(state, start, after_rows, silent)
    last_cell = None
    for token in state.tokens[first_token:]:
        # A column's alignment is an inline style, which the pages' policy refuses.
        token.attrs = {}
        if token.type == "inline":
            last_cell = token
        elif token.type == "tr_close" and last_cell and last_cell.map:
            last_cell.content = "|".join(_cells(state, last_cell.map[0])[columns - 1 :]).strip()
    # A wide table scrolls, which a keyboard can do only if it can reach it.
    state.tokens[first_token].attrs = {"tabindex": 0}
    return True


def _is_row(line: str, columns: int) -> bool:
    """The library fills a short row with empty cells, so a row must have at least a character for each column."""
    return "|" in line and len(line) >= columns


def _cells(state: StateBlock, line: int) -> list[str]:
    cells = escapedSplit(getLine(state, line).strip())
    if cells and not cells[0]:
        cells.pop(0)
    if cells and not cells[-1]:
        cells.pop()
    return cells


def _link(state: StateInline, silent: bool) -> bool:
    """Takes only `[words](address)`."""
    found = _LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    end_of_text = state.posMax
    state.posMax = found.end()
    is_link = rules_inline.link(state, silent)
    state.posMax = end_of_text
    return is_link


def _picture(state: StateInline, silent: bool) -> bool:
    """Takes only `![words](/pictures/id)`. A picture from another site would tell that site who is reading."""
    found = PICTURE_MARKUP.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("image", "img", 0).meta = {"words": found[1], "id": found[2]}
    state.pos = found.end()
    return True


def _drawn_picture(renderer: object, tokens: Sequence[Token], place: int, options: object, env: object) -> str:
    return str(picture_html(tokens[place].meta["id"], tokens[place].meta["words"], TALLEST_IN_A_TEXT))


def _set_link_attributes(state: StateCore) -> None:
    for block in state.tokens:
        for token in block.children or ():
            if token.type == "link_open":
                token.attrs |= {"rel": "nofollow ugc noreferrer", "target": "_blank"}


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Takes only asterisks, and only at the edges of words. The library then pairs those that open and close."""
    found = _ASTERISKS.match(state.src, state.pos, state.posMax)
    if silent or not found:
        return False
    run = found[0]
    before = state.src[found.start() - 1] if found.start() else " "
    after = state.src[found.end()] if found.end() < state.posMax else " "
    # As in `\*`, `"*"`, `+-*/` or a row of stars.
    is_sign = before == "\\" or len(run) > 3 or before + after in ('""', "''", "“”", "-/")
    opens = not is_sign and _opens(before, after, is_bold=len(run) > 1)
    closes = not is_sign and _closes(before, after, is_bold=len(run) > 1)
    if not (opens or closes):
        state.append_pending(run)
        state.pos = found.end()
        return True
    rules_inline.emphasis.tokenize(state, silent)
    for delimiter in state.delimiters[-len(run) :]:
        delimiter.open = opens
        delimiter.close = closes
    return True


def _opens(before: str, after: str, is_bold: bool) -> bool:
    if after.isspace() or after in ",;" or unicodedata.category(after) == "Pe":
        return False
    return not _ends_operand(before) or (is_bold and _is_caseless(before))


def _closes(before: str, after: str, is_bold: bool) -> bool:
    if before.isspace() or unicodedata.category(before) == "Ps":
        return False
    if is_bold:
        is_power = after.isdigit() and _ends_operand(before) and not _is_caseless(before)
        return not is_power
    starts_operand = after.isalnum() or unicodedata.category(after) == "Ps"
    return not starts_operand or _is_caseless(after)


def _ends_operand(character: str) -> bool:
    """Whether an asterisk after it could be multiplication, as in `2*3`, `x*y`, `(a+b)*c` or `5%*2`."""
    return character.isalnum() or character in "%!" or unicodedata.category(character) in ("Pe", "Mn", "Mc")


def _is_caseless(character: str) -> bool:
    """Whether it is of a script such as Korean, Japanese or Thai, in which words meet with no space between them."""
    return unicodedata.category(character) in ("Lo", "Lm", "Mn", "Mc")
