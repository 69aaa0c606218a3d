"""How a room is set up: its game, its options and its switches."""

from msgspec import Struct
from msgspec.structs import replace

from app.rooms import events
from engines.core.game import AnyGame, Options


class Setup(Struct, frozen=True):
    code: str
    watch_code: str
    game: AnyGame
    options: Options
    public: bool
    starts_itself: bool
    booking: events.Booking | None
    called_off: bool = False
    webhook: str | None = None
    locked: bool = False
    own_picks: bool = False
    coached: bool = False
    rematch: events.RematchOpened | None = None

    @property
    def reserved(self) -> int:
        """How many of the first seats belong to a season's players, and cannot change hands in the lobby."""
        return self.booking.reserved if self.booking else 0

    def after(self, event: events.Event) -> "Setup":
        match event:
            case events.Configured(seats, options):
                return replace(self, options=self.game.read_options(options, seats))
            case events.VisibilitySet(public):
                return replace(self, public=public)
            case events.Locked(locked):
                return replace(self, locked=locked)
            case events.OwnPicksAllowed(allowed):
                return replace(self, own_picks=allowed)
            case events.Coached(on):
                return replace(self, coached=on)
            case events.CalledOff():
                return replace(self, called_off=True, starts_itself=False)
            case events.WebhookSet(url):
                return replace(self, webhook=url)
            case events.RematchOpened():
                return replace(self, rematch=event)
        return self
