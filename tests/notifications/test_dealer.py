"""What a House Game's dealer says or hands out calls those whom it is for, and nobody else."""

import pytest

from tests.games.house_game.tables import deal, dealt
from tests.notifications.test_calls import A_MOMENT
from tests.support.clients import ok
from tests.support.push import all_sent

PRIVATE, ANNOUNCED = ["You have a private message"], ["The dealer has made an announcement"]


@pytest.mark.parametrize(
    ("action", "titles"),
    [
        ({"type": "tell", "seat": 1, "text": "Spy"}, [[], [], PRIVATE, []]),
        ({"type": "deal", "items": ["Spy"], "seats": [2]}, [[], [], [], PRIVATE]),
        ({"type": "announce", "text": "Spy"}, [[], ANNOUNCED, ANNOUNCED, ANNOUNCED]),
        ({"type": "give-items", "items": [{"item": "Spy"}], "seats": [0]}, [[], PRIVATE, [], []]),
        ({"type": "award", "seat": 1, "points": 1}, [[], [], [], []]),
    ],
)
async def test_who_is_called_and_that_they_are_told_none_of_it(pushing, push_service, action, titles):
    room = await dealt(pushing)
    phones = [await push_service.phone(person) for person in (room.host, *room.people)]
    await deal(room, **action)
    await all_sent(pushing, A_MOMENT)
    assert [phone.titles for phone in phones] == titles
    assert "Spy" not in str([phone.shown for phone in phones])


async def test_an_item_that_a_player_passes_on_calls_its_receiver_and_the_dealer(pushing, push_service):
    room = await dealt(pushing)
    await deal(room, "give-items", items=[{"item": "Spy"}], seats=[0])
    await deal(room, "allow-items", give=True)
    phones = [await push_service.phone(person) for person in (room.host, *room.people)]
    ok(await room.people[0].act(room, {"type": "give-item", "item": "Spy", "to": 2}))
    await all_sent(pushing, A_MOMENT)
    assert [phone.titles for phone in phones] == [["A player has sent you a move"], [], [], PRIVATE]
