"""The longest records that rooms give out are taken back."""

import json

import pytest

from app.pages.replays.routes import MOST_DEALER_DRAWS, MOST_DEALER_ENTRIES, MOST_ENTRIES
from app.rooms.allowances import DEALER_BYTES, HOST_BYTES, PLAYER_BYTES, SHORT_MOVE_BYTES, TABLE_BYTES
from app.rooms.events import DealerPlayed
from app.runtime.allowances import LEAST_BYTES, size_of_events
from app.web.guards import GAME_FILE_BYTES, RECORD_BYTES
from engines.core.sizes import VALUE_BYTES
from engines.house_game.fields import MOST_SEATS
from engines.house_game.rules import MOST_ROUNDS
from tests.support.clients import ok
from tests.support.pages import location, upload

NOTICE_BYTES = 200
"""A line such as "Ada paused the match.", with a long name and its time."""
TELL = {"type": "tell", "seat": 0, "text": "한" * 4000}
DEAL = {"type": "deal", "items": ["a"] * 240, "each": 80}
OPTIONS = [str(number) for number in range(30)]
QUESTIONS = [{"key": f"q{number}", "label": "?", "kind": "choice", "options": OPTIONS} for number in range(10)]


def test_the_allowances_of_a_full_table_fit_in_an_upload():
    short_moves = MOST_ROUNDS * (MOST_SEATS + 2)
    # Whoever pauses or leaves can resume or come back for nothing.
    notices = 2 * (HOST_BYTES + MOST_SEATS * PLAYER_BYTES) // LEAST_BYTES
    charged = TABLE_BYTES + DEALER_BYTES
    assert charged + short_moves * SHORT_MOVE_BYTES + notices * NOTICE_BYTES + GAME_FILE_BYTES < RECORD_BYTES
    assert charged // LEAST_BYTES + short_moves + notices < MOST_ENTRIES
    assert DEALER_BYTES // LEAST_BYTES + 2 * MOST_ROUNDS < MOST_DEALER_ENTRIES
    assert DEALER_BYTES // (VALUE_BYTES + len("1,")) < MOST_DEALER_DRAWS


@pytest.mark.parametrize("action", [TELL, DEAL, {"type": "open", "round": {"title": "A", "questions": QUESTIONS}}])
def test_an_entry_is_charged_at_least_what_it_takes_in_a_downloaded_record(action):
    entry = {"dealer": True, "action": action, "at": "2026-01-01T00:00:00.000Z"}
    downloaded = json.dumps({"entries": [entry]}, ensure_ascii=False, indent=1)
    assert len(downloaded.encode()) < 1.01 * size_of_events([DealerPlayed(action, ())])


async def test_the_record_of_a_dealer_who_sent_all_that_they_could_uploads_and_replays(server):
    room = await server.match("house-game", ("Ada", "Bo", "Cy"), seats=3, host=await server.person("Hana"))
    moves = {"type": "dealer-moves", "actions": [*[TELL] * 10, *[{"type": "award", "seat": 1, "points": 1}] * 90]}
    while (answer := await room.host.api("POST", f"/rooms/{room.code}/commands", moves)).is_success:
        pass
    assert answer.status_code == 409, answer.text
    ok(await room.host.act(room, {"type": "finish", "winners": [1]}))
    downloaded = await room.host.get(f"/replay/{room.watch_code}/record")
    assert len(downloaded.content) > 3_000_000
    path = location(await upload(server.public, "/replay", downloaded.content))
    assert (await server.public.get(f"{path}/record")).content == downloaded.content
    assert (await server.public.get(f"{path}?at=1")).status_code == 200
