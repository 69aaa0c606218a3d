"""Reading pages, and sending them files."""

import re
from html import unescape

from bs4 import BeautifulSoup


def words(answer, status=200):
    """A page's text."""
    assert answer.status_code == status, answer.text
    return " ".join(unescape(re.sub(r"<[^>]*>", "", answer.text)).split())


def texts(answer, selector):
    """The text of each of a page's elements that match, with plain apostrophes."""
    assert answer.status_code == 200, answer.text
    found = BeautifulSoup(answer.text, "html.parser").select(selector)
    return [" ".join(each.get_text().replace("\u2019", "'").split()) for each in found]


def location(answer):
    assert answer.status_code == 303, answer.text
    return answer.headers["location"].partition("#")[0]


async def upload(person, path, data):
    files = {"file": ("mine.json", data)}
    return await person.server.http.post(person.server.url + path, files=files, headers=person.cookie)


def as_windows_saves(text):
    """The file from Notepad's "UTF-8 with BOM", and from PowerShell's `>`."""
    return [text.replace("\n", "\r\n").encode(encoding) for encoding in ("utf-8-sig", "utf-16")]
