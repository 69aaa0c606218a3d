"""What one person may add to a room or a season is theirs alone."""

import msgspec
import pytest

from app.runtime.allowances import LEAST_BYTES, Allowance
from app.seasons import conversations
from app.seasons.events import Entered
from app.storage.models import LOG
from engines.season.entries import Gave
from tests.support.clients import ok, refused
from tests.support.seasons import Season


@pytest.fixture
def little_talk(monkeypatch):
    """Players and hosts may each send two short messages."""
    for module in ("rooms", "seasons"):
        for name in ("TALK", "HOSTS_TALK"):
            monkeypatch.setattr(f"app.{module}.allowances.{name}", Allowance("talk", 2 * LEAST_BYTES, "Enough said."))


async def dealt_match(server):
    """A House Game whose host deals, with a round open that asks for text."""
    room = await server.match("house-game", ("Ada", "Bo", "Cy"), seats=3, host=await server.person("Hana"))
    round = {"title": "Essay", "questions": [{"key": "a", "label": "Why?", "kind": "text"}]}
    ok(await room.host.act(room, {"type": "open", "round": round}))
    return room


def essay(length):
    return {"type": "submit", "answers": {"a": "x" * length}}


async def test_talk_uses_up_only_ones_own_talk(server, little_talk):
    room = await dealt_match(server)
    dealer, ada = await room.host.page(room), await room.people[0].page(room)
    for text in "ab":
        await dealer.must("say", text=text)
    assert await dealer.refused("say", text="c") == "Enough said."
    ok(await room.host.act(room, {"type": "award", "seat": 0, "points": 1}))
    await dealer.must("pause")
    await ada.must("say", text="Hello")


async def test_a_long_message_counts_by_its_bytes(server, little_talk):
    room = await server.match()
    ada = await room.host.page(room)
    await ada.must("say", text="한" * 300)
    assert await ada.refused("say", text="a") == "Enough said."


async def test_a_player_who_has_revised_too_often_can_still_answer_briefly(server, monkeypatch):
    monkeypatch.setattr("app.rooms.allowances.TABLE_BYTES", 3 * 1500)
    room = await dealt_match(server)
    ada, bo, _ = room.people
    ok(await ada.act(room, essay(1000)))
    refused(await ada.act(room, essay(999)), 409)
    ok(await bo.act(room, essay(1000)))
    round = {"title": "Again", "questions": [{"key": "a", "label": "Why?", "kind": "text"}]}
    ok(await room.host.act(room, {"type": "close"}))
    ok(await room.host.act(room, {"type": "open", "round": round}))
    refused(await ada.act(room, essay(1000)), 409)
    ok(await ada.act(room, essay(100)))


async def test_a_dealer_who_has_sent_too_much_can_still_finish(server, monkeypatch):
    monkeypatch.setattr("app.rooms.allowances.DEALER_BYTES", 2 * LEAST_BYTES)
    room = await dealt_match(server)
    ok(await room.host.act(room, {"type": "roll"}))
    refused(await room.host.act(room, {"type": "roll"}), 409)
    ok(await room.host.act(room, {"type": "close"}))
    ok(await room.host.act(room, {"type": "finish", "winners": [0]}))


async def test_intruders_cannot_wear_a_host_out(server, monkeypatch):
    room = await server.lobby()
    monkeypatch.setattr("app.rooms.allowances.HOST_BYTES", 0)
    host = await room.host.page(room)
    await host.must("mute", player=room.people[1].id, muted=True)
    await host.must("remove", seat=1)
    await host.must("lock", locked=True)
    await host.refused("lock", locked=False)


@pytest.mark.one_node
async def test_what_was_used_outlasts_loading_even_without_an_id(server, little_talk):
    room = await server.match()
    for text in "ab":
        ok(await room.host.api("POST", f"/rooms/{room.code}/commands", {"type": "say", "text": text}))
        await server.reload(room)
    assert await (await room.host.page(room)).refused("say", text="c") == "Enough said."


async def test_two_players_who_pass_garnets_to_and_fro_stop_only_themselves(live, monkeypatch):
    monkeypatch.setattr("app.seasons.allowances.MOST_SEASON_GIFTS", 2)
    season = await Season.found(live)
    ada, bo = [await season.page(person) for person in season.people[:2]]
    for _ in range(2):
        await ada.must("give", to=1, garnets=1)
        await bo.must("give", to=0, garnets=1)
    await live.restart()
    ada, _, cy, _, desk = [await season.page(person) for person in (*season.people, season.host)]
    assert "gifts in this season" in await ada.refused("give", to=1, garnets=1)
    await ada.must("say", text="Oh")
    await cy.must("give", to=0, garnets=1)
    await desk.must("adjust", player=0, garnets=1, reason="Luck")


async def test_groups_are_counted_by_who_made_them(server, monkeypatch):
    monkeypatch.setattr("app.seasons.commands.talk.MOST_GROUP_CHANGES", 2)
    season = await Season.found(server)
    ada, bo = [await season.page(person) for person in season.people[:2]]
    channel = (await ada.must("make-group", name="One", players=[1]))["channel"]
    await ada.must("add-to-group", channel=channel, player=2)
    await ada.refused("make-group", name="Two", players=[1])
    await bo.must("leave-group", channel=channel)
    await bo.must("make-group", name="Mine", players=[0])


@pytest.mark.one_node
async def test_a_message_or_a_gift_describes_no_group_again(server, monkeypatch):
    season = await Season.found(server)
    ada = await season.page(season.people[0])
    await ada.must("make-group", name="One", players=[1])
    described, describe = [], conversations.destination

    def counted(state, person, id, is_own):
        described.append(id)
        return describe(state, person, id, is_own)

    monkeypatch.setattr(conversations, "destination", counted)
    await ada.must("say", text="Hello")
    await ada.must("give", to=1, garnets=1)
    assert described == ["cast"]


async def test_talk_in_a_season_is_each_persons_own(server, little_talk):
    season = await Season.found(server)
    ada, bo = [await season.page(person) for person in season.people[:2]]
    for text in "ab":
        await ada.must("say", text=text)
    assert await ada.refused("say", text="c") == "Enough said."
    await ada.must("give", to=1, garnets=1)
    await bo.must("say", text="Hello")
    await season.desk.must("say", text="Hello")


async def test_a_host_who_has_used_everything_can_still_expel_talk_and_delete(server, monkeypatch):
    season = await Season.found(server, ("Ada", "Bo", "Cy", "Di", "Ed"))
    monkeypatch.setattr("app.seasons.allowances.HOSTING_BYTES", 0)
    await season.desk.refused("invite-co-host")
    await season.desk.must("withdraw", player=4)
    await season.desk.must("remove", player=3, reason="Flooding")
    await season.desk.must("say", text="Enough")
    assert ok(await season.host.api("POST", f"/seasons/{season.path[3:]}/commands", {"type": "delete"}))["deleted"]


@pytest.mark.one_node
async def test_a_season_whose_log_was_once_full_goes_on(live):
    """The second release took no command after 5,000 entries, and no gift after 4,000 lines of the ledger."""
    season = await Season.found(live)
    key = season.path.removeprefix("/s/")
    last = (await live.site.journal.read(key))[-1]
    gifts = [msgspec.json.encode(Entered(Gave(turn % 2, 1 - turn % 2, 1))).decode() for turn in range(5000)]
    lines = [last._replace(seq=seq, event=gift, receipt=None) for seq, gift in enumerate(gifts, last.seq + 1)]
    await live.site.journal.append([(LOG, lines)], live.site.database.clock_of(key))
    await live.restart()
    season.desk = await season.page(season.host)
    await (await season.page(season.people[0])).must("give", to=2, garnets=1)
    await season.desk.must("say", text="Back again")
    await season.open("among-ox")
    assert await season.purses() == [5, 6, 7, 6]


async def test_strangers_cannot_use_up_a_players_receipts(server, monkeypatch):
    monkeypatch.setattr("app.runtime.actor.MOST_LOOSE_RECEIPTS", 2)
    room = await server.lobby()
    for name in ("Xi", "Yu", "Zed"):
        await (await (await server.person(name)).page(room)).must("mark-read", up_to=1, id="same")
    assert len(await server.sites[0].journal.receipts(room.code)) == 2
    bo = await room.people[1].page(room)
    await bo.must("ready", ready=True, id="late")
    await bo.must("ready", ready=False)
    await bo.must("ready", ready=True, id="late")
    assert not (await server.inside(room)).state.seats[1].ready


@pytest.mark.one_node
async def test_a_server_full_of_rooms_drops_the_idlest_and_refuses_none(live, monkeypatch):
    monkeypatch.setattr("app.runtime.registry.MOST_LOADED", 2)
    followed = await live.lobby()
    await followed.host.page(followed)
    _, _, latest = [await live.lobby() for _ in range(3)]
    live.site.rooms.sweep()
    assert live.site.rooms.loaded.keys() == {followed.code, latest.code}
