"""A cast of 16 goes through the pages to a champion, and the season must agree with books that are kept here."""

import csv
import re
from collections import Counter

from tests.games.house_game.tables import PICK, from_a_page
from tests.support.clients import Person, Room, ok
from tests.support.pages import location
from tests.support.process import server_process
from tests.support.seasons import Season, play_out
from tests.support.waiting import until

NAMES = "Ada Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lu Mo Ned Oz Pia".split()  # noqa: SIM905
AUCTION = {"title": "Auction", "questions": [PICK, {"key": "bid", "label": "Your bid", "kind": "garnets"}]}


class Books:
    """What a host would keep in a spreadsheet. Nothing in it is read from the season."""

    def __init__(self, season):
        self.season, self.garnets, self.out = season, dict.fromkeys(range(16), 6), []

    @property
    def living(self):
        return [player for player in self.garnets if player not in self.out]

    def lose(self, *players):
        self.out += players
        self.garnets |= dict.fromkeys(players, 0)

    def duel(self, winner, loser, inherits=False):
        self.garnets[winner] += 2 + self.garnets[loser] * inherits
        self.lose(loser)

    async def agree(self, due):
        season = self.season

        async def is_due():
            return f"<h2>{due}</h2>" in (await season.server.public.get(f"{season.path}?live=1")).text

        await until(is_due)
        cast = [(player["garnets"], player["eliminated"]) for player in (await season.export())["cast"]]
        assert cast == [(garnets, player in self.out) for player, garnets in self.garnets.items()], due


async def start(season, game, **fields):
    room = await season.open(game, **fields)
    await (await season.host.page(room)).must("start")
    return room


async def submit(person, room, **answers):
    page = await person.page(room)
    turn = int(re.findall(r'data-answers="(\d+)"', page.html)[-1])
    await page.must("move", turn=turn, action={"type": "submit", "answers": answers})
    await page.socket.close()


async def at_the_desk(room, *actions):
    ok(await from_a_page(room.host, f"/r/{room.code}/desk", {"actions": list(actions)}))


async def pick(season, candidate, opponent):
    await (await season.page(season.people[candidate])).must("pick", candidate=candidate, opponent=str(opponent))


async def a_dealt_episode_with_a_crash_and_two_death_matches(server, season, books):
    people, room = season.people, await start(season, "house-game")
    await at_the_desk(room, {"type": "deal", "items": ["Spy", *["Guard"] * 15]}, {"type": "open", "round": AUCTION})
    for player in range(15):
        await submit(people[player], room, pick=player + 1, bid=player % 3)
        books.garnets[player] -= player % 3
    await (await people[0].page(room)).must(
        "form-move", **{"action.type": "give", "action.to": "9", "action.garnets": "2"}
    )
    books.garnets[0] -= 2
    books.garnets[9] += 2

    await server.kill()
    await server.start()
    season.desk = await season.page(season.host)
    await at_the_desk(room, {"type": "close"}, {"type": "award", "seat": 3, "garnets": 4})
    await at_the_desk(room, {"type": "finish", "winners": [0, 1], "candidates": [14, 15]})
    for player, garnets in {3: 4, 0: 5, 1: 5}.items():
        books.garnets[player] += garnets
    await books.agree("Episode 1 picks")

    await pick(season, 15, 13)
    await pick(season, 14, 12)
    for candidate, game in ((15, "oxing-ring"), (14, "ring-doctors")):
        await season.advance("open-match", game=game, candidate=candidate, clock="none")
    for winner, loser in ((12, 14), (15, 13)):
        path = location(await people[loser].get(f"{season.path}/match"))
        duel = Room(path.removeprefix("/r/"), None, season.host, None)
        await (await season.host.page(duel)).must("start")
        await (await people[loser].page(duel)).must("move", action={"type": "resign"})
        books.duel(winner, loser)
    await books.agree("Episode 2 Main Match")


async def a_planned_episode_with_a_quitter(season, books):
    people, playing = season.people, books.living
    room = await start(season, "house-game/low-tide")
    # Rock 1 is shared, so player 2 is alone on the lowest for three tides, and player 3 for the last two.
    for tide in range(5):
        for player in playing:
            await submit(people[player], room, rock=2 if player == 2 + (tide > 2) else 1)
    books.garnets[2] += 5
    books.garnets[3] += 5
    await books.agree("Episode 2 pick")
    seats = (await season.host.table(room))["view"]["tie_order"]
    candidate = next(playing[seat] for seat in reversed(seats) if playing[seat] not in (2, 3))
    await pick(
        season, candidate, quitter := next(player for player in playing[::-1] if player not in (candidate, 2, 3))
    )
    await (await season.page(people[quitter])).must("remove", player=quitter, reason="Exams")
    books.lose(quitter)
    await books.agree("Episode 3 Main Match")


async def by_hand(season, books, out):
    fates = {f"fate.p{player}": "eliminated" for player in books.living[-out:]}
    await season.advance("record-main-match", game="Quiz", **fates, **{f"change.p{books.living[0]}": "3"})
    books.garnets[books.living[0]] += 3
    books.lose(*books.living[-out:])


async def an_episode_of_among_ox(season, books):
    playing, room = books.living, await season.start("among-ox", guests=0)
    outcome = await play_out(room, [season.people[player] for player in playing])
    tokens, candidate = [playing[seat] for seat in outcome["winners"]], playing[outcome["candidate"]]
    for player in tokens:
        books.garnets[player] += 5
    await books.agree("Episode 4 pick")
    await season.desk.must("set-format", losers_garnets="to-winner")
    await pick(season, candidate, opponent := next(player for player in playing if player not in (*tokens, candidate)))
    await season.advance("record-duel", game="Darts", winner=str(candidate))
    books.duel(candidate, opponent, inherits=True)
    await books.agree("Episode 5 Main Match")


async def test_sixteen_players_reach_a_champion(tmp_path, postgres_url):
    async with server_process(tmp_path, postgres_url) as server:
        season = await Season.found(server, ())
        location(await season.add(*NAMES))
        for link in await season.links():
            season.people.append(Person(server))
            location(await season.people[-1].post(link))
        books = Books(season)

        await a_dealt_episode_with_a_crash_and_two_death_matches(server, season, books)
        await a_planned_episode_with_a_quitter(season, books)
        await by_hand(season, books, out=2)
        await books.agree("Episode 4 Main Match")
        await an_episode_of_among_ox(season, books)
        await by_hand(season, books, out=8)
        champion, rival = books.living
        for game in (1, 2):
            await books.agree(f"Final, game {game}")
            await season.people[rival].resign(await start(season, "oxing-ring"))
        await books.agree("The season is over")

        assert f"{NAMES[champion]} is the champion!" in await season.text()
        sums = Counter()
        for line in csv.DictReader((await server.public.get(f"{season.path}/export/ledger.csv")).text.splitlines()):
            sums[line["player"]] += int(line["change"])
        assert sums == Counter({NAMES[player]: garnets for player, garnets in books.garnets.items()})
