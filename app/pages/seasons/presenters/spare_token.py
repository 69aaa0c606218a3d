"""The wait for a sole winner to pass on their spare Token."""

from msgspec import Struct

from app.seasons.view import SeasonView
from engines.core.text import isolated


class TokenToPass(Struct, frozen=True):
    winner: int
    prompt: str
    is_own: bool
    takers: tuple[int, ...]
    """Empty unless the viewer may pass it on."""
    until: float | None
    """When it will go by lot."""


def token_to_pass(view: SeasonView) -> TokenToPass | None:
    season, winner = view.season, view.season.token_passer
    if winner is None:
        return None
    is_own = view.role.place == winner
    if is_own:
        prompt = "You won alone. Who gets your spare Token of Life?"
    else:
        prompt = f"{isolated(season.names[winner])} won alone, and must pass on a spare Token of Life."
    takers = season.spare_token_takers if is_own or view.role.hosts else ()
    until = view.wait.until if view.wait and view.wait.what == "token" else None
    return TokenToPass(winner, prompt, is_own, takers, until)
