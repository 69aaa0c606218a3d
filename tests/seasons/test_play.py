import asyncio

from tests.games.among_ox.party import take_turn
from tests.support.clients import names, ok, refused
from tests.support.pages import location
from tests.support.seasons import Season, play_out


async def test_a_main_match_holds_garnets_shows_nothing_and_then_posts_itself(server):
    season = await Season.found(server)
    ada = season.people[0]
    purse = await season.page(ada)
    await purse.must("give", to=1, garnets=1)
    room = await season.start("among-ox")
    assert (await ada.table(room))["options"]["garnets"] == [5, 7, 6, 6]
    assert "Give them there" in await purse.refused("give", to=1, garnets=1)
    await season.desk.must("adjust", player=0, garnets=-20, reason="Late")
    assert "Call it off" in await season.desk.refused("record-main-match", step=1, game="Quiz")

    async def everything():
        exports = [await ada.get(f"{season.path}/export/{name}") for name in ("ledger.csv", "results.csv")]
        return [await season.text(season.host), await season.export(), *(answer.text for answer in exports)]

    before = await everything()
    await purse.sync()
    ok(await ada.act(room, {"type": "give", "to": 2, "garnets": 4}))
    await take_turn(season.people[(await ada.table(room))["awaited"][0]], room)
    assert await everything() == before
    assert await purse.fresh() == await season.desk.fresh() == ""

    outcome = await play_out(room, season.people)
    await purse.see("Episode 1 pick")
    prizes = [5 * (seat in outcome["winners"]) for seat in range(4)]
    assert await season.purses() == [0, 7 + prizes[1], 10 + prizes[2], 6 + prizes[3]]
    (result,) = (await season.export())["results"]
    assert result["winners"] == [season.people[seat].name for seat in outcome["winners"]]
    assert result["candidate"] == season.people[outcome["candidate"]].name
    assert (await server.public.get(result["replay"].removeprefix(server.url))).status_code == 200


async def test_guests_sit_in_their_own_seats_and_their_prizes_are_noted(server):
    season = await Season.found(server, ("Ada", "Bo", "Cy"))
    assert "1 to 9 guests" in await season.desk.refused("open-match", step=0, game="among-ox", guests=0)
    room = await season.open("among-ox", guests=9)
    guests = [await server.person(f"Guest {number}") for number in range(9)]
    for guest in guests:
        ok(await guest.api("POST", f"/rooms/{room.code}/seats", {}))
    await (await season.host.page(room)).must("configure", **{"options.tasks": "3"})
    ok(await season.host.api("POST", f"/rooms/{room.code}/start"))
    winners = (await play_out(room, season.people + guests))["winners"]
    await season.desk.see("is the Elimination Candidate")
    (result,) = (await season.export())["results"]
    assert result["guest_prizes"] == [guests[seat - 3].name for seat in winners if seat >= 3]
    assert ("prize is due to Guest" in await season.text(season.host)) == (max(winners) >= 3)
    assert await season.purses() == [6 + 5 * (seat in winners) for seat in range(3)]


async def test_the_season_fixes_its_players_seats_guests_and_garnets(server):
    season = await Season.found(server)
    room = await season.open("among-ox", guests=1, bot="casual", clock="259200")
    host, ada = await season.host.page(room), await season.people[0].page(room)
    await host.must("remove", seat=4)
    for page, command, fields in [(host, "remove", {"seat": 0}), (ada, "stand", {}), (ada, "sit", {"seat": 4})]:
        assert "belongs to a player of the season" in await page.refused(command, **fields)
    for change in ({"seats": 6}, {"options": {"garnets": [9] * 5}}, {"options": {"guests": [0]}}):
        assert "The season sets" in await host.refused("configure", **change)
    table = await season.host.table(room)
    assert (names(table), table["options"]["turn_seconds"]) == (["Ada", "Bo", "Cy", "Di", None], 3 * 24 * 3600)


async def test_a_match_that_is_called_off_or_ended_posts_nothing_and_is_played_again(server):
    season = await Season.found(server)
    first = await season.open("among-ox")
    location(await season.host.post(f"{season.path}/match/call-off", match=first.watch_code))
    await season.desk.see("was called off, and will be played again")
    assert "called off" in refused(await season.host.api("POST", f"/rooms/{first.code}/start"), 409)
    second = await season.start("among-ox")
    location(await season.host.post(f"{season.path}/match/call-off", match=first.watch_code))
    ok(await season.people[0].act(second, {"type": "give", "to": 1, "garnets": 6}))
    await (await season.host.page(second)).must("end")
    await season.desk.see("was abandoned, and will be played again")
    assert (await season.purses(), (await season.export())["results"]) == ([6] * 4, [])
    third = await season.open("among-ox")
    assert (await season.host.table(third))["options"]["garnets"] == [6] * 4


async def test_a_match_that_is_called_off_during_play_is_listed_so_with_its_replay(server):
    season = await Season.found(server)
    room = await season.start("among-ox")
    location(await season.host.post(f"{season.path}/match/call-off", match=room.watch_code))
    await season.desk.see("Did not count: called off.")
    assert f'href="/replay/{room.watch_code}"' in season.desk.html


async def test_a_death_match_starts_when_both_are_ready_and_no_player_becomes_its_host(server):
    season = await Season.found(server)
    await season.to_death_match()
    assert "not one of the choices" in await season.desk.refused(
        "open-match", step=await season.step(), game="among-ox"
    )
    room = await season.open("ring-doctors")
    _, _, cy, di = season.people
    pages = [await person.page(room) for person in (cy, di)]
    for page in pages:
        await page.must("ready")
    table = await di.table(room)
    assert (table["status"], names(table)) == ("playing", ["Di", "Cy"])
    await server.gone(room, season.host)
    assert "Only the host" in await pages[0].refused("end")
    await cy.resign(room)
    await season.desk.see("Di wins, and Cy is eliminated")
    assert await season.purses() == [6, 6, 0, 8]
    assert (await di.post(f"/r/{room.code}/rematch")).status_code == 403


async def test_a_result_by_hand_counts_once_and_is_corrected_by_a_new_entry(server):
    season = await Season.found(server)
    form = {"step": "0", "game": "Quiz", "fate.p0": "1", "fate.p1": "", "fate.p3": "candidate", "change.p0": "4"}
    assert "only 6 garnets" in await season.desk.refused("record-main-match", **form, **{"change.p1": "-7"})
    tabs = (season.desk, await season.page(season.host))
    answers = await asyncio.gather(*(tab.do("record-main-match", **form, **{"change.p1": ""}) for tab in tabs))
    assert sorted("moved on" in answer.get("refusal", "") for answer in answers) == [False, True]
    assert await season.purses() == [10, 6, 6, 6]
    assert "without a Token" in await season.desk.refused("pick", opponent=0)
    await season.advance("take-back", reason="It was Bo")
    export = await season.export()
    assert export["results"] == []
    assert [(line["change"], line["reason"]) for line in export["ledger"][4:]] == [
        (4, "Episode 1 Main Match"),
        (-4, "Correction of Episode 1 Main Match: It was Bo"),
    ]


async def test_an_old_form_cannot_take_back_the_result_that_corrected_its_own(server):
    season = await Season.found(server)
    await season.advance("record-main-match", game="Wrong", tokens=[0], candidates=[3])
    old = await season.step()
    await season.advance("take-back", reason="A slip")
    await season.advance("record-main-match", game="Right", tokens=[1], candidates=[2])
    assert "has moved on" in await season.desk.refused("take-back", step=old, reason="A slip")


async def test_a_season_gets_the_true_garnets_of_a_match_that_keeps_them_secret(server):
    season = await Season.found(server)
    room = await season.open("among-ox")
    await (await season.host.page(room)).must("configure", options={"tasks": 3, "secret_garnets": True})
    ok(await season.host.api("POST", f"/rooms/{room.code}/start"))
    ok(await season.people[0].act(room, {"type": "give", "to": 1, "garnets": 4}))
    winners = (await play_out(room, season.people))["winners"]
    await season.desk.see("is the Elimination Candidate")
    assert await season.purses() == [had + 5 * (seat in winners) for seat, had in enumerate([2, 10, 6, 6])]
