"""What a script's table shows to each viewer, and what its frames cost."""

import re

import pytest
from bs4 import BeautifulSoup

from app.pages.rooms.page import RoomPage
from app.runtime.commands import Sender
from tests.games.house_game.tables import PICK, deal, dealt
from tests.games.house_game.test_costs import cost
from tests.support.clients import ok
from tests.support.frames import OpenPage, swapped
from tests.support.pages import texts
from tests.support.scripts import EVERYTHING, script, scripted, submit, use

ANSWERS = {"n": 7, "card": "2", "friends": ["<@1>"], "order": ["z", "x", "y"], "shares": [8, 2], "word": None}
ENDLESS = script("""
    for n in range(1000, 2000):
        said = ask(players[0], number("Say", 1, 3), title=f"Turn {n}")
        announce(f"{players[0]} said **{said}** in {n}.")
        tell(players[0], f"Noted {n}.")
        show("Count", table([[players[0], n]]))
""")


class Pages:
    """A page for each seat, the dealer and a spectator, which follow a room by its frames."""

    def __init__(self, room, inside):
        senders = [Sender(person.id, invited=True) for person in (*room.people, room.host)] + [Sender(None)]
        self.views = [inside.views(inside.audience(sender)) for sender in senders]
        shared = {}
        self.pages = [RoomPage.of(next(views), shared) for views in self.views]

    def frames(self):
        return [page.update(next(views)) for page, views in zip(self.pages, self.views, strict=True)]

    def loaded(self):
        return [f'<div id="room">{RoomPage.of(next(views)).html()}</div>' for views in self.views]


async def followed(server, source, seats=2):
    room = await scripted(server, source, seats, dealer=await server.person("Dee"))
    return room, Pages(room, await server.inside(room))


async def shown(person, room, selector):
    return texts(await person.get(f"/r/{room.code}"), selector)


@pytest.mark.one_node
async def test_frames_lead_to_the_page_that_a_load_shows_and_no_mention_is_left_as_typed(server):
    room, pages = await followed(server, EVERYTHING)
    opened = [OpenPage(html) for html in pages.loaded()]
    everything = {"type": "submit", "answers": ANSWERS}
    moves = [(0, everything), (1, use("Wave")), (0, use("Bribe", 1)), (1, everything), (0, submit(["a1", "b2"]))]
    for seat, action in moves:
        ok(await room.people[seat].act(room, action))
        for page, frame, loaded in zip(opened, pages.frames(), pages.loaded(), strict=True):
            page.take(frame)
            assert page.html(without=["#clock"]) == OpenPage(loaded).html(without=["#clock"])
            assert "<@" not in BeautifulSoup(loaded, "html.parser").get_text()


@pytest.mark.one_node
async def test_a_late_step_costs_what_an_early_one_does(server):
    room, pages = await followed(server, ENDLESS)
    costs = {}
    for step in range(1, 61):
        ok(await room.people[0].act(room, submit(1)))
        if step in (12, 60):
            costs[step] = cost(pages.frames)
        else:
            pages.frames()
    assert all(late < 1.05 * early for early, late in zip(costs[12], costs[60], strict=True)), costs


@pytest.mark.one_node
async def test_anothers_answer_leaves_a_players_form_and_panels_alone(server):
    room, pages = await followed(server, EVERYTHING, 3)
    ok(await room.people[1].act(room, {"type": "submit", "answers": ANSWERS}))
    assert swapped(pages.frames()[0]) == {"stragglers-1"}


async def test_the_prompt_follows_a_sealed_round_and_a_wait(server):
    source = 'ask_all(players, number("Say", 1, 3), title=f"For {players[1]}")\nwait(title="Rest")'
    room = await scripted(server, script(source), 2)
    ada, bo = room.people
    assert await shown(ada, room, ".prompt") == ["For Bo Answer below, in secret."]
    ok(await bo.act(room, submit(1)))
    assert await shown(ada, room, ".prompt") == ["For Bo Waiting for you: answer below."]
    assert await shown(bo, room, ".prompt") == ["For Bo Waiting for Ada."]
    ok(await ada.act(room, submit(1)))
    assert await shown(ada, room, ".prompt") == ["Rest Wait for the game to go on."]


async def test_the_news_is_what_came_since_a_round_last_closed_and_the_rest_is_in_history(server):
    source = script("""
        offer(players, "Wave", then=lambda p, _: announce(f"{p} waves."))
        for n in (1, 2):
            announce(f"**Round {n}** begins.")
            tell(players[0], f"Hint {n}.")
            ask(players[0], number("Say", 1, 3))
        wait()
    """)
    room = await scripted(server, source, 2)
    ada, bo = room.people
    ok(await ada.act(room, submit(1)))
    ok(await bo.act(room, use("Wave")))
    ok(await ada.act(room, submit(1)))
    assert await shown(ada, room, ".news > *") == ["Round 2 begins.", "2Bo waves.", "Hint 2."]
    assert await shown(ada, room, "#all-notes .note") == ["Hint 2.", "Hint 1."]
    assert await shown(ada, room, "#story strong") == ["Round 1", "Round 2"]
    assert await shown(bo, room, "#latest-notes, #all-notes") == []


async def test_a_note_is_folded_once_its_player_has_answered_twice_more_and_a_new_one_is_not(server):
    source = script("""
        for note in ("Old.", "New."):
            tell(players, note)
            for _ in range(3):
                ask(players[0], number("Say", 1, 3))
    """)
    room = await scripted(server, source, 2)
    ada, bo = room.people
    for fresh, folded in ((["Old."], []), ([], ["Old."]), (["New."], [])):
        ok(await ada.act(room, submit(1)))
        assert await shown(ada, room, "#latest-notes .written") == fresh
        assert await shown(ada, room, "#old-notes:not([open]) .written") == folded
        assert await shown(bo, room, "#old-notes") == []


async def test_classic_furniture_is_hidden_and_garnets_show_only_where_they_play_a_part(server):
    room = await scripted(server, ENDLESS, 2, dealer=await server.person("Dee"))
    for person in (room.people[0], room.host):
        assert await shown(person, room, "#round .part > *, #own .part > *, #standings, #desk, .tool") == []
    room = await scripted(server, script('pay(players[0], 40)\nask(players[1], text("Say"))'), 2)
    assert re.fullmatch(r"\d+ garnets", (await shown(room.people[0], room, ".prompt small"))[0])
    assert await shown(room.people[0], room, "#giving > summary") == ["Give garnets"]


async def test_a_payment_is_told_as_paid_or_received(server):
    room = await scripted(server, script("pay(players[0], 5)\npay(players[0], -2)\nwait()"), 2)
    told = await shown(room.people[0], room, "#own-awards-list li")
    assert told == ["You received 5 garnets.", "You paid 2 garnets."]


async def test_time_can_be_added_to_a_round_that_has_a_clock_in_a_room_that_has_none(server):
    source = script('ask(players[0], text("Say"), seconds=600)\nask(players[0], text("Say"))')
    room = await scripted(server, source, 2, turn_seconds=None)
    assert await shown(room.host, room, "#part-clock_tools button") == ["Pause", "Add 10 minutes"]
    ok(await room.host.act(room, submit("Hello")))
    assert await shown(room.host, room, "#part-clock_tools button") == ["Pause"]


async def test_owners_are_not_numbered_on_a_board_whose_pieces_are(server):
    source = script("""
        for title, label in (("Letters", "K"), ("Numbers", 7)):
            show(title, grid(2, 1, {"a1": piece(label, owner=players[0]), "b1": piece("M", owner=players[1])}))
        wait()
    """)
    room = await scripted(server, source, 2)
    for title, badges in (("Letters", ["1", "2"]), ("Numbers", ["▲", "■"])):
        assert await shown(room.host, room, f'[data-pinned="{title}"] :is(.owner, .owners .mark)') == badges * 2


async def test_only_the_dealer_has_each_seats_secrets(server):
    room = await scripted(server, EVERYTHING, 2, dealer=await server.person("Dee"))
    ok(await room.people[0].act(room, {"type": "submit", "answers": ANSWERS}))
    ok(await room.people[0].act(room, use("Wave")))
    assert (await shown(room.host, room, "#secrets-of-0 dd"))[:3] == ["7", "2", "2Bo"]
    assert await shown(room.host, room, "#secrets-of-1 [data-pinned] > h2") == ["Hand"]
    assert await shown(room.host, room, "#deeds li") == ["Ada used Wave."]
    assert len(await shown(room.host, room, "#dice li")) == 1
    assert await shown(room.people[1], room, "#seat-secrets, #deeds, #dice") == []


@pytest.mark.parametrize(
    ("finish", "verdict", "rows"),
    [
        ("players[2], candidates=players[:1]", "Cy wins!", ["Cy Winner", "You Ada Candidate"]),
        ("players[1], points={players[0]: 2.5, players[2]: 4}", "Bo wins!", ["Bo Winner 0", "Cy 4", "You Ada 2.5"]),
        ("[]", "It is a draw.", []),
    ],
)
async def test_the_ending_has_points_only_if_the_script_gave_them(server, finish, verdict, rows):
    room = await scripted(server, script(f'ask(players[0], number("Say", 1, 3))\nfinish({finish})'))
    ok(await room.people[0].act(room, submit(1)))
    assert await shown(room.people[0], room, ".prompt, #ending li, #dock") == [verdict, *rows]


async def test_a_replay_shows_a_seat_its_own_question_and_no_controls(server):
    room = await scripted(server, script('ask(players[0], number("Your bid", 1, 3), title="Bids")\nfinish([])'), 2)
    ok(await room.people[0].act(room, submit(1)))
    for viewer, asked in (("0", ["Your bid"]), ("public", [])):
        page = await room.people[0].get(f"/replay/{room.watch_code}?as={viewer}&step=0")
        assert texts(page, "#part-replayed_round :is(h2, dt), #dock") == ["Bids", *asked]


async def test_a_classic_table_loads_the_styles_for_panels_only_once_a_program_deals_a_private_question(server):
    room = await dealt(server)
    assert "scripted.css" not in (await room.people[0].get(f"/r/{room.code}")).text
    await deal(room, "ask", asked=[{"seats": [0], "questions": [PICK]}])
    assert "scripted.css" in (await room.people[0].get(f"/r/{room.code}")).text
    assert await shown(room.people[0], room, "#dock legend") == ["Your number"]
