import json

import pytest

from tests.people.browsers import Browser, newcomer
from tests.support.authenticator import Authenticator
from tests.support.clients import refused
from tests.support.pages import location, words


@pytest.fixture
async def ada(server):
    ada = await server.person("Ada")
    ada.passkey = await Authenticator().add(ada)
    return ada


async def test_a_passkey_signs_a_new_browser_in_after_a_restart(servers):
    passkey = await Authenticator().add(await servers.person("Ada"))
    await servers.restart()
    phone = await newcomer(servers, next="/s/spring")
    assert (location(await passkey.sign_in(phone)), await phone.name_shown()) == ("/s/spring", "Ada")


async def test_a_removed_passkey_signs_nobody_in(server, ada):
    location(await ada.post("/me/passkeys/remove", id=ada.passkey.id))
    assert "may have been removed" in words(await ada.passkey.sign_in(await newcomer(server)), 404)


async def test_nobody_can_remove_anothers_passkey(server, ada):
    await (await server.person("Bo")).post("/me/passkeys/remove", id=ada.passkey.id)
    assert location(await ada.passkey.sign_in(await newcomer(server))) == "/"


async def test_an_answer_signed_by_another_key_is_refused(server, ada):
    ada.passkey.key = Authenticator().key
    assert "could not be verified" in words(await ada.passkey.sign_in(await newcomer(server)), 422)


async def test_an_answer_made_for_another_site_is_refused(server, ada):
    phone = await newcomer(server)
    answer = await ada.passkey.get(phone, origin="https://elsewhere.invalid")
    assert "could not be verified" in words(await phone.post("/sign-in/passkey", credential=answer), 422)


async def test_an_answer_is_worthless_in_another_browser(server, ada):
    answer = await ada.passkey.get(await newcomer(server))
    assert "another browser" in words(await (await newcomer(server)).post("/sign-in/passkey", credential=answer), 403)


async def test_an_answer_works_once(server, ada):
    guest = Browser(server, await server.person("Guest"))
    answer = await ada.passkey.get(guest)
    await guest.press(location(await guest.post("/sign-in/passkey", credential=answer)), "without joining")
    await guest.press("/me", "Go back to")
    assert (await guest.post("/sign-in/passkey", credential=answer)).status_code == 403


async def test_the_choice_cannot_be_made_again_by_whoever_has_the_browser_next(server, ada):
    guest = Browser(server, await server.person("Guest"))
    await guest.press(location(await ada.passkey.sign_in(guest)), "without joining")
    await guest.press("/me", "Go back to")
    assert "lapsed" in words(await guest.post("/sign-in/choice", choice="join", guest=guest.id, other=ada.id), 409)


async def test_a_cancelled_sign_in_cannot_be_finished_by_whoever_has_the_browser_next(server, ada):
    guest = Browser(server, await server.person("Guest"))
    await guest.press(location(await ada.passkey.sign_in(guest)), "Cancel")
    assert "lapsed" in words(await guest.post("/sign-in/choice", choice="join", guest=guest.id, other=ada.id), 409)


async def test_a_newcomers_second_tap_gets_the_same_session(server, ada):
    phone = await newcomer(server)
    form, twin = {"credential": await ada.passkey.get(phone), "repeat": "a" * 48}, Browser(server)
    twin.cookies = dict(phone.cookies)
    assert [location(await each.post("/sign-in/passkey", **form)) for each in (phone, twin)] == ["/", "/"]
    assert phone.token == twin.token


async def test_a_guest_is_asked_before_being_joined(server, ada):
    room = await server.match(names=["Guest", "Bo"])
    guest = Browser(server, room.host)
    choice = location(await ada.passkey.sign_in(guest))
    assert (await ada.table(room))["seat"] is None
    await guest.press(choice, "Join them")
    assert (await ada.table(room))["seat"] == 0


async def test_a_passkey_cannot_be_added_to_a_second_identity(server, ada):
    bo = await server.person("Bo")
    assert "someone else" in words(await bo.post("/me/passkeys", credential=await ada.passkey.create(bo)), 409)


async def test_the_number_of_passkeys_is_limited(server, ada, monkeypatch):
    monkeypatch.setattr("app.people.passkeys.MOST_PASSKEYS", 1)
    headers = ada.cookie | {"Accept": "application/json"}
    assert "Remove one" in refused(await server.http.get(f"{server.url}/me/passkeys/options", headers=headers), 409)


@pytest.mark.parametrize("junk", ["", "[]", "[" * 5000, '{"id": 1}', '{"id": "\\u0000"}', '{"id": "\\ud800"}'])
@pytest.mark.parametrize("path", ["/me/passkeys", "/sign-in/passkey"])
async def test_junk_is_refused(ada, path, junk):
    assert "could not be verified" in words(await ada.post(path, credential=junk), 422)


@pytest.mark.parametrize("field", ["clientDataJSON", "attestationObject"])
async def test_a_spoiled_passkey_is_refused(ada, field):
    answer = json.loads(await Authenticator().create(ada))
    answer["response"][field] = answer["response"][field][:40]
    assert "could not be verified" in words(await ada.post("/me/passkeys", credential=json.dumps(answer)), 422)
