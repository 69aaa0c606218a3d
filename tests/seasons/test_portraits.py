"""Changing, uploading and losing a portrait, and where it then shows."""

import json
import re
from io import BytesIO
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from PIL import Image

from app.pictures.formats import PORTRAIT, THUMBNAIL
from app.seasons import allowances
from engines.core.pictures import pictures_in
from tests.moderation.operators import Operator
from tests.support.clients import ok
from tests.support.pages import location
from tests.support.pictures import file_of, sees, uploaded
from tests.support.portraits import drawings, noisy_photo, painted, stylesheet_in, upload_portrait
from tests.support.seasons import Season
from tests.support.waiting import until


async def picture_at(season, number):
    found = pictures_in((await painted(season.server.public, season.path))[number])
    return found.pop() if found else None


async def replace_player(season, place, name):
    newcomer = await season.server.person(name)
    location(await newcomer.post(urlsplit((await season.desk.must("replace", player=place, name=name))["link"]).path))
    return newcomer


async def test_a_place_has_a_portrait_before_it_is_claimed_and_keeps_it(server):
    season = await Season.found(server)
    location(await season.add("Ed", "Flo"))
    before = await drawings(season)
    assert len(set((await painted(server.public, season.path)).values())) == 6
    location(await (await server.person("Flo")).post((await season.links())[1]))
    await season.desk.must("withdraw", player=0)
    assert await drawings(season) == before[1:]
    assert (await server.public.get(f"{season.path}/portraits/0")).status_code == 404


async def test_a_program_changes_one_part_and_reads_where_the_portrait_is(servers):
    season = await Season.found(servers)
    ada, path, before = season.people[0], season.path.replace("/s/", "/seasons/"), await drawings(season)
    ok(await ada.api("POST", f"{path}/commands", {"type": "set-portrait", "hair": "turban"}))
    cast = ok(await ada.api("GET", path))["cast"]
    assert [player["drawing"] for player in cast] == [before[0] | {"hair": "turban"}, *before[1:]]
    drawn = await servers.public.get(urlsplit(cast[0]["portrait"]).path)
    assert drawn.headers["Content-Type"] == "image/svg+xml"
    for wrong in ({"hair": "<script>"}, {"picture": "none"}, {"picture": await uploaded(season.host)}, before[1]):
        assert (await ada.api("POST", f"{path}/commands", {"type": "set-portrait"} | wrong)).status_code == 422
    await upload_portrait(season, ada)
    assert (await servers.public.get(urlsplit(cast[0]["portrait"]).path)).headers["Content-Type"] == "image/webp"


async def test_an_upload_is_a_small_opaque_square_and_the_original_stays_private(server):
    season = await Season.found(server)
    files = [noisy_photo(), file_of(Image.new("RGBA", (256, 256)))]
    for number, file in enumerate(files):
        original = await uploaded(season.people[number], file)
        await (await season.page(season.people[number])).must("set-portrait", picture=original)
        assert not await sees(server.public, original)
        for tail, square in (("", PORTRAIT), ("?small=1", THUMBNAIL)):
            data = (await server.public.get(f"/pictures/{await picture_at(season, number)}{tail}")).content
            image = Image.open(BytesIO(data))
            assert (image.size, image.mode) == ((square.side, square.side), "RGB")
            assert len(data) <= square.most_bytes


async def test_a_host_clears_an_upload_and_an_operator_takes_one_down(servers):
    olga, season = await Operator.of(servers), await Season.found(servers)
    ada, bo, *_ = season.people
    for person in (ada, bo):
        await upload_portrait(season, person)
    first, second = await picture_at(season, 0), await picture_at(season, 1)
    assert "Only" in await (await season.page(bo)).refused("clear-portrait", player=0)
    await season.desk.refused("clear-portrait", player=-1)
    for _ in range(2):
        await season.desk.must("clear-portrait", player=0)
    assert await picture_at(season, 0) is None
    assert [await sees(servers.public, picture) for picture in (first, second)] == [False, True]

    (report,) = re.findall(r'href="(/report\?about=/pictures/[^"]+)"', (await ada.get(season.path)).text)
    location(await ada.post(report, choice="whole"))
    await olga.does("delete", kind="picture", target=(await servers.site.pictures.find(second)).id)
    assert not await sees(servers.public, second)
    assert (await ada.get(f"{season.path}/portraits/1")).headers["Content-Type"] == "image/svg+xml"
    assert second not in (await bo.get(f"{season.path}/portrait")).text


async def test_a_newcomer_inherits_no_portrait_and_a_past_table_keeps_the_old_one(servers):
    season = await Season.found(servers)
    await season.to_death_match()
    cy, di = season.people[2:]
    room = await season.start("oxing-ring")
    await (await season.page(cy)).must("set-portrait", hair="hijab")
    drawn = (await painted(cy, season.path))[2]
    await upload_portrait(season, cy)
    picture, before = await picture_at(season, 2), await drawings(season)
    seat = (await cy.table(room))["seat"]
    assert picture in (await painted(servers.public, f"/w/{room.watch_code}"))[seat]
    await di.resign(room)
    await season.shows("Out in episode 1")

    await replace_player(season, 2, "Zed")
    assert (await drawings(season))[2] not in before
    assert not await sees(servers.public, picture)
    for path in (f"/w/{room.watch_code}", f"/replay/{room.watch_code}"):
        assert (await painted(servers.public, path))[seat] == drawn
    for person in (cy, di):
        await (await season.page(person)).refused("set-portrait", hair="bald")
        assert (await person.get(f"{season.path}/portrait")).status_code == 403
        assert f'"{season.path}/portrait"' not in (await person.get(season.path)).text


async def test_a_line_of_talk_keeps_its_authors_portrait_when_their_place_passes_on(server):
    season = await Season.found(server)
    await (await season.page(season.people[0])).must("say", text="Goodbye")
    zed = await replace_player(season, 0, "Zed")
    await (await season.page(zed)).must("say", text="Hello")
    await season.desk.must("say", text="Welcome")
    lines = re.findall(r"<li .*?</li>", (await season.host.get(f"{season.path}/talk/older?channel=cast")).text, re.S)
    said = [line for line in lines if re.search("Goodbye|Hello|Welcome", line)]
    assert [re.findall(r"face-(\d+)", line) for line in said] == [["0"], ["4"], []]
    assert (await painted(zed, f"{season.path}/talk")).keys() == {0, 1, 2, 3, 4}


async def test_a_seat_that_changes_hands_shows_its_new_player_and_nobody_in_the_replay(server):
    season = await Season.found(server)
    await season.to_death_match()
    room = await season.start("oxing-ring")
    seat = (await season.people[2].table(room))["seat"]
    zed = await replace_player(season, 2, "Zed")
    assert (await painted(zed, f"/r/{room.code}"))[seat] == (await painted(zed, season.path))[4]
    await zed.resign(room)
    assert (await painted(zed, f"/replay/{room.watch_code}")).keys() == {1 - seat}


async def test_a_change_reaches_open_pages_and_a_move_carries_nothing_of_it(servers):
    season = await Season.found(servers)
    await season.to_death_match()
    cy, di = season.people[2:]
    room = await season.start("oxing-ring")
    pages = [season.desk, await servers.public.page(room, watching=True)]
    before = [stylesheet_in(page.html) for page in pages]
    await upload_portrait(season, cy)
    for page, old in zip(pages, before, strict=True):

        async def has_changed(page=page, old=old):
            await page.sync()
            return stylesheet_in(page.html) != old

        await until(has_changed)
        fresh, stale = await di.get(stylesheet_in(page.html)), await di.get(old)
        assert pictures_in(fresh.text)
        assert ["max-age" in answer.headers["Cache-Control"] for answer in (fresh, stale)] == [True, False]

    for person in (cy, di):
        await person.bid(room, 1)
    await cy.reaches_turn(room, 2)
    frames = await pages[1].fresh()
    assert frames
    assert "portrait" not in frames


@pytest.mark.parametrize("is_replaced", [False, True])
async def test_it_is_in_their_download_and_goes_with_their_identity(server, is_replaced):
    season = await Season.found(server)
    ada = season.people[0]
    await (await season.page(ada)).must("set-portrait", hair="turban")
    await upload_portrait(season, ada)
    picture = await picture_at(season, 0)
    files = ZipFile(BytesIO((await ada.get("/me/data")).content))
    assert (await ada.get(f"/pictures/{picture}")).content in map(files.read, files.namelist())
    assert json.loads(files.read(f"seasons/{season.path[3:]}.json"))["cast"][0]["drawing"]["hair"] == "turban"
    if is_replaced:
        await replace_player(season, 0, "Zed")
    turbaned = (await painted(ada, season.path))[0].rpartition("url(")[2]

    location(await ada.post("/me/delete", id=ada.id))

    async def is_scrubbed():
        return not any("turban" in line.event for line in await server.site.journal.read(season.path[3:]))

    await until(is_scrubbed)
    assert not await sees(server.public, picture)
    assert turbaned not in "".join((await painted(server.public, season.path)).values())


@pytest.mark.one_node
async def test_each_player_has_their_own_number_of_changes_and_can_always_clear(server, monkeypatch):
    monkeypatch.setattr(allowances, "MOST_PORTRAITS", 2)
    season = await Season.found(server)
    ada, bo = [await season.page(person) for person in season.people[:2]]
    await upload_portrait(season, season.people[0])
    for _ in range(3):
        await ada.must("set-portrait", hair="bald")
    await ada.refused("set-portrait", hair="turban")
    await bo.must("set-portrait", hair="turban")
    await ada.must("clear-portrait", player=0)
    assert await picture_at(season, 0) is None
