"""Getting back in, in Chromium. Its virtual authenticator stands for a phone's passkeys."""

import pytest
from playwright.async_api import expect

from app.tokens import token_hash
from tests.people.browsers import link_of, new_device
from tests.security.scene import scene_at
from tests.support.looks import overflow
from tests.support.pages import location
from tests.support.tabs import PHONE, connected
from tests.support.waiting import until

_AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


class Phone:
    """A browser with an authenticator. It goes to `localhost`, since a passkey cannot belong to an IP address."""

    @classmethod
    async def open(cls, tabs, server, path, person=None, passkeys_of=None):
        self, url = cls(), server.url.replace("127.0.0.1", "localhost")
        self.page = await tabs.open("about:blank", **PHONE)
        if person:
            await self.page.context.add_cookies([{"name": "ringside", "value": person.token, "url": url}])
        self.tools = await self.page.context.new_cdp_session(self.page)
        await self.tools.send("WebAuthn.enable")
        self.authenticator = await self.tools.send("WebAuthn.addVirtualAuthenticator", {"options": _AUTHENTICATOR})
        for passkey in await passkeys_of.passkeys() if passkeys_of else ():
            await self.tools.send("WebAuthn.addCredential", self.authenticator | {"credential": passkey})
        await self.page.goto(url + path)
        return self

    async def passkeys(self):
        return (await self.tools.send("WebAuthn.getCredentials", self.authenticator))["credentials"]

    async def add_passkey(self):
        await self.page.get_by_role("button", name="Add a passkey").dblclick()
        await expect(self.page.get_by_text("Another passkey")).to_be_visible()


async def follow(page, *links):
    for name in links:
        await page.get_by_role("link", name=name).click()


async def test_a_passkey_leads_from_a_watch_link_to_the_seat_and_keeps_the_guests_match(server, tabs):
    room, other = await server.match(), await server.match(names=["Guest", "Cy"])
    await (old := await Phone.open(tabs, server, "/me", room.host)).add_passkey()
    page = (await Phone.open(tabs, server, f"/w/{room.watch_code}", other.host, passkeys_of=old)).page
    await follow(page, "Sign in")
    await page.get_by_role("button", name="Sign in with a passkey").dblclick()
    await page.get_by_role("button", name="Join them").click()
    await page.wait_for_url(f"**/r/{room.code}")
    await expect(page.locator("[data-my-turn]")).to_be_visible()
    assert (await room.host.table(other))["seat"] == 0


async def test_a_passkey_signs_a_new_browser_in_until_it_is_removed(server, tabs):
    await (old := await Phone.open(tabs, server, "/me", await server.person("Ada"))).add_passkey()
    page = (await Phone.open(tabs, server, "/sign-in", passkeys_of=old)).page
    await page.get_by_role("button", name="Sign in with a passkey").click()
    await follow(page, "Ada")
    for row, verb in (("Passkey", "remove"), ("This device", "sign out")):
        await page.locator("summary", has_text=row).click()
        async with page.expect_event("load"):
            await page.get_by_role("button", name=f"Yes, {verb}").click()
    await follow(page, "Sign in")
    await page.get_by_role("button", name="Sign in with a passkey").click()
    await expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("may have been removed")


async def test_a_browser_that_gives_no_passkey_is_told_what_else_to_do(server, tabs):
    page = (await Phone.open(tabs, server, "/sign-in")).page
    await page.get_by_role("button", name="Sign in with a passkey").click()
    await expect(page.get_by_role("status")).to_contain_text("your own browser, or use a private link")


async def test_at_an_ip_address_the_page_offers_the_private_link(server, tabs):
    page = await tabs.open(f"{server.url}/me", await server.person("Ada"))
    await expect(page.locator("#ways").get_by_role("status")).to_contain_text("not an IP address. Use a private link")
    await expect(page.get_by_role("button", name="Add a passkey")).to_be_hidden()


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("delete window.PublicKeyCredential", "inside a chat app"),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "need HTTPS"),
    ],
)
async def test_a_browser_that_cannot_use_passkeys_says_why(server, tabs, script, told):
    page = (await Phone.open(tabs, server, "/sign-in")).page
    await page.add_init_script(script)
    await page.reload()
    await expect(page.get_by_role("status")).to_contain_text(told)


async def test_discord_is_linked_and_leads_to_the_seat(with_discord, tabs):
    room = await with_discord.match()
    page = await tabs.open(f"{with_discord.url}/me", room.host)
    await follow(page, "Link Discord", "Authorize")
    await expect(page.get_by_text("ada_l")).to_be_visible()
    page = await tabs.in_room(with_discord.public, room, **PHONE)
    await follow(page, "Sign in", "Sign in with Discord", "Authorize")
    await expect(page.locator("[data-my-turn]")).to_be_visible()


async def test_the_offer_comes_once_when_a_lobby_turns_slow(server, tabs):
    room = await server.lobby(turn_seconds=60)
    page = await tabs.in_room(room.people[1], room, **PHONE)
    await expect(page.locator("#way-back")).to_be_hidden()
    await (await room.host.page(room)).must("configure", options={"turn_seconds": 86400})
    await expect(page.locator("#way-back")).to_be_visible()

    async def is_remembered():
        return (await server.site.directory.with_id(room.people[1].id)).was_offered

    await until(is_remembered)
    await page.reload()
    await expect((await connected(page)).locator("#way-back")).to_have_count(0)


async def test_a_table_with_either_notice_is_still_one_screen(server, tabs):
    room = await server.match(turn_seconds=86400)
    for person, notice in ((room.host, "#way-back"), (server.public, "#already-playing")):
        page = await tabs.in_room(person, room, **PHONE)
        for shown in (notice, "#tabs"):
            await expect(page.locator(shown)).to_be_in_viewport(ratio=1)
        assert (await overflow(page), await overflow(page, "#stage")) == ((0, 0), (0, 0))


async def test_back_after_signing_out_of_a_friends_phone_finds_no_way_in(server, tabs):
    link = await link_of(await server.person("Ada"))
    page = await tabs.open(server.url + link, **PHONE)
    await page.get_by_role("button", name="Sign in").dblclick()
    await follow(page, "Ada")
    await page.locator("summary", has_text="This device").click()
    async with page.expect_event("load"):
        await page.get_by_role("button", name="Yes, sign out").click()
    while "/sign-in/" not in page.url:
        await page.go_back()
    assert link not in page.url
    await expect(page.get_by_role("heading")).to_have_text("Nothing here")


@pytest.mark.parametrize("where", ["/r/{playing.code}", "{season}", "{season}/talk"])
async def test_a_live_page_says_for_good_that_it_has_been_signed_out(server, tabs, where):
    scene = await scene_at(server)
    path, laptop = await scene.fill(where), await new_device(scene.player)
    page = await connected(await tabs.open(server.url + path, scene.player, **PHONE))
    await expect(page.locator("#signed-out")).to_be_hidden()
    location(await laptop.post("/me/revoke"))
    await expect(page.locator("#signed-out")).to_be_in_viewport(ratio=1)
    await page.locator("#signed-out a").click()
    await page.get_by_label("Your private link").fill(server.url + await link_of(laptop))
    await page.get_by_role("button", name="Open").click()
    await page.get_by_role("button", name="Sign in", exact=True).click()
    await page.wait_for_url(server.url + path)


async def test_signing_out_in_another_tab_shows_at_the_table(server, tabs):
    room = await server.match()
    page = await connected(await tabs.open(f"{server.url}/r/{room.code}", room.host))
    await page.context.clear_cookies()
    location(await room.host.post("/me/sign-out", device=token_hash(room.host.token)))
    await expect(page.locator("#signed-out")).to_be_visible()
