"""Reading a dealer's moves, and telling what they did. A game has such moves if it fits `game.DealtGame`."""

from functools import cache
from typing import Any, Protocol, runtime_checkable

from msgspec import Struct

from engines.core.errors import IllegalActionError, RulesError
from engines.core.game import Action, AnyGame, DealtGame, Options
from engines.core.reading import check


class DealerNews(Struct, frozen=True):
    """What a dealer has said or handed out, without its words."""

    announced: bool
    told: frozenset[int]
    """The seats that were sent something in private. This is a secret from every other seat."""
    to_dealer: bool = False
    """Whether a player has made a move that is meant for the dealer."""


@runtime_checkable
class GameWithDealerNews(Protocol):
    def dealer_news(self, before: Any, after: Any) -> DealerNews:
        """What the dealer did between two states of a match that is worth a notification."""


@runtime_checkable
class GameWithScriptDice(Protocol):
    def tell_dice(self, view: Any) -> list[str]:
        """A line for each step in which a script rolled or shuffled, given the dealer's view."""


def needs_dealer(game: AnyGame, options: Options) -> bool:
    return isinstance(game, DealtGame) and game.needs_dealer(options)


@cache
def dealt(game: AnyGame) -> DealtGame:
    """Raises IllegalActionError unless a dealer can act in it. Checking a protocol is slow, so the answer is kept."""
    if not isinstance(game, DealtGame):
        raise IllegalActionError(f"A dealer makes no moves in {game.title}.")
    return game


def read_dealer_action(game: AnyGame, raw: object, *, typed: bool = True) -> Action:
    """A well-formed action, which may yet be illegal. Raises IllegalActionError."""
    shape = dealt(game).dealer_action_shape
    try:
        action: Action = check(shape, raw, typed=typed)
    except RulesError as error:
        raise IllegalActionError(f"That is not a dealer's action in {game.title}: {error}.") from None
    return action
