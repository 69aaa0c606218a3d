"""Long replays and large uploads, through their routes."""

import json

import pytest

from app.replays import store as replays
from app.replays.store import LEAST_BYTES
from engines.core.match import Match
from engines.core.record import write_record
from engines.core.replay import CHECKPOINT_EVERY
from tests.engines.records import bid, record
from tests.replays.long_records import mulligans
from tests.support.pages import location, upload
from tests.support.site import live_site


@pytest.fixture
def replayed(monkeypatch):
    """Has an item for each entry that is played again."""
    entries, play = [], Match.replayed
    monkeypatch.setattr(Match, "replayed", lambda *arguments: entries.append(1) or play(*arguments))
    return entries


async def most_replayed_in_a_step(person, path, replayed):
    assert (await person.get(f"{path}?as=0")).status_code == 200
    counts = []
    for step in (1, 50, 51, 10**6):
        replayed.clear()
        assert (await person.get(f"{path}/step?as=0&step={step}")).status_code == 200
        counts.append(len(replayed))
    return max(counts)


@pytest.mark.parametrize("garnets", [97, 997], ids=["1188 entries", "11988 entries"])
async def test_a_step_plays_on_from_a_checkpoint(server, replayed, garnets):
    path = location(await upload(server.public, "/replay", json.dumps(write_record(mulligans(garnets)))))
    assert 0 < await most_replayed_in_a_step(server.public, path, replayed) < CHECKPOINT_EVERY


async def test_a_step_does_not_rebuild_a_rooms_replay(server, monkeypatch):
    room = await server.match()
    await room.host.resign(room)
    built, build = [], replays.Replay
    monkeypatch.setattr(replays, "Replay", lambda record: built.append(1) or build(record))
    for step in range(3):
        assert (await room.host.get(f"/replay/{room.watch_code}/step?step={step}")).status_code == 200
    assert len(built) == 1


async def test_one_persons_uploads_leave_anothers_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(replays, "UPLOAD_BYTES", 4 * LEAST_BYTES)
    async with live_site(tmp_path) as live:
        ada, bo, data = await live.person("Ada"), await live.person("Bo"), record(bid(0, 1)).encode()
        path = location(await upload(ada, "/replay", data))
        for other in (bo, live.public) * 3:
            await upload(other, "/replay", data)
        assert (await ada.get(path)).status_code == 200
