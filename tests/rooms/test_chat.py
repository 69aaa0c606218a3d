from tests.support.clients import Person


async def test_players_read_the_spectators_chat_only_after_the_end(servers):
    room = await servers.match()
    bo = room.people[1]
    tabs = [await bo.page(room), await bo.page(room, watching=True)]
    cy, public = await (await servers.person("Cy")).page(room, watching=True), await servers.public.page(room)
    await cy.must("say", channel="spectators", text="Bid three")
    await public.see("Bid three")
    await tabs[0].must("say", channel="table", text="Good luck")
    await cy.see("Good luck")
    await tabs[1].see("Good luck")
    pages = [(await bo.get(path)).text for path in (f"/r/{room.code}", f"/w/{room.watch_code}")]
    assert "Bid three" not in "".join(pages) + tabs[0].html + tabs[1].html
    await bo.resign(room)
    await tabs[0].see("Bid three")
    assert "Bid three" not in str(await bo.record(room))


async def test_during_play_each_side_writes_only_in_its_own_chat(servers):
    room = await servers.lobby()
    host, cy = await room.host.page(room), await (await servers.person("Cy")).page(room)
    await cy.must("say", channel="table", text="Room for one more?")
    await host.must("start")
    await cy.refused("say", channel="table", text="Bid three")
    await host.refused("say", channel="spectators", text="Any tips?")
    await host.refused("say", channel="whisper", text="Psst")


async def test_a_player_who_gives_up_their_seat_still_cannot_read_the_spectators(servers):
    room = await servers.match()
    host, bo = [await person.page(room) for person in room.people]
    await bo.must("leave")
    link = (await host.must("offer-seat", seat=1))["link"].removeprefix(servers.url)
    cy = Person(servers)
    await cy.post(link, name="Cy")
    await (await (await servers.person("Di")).page(room)).must("say", channel="spectators", text="Bid three")
    for person in (room.people[1], cy):
        assert "Bid three" not in (await person.page(room)).html


async def test_messages_are_tidied_bounded_and_stored(servers):
    room = await servers.match()
    page = await room.host.page(room)
    assert "500" in await page.refused("say", channel="table", text="x" * 501)
    await page.must("say", channel="table", text=" \n ")
    await page.must("say", channel="table", text=" Olé\x00\ud800 \n 🐂 ")
    await servers.reload(room)
    html = (await room.host.page(room)).html
    assert "<bdi>Olé 🐂</bdi>" in html
    assert html.count("<bdi>Ada</bdi>:") == 1


async def test_a_spectator_needs_a_name_to_write(server):
    room, visitor = await server.match(), Person(server)
    await visitor.post("/practice/oxing-ring")
    assert "cannot write" in await (await visitor.page(room, watching=True)).refused(
        "say", channel="spectators", text="Hi"
    )
