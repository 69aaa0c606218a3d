from playwright.async_api import expect

from tests.moderation.operators import Operator, said
from tests.support.looks import open_tab
from tests.support.tabs import PHONE


async def test_a_message_is_reported_from_the_table_and_deleted_from_the_queue(server, tabs):
    room, olga = await server.lobby(), await Operator.of(server)
    await said(room.host, room, f"Buy pills at {'x' * 120}")
    table = await tabs.in_room(room.people[1], room, **PHONE)
    await open_tab(table, "talk")
    await table.locator("#chat").get_by_text("Buy pills").click()
    async with table.context.expect_page() as opened:
        await table.locator("#message-sheet").get_by_role("link", name="Report").click()
    form = await opened.value
    await form.wait_for_load_state()
    assert await form.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    await form.get_by_role("button", name="Report").click()
    await expect(form.get_by_role("heading")).to_have_text("Reported")
    queue = await tabs.open(f"{server.url}/admin", olga)
    await queue.locator("summary").click()
    await queue.get_by_role("button", name="Delete the message").click()
    await expect(table.locator("#chat")).to_contain_text("deleted by an operator")


async def test_an_invitation_made_after_back_is_a_new_one(server, tabs):
    page, links = await tabs.open(f"{server.url}/admin/site", await Operator.of(server)), set()
    for _ in range(2):
        await page.get_by_role("button", name="Make an invitation").dblclick()
        links.add(await page.get_by_label("Link to send").input_value())
        await page.go_back()
    assert len(links) == 2
    await expect(page.get_by_role("button", name="Withdraw")).to_have_count(2)
