import json
import re
import time
from datetime import datetime

import pytest

from app.api.schemas import TableAnswer
from engines.core.record import read_record
from tests.support.clients import Person, names, ok, refused
from tests.support.waiting import until

BID = {"type": "bid", "force": 1}


async def test_a_new_room_has_its_links_and_an_unseated_host(server):
    ada = await server.person("Ada")
    links = ok(await ada.api("POST", "/rooms", {"game": "oxing-ring"}))
    assert links["invite_url"] == f"{server.url}/r/{links['code']}"
    assert re.fullmatch(rf"{server.url}/w/\w{{12}}", links["watch_url"])
    table = ok(await ada.api("GET", f"/rooms/{links['code']}"))
    assert [table[key] for key in ("status", "seat", "turn", "deadline", "view")] == ["lobby", None, None, None, None]
    assert table["options"] == {"turn_seconds": 60}


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"game": "chess"}, "no game"),
        ({}, "game: this is missing"),
        ({"game": "oxing-ring", "seats": 3}, "2 seats"),
        ({"game": "oxing-ring", "seats": "2"}, "seats"),
        ({"game": "oxing-ring", "options": {"turn_seconds": 4}}, "turn_seconds"),
        ({"game": "oxing-ring", "options": {"turn_seconds": "60.000"}}, "turn_seconds"),
        ({"game": "oxing-ring", "options": {"speed": 1}}, "speed"),
        ({"game": "oxing-ring", "colour": "red"}, "colour"),
    ],
)
async def test_a_bad_room_is_refused_by_name(server, body, reason):
    assert reason in refused(await (await server.person("Ada")).api("POST", "/rooms", body), 422)


async def test_seats_fill_from_the_lowest_and_sitting_again_keeps_the_seat(server):
    room = await server.lobby(names=["Ada"])
    bo, cy, seats = await server.person("Bo"), await server.person("Cy"), f"/rooms/{room.code}/seats"
    assert ok(await room.host.api("POST", seats)) == {"seat": 0}
    assert ok(await bo.api("POST", seats, {})) == {"seat": 1}
    assert "taken" in refused(await cy.api("POST", seats, {}), 409)
    refused(await room.host.api("POST", seats, {"bot": "casual"}), 409)
    assert names(await cy.table(room)) == ["Ada", "Bo"]


async def test_only_the_host_seats_a_bot_and_starts_a_full_room(server):
    room = await server.lobby(names=["Bo"], host=await server.person("Ada"))
    (bo,), seats, start = room.people, f"/rooms/{room.code}/seats", f"/rooms/{room.code}/start"
    assert "1 more player" in refused(await room.host.api("POST", start), 409)
    refused(await bo.api("POST", seats, {"bot": "casual"}), 403)
    assert "casual" in refused(await room.host.api("POST", seats, {"bot": "genius"}), 422)
    assert ok(await room.host.api("POST", seats, {"bot": "random"})) == {"seat": 1}
    refused(await bo.api("POST", start), 403)
    assert "id" in refused(await room.host.api("POST", start, {"id": ["no id"]}), 422)
    assert ok(await room.host.api("POST", start))["status"] == "playing"
    refused(await room.host.api("POST", start), 409)
    refused(await room.host.api("POST", seats, {}), 409)


async def test_a_turn_shows_each_caller_their_own_view(server):
    room = await server.match()
    ada, bo = room.people
    table = ok(await ada.bid(room, 3, turn=1))
    assert TableAnswer.model_validate(table).model_dump() == table | {"fault": None}
    assert (table["seat"], table["turn"], table["awaited"], table["view"]["my_bid"]) == (0, 1, [1], 3)
    assert table["deadline"].endswith("Z")
    assert 0 < datetime.fromisoformat(table["deadline"]).timestamp() - time.time() < 61
    assert (await bo.table(room))["view"]["my_bid"] is None
    public = await server.public.table(room)
    assert (public["seat"], public["view"]["has_bid"]) == (None, [True, False])
    assert "my_bid" not in public["view"]
    after = ok(await bo.bid(room, 1, turn=1))
    assert (after["turn"], after["view"]["history"][0]["bids"]) == (2, [3, 1])


async def test_a_refused_action_changes_nothing(server):
    room = await server.match(turn_seconds=None)
    ada, bo = room.people
    for person in (ada, bo, ada):
        ok(await person.bid(room, 0))
    before = [await person.table(room) for person in room.people]
    for person, body, status in [
        (server.public, {"turn": 2, "action": BID}, 401),
        (await server.person("Cy"), {"turn": 2, "action": BID}, 403),
        (bo, {"turn": 1, "action": BID}, 409),
        (bo, {"turn": 3, "action": BID}, 409),
        (ada, {"turn": 2, "action": BID}, 422),
        (bo, {"action": BID}, 422),
        (bo, {"turn": "2", "action": BID}, 422),
        (bo, {"turn": 2}, 422),
        (bo, {"turn": 2, "action": "bid"}, 422),
        (bo, {"turn": 2, "action": {"type": "dance"}}, 422),
        *((bo, {"turn": 2, "action": {"type": "bid", "force": force}}, 422) for force in (4, -1, "1", True, 1.5)),
        (bo, {"turn": 2, "action": BID | {"seat": 0}}, 422),
        (bo, {"turn": 2, "action": BID, "id": ""}, 422),
        (bo, {"turn": 2, "action": BID, "id": "x" * 129}, 422),
        (bo, {"turn": 2, "action": BID, "id": "x" * 270_000}, 413),
    ]:
        assert refused(await person.api("POST", f"/rooms/{room.code}/actions", body), status)
    assert [await person.table(room) for person in room.people] == before


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe\xfd",
        b"[" * 20_000,
        b'{"turn": 1, "action": {"type": "bid", "force": NaN}}',
        b'{"turn": 1, "action": {"type": "\\ud800"}}',
        b'{"turn": 1, "\\ud800": 1, "action": {"type": "resign"}}',
        b'{"turn": 1, "id": "\\ud800", "action": {"type": "resign"}}',
        b'{"turn": ' + b"9" * 5000 + b', "action": {}}',
        b'{"turn": 1, "action": {"type": ' + b"[" * 900 + b"]" * 900 + b"}}",
    ],
    ids=lambda body: repr(body[:40]),
)
async def test_a_malformed_body_is_a_422(server, body):
    room = await server.match()
    headers = room.host.bearer | {"Content-Type": "application/json"}
    answer = await server.http.post(f"{server.url}/api/v1/rooms/{room.code}/actions", content=body, headers=headers)
    assert refused(answer, 422)


async def test_a_body_sent_as_a_form_is_told_which_header_it_lacks(server):
    answer = await server.http.post(f"{server.url}/api/v1/players", data={"name": "Ada"})
    assert "Content-Type: application/json" in refused(answer, 422)


async def test_actions_need_a_match_in_play_and_resigning_ignores_the_turn(server):
    room = await server.lobby()
    ada, bo = room.people
    assert "not started" in refused(await ada.bid(room, 1, turn=1), 409)
    ok(await ada.api("POST", f"/rooms/{room.code}/start"))
    table = ok(await bo.act(room, {"type": "resign"}, turn=99))
    assert (table["status"], table["deadline"]) == ("finished", None)
    assert table["view"]["outcome"] == {"winners": [0], "reason": "resigned"}
    assert "ended" in refused(await ada.bid(room, 1), 409)


async def test_the_record_comes_only_at_the_end_and_replays_to_the_same_outcome(server):
    room = await server.lobby(names=["Ada"])
    ada = room.host
    ok(await ada.api("POST", f"/rooms/{room.code}/seats", {"bot": "casual"}))
    refused(await ada.api("GET", f"/rooms/{room.code}/record"), 403)
    table = ok(await ada.api("POST", f"/rooms/{room.code}/start"))
    refused(await ada.api("GET", f"/rooms/{room.code}/record"), 403)

    async def my_turn_or_end():
        table = await ada.table(room)
        return table["awaited"] in ([0], []) and table

    while (table := await until(my_turn_or_end))["status"] == "playing" and table["turn"] < 6:
        ok(await ada.bid(room, 1, turn=table["turn"]))
    table = table if table["status"] == "finished" else await ada.resign(room)
    record = await server.public.record(room)
    assert (record["commitment"], record["options"]) == (table["commitment"], {"turn_seconds": 60})
    assert [seat["name"] for seat in record["seats"]] == names(table)
    *_, last = read_record(json.dumps(record)).play()
    assert list(last.outcome.winners) == table["view"]["outcome"]["winners"]
    assert len(last.view(0).history) == len(table["view"]["history"]) > 1


@pytest.mark.parametrize("route", ["GET ", "GET /record", "POST /seats", "POST /start", "POST /actions"])
async def test_an_unknown_room_is_a_404_and_a_bad_token_a_401(server, route):
    method, _, tail = route.partition(" ")
    room, body = await server.lobby(), {"action": BID} if tail == "/actions" else None
    for code in ("22222222", "222222222222", "no", "%00"):
        assert "no room" in refused(await room.host.api(method, f"/rooms/{code}{tail}", body), 404)
    answer = await Person(server, token="wrong").api(method, f"/rooms/{room.code}{tail}", body)
    assert refused(answer, 401)
    assert answer.headers["WWW-Authenticate"] == "Bearer"


async def test_the_api_takes_no_cookie_and_the_public_cannot_host(server):
    ada = await server.person("Ada")
    answer = await server.http.post(f"{server.url}/api/v1/rooms", json={"game": "oxing-ring"}, headers=ada.cookie)
    assert refused(answer, 401)


async def test_the_docs_list_every_route_and_load_only_from_this_server(server):
    schema = ok(await server.public.get("/openapi.json"))
    tails = ("", "/seats", "/start", "/actions", "/commands", "/messages", "/record")
    paths = {"/players", "/games", "/rooms", "/cast-lists", *(f"/rooms/{{code}}{tail}" for tail in tails)}
    paths |= {
        "/pictures",
        "/pictures/{id}",
        "/seasons",
        *(f"/seasons/{{id}}{tail}" for tail in ("", "/claims", "/commands", "/conversations", "/messages")),
        "/seasons/{id}/viewers",
    }
    assert set(schema["paths"]) == {f"/api/v1{path}" for path in paths}
    addresses = re.findall(r'(?:src|href)="([^"]+)"', (await server.public.get("/docs")).text)
    assert any("swagger-ui-bundle" in address for address in addresses)
    for address in addresses:
        assert address.startswith("/static/")
        assert (await server.public.get(address)).status_code == 200
