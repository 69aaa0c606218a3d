"""Every form, sent twice, ends as if it had been sent once."""

import asyncio
import re
from typing import NamedTuple

import pytest

from app.games.ring_doctors.fighters.form import BLANK_CARD
from app.games.ring_doctors.lab.jobs import Lab
from app.tokens import new_token
from app.web.cookies import NEWCOMER, SESSION
from tests.engines.records import record
from tests.games.house_game.script_forms import MENDED
from tests.games.house_game.tables import ROUND
from tests.games.ring_doctors.fighters.cards import typed
from tests.games.ring_doctors.fighters.characters import CHARACTER_FILE, character
from tests.people.browsers import Browser
from tests.security.scene import scene_at
from tests.security.test_roles import routes_of, stored
from tests.support.clients import Person, Room
from tests.support.lab import ONE_ROUND, lift_limits
from tests.support.pages import location, words
from tests.support.playtests import hurry_playtests, lift_playtest_limits
from tests.support.push import SERVICE, Phone
from tests.support.site import live_site
from tests.support.waiting import until


class Form(NamedTuple):
    """`by` is the one in the scene who may send it. With `is_open`, so may a newcomer."""

    path: str
    by: str
    is_open: bool = False
    data: dict | None = None
    file: str | None = None
    lobby: str = ""
    json: dict | None = None
    """What a script sends in place of a form."""


NAME = {"name": "Zed"}
SAVE = {"game": '{{"title": "Mine"}}', "edit": "a-first-edit", "draft": "a-new-draft"}
FORMS = [
    Form("/me/name", "stranger", True, NAME),
    Form("/me/link", "stranger"),
    Form("/me/revoke", "stranger"),
    Form("/me/delete", "player", data={"id": "{player.id}"}),
    Form("{sign_in_link}", "stranger", True),
    Form("/me/notifications", "stranger", data={"wanted": "turn"}),
    Form("/me/push", "stranger", data=Phone().subscription | {"endpoint": SERVICE + "/wp/{stranger.id}"}),
    Form("/me/push/test", "stranger"),
    Form("{sign_in_link}", "stranger", data={"choice": "join", "guest": "{stranger.id}", "is_own": "true"}),
    Form("/sign-in", "stranger", True, {"link": "{sign_in_link}"}),
    Form("/sign-in/passkey", "stranger", data={"credential": "{passkey_answer}"}),
    Form("/sign-in/choice", "stranger", data={"choice": "join", "guest": "{stranger.id}", "other": "{proven}"}),
    Form("/sign-in/cancel", "stranger", True),
    Form("/sign-in/choice", "stranger", data={"choice": "switch", "other": "{proven}"}),
    Form("/me/passkeys", "stranger", data={"credential": "{new_passkey}"}),
    Form("/me/passkeys/remove", "player", data={"id": "{passkey}"}),
    Form("/me/discord/unlink", "player", data={"id": "{discord_id}"}),
    Form("/me/sign-out", "stranger", True, {"device": "{own_device}"}),
    Form("/me/pictures/delete", "host", data={"id": "{picture}"}),
    Form("/me/offered", "stranger"),
    Form("/me/back", "stranger", True, {"id": "{player.id}"}),
    Form("/new/oxing-ring", "stranger", True, NAME),
    Form("/practice/oxing-ring", "stranger", True),
    Form("/r/{lobby.code}/sit", "stranger", True, NAME),
    Form("/r/{finished.code}/rematch", "player"),
    Form("/r/{finished.code}/delete", "host"),
    Form("{season}/delete", "host"),
    Form("{substitute_link}", "stranger", True, NAME),
    Form("{commentator_link}", "stranger", True, NAME),
    Form("/replay", "stranger", True, file=record()),
    Form("/fighters/new", "stranger", True, typed()),
    Form("/spar", "stranger", True, {"own": "smoke"}),
    Form("/fighters/preview", "stranger", True, typed()),
    Form("/fighters/import", "stranger", True, file=BLANK_CARD.model_dump_json()),
    Form("/convert/file", "stranger", True, file=CHARACTER_FILE),
    Form("/convert/save", "stranger", True, {name: str(value) for name, value in character().items()}),
    Form("{card}/edit", "player", data=typed(name="Other")),
    Form("{card}/pick?seat=0", "player", lobby="/r/{own_picks.code}"),
    Form("{card}/delete", "player"),
    Form("/lab", "stranger", True, {"bouts": "1"}),
    Form("{run}/stop", "host"),
    Form("/studio/file", "stranger", True, NAME | SAVE),
    Form("/studio/load", "stranger", True, NAME, file='{"title": "Mine"}'),
    Form("{saved.path}/file", "host", data=SAVE | {"based_on": "{saved.edit}"}),
    Form("{saved.path}/file", "host", data=SAVE | {"based_on": "an-older-edit"}),
    *(
        Form(f"{{saved.path}}/{tail}", "host")
        for tail in ("host", "share", "withdraw", "delete", "versions/1/restore", "versions/1/delete")
    ),
    Form("{shared}/host", "stranger", True, NAME),
    Form("/r/{house_lobby.code}/ready-made", "host", data={"key": "low-tide"}),
    Form("/studio/try", "stranger", True, json={"id": "a", "setup": {"file": {}, "seed": "a"}}),
    Form("/studio/playtests", "stranger", True, {"game": "{{}}"}),
    Form("{playtest}/stop", "host"),
    Form("{question}/stop", "host"),
    Form("/workshop/odds", "stranger", True, ONE_ROUND),
    Form("/previews", "stranger", True, {"job": "{question_id}"}),
    Form("{preview}/delete", "player"),
    Form("/seasons/new", "stranger", True, NAME | {"title": "Spring"}),
    Form("{invite_link}", "stranger", True, NAME),
    Form("{claim_link}", "stranger", True),
    Form("{co_host_link}", "stranger", True, NAME),
    Form("{season}/cast", "host", data={"typed": "Eve"}),
    Form("{season}/cast/add", "host", data={"line": "1", "player": "Eve", "garnets": "", "ticked": "0"}),
    Form("{season}/links", "host"),
    Form("{season}/episodes/1/words", "host", data={"text": "What a night.", "version": "0"}),
    Form("{season}/portrait", "player", data={"hair": "bald"}),
    Form("{viewer_link}", "stranger", True, NAME),
    *(Form("{lounge}/viewers" + tail, "host") for tail in ("", "/remove", "/enter")),
    Form("{lounge}/viewers/admit", "host", data={"player": "3"}),
    *(Form("{season}/practice", "stranger", True, {way: "oxing-ring"}) for way in ("bot", "friend")),
    Form("/r/{house.code}/desk/preview", "host", json={"round": ROUND}),
    Form("/r/{house.code}/desk/results", "host", json={"text": "Player\t1"}),
    Form("/r/{house.code}/desk", "host", json={"actions": [{"type": "roll"}], "id": "a"}),
    Form("/r/{failed_script.code}/script/mend", "host", file=MENDED),
    Form("/r/{failed_script.code}/script/mend", "host", file=MENDED.replace("Go.", "Not as it was.")),
    Form("/house-game/file", "stranger", True, json={"title": "Mine"}),
    Form("/house-game/as-script/file", "stranger", True, json={"file": {"title": "Mine"}}),
    Form("/house-game/preview", "stranger", True, json={"round": ROUND, "names": ["A", "B"]}),
    Form("/house-game/check/game-file", "stranger", True, json={"script": "game("}),
    Form("/text/preview", "stranger", True, json={"drafts": [{"text": "Hi"}]}),
    Form(
        "/house-game/panel/preview",
        "stranger",
        True,
        json={"form": {"kind": "text", "text": "Hi"}, "names": ["A", "B"]},
    ),
    Form("/house-game/table", "stranger", True, json={"text": "1"}),
    Form("/house-game/column", "stranger", True, json={"text": "1", "names": ["A", "B"], "numbers": True}),
    Form("{admin}/acts", "host", data={"do": "sign-in-link", "person": "{lobby.host.id}"}),
    Form("{invitation}", "stranger", True, NAME),
    Form("/report?about=/players/{player.id}", "stranger", True, {"choice": "name"}),
    Form("{season}/invite", "host"),
    Form("{episode.season}/match/host", "host"),
    Form("{episode.season}/match/call-off", "host", data={"match": "{episode.watch_code}"}),
]


@pytest.fixture(scope="module")
async def _module_site(tmp_path_factory):
    """Its bots wait, so that whatever changes was changed by a form."""
    with pytest.MonkeyPatch.context() as patch:
        lift_limits(patch)
        lift_playtest_limits(patch)
        patch.setattr("app.runtime.registry.SWEEP_EVERY", 1e6)
        async with live_site(tmp_path_factory.mktemp("site"), bot_pace=1e6) as site:
            hurry_playtests(site)
            yield site


class Tab:
    """A page in a browser. It takes a form's answer only when told to, since a second tap drops the first's."""

    def __init__(self, server, cookies=None, id=None):
        self.server, self.cookies, self.id = server, dict(cookies or {}), new_token() if id is None else id

    async def send(self, method, path, lobby="", **sent):
        headers = {"Cookie": "; ".join(map("=".join, self.cookies.items())), "HX-Current-URL": lobby}
        return await self.server.http.request(method, self.server.url + path, headers=headers, **sent)

    async def get(self, path):
        return self.receive(await self.send("GET", path))

    async def post(self, path, file=None, lobby="", **data):
        files = file and {"file": ("a.json", file)}
        return await self.send("POST", path, lobby, data=data | {"repeat": self.id}, files=files)

    def receive(self, answer):
        given = (line.partition(";")[0].split("=", 1) for line in answer.headers.get_list("set-cookie"))
        self.cookies = {name: value for name, value in (self.cookies | dict(given)).items() if value != '""'}
        return answer


async def newcomer(server, **more):
    tab = Tab(server, **more)
    await tab.get("/me")
    return tab


async def settled(server):
    """All that is stored, once seasons and rematches have caught up with their rooms."""
    await until(lambda: not any(s.coordinator._tasks._running or s.rematches._tasks._running for s in server.sites))
    return {table: set(rows) for table, rows in (await stored(server)).items()}


async def prepare(server, form, held):
    """A tab on a new scene, and a function that taps the form's button."""
    scene = await scene_at(server)
    path, lobby = await scene.fill(form.path), await scene.fill(form.lobby)
    data = {name: await scene.fill(value) for name, value in (form.data or {}).items()}
    tab = Tab(server, {SESSION: getattr(scene, form.by).token} if held == "session" else {})
    if held == "newcomer's cookie":
        await tab.get("/me")
    if form.json:
        return tab, lambda: tab.send("POST", path, json=form.json)
    return tab, lambda: tab.post(path, form.file, lobby, **data)


def growth(before, after):
    return {table: len(after[table]) - len(before[table]) for table in after}


def seen(tab, answer):
    """What the browser shows after an answer, and who it then is."""
    session = answer.cookies.get(SESSION, tab.cookies.get(SESSION))
    return answer.status_code, answer.headers.get("location"), answer.text, answer.status_code < 400 and session


def ways_to_send(form):
    """A stranger's form is only refused, unless it is open to them."""
    for held in ("session", "newcomer's cookie", "no cookie"):
        marks = () if held == "session" or form.is_open else pytest.mark.thorough
        yield pytest.param(form, held, id=f"{form.path}-{held}", marks=marks)


@pytest.mark.parametrize(("form", "held"), [way for form in FORMS for way in ways_to_send(form)])
async def test_a_form_sent_twice_ends_as_if_sent_once(server, form, held):
    tab, tap = await prepare(server, form, held)
    before = await settled(server)
    first = await tap()
    once, shown = await settled(server), seen(tab, first)
    assert (first.status_code < 400) == (held == "session" or form.is_open), first.text

    assert (seen(tab, await tap()), await settled(server)) == (shown, once), "before the first answer has arrived"
    tab.receive(first)
    assert (seen(tab, await tap())[:3], await settled(server)) == (shown[:3], once), "after it has"

    tab, tap = await prepare(server, form, held)
    start = await settled(server)
    one, other = await asyncio.gather(tap(), tap())
    assert (one.status_code, seen(tab, one)) == (first.status_code, seen(tab, other)), "both at once"
    assert growth(start, await settled(server)) == growth(before, once), "both at once"


async def test_no_form_is_missing_from_the_table(server):
    """A picture is sent as no form. tests/pictures/test_store.py sends one twice."""
    scene = await scene_at(server)
    routes = {
        path: pattern
        for (method, path), pattern in routes_of(server).items()
        if method == "POST" and not path.startswith(("/api/", "/pictures"))
    }
    tried = [(await scene.afresh().fill(form.path)).partition("?")[0] for form in FORMS]
    assert [path for path, pattern in routes.items() if not any(map(pattern.match, tried))] == []


async def test_a_repeat_is_known_after_a_restart(live):
    tab, tap = await prepare(live, Form("{claim_link}", "stranger"), "newcomer's cookie")
    first = seen(tab, await tap())
    await live.restart()
    assert seen(tab, await tap()) == first


async def test_someone_who_never_got_the_answer_is_signed_in_by_their_next_page(server):
    link, tab = await (await scene_at(server)).get("claim_link"), await newcomer(server)
    lost = await tab.post(link)
    assert location(await tab.get(link)) == location(lost)
    assert tab.cookies[SESSION] == lost.cookies[SESSION]


async def test_a_browser_without_scripts_gets_one_identity(server):
    tab = await newcomer(server, id="")
    one, other = await asyncio.gather(*(tab.post("/me/name", name="Ada") for _ in range(2)))
    assert one.cookies[SESSION] == other.cookies[SESSION]


async def test_a_copy_of_the_newcomers_cookie_is_worthless_once_they_have_arrived(server):
    tab = await newcomer(server)
    copy = Tab(server, tab.cookies)
    await tab.get(location(tab.receive(await tab.post("/me/name", name="Ada"))))
    assert NEWCOMER not in tab.cookies
    assert "Ada" not in words(await copy.get("/me"))
    assert (await copy.post("/me/name", name="Bo")).cookies[SESSION] != tab.cookies[SESSION]


async def test_a_short_id_does_not_decide_a_token(server):
    one, other = [await Tab(server, id="1").post("/me/name", name="Ada") for _ in range(2)]
    assert one.cookies[SESSION] != other.cookies[SESSION]


@pytest.mark.parametrize(
    ("path", "first", "other"),
    [
        ("/new/oxing-ring", NAME, {"public": "true"}),
        ("/practice/oxing-ring", {"bot": "casual"}, {"bot": "random"}),
        ("/seasons/new", NAME | {"title": "Spring"}, {"title": "Summer"}),
        ("/fighters/new", typed(), typed(name="Other")),
        ("/lab", {"bouts": "1"}, {"bouts": "2"}),
        ("/replay", {"file": record()}, {"file": record(names=["Cy", "Di"])}),
    ],
)
async def test_other_values_after_back_make_another(server, path, first, other):
    tab = await newcomer(server)
    assert location(tab.receive(await tab.post(path, **first))) != location(await tab.post(path, **other))


async def test_a_form_that_no_longer_asks_for_a_name_after_back_is_the_same_form(server):
    tab = await newcomer(server)
    room = location(tab.receive(await tab.post("/new/oxing-ring", name="Ada")))
    assert location(await tab.post("/new/oxing-ring")) == room


async def test_back_from_a_finished_match_starts_another(server):
    ada = await server.person("Ada")
    tab = Tab(server, {SESSION: ada.token})
    finished = location(await tab.post("/practice/oxing-ring"))
    await ada.resign(Room(finished.removeprefix("/r/"), None, None, None))
    one, other = [location(await tab.post("/practice/oxing-ring")) for _ in range(2)]
    assert finished != one == other


async def test_someone_who_stood_up_can_sit_again_after_back(server):
    room, bo = await server.lobby(names=["Ada"]), await server.person("Bo")
    tab = Tab(server, {SESSION: bo.token})
    for _ in range(2):
        await tab.post(f"/r/{room.code}/sit")
        await (await bo.page(room)).must("stand")


async def test_a_seasons_invite_link_is_renewed_again_after_back(server):
    scene = await scene_at(server)
    host, invites = Browser(server, scene.host), set()
    for _ in range(2):
        await host.press(await scene.get("season"), "Make a new link", repeat="one page")
        invites.add((await scene.season_state()).invite)
    assert len(invites) == 2


@pytest.mark.one_node
async def test_a_run_that_was_stopped_starts_again_after_back(server):
    tab, lab = await newcomer(server), server.site.services[Lab]
    for _ in range(2):
        run = location(await tab.post("/lab", bouts="10000"))
        assert run in [job.path for job in lab.going]
        location(await tab.post(f"{run}/stop"))


async def shown_link(tab, page):
    found = re.search(r"/sign-in/[\w-]+", (await tab.get(page)).text)
    return found and found[0]


@pytest.fixture
async def linked(server):
    """A tab, and the address of the page that shows its sign-in link."""
    tab = Tab(server, {SESSION: (await server.person("Ada")).token})
    return tab, location(await tab.post("/me/link"))


async def test_reloading_shows_the_same_working_sign_in_link(server, linked):
    link = await shown_link(*linked)
    assert await shown_link(*linked) == link
    assert "Play as Ada" in words(await server.public.follow(link))


async def test_the_page_of_a_sign_in_link_shows_it_to_no_other_device(server, linked):
    phone = Person(server)
    await phone.post(await shown_link(*linked))
    assert await shown_link(phone, linked[1]) is None


async def test_a_repeat_does_not_bring_a_revoked_link_back(server, linked):
    tab, link = linked[0], await shown_link(*linked)
    await tab.post("/me/revoke")
    await tab.post("/me/link")
    assert (await server.public.get(link)).status_code == 404
