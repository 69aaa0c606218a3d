"""The portrait picker on a phone."""

from io import BytesIO

from PIL import Image
from playwright.async_api import expect

from tests.browser.test_pictures import choose
from tests.support.pictures import file_of
from tests.support.portraits import drawings
from tests.support.seasons import Season
from tests.support.tabs import PHONE, press


async def test_a_player_draws_a_portrait_and_then_crops_a_photo_and_an_open_table_shows_it(server, tabs):
    season = await Season.found(server)
    await season.to_death_match()
    room, cy = await season.start("oxing-ring"), season.people[2]
    table = await tabs.in_room(season.people[3], room, **PHONE)
    phone = await tabs.open(f"{server.url}/me/portraits", cy, **PHONE)
    await phone.get_by_role("link", name="Cosmic Picnic").click()
    await phone.get_by_role("radio", name="Bronze").check()
    await press(phone, "Shuffle")
    await press(phone, "Hair")
    await phone.get_by_role("radio", name="Hijab").check()
    await expect(phone.locator("#drawing [href$='#hair-hijab']")).to_have_count(1)
    await press(phone, "Save")
    await phone.get_by_role("link", name="Your portrait", exact=True).click()
    drawing = (await drawings(season))[2]
    assert (drawing["skin"], drawing["hair"]) == ("bronze", "hijab")

    photo = Image.new("RGB", (900, 300), "blue")
    photo.paste("red", (600, 0, 900, 300))
    await press(phone, "Photo")
    await choose(phone.get_by_role("button", name="Choose a photo"), "me.png", file_of(photo))
    await phone.get_by_label("Across").fill("1")
    await phone.get_by_role("button", name="Save").dblclick()
    await phone.wait_for_url("**#cast")
    red, _, blue = Image.open(BytesIO((await cy.get(f"{season.path}/portraits/2")).content)).getpixel((128, 128))
    assert red > 200 > 50 > blue

    mark = table.locator(f"h2 .mark.seat-{(await cy.table(room))['seat']}")
    await mark.evaluate(
        """async (mark) => {
          while (!getComputedStyle(mark, "::before").backgroundImage.includes("/pictures/"))
            await new Promise(requestAnimationFrame);
        }"""
    )
    assert await mark.evaluate("(mark) => getComputedStyle(mark, '::before').width") == "32px"
