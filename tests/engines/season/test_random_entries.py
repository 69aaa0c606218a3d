"""No sequence of entries, sensible or not, can break a season."""

import random
from collections import Counter
from contextlib import suppress
from typing import get_args

import msgspec
import pytest

from engines.core.errors import RulesError
from engines.core.items import Holding, item_key
from engines.season import draw_records, entries, matches, seed_chain, telling
from engines.season.chart import chart
from engines.season.duel_list import DuelList
from engines.season.honours import finishing_order
from engines.season.picks import possible_opponents
from engines.season.recap import episode_keys, recap
from engines.season.view import Reader, known, may_read
from tests.engines.season.seasons import NAMES, after, cast, main

SECRET = "5eed" * 16
COMMITTED = entries.DrawsCommitted(seed_chain.seed_of(SECRET, 0))
ITEMS = ("Key", "KEY", "Black garnet")
LISTS = (None, ("oxing-ring",), ("oxing-ring", "ring-doctors", "house-game/turncoats"))


def draw_entry(dice, season):
    """A step of the draw of a duel that is due."""
    duels = DuelList.of(season)
    match = dice.choice(duels.unopened)
    draw = duels.draw_of(match)
    if not season.commitment:
        return COMMITTED
    if draw is None:
        return duels.opening(match)
    if not draw.to_ban:
        return duels.drawing(match, SECRET)
    player, game = dice.choice(match.players), dice.choice(duels.games)
    return entries.Banned(player, game.key, game.title) if dice.random() < 0.7 else entries.BansEnded(player, "time")


def item_entry(dice, season):
    """Mostly one that moves an item which someone holds."""
    player, to = dice.choices([*season.living, -1], k=2)
    item, count, secret = dice.choice(ITEMS), dice.randint(-1, 3), dice.random() < 0.5
    if season.items and dice.random() < 0.6:
        player, item, secret = dice.choice(list(season.items))
    moves = entries.GaveItem(player, to, item, count, secret), entries.SpentItem(player, item, count, secret, "Now")
    return dice.choice([entries.Granted(player, item, count, secret), *moves])


def any_entry(dice, season):
    def player():
        return dice.choice(season.living) if season.living and dice.random() < 0.9 else dice.randint(-1, 25)

    def amount():
        return dice.randint(-8, 8)

    def result():
        named = dice.sample(season.living, len(season.living))
        tokens, candidates, out = (
            tuple(named.pop() for _ in range(min(len(named), dice.choice(sizes))))
            for sizes in ((0, 1, 2, 2, 9), (0, 1, 1, 2, 3, 24), (0, 0, 0, 1, 2))
        )
        return main(tokens, garnets=((player(), amount()), (player(), 5)), candidates=candidates, eliminated=out)

    def due():
        return dice.choice([None, *(match.candidate for match in season.due_matches)])

    def duellist():
        return dice.choice([player(), *(each for match in season.due_matches for each in match.players)])

    if DuelList.of(season).unopened and dice.random() < 0.4:
        return draw_entry(dice, season)
    extras = {"duels": dice.choice(LISTS), "duel_bans": dice.randint(0, 3), "spare_token": dice.random() < 0.7}
    settings = (
        dice.randint(0, 3),
        dice.choice(["vanish", "to-winner"]),
        dice.randint(1, 2),
        dice.choice(["public", "private"]),
    )
    return dice.choice(
        [
            entries.Joined(dice.choice(NAMES), amount()),
            entries.Withdrew(player()),
            entries.Renamed(dice.randrange(len(season.cast)), dice.choice(NAMES)),
            entries.Gave(player(), player(), amount()),
            entries.Adjusted(player(), amount(), "Why not"),
            entries.FormatSet(entries.Format(*settings, **extras)),
            *[entries.TokenPassed(player())] * 2,
            *[entries.MatchBegan(due()) for _ in season.due_matches * 2],
            entries.MatchVoided("Among Ox", "abandoned", candidate=due()),
            entries.Amended(result()),
            entries.Removed(player(), "Busy", dice.random() < 0.5) if dice.random() < 0.3 else result(),
            *[result(), entries.Picked(player(), candidate=dice.choice(season.to_pick or [None]))] * 4,
            *[matches.duel_result(season, "Go", duellist())] * 3,
            entries.TakenBack("Oops"),
        ]
    )


@pytest.fixture(scope="module")
def steps():
    """Each entry that was accepted, between the season before and after it."""
    found = []
    for seed in range(60):
        dice, item_dice = random.Random(seed), random.Random(-seed)
        season = cast(dice.choice([3, 4, 5, 7, 13, 24]), dice.randint(0, 6))
        for _ in range(200):
            with suppress(RulesError):
                entry = any_entry(dice, season)
                if isinstance(entry, entries.MainMatchEnded | entries.DuelEnded) and season.living:
                    holder = item_dice.choice(season.living)
                    change = Holding(holder, item_dice.choice(ITEMS), item_dice.choice([-1, 2]), seed % 2 == 0)
                    entry = msgspec.structs.replace(entry, items=(change,))
                found.append((season, entry, season := after(season, entry)))
            if item_dice.random() < 0.3:
                with suppress(RulesError):
                    entry = item_entry(item_dice, season)
                    found.append((season, entry, season := after(season, entry)))
    return found


def test_every_kind_of_entry_is_accepted_at_some_point(steps):
    assert {type(entry) for _, entry, _ in steps} == set(get_args(entries.AnyEntry))


def test_death_matches_run_side_by_side_and_champions_are_crowned(steps):
    assert min(sum(len(season.open) > 1 for *_, season in steps), sum(s.stage == "over" for *_, s in steps)) >= 10


def test_the_recaps_tell_every_exit_and_every_result_once(steps):
    for *_, season in steps[::7]:
        told = [recap(season, key) for key in episode_keys(season)]
        assert [gone for each in told for gone in each.exits] == [*season.exits]
        assert [player.place for player in told[-1].remaining] == [*season.living]
        results = sum(bool(each.main_match) + sum(bool(duel.result) for duel in each.duels) for each in told)
        assert results == sum(bool(match.result) for match in season.matches)
        if season.stage == "over":
            assert [each.player.place for each in finishing_order(season)] == [row.player for row in chart(season)]


def test_the_ledger_only_grows(steps):
    assert all(season.ledger[: len(before.ledger)] == before.ledger for before, _, season in steps)


def test_balances_are_the_sum_of_the_ledger_and_never_negative(steps):
    for before, _, season in steps:
        totals = Counter(dict(enumerate(before.balances)))
        for line in season.ledger[len(before.ledger) :]:
            totals[line.player] += line.change
            assert line.balance == totals[line.player] >= 0
        assert [totals[player] for player in range(len(season.cast))] == list(season.balances)


def item_counts(season):
    return {key: holding.count for key, holding in season.items.items()}


def test_items_are_the_sum_of_the_ledger_and_only_the_living_have_any(steps):
    for before, _, season in steps:
        totals = Counter(item_counts(before))
        for line in (line for line in season.ledger[len(before.ledger) :] if line.item):
            key = line.player, item_key(line.item.name), line.item.secret
            totals[key] += line.item.change
            assert (line.change, line.item.balance) == (0, totals[key]) >= (0, 0)
        assert +totals == item_counts(season)
        assert {player for player, _, _ in season.items} <= {*season.living}


def test_an_amendment_that_is_amended_back_returns_every_item(steps):
    amended = [(before, season) for before, entry, season in steps if isinstance(entry, entries.Amended)]
    assert sum(item_counts(before) != item_counts(season) for before, season in amended) >= 5
    for before, season in amended:
        with suppress(RulesError):
            assert item_counts(after(season, entries.Amended(before.amendable))) == item_counts(before)


def test_a_secret_items_move_changes_nothing_that_others_know(steps):
    moves = [step for step in steps if isinstance(step[1], entries.ItemEntry) and step[2].champion is None]
    secret = [step for step in moves if step[1].secret]
    assert len(secret) > 100
    for before, entry, season in secret:
        parties = (entry.giver, entry.to) if isinstance(entry, entries.GaveItem) else (entry.player,)
        rivals = [place for place in season.living if place not in parties][:2]
        for reader in (Reader(), *(Reader(hosts, place) for place in rivals for hosts in (False, True))):
            assert known(season, reader) == known(before, reader)
            assert not any(may_read(reader, season, line) for line in telling.tell(before, entry, season))


def test_only_the_living_have_garnets(steps):
    assert all({p for p, has in enumerate(season.balances) if has} <= {*season.living} for *_, season in steps)


def test_a_main_match_holds_the_garnets_of_all_who_stay_in_it(steps):
    for before, _, season in steps:
        if before.garnets_held and season.garnets_held:
            assert all(season.balances[p] == before.balances[p] for p in {*before.living} & {*season.living})
        assert season.garnets_held or not season.waiting


def test_a_season_always_has_a_way_on(steps):
    for *_, season in steps:
        if season.stage == "token":
            for taker in season.spare_token_takers:
                assert after(season, entries.TokenPassed(taker)).stage == "pick"
        elif season.stage == "pick":
            assert all(possible_opponents(season, candidate) for candidate in season.to_pick)
        elif season.stage == "death-match":
            playing = [player for match in season.due_matches for player in match.players]
            assert len(playing) == len({*playing} & {*season.living}) > 0
            assert len(season.living) - len(season.due_matches) >= 2
        elif season.stage == "main-match":
            assert len(season.living) >= 3 or not season.has_started
        assert {*season.open} <= {*season.due_matches}


def test_a_draw_is_never_banned_or_undone_and_always_checks(steps):
    for before, entry, season in steps:
        made, records = draw_records.records_of(before), draw_records.records_of(season)
        assert records[: len(made)] == made
        if isinstance(entry, entries.GameDrawn):
            draw_records.verify(records, season.commitment)
            assert records[-1].game not in [ban.game for ban in records[-1].bans]


def test_a_result_leaves_no_candidate_without_someone_to_face(steps):
    for _, entry, season in steps:
        if isinstance(entry, entries.MainMatchEnded) and len(season.living) % 2:
            assert {*season.living} != {*entry.candidates}


def test_taking_back_restores_what_stood_before(steps):
    for before, _, season in steps:
        if len(season.checkpoints) > len(before.checkpoints) and not before.waiting:
            undone = after(season, entries.TakenBack("Oops"))
            assert (undone.balances, undone.living, undone.due) == (before.balances, before.living, before.due)
            assert item_counts(undone) == item_counts(before)


def test_every_entry_reads_back_as_it_was_stored(steps):
    assert all(msgspec.json.decode(msgspec.json.encode(entry), type=entries.AnyEntry) == entry for _, entry, _ in steps)


def test_every_entry_can_be_told_and_charted(steps):
    for before, entry, season in steps:
        assert all(line.text for line in telling.tell(before, entry, season))
        assert all(row.summary for row in telling.match_rows(season))
        assert sorted(row.player for row in chart(season)) == sorted(season.living + season.eliminated)


def test_a_private_gift_or_adjustment_changes_nothing_that_others_know(steps):
    moves = [step for step in steps if isinstance(step[1], entries.Gave | entries.Adjusted)]
    private = [step for step in moves if step[2].has_private_balances]
    assert len(private) > 100
    for before, entry, season in private:
        parties = (entry.giver, entry.to) if isinstance(entry, entries.Gave) else (entry.player,)
        for reader in (Reader(place=place) for place in (None, *season.living) if place not in parties):
            assert known(season, reader) == known(before, reader)
            assert not any(may_read(reader, season, line) for line in telling.tell(before, entry, season))
