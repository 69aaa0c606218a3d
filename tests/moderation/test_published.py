"""Whatever people can publish, anyone can report, and an operator can find and take down."""

import re

import pytest
from bs4 import BeautifulSoup

from tests.engines.records import record
from tests.moderation.operators import Operator, command, said
from tests.security.scene import scene_at
from tests.security.test_roles import routes_of
from tests.support.clients import ok
from tests.support.lab import lift_limits
from tests.support.pages import location, texts, upload

PAGES = {
    "/players/{id}": "person",
    "/r/{code}": "room",
    "/w/{code}": "room",
    "/s/{id}": "season",
    "/s/{id}/episodes/{episode}": "recap",
    "/fighters/{id}": "card",
    "/previews/{id}": "preview",
    "/lab/{id}": "result",
    "/workshop/{key}/{id}": "result",
    "/replay/{id}": "replay",
    "/shared/{link}": "game",
    "/pictures/{id}": "picture",
}
"""The kind of thing that is published at each address, and under it."""
NOT_PUBLISHED = {
    "/new/{game}",
    "/rules/{key}",
    *(f"/games/{{key}}{tail}" for tail in ("", "/script", "/script.py")),
    "/workshop/{key}",
    *(f"/studio/{{id}}{tail}" for tail in ("", "/latest", "/file", "/share", "/delete")),
    *(f"/studio/{{id}}/versions{tail}" for tail in ("", "/{number}", "/{number}/file")),
    *(f"/studio/playtests/{{id}}{tail}" for tail in ("", "/game", "/failures/{number}")),
    *(f"/studio/try/{{id}}/{{viewer}}/{tail}" for tail in ("earlier", "older")),
    "/sign-in/{token}",
    "/invitation/{token}",
    "/admin/{kind}/{id}",
    "/admin/link/{verb}/{repeat}",
}
"""These show only the site's own words, or are for one person."""


@pytest.fixture
async def olga(server):
    operator = await Operator.of(server)
    yield operator
    await server.site.reports.dismiss([report.id for report in await server.site.reports.oldest()])


async def published(scene, page):
    if page == "/replay/{id}":
        return location(await upload(scene.player, "/replay", record()))
    examples = {
        "/players/{id}": "/players/{player.id}",
        "/r/{code}": "/r/{lobby.code}",
        "/w/{code}": "/w/{lobby.watch_code}",
        "/s/{id}": "{season}",
        "/fighters/{id}": "{card}",
        "/previews/{id}": "{preview}",
        "/lab/{id}": "{run}",
        "/shared/{link}": "{shared}",
        "/workshop/{key}/{id}": "{question}",
    }
    return await scene.fill(examples[page])


def attributes(answer, selector, name):
    assert answer.status_code == 200, answer.text
    return [tag[name] for tag in BeautifulSoup(answer.text, "html.parser").select(selector)]


async def report(visitor, address):
    choice = attributes(await visitor.get(address), '[name="choice"]', "value")[0]
    location(await visitor.post(address, choice=choice))


async def test_no_kind_of_page_is_missing_from_the_table(server):
    named = [path for method, path in routes_of(server) if method == "GET" and "{" in path]
    pages = [path for path in named if not path.startswith(("/api/", "/static/")) and path not in NOT_PUBLISHED]
    assert [path for path in pages if not path.startswith(tuple(PAGES))] == []
    assert set(PAGES.values()) == set(server.site.search.kinds)


@pytest.mark.parametrize(("page", "kind"), [each for each in PAGES.items() if each[1] not in ("picture", "recap")])
async def test_it_is_reported_found_and_taken_down(server, olga, page, kind, monkeypatch):
    """A picture is not a page, and has tests/pictures/test_store.py. A recap loses only its words."""
    lift_limits(monkeypatch)
    path = await published(await scene_at(server), page)
    await report(server.public, attributes(await server.public.get(path), 'a[href^="/report?"]', "href")[0])

    (reported,) = attributes(await olga.get("/admin"), ".report a.button", "href")
    assert reported.startswith(f"/admin/{kind}/")
    assert attributes(await olga.get(f"/admin/find?q={server.url}{path}"), "a.room-row", "href") == [reported]
    offered = attributes(await olga.get(reported), '[name="do"]', "value")

    id = reported.rpartition("/")[2]
    if kind == "person":
        assert "rename" in offered
        await olga.does("rename", person=id, to="Nobody")
        assert texts(await server.public.get(path), "h1") == ["Nobody"]
    else:
        assert "delete" in offered
        await olga.does("delete", kind=kind, target=id)
        assert (await server.public.get(path)).status_code == 404
        assert not attributes(await olga.get("/admin"), ".report a.button", "href")
        assert len(texts(await olga.get("/admin"), ".outcome")) == 1


async def test_a_preview_is_found_by_its_maker_and_by_a_fighters_name(server, olga, monkeypatch):
    lift_limits(monkeypatch)
    scene = await scene_at(server)
    preview = await scene.get("preview")
    await olga.does("ban", person=scene.player.id)
    fighter = re.match(r"\w+", texts(await server.public.get(preview), "h1")[0])[0]
    for page in (f"/admin/person/{scene.player.id}", f"/admin/find?q={fighter}"):
        assert preview.replace("/previews", "/admin/preview") in attributes(await olga.get(page), "a.room-row", "href")


async def test_an_operator_cannot_browse_uploaded_records_or_the_labs_results(server, olga):
    scene = await scene_at(server)
    location(await upload(scene.host, "/replay", record()))
    await scene.get("run")
    for page in ("/admin/find", f"/admin/person/{scene.host.id}"):
        found = attributes(await olga.get(page), "a.room-row", "href")
        assert not [link for link in found if link.startswith(("/admin/replay/", "/admin/result/"))]


@pytest.mark.parametrize("deleter", ["An operator", "Its author"])
async def test_the_queue_shows_that_a_reported_message_was_deleted(server, olga, deleter):
    room = await server.lobby()
    message = await said(room.host, room, "Something rude")
    await report(room.people[1], f"/report?about=/r/{room.code}&message={message}")
    queue = await olga.get("/admin")
    assert (texts(queue, ".outcome"), "delete-message" in attributes(queue, '[name="do"]', "value")) == ([], True)

    if deleter == "An operator":
        await olga.does("delete-message", kind="room", target=room.watch_code, message=message)
    else:
        ok(await command(room.host, room, "delete-message", message=message))
    queue = await olga.get("/admin")
    assert texts(queue, ".outcome") == [f"{deleter} deleted the message."]
    assert "delete-message" not in attributes(queue, '[name="do"]', "value")
