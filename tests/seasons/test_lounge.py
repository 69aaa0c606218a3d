"""The lounge: who gets in, what they read, and that they never play."""

import pytest

from app.runtime.commands import SERVER
from app.seasons.commands import lounge, moderation
from app.seasons.talk_view import TalkViews
from tests.people.browsers import join, link_of
from tests.seasons.test_talk import conversations, group, talk_page
from tests.seasons.test_talk_costs import count_calls
from tests.security.scene import everything_stored
from tests.support.clients import Person, Room, ok, refused
from tests.support.lounge import LoungeSeason
from tests.support.pages import location, words
from tests.support.pictures import uploaded
from tests.support.season_api import ApiSeason


@pytest.fixture
async def season(server):
    return await LoungeSeason.found(server)


async def test_a_viewer_reads_the_confessionals_and_the_lounge_and_nothing_else(server):
    season = await LoungeSeason.found(server, hosts_read_private=True)
    await season.must("say", by=0, channel="confessional-0", text="Earlier")
    vi, other = await season.viewer(), await season.viewer("Wu")
    page = await talk_page(season, vi)
    for channel in ("cast", "private-0-1", await group(season), "confessional-0"):
        await season.must("say", by=0, channel=channel, text=f"In {channel}")
    await season.must("say", by=other, channel="lounge", text="Gasp")
    assert await season.texts(vi) == ["Earlier", "In confessional-0", "Gasp"]
    live = await page.fresh()
    assert ("In confessional-0" in live, "Gasp" in live, "In cast" in live, "Allies" in live) == (
        True,
        True,
        False,
        False,
    )
    for by in ("host", 0, "public", await server.person("Fan")):
        assert "Gasp" not in await season.texts(by)
        assert (await season.send("say", by=by, channel="lounge", text="Hi")).status_code in (401, 404)
    for channel in ("announcements", "cast", "confessional-0", "private-0-1"):
        assert (await season.send("say", by=vi, channel=channel, text="Hi")).status_code in (403, 404)


async def test_a_season_has_a_lounge_only_if_it_began_with_one(server):
    season = await ApiSeason.found(server, 3)
    await season.send("set-format", lounge=True)
    assert (await season.read())["lounge"] is False
    for type, fields in [("invite-viewer", {}), ("enter-lounge", {}), ("admit-viewer", {"player": 0})]:
        refused(await season.send(type, **fields), 409)
    assert "viewers" not in (await conversations(season, 0))["confessional-0"]["readers"]


async def test_everyone_is_told_of_the_lounge_before_they_join_and_as_they_confess(server):
    host = await server.person("Hana")
    id = location(await host.post("/seasons/new", title="Spring", lounge="true")).removeprefix("/s/")
    season = LoungeSeason(server, host, id)
    (claim,) = (await season.must("add-cast", players=[{"name": "Zed"}]))["claim_links"]
    invite = f"/s/{id}/join/{(await server.season_state(id)).invite}"
    for path in (claim.removeprefix(server.url), invite):
        assert "read every confessional" in words(await server.public.get(path))
    location(await host.post(invite))
    assert "viewers" in (await conversations(season, "host"))["confessional-1"]["readers"]


async def test_a_link_warns_and_works_once(server, season):
    path, stranger = f"/s/{season.id}/viewer/{await season.token()}", Person(server)
    assert "cannot be undone" in words(await stranger.get(path))
    assert (await season.people[0].post(path)).status_code == 403
    for _ in range(2):
        location(await stranger.post(path, name="Vi"))
    assert (await season.read(stranger))["is_viewer"]
    assert (await Person(server).post(path, name="Wu")).status_code == 404
    assert [each["name"] for each in await season.viewers()] == ["Vi"]


@pytest.mark.one_node
async def test_only_hosts_manage_the_lounge_and_each_has_a_limit(season, monkeypatch):
    vi = await season.viewer()
    await season.eliminate(4)
    (listed,) = await season.viewers()
    asked = {"invite-viewer": {}, "enter-lounge": {}, "admit-viewer": {"player": 4}}
    for by in (0, 4, vi):
        for type, fields in (asked | {"remove-viewer": {"viewer": listed["id"]}}).items():
            refused(await season.send(type, by=by, **fields), 403)
        refused(await season.who(by).api("GET", f"{season.path}/viewers"), 403)
    for player in (0, -1, 99):
        assert (await season.send("admit-viewer", player=player)).is_client_error
    monkeypatch.setattr(lounge, "MOST_VIEWER_LINKS", 1)
    refused(await season.send("invite-viewer"), 409)


@pytest.mark.parametrize("is_removed", [False, True])
async def test_nobody_who_has_been_in_takes_a_place_or_hosts_by_any_link(server, season, is_removed):
    (claim,) = (await season.must("add-cast", players=[{"name": "Zed"}]))["claim_links"]
    ways = [
        ("join", {"invite": (await server.season_state(season.id)).invite}),
        ("claim", {"token": claim.rpartition("/")[2]}),
        ("become-co-host", {"token": await season.token("invite-co-host")}),
    ]
    vi = await season.viewer()
    await season.must("say", by=vi, channel="lounge", text="Gasp")
    if is_removed:
        await season.must("remove-viewer", viewer=(await season.viewers())[0]["id"])
        assert await season.texts(vi) == []
        refused(await season.send("say", by=vi, channel="lounge", text="Hi"), 404)
    for type, fields in [*ways, ("claim", {"token": await season.token("replace", player=1)})]:
        refused(await season.send(type, by=vi, **fields), 403)


async def test_a_removed_viewers_open_page_is_sent_no_more(season):
    page = await talk_page(season, await season.viewer())
    await season.must("remove-viewer", viewer=(await season.viewers())[0]["id"])
    await season.must("say", by=0, channel="confessional-0", text="Too late")
    assert "Too late" not in await page.fresh()


async def test_a_host_reads_the_lounge_only_by_giving_up_playing(season):
    await season.must("say", by=await season.viewer(), channel="lounge", text="Rude")
    await season.must("enter-lounge")
    await season.must("delete-message", message=(await season.messages("host"))[0]["id"])
    await season.must("say", channel="announcements", text="Still hosting")
    refused(await sit(season.host, await with_guest_seats(season)), 403)
    refused(await season.send("claim", token=await season.token("replace", player=1)), 403)


async def test_a_host_who_is_playing_cannot_get_in(season):
    await season.host_plays(1)
    refused(await season.send("enter-lounge"), 403)
    refused(await season.send("become-viewer", token=await season.token()), 403)
    assert (await season.send("admit-viewer", player=1)).is_client_error
    await season.eliminate(1)
    await season.must("enter-lounge")
    refused(await season.send("take-back", reason="Now that I know"), 409)


async def test_a_dropped_co_host_loses_the_lounge_and_their_links(server, season):
    co = await server.person("Co")
    await season.must("become-co-host", by=co, token=await season.token("invite-co-host"))
    await season.must("enter-lounge", by=co)
    token = await season.token(by=co)
    await season.must("drop-co-host", person=co.id)
    assert not (await season.read(co))["is_viewer"]
    refused(await season.send("become-viewer", by=co, token=token), 404)


async def test_no_correction_brings_back_a_player_who_was_admitted(season):
    await season.must("record-main-match", game="Quiz", tokens=[0], candidates=[2], eliminated=[4])
    await season.must("admit-viewer", player=4)
    await season.must("remove-viewer", viewer="player-4")
    refused(await season.send("take-back", reason="Oops"), 409)
    refused(await season.send("amend", tokens=[0], candidates=[2]), 409)
    await season.must("amend", tokens=[1], candidates=[2], eliminated=[4])


async def test_an_admitted_player_writes_to_nobody_who_could_yet_play(season):
    await season.host_plays(1)
    allies = await group(season, by=4, players=[0])
    await season.must("set-portrait", by=4, picture=await uploaded(season.people[4]))
    await season.eliminate(3, 4)
    await season.must("admit-viewer", player=4)

    async def open_to_them():
        channels = ("cast", allies, "private-1-4", "private-3-4", "confessional-4", "lounge")
        return [each for each in channels if (await season.send("say", by=4, channel=each, text="Psst")).is_success]

    assert await open_to_them() == ["confessional-4", "lounge"]
    refused(await season.send("make-group", by=4, name="P0 lies", players=[3]), 403)
    refused(await season.send("clear-portrait", by=4, player=4), 403)
    await season.must("admit-viewer", player=3)
    assert await open_to_them() == ["private-3-4", "confessional-4", "lounge"]
    assert await season.texts("host") == []


async def test_a_champion_opens_the_talk_to_viewers_and_the_confessionals_to_nobody(season):
    vi, room = await season.viewer(), await season.start("house-game")
    await season.must("call-off", code=room.code)
    await season.must("say", by=1, channel="confessional-1", text="Secret")
    await season.must("say", by=vi, channel="lounge", text="Gasp")
    for place in (1, 2, 3, 4):
        await season.must("remove", player=place, reason="Busy", quit=True)
    ok(await vi.api("POST", f"/rooms/{room.code}/commands", {"type": "say", "text": "Bravo"}))
    assert (await season.texts(0), await season.texts("public")) == ([], [])
    await season.must("admit-viewer", player=0)
    assert await season.texts(0) == ["Secret", "Gasp"]
    refused(await season.send("take-back", reason="Oops"), 409)


async def with_guest_seats(season):
    seen = await season.must("open-match", game="among-ox", guests=2)
    return Room(seen["code"], seen["matches"][0]["watch_code"], season.host, season.people)


async def sit(person, room):
    return await person.api("POST", f"/rooms/{room.code}/seats", {})


async def in_room(person, room, type, **fields):
    return await person.api("POST", f"/rooms/{room.code}/commands", {"type": type, **fields})


async def test_an_admitted_player_cannot_signal_by_deleting_what_they_wrote_before(season):
    room = await with_guest_seats(season)
    ok(await in_room(season.people[4], room, "say", text="At the table"))
    (at_the_table,) = ok(await season.people[4].api("GET", f"/rooms/{room.code}/messages"))
    await season.must("call-off", code=room.code)
    for channel in ("cast", "private-0-4", await group(season, by=4, players=[0]), "confessional-4"):
        await season.must("say", by=4, channel=channel, text=channel.partition("-")[0])
    await season.eliminate(4)
    await season.must("admit-viewer", player=4)
    await season.must("say", by=4, channel="lounge", text="Gasp")

    async def delete_all():
        for said in await season.messages(4):
            await season.send("delete-message", by=4, message=said["id"])
        return await in_room(season.people[4], room, "delete-message", message=at_the_table["id"])

    refused(await delete_all(), 403)
    assert [*filter(None, await season.texts(4))] == ["cast", "private", "group"]
    for place in (1, 2, 3):
        await season.must("remove", player=place, reason="Busy", quit=True)
    ok(await delete_all())
    assert not any(await season.texts(4))


async def test_a_viewer_has_no_seat_voice_or_dealers_view_in_a_match(server, season):
    room, guest, commentator = await with_guest_seats(season), await server.person("Gus"), await server.person("Com")

    async def link(type, **fields):
        return ok(await in_room(season.host, room, type, **fields))["link"].rpartition("/")[2]

    ok(await sit(guest, room))
    ok(await in_room(season.host, room, "deal", on=True))
    ok(await in_room(commentator, room, "commentate", token=await link("invite-commentator")))
    for person in (guest, commentator):
        await season.let_in(person)
        refused(await sit(person, room), 403)
        refused(await in_room(person, room, "commentate", token=await link("invite-commentator")), 403)
        for fields in ({}, {"channel": "table"}, {"channel": "spectators"}, {"to": 0}):
            refused(await in_room(person, room, "say", text="Psst", **fields), 403)
    assert (await guest.table(room))["seat"] is None
    assert (await server.inside(room)).state.hosting.dealers == (season.host.id,)


async def test_a_substitute_who_becomes_a_viewer_loses_the_seat_for_good(server, season):
    room, sub = await season.start("among-ox"), await server.person("Sub")
    ok(await in_room(season.people[0], room, "leave"))

    async def substitute():
        link = ok(await in_room(season.host, room, "offer-seat", seat=0))["link"]
        return await in_room(sub, room, "substitute", token=link.rpartition("/")[2])

    ok(await substitute())
    await season.let_in(sub)
    assert (await sub.table(room))["seat"] is None
    refused(await in_room(sub, room, "reclaim"), 403)
    refused(await substitute(), 403)


@pytest.mark.parametrize("joins_first", [False, True])
@pytest.mark.parametrize("viewer_is_kept", [False, True])
async def test_a_seat_under_a_joined_identity_is_lost_too(server, season, joins_first, viewer_is_kept):
    room, guest, vi = await with_guest_seats(season), await server.person("Gus"), await server.person("Vi")
    ok(await sit(guest, room))
    steps = [lambda: join(guest, vi) if viewer_is_kept else join(vi, guest), lambda: season.let_in(vi)]
    for step in steps if joins_first else steps[::-1]:
        await step()
    for device in (guest, vi):
        assert (await device.table(room))["seat"] is None
        refused(await sit(device, room), 403)
        assert (await season.read(device))["is_viewer"]


async def test_a_player_and_a_viewer_cannot_join_identities(server, season):
    vi, player = await season.viewer(), season.people[0]
    for guest, kept in ((vi, player), (player, vi)):
        answer = await guest.post(await link_of(kept), choice="join", guest=guest.id, is_own="true")
        assert answer.status_code == 409
    phone = await server.person("Phone")
    await join(phone, player)
    refused(await season.send("become-viewer", by=phone, token=await season.token()), 403)


async def test_a_joining_that_slips_past_the_check_costs_the_place(stored):
    season = await LoungeSeason.found(stored)
    vi, directory = await season.viewer(), stored.site.directory
    await directory.join(*[await directory.with_session(person.token) for person in (season.people[0], vi)])
    await stored.restart()
    assert [(await season.read(by))["player"] for by in (0, vi)] == [None, None]
    refused(await season.send("claim", by=0, token=await season.token("replace", player=0)), 403)


async def test_an_erased_viewer_leaves_nothing_and_an_operators_renaming_is_not_announced(stored):
    season = await LoungeSeason.found(stored)
    vi, other = await season.viewer("Violetta"), await season.viewer("Wu")
    await season.must("say", by=vi, channel="lounge", text="Remember me")
    await stored.site.seasons.send(season.id, SERVER, moderation.Rename(person=vi.id, name="Guest 7"))
    assert [said["author"] for said in await season.messages(other)] == ["Guest 7"]
    assert "Guest 7" not in (await season.people[0].get(f"/s/{season.id}")).text
    assert "Spring" in words(await vi.get("/"))
    await vi.post("/me/delete", id=vi.id)
    await stored.restart()
    assert (await season.texts(other), [each["name"] for each in await season.viewers()]) == ([], ["Wu"])
    stored_text = str(await everything_stored(stored))
    assert [each for each in ("Violetta", "Guest 7", "Remember me") if each in stored_text] == []


@pytest.mark.one_node
async def test_a_line_is_drawn_once_for_all_the_viewers(season, monkeypatch):
    pages = [await talk_page(season, await season.viewer(f"V{number}")) for number in range(3)]
    views = count_calls(monkeypatch, TalkViews, "of")
    await season.must("say", by=0, channel="confessional-0", text="Hello")
    assert views.call_count == 1
    assert ["Hello" in await page.fresh() for page in pages] == [True] * 3


async def test_a_viewer_follows_all_the_confessionals_as_one_conversation(season):
    await season.eliminate(4)
    viewers = [await season.viewer(), await season.let_in(4)]
    for by, channel in ((0, "confessional-0"), (0, "cast"), ("host", "confessional-1"), (1, "confessional-1")):
        await season.must("say", by=by, channel=channel, text="Hello")
    for viewer in viewers:
        lines = ok(await viewer.api("GET", f"{season.path}/messages?channel=confessionals"))
        assert [line["channel"] for line in lines] == ["confessional-0", "confessional-1", "confessional-1"]
        await season.must("mark-read", by=viewer, channel="confessionals", up_to=lines[0]["id"])
        listed = await conversations(season, viewer)
        assert [*listed][:2] == ["confessionals", "lounge"]
        assert (listed["confessionals"]["unread"], listed["confessional-1"]["unread"]) == (2, 0)
        refused(await season.send("say", by=viewer, channel="confessionals", text="Hi"), 403)
        refused(await season.send("pin-message", by=viewer, message=lines[0]["id"]), 404)
    assert ok(await season.people[2].api("GET", f"{season.path}/messages?channel=confessionals")) == []
