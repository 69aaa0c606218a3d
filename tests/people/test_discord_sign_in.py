import asyncio

import pytest
from pydantic import ValidationError

from app.people.discord_accounts import DiscordAccount
from app.settings import Settings
from tests.moderation.operators import Operator
from tests.people.browsers import Browser, join, newcomer
from tests.security.scene import everything_stored
from tests.support.pages import location, words


async def way_back(browser, start="/sign-in/discord", consents=True):
    """The path that Discord sends the browser back to."""
    yes, no = browser.server.discord.answers(location(await browser.get(start)))
    return (yes if consents else no).removeprefix(browser.server.url)


async def through_discord(browser, *arguments, **more):
    return await browser.get(await way_back(browser, *arguments, **more))


async def discord_ids(*people):
    return await people[0].server.site.discord_accounts.discord_ids(person.id for person in people)


@pytest.fixture
async def ada(with_discord):
    """She has linked the account that is logged in to Discord."""
    ada = Browser(with_discord, await with_discord.person("Ada"))
    assert location(await through_discord(ada, "/me/discord")) == "/me"
    return ada


async def test_a_linked_account_signs_a_new_browser_in(ada):
    phone = await newcomer(ada.server, next="/s/spring")
    assert (location(await through_discord(phone)), await phone.name_shown()) == ("/s/spring", "Ada")


async def test_a_banned_persons_account_signs_nobody_in(ada):
    await (await Operator.of(ada.server)).does("ban", person=ada.id)
    assert "banned" in words(await through_discord(await newcomer(ada.server)), 403)


async def test_an_unlinked_account_signs_nobody_in(ada):
    location(await ada.press("/me", "Yes, unlink"))
    assert "Nobody here has linked" in words(await through_discord(await newcomer(ada.server)), 404)


async def test_nobody_can_unlink_anothers_account(ada):
    id = ada.server.discord.user["id"]
    await (await ada.server.person("Bo")).post("/me/discord/unlink", id=id)
    assert await discord_ids(ada) == {ada.id: id}


async def test_signing_in_never_links(with_discord):
    guest = Browser(with_discord, await with_discord.person("Guest"))
    assert ((await through_discord(guest)).status_code, await discord_ids(guest)) == (404, {})


@pytest.mark.parametrize("start", ["/sign-in/discord", "/me/discord"])
async def test_a_return_that_another_browser_began_does_nothing(with_discord, start):
    sender, victim = [Browser(with_discord, await with_discord.person(name)) for name in ("Bo", "Cy")]
    path, before = await way_back(sender, start), await everything_stored(with_discord)
    assert "another browser" in words(await victim.get(path), 403)
    assert await everything_stored(with_discord) == before


async def test_a_used_return_signs_no_other_browser_in(ada):
    phone, other = await newcomer(ada.server), await newcomer(ada.server)
    await phone.get(path := await way_back(phone))
    await other.get(path)
    assert await other.name_shown() == "You"


async def test_a_return_loaded_twice_at_once_signs_in_once(ada):
    phone = await newcomer(ada.server)
    path = await way_back(phone)
    assert [*map(location, await asyncio.gather(phone.get(path), phone.get(path)))] == ["/", "/"]
    assert (await ada.get("/me")).text.count("Yes, sign out") == 2


async def test_saying_no_to_discord_changes_nothing(ada):
    assert "nothing has changed" in words(await through_discord(await newcomer(ada.server), consents=False), 403)


@pytest.mark.parametrize("start", ["/sign-in/discord", "/me/discord"])
async def test_a_guest_with_anothers_account_is_asked_whether_to_join(ada, start):
    guest = Browser(ada.server, await ada.server.person("Guest"))
    assert "Are these both you?" in words(await guest.get(location(await through_discord(guest, start))))


async def test_a_second_account_is_refused(ada):
    ada.server.discord.log_in()
    assert "Unlink it first" in words(await through_discord(ada, "/me/discord"), 409)


@pytest.mark.parametrize(
    ("fault", "status", "told"),
    [
        ({"is_down": True}, 503, "did not answer"),
        ({"secret": "changed"}, 503, "Tell whoever runs the server"),
        ({"codes": {}}, 403, "no longer accepts"),
    ],
)
async def test_a_fault_at_discord_is_explained(ada, fault, status, told):
    phone = await newcomer(ada.server)
    path = await way_back(phone)
    vars(ada.server.discord).update(fault)
    assert told in words(await phone.get(path), status)


async def test_discords_tokens_are_not_stored(ada):
    stored = str(await everything_stored(ada.server))
    assert {header.removeprefix("Bearer ") in stored for header in ada.server.discord.tokens} == {False}


async def test_every_id_of_a_person_maps_to_the_account_linked_last(servers):
    ada, guest, bo = [await servers.person(name) for name in ("Ada", "Guest", "Bo")]
    for person, id in ((ada, "1"), (guest, "2")):
        await servers.site.discord_accounts.link(
            await servers.site.directory.with_id(person.id), DiscordAccount(id, "")
        )
    await join(guest, ada)
    assert await discord_ids(ada, guest, bo) == {ada.id: "2", guest.id: "2"}


async def test_a_server_without_discord_does_not_offer_it(server):
    ada = await server.person("Ada")
    assert [path for path in ("/me", "/sign-in") if "/discord" in (await ada.get(path)).text] == []


def test_half_of_the_settings_is_refused():
    with pytest.raises(ValidationError, match="or neither"):
        Settings(discord_client_id="1")
