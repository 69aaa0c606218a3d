"""The scripts that are printed in the hosts' manual."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
FIRST_SCRIPT = ROOT / "docs/hosts/scripts.md"
REFERENCE = ROOT / "docs/hosts/script-reference.md"
RECIPES = ROOT / "docs/hosts/script-recipes.md"
_ADDITION = re.compile(r"# Add this above the line: (.+)")


def scripts_in(page):
    """Returns each Python block as a whole script, by its heading. An addition joins the script before it."""
    scripts, heading, source = {}, "", ""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[place + 1].content
        if token.type == "fence" and token.info == "python":
            assert heading not in scripts, "Give each script a heading of its own."
            source = scripts[heading] = _whole_script(token.content, source)
    return scripts


def _whole_script(block, earlier):
    addition = _ADDITION.match(block)
    if addition is None:
        return block
    lines = earlier.split("\n")
    lines.insert(lines.index(addition[1]), block)
    return "\n".join(lines)
