from tests.support.clients import next_json, ok, refused


async def reached_by_watching(person, room):
    """Everything that the watch code gives `person` now."""
    watch = room.watch_code
    answers = [await person.get(path) for path in (f"/w/{watch}", f"/r/{watch}", f"/join?code={watch}")]
    answers += [await person.post(f"/r/{watch}/{form}", name="Cy") for form in ("sit", "rematch", "substitute/x")]
    answers += [await person.api("GET", f"/rooms/{watch}{tail}") for tail in ("", "/record")]
    answers += [await person.api("POST", f"/rooms/{watch}/{tail}") for tail in ("seats", "start")]
    table = await next_json(await person.stream(watch))
    return "".join(f"{answer.headers}{answer.text}" for answer in answers) + str(table)


async def test_nothing_reached_by_watching_shows_an_unlisted_rooms_code(server):
    room = await server.lobby(names=["Ada"])
    watchers = [server.public, await server.person("Cy"), room.host]
    pages = [await person.page(room, watching=True) for person in watchers]
    seen = "".join([await reached_by_watching(person, room) for person in watchers])
    ok(await (await server.person("Bo")).api("POST", f"/rooms/{room.code}/seats"))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    seen += "".join([await reached_by_watching(person, room) for person in watchers])
    await room.host.resign(room)
    rematch_code = (await room.host.post(f"/r/{room.code}/rematch")).headers["location"].removeprefix("/r/")
    seen += "".join([await reached_by_watching(person, room) for person in watchers])
    for page in pages:
        await page.see("Watch the rematch")
        seen += page.html
    seen = seen.replace(" ", "")
    assert room.watch_code in seen
    assert room.code not in seen
    assert rematch_code not in seen


async def test_a_watch_code_grants_no_seat_and_no_power(server):
    room = await server.lobby(names=["Ada"])
    cy = await server.person("Cy")
    assert "only for watching" in refused(await cy.api("POST", f"/rooms/{room.watch_code}/seats"), 403)
    assert (await cy.post(f"/r/{room.watch_code}/sit")).status_code == 404
    assert "only for watching" in await (await cy.page(room, watching=True)).refused("sit")
    assert "only for watching" in await (await room.host.page(room, watching=True)).refused("lock", locked=True)


async def test_a_player_who_watches_gets_the_public_view(server):
    room = await server.match()
    ok(await room.host.bid(room, 2))
    assert ok(await room.host.api("GET", f"/rooms/{room.watch_code}")) == await server.public.table(room)
    refused(await room.host.api("POST", f"/rooms/{room.watch_code}/actions", {"action": {"type": "resign"}}), 403)
