"""Whom a scripted match calls: by a push, and on the home page."""

from tests.notifications.test_calls import A_MOMENT, DAY
from tests.support.clients import ok
from tests.support.pages import texts
from tests.support.push import all_sent
from tests.support.scripts import NAMES, command, script, submit, use

OPEN, TURN, PRIVATE = "A round is open", "Your turn", "You have a private message"
STEPS = script(
    """
    offer(players[0], "Whisper", then=lambda p, _: tell(players[1], "Spy"))
    offer(players[0], "Invite", then=lambda p, _: offer(players[2], "Join", then=lambda p, _: None))
    offer(players[0], "Break", then=lambda p, _: 1 / 0)
    ask(players[0], number("Go", 1, 9))
    announce("Next.")
    ask(players[1], number("Pick", 1, 9))
    ask_all(players[1:], number("Pick", 1, 9))
    offer(players[1], "Rest", then=lambda p, _: None)
    wait()
    finish([])
    """
)


class Table:
    """A slow match, in which each of three players has a phone. Ada hosts."""

    @classmethod
    async def start(cls, server, push_service):
        table = cls()
        table.server = server
        table.room = room = await server.lobby("house-game", NAMES[:3], 3, script=STEPS, turn_seconds=DAY)
        ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
        table.phones = [await push_service.phone(person) for person in room.people]
        return table

    async def pushed(self):
        """What each phone has shown since this was last asked."""
        await all_sent(self.server, A_MOMENT)
        titles = [phone.titles for phone in self.phones]
        for phone in self.phones:
            phone.shown.clear()
        return titles

    async def after(self, seat, action):
        ok(await self.room.people[seat].act(self.room, action))
        return await self.pushed()

    async def tags(self):
        link = f'a[href="/r/{self.room.code}"] .tag'
        return [texts(await person.get("/"), link) for person in self.room.people]


async def test_each_kind_of_turn_calls_only_those_who_can_move(pushing, push_service):
    table = await Table.start(pushing, push_service)
    assert await table.after(0, submit(1)) == [[], [TURN], []]
    assert await table.tags() == [["In play"], [TURN], ["In play"]]
    assert await table.after(1, submit(1)) == [[], [OPEN], [OPEN]]
    assert await table.after(1, submit(1)) == [[], [], []]
    assert await table.after(2, submit(1)) == [[OPEN], [OPEN], []]
    assert await table.tags() == [[TURN], [TURN], ["In play"]]
    assert await table.after(0, use("Invite")) == [[], [], [OPEN]]
    assert await table.tags() == [[TURN], [TURN], [TURN]]


async def test_a_private_step_calls_and_moves_nothing_for_others(pushing, push_service):
    table = await Table.start(pushing, push_service)
    lists, cy = pushing.site.room_lists, table.room.people[2]
    inside = await pushing.inside(table.room)
    before = inside.summary(inside.state), [room.changed_at for room in await lists.open_for(cy.id)]
    assert await table.after(0, use("Whisper")) == [[], [PRIVATE], []]
    assert (inside.summary(inside.state), [room.changed_at for room in await lists.open_for(cy.id)]) == before


async def test_all_are_told_of_a_failure_which_waits_for_the_host_and_then_of_the_mend(pushing, push_service):
    table = await Table.start(pushing, push_service)
    await table.after(0, submit(1))
    failed = "The script has failed, so the match is paused"
    assert await table.after(0, use("Break")) == [["Your script has failed"], [failed], [failed]]
    assert await table.tags() == [["Script to mend"], ["Script failed"], ["Script failed"]]
    ok(await command(table.room.host, table.room, "mend-script", script=STEPS.replace("1 / 0", "None")))
    assert await table.pushed() == [[], [TURN], ["The script is mended"]]
    assert await table.tags() == [["In play"], [TURN], ["In play"]]
