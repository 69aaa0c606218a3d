"""Two seasons that differ only in what happens in the lounge send the living and the public the same bytes."""

import re

from sqlalchemy import select

from app.storage.models import ROOM, SEASON
from tests.people.browsers import join
from tests.seasons.test_talk import group, talk_page
from tests.support.lounge import LoungeSeason
from tests.support.pictures import markup, uploaded, who_sees
from tests.support.push import all_sent

VARYING = (
    r"\b\d{16}|m\d{16}|\d{4}-\d\d-\d\dT[\d:.]+Z|/(join|viewer)/[\w-]+|\b[0-9a-f]{64}\b"
    r'|data-(by|now|signature|readers-id)="[^"]*"|"now": ?[\d.]+'
)


async def in_the_lounge(season, tokens, allies):
    server = season.server
    vi, wu = await server.person("Bid Three"), await server.person("Wu")
    for by, token in zip((vi, wu, 4), tokens, strict=True):
        await season.must("become-viewer", by=by, token=token)
    await join(await server.person("Phone"), wu)
    await season.must("say", by=vi, channel="lounge", text="@P0 @P1 @Hana P2 is lying")
    first = (await season.messages(vi))[-1]["id"]
    await season.must("say", by=4, channel="lounge", text=markup(await uploaded(season.people[4])), reply_to=first)
    await season.must("mark-read", by=wu, channel="lounge", up_to=first)
    await season.must("delete-message", by=vi, message=first)
    for message in await season.messages(4):
        await season.send("pin-message", by=4, message=message["id"])
    await season.send("leave-group", by=4, channel=allies)
    for channel in ("confessional-4", "private-1-4", "cast"):
        await season.send("say", by=4, channel=channel, text="P2 is lying")


async def listed_at(server):
    """When each season and room last changed, which is the order of everyone's home page."""
    return [await server.site.database.read(select(table.c.changed_at)) for table in (SEASON, ROOM)]


async def outsiders_see(server, is_lively):
    """All that a host who plays, P0 and the public are sent or can fetch, while P2 and P3 duel and P4 is out."""
    season, outsiders = await LoungeSeason.found(server, 6), ("host", 0, 2, "public")
    await season.host_plays(1)
    allies = await group(season, by=4, players=[0])
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[3], eliminated=[4])
    await season.must("pick", opponent=2)
    room = await season.start("oxing-ring", clock="none")
    tokens = [await season.token(note=f"Friend {number}") for number in range(3)]
    await season.must("say", by=0, channel="confessional-0", text="I trust P2")
    pages = [await talk_page(season, by, path) for by in outsiders for path in ("", "/talk")]
    stream = await season.people[2].stream(room.code)
    await stream.recv()
    before = await listed_at(server)
    if is_lively:
        await in_the_lounge(season, tokens, allies)
    assert await listed_at(server) == before
    await season.must("remove-viewer", viewer=(await season.viewers())[0]["id"])
    await season.must("say", by=0, text="May the best win")
    await season.people[2].bid(room, 1)
    seen = [await stream.recv()]
    for page in pages:
        await page.sync()
        seen += page.frames
    api = [season.path + tail for tail in ("", "/conversations", "/messages", "/viewers")]
    api += [f"/rooms/{room.watch_code}{tail}" for tail in ("", "/messages")]
    tails = ("", "/talk", "/talk/unread", "/talk/older?channel=lounge", "/viewers", "/export/season.json")
    paths = [*(f"/s/{season.id}{tail}" for tail in tails), f"/s/{season.id}/viewer/{tokens[1]}"]
    for person in map(season.who, outsiders):
        seen += [(await person.api("GET", path)).text for path in api]
        # Whoever has a link, and is not known to be playing, can tell whether it is spent.
        seen += [(await person.get(path)).text for path in (paths if person.token else paths[:-1])]
    state = await server.season_state(season.id)
    own = [season.id, allies, room.code, room.watch_code, state.invite, *(person.id for person in season.people)]
    return [re.sub("|".join([VARYING, *map(re.escape, own)]), "", text) for text in seen]


async def test_twin_seasons_that_differ_only_in_the_lounge_look_the_same_to_the_living_and_the_public(server):
    quiet, lively = await outsiders_see(server, False), await outsiders_see(server, True)
    assert any("May the best win" in text for text in quiet)
    assert any("Friend 1" in text for text in quiet)
    assert quiet == lively


async def test_a_picture_or_a_mention_in_the_lounge_reaches_only_those_in_it(pushing, push_service):
    season = await LoungeSeason.found(pushing)
    await season.host_plays(1)
    await season.eliminate(4)
    vi, admitted = await season.viewer(), await season.let_in(4)
    phones = [await push_service.phone(person) for person in (season.host, season.people[0], admitted)]
    await season.must("say", by=vi, channel="lounge", text=f"@P0 @P1 @P4 {markup(await uploaded(vi))}")
    await all_sent(pushing, after=60)
    assert [phone.titles for phone in phones] == [[], [], ["You were mentioned"]]
    (placed,) = re.findall(r"/pictures/([\w-]+)", (await season.texts(admitted))[0])
    assert await who_sees(placed, season.host, season.people[0], pushing.public, admitted) == ["P4"]
