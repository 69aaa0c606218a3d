import asyncio
import threading

import pytest

from app.nodes.single import Nodes
from app.refusals import NotFound, Unavailable
from app.replays import store as module
from app.replays.store import KEPT_SECONDS, LEAST_BYTES, UPLOADED, ReplayStore
from tests.replays.long_records import mulligans, notes

RECORD = notes(1)


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class Reader:
    def __init__(self, record=RECORD):
        self.record, self.reads = record, 0

    async def __call__(self):
        self.reads += 1
        await asyncio.sleep(0)
        return self.record


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def store(monkeypatch, clock):
    """With room for five small uploads, and for two small replays."""
    monkeypatch.setattr(module, "UPLOAD_BYTES", 5 * LEAST_BYTES)
    monkeypatch.setattr(module, "CACHE_KILOBYTES", 120)
    return ReplayStore(Nodes(), clock)


async def is_kept(store, id):
    try:
        await store.uploaded(id)
    except NotFound:
        return False
    return True


async def test_an_id_says_that_it_was_uploaded(store):
    assert (await store.keep(RECORD, "ada", "ada")).startswith(UPLOADED)


async def test_an_upload_comes_back_whole(store):
    record = mulligans(3)
    assert (await store.uploaded(await store.keep(record, "ada", "ada"))).record == record


async def test_an_unknown_id_is_not_found(store):
    with pytest.raises(NotFound, match="no longer kept"):
        await store.uploaded("file-0123")


@pytest.mark.parametrize(("later", "kept"), [(KEPT_SECONDS - 1, True), (KEPT_SECONDS + 1, False)])
async def test_an_upload_is_kept_for_six_hours(store, clock, later, kept):
    id = await store.keep(RECORD, "ada", "ada")
    await store.uploaded(id)
    clock.now = later
    assert await is_kept(store, id) == kept


async def test_one_owner_cannot_evict_another(store):
    id = await store.keep(RECORD, "ada", "ada")
    for _ in range(20):
        await store.uploaded(await store.keep(RECORD, "bo", "bo"))
    assert await is_kept(store, id)


async def test_all_who_ask_at_once_share_one_build(store):
    read = Reader()
    await asyncio.gather(*(store.cached("room", read) for _ in range(20)))
    assert read.reads == 1


async def test_a_replay_is_built_off_the_event_loop(store, monkeypatch):
    threads, build = [], module.Replay
    monkeypatch.setattr(module, "Replay", lambda record: threads.append(threading.current_thread()) or build(record))
    await store.cached("room", Reader())
    assert threads[0] is not threading.current_thread()


async def test_the_least_recently_used_replay_makes_way(store):
    readers = {key: Reader() for key in "abc"}
    for key in "abacab":
        await store.cached(key, readers[key])
    assert [reader.reads for reader in readers.values()] == [1, 2, 1]


async def test_a_replay_heavier_than_the_cache_is_still_cached(store):
    read = Reader(notes(500))
    assert await store.cached("room", read) is await store.cached("room", read)


async def test_a_failed_read_is_tried_again(store):
    async def fail():
        raise Unavailable("The database is away.")

    with pytest.raises(Unavailable):
        await store.cached("room", fail)
    assert (await store.cached("room", Reader())).record == RECORD
