"""The studio's page in a browser."""

from playwright.async_api import expect


async def open_studio(tabs, server, path="/studio/new", person=None, **options):
    """Returns the page of a scripted game, once its editor has loaded and checked it."""
    page = await tabs.open(server.url + path, person, **options)
    await expect(page.locator("#problems")).to_have_attribute("aria-busy", "false")
    return page


def code_box(page):
    return page.get_by_role("textbox", name="The script")


async def write_script(page, source):
    """Types it over all that the editor holds. `fill` would select only the lines that are drawn."""
    await code_box(page).press("ControlOrMeta+a")
    await page.keyboard.insert_text(source)


async def with_draft(page, expression):
    """Returns the value of some JavaScript in which `draft` is the page's."""
    return await page.evaluate(
        f"import('/static/games/house-game/studio/draft.js').then(({{ draft }}) => {expression})"
    )


async def script_in(page):
    return await with_draft(page, "draft.file().script")
