"""What a viewer knows of a bout, which is everything but the dice to come. All viewers get the same view."""

from engines.core.view import Deferred, View
from engines.ring_doctors.cards import Card
from engines.ring_doctors.corner import SEGMENTS, Ability, Corner, Rules, is_primed, stats_of
from engines.ring_doctors.history import Attacked, Ending, RoundScore
from engines.ring_doctors.odds import Forecast, forecast
from engines.ring_doctors.rules import State
from engines.ring_doctors.stats import QUARTER_TURNS, STANCES, Pair, Stance, Stats


class BoutView(View, frozen=True, kw_only=True):
    """Every pair is by seat."""

    fighters: tuple[Card, Card]
    rules: Rules
    round: int
    segment: int
    """From 1 to 6."""
    to_move: int | None
    has_attacked: bool
    has_rotated: bool
    heart: Pair
    stance: tuple[Stance, Stance]
    damage_dealt: Pair
    knockdowns: Pair
    """Suffered, over the bout."""
    stats: tuple[Stats, Stats]
    """In force now: with the stance, and the ability if it is primed."""
    primed: tuple[bool, bool]
    corners: tuple[Corner, Corner]
    """All that the odds depend on, such as each stance's stats and this round's knockdowns."""
    last_attack: Attacked | None
    scorecard: tuple[RoundScore, ...]
    """A row for each round that has begun."""
    odds: Deferred[tuple[Forecast, ...]]
    """Of the mover's own stance and of each that they can still reach, from defensive to offensive."""

    @property
    def abilities(self) -> tuple[Ability | None, Ability | None]:
        return self.corners[0].ability, self.corners[1].ability

    @property
    def ending(self) -> Ending | None:
        last = self.history[-1]
        return last if isinstance(last, Ending) else None

    @property
    def rotations(self) -> tuple[Stance, ...]:
        """The stances that the mover may rotate to now."""
        return () if self.to_move is None or self.has_rotated else QUARTER_TURNS[self.stance[self.to_move]]

    @property
    def reply_due(self) -> bool:
        """Whether the opponent attacks again before the bell."""
        return self.segment < SEGMENTS

    @property
    def forecasts(self) -> tuple[Forecast, ...]:
        return self.odds.value


def _forecasts(
    corners: tuple[Corner, Corner], rules: Rules, mover: int | None, segment: int, has_attacked: bool, has_rotated: bool
) -> tuple[Forecast, ...]:
    if mover is None:
        return ()
    own, other = corners[mover], corners[1 - mover]
    return tuple(
        forecast(own, stance, other, rules, has_attacked, segment < SEGMENTS)
        for stance in STANCES
        if stance == own.stance or (not has_rotated and stance in QUARTER_TURNS[own.stance])
    )


def view(state: State) -> BoutView:
    (odd, even), mover = state.corners, None if state.outcome else state.mover
    primed = is_primed(odd, even), is_primed(even, odd)
    return BoutView(
        fighters=state.cards,
        rules=state.rules,
        round=state.round,
        segment=state.segment,
        to_move=mover,
        has_attacked=state.has_attacked,
        has_rotated=state.has_rotated,
        heart=(odd.heart, even.heart),
        stance=(odd.stance, even.stance),
        damage_dealt=state.damage_dealt,
        knockdowns=state.knockdowns,
        stats=(stats_of(odd.fighter, odd.stance, primed[0]), stats_of(even.fighter, even.stance, primed[1])),
        primed=primed,
        corners=state.corners,
        last_attack=state.last_attack,
        scorecard=state.scorecard,
        odds=Deferred(
            _forecasts, state.corners, state.rules, mover, state.segment, state.has_attacked, state.has_rotated
        ),
        outcome=state.outcome,
        history=state.history,
    )
