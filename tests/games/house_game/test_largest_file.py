"""The largest game file that a room gives out is taken back."""

import json

from app.web.guards import LONG_BODY_BYTES
from tests.games.house_game.script_forms import use_upload
from tests.support.clients import ok
from tests.support.pages import location

CHOICES = [str(number) for number in range(30)]
QUESTIONS = [{"key": f"q{number}", "label": "?", "kind": "choice", "options": CHOICES} for number in range(10)]


def game(characters):
    """With as many values as a game can have, since each gets a line of its own in the file."""
    round = {"title": "A", "text": "한" * characters, "questions": QUESTIONS}
    return json.dumps({"rules": "한" * 20_000, "rounds": [round] * 30}, ensure_ascii=False).encode()


async def test_the_largest_game_downloads_and_loads_again(server):
    room, other = [await server.lobby("house-game", seats=2) for _ in range(2)]

    assert (await use_upload(room.host, room, game(3200))).status_code == 413
    location(await use_upload(room.host, room, game(2900)))
    downloaded = (await room.host.get(f"/w/{room.watch_code}/game-file")).content
    assert len(downloaded) > LONG_BODY_BYTES
    ok(await server.http.post(f"{server.url}/house-game/file?seats=2", content=downloaded))
    location(await use_upload(other.host, other, downloaded))
    assert (await other.host.get(f"/w/{other.watch_code}/game-file")).content == downloaded
