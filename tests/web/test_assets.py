"""How long a browser may keep a static file."""

from app.web.assets import asset


async def test_a_file_with_its_hash_is_kept_for_good_and_any_other_is_asked_about(server):
    hashed = await server.public.get(asset("js/page.js"))
    plain = await server.public.get("/static/js/page.js")
    assert hashed.text == plain.text
    assert ("immutable" in hashed.headers["Cache-Control"], "ETag" in hashed.headers) == (True, False)
    assert plain.headers["Cache-Control"] == "no-cache"
    again = await server.http.get(plain.url, headers={"If-None-Match": plain.headers["ETag"]})
    assert again.status_code == 304
