import pytest
from websockets.exceptions import InvalidStatus

from app.limits import rates
from app.refusals import Invalid
from app.web.forms import nested
from tests.support.clients import ok, refused
from tests.support.site import live_site

ELSEWHERE = "http://elsewhere.invalid"


@pytest.mark.parametrize("headers", [{"Origin": ELSEWHERE}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}])
async def test_another_sites_page_can_neither_post_nor_connect(server, headers):
    room = await server.lobby()
    headers = headers | room.host.cookie
    assert (await server.http.post(f"{server.url}/me/name", data={"name": "X"}, headers=headers)).status_code == 403
    for path in (f"/r/{room.code}/socket", f"/api/v1/rooms/{room.code}/stream"):
        with pytest.raises(InvalidStatus, match="403"):
            await room.host.connect(path, headers)
        await room.host.connect(path, {"Origin": server.url})


@pytest.mark.parametrize("path", ["/nowhere", "/rules/chess", "/new/chess", "/static/games/oxing-ring/table.html"])
async def test_a_missing_page_is_a_guarded_404(server, path):
    answer = await server.public.get(path)
    assert answer.status_code == 404
    assert "Nothing here" in answer.text
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert answer.headers["Cache-Control"] == "no-store"


async def test_no_get_changes_a_room(server):
    room, cy = await server.lobby(names=["Ada"]), await server.person("Cy")
    before = await server.site.journal.read(room.code)
    for person in (room.host, cy):
        for tail in ("", "/sit", "/rematch", "/substitute/x"):
            await person.get(f"/r/{room.code}{tail}")
        for tail in ("", "/seats", "/start", "/record"):
            await person.api("GET", f"/rooms/{room.code}{tail}")
        await person.page(room)
    assert await server.site.journal.read(room.code) == before


async def test_names_and_chat_stay_text(server):
    room = await server.lobby(names=["<xmp>'\"{{7*7}}", "Bo"])
    page = await room.host.page(room)
    await page.must("say", channel="table", text="<xmp>")
    for command in ("start", "pause", "end"):
        await page.must(command)
    for html in [page.html] + [(await room.host.get(path)).text for path in ("/", "/me", f"/r/{room.code}")]:
        assert "&lt;xmp&gt;&#39;&#34;{{7*7}}" in html
        assert "<xmp" not in html


async def test_behind_a_proxy_links_use_the_public_url_and_the_cookie_stays_secure(tmp_path):
    async with live_site(tmp_path, public_url="https://Games.example.org:443/") as live:
        ada = await live.person("Ada")
        links = ok(await ada.api("POST", "/rooms", {"game": "oxing-ring"}))
        assert links["invite_url"] == f"https://games.example.org/r/{links['code']}"
        assert links["watch_url"] in (await ada.get(f"/r/{links['code']}")).text
        proxied = await live.http.get(live.url, headers=ada.cookie | {"Host": "games.example.org"})
        assert "Secure" in proxied.headers["set-cookie"]
        assert "Secure" not in (await ada.get("/")).headers["set-cookie"]


async def test_rate_limits_refuse_a_flood(tmp_path, monkeypatch):
    for name in ("NEW_PLAYERS", "NEW_ROOMS", "WRONG_CODES", "CHAT"):
        monkeypatch.setattr(rates, name, rates.Rate(2, 0, f"Too many {name}"))
    async with live_site(tmp_path, rate_limits=True) as live:
        room = await live.match()
        assert "NEW_PLAYERS" in refused(await live.public.api("POST", "/players", {"name": "Cy"}), 429)
        answers = [await room.host.api("POST", "/rooms", {"game": "oxing-ring"}) for _ in range(2)]
        assert [answer.status_code for answer in answers] == [200, 429]
        assert answers[1].headers["Retry-After"]
        page = await room.host.page(room)
        said = [await page.do("say", channel="table", text="Hi") for _ in range(3)]
        assert ["refusal" in answer for answer in said] == [False, False, True]
        ok(await room.host.bid(room, 1))
        guesses = [await live.public.api("GET", f"/rooms/{code}") for code in ("22222222", "33333333", room.code)]
        assert [answer.status_code for answer in guesses] == [404, 404, 429]


def test_flat_fields_become_nested_values():
    fields = {"a.b": "1", "a.none": "", "a.list.1": "y", "a.list.0": "x", "one[]": "p", "none[]": "", "text": ""}
    assert nested(fields) == {"a": {"b": "1", "none": None, "list": ["x", "y"]}, "one": ["p"], "none": [], "text": ""}
    with pytest.raises(Invalid):
        nested({"a": "1", "a.b": "2"})


async def test_head_answers_as_get_does_with_no_body(server):
    room = await server.lobby()
    for path, status in (("/", 200), ("/healthz", 200), (f"/r/{room.code}", 200), ("/nowhere", 404)):
        answer = await server.http.head(server.url + path)
        assert (answer.status_code, answer.content) == (status, b"")


async def test_a_body_that_is_cut_off_is_refused_with_the_place(server):
    headers = {"Content-Type": "application/json"}
    answer = await server.http.post(f"{server.url}/api/v1/players", content='{"name": "Ad', headers=headers)
    assert refused(answer, 422).endswith("Unterminated string starting at character 10.")
