"""Draws the text of a message, in the site's markup and with its mentions."""

import re

from markupsafe import Markup, escape

from app.chat.feed import Line
from app.web.markdown import markdown

# Nobody can type a control character, so these can stand for the mentions while the markup is read.
_STAND_IN = re.compile("\x01([0-9]+)\x02")
_TAG_OR_STAND_IN = re.compile(f"<[^>]*>|{_STAND_IN.pattern}")
_MENTION = Markup('<b class="mention" data-of="{}"><bdi>{}</bdi></b>')


def message_html(line: Line) -> Markup:
    """A name is never read as markup, so nobody can change what others have written by being renamed."""
    if not line.mentions:
        return markdown(line.text)
    names = [line.text[mention.start : mention.end] for mention in line.mentions]
    text, end = "", 0
    for number, mention in enumerate(line.mentions):
        text += f"{line.text[end : mention.start]}\x01{number}\x02"
        end = mention.end

    def drawn(found: re.Match[str]) -> str:
        if found[1] is None:
            return _STAND_IN.sub(lambda in_tag: str(escape(names[int(in_tag[1])])), found[0])
        return str(_MENTION.format(line.mentions[int(found[1])].who, names[int(found[1])]))

    return Markup(_TAG_OR_STAND_IN.sub(drawn, str(markdown(text + line.text[end:]))))
