"""Pictures for tests, and ways to upload and fetch them."""

from io import BytesIO
from itertools import count

from PIL import Image

from tests.support.clients import ok

_WIDTHS = count(40)


def file_of(image, format="PNG", **settings):
    image.save(file := BytesIO(), format, **settings)
    return file.getvalue()


def new_png():
    """One that nobody has yet."""
    return file_of(Image.new("RGB", (next(_WIDTHS), 30), "teal"))


async def send_picture(person, file):
    headers = person.cookie | {"Accept": "application/json", "Content-Type": "application/octet-stream"}
    answer = await person.server.http.post(f"{person.server.url}/pictures", content=file, headers=headers)
    person.token = answer.cookies.get("ringside", person.token)
    return answer


async def uploaded(person, file=None):
    """The id of their picture."""
    return ok(await send_picture(person, file or new_png()))["id"]


def markup(id):
    return f"![](/pictures/{id})"


async def sees(person, id):
    """Whether they are served it, by a page's route and the API's alike."""
    answers = [await person.get(f"/pictures/{id}"), await person.api("GET", f"/pictures/{id}")]
    (status,) = {answer.status_code for answer in answers}
    assert status in (200, 404)
    return status == 200


async def who_sees(id, *people):
    return [person.name for person in people if await sees(person, id)]
