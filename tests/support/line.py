"""A page's socket that can go dead without a word, as a phone's does."""

from tests.support.tabs import connected


class Line:
    """Stands between a page and its socket. A fault lasts until the page opens another."""

    def __init__(self):
        self._page_side = self._sending = self._hearing = None

    def route(self, page_side):
        server_side = page_side.connect_to_server()
        self._page_side = self._sending = self._hearing = page_side
        page_side.on_message(lambda message: page_side is self._sending and server_side.send(message))
        server_side.on_message(lambda message: page_side is self._hearing and page_side.send(message))

    def cut(self):
        self._sending = self._hearing = None

    def lose_answers(self):
        self._hearing = None

    async def hang_up(self):
        """Spares a test the wait for the page to notice."""
        await self._page_side.close()


async def on_a_line(tabs, person, room):
    page, line = await tabs.in_room(person, room), Line()
    await page.route_web_socket("**/socket", line.route)
    await page.reload()
    return await connected(page), line
