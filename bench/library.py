"""Playtests the library's scripts, and stores what each game's page publishes: `python -m bench.library [KEY ...]`.

It plays only what is missing, so it can be stopped and run again, and a script that has changed starts afresh.
"""

import argparse
import asyncio
import json
import sys
from pathlib import Path

import msgspec
import uvloop
from msgspec.structs import replace

from app.scripts.findings import seeds_from
from app.scripts.playtest import Playtest
from app.scripts.sandbox import Sandbox
from app.scripts.selfplay import ScriptedMatch
from app.scripts.shares import Owner
from engines.core.presets import Preset
from engines.house_game import library
from engines.house_game.library import BotPlaytest, Playtests, TablePlaytest

FILE = Path(library.__file__).parent / "ready_made" / library.PLAYTESTS_FILE
MATCHES = 1000
BOT_MATCHES = 200
MATCHES_BETWEEN_SAVES = 250
OWNERS = [Owner(address=f"playtest {place}") for place in range(10)]
"""One for each match that is played at once."""


async def with_more_matches(sandbox: Sandbox, game: Preset, table: TablePlaytest, total: int) -> TablePlaytest:
    """Together they are the matches of `ringside playtest KEY --seats N --matches TOTAL`."""
    seeds = list(seeds_from(1, total))[table.matches :]
    found = await Playtest(seeds, table.seats).of_script(sandbox, OWNERS, game.options["script"])
    if found.mistakes or found.warnings:
        sys.exit(f"{game.key}, {table.seats} seats: {[*found.mistakes.values(), *found.warnings]}")
    wins = tuple(old + new for old, new in zip(table.wins, found.wins, strict=True))
    mean_turns = (table.mean_turns * table.matches + found.mean_turns * len(seeds)) / total
    return TablePlaytest(table.seats, total, wins, table.draws + found.draws, round(mean_turns, 3))


async def casual_against_random(sandbox: Sandbox, game: Preset, seats: int) -> BotPlaytest:
    winners: dict[int, tuple[int, ...]] = {}

    async def play(owner: Owner, numbers: range) -> None:
        for number in numbers:
            played = await ScriptedMatch.start(sandbox, game.options, seats, f"bots {number}", owner)
            await played.play_out(["casual" if seat == number % seats else "random" for seat in range(seats)])
            assert played.match.outcome is not None
            winners[number] = tuple(played.match.outcome.winners)

    await asyncio.gather(*(play(owner, range(place, BOT_MATCHES, len(OWNERS))) for place, owner in enumerate(OWNERS)))
    wins = sum(number % seats in each for number, each in winners.items())
    return BotPlaytest(seats, len(winners), wins, sum(map(len, winners.values())))


def stored() -> dict[str, Playtests]:
    return msgspec.json.decode(FILE.read_bytes(), type=dict[str, Playtests])


def store(key: str, found: Playtests) -> None:
    games = sorted((stored() | {key: found}).items())
    lines = [f"{json.dumps(key)}: {msgspec.json.encode(each).decode()}" for key, each in games]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


async def completed(sandbox: Sandbox, game: Preset, matches: int) -> Playtests:
    code, sizes = library.code_digest(game.options["script"]), sorted({game.fewest_seats, game.most_seats})
    found = stored().get(game.key)
    if not (found and found.code == code and [table.seats for table in found.tables] == sizes):
        bot = tuple([await casual_against_random(sandbox, game, seats) for seats in sizes])
        found = Playtests(code, tuple(TablePlaytest(seats, 0, (0,) * seats, 0, 0) for seats in sizes), bot)
    while any(table.matches < matches for table in found.tables):
        tables = []
        for table in found.tables:
            total = min(matches, table.matches + MATCHES_BETWEEN_SAVES)
            tables.append(await with_more_matches(sandbox, game, table, total) if total > table.matches else table)
        found = replace(found, tables=tuple(tables))
        store(game.key, found)
    return found


async def main(keys: list[str], matches: int) -> None:
    scripts = {game.key: game for game in library.scripts()}
    if unknown := set(keys) - set(scripts):
        sys.exit(f"The library has no script {', '.join(sorted(unknown))}.")
    print("| Game | Seats | Matches | Turns | A seat's wins | Draws | `casual` wins | Times its share |")
    print("| --- | --- | --- | --- | --- | --- | --- | --- |")
    async with Sandbox() as sandbox:
        for key in keys or scripts:
            found = await completed(sandbox, scripts[key], matches)
            for table, bot in zip(found.tables, found.bot, strict=True):
                seats = f"{min(table.wins) / table.matches:.1%} to {max(table.wins) / table.matches:.1%}"
                strength = f"{bot.wins / bot.matches:.0%} | {bot.wins * bot.seats / bot.all_wins:.1f}"
                figures = f"{table.matches} | {table.mean_turns:.0f} | {seats} | {table.draws} | {strength}"
                print(f"| {scripts[key].title} | {table.seats} | {figures} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", nargs="*", metavar="KEY")
    parser.add_argument("--matches", type=int, default=MATCHES, help="at each game's smallest and largest table")
    given = parser.parse_args()
    uvloop.run(main(given.keys, given.matches))
