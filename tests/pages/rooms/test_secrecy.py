"""What a viewer may not know changes nothing that the server sends them."""

import re
from random import Random

from hypothesis import find, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from app.api.table import table_json
from app.pages.rooms.page import RoomPage
from app.rooms import events, fold
from app.rooms.audience import Audience, viewer_of
from app.rooms.presence import Presence
from app.rooms.views import Tables
from app.runtime.commands import Sender
from app.storage.clock import Clock
from engines.core.match import Act, DealerAct, Timeout
from engines.core.view import PUBLIC, as_json
from tests.engines.kits import every_game, kit_for
from tests.engines.plays import plays, redraw, redrawn
from tests.support.clients import next_json, ok
from tests.support.frames import OpenPage

CLOCK = Clock()


def event_of(step):
    if isinstance(step.entry, Act):
        return events.Played(step.entry.seat, step.entry.action.as_json(), step.chance)
    if isinstance(step.entry, DealerAct):
        return events.DealerPlayed(step.entry.action.as_json(), step.chance)
    return events.TimedOut(step.chance) if isinstance(step.entry, Timeout) else events.Ended()


def rooms_of(play):
    """The room after the start and after each step. Its host deals if the game allows, and ids are names."""
    people, match = ("Host", *play.names), play.match
    options = as_json(match.options)
    opening = events.Opened("WATCH", play.game.key, match.seats, options, "Host", rules=play.game.version)
    room = fold.opened("ROOMCODE", opening)
    rooms = []
    for event in (
        *map(events.Met, people),
        events.DealerSet(play.game.has_dealer),
        *(events.Sat(seat, name) for seat, name in enumerate(play.names)),
        events.Started(play.seed, play.record.setup_chance),
        *map(event_of, play.steps),
    ):
        room = fold.after(room, event, 0, dict(zip(people, people, strict=True)))
        rooms.append(room)
    return [room for room in rooms if room.play.match]


def with_match(room, match):
    return replace(room, play=replace(room.play, match=match))


def audiences(room):
    invited = [Audience.of(room, Sender(person, person or "")) for person in (None, *room.people.names)]
    return [
        *invited,
        *(Audience.of(room, Sender(person, person, invited=False)) for person in (room.host, room.seats[0].person)),
    ]


def sent(rooms, audience, shared=None):
    """Every frame, page and API answer that `audience` gets as the room goes through `rooms`."""
    screen, seen = RoomPage({} if shared is None else shared), []
    for room in rooms:
        table = Tables(audience, Presence(CLOCK), CLOCK).of(room)
        seen += [screen.update(table), screen.html(), table_json(table)]
    return seen


@every_game
@settings(max_examples=8)
@given(data=st.data())
def test_a_page_that_has_taken_every_frame_is_the_same_as_one_drawn_afresh(game, data):
    rooms = rooms_of(data.draw(plays(game)))[-6:]
    for audience in audiences(rooms[0])[:4]:
        screen, tables = RoomPage({}), Tables(audience, Presence(CLOCK), CLOCK)
        page = OpenPage('<div id="room"></div>')
        for room in rooms:
            page.take(screen.update(tables.of(room)))
            assert screen.html() == sent([room], audience)[1]
        # An open page keeps items of a long list that a fresh one would have to fetch.
        fresh = OpenPage(f'<div id="room">{screen.html()}</div>')
        for button in fresh.soup.select("[data-earlier]"):
            for item in page.soup.find(id=button["data-earlier"]).find_all(recursive=False):
                if not fresh.soup.find(id=item["id"]):
                    item.extract()
        assert page.html() == fresh.html()


@every_game
@settings(max_examples=15)
@given(data=st.data())
def test_what_a_viewer_may_not_know_does_not_change_their_html(game, data):
    rooms = rooms_of(data.draw(plays(game)))[-4:]
    # As in a live room, the audiences share their rendered parts, which must not carry one's secret to the next.
    shared = {}
    for audience in audiences(rooms[0]):
        viewer = viewer_of(rooms[0], audience)
        others = [with_match(room, data.draw(redrawn(room.play.match, viewer))) for room in rooms]
        assert sent(rooms, audience, shared) == sent(others, audience)


@every_game
def test_the_html_does_show_a_seat_its_own_secrets(game):
    """Otherwise the check above would pass on pages that showed nothing."""

    def someone_notices(play):
        room = rooms_of(play)[-1]
        other = with_match(room, redraw(room.play.match, PUBLIC, Random(play.seed)))
        return any(sent([room], audience)[0] != sent([other], audience)[0] for audience in audiences(room))

    assert kit_for(game).redraw is None or find(plays(game), someone_notices, settings=settings(phases=["generate"]))


async def test_matches_that_differ_in_a_pending_bid_look_the_same_to_everyone_else(server):
    async def seen(force):
        room = await server.match(turn_seconds=None)
        bo, table = room.people[1], await room.host.table(room)
        ok(await room.host.bid(room, force))
        answers = [await bo.get("/"), await bo.get(f"/r/{room.code}"), await server.public.get(f"/w/{room.watch_code}")]
        text = "".join(answer.text for answer in answers) + str(await bo.table(room))
        text = re.sub(r'<svg[^>]*class="qr".*?</svg>|data-(now|signature)="[^"]*"', "", text)
        seal = table["commitment"]
        for own in (room.code, f"{room.code[:4]} {room.code[4:]}", room.watch_code, seal, seal[:12]):
            text = text.replace(own, "")
        return text

    assert await seen(0) == await seen(3)


async def test_only_the_seeds_commitment_leaves_the_server_before_the_end(server):
    room = await server.lobby()
    people = [*room.people, server.public]
    pages = [await person.page(room) for person in people]
    await pages[0].must("start")
    for person in (*room.people, room.host):
        ok(await person.bid(room, 1))
    seed, seen = (await server.inside(room)).state.play.seed, ""
    for person, page in zip(people, pages, strict=True):
        await page.sync()
        answers = [await person.get(path) for path in ("/", f"/r/{room.code}", f"/w/{room.watch_code}")]
        answers += [await person.api("GET", f"/rooms/{room.code}{tail}") for tail in ("", "/record")]
        seen += page.html + str(await next_json(await person.stream(room.code))) + "".join(a.text for a in answers)
    await room.host.resign(room)
    record = await room.host.record(room)
    assert record["seed"] == seed
    assert record["commitment"] in seen
    assert seed not in seen
