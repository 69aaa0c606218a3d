import json
import pickle
from random import Random

import pytest
from msgspec.structs import replace

from engines.core.catalogue import find_game, games
from engines.core.errors import OptionsError, RecordError
from engines.core.record import read_record, write_record
from engines.core.view import PUBLIC, as_json
from engines.ring_doctors import GAME, bots, corner, odds
from engines.ring_doctors.abilities import ABILITIES, by_key
from engines.ring_doctors.roster import ROSTER
from tests.engines.bot_match import bot_match
from tests.engines.ring_doctors.bout import NAMES, card
from tests.engines.ring_doctors.versions import with_abilities, with_changed_abilities

every_fighter = pytest.mark.parametrize("fighter", ROSTER)


def bout(fighter="dubois"):
    """The record of a bout under the latest rules, as JSON values."""
    game = find_game("ring-doctors")
    options = game.read_options({"fighters": as_json([ROSTER[fighter].card, ROSTER["parker"].card])}, 2)
    return write_record(bot_match(game, options, ["expert"] * 2, "seed")[0])


def shown(document):
    """Every view of the bout, with its odds and the expert's move, and then the commentary."""
    record = read_record(json.dumps(document))
    views = [match.view(PUBLIC) for match in record.play()]
    moves = [bots.expert(view, Random(0)) for view in views[:-1]]
    told = [record.game.tell(event, NAMES) for event in views[-1].history]
    return views, [view.forecasts for view in views], moves, told


def empty_caches():
    for cached in (corner.stats_of, odds.forecast, bots._best_opening, bots._best_guard):
        cached.cache_clear()


def test_cards_are_checked_against_the_latest_abilities():
    assert GAME.abilities is ABILITIES


def test_the_catalogue_lists_the_latest_version(monkeypatch):
    changed = with_changed_abilities(monkeypatch)
    assert games()["ring-doctors"] is changed


@every_fighter
def test_an_old_bout_shows_as_it_did(monkeypatch, fighter):
    old = bout(fighter)
    before = shown(old)
    with_changed_abilities(monkeypatch)
    # The new version fills the caches first, so any that confused the two would now be wrong for the old.
    empty_caches()
    shown(bout(fighter))
    assert shown(old) == before


@every_fighter
def test_a_new_bout_is_fought_differently(monkeypatch, fighter):
    old = bout(fighter)
    with_changed_abilities(monkeypatch)
    assert bout(fighter)["entries"] != old["entries"]


def test_a_new_bout_is_told_with_the_new_titles(monkeypatch):
    with_changed_abilities(monkeypatch)
    assert "New Off the Stool from Firecracker!" in " ".join(shown(bout("firecracker"))[-1])


def test_a_record_without_a_version_is_of_the_first(monkeypatch):
    with_changed_abilities(monkeypatch)
    document = {"format": 1, "game": "ring-doctors", "seats": [{"name": name} for name in NAMES], "entries": []}
    assert read_record(json.dumps(document)).game.version == 1


def test_a_record_keeps_its_version(monkeypatch):
    changed = with_changed_abilities(monkeypatch)
    assert read_record(json.dumps(bout())).game is changed


@pytest.mark.parametrize(
    ("version", "why"),
    [(99, "upgrade Ringside"), (0, "no version 0"), ("one", "rules_version"), (True, "rules_version")],
)
def test_a_record_of_an_unknown_version_is_refused(version, why):
    with pytest.raises(RecordError, match=why):
        read_record(json.dumps(bout() | {"rules_version": version}))


def test_a_view_is_pickled_with_its_own_abilities(monkeypatch):
    with_changed_abilities(monkeypatch)
    view = shown(bout())[0][5]
    monkeypatch.undo()
    assert pickle.loads(pickle.dumps(view)) == view


def test_the_json_of_a_view_names_an_ability_by_its_key():
    assert as_json(shown(bout())[0][0])["corners"][0]["fighter"]["ability"] == "raw-aggression"


def test_an_added_ability_is_only_for_its_own_version(monkeypatch):
    later = with_abilities(monkeypatch, ABILITIES | by_key(replace(ABILITIES["cover-up"], key="clinch")))
    options = {"fighters": [card(ability="clinch"), card()]}
    later.read_options(options, 2)
    with pytest.raises(OptionsError, match="ability"):
        GAME.read_options(options, 2)


def test_a_version_offers_only_fighters_whose_ability_it_has(monkeypatch):
    later = with_abilities(monkeypatch, {key: each for key, each in ABILITIES.items() if key != "cover-up"})
    assert ROSTER.keys() - later.seat_choices().keys() == {"lighthouse"}
