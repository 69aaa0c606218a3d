"""A browser as far as signing in needs one: it keeps every cookie, and sends the fields of a page's form."""

import re

from bs4 import BeautifulSoup

from app.tokens import new_token
from app.web.cookies import SESSION
from tests.support.clients import Person
from tests.support.pages import location


class Browser(Person):
    def __init__(self, server, person=None, agent="Mozilla/5.0"):
        self.cookies, self.agent = {}, agent
        super().__init__(server, *((person.name, person.id, person.token) if person else ()))

    @property
    def token(self):
        return self.cookies.get(SESSION)

    @token.setter
    def token(self, token):
        self.cookies |= {SESSION: token} if token else {}

    @property
    def cookie(self):
        return {"Cookie": "; ".join(map("=".join, self.cookies.items())), "User-Agent": self.agent}

    async def get(self, path):
        return self._keep(await super().get(path))

    async def post(self, path, **form):
        return self._keep(await super().post(path, **{"repeat": new_token()} | form))

    async def arrives_at(self, path):
        """The address that opening `path` leaves in the history."""
        return (await self.get(path)).headers.get("location", path)

    async def press(self, path, button, **more):
        """Sends the form of the page at `path` that has this button."""
        path = await self.arrives_at(path)
        page = BeautifulSoup((await self.get(path)).text, "html.parser")
        (pressed,) = (each for each in page.select("form button") if button in each.get_text())
        form = pressed.find_parent("form")
        fields = [*form.select("input[type=hidden]"), *([pressed] if pressed.get("name") else [])]
        action = pressed.get("formaction", form.get("action", path))
        return await self.post(action, **{each["name"]: each["value"] for each in fields} | more)

    async def name_shown(self):
        return BeautifulSoup((await self.get("/me")).text, "html.parser").select_one(".me").get_text()

    def _keep(self, answer):
        given = dict(line.partition(";")[0].split("=", 1) for line in answer.headers.get_list("set-cookie"))
        self.cookies = {name: value for name, value in (self.cookies | given).items() if value != '""'}
        return answer


async def newcomer(server, next="/", **more):
    """A browser that is nobody, on the page for signing in."""
    browser = Browser(server, **more)
    await browser.get(f"/sign-in?next={next}")
    return browser


async def link_of(person):
    page = await Person.post(Person(person.server, token=person.token), "/me/link")
    return re.search(r"/sign-in/[\w-]{32}", page.text)[0]


async def join(guest, kept):
    """On the guest's own device, which keeps its token."""
    location(await Browser(guest.server, guest).press(await link_of(kept), "Join them", is_own="true"))


async def new_device(person, **more):
    browser = await newcomer(person.server, **more)
    location(await browser.post(await link_of(person)))
    return browser
