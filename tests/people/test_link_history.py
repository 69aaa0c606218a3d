"""What opening a private link leaves in a browser's history signs nobody in once it has been used."""

import pytest

from app.tokens import new_token, token_hash
from tests.people.browsers import Browser, link_of, newcomer
from tests.support.pages import location


@pytest.fixture
async def link(server):
    return await link_of(await server.person("Ada"))


async def test_after_signing_out_the_history_is_worthless_and_the_link_still_works(server, link):
    phone = await newcomer(server)
    history = [await phone.arrives_at(link) for _ in range(2)]
    location(await phone.press(history[1], "Sign in"))
    history.append(await phone.arrives_at(link))
    assert await phone.name_shown() == "Ada"
    location(await phone.post("/me/sign-out", device=token_hash(phone.token)))

    assert link not in history
    for address in history[:2]:
        assert [(await phone.get(address)).status_code, (await phone.post(address)).status_code] == [404, 404]
    assert (history[2], await phone.name_shown()) == ("/", "You")
    location(await phone.press(link, "Sign in"))
    assert await phone.name_shown() == "Ada"


async def test_cancelling_spends_the_page_too(server, link):
    friend = Browser(server, await server.person("Bo"))
    address = await friend.arrives_at(link)
    location(await friend.press(address, "Cancel"))
    assert (await friend.get(address)).status_code == 404


async def test_a_chat_app_can_hand_the_page_to_the_phones_own_browser(server, link):
    address, phone = await (await newcomer(server)).arrives_at(link), await newcomer(server)
    location(await phone.press(address, "Sign in"))
    assert await phone.name_shown() == "Ada"


@pytest.mark.parametrize("was", [None, "Bo"])
async def test_a_second_tap_whose_first_answer_was_dropped_still_signs_in(server, link, was):
    phone = Browser(server, await server.person(was)) if was else await newcomer(server)
    address, page, cookies = await phone.arrives_at(link), new_token(), dict(phone.cookies)
    for _ in range(2):
        phone.cookies = dict(cookies)
        location(await phone.post(address, repeat=page))
    assert await phone.name_shown() == "Ada"


async def test_revoking_the_link_ends_a_page_that_is_open(server):
    ada, phone = await server.person("Ada"), await newcomer(server)
    address = await phone.arrives_at(await link_of(ada))
    location(await ada.post("/me/revoke"))
    assert (await phone.post(address)).status_code == 404
