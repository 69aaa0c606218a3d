"""What each viewer knows of an Oxing Ring match. The dealer knows no more than the public."""

from msgspec.structs import asdict

from engines.core.view import View, Viewer
from engines.oxing_ring.history import Reveal
from engines.oxing_ring.ring import Pair, Standing, legal_forces
from engines.oxing_ring.rules import State


class PublicView(View, frozen=True, kw_only=True):
    round: int
    position: int
    tie_streak: int
    stamina: Pair
    wins: Pair
    fouls: Pair
    has_bid: tuple[bool, bool]

    @property
    def standing(self) -> Standing:
        return Standing(self.position, self.tie_streak, self.stamina, self.wins, self.fouls)

    @property
    def last_reveal(self) -> Reveal | None:
        for event in reversed(self.history):
            if isinstance(event, Reveal):
                return event
        return None


class SeatView(PublicView, frozen=True, kw_only=True):
    seat: int
    my_bid: int | None

    @property
    def legal_forces(self) -> tuple[int, ...]:
        """What this seat may bid now."""
        return () if self.outcome or self.my_bid is not None else legal_forces(self.stamina[self.seat])


def view(state: State, viewer: Viewer) -> PublicView:
    standing = state.standing
    public = PublicView(
        round=state.round,
        position=standing.position,
        tie_streak=standing.tie_streak,
        stamina=standing.stamina,
        wins=standing.wins,
        fouls=standing.fouls,
        has_bid=(state.bids[0] is not None, state.bids[1] is not None),
        outcome=state.outcome,
        history=state.history,
    )
    if isinstance(viewer, int):
        return SeatView(**asdict(public), seat=viewer, my_bid=state.bids[viewer])
    return public
