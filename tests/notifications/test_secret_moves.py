"""Who is called when a dealer offers a secret move, and when it is used."""

from tests.games.house_game.tables import deal, dealt
from tests.notifications.test_calls import A_MOMENT
from tests.support.clients import ok
from tests.support.push import all_sent


async def test_an_offer_calls_its_player_and_its_use_the_dealer_and_neither_says_what_it_is(pushing, push_service):
    room = await dealt(pushing)
    phones = [await push_service.phone(person) for person in (*room.people, room.host)]
    await deal(room, "offer", seats=[1], name="Poison")
    await all_sent(pushing, A_MOMENT)
    assert [len(phone.shown) for phone in phones] == [0, 1, 0, 0]
    ok(await room.people[1].act(room, {"type": "use", "offer": "Poison"}))
    await all_sent(pushing, A_MOMENT)
    assert [len(phone.shown) for phone in phones] == [0, 1, 0, 1]
    assert not any(secret in str(phone.shown) for phone in phones for secret in ("Poison", "Bo "))
