"""`secret_garnets`, and what the forms promise of each secret."""

import pytest

from engines.core.view import DEALER, PUBLIC
from tests.engines.among_ox.polus import Polus
from tests.games.among_ox.party import DRAW, match, start
from tests.games.among_ox.test_dealer import dealt
from tests.support.clients import ok
from tests.support.pages import location, texts
from tests.support.seasons import Season

TRUE = (15, 7, 6, 6)


def finished(**options):
    polus = Polus(2, tasks=3, **options).send("give", by=1, to=0, garnets=4)
    return polus.play("HUG0 HUG0 HUG0", "HUG0 HUG0 HUG0").match


@pytest.mark.parametrize(
    ("options", "viewer", "garnets"),
    [
        ({}, PUBLIC, TRUE),
        ({"secret_garnets": True}, PUBLIC, (None,) * 4),
        ({"secret_garnets": True}, 1, (None, 7, None, None)),
        ({"secret_garnets": True}, DEALER, TRUE),
        ({"secret_garnets": True, "reveal": True}, PUBLIC, TRUE),
    ],
)
def test_the_garnets_in_a_viewers_result(options, viewer, garnets):
    assert finished(**options).view(viewer).outcome.garnets == garnets


@pytest.mark.parametrize("form", ["/new/among-ox", "/practice/among-ox"])
async def test_a_room_made_on_the_pages_keeps_garnets_secret(server, form):
    ada = await server.person("Ada")
    code = location(await ada.post(form)).removeprefix("/r/")
    assert ok(await ada.api("GET", f"/rooms/{code}"))["options"]["secret_garnets"] is True


async def test_a_room_made_by_the_api_keeps_garnets_secret_unless_asked_not_to(server):
    rooms = await match(server), await match(server, secret_garnets=False)
    assert [(await room.host.table(room))["options"]["secret_garnets"] for room in rooms] == [True, False]


async def test_a_seasons_match_keeps_garnets_secret(server):
    room = await (await Season.found(server)).open("among-ox")
    assert (await room.host.table(room))["options"]["secret_garnets"] is True


async def promises(room):
    """What the mover's page says under the gift form, and under their hand."""
    mover = room.people[(await room.host.table(room))["awaited"][0]]
    ok(await mover.act(room, DRAW))
    page = await mover.get(f"/r/{room.code}")
    return {form: texts(page, f"#{form}-secrecy")[0] for form in ("gift", "hand")}


@pytest.mark.parametrize(
    ("options", "form", "said"),
    [
        (
            {"secret_garnets": False},
            "gift",
            "at once. Nobody else is told, but the result will show everyone's garnets",
        ),
        ({}, "gift", "at once. Nobody else is told, even by the result."),
        ({"secret_garnets": True, "reveal": True}, "gift", "at once. Everyone sees it when the match ends."),
        ({"secret_garnets": False}, "hand", "mulligans and LAZE. The final scores and garnets may give"),
        ({"secret_garnets": True}, "hand", "LAZE. The final scores may give a LAZE away."),
        ({"reveal": True}, "hand", "Everyone can see it all when the match ends."),
        ({"announce": True}, "hand", "A task that fails is announced."),
    ],
)
async def test_a_form_says_what_the_rules_will_show(server, options, form, said):
    assert said in (await promises(await match(server, **options)))[form]


@pytest.mark.parametrize("form", ["gift", "hand"])
async def test_a_form_names_the_dealer_and_commentators(server, form):
    room, _, _ = await dealt(server)
    await start(room)
    assert "the dealer (Hal) and any commentators (Co)." in (await promises(room))[form]


async def test_in_a_season_the_gift_form_warns_of_the_ledger(server):
    season = await Season.found(server)
    room = await season.open("among-ox")
    await start(room)
    assert "the season's ledger will show" in (await promises(room))["gift"]
