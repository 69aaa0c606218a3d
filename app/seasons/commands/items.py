"""Granting, giving and spending named items."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from app.refusals import Conflict, Forbidden, Invalid
from app.runtime.commands import Sender
from app.seasons.commands.base import Command, HostCommand, Reason
from app.seasons.events import Entered, SeasonEvent
from app.seasons.state import SeasonState
from engines.core.items import LONGEST_ITEM_NAME
from engines.core.text import is_blank, isolated, listed, tidied
from engines.season import entries, items
from engines.season.ledger import MOST_AT_ONCE
from engines.season.view import Reader


def _not_blank(name: str) -> str:
    if is_blank(name):
        raise ValueError("this cannot be blank")
    return name


ItemName = Annotated[str, tidied(LONGEST_ITEM_NAME), AfterValidator(_not_blank)]


class Grant(HostCommand, verb="grant"):
    """Gives a player copies of an item, or takes some. Names that differ only by case or spaces are the same."""

    player: int
    item: ItemName
    count: int = Field(1, ge=-MOST_AT_ONCE, le=MOST_AT_ONCE, description="Below 0 to take.")
    secret: bool = Field(False, description="Without it, taking starts with public copies and goes on to secret ones.")

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        own = state.place_of(host.person)
        if self.count >= 0 or self.player not in state.season.living:
            return [Entered(entries.Granted(self.player, self.item, self.count, self.secret, own))]
        may_know = Reader(True, own).may_know_items(state.season, self.player)
        if self.secret and not may_know:
            raise Forbidden("You are still playing, so only a co-host who is not can take a rival\u2019s secret items.")
        if self.player in state.with_items_at_a_table:
            raise Conflict("An open match holds their items. Take them there, or once it is over.")
        kinds = [True] if self.secret else [False, True] if may_know else [False]
        shares = _shares(state, self.player, self.item, -self.count, kinds, f"{state.season.names[self.player]} has")
        return [Entered(entries.Granted(self.player, self.item, -count, secret, own)) for secret, count in shares]


class _HoldersCommand(Command):
    item: ItemName
    count: int = Field(1, ge=1, le=MOST_AT_ONCE)
    secret: bool | None = Field(None, description="Which copies to use. By default, secret ones and then public ones.")

    def holder(self, state: SeasonState, sender: Sender) -> int:
        place = state.place_of(sender.known())
        if place is None or place not in state.season.living:
            raise Forbidden("Only a player who is still in the season has items.")
        if place in state.with_items_at_a_table:
            raise Conflict("Your match holds your items until it is over.")
        return place

    def shares(self, state: SeasonState, holder: int) -> list[tuple[bool, int]]:
        kinds = [True, False] if self.secret is None else [self.secret]
        return _shares(state, holder, self.item, self.count, kinds, "You have")


class GiveItem(_HoldersCommand, verb="give-item"):
    """Secret copies stay secret, and public ones public."""

    to: int

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        giver = self.holder(state, sender)
        shares = self.shares(state, giver)
        return [Entered(entries.GaveItem(giver, self.to, self.item, count, secret)) for secret, count in shares]


class SpendItem(_HoldersCommand, verb="spend-item"):
    """Uses up copies of an item, and tells the hosts."""

    note: Reason = Field("", description="For the hosts who are not playing.")

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        player = self.holder(state, sender)
        shares = self.shares(state, player)
        return [
            Entered(entries.SpentItem(player, self.item, count, secret, self.note if number == len(shares) else ""))
            for number, (secret, count) in enumerate(shares, 1)
        ]


def check_items_can_be_taken_back(state: SeasonState, host: Sender) -> None:
    """Raises Invalid if the latest result paid items that have since moved on, as far as the host may know."""
    season, reader = state.season, Reader(True, state.place_of(host.person))
    short = []
    for change in items.undoing(season.checkpoints[-1].lines if season.checkpoints else ()):
        lacking = -change.count - items.count_of(season, change.holder, change.item, change.secret)
        if lacking > 0 and (not change.secret or reader.may_know_items(season, change.holder)):
            how = " in secret" if change.secret else ""
            short.append(f"{isolated(season.names[change.holder])} {items.amount(change.item, lacking)}{how}")
    if short:
        raise Invalid(f"That would take back items that have since been given or spent. Grant {listed(short)} first.")


def _shares(
    state: SeasonState, player: int, item: str, count: int, kinds: Sequence[bool], who_has: str
) -> list[tuple[bool, int]]:
    """Splits `count` among a player's secret copies (True) and public ones, in the order of `kinds`. Raises Invalid."""
    shares, found = [], 0
    for secret in kinds:
        share = min(count - found, items.count_of(state.season, player, item, secret))
        if share:
            shares.append((secret, share))
            found += share
    if found < count:
        amount = f"only {found} of {isolated(item)}" if found else f"no {isolated(item)}"
        how = "" if len(kinds) > 1 else " in secret" if kinds[0] else " in public"
        raise Invalid(f"{who_has} {amount}{how}.")
    return shares
