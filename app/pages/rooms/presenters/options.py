"""The lobby's form, and the rules in force."""

from msgspec import Struct

from app.rooms.table import RoomSection
from app.web.options_form import OptionField, Rule, game_macro, option_field, rules_in_force, shown_labels
from app.web.templating import environment


class Settings(Struct, frozen=True):
    title: str
    is_host: bool
    seats: int
    seat_counts: range | None
    fields: list[OptionField]
    by_hand: str
    """What the game's own macro `fields` drew, in place of the declared fields."""
    rules: list[Rule]
    """A host has the changes under the form, which must not move as they fill it in."""


class HouseRules(Struct, frozen=True):
    rules: list[Rule]
    only_changes: bool


def settings(room: RoomSection, names: tuple[str, ...], is_host: bool) -> Settings | None:
    if room.status != "lobby":
        return None
    game, options, seats = room.game, room.options, len(names)
    fixed = room.booking.fixed_options if room.booking else ()
    counts = game.seat_counts_for(options) if len(game.seat_counts) > 1 and not room.booking else None
    rules = rules_in_force(environment, game, options, seats, room.booking) if is_host else []
    fields, by_hand = [], ""
    if layout := game_macro(environment, game, "fields"):
        by_hand = layout(options, names, fixed) if "fixed" in layout.arguments else layout(options, names)
    else:
        fields = [option_field(options, name, seats) for name in shown_labels(game, options) if name not in fixed]
    return Settings(game.title_of(options), is_host, seats, counts, fields, by_hand, rules)


def house_rules(room: RoomSection, names: tuple[str, ...], is_host: bool) -> HouseRules | None:
    """At the table they are a drawer. In the lobby their changes are beside the seats, for all but the host."""
    in_lobby = room.status == "lobby"
    if in_lobby and is_host:
        return None
    return HouseRules(rules_in_force(environment, room.game, room.options, len(names), room.booking), in_lobby)


PRESENTERS = (settings, house_rules)
