"""Who gets which answer from every route. The commands of the sockets have tables beside their own tests."""

import sqlite3
from contextlib import closing

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import text
from starlette.routing import Mount, compile_path
from websockets.exceptions import InvalidStatus

from app.games.ring_doctors.fighters.form import BLANK_CARD
from app.server.application import create_app
from app.web.sockets import Sockets
from tests.engines.records import record
from tests.games.house_game.script_forms import MENDED
from tests.games.house_game.tables import ROUND
from tests.games.ring_doctors.fighters.cards import typed
from tests.games.ring_doctors.fighters.characters import CHARACTER_FILE, character
from tests.security.scene import STORED_TABLES, scene_at
from tests.support.clients import Person
from tests.support.lab import ONE_ROUND, lift_limits
from tests.support.pictures import new_png
from tests.support.playtests import hurry_playtests, lift_playtest_limits
from tests.support.site import live_site

ROLES = ("public", "stranger", "player", "host")
SHOWN, DONE, CONNECTED = (200,) * 4, (303,) * 4, (101,) * 4
ELSEWHERE = {"Origin": "http://elsewhere.invalid"}
SAVE = {"game": '{"title": "Mine"}', "edit": "a-first-edit", "draft": "a-new-draft"}
RESIGN = {"json": {"action": {"type": "resign"}}}

# A request, its status for each of ROLES, and what it sends.
TABLE = [
    ("GET /", SHOWN),
    ("GET /join?code={lobby.code}", DONE),
    ("GET /rules/oxing-ring", SHOWN),
    *((f"GET /games{tail}", SHOWN) for tail in ("", "/low-tide", "/blind-alley/script", "/blind-alley/script.py")),
    ("GET /docs", SHOWN),
    ("GET /openapi.json", SHOWN),
    ("GET /livez", SHOWN),
    ("GET /healthz", SHOWN),
    ("GET /healthz/proxy", SHOWN),
    ("SOCKET /healthz/proxy", CONNECTED),
    ("GET /metrics", (401, 401, 401, 401)),
    ("GET /static/swagger/swagger-ui.css", SHOWN),
    ("GET /static/games/oxing-ring/table.css", SHOWN),
    ("GET /static/nothing.css", (404, 404, 404, 404)),
    ("GET /me", SHOWN),
    ("GET /players/{player.id}", SHOWN),
    ("GET {sign_in_link}", DONE),
    ("GET /manifest.webmanifest", SHOWN),
    ("GET /service-worker.js", SHOWN),
    ("GET /push-key", SHOWN),
    ("GET /me/notifications", (401, 200, 200, 200)),
    ("POST /me/notifications", (401, 303, 303, 303)),
    ("POST /me/push", (401, 204, 204, 204)),
    ("POST /me/push/test", (401, 200, 200, 200)),
    ("GET /me/data", (401, 200, 200, 200)),
    ("GET /me/pictures", (401, 200, 200, 200)),
    ("POST /me/pictures/delete", (401, 303, 303, 303)),
    ("POST /pictures", SHOWN, {"content": new_png()}),
    ("POST /api/v1/pictures", (401, 200, 200, 200), {"content": new_png()}),
    ("GET /pictures/{picture}", (404, 404, 404, 200)),
    ("GET /api/v1/pictures/{picture}", (404, 404, 404, 200)),
    ("GET /r/{finished.code}/delete", (401, 403, 403, 200)),
    ("GET /r/{playing.code}/delete", (401, 403, 403, 409)),
    ("GET {season}/delete", (401, 403, 403, 200)),
    ("GET /sign-in", SHOWN),
    ("GET /sign-in/choice", DONE),
    # The public here has no cookie at all, and this server has no Discord.
    ("GET /sign-in/passkey/options", (403, 200, 200, 200)),
    ("GET /sign-in/discord", (403, 404, 404, 404)),
    ("GET /sign-in/discord/return?state=guessed&code=a", (403,) * 4),
    ("GET /me/passkeys/options", (401, 200, 200, 200)),
    ("GET /me/discord", (401, 404, 404, 404)),
    ("GET /new/oxing-ring", SHOWN),
    ("GET /r/{playing.code}", SHOWN),
    ("GET /r/{playing.watch_code}", (404, 404, 404, 404)),
    ("GET /w/{playing.watch_code}", SHOWN),
    ("GET /w/{playing.watch_code}/big", SHOWN),
    ("GET /w/{playing.watch_code}/own", DONE),
    ("GET /r/{playing.code}/start.ics", (404, 404, 404, 404)),
    ("GET /w/{playing.watch_code}/start.ics", (404, 404, 404, 404)),
    ("GET /r/{playing.code}/deadline.ics", (404, 404, 404, 404)),
    ("GET /w/{playing.watch_code}/deadline.ics", (404, 404, 404, 404)),
    ("GET /r/{playing.code}/socket", SHOWN),
    ("GET /w/{playing.watch_code}/socket", SHOWN),
    ("SOCKET /r/{playing.code}/socket", CONNECTED),
    ("SOCKET /r/{playing.watch_code}/socket", (404, 404, 404, 404)),
    ("SOCKET /w/{playing.watch_code}/socket", CONNECTED),
    ("SOCKET /api/v1/rooms/{playing.code}/stream", CONNECTED),
    ("GET /api/v1/games", SHOWN),
    ("GET /api/v1/rooms/{playing.code}", SHOWN),
    ("GET /api/v1/rooms/{playing.code}/messages", SHOWN),
    ("GET /api/v1/rooms/{playing.code}/record", (403, 403, 403, 403)),
    ("GET /api/v1/rooms/{finished.code}/record", SHOWN),
    ("GET /api/v1/rooms/{sealed.code}/record", (403, 403, 403, 200)),
    ("GET {substitute_link}", SHOWN),
    ("GET {commentator_link}", SHOWN),
    ("GET /replay", SHOWN),
    *((f"GET /replay/{{playing.code}}{tail}", (409,) * 4) for tail in ("", "/step", "/record", "/analysis")),
    *((f"GET /replay/{{finished.watch_code}}{tail}", SHOWN) for tail in ("", "/step", "/record", "/analysis")),
    ("GET /replay/{finished.watch_code}/earlier?list=story&before=1", SHOWN),
    ("GET /replay/{sealed.code}/earlier?as=1&list=story&before=1", (403, 403, 403, 200)),
    ("GET /replay/{sealed.code}?as=0", (403, 403, 200, 200)),
    ("GET /replay/{sealed.code}/step?as=1", (403, 403, 403, 200)),
    ("GET /replay/{sealed.code}/step?as=dealer", (403, 403, 403, 200)),
    ("GET /fighters", SHOWN),
    ("GET /fighters/picker?seat=0", SHOWN),
    ("GET /fighters/new", SHOWN),
    ("GET {card}", SHOWN),
    ("GET {card}.json", SHOWN),
    ("GET {card}/edit", (403, 403, 200, 403)),
    ("GET /spar", SHOWN),
    ("POST /spar", DONE),
    ("GET /r/{playing.code}/best-play", (404,) * 4),
    ("GET /w/{playing.watch_code}/best-play", (404,) * 4),
    ("GET /pugilist", SHOWN),
    ("GET /convert", SHOWN),
    ("GET /lab", SHOWN),
    *((f"GET {path}", SHOWN) for path in ("/lab/bouts", "/workshop/sweep", "{question}", "{question}/results")),
    ("GET /previews", SHOWN),
    ("GET {preview}", SHOWN),
    ("GET {run}", SHOWN),
    ("GET {run}/results", SHOWN),
    ("GET {run}/sample", DONE),
    ("GET /seasons/new", SHOWN),
    ("GET {season}", SHOWN),
    ("GET {season}/socket", SHOWN),
    ("SOCKET {season}/socket", CONNECTED),
    ("GET {season}/sequel", SHOWN),
    ("GET {season}/draws", SHOWN),
    *((f"GET {{season}}/episodes{tail}", SHOWN) for tail in ("", "/1", "/1/preview.png")),
    ("GET {season}/preview.png", SHOWN),
    ("GET {season}/episodes/1/words", (401, 403, 403, 200)),
    ("POST {season}/episodes/1/words", (401, 403, 403, 303), {"data": {"text": "What a night."}}),
    *(("POST {season}/practice", DONE, {"data": {way: "oxing-ring"}}) for way in ("bot", "friend")),
    ("GET {season}/earlier?list=ledger-lines&before=1", SHOWN),
    ("GET {season}/match", DONE),
    ("GET /me/portraits", (401, 200, 200, 200)),
    ("GET {season}/portrait", (401, 403, 200, 403)),
    ("POST {season}/portrait", (401, 403, 303, 403), {"data": {"hair": "bald"}}),
    ("GET {season}/portraits/0", SHOWN),
    ("GET {season}/portraits.css", SHOWN),
    ("GET /w/{playing.watch_code}/portraits.css", (404, 404, 404, 404)),
    ("GET {season}/cast", (401, 403, 403, 200)),
    ("GET {season}/links", (401, 403, 403, 200)),
    ("GET {season}/export/season.json", SHOWN),
    ("GET {invite_link}", (200, 200, 303, 200)),
    ("GET {claim_link}", SHOWN),
    ("GET {co_host_link}", SHOWN),
    ("GET {viewer_link}", SHOWN),
    ("GET {lounge}/viewers", (401, 403, 403, 200)),
    ("GET /api/v1/seasons/{lounge_id}/viewers", (401, 403, 403, 200)),
    *((f"POST {{lounge}}/viewers{tail}", (401, 403, 403, 303)) for tail in ("", "/remove", "/enter")),
    ("POST {lounge}/viewers/admit", (401, 403, 403, 303), {"data": {"player": 3}}),
    # Without its token, a private link is nothing even to the host.
    *(
        (f"{method} {path}/guessed", (404,) * 4)
        for path in (
            *("/sign-in", "/r/{playing.code}/substitute", "/r/{playing.code}/commentator"),
            *("{season}/join", "{season}/claim", "{season}/co-host", "{season}/viewer"),
        )
        for method in ("GET", "POST")
    ),
    ("POST /api/v1/rooms/{lobby.watch_code}/seats", (401, 403, 403, 403)),
    ("POST /api/v1/rooms/{playing.watch_code}/actions", (401, 403, 403, 403), RESIGN),
    ("POST /api/v1/rooms/{full.watch_code}/start", (401, 403, 403, 403)),
    ("POST /api/v1/rooms/{playing.code}/actions", (401, 403, 200, 403), RESIGN),
    ("POST /api/v1/rooms/{playing.code}/commands", (401, 403, 403, 200), {"json": {"type": "pause"}}),
    ("POST /api/v1/rooms/{playing.watch_code}/commands", (401, 403, 403, 403), {"json": {"type": "pause"}}),
    ("POST /api/v1/rooms/{full.code}/start", (401, 403, 403, 200)),
    ("POST /api/v1/rooms/{lobby.code}/seats", (401, 200, 200, 200)),
    ("POST /api/v1/rooms/{lobby.code}/seats", (401, 403, 403, 200), {"json": {"bot": "random"}}),
    ("POST /api/v1/rooms", (401, 200, 200, 200), {"json": {"game": "oxing-ring"}}),
    ("POST /api/v1/players", SHOWN, {"json": {"name": "Zed"}}),
    ("POST /me/name", DONE),
    ("POST /me/link", (401, 200, 200, 200)),
    ("POST /me/revoke", (401, 303, 303, 303)),
    ("POST /me/passkeys", (401, 422, 422, 422)),
    *((f"POST /me/{what}", (401, 303, 303, 303)) for what in ("passkeys/remove", "discord/unlink")),
    ("POST /me/sign-out", DONE),
    ("POST /me/offered", (401, 204, 204, 204)),
    ("POST /me/back", DONE),
    ("POST /sign-in", (422,) * 4),
    ("POST /sign-in/passkey", (422,) * 4),
    ("POST /sign-in/cancel", DONE),
    ("POST /sign-in/choice", (401, 409, 409, 409)),
    ("POST /me/delete", (401, 303, 303, 303)),
    ("POST {sign_in_link}", DONE),
    ("POST /new/oxing-ring", DONE),
    ("POST /practice/oxing-ring", DONE),
    ("POST /r/{lobby.code}/sit", DONE),
    ("POST /r/{finished.code}/delete", (401, 403, 403, 303)),
    ("POST {season}/delete", (401, 403, 403, 303)),
    ("POST /r/{finished.code}/rematch", (401, 403, 303, 303)),
    ("POST {substitute_link}", (303, 303, 403, 303)),
    ("POST {commentator_link}", (303, 303, 403, 303)),
    ("POST /replay", DONE, {"files": {"file": ("a.json", record())}}),
    ("POST /fighters/new", DONE, {"data": typed()}),
    ("POST /fighters/preview", SHOWN, {"data": typed()}),
    ("POST /fighters/import", DONE, {"files": {"file": ("a.json", BLANK_CARD.model_dump_json())}}),
    ("POST /convert/file", DONE, {"files": {"file": ("a.json", CHARACTER_FILE)}}),
    ("POST /convert/save", DONE, {"data": character()}),
    ("POST {card}/edit", (403, 403, 303, 403), {"data": typed(name="Other")}),
    ("POST {card}/pick?seat=0", (403, 403, 404, 403)),
    ("POST {card}/delete", (403, 403, 303, 403)),
    ("POST /fighters/dubois/delete", (403, 403, 403, 403)),
    ("POST /lab", DONE, {"data": {"bouts": "1"}}),
    ("POST {run}/stop", (403, 403, 403, 303)),
    ("POST /workshop/odds", DONE, {"data": ONE_ROUND}),
    ("POST {question}/stop", (403, 403, 403, 303)),
    ("POST /previews", DONE, {"data": {"job": "gone"}}),
    ("POST {preview}/delete", (403, 403, 303, 403)),
    ("POST /seasons/new", DONE, {"data": {"title": "Spring"}}),
    ("POST {invite_link}", DONE),
    ("POST {claim_link}", (303, 303, 403, 303)),
    ("POST {co_host_link}", DONE),
    ("POST {season}/cast", (401, 403, 403, 200), {"data": {"typed": "Eve"}}),
    ("POST {season}/cast/add", (401, 403, 403, 303), {"data": {"line": 1, "player": "Eve", "garnets": 1, "ticked": 0}}),
    ("POST {season}/links", (401, 403, 403, 303)),
    ("POST /api/v1/cast-lists", (401, 200, 200, 200), {"content": "Eve"}),
    ("POST /api/v1/seasons", (401, 200, 200, 200), {"json": {"title": "Spring"}}),
    ("GET /api/v1/seasons/{season_id}", SHOWN),
    ("POST /api/v1/seasons/{season_id}/claims", (401, 404, 404, 404), {"json": {"token": "guessed"}}),
    ("POST /api/v1/seasons/{season_id}/commands", (401, 403, 403, 200), {"json": {"type": "renew-invite"}}),
    *((f"GET /api/v1/seasons/{{season_id}}/{what}", SHOWN) for what in ("conversations", "messages")),
    *((f"GET {{season}}/talk{tail}", SHOWN) for tail in ("", "/older?channel=cast", "/unread", "/socket")),
    ("SOCKET {season}/talk/socket", CONNECTED),
    ("GET /r/{playing.code}/earlier?list=story&before=1", SHOWN),
    ("GET /w/{playing.watch_code}/earlier?list=story&before=1", SHOWN),
    ("GET /r/{playing.code}/older?before=1", SHOWN),
    ("GET /w/{playing.watch_code}/older?before=1", SHOWN),
    ("GET /house-game/editor", (303, 303, 303, 303)),
    *((f"GET {path}", SHOWN) for path in ("/studio", "/studio/new", "{shared}", "{shared}/file")),
    *((f"GET /studio{tail}room={{house_lobby.code}}", (403, 403, 403, 200)) for tail in ("?", "/new?copy=room&")),
    ("GET /studio?season={season_id}", (401, 403, 403, 200)),
    *(
        (f"GET {{saved.path}}{tail}", (401, 404, 404, 200))
        for tail in ("", "/latest", "/file", "/share", "/delete", "/versions", "/versions/1", "/versions/1/file")
    ),
    *(
        (f"POST {{saved.path}}/{tail}", (401, 404, 404, 303))
        for tail in ("host", "share", "withdraw", "versions/1/restore", "versions/1/delete")
    ),
    ("POST {saved.path}/host?room={playing.code}", (401, 404, 404, 404)),
    ("POST {saved.path}/delete", (401, 303, 303, 303)),
    ("POST {saved.path}/file", (401, 404, 404, 200), {"data": SAVE}),
    ("POST /studio/file", SHOWN, {"data": SAVE}),
    ("POST /studio/load", DONE, {"files": {"file": ("a.py", MENDED)}}),
    ("POST {shared}/host", DONE),
    ("POST /r/{house_lobby.code}/ready-made", (401, 403, 403, 303), {"data": {"key": "low-tide"}}),
    *((f"GET {{playtest}}{tail}", (404, 404, 404, 200)) for tail in ("", "/game", "/failures/0")),
    ("POST {playtest}/stop", (404, 404, 404, 200)),
    ("POST /studio/try", SHOWN, {"json": {"id": "a", "setup": {"file": {}, "seed": "a"}}}),
    *((f"GET /studio/try/b/0/{tail}before=1", (404, 404, 404, 404)) for tail in ("older?", "earlier?list=story&")),
    ("POST /studio/playtests", SHOWN, {"data": {"game": "{}"}}),
    ("GET /house-game/reference", SHOWN),
    ("POST /house-game/check/game-file", SHOWN, {"json": {"script": ""}}),
    ("GET /w/{house.watch_code}/game-file", SHOWN),
    ("GET /r/{house.code}/desk/round-1.csv", (403, 403, 403, 200)),
    ("POST /r/{house.code}/desk/preview", (403, 403, 403, 200), {"json": {"round": ROUND}}),
    ("POST /r/{house.code}/desk/results", (403, 403, 403, 200), {"json": {"text": "Player\t1"}}),
    ("POST /r/{house.code}/desk", (401, 403, 403, 200), {"json": {"actions": [{"type": "roll"}]}}),
    ("GET /r/{sealed_script.code}/script", SHOWN),
    ("GET /w/{sealed_script.watch_code}/script", SHOWN),
    ("GET /r/{sealed_script.code}/script.py", (403, 403, 403, 200)),
    ("GET /w/{sealed_script.watch_code}/script.py", (403,) * 4),
    ("GET /r/{failed_script.code}/script/mend", (403, 403, 403, 200)),
    ("POST /r/{failed_script.code}/script/mend", (401, 403, 403, 303), {"data": {"script": MENDED}}),
    ("POST /house-game/file", SHOWN, {"json": {}}),
    ("POST /house-game/as-script/file", SHOWN, {"json": {"file": {}}}),
    ("POST /house-game/preview", SHOWN, {"json": {"round": ROUND, "names": ["A", "B"]}}),
    ("POST /text/preview", SHOWN, {"json": {"drafts": [{"text": "Hi"}]}}),
    ("GET /r/{house.code}/desk/panel?key=gone", (403, 403, 403, 404)),
    ("POST /house-game/panel/preview", SHOWN, {"json": {"form": {"kind": "grid", "text": "2x2"}, "names": ["A", "B"]}}),
    ("POST /house-game/table", SHOWN, {"json": {"text": "1"}}),
    ("POST /house-game/column", SHOWN, {"json": {"text": "1", "names": ["A", "B"], "numbers": True}}),
    *(
        (f"GET /admin{tail}", (401, 403, 403, 403))
        for tail in ("", "/find", "/log", "/site", "/link/invite/a", "/person/{player.id}")
    ),
    ("POST /admin/acts", (401, 403, 403, 403), {"data": {"do": "mode", "mode": "invited"}}),
    ("GET /about", (404,) * 4),
    *((f"{method} /invitation/guessed", (404,) * 4) for method in ("GET", "POST")),
    ("GET /report?about=/w/{playing.watch_code}", SHOWN),
    ("POST /report?about={card}", DONE, {"data": {"choice": "whole"}}),
    ("GET /report/sent", SHOWN),
    ("POST {season}/invite", (401, 403, 403, 303)),
    ("POST {episode.season}/match/host", (401, 403, 403, 303)),
    ("POST {episode.season}/match/call-off", (401, 403, 403, 303)),
]


@pytest.fixture
async def still(tmp_path, no_errors, monkeypatch):
    """A server whose bots wait, so that whatever changes was changed by a request."""
    lift_limits(monkeypatch)
    lift_playtest_limits(monkeypatch)
    async with live_site(tmp_path, bot_pace=1e6, metrics_token="the operator's") as server:
        hurry_playtests(server)
        yield server


async def stored(server):
    """Like `everything_stored`, but quick enough to do around every request."""
    if server.settings.database_url:
        texts = ", ".join(f"ARRAY(SELECT t::text FROM {table.name} t ORDER BY 1)" for table in STORED_TABLES)
        (found,) = await server.site.database.read(text(f"SELECT {texts}"))
        return {table.name: rows for table, rows in zip(STORED_TABLES, found, strict=True)}
    with closing(sqlite3.connect(server.settings.data_dir / "ringside.sqlite3")) as file:
        file.execute("BEGIN")
        return {table.name: file.execute(f"SELECT * FROM {table.name}").fetchall() for table in STORED_TABLES}


async def ask(person, method, path, sent):
    if method == "SOCKET":
        try:
            return (await person.connect(path, person.cookie)).response.status_code
        except InvalidStatus as refusal:
            return refusal.response.status_code
    headers = person.bearer if path.startswith(("/api/", "/metrics")) else person.cookie
    answer = await person.server.http.request(method, person.server.url + path, headers=headers, **sent)
    policy = answer.headers["Content-Security-Policy"]
    framing = "'self'" if path.endswith("/talk") else "'none'"
    assert {"default-src 'self'", f"frame-ancestors {framing}"} <= set(policy.split("; ")), path
    assert "unsafe" not in policy or (path == "/docs" and "script-src" not in policy), path
    assert answer.headers["Referrer-Policy"] == "strict-origin", path
    assert answer.headers["X-Content-Type-Options"] == "nosniff", path
    is_picture = answer.headers.get("Content-Type") == "image/webp"
    caching = "private, no-cache" if is_picture else "no-store"
    assert answer.headers["Cache-Control"] == caching or path.startswith("/static/"), path
    return answer.status_code


def routes_of(server):
    """Each route's pattern, by its method and path, in the order in which they are tried."""
    app = create_app(server.site)
    sockets = next(layer.kwargs["routes"] for layer in app.user_middleware if layer.cls is Sockets)
    routes = {("SOCKET", route.path): route.path_regex for route in sockets}
    for found in iter_route_contexts(app.routes):
        methods, path = found.methods or {"SOCKET"}, found.path
        if isinstance(found.route, Mount):
            methods, path = {"GET"}, path + "/{path:path}"
        routes |= {(method, path): compile_path(path)[0] for method in methods - {"HEAD"}}
    return routes


async def test_every_route_answers_each_role_as_the_table_says(still):
    routes, reached, wrong = routes_of(still), set(), []
    scene = await scene_at(still)
    for request, expected, *sent in TABLE:
        method, template = request.split()
        sent = sent[0] if sent else {}
        for role, wanted in zip(ROLES, expected, strict=True):
            path = await scene.fill(template)
            person = Person(still) if role == "public" else getattr(scene, role)
            may_change = method == "POST" and wanted < 400
            # Forms ask a newcomer for a name.
            is_asked = (
                method == "POST"
                and role == "public"
                and not path.startswith("/api/")
                and not sent.keys() & {"json", "content"}
            )
            own = sent | {"data": {"name": "Zed"} | sent.get("data", {})} if is_asked else sent
            before = may_change or await stored(still)
            if method == "POST" and role == "host":
                await another_site_is_refused(person, path, own)
            if (status := await ask(person, method, path, own)) != wanted:
                wrong.append(f"{request} as {role}: {status}, not {wanted}")
            if may_change:
                scene = await scene_at(still) if path == "/me/delete" else scene.afresh()
            elif before != await stored(still):
                wrong.append(f"{request} as {role} changed what is stored")
        bare = path.partition("?")[0]
        fitting = [key for key, pattern in routes.items() if key[0] == method and pattern.match(bare)]
        assert fitting, f"{request} has no route"
        reached.add(fitting[0])
        if method == "SOCKET":
            with pytest.raises(InvalidStatus, match="403"):
                await person.connect(path, person.cookie | ELSEWHERE)
    assert not wrong, "\n".join(wrong)
    assert routes.keys() - reached == set(), "list the new route in TABLE"


async def another_site_is_refused(person, path, sent):
    headers = person.cookie | person.bearer | ELSEWHERE
    answer = await person.server.http.post(person.server.url + path, headers=headers, **sent)
    assert (answer.status_code, "from another site" in answer.text) == (403, True), path
