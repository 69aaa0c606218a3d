"""Seasons for the tests of recaps, played through the API."""

from bs4 import BeautifulSoup

from tests.support.clients import ok
from tests.support.pages import texts


def recap_path(season, episode=1):
    return f"/s/{season.id}/episodes/{episode}"


async def shown(season, selector, episode=1):
    """The texts that a stranger finds on a recap, without the marks that isolate names."""
    found = texts(await season.server.public.get(recap_path(season, episode)), selector)
    return [text.replace("\u2068", "").replace("\u2069", "") for text in found]


def links(answer, selector="a"):
    assert answer.status_code == 200, answer.text
    return [tag["href"] for tag in BeautifulSoup(answer.text, "html.parser").select(selector)]


async def co_host(season):
    person, link = await season.server.person("Co"), (await season.must("invite-co-host"))["link"]
    ok(await person.api("POST", f"{season.path}/commands", {"type": "become-co-host", "token": link.split("/")[-1]}))
    return person


async def play_episode(season):
    """By hand. P0 wins, and the last of the living loses to P1."""
    last = max(each["player"] for each in (await season.read())["cast"] if not each["eliminated"])
    seen = await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[last])
    if seen["stage"] == "pick":
        await season.must("pick", opponent=1)
    await season.must("record-duel", game="Darts", winner=1)


async def play_to_the_end(season):
    """P0 is the champion."""
    while (stage := (await season.read())["stage"]) != "over":
        await (season.must("record-duel", game="Chess", winner=0) if stage == "final" else play_episode(season))


async def resigned_duel(season, loser_seat=0):
    """Plays the duel that is due in a room, and returns the room."""
    results = len((await season.read())["results"])
    room = await season.start("oxing-ring", clock="none")
    await room.people[loser_seat].resign(room)
    await season.until(lambda seen: len(seen["results"]) > results)
    return room
