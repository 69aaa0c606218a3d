import io
import json
from zipfile import ZipFile

from app.tokens import token_hash
from tests.games.among_ox import party
from tests.games.ring_doctors.fighters import cards
from tests.people.browsers import join, link_of
from tests.retention.test_erasure import say
from tests.security.scene import scene_at
from tests.support.season_api import ApiSeason


async def download(person):
    answer = await person.get("/me/data")
    assert answer.headers["content-type"] == "application/zip", answer.text
    with ZipFile(io.BytesIO(answer.content)) as archive:
        return {name: json.loads(archive.read(name)) for name in archive.namelist()}


async def test_it_has_what_is_theirs_under_every_id(server, monkeypatch):
    monkeypatch.setattr("app.retention.download.MESSAGES_A_FILE", 2)
    room, season = await server.match(), await ApiSeason.found(server, 3)
    ada, bo = room.people
    for text in ("Zoë says hi", "Good luck"):
        await say(ada, room.code, text)
    await say(bo, room.code, "Not hers")
    await bo.resign(room)
    await season.must("say", by=0, text="As another")
    card = await cards.make(ada)
    await join(season.people[0], ada)

    files = await download(ada)
    assert {each["id"] for each in files["you.json"]["identities"]} == {ada.id, season.people[0].id}
    said = [each["text"] for number in (1, 2) for each in files[f"messages/{number}.json"]]
    assert sorted(said) == ["As another", "Good luck", "Zoë says hi"]
    assert files[files["rooms.json"][0]["record"]] == await ada.record(room)
    assert files[f"cards/{card.rpartition('/')[2]}.json"] == await cards.exported(ada, card)
    assert files[f"seasons/{season.id}.json"] == (await ada.get(f"/s/{season.id}/export/season.json")).json()


async def test_it_has_no_token_and_no_secret(server):
    playing, watched = await party.match(server), await server.match()
    ada = playing.people[0]
    await say(ada, watched.watch_code, "From the stands")
    link = (await link_of(ada)).rpartition("/")[2]
    everything = json.dumps(await download(ada))
    assert playing.watch_code in everything
    seed = (await server.inside(playing)).state.play.seed
    secrets = ada.token, token_hash(ada.token), link, token_hash(link), seed, watched.code
    assert [secret for secret in secrets if secret in everything] == []


async def test_a_sealed_match_gives_a_player_only_its_public_history(server):
    scene = await scene_at(server)
    room = await scene.get("sealed")
    files = await download(scene.player)
    public = (await server.public.get(f"/replay/{room.watch_code}/record")).json()
    assert files[f"records/among-ox-{room.watch_code}.json"] == public


async def test_private_balances_stay_private(server):
    season = await ApiSeason.found(server, 3, format={"balances": "private"})
    cast = (await download(season.people[1]))[f"seasons/{season.id}.json"]["cast"]
    assert [player["garnets"] for player in cast] == [None, 6, None]


async def test_older_matches_are_only_linked(server, monkeypatch):
    monkeypatch.setattr("app.retention.download.MOST_RECORDS", 1)
    ada = await server.person("Ada")
    for _ in range(2):
        room = await server.match(host=ada)
        await room.people[0].resign(room)
    latest, older = (await download(ada))["rooms.json"]
    assert (room.watch_code in latest["record"], "record" in older) == (True, False)
    assert (await ada.get(older["record_url"].removeprefix(server.url))).status_code == 200
