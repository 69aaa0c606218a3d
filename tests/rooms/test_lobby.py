import asyncio

from app.rooms.absence import BRIEF
from app.rooms.commands import COMMANDS
from tests.support.clients import Room, names, ok, refused
from tests.support.pages import location

HOSTS_ONLY = {
    "add-bot": {"bot": "casual"},
    "remove": {"seat": 0},
    "configure": {"options.turn_seconds": "30"},
    "list": {"public": True},
    "lock": {"locked": True},
    "start": {},
    "mend-script": {"script": "x"},
    "hand-over": {"seat": 1},
    "pause": {},
    "resume": {},
    "add-time": {"seconds": 30},
    "end": {},
    "webhook": {},
    "give-to-bot": {"seat": 0, "bot": "casual"},
    "offer-seat": {"seat": 0},
    "force": {"turn": 1},
    "mute": {"player": "anyone", "muted": True},
    "deal": {"on": True},
    "close": {},
    "delete": {},
    "private-talk": {"open": False},
    "let-back": {"player": "anyone"},
    "schedule-start": {},
    "schedule-deadline": {},
    "nights": {},
    "gone-after": {"seconds": 120},
    "invite-commentator": {},
    "allow-own-picks": {"allowed": True},
}
BY_LINK = {"substitute": {"token": "guessed"}, "commentate": {"token": "guessed"}}
SEATED_ONLY = {
    "rematch": {},
    "take-hosting-back": {},
    "stand": {},
    "ready": {},
    "leave": {},
    "reclaim": {},
    "wander": {},
    "coach": {"on": True},
    "pick": {"seat": 0, "choice": "any"},
    "lend": {"bot": "casual"},
    "move": {"action": {"type": "resign"}},
    "delete-message": {"message": 1},
    "dealer-moves": {"actions.0.type": "close"},
    "form-move": {"action.type": "resign"},
}
FOR_GUESTS = {"sit": {}, "say": {"channel": "table", "text": "Hi"}}


async def ready_marks(room):
    return [seat["ready"] for seat in (await room.host.table(room))["seats"]]


async def test_every_command_is_refused_to_those_it_is_not_for(servers):
    everything = HOSTS_ONLY | SEATED_ONLY | BY_LINK | FOR_GUESTS
    assert {*everything, "mark-read"} == COMMANDS.keys()
    for room in (await servers.lobby(), await servers.match()):
        before = await servers.site.journal.read(room.code)
        people = (room.people[1], await servers.person("Cy"), servers.public)
        player, guest, stranger = [await person.page(room) for person in people]
        watching_host = await room.host.page(room, watching=True)
        for command, fields in everything.items():
            assert "who you are" in await stranger.refused(command, **fields)
            await watching_host.refused(command, **fields)
            if command in HOSTS_ONLY:
                assert "Only the host" in await player.refused(command, **fields)
            if command not in FOR_GUESTS:
                await guest.refused(command, **fields)
        assert await servers.site.journal.read(room.code) == before


async def test_lobby_commands_are_refused_during_play(servers):
    host = await (room := await servers.match()).host.page(room)
    for command in ("sit", "stand", "ready", "add-bot", "remove", "configure", "lock", "start"):
        assert "being played" in await host.refused(command, **HOSTS_ONLY.get(command, {}))


async def test_sitting_moving_and_standing(servers):
    room = await servers.lobby(names=[], host=await servers.person("Ada"))
    ada, bo = await room.host.page(room), await (await servers.person("Bo")).page(room)
    await bo.must("sit")
    await bo.must("sit", seat="1")
    assert "taken" in await ada.refused("sit", seat=1)
    for seat in (-1, 2):
        assert "no such seat" in await ada.refused("sit", seat=seat)
    assert names(await room.host.table(room)) == [None, "Bo"]
    await bo.must("stand")
    assert names(await room.host.table(room)) == [None, None]


async def test_of_many_who_want_the_last_seat_one_gets_it(servers):
    room = await servers.lobby(names=["Ada"])
    people = [await servers.person(f"Guest {number}") for number in range(5)]
    answers = await asyncio.gather(*(person.api("POST", f"/rooms/{room.code}/seats") for person in people))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409, 409]


async def test_removal_is_announced_and_a_lock_keeps_newcomers_out(servers):
    room = await servers.lobby()
    host, bo = [await person.page(room) for person in room.people]
    await host.must("lock", locked=True)
    await host.must("remove", seat=1)
    await bo.see("Ada removed Bo")
    await host.must("let-back", player=room.people[1].id)
    assert "locked" in await bo.refused("sit")
    refused(await room.people[1].api("POST", f"/rooms/{room.code}/seats"), 403)
    await host.must("lock", locked=False)
    await bo.must("sit")
    assert await ready_marks(room) == [True, False]


async def test_a_change_of_options_clears_ready_marks_and_holds_up_the_start(servers):
    room = await servers.lobby()
    host, bo = [await person.page(room) for person in room.people]
    await host.must("configure", **{"options.turn_seconds": "60"})
    assert "Clock for each turn" in await host.refused("configure", **{"options.turn_seconds": "2"})
    assert await ready_marks(room) == [True, True]
    await host.must("configure", **{"options.turn_seconds": ""})
    assert await ready_marks(room) == [False, False]
    assert "Bo to be ready" in await host.refused("start")
    await bo.must("ready")
    await servers.reload(room)
    assert ok(await room.host.api("POST", f"/rooms/{room.code}/start"))["options"] == {"turn_seconds": None}


async def test_bots_fill_seats_and_stay_ready(servers):
    room = await servers.lobby(names=[], host=await servers.person("Ada"))
    host = await room.host.page(room)
    await host.must("add-bot", bot="random", fill="true")
    await host.must("configure", **{"options.turn_seconds": "30"})
    assert await ready_marks(room) == [True, True]
    assert "seated person" in await host.refused("hand-over", seat=0)
    await host.must("remove", seat=0)
    assert [seat["bot"] for seat in (await room.host.table(room))["seats"]] == [None, "random"]


async def test_handing_over_moves_the_powers(servers):
    room = await servers.lobby()
    ada, bo = [await person.page(room) for person in room.people]
    await ada.must("hand-over", seat=1)
    await bo.see("Ada made Bo the host")
    await bo.see("Start the match")
    await ada.refused("start")
    await bo.must("start")


async def test_a_host_who_reloads_stays_and_one_who_goes_is_succeeded_by_a_player(servers):
    room = await servers.match(turn_seconds=None)
    watcher = await (await servers.person("Cy")).page(room)
    first, bo = [await person.page(room) for person in room.people]
    await first.socket.close()
    again = await room.host.page(room)
    await servers.skip(BRIEF + 1)
    await again.must("pause")
    await again.socket.close()
    await servers.gone(room, room.host)
    await watcher.see("Ada has gone, so Bo is now the host")
    await bo.must("resume")
    await (await room.host.page(room)).refused("pause")


FOUR = ("Ada", "Bo", "Cy", "Di")


async def test_four_friends_start_a_party_game_without_its_free_seats(server):
    ada = await server.person("Ada")
    room = Room(location(await ada.post("/new/house-game", preset="low-tide", seated="on"))[3:], None, ada, [])
    for name, seat in zip(FOUR[1:], (1, 3, 5), strict=True):
        await (await (await server.person(name)).page(room)).must("sit", seat=seat, ready=True)
    page = await ada.page(room)
    assert "Start with these 4" in page.html
    await page.must("start", seats=4)
    await server.reload(room)
    table = await ada.table(room)
    assert (table["status"], names(table), table["awaited"]) == ("playing", list(FOUR), [0, 1, 2, 3])


async def test_starting_with_fewer_needs_those_very_people_and_all_of_them_ready(server):
    room = await server.lobby("among-ox", FOUR, 8)
    host, bo = [await person.page(room) for person in room.people[:2]]
    assert "4 players" in await host.refused("start", seats=5)
    await bo.must("ready", ready=False)
    assert "Bo" in await host.refused("start", seats=4)
    assert len((await room.host.table(room))["seats"]) == 8


async def test_starting_with_fewer_is_not_offered_if_it_is_too_few_or_would_undo_an_option(server):
    for room in (await server.lobby("among-ox", FOUR[:2], 8), await server.lobby("among-ox", FOUR, 8, garnets=[9] * 8)):
        page = await room.host.page(room)
        assert "Start with these" not in page.html
        await page.refused("start", seats=len(room.people))
