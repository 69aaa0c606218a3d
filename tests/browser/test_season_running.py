"""A host founds a season that runs itself, and plays in it, on a phone with a slow link."""

import pytest

from tests.support.pages import location
from tests.support.self_running import SelfRunning


@pytest.mark.thorough
async def test_a_host_begins_a_season_for_tonight_and_is_taken_from_match_to_match(live, device):
    hana = await live.person("Hana")
    phone = await device("/seasons/new", hana)
    await phone.fill("#title", "Spring")
    await phone.press_once("label", "Tonight")
    await phone.press("button", "Create the season")
    invite = "/s/" + (await phone.value("#invite-link")).partition("/s/")[2]
    season = SelfRunning(live, hana, invite.split("/")[2])
    season.people = [hana, *[await live.person(name) for name in ("Ada", "Bo", "Cy")]]
    for person in season.people[1:]:
        location(await person.post(invite))

    await phone.press("#tab-host")
    await phone.press_once("#task-format > summary")
    await phone.press_once("summary", "Choose the games")
    await phone.press_once("#set-games label", "Ring Doctors")
    await phone.press("button", "Save them")
    await season.until(lambda seen: "ring-doctors" not in seen["format"]["duels"])
    await phone.press("#tab-now")
    await phone.press("button", "Begin")
    await phone.press("button", "I am ready")
    await phone.sees("#scheduled-start [role=timer]", ":")

    await season.must("record-main-match", game="Quiz", tokens=[1], candidates=[0])
    await phone.sees("#sequel [role=timer]", ":")
    await phone.press("a", "Pick your opponent")
    await phone.sees("#next [role=timer]", ":")
    await phone.press_once(".face-choices label", "Bo")
    await phone.press("#next button", "Pick")
    await phone.press("button", "I am ready")
    await season.ready(room := await season.lobby(), but=[0])
    await phone.sees('[data-status="playing"] .prompt')
    assert room.people == [hana, season.people[2]]
