"""People on a slow link who press everything twice, in Chromium and again in Firefox."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from playwright.async_api import Error

from tests.support.firefox import firefox_tab
from tests.support.tabs import PHONE
from tests.support.waiting import until

BETWEEN_PRESSES = 0.15
_FIND = """[...document.querySelectorAll(selector)].find(
  (each) => each.checkVisibility({ visibilityProperty: true }) && each.textContent.includes(text))"""
# A page takes presses once its scripts have run, its socket is open, and its last press has settled.
_IS_READY = """document.readyState === "complete"
  && !document.querySelector("#live:is([data-settling], :not([data-connected]))")"""
_MIDDLE = """found.scrollIntoView({ block: "center" });
  const { x, y, width, height } = found.getClientRects()[0];
  return [Math.round(x + width / 2), Math.round(y + height / 2)];"""
_PASTE = """found.focus();
  found.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true, bubbles: true }));
  const paste = new Event("paste", { bubbles: true, cancelable: true });
  found.dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => pasted, files: [] } }));
  return true;"""


class ChromiumTab:
    """What `Device` needs of a browser."""

    def __init__(self, page):
        self.go, self.click, self.type = page.goto, page.mouse.click, page.keyboard.type
        self._page = page

    async def set_cookie(self, name, value, url):
        await self._page.context.add_cookies([{"name": name, "value": value, "url": url}])

    async def run(self, function, *arguments):
        try:
            return await self._page.evaluate(function, list(arguments))
        except Error as error:
            if "navigat" not in str(error):
                raise
            return None


class Device:
    """An element is named by a CSS selector and some of its text. Each step waits for its element to show."""

    def __init__(self, tab, relay):
        self._tab, self._relay = tab, relay

    async def sees(self, selector, text=""):
        await self._with(selector, text, "return true", when="true")

    async def ready(self):
        await self._with("body", "", "return true")

    async def value(self, selector):
        return await self._with(selector, "", "return found.value")

    async def texts(self, selector):
        """Of all that match, once the last press has been answered."""
        await self.ready()
        return await self._tab.run("([all]) => [...document.querySelectorAll(all)].map((e) => e.textContent)", selector)

    async def fill(self, selector, text):
        await self._with(selector, "", "found.focus(); found.select(); return true")
        await self._tab.type(text)

    async def type(self, text):
        """Types into whatever has the focus."""
        await self._tab.type(text)

    async def paste_code(self, text):
        """Pastes over all that the code editor holds. Typing would have it close brackets and indent lines."""
        await self._with(".cm-content", "", f"const pasted = {json.dumps(text)}; {_PASTE}")

    async def choose(self, selector, label):
        """Picks from a menu by typing the start of an option."""
        await self._with(selector, label, "found.focus(); return true")
        await self._tab.type(label)

    async def press_once(self, selector, text=""):
        await self._tab.click(*await self._with(selector, text, _MIDDLE))

    async def press(self, selector, text=""):
        place = await self._with(f'{selector}:not([aria-disabled="true"])', text, _MIDDLE)
        await self._twice(lambda: self._tab.click(*place))

    async def enter(self):
        await self._twice(lambda: self._tab.type("\n"))

    async def _twice(self, act):
        # However busy the machine is, the second press comes before the answer to the first.
        with self._relay.holding_answers():
            await act()
            await asyncio.sleep(BETWEEN_PRESSES)
            await act()

    async def _with(self, selector, text, script, when=_IS_READY):
        function = f"([selector, text]) => {{ const found = {_FIND}; if (found && {when}) {{ {script} }} }}"

        async def done():
            await asyncio.sleep(0.04)
            return await self._tab.run(function, selector, text)

        try:
            return await until(done)
        except TimeoutError:
            pytest.fail(f"No {selector} with {text!r} in: {await self._tab.run('() => document.body.innerText')}")


@pytest.fixture(scope="module")
async def borrow_firefox(tmp_path_factory):
    """One Firefox has one set of cookies and is slow to start, so each person borrows a whole one."""
    idle = []
    async with AsyncExitStack() as running:

        @asynccontextmanager
        async def borrow():
            if not idle:
                idle.append(await running.enter_async_context(firefox_tab(tmp_path_factory.mktemp("firefox"))))
            yield (tab := idle.pop())
            await tab.forget()
            idle.append(tab)

        yield borrow


@pytest.fixture
def open_chromium(tabs):
    async def open_tab():
        return ChromiumTab(await tabs.open("about:blank", **PHONE))

    return open_tab


@pytest.fixture
async def open_firefox(borrow_firefox):
    async with AsyncExitStack() as borrowed:
        yield lambda: borrowed.enter_async_context(borrow_firefox())


@pytest.fixture(params=["chromium", "firefox"])
def device(request, relay):
    """Gives a new device at an address of the relay, signed in as `person` if one is given."""
    open_tab = request.getfixturevalue(f"open_{request.param}")

    async def open_device(address, person=None):
        tab = await open_tab()
        if person:
            await tab.set_cookie("ringside", person.token, relay.url)
        await tab.go(relay.url + address.removeprefix(relay.url))
        return Device(tab, relay)

    return open_device
