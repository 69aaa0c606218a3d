"""No sequence of entries, sensible or not, can break the ledger."""

import random
from collections import Counter
from typing import get_args

from engines.core.errors import RulesError
from engines.season import entries, telling
from tests.engines.season.seasons import NAMES, after, cast, main, won


def any_entry(dice, season):
    def player():
        return dice.choice(season.living) if season.living and dice.random() < 0.9 else dice.randint(-1, 13)

    def amount():
        return dice.randint(-8, 8)

    return dice.choice(
        [
            entries.Joined(dice.choice(NAMES), amount()),
            entries.Withdrew(player()),
            entries.Renamed(dice.randrange(len(season.cast)), dice.choice(NAMES)),
            entries.Gave(player(), player(), amount()),
            entries.Adjusted(player(), amount(), "Why not"),
            entries.MatchBegan(),
            entries.MatchVoided("Among Ox", "abandoned"),
            *[main((player(), player())[: dice.randint(0, 2)], player(), ((player(), amount()), (player(), 5)))] * 3,
            *[entries.Picked(player()), won(player())] * 3,
            entries.TakenBack("Oops"),
        ]
    )


def test_balances_are_the_sum_of_an_append_only_ledger_and_never_negative():
    accepted, champions = set(), 0
    for seed in range(25):
        dice = random.Random(seed)
        season = cast(dice.randint(3, 7), dice.randint(0, 6))
        totals = Counter({line.player: line.change for line in season.ledger})
        for _ in range(200):
            before, entry = season, any_entry(dice, season)
            try:
                season = after(before, entry)
            except RulesError:
                continue
            accepted.add(type(entry))
            assert season.ledger[: len(before.ledger)] == before.ledger
            for line in season.ledger[len(before.ledger) :]:
                totals[line.player] += line.change
                assert line.balance == totals[line.player] >= 0
            for number, player in enumerate(season.cast):
                assert player.garnets == totals[number]
                assert number in season.living or player.garnets == 0
            if before.garnets_held and season.garnets_held:
                assert season.ledger == before.ledger
            assert season.garnets_held or not season.waiting
            assert telling.tell(before, entry, season)
            assert sorted(row.player for row in telling.chart(season)) == sorted(season.living + season.eliminated)
        champions += season.champion is not None
    assert accepted == set(get_args(entries.AnyEntry))
    assert champions >= 5
