"""What the first release paid and awarded, which its entries do not store. None of this may ever change."""

from msgspec import UNSET

from engines.season.entries import DuelEnded, MainMatchEnded
from engines.season.state import Season

_DEATH_MATCH_PRIZE = 2
_FINAL_WINS = 2


def candidates(result: MainMatchEnded) -> tuple[int, ...]:
    return result.candidates if result.candidate is UNSET else (result.candidate,)


def prize(season: Season, result: DuelEnded) -> int:
    if result.prize is not UNSET:
        return result.prize
    return 0 if season.stage == "final" else _DEATH_MATCH_PRIZE


def forfeit(season: Season, result: DuelEnded, loser: int) -> int:
    if result.forfeit is not UNSET:
        return result.forfeit
    return 0 if season.stage == "final" else season.balances[loser]


def makes_champion(season: Season, result: DuelEnded) -> bool:
    if result.champion is not UNSET:
        return result.champion
    return season.final_wins(result.winner) + 1 >= _FINAL_WINS
