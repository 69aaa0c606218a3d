"""Whatever people type stays text, on both databases."""

import json
import re
from urllib.parse import quote

import pytest

from app.games.ring_doctors.fighters.form import BLANK_CARD
from tests.games.among_ox.party import heard
from tests.games.ring_doctors.fighters.cards import exported, make
from tests.security.scene import everything_stored, scene_at
from tests.security.test_roles import TABLE
from tests.support.clients import names, ok, refused
from tests.support.pages import location, upload, words

# As typed, and as kept.
TEXTS = [
    ("Zoe\u0308 Ångström", "Zoë Ångström"),
    ("👩\u200d👩\u200d👧 🐂", "👩\u200d👩\u200d👧 🐂"),
    ("שלום می\u200cروم", "שלום می\u200cروم"),
    ("A\x00d\u202ea\u2066\r\n\x1b!", "Ada !"),
    ("<xmp>'); --\\u0000%s", "<xmp>'); --\\u0000%s"),
]
# A NUL, a lone surrogate, bytes that are not UTF-8, an override, a line break, markup, and digits of other kinds.
IN_ADDRESSES = "%00", "%ED%A0%80%FF%E2%80%AE%0D%0A%3Cxmp%3E", quote("²٣é"), "9" * 5000


async def post_json(person, path, body):
    """Unlike httpx's own encoding, this can spell a lone surrogate."""
    headers = person.bearer | {"Content-Type": "application/json"}
    return await person.server.http.post(f"{person.server.url}/api/v1{path}", content=json.dumps(body), headers=headers)


@pytest.mark.parametrize(("typed", "kept"), TEXTS, ids=["accents", "emoji", "right-to-left", "controls", "markup"])
async def test_names_chat_cards_and_titles_come_back_from_the_database(servers, typed, kept):
    room = await servers.match(names=[typed, "Bo"], turn_seconds=None)
    ada = room.host
    await (await ada.page(room)).must("say", channel="table", text=typed)
    ok(await ada.bid(room, 1, id=typed))
    await ada.resign(room)
    card = await make(ada, name=typed, **{"knockouts.0": typed})
    season = location(await ada.post("/seasons/new", title=typed))
    await servers.reload(room)
    assert names(await ada.table(room))[0] == (await ada.record(room))["seats"][0]["name"] == kept
    assert [" ".join(said.split()) for said in heard((await ada.page(room)).html)] == [kept]
    assert ((saved := await exported(ada, card))["name"], saved["knockouts"][0]) == (kept, kept)
    for path in ("/", f"/r/{room.code}", f"/replay/{room.code}", card, "/fighters", "/lab", season):
        answer = await ada.get(path)
        assert kept in words(answer), path
        assert not re.search("<xmp|[\x00\x1b\u202e]", answer.text), path


async def test_a_lone_surrogate_is_dropped_or_refused_wherever_json_can_carry_one(servers):
    lone, room = "A\ud800da", await servers.match(turn_seconds=None)
    ada, page, actions = room.host, await room.host.page(room), f"/rooms/{room.code}/actions"
    assert (await post_json(ada, "/players", {"name": lone})).status_code in (200, 422)
    before = await everything_stored(servers)
    for path, body in (
        ("/players", {"name": "\udfff"}),
        ("/players", {"name": "Ada", lone: 1}),
        ("/rooms", {"game": lone}),
        ("/rooms", {"game": "oxing-ring", "options": {lone: lone}}),
        ("/rooms", {"game": "ring-doctors", "options": {"fighters": [lone, lone]}}),
        (actions, {"turn": 1, "action": {"type": lone}}),
        (actions, {"turn": 1, "action": {"type": "bid", "force": 1, lone: lone}}),
    ):
        refused(await post_json(ada, path, body), 422)
    await page.refused(lone)
    assert await everything_stored(servers) == before
    bid = {"turn": 1, "action": {"type": "bid", "force": 1}, "id": lone}
    assert (await post_json(ada, actions, bid)).status_code in (200, 422)
    await page.must("say", channel="table", text=lone)
    card = await upload(ada, "/fighters/import", json.dumps(BLANK_CARD.model_dump() | {"name": lone}))
    assert card.status_code in (303, 422)
    await servers.reload(room)
    assert heard((await ada.page(room)).html) == ["Ada"]


async def test_a_form_in_a_strange_encoding_cannot_smuggle_a_surrogate(servers):
    """A multipart form names its own character set, and UTF-7 can spell half a pair."""
    scene = await scene_at(servers)
    season = await scene.get("season")
    headers = scene.host.cookie | {"Content-Type": "multipart/form-data; charset=utf-7; boundary=b"}
    for path, field in (
        *(("/me/name", "name"), ("/seasons/new", "title"), ("/lab", "odd"), ("/practice/oxing-ring", "bot")),
        *(("/fighters/new", "name"), ("/fighters/preview", "power"), (f"{season}/cast", "typed")),
        ("/me/name", "repeat"),
        ("/convert/save", "name"),
    ):
        body = f'--b\r\nContent-Disposition: form-data; name="{field}"\r\n\r\n+2AA-\r\n--b--\r\n'
        assert (await servers.http.post(servers.url + path, content=body, headers=headers)).status_code < 500, path


@pytest.mark.thorough("sqlite")
async def test_odd_text_in_any_part_of_an_address_is_refused_or_ignored(servers):
    scene = await scene_at(servers)
    host = scene.host
    templates = {tuple(request.split()) for request, *_ in TABLE if "{" in request and "SOCKET" not in request}
    prefixes = {"{season}": "/s/", "{card}": "/fighters/", "{run}": "/lab/", "{episode.season}": "/s/"}
    prefixes |= {"{question}": "/workshop/odds/", "{preview}": "/previews/", "{lounge}": "/s/"}
    prefixes |= {"{saved.path}": "/studio/", "{shared}": "/shared/", "{playtest}": "/studio/playtests/"}
    odd = {
        (method, re.sub(r"\{.*?\}", lambda name: prefixes.get(name[0], "") + "\0", template))
        for method, template in templates
        if "_link" not in template
    }
    odd |= {("GET", path) for path in ("/\0", "/rules/\0", "/new/\0", "/static/\0.css", "/sign-in/\0", "/fighters/\0")}
    for template in (
        *("/fighters/new?copy=", "/fighters/picker?seat=", "/lab?odd=", "/lab?bouts=", "/players/{player.id}?page="),
        *("/replay/{finished.code}?as=", "/replay/{finished.code}?at=", "/replay/{finished.code}/step?step="),
        *("{season}/export/", "{season}/join/", "{season}/claim/", "/r/{finished.code}/substitute/"),
    ):
        odd.add(("GET", await scene.fill(template) + "\0"))
    before = await everything_stored(servers)
    for method, path in sorted(odd):
        for text in IN_ADDRESSES:
            address = servers.url + path.replace("\0", text)
            answer = await servers.http.request(method, address, headers=host.cookie | host.bearer)
            assert answer.status_code < 500, (path, text[:40])
            assert "<xmp" not in answer.text or "json" in answer.headers["Content-Type"], path
    assert await everything_stored(servers) == before
