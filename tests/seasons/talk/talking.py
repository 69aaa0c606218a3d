"""What the tests of a season's talk share."""

import re

from tests.seasons.test_talk import messages, talk_page

_VARYING = (
    r"\d{16}|\d{4}-\d\d-\d\dT[\d:.]+Z|(?<=group-)[0-9a-f]{12}|data-(by|of|now|signature|readers-id)=\"[^\"]*\""
    r"|\"of\": ?\"[^\"]*\""
)


async def said(season, by, text, channel="cast", **fields):
    """Returns the new message's id."""
    await season.must("say", by=by, channel=channel, text=text, **fields)
    return (await messages(season, by, f"?channel={channel}"))[-1]["id"]


async def last(season, by):
    return (await messages(season, by))[-1]


class Onlookers:
    """Records all that some people are sent or can fetch, without what differs between any two seasons."""

    def __init__(self, season, people, pages):
        self._season, self._people, self._pages = season, people, pages

    @classmethod
    async def of(cls, season, *people):
        return cls(season, people, [await talk_page(season, by, path) for by in people for path in ("", "/talk")])

    async def seen(self, channel):
        season, seen = self._season, []
        for page in self._pages:
            await page.sync()
            seen += page.frames
        for person in map(season.who, self._people):
            seen += [(await person.api("GET", season.path + tail)).text for tail in ("/conversations", "/messages")]
            tails = ("", "/unread", f"/older?channel={channel}", f"/older?channel={channel}&pinned=true")
            seen += [(await person.get(f"/s/{season.id}/talk{tail}")).text for tail in tails]
        return [re.sub(_VARYING, "", text.replace(season.id, "")) for text in seen]
