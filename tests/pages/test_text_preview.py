"""The preview of a box that takes the markup."""

from app.web.markdown import CACHE, draw
from tests.support.clients import refused
from tests.support.pages import texts


async def preview(server, *drafts):
    headers = {"Accept": "application/json"}
    return await server.http.post(f"{server.url}/text/preview", json={"drafts": list(drafts)}, headers=headers)


async def test_each_draft_is_drawn_as_it_will_be_and_is_not_kept(server):
    typed = "**Draft** [Target]: <Bram>"
    answer = await preview(server, {"text": f"\n{typed} \n", "label": "<For Ada>"}, {"text": " ", "label": "For Bo"})
    assert draw(typed) in answer.text
    assert texts(answer, "p.hint") == ["<For Ada>"]
    assert typed not in [text for text, _ in CACHE.values()]


async def test_the_longest_text_of_any_box_is_drawn_and_more_is_refused(server):
    assert "🐂" * 20_000 in (await preview(server, {"text": "🐂" * 20_000})).text
    assert "20,001" in refused(await preview(server, {"text": "a" * 20_000}, {"text": "b"}), 422)
