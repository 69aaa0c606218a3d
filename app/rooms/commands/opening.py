"""The ways a room comes to be: a lobby, a match against bots, or one that a rematch or a season has planned."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import InstanceOf

from app.chat.messages import Change
from app.refusals import Conflict, Forbidden
from app.rooms import codes, events
from app.rooms.commands.base import Ask, Command
from app.rooms.commands.options import TakesScript
from app.rooms.events import RoomEvent
from app.rooms.state import RoomState
from app.runtime.commands import Opening, Sender
from engines.core.catalogue import find_game
from engines.core.contests import DuelGame
from engines.core.errors import OptionsError
from engines.core.view import as_json


def plan(game_key: str, host: str, options: Mapping[str, object], seats: int | None, **more: Any) -> events.Opened:
    """The first event of a room, under the game's latest rules. Raises RulesError."""
    game = find_game(game_key)
    seats = game.nearest_seats(options, game.default_seats) if seats is None else seats
    checked = as_json(game.read_options({**game.lobby_options, **options}, seats))
    more.setdefault("watch_code", codes.new_code(codes.WATCH_CODE_LENGTH))
    return events.Opened(game=game.key, seats=seats, options=checked, host=host, rules=game.version, **more)


class OpenLobby(Command, TakesScript, Opening):
    game: str
    options: dict[str, Any] | None = None
    seats: int | None = None
    public: bool = False
    seated: bool = False

    def first_event(self, sender: Sender) -> events.Opened:
        return plan(self.game, sender.known(), self.options or {}, self.seats, public=self.public)

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        return [events.Sat(0, ask.host())] if self.seated else []

    def answer(self, state: RoomState, logged: Sequence[RoomEvent], sender: Sender) -> dict[str, Any]:
        return {"watch_code": state.setup.watch_code}


class OpenPractice(Command, TakesScript, Opening):
    """A match that starts at once, with bots in the other seats and no clock to hurry a learner."""

    game: str
    bot: str
    options: Mapping[str, Any] = {}

    def first_event(self, sender: Sender) -> events.Opened:
        options = {**self.options, "turn_seconds": None}
        return plan(self.game, sender.known(), options, None, starts_itself=True)

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        bots = [events.Sat(seat, bot=ask.bot(self.bot)) for seat in range(1, len(ask.room.seats))]
        return [events.Sat(0, ask.host(), ready=True), *bots]


class OpenDuelPractice(Command, Opening):
    """A game from a season's list of duels: a match against a bot at once, or a lobby for a friend.

    The room has a copy of the game, whose script has been read already, and it keeps nothing else of the `season`.
    """

    game: str
    options: dict[str, Any]
    season: str
    against_bot: bool

    def first_event(self, sender: Sender) -> events.Opened:
        game = find_game(self.game)
        options = self.options | (game.duel_options() if isinstance(game, DuelGame) else {})
        if self.against_bot:
            options["turn_seconds"] = None
        return plan(self.game, sender.known(), options, 2, starts_itself=self.against_bot)

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        if not self.against_bot:
            return [events.Sat(0, ask.host())]
        return [events.Sat(0, ask.host(), ready=True), events.Sat(1, bot=ask.bot("casual"))]


class OpenPlanned(Command, Opening):
    """`names` has everyone whom its events mention."""

    opening: InstanceOf[events.Opened]
    setup: list[InstanceOf[RoomEvent]]
    names: dict[str, str]

    def first_event(self, sender: Sender) -> events.Opened:
        return self.opening

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        return self.setup

    def brings(self, decided: Sequence[RoomEvent | Change]) -> Mapping[str, str]:
        return self.names


class Rematch(Command, verb="rematch"):
    """Joins the rematch, which starts when everyone has. The answer adds its `code`."""

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        person, room = ask.guest(), ask.room
        if room.status != "finished":
            raise Conflict("The match has not ended yet.")
        if room.setup.booking or not room.takes_part(person):
            raise Forbidden("Only the players and the host can ask for a rematch.")
        if room.setup.rematch:
            return []
        try:
            find_game(room.game.key).read_options(as_json(room.setup.options), len(room.seats))
        except OptionsError as error:
            raise Conflict(f"The game's rules have changed, so open a new room instead. {error}") from None
        new_codes = codes.new_code(codes.CODE_LENGTH), codes.new_code(codes.WATCH_CODE_LENGTH)
        return [events.RematchOpened(person, *new_codes)]

    def answer(self, state: RoomState, logged: Sequence[RoomEvent], sender: Sender) -> dict[str, Any]:
        assert state.setup.rematch is not None
        return {"code": state.setup.rematch.code}


class FollowRematch(Command):
    code: str
    stage: events.RematchStage

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        setup = ask.room.setup
        # A finished rematch can still be deleted, which closes it.
        moved = self.stage == "closed" or setup.rematch_stage not in (self.stage, "finished")
        is_news = setup.rematch and setup.rematch.code == self.code and moved
        return [events.RematchMoved(self.stage)] if is_news else []
