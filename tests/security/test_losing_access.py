"""Each way of losing a place or a role in a season, against each route, socket and command of it and its rooms."""

import asyncio
import io
import json
import zipfile
from contextlib import suppress
from itertools import product

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from app.rooms.commands import COMMANDS as ROOM_COMMANDS
from app.seasons.commands import COMMANDS as SEASON_COMMANDS
from app.seasons.coordinator import MatchCoordinator
from tests.games.house_game.tables import WHY
from tests.moderation.operators import Operator
from tests.rooms.test_lobby import BY_LINK, FOR_GUESTS, HOSTS_ONLY, SEATED_ONLY
from tests.seasons.test_people import SCRIPT
from tests.security.test_roles import routes_of
from tests.support.clients import PageSocket, Room, ok, refused
from tests.support.pages import location
from tests.support.season_api import ApiSeason
from tests.support.waiting import PATIENCE

LEAVER = 4
"""The place, and the seat, of the player who goes."""
IN_ROOMS = {"SEALED-BEFORE", "NOTE-AFTER", "ANSWER-AFTER", "WHISPER-AFTER"}
IN_TALK = {"CAST-AFTER", "GROUP-AFTER", "PRIVATE-AFTER", "CONFESSION-AFTER"}
SECRETS = IN_ROOMS | IN_TALK
UNDER = ("/r/", "/w/", "/s/", "/replay/", "/api/v1/rooms/", "/api/v1/seasons/")


class Scene:
    """A season with a sealed House Game that is over and another in mid-round. The co-host has dealt both."""

    def __init__(self, routes):
        self.routes = routes

    async def build(self, server):
        self.server, self.season = server, await ApiSeason.found(server, 6)
        self.co_host, self.player = await server.person("Co"), self.season.people[LEAVER]
        location(await self.co_host.post(await self.link(self.season.host, "invite-co-host")))
        self.group = (await self.season.must("make-group", by=0, name="Allies", players=[1, LEAVER]))["channel"]
        self.past = await self.deal_a_match()
        await self.move(self.past, self.co_host, "tell", seat=0, text="SEALED-BEFORE")
        await self.move(self.past, self.co_host, "finish", winners=[0])
        await self.season.until(lambda seen: not any(match["code"] for match in seen["matches"]))
        self.room = await self.deal_a_match()
        return self

    async def link(self, host, type, **fields):
        made = ok(await host.api("POST", f"{self.season.path}/commands", {"type": type, **fields}))
        return made["link"].removeprefix(self.server.url)

    async def deal_a_match(self):
        opening = {"type": "open-match", "game": "house-game"}
        seen = ok(await self.co_host.api("POST", f"{self.season.path}/commands", opening))
        (match,) = seen["matches"]
        room = Room(seen["code"], match["watch_code"], self.co_host, self.season.people)
        ok(await self.co_host.api("POST", f"/rooms/{room.code}/start"))
        return room

    async def move(self, room, person, type, **fields):
        return ok(await person.act(room, {"type": type, **fields}))

    async def command(self, room, person, type, **fields):
        return await person.api("POST", f"/rooms/{room.code}/commands", {"type": type, **fields})

    async def tell_secrets(self, dealer):
        """Each goes wherever the co-host or the player would have read it, if that is still possible."""
        season, first = self.season, self.season.people[0]
        seats = len((await first.table(self.room))["seats"])
        await self.move(self.room, dealer, "tell", seat=min(LEAVER, seats - 1), text="NOTE-AFTER")
        await self.move(self.room, dealer, "open", round={"title": "Why", "questions": [WHY], "reveal": "none"})
        await self.move(self.room, first, "submit", answers={"why": "ANSWER-AFTER"})
        await self.command(self.room, first, "say", to=LEAVER, text="WHISPER-AFTER")
        await season.must("say", by=0, channel="cast", text="CAST-AFTER")
        await season.must("say", by=0, channel=self.group, text="GROUP-AFTER")
        await season.must("say", by=0, channel="confessional-0", text="CONFESSION-AFTER")
        await season.send("say", by=0, channel=f"private-0-{LEAVER}", text="PRIVATE-AFTER")

    def paths(self, method):
        """Every route of that method under a room, a season or a replay, for each room by each of its codes."""
        codes = [code for room in (self.past, self.room) for code in (room.code, room.watch_code)]
        for (route_method, template), code in product(self.routes, codes):
            if route_method == method and template.startswith(UNDER):
                id = self.season.id if "/s/" in template or "/seasons/" in template else code
                yield template.format(
                    code=code, id=id, token="guessed", number=1, name="season.json", episode=1, player=0
                )

    def addresses(self):
        found = {"/", "/me", "/me/data"}
        for path in self.paths("GET"):
            found.add(path)
            if path.endswith("/older"):
                channels = ("cast", self.group, "confessional-0", f"private-0-{LEAVER}")
                found |= {f"{path}?before={2**62}&channel={channel}" for channel in channels}
            elif path.endswith("/earlier"):
                found |= {f"{path}?list={id}&before={2**62}" for id in ("story", "season-story", "ledger-lines")}
            elif path.startswith("/replay/") and path.endswith("/step"):
                found |= {f"{path}?as={viewer}&step=99" for viewer in ("dealer", 0, LEAVER)}
        return sorted(found)

    async def read_everything(self, person):
        """All that any GET gives them."""
        read = []
        for address in self.addresses():
            answer = await self.server.http.get(self.server.url + address, headers=person.cookie | person.bearer)
            assert answer.status_code < 500, address
            if zipfile.is_zipfile(content := io.BytesIO(answer.content)):
                with zipfile.ZipFile(content) as archive:
                    read += [archive.read(name).decode() for name in archive.namelist()]
            else:
                read.append(answer.text)
        return "".join(read)

    async def connect_everywhere(self, person):
        sockets = []
        for path in sorted(set(self.paths("SOCKET"))):
            with suppress(InvalidStatus):
                sockets.append(socket := await person.connect(path, person.cookie))
                await heard_on([socket])
        return sockets


async def heard_on(sockets):
    """What has come down them. Both kinds of socket refuse an empty message, after all that was sent before."""
    frames = []
    for socket in sockets:
        with suppress(ConnectionClosed):
            await PageSocket(socket).let_frames_cross()
            await socket.send("{}")
            async with asyncio.timeout(PATIENCE):
                while not (frame := await socket.recv()).startswith(('{"refusal"', '{"detail"')):
                    frames.append(frame)
    return "".join(frames)


def secrets_in(text):
    return {secret for secret in SECRETS if secret in text}


async def drop(scene):
    await scene.season.must("drop-co-host", person=scene.co_host.id)


async def delete_co_host(scene):
    location(await scene.co_host.post("/me/delete"))


async def expel(scene):
    await scene.season.must("remove", player=LEAVER, reason="Cheating")


async def quit_season(scene):
    await scene.season.must("remove", by=LEAVER, player=LEAVER, reason="Busy")


async def replace(scene):
    await scene.season.must("replace", player=LEAVER)


async def replace_and_claim(scene):
    newcomer = await scene.server.person("Zed")
    location(await newcomer.post(await scene.link(scene.season.host, "replace", player=LEAVER)))


async def expel_the_rooms_host(scene):
    ok(await scene.command(scene.room, scene.co_host, "hand-over", seat=LEAVER))
    await expel(scene)


async def delete_player(scene):
    location(await scene.player.post("/me/delete"))


async def eliminate(scene):
    await scene.season.must("call-off", code=scene.room.code)
    await scene.season.must("record-main-match", game="Quiz", tokens=[0], eliminated=[LEAVER])
    scene.room = await scene.deal_a_match()


OF_CO_HOSTS = (drop, delete_co_host)
WAYS = (*OF_CO_HOSTS, expel, quit_season, replace, replace_and_claim, expel_the_rooms_host, delete_player, eliminate)
KEPT_BY_THE_ELIMINATED = {"CAST-AFTER", "GROUP-AFTER", "PRIVATE-AFTER"}


def roles(scene, way):
    """Who goes, and who deals afterwards."""
    return (scene.co_host, scene.season.host) if way in OF_CO_HOSTS else (scene.player, scene.co_host)


@pytest.fixture(scope="module")
def routes(_module_site):
    return routes_of(_module_site)


@pytest.fixture
async def scene(server, routes):
    return await Scene(routes).build(server)


async def test_those_who_stay_read_every_secret_that_the_other_tests_look_for(scene):
    people = (scene.co_host, scene.player)
    sockets = [socket for person in people for socket in await scene.connect_everywhere(person)]
    await scene.tell_secrets(scene.co_host)
    assert secrets_in("".join([await scene.read_everything(person) for person in people])) == SECRETS
    assert secrets_in(await heard_on(sockets)) == SECRETS - {"SEALED-BEFORE"}


@pytest.mark.parametrize("way", WAYS)
async def test_whoever_goes_reads_nothing_more_by_any_route_or_socket(scene, way):
    person, dealer = roles(scene, way)
    sockets = await scene.connect_everywhere(person)
    await way(scene)
    await scene.tell_secrets(dealer)
    kept = KEPT_BY_THE_ELIMINATED if way is eliminate else set()
    assert secrets_in(await heard_on(sockets)) == kept
    assert secrets_in(await scene.read_everything(person)) == kept


@pytest.mark.parametrize("way", [drop, expel, replace])
async def test_a_room_that_was_never_told_finds_out_as_it_loads(scene, way, monkeypatch):
    person, dealer = roles(scene, way)
    monkeypatch.setattr(MatchCoordinator, "attend", lambda *_: None)
    await way(scene)
    for room in (scene.past, scene.room):
        await scene.server.reload(room)
    await scene.tell_secrets(dealer)
    assert secrets_in(await scene.read_everything(person)) == set()


@pytest.mark.parametrize("way", [way for way in WAYS if way not in (delete_co_host, delete_player)])
async def test_whoever_goes_changes_nothing_by_any_command_or_form(scene, way):
    person, season = roles(scene, way)[0], scene.season
    await way(scene)
    keys = (scene.past.code, scene.room.code, season.id)
    for room in (scene.past, scene.room):
        await person.table(room)
    before = [await scene.server.site.journal.read(key) for key in keys]

    in_rooms = HOSTS_ONLY | SEATED_ONLY | BY_LINK | FOR_GUESTS
    assert {*in_rooms, "mark-read"} == ROOM_COMMANDS.keys()
    moves = [{"type": "give", "to": 0, "garnets": 1}, {"type": "award", "seat": 0, "garnets": 900}, {"type": "finish"}]
    for room in (scene.past, scene.room):
        page = await person.page(room)
        for verb, fields in in_rooms.items():
            await page.refused(verb, **fields)
        for move in moves:
            assert (await person.act(room, move, turn=1)).status_code in (403, 409)
        await page.refused("say", to=0, text="Psst")

    in_seasons = {verb: fields for verb, fields, _ in SCRIPT} | {
        "become-host": {},
        "invite-viewer": {},
        "become-viewer": {"token": "guessed"},
        "admit-viewer": {"player": LEAVER},
        "enter-lounge": {},
        "remove-viewer": {"viewer": "guessed"},
        "delete": {},
        "say": {"channel": "cast", "text": "Psst"},
        "make-group": {"name": "Psst", "players": [0]},
        "add-to-group": {"channel": scene.group, "player": 2},
        "remove-from-group": {"channel": scene.group, "player": 1},
        "pin-message": {"message": 1},
    }
    harmless = {"join", "claim", "become-co-host", "delete-message", "mark-read", "leave-group"}
    assert {*in_seasons, *harmless} == SEASON_COMMANDS.keys()
    page = PageSocket(await person.connect(f"/s/{season.id}/socket", person.cookie))
    for verb, fields in in_seasons.items():
        await page.refused(verb, **fields)
    for channel in ("announcements", scene.group, f"private-0-{LEAVER}"):
        await page.refused("say", channel=channel, text="Psst")

    for path in set(scene.paths("POST")):
        answer = await scene.server.http.post(scene.server.url + path, headers=person.cookie | person.bearer)
        assert answer.status_code < 500, path
    assert [await scene.server.site.journal.read(key) for key in keys] == before


async def test_a_dropped_co_hosts_links_and_guests_go_with_them(scene):
    server, season, room, co_host = scene.server, scene.season, scene.room, scene.co_host
    friend, stranger = await server.person("Friend"), await server.person("Stranger")

    async def room_link(type, **fields):
        return ok(await scene.command(room, co_host, type, **fields))["link"].removeprefix(server.url)

    location(await friend.post(await room_link("invite-commentator")))
    theirs = [await scene.link(co_host, "replace", player=2), await scene.link(co_host, "invite-co-host")]
    hosts_own = await scene.link(season.host, "replace", player=3)
    theirs += [await room_link("invite-commentator"), await room_link("offer-seat", seat=2)]
    ok(await scene.command(room, co_host, "hand-over", seat=0))
    await drop(scene)
    await server.restart()

    assert [(await stranger.post(link)).status_code for link in theirs] == [404] * 4
    assert (await season.host.table(room))["is_host"]
    await scene.tell_secrets(season.host)
    assert secrets_in(await scene.read_everything(friend)) == set()
    location(await stranger.post(hosts_own))
    assert (await stranger.table(room))["seat"] == 3
    assert "Get links on this device" in (await season.host.get(f"/s/{season.id}/links")).text


async def test_a_banned_co_host_cannot_come_back_by_a_link_of_their_own(scene):
    server, co_host = scene.server, scene.co_host
    links = [await scene.link(co_host, "replace", player=2), await scene.link(co_host, "invite-co-host")]
    for command in ({"type": "invite-commentator"}, {"type": "offer-seat", "seat": 2}):
        links.append(ok(await scene.command(scene.room, co_host, **command))["link"].removeprefix(server.url))
    await (await Operator.of(server)).does("ban", person=co_host.id)
    again = await server.person("Co again")
    assert [(await again.post(link)).status_code for link in links] == [404] * 4


async def test_the_host_gets_the_desk_and_the_sealed_record_of_a_dropped_co_host(scene):
    await drop(scene)
    assert "SEALED-BEFORE" in json.dumps(await scene.season.host.record(scene.past))
    await scene.move(scene.room, scene.season.host, "finish", winners=[0], candidates=[1])
    await scene.season.reaches("pick")


async def test_a_host_who_plays_in_the_match_never_gets_the_desk(scene):
    season = scene.season
    await season.must("call-off", code=scene.room.code)
    location(await season.host.post(await scene.link(season.host, "replace", player=5)))
    scene.room = await scene.deal_a_match()
    await scene.move(scene.room, scene.co_host, "tell", seat=0, text="NOTE-AFTER")
    await drop(scene)
    assert (await season.host.table(scene.room))["is_host"]
    assert secrets_in(await scene.read_everything(season.host)) == set()


@pytest.fixture
async def duel(server):
    """P4 is out, P0 is safe, and P2 and P3 are in their Death Match. The host has the place of P1."""
    season = await ApiSeason.found(server, 6)
    claim = (await season.must("replace", player=1))["link"]
    location(await season.host.post(claim.removeprefix(server.url)))
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[3], eliminated=[4])
    await season.must("pick", opponent=2)
    return season, await season.start("oxing-ring")


async def say(person, code, text, **fields):
    return await person.api("POST", f"/rooms/{code}/commands", {"type": "say", "text": text, **fields})


async def chat(person, room):
    """By both codes, on the page and through the API."""
    answers = [await person.api("GET", f"/rooms/{code}/messages") for code in (room.code, room.watch_code)]
    answers += [await person.get(path) for path in (f"/r/{room.code}", f"/w/{room.watch_code}")]
    return "".join(answer.text for answer in answers)


async def test_the_living_read_no_spectator_until_there_is_a_champion(server, duel):
    season, room = duel
    fan, out, loser = await server.person("Fan Says Bid Three"), season.people[4], season.people[3]
    unheard = [season.people[0], season.people[2], season.host, server.public]
    watching = await season.people[0].page(room, watching=True)
    for person in (fan, out):
        ok(await say(person, room.watch_code, "FROM-THE-STANDS"))
    refused(await say(season.people[0], room.watch_code, "Hello?"), 403)
    await loser.resign(room)
    await season.reaches("main-match")
    for person in (fan, out, loser):
        ok(await say(person, room.code, "FROM-THE-STANDS"))
        refused(await say(person, room.code, "FROM-THE-STANDS", channel="table"), 403)
        assert "FROM-THE-STANDS" in await chat(person, room)
    for person in unheard:
        read = await chat(person, room)
        assert "FROM-THE-STANDS" not in read
        assert fan.name not in read
    assert "FROM-THE-STANDS" not in await watching.fresh()

    for place in (1, 2, 5):
        await season.must("remove", player=place, reason="Busy", quit=True)
    assert "FROM-THE-STANDS" in await watching.fresh()
    ok(await say(loser, room.code, "Well played", channel="table"))


async def test_a_player_who_joins_a_second_identity_is_still_among_the_living(server, duel):
    season, room = duel
    phone = await server.person("Phone")
    directory = server.site.directory
    await directory.join(*[await directory.with_session(person.token) for person in (season.people[0], phone)])
    ok(await say(await server.person("Fan"), room.watch_code, "FROM-THE-STANDS"))
    for person in (phone, season.people[0]):
        assert "FROM-THE-STANDS" not in await chat(person, room)


async def test_a_host_who_is_still_playing_reads_no_confessional_of_the_eliminated(duel):
    season, _ = duel
    await season.must("say", by=4, channel="confessional-4", text="FROM-BEYOND")
    await season.must("say", by=0, channel="confessional-0", text="FROM-THE-LIVING")
    read = (await season.host.api("GET", f"{season.path}/messages")).text
    assert "FROM-THE-LIVING" in read
    assert "FROM-BEYOND" not in read


async def test_nobody_who_is_out_can_come_back_as_a_guest_or_as_the_host(server):
    season = await ApiSeason.found(server, 6)
    await season.must("record-main-match", game="Quiz", tokens=[0], eliminated=[4])
    await season.must("remove", player=5, reason="Cheating")
    code = (await season.must("open-match", game="among-ox", guests=2))["code"]
    location(await season.host.post("/me/delete"))
    for place in (4, 5):
        refused(await season.people[place].api("POST", f"/rooms/{code}/seats", {}), 403)
        refused(await season.send("become-host", by=place), 403)
    await season.must("become-host", by=0)


async def test_balances_cannot_turn_private_under_a_main_match_that_shows_them(server):
    season = await ApiSeason.found(server, 4)
    code = (await season.must("open-match", game="among-ox"))["code"]
    refused(await season.send("set-format", balances="private"), 409)
    await season.must("call-off", code=code)
    await season.must("set-format", balances="private")
