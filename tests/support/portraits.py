"""Reading a season's portraits as a page or a program does."""

import html
import re
from random import Random

from PIL import Image

from tests.support.pictures import file_of, uploaded


def noisy_photo(seed=0):
    """The hardest kind to compress, and not square."""
    return file_of(Image.frombytes("RGB", (400, 300), Random(seed).randbytes(400 * 300 * 3)), "JPEG")


async def upload_portrait(season, person, file=None):
    await (await season.page(person)).must("set-portrait", picture=await uploaded(person, file))


async def drawings(season):
    return [player["drawing"] for player in (await season.export())["cast"]]


def stylesheet_in(text):
    """The address of the latest one that a page or its frames have named."""
    return html.unescape(re.findall(r'href="([^"]*/portraits\.css[^"]*)"', text)[-1])


async def painted(person, path):
    """The images that the page's stylesheet gives, by the number of the portrait or the seat."""
    answer = await person.get(stylesheet_in((await person.get(path)).text))
    assert answer.status_code == 200, answer.text
    rules = re.findall(r"^\.(?:face|seat)-(\d+) \{.*? --portrait: (.*?);", answer.text, re.MULTILINE)
    return {int(number): image for number, image in rules}
