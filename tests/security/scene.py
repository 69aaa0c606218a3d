"""One of everything that a path can name, each made when it is first asked for."""

from string import Formatter
from urllib.parse import urlsplit

from sqlalchemy import select
from sqlmodel import SQLModel

from app.moderation.acts import Invite, SetOperator
from app.people.discord_accounts import DiscordAccount
from app.tokens import new_token, token_hash
from tests.games.among_ox.party import link
from tests.games.house_game.script_forms import DIVIDES
from tests.games.house_game.studio.saved.authors import Game, scripted
from tests.games.house_game.tables import ROUND
from tests.games.ring_doctors.fighters.cards import make
from tests.support.authenticator import Authenticator
from tests.support.clients import PageSocket, Person, Room, ok
from tests.support.lab import ONE_ROUND, answered, remember_one_round
from tests.support.pages import location
from tests.support.pictures import uploaded
from tests.support.playtests import BREAKS_AT_ONCE, ended, started
from tests.support.scripts import submit

_IN_THE_BACKGROUND = ("server", "shard", "solved_matchup")
STORED_TABLES = [table for table in SQLModel.metadata.sorted_tables if table.name not in _IN_THE_BACKGROUND]


async def everything_stored(server):
    """Every row but the heartbeat's and the solved matchups."""
    return {table.name: set(await server.site.database.read(select(table))) for table in STORED_TABLES}


async def scene_at(server):
    names = ("Host", "Player", "Stranger", "Bo", "Cy", "Di")
    made = [await server.site.directory.create(name) for name in names]
    return Scene(server, *(Person(server, person.name, person.id, token) for person, token in made))


class Scene:
    """`host` hosts without a seat, `player` is seated and owns the card, and `stranger` has no part in anything."""

    def __init__(self, server, host, player, stranger, *others):
        self.server, self.host, self.player, self.stranger, self.others = server, host, player, stranger, others
        self._made = {}

    def afresh(self):
        """The same people, with new things."""
        return Scene(self.server, self.host, self.player, self.stranger, *self.others)

    async def get(self, name):
        if name not in self._made:
            self._made[name] = await getattr(self, f"_{name}")()
        return self._made[name]

    async def fill(self, template):
        """Such as "/r/{lobby.code}"."""
        names = [field.partition(".")[0] for _, field, _, _ in Formatter().parse(template) if field]
        return template.format(**{name: await self.get(name) for name in names})

    async def season_page(self, person):
        page = PageSocket(await person.connect(f"{await self.get('season')}/socket", person.cookie))
        await page.sync()
        return page

    async def season_state(self):
        return await self.server.season_state(await self.get("season"))

    async def _room(self, game="oxing-ring", seats=2, seated=2, **options):
        body = {"game": game, "seats": seats, "options": {"turn_seconds": None} | options}
        links = ok(await self.host.api("POST", "/rooms", body))
        people = [self.player, *self.others][:seated]
        for person in people:
            ok(await person.api("POST", f"/rooms/{links['code']}/seats", {}))
        return Room(links["code"], links["watch_url"].rpartition("/")[2], self.host, people)

    async def _started(self, room):
        ok(await self.host.api("POST", f"/rooms/{room.code}/start"))
        return room

    async def _lobby(self):
        return await self._room(seated=1)

    async def _own_picks(self):
        room = await self._room("ring-doctors")
        await (await self.host.page(room)).must("allow-own-picks", allowed=True)
        return room

    async def _full(self):
        return await self._room()

    async def _playing(self):
        return await self._started(await self._room())

    async def _finished(self):
        room = await self._playing()
        await self.player.resign(room)
        return room

    async def _dealt(self):
        room = await self._room("among-ox", 4, 4, reveal=False)
        room.tools = await self.host.page(room)
        await room.tools.must("deal", on=True)
        return room

    async def _house_lobby(self):
        return await self._room("house-game")

    async def _house(self):
        room = await self._started(await self._house_lobby())
        ok(await self.host.act(room, {"type": "open", "round": ROUND}))
        return room

    async def _sealed_script(self):
        return await self._room("house-game", script=DIVIDES, sealed_script=True)

    async def _failed_script(self):
        room = await self._started(await self._room("house-game", script=DIVIDES))
        ok(await self.player.act(room, submit(0)))
        return room

    async def _season_id(self):
        return (await self.get("season")).removeprefix("/s/")

    async def _sealed(self):
        room = await self._started(await self._dealt())
        await room.tools.must("end")
        return room

    async def _commentator_link(self):
        return await link((await self._dealt()).tools, "invite-commentator")

    async def _substitute_link(self):
        room = await self._playing()
        await (await room.people[1].page(room)).must("leave")
        return await link(await self.host.page(room), "offer-seat", seat=1)

    async def _sign_in_link(self):
        page = (await self.others[0].post("/me/link")).text
        return "/sign-in/" + page.partition("/sign-in/")[2][:32]

    async def _new_passkey(self):
        return await Authenticator().create(self.stranger)

    async def _passkey(self):
        return (await Authenticator().add(self.player)).id

    async def _passkey_answer(self):
        """From the stranger's browser, with someone else's passkey."""
        return await (await Authenticator().add(self.others[0])).get(self.stranger)

    async def _proven(self):
        """The id of someone whom the stranger has shown that they are."""
        location(await self.stranger.post("/sign-in/passkey", credential=await self._passkey_answer()))
        return self.others[0].id

    async def _own_device(self):
        return token_hash(self.stranger.token)

    async def _discord_id(self):
        account = DiscordAccount(str(int(self.player.id, 16)), "player")
        await self.server.site.discord_accounts.link(await self.server.site.directory.with_id(self.player.id), account)
        return account.id

    async def _stranger(self):
        return self.stranger

    async def _player(self):
        return self.player

    async def _admin(self):
        """Makes the host an operator."""
        await self.server.site.performer.perform(new_token(), SetOperator(person=self.host.id))
        return "/admin"

    async def _invitation(self):
        await self.server.site.performer.perform(new_token(), Invite(link_hash=token_hash(token := new_token())))
        return f"/invitation/{token}"

    async def _card(self):
        return await make(self.player)

    async def _picture(self):
        return await uploaded(self.host)

    async def _saved(self):
        """The host's, with two versions."""
        game = await Game.saved(self.host)
        await game.save(scripted("Second"))
        return game

    async def _shared(self):
        return await (await self.get("saved")).share()

    async def _run(self):
        return location(await self.host.post("/lab", bouts="1"))

    async def _playtest(self):
        await ended(self.host, path := await started(self.host, BREAKS_AT_ONCE, matches="2"))
        return path

    async def _question(self):
        await remember_one_round(self.server)
        return await answered(self.host, "odds", **ONE_ROUND)

    async def _question_id(self):
        return (await self.get("question")).rpartition("/")[2]

    async def _preview(self):
        return location(await self.player.post("/previews", job=await self.get("question_id")))

    async def _season(self):
        path = location(await self.host.post("/seasons/new", title="Winter"))
        state = await self.server.season_state(path)
        for person in (self.player, *self.others):
            location(await person.post(f"{path}/join/{state.invite}"))
        return path

    async def _invite_link(self):
        return f"{await self.get('season')}/join/{(await self.season_state()).invite}"

    async def _claim_link(self):
        return urlsplit((await (await self.season_page(self.host)).must("replace", player=3))["link"]).path

    async def _co_host_link(self):
        return await link(await self.season_page(self.host), "invite-co-host")

    async def _lounge(self):
        """Another season, which has a lounge. Its fourth player is out."""
        path = location(await self.host.post("/seasons/new", title="Autumn", lounge="true"))
        invite = (await self.server.season_state(path)).invite
        for person in (self.player, *self.others):
            location(await person.post(f"{path}/join/{invite}"))
        result = {"type": "record-main-match", "game": "Quiz", "eliminated": [3]}
        ok(await self.host.api("POST", f"/seasons/{path.removeprefix('/s/')}/commands", result))
        return path

    async def _lounge_id(self):
        return (await self.get("lounge")).removeprefix("/s/")

    async def _viewer_link(self):
        path = f"/seasons/{await self.get('lounge_id')}/commands"
        return urlsplit(ok(await self.host.api("POST", path, {"type": "invite-viewer"}))["link"]).path

    async def _episode(self):
        """The lobby of the season's first Main Match."""
        page = await self.season_page(self.host)
        await page.must("open-match", game="among-ox", clock="none", step=(await self.season_state()).step)
        state = await self.season_state()
        (plan,) = state.rooms.values()
        await self.server.site.coordinator.room_of(state.id, plan.watch_code)
        room = Room(plan.code, plan.watch_code, self.host, [self.player, *self.others])
        room.season = await self.get("season")
        return room
