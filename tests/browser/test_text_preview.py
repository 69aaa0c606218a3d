"""Each box that takes the markup has a preview. Talk's is tried with the rest of talk."""

from playwright.async_api import expect

from tests.games.house_game.tables import WHY, deal, dealt
from tests.support.tabs import PHONE


async def previewed(within):
    """Presses Preview, and returns the bold words that it shows."""
    await within.get_by_role("button", name="Preview").first.click()
    dialog = within.page.get_by_role("dialog", name="Preview")
    await expect(dialog.get_by_text("What you can write")).to_be_visible()
    bold = await dialog.locator("strong").all_inner_texts()
    await dialog.get_by_role("button", name="Back to writing").click()
    return bold


async def test_a_dealer_and_a_player_preview_what_they_write(server, tabs):
    room = await dealt(server)
    desk = await tabs.in_room(room.host, room)
    await desk.get_by_label("What players are told").fill("**Round**")
    assert await previewed(desk.locator("#builder")) == ["Round"]
    for tool, boxes in (("announce", ["Announcement"]), ("tell", ["Note for Ada", "Note for Cy"])):
        form = desk.locator(f"#desk-{tool}")
        await form.evaluate("form => form.closest('details').open = true")
        for box in boxes:
            await form.get_by_label(box).fill(f"**{box}**")
        assert await previewed(form) == boxes

    await deal(room, "open", round={"title": "Say", "questions": [WHY]})
    player = await tabs.in_room(room.people[0], room, **PHONE)
    await player.get_by_label("Why?").fill("**Because**")
    assert await previewed(player.locator("[data-answers]")) == ["Because"]


async def test_the_studio_previews_the_rules(server, tabs):
    page = await tabs.open(f"{server.url}/house-game/editor", **PHONE)
    await page.locator("[name=rules]").fill("Go **low**.")
    assert await previewed(page.locator("#plan-rules")) == ["low"]
