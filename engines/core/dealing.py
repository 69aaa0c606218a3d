"""A game in which a dealer, who has no seat, makes moves of their own."""

from typing import Any, Protocol, runtime_checkable

from msgspec import Struct
from pydantic import TypeAdapter

from engines.core.chance import Chance
from engines.core.errors import IllegalActionError, RulesError
from engines.core.game import Action, AnyGame, Options
from engines.core.reading import check


@runtime_checkable
class DealtGame(Protocol):
    dealer_action_shape: TypeAdapter[Any]

    def needs_dealer(self, options: Any) -> bool:
        """Whether a match with these options stands still without one. Nobody need be awaited in such a match."""

    def dealer_act(self, state: Any, action: Action, chance: Chance) -> Any:
        """The state after the dealer's action. Raises IllegalActionError."""


class DealerNews(Struct, frozen=True):
    """What a dealer has said or handed out, without its words."""

    announced: bool
    told: frozenset[int]
    """The seats that were sent something in private. This is a secret from every other seat."""


@runtime_checkable
class GameWithDealerNews(Protocol):
    def dealer_news(self, before: Any, after: Any) -> DealerNews:
        """What the dealer did between two states of a match that is worth a notification."""


def needs_dealer(game: AnyGame, options: Options) -> bool:
    return game.has_dealer and isinstance(game, DealtGame) and game.needs_dealer(options)


def dealt(game: AnyGame) -> DealtGame:
    """Raises IllegalActionError unless a dealer can act in it."""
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
