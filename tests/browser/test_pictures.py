"""Adding pictures at the desk and in the studio, and looking at them on a phone."""

import asyncio
from base64 import b64encode
from random import Random

from PIL import ExifTags, Image
from playwright.async_api import expect

from engines.core.pictures import pictures_in, size_of
from tests.games.house_game.tables import dealt
from tests.support.pages import location
from tests.support.pictures import file_of, new_png
from tests.support.scripts import script
from tests.support.studio import code_box, open_studio, script_in, with_draft, write_script
from tests.support.tabs import PHONE, press

_HAND_OVER = """(box, [type, bytes, text]) => {
  const data = new DataTransfer();
  const content = Uint8Array.from(atob(bytes), (each) => each.charCodeAt());
  data.items.add(new File([content], "image.png", { type: "image/png" }));
  if (text) data.setData("text/plain", text);
  const options = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
  box.dispatchEvent(type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options));
}"""


async def hand_over(box, how, file, text=""):
    await box.evaluate(_HAND_OVER, [how, b64encode(file).decode(), text])


async def choose(button, name, file, type="image/png"):
    async with button.page.expect_file_chooser() as asking:
        await button.click()
    await (await asking.value).set_files({"name": name, "mimeType": type, "buffer": file})


async def test_a_dealer_announces_a_picture_and_a_player_enlarges_it(server, tabs):
    room = await dealt(server)
    desk, phone = await tabs.in_room(room.host, room), await tabs.in_room(room.people[0], room, **PHONE)
    await desk.locator("summary", has_text="Announce").click()
    box, tool = desk.get_by_role("textbox", name="Announcement"), desk.locator("form:has([aria-label=Announcement])")
    await hand_over(box, "drop", b"<svg></svg>")
    await expect(tool.locator("picture-status")).to_contain_text("SVG")
    await hand_over(box, "paste", new_png(), "Cells\tfrom a spreadsheet")

    held = asyncio.Queue()
    await desk.route("**/pictures", held.put)
    await box.fill("Look")
    await hand_over(box, "paste", new_png())
    upload = await held.get()
    await press(tool, "Tell everyone")
    await expect(tool.locator("picture-status")).to_contain_text("Wait")
    await upload.continue_()
    await expect(tool.locator("picture-status")).to_have_count(0)
    (id,) = pictures_in(await box.input_value())
    await press(tool, "Tell everyone")

    await phone.locator(".picture:visible").first.dblclick()
    await expect(phone.locator(".enlarged img")).to_have_js_property("naturalWidth", size_of(id)[0])
    await phone.get_by_role("button", name="Close").tap()
    location(await room.host.post("/me/pictures/delete", id=id))
    await phone.reload()
    await expect(phone.locator(".picture.absent:visible").first).to_be_visible()


async def test_an_author_adds_names_inserts_replaces_and_removes_one(server, tabs):
    page = await open_studio(tabs, server, **PHONE)
    await write_script(page, script('show("Map", picture("map"))\nwait()\n'))
    await expect(page.locator(".cm-line.has-error")).to_contain_text("picture")
    await hand_over(code_box(page), "paste", new_png())
    await page.get_by_label("Its name").fill("map")
    await page.keyboard.press("Enter")
    await expect(page.locator(".has-error")).to_have_count(0)

    await with_draft(page, "draft.showLine(4)")
    await page.get_by_role("button", name="Insert").tap()
    assert (await script_in(page)).endswith('\npicture("map")')
    await code_box(page).press("ControlOrMeta+Home")
    for _ in range((await script_in(page)).index("Play.")):
        await page.keyboard.press("ArrowRight")
    await page.locator("#game-pictures > summary").tap()
    await page.get_by_role("button", name="Insert").tap()

    on_its_side = Image.Exif()
    on_its_side[ExifTags.Base.Orientation] = 6
    noise = Image.frombytes("RGB", (1000, 600), Random(1).randbytes(1000 * 600 * 3))
    photo = file_of(noise, "JPEG", exif=on_its_side, quality=100)
    await page.locator("#game-pictures > summary").tap()
    async with page.expect_response("**/pictures") as uploading:
        await choose(page.get_by_role("button", name="Replace"), "IMG_1.jpg", photo, "image/jpeg")
    answer = await uploading.value
    id = (await answer.json())["id"]
    await expect(page.locator("#picture-list li")).to_have_attribute("data-id", id)
    assert int(await answer.request.header_value("content-length")) < len(photo) / 2
    assert size_of(id)[0] < size_of(id)[1]
    assert f'rules="![](/pictures/{id})Play."' in await script_in(page)

    await page.get_by_role("button", name="Remove").tap()
    assert await with_draft(page, "draft.file().pictures") == {}
