"""A House Game's frames and pages cost no more in a late round, and all that they leave out can be fetched."""

import cProfile
import pstats
import re

import pytest

from app.pages.rooms.page import RoomPage
from app.rooms import events, fold
from app.runtime.commands import Sender
from tests.games.house_game.tables import PICK, ROUND, WHY, deal, dealt
from tests.support.clients import ok
from tests.support.frames import OpenPage, swaps

NAMES = ("Ada", "Bo", "Cy", "Di")
SEATS = range(len(NAMES))
CLOSE = events.DealerPlayed({"type": "close"}, ())
GIFT = events.Played(0, {"type": "give", "to": 1, "garnets": 1}, ())


def by_dealer(type, **fields):
    return events.DealerPlayed({"type": type, **fields}, ())


def opening(number, reveal="named"):
    return by_dealer("open", round=ROUND | {"title": f"Round {number}", "questions": [PICK, WHY], "reveal": reveal})


def answering(number, seat):
    return events.Played(seat, {"type": "submit", "answers": {"pick": seat + 1, "why": f"Why {number}-{seat}"}}, ())


def asides(number):
    """Enough of everything else that grows to fill a page's lists by round 19."""
    return [
        by_dealer("announce", text=f"News {number}"),
        by_dealer("tell", seat=0, text=f"Hint {number}"),
        *[by_dealer("award", seat=0, garnets=2, public=True)] * 2,
        GIFT,
        events.Played(1, {"type": "give", "to": 0, "garnets": 1}, ()),
    ]


class Game:
    """A room's state with a page open for everyone, moved on without its server."""

    def __init__(self, room, inside):
        self.inside, shared = inside, {}
        audiences = [inside.audience(Sender(person.id, invited=True)) for person in (*room.people, room.host)]
        self.views = [inside.views(audience) for audience in audiences]
        self.pages = [RoomPage(shared) for _ in audiences]

    def take(self, *happened):
        for event in happened:
            self.inside.state = fold.after(self.inside.state, event, 0, {})

    def frames(self, *happened):
        self.take(*happened)
        return [page.update(next(views)) for page, views in zip(self.pages, self.views, strict=True)]

    def loaded(self, who):
        return str(RoomPage.of(next(self.views[who])).html())


async def before_round(server, last, reveal="named"):
    room = await dealt(server, NAMES)
    game = Game(room, await server.inside(room))
    for number in range(1, last):
        game.take(opening(number, reveal), *(answering(number, seat) for seat in SEATS), CLOSE, *asides(number))
    game.frames()
    return game


def cost(work, *arguments):
    """How many functions it calls, and how long the HTML that it returns is."""
    profile = cProfile.Profile()
    html = profile.runcall(work, *arguments)
    return pstats.Stats(profile).total_calls, len("".join(html))


@pytest.mark.parametrize("reveal", ["named", "none"])
async def test_round_200_costs_what_round_20_does(server, reveal):
    costs = {}
    for number in (20, 200):
        game = await before_round(server, number, reveal)
        announcement, note, award, *_ = asides(number)
        moves = {"open": opening(number, reveal), "answer": answering(number, 0), "close": CLOSE, "gift": GIFT}
        moves |= {"announcement": announcement, "note": note, "award": award}
        costs[number] = {name: cost(game.frames, move) for name, move in moves.items()}
        costs[number] |= {"seat's page": cost(game.loaded, 0), "dealer's page": cost(game.loaded, -1)}
    for name, (calls, size) in costs[20].items():
        late_calls, late_size = costs[200][name]
        # When the history grows its announcements are picked out again, though only once for all pages.
        assert late_calls < (2 if name in ("announcement", "award") else 1.25) * calls, name
        assert late_size < 1.25 * size, name


async def test_an_answer_sends_the_others_only_that_name_and_the_dealer_only_its_rows(server):
    game = await before_round(server, 3)
    game.frames(opening(3), answering(3, 0))
    _, _, waiting, _, dealer = game.frames(answering(3, 1))
    assert swaps(waiting) == [("wait-1", "delete", "")]
    assert "Why 3-1" in dealer
    assert "Why 3-0" not in dealer


def calls_of(name, work, *arguments):
    profile = cProfile.Profile()
    profile.runcall(work, *arguments)
    return sum(stats[1] for (_, _, function), stats in pstats.Stats(profile).stats.items() if function == name)


async def test_an_answer_writes_one_line_of_the_dealers_clipboard(server):
    game = await before_round(server, 3)
    game.frames(opening(3), answering(3, 0))
    assert calls_of("answer_line", game.frames, answering(3, 1)) == 1


async def test_a_gift_sends_nothing_to_the_other_seats(server):
    game = await before_round(server, 3)
    game.frames(opening(3))
    assert [bool(frame) for frame in game.frames(GIFT)] == [True, True, False, False, True]


async def test_an_arrival_does_not_list_everyones_whispers_again(server):
    game = await before_round(server, 2)
    game.inside.presence.note()
    assert calls_of("destinations", game.frames) == 0
    assert calls_of("destinations", next, game.inside.views(game.inside.audience(Sender(None)))) == 1


async def test_a_close_sends_a_seat_the_new_result_and_no_earlier_one(server):
    game = await before_round(server, 4)
    game.frames(opening(4), answering(4, 0))
    assert re.findall(r"Why \d-\d", game.frames(CLOSE)[1]) == ["Why 4-0"]


@pytest.mark.parametrize("reveal", ["named", "anonymous", "none"])
async def test_frames_lead_to_the_page_that_a_load_shows(server, reveal):
    game = await before_round(server, 1)
    pages = [OpenPage(game.loaded(who)) for who in range(len(game.pages))]
    for number in (1, 2, 3):
        for move in (opening(number, reveal), answering(number, 2), answering(number, 0), CLOSE, *asides(number)[:5]):
            for page, frame in zip(pages, game.frames(move), strict=True):
                page.take(frame)
        for who in (0, -1):
            # An open page keeps the rounds that a load leaves to be fetched.
            assert pages[who].html(without=["#played-list-0"]) == OpenPage(game.loaded(who)).html(["#played-list-0"])


async def whole_lists(person, page, earlier):
    """The text of every item of each long list, by the list's id, after pressing its button until it goes."""
    soup, found = OpenPage((await person.get(page)).text).soup, {}
    for id in {button["data-earlier"] for button in soup.select("[data-earlier]")} - {"story"}:
        items, elements = {}, soup.find(id=id).find_all(recursive=False)
        while elements:
            items |= {int(each["id"].rpartition("-")[2]): " ".join(each.text.split()) for each in elements}
            fetched = await person.get(f"{earlier}list={id}&before={min(items)}")
            assert fetched.status_code == 200, id
            elements = OpenPage(fetched.text).soup.find_all(recursive=False)
        found[id] = [items[position] for position in range(len(items))]
    return found


async def test_everything_that_a_page_leaves_out_can_be_fetched_live_and_in_the_replay(server):
    room = await dealt(server, NAMES, reveal=True)
    for number in range(6):
        await deal(room, "open", round=ROUND | {"title": f"Round {number}", "reveal": "none"})
        ok(await room.people[0].act(room, {"type": "submit", "answers": {"pick": 1}}))
        await deal(room, "close")
    await deal(room, "deal", items=[f"Key {number}" for number in range(70)], each=70, seats=[0])
    for number in range(32):
        await deal(room, "announce", text=f"News {number}")
        await deal(room, "tell", seat=0, text=f"Hint {number}")
        await deal(room, "award", seat=0, garnets=1)
        ok(await room.people[0].act(room, GIFT.action))
    public = {"announcements-list": 31, "results-list": 5}
    own = {"notes-list": 31, "own-items": 70, "own-awards-list": 32, "own-gifts-list": 32, "own-answers-list": 6}
    books = {"played-list": 6, "all-items-list": 70, "all-notes-list": 32, "all-awards-list": 32, "all-gifts-list": 32}

    async def lengths(person, page, query=""):
        lists = await whole_lists(person, f"{page}?{query}", f"{page}/earlier?{query}&")
        assert lists["announcements-list"] == [f"News {number}" for number in range(31)]
        return {id: len(items) for id, items in lists.items()}

    path = f"/r/{room.code}"
    assert await lengths(room.people[0], path) == public | own
    assert await lengths(room.host, path) == public | books | {"standing-0-items": 70}
    assert await lengths(server.public, f"/w/{room.watch_code}") == public
    assert (await room.people[1].get(f"{path}/earlier?list=all-notes-list&before=5")).status_code == 404
    await deal(room, "finish", winners=[0])
    assert await lengths(server.public, f"/w/{room.watch_code}") == public | books
    assert await lengths(server.public, f"/replay/{room.watch_code}", "as=0&step=9999") == public | own | books
