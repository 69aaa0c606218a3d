"""The largest game file that a room gives out is taken back."""

from app.web.guards import LONG_BODY_BYTES
from tests.support.clients import ok

CHOICES = [str(number) for number in range(30)]
QUESTIONS = [{"key": f"q{number}", "label": "?", "kind": "choice", "options": CHOICES} for number in range(10)]


def game(characters):
    """With as many values as a game can have, since each gets a line of its own in the file."""
    round = {"title": "A", "text": "한" * characters, "questions": QUESTIONS}
    return {"rules": "한" * 20_000, "rounds": [round] * 30}


async def test_the_largest_game_downloads_and_loads_again(server):
    room, other = [await server.lobby("house-game", seats=2) for _ in range(2)]

    def use(room, file):
        return server.http.post(f"{server.url}/r/{room.code}/game-file", json={"file": file}, headers=room.host.cookie)

    assert (await use(room, game(3200))).status_code == 413
    ok(await use(room, game(2900)))
    downloaded = (await room.host.get(f"/w/{room.watch_code}/game-file")).content
    assert len(downloaded) > LONG_BODY_BYTES
    ok(await use(other, ok(await server.http.post(f"{server.url}/house-game/file?seats=2", content=downloaded))))
    assert (await other.host.get(f"/w/{other.watch_code}/game-file")).content == downloaded
