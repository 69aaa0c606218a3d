"""The page on which anyone checks the draws of a season's duels."""

from msgspec import Struct

from app.seasons.view import SeasonView
from engines.core.chance import SeededChance
from engines.core.errors import ChanceError
from engines.core.text import isolated, listed
from engines.season import draw_records, draws, seed_chain
from engines.season.draw_records import DrawRecord


class ShownDraw(Struct, frozen=True):
    number: int
    match: str
    players: str
    left_out: list[str]
    """A sentence for each ban, and for the games that another Death Match took."""
    seed: str
    seed_hash: str
    value: str
    """The number that the seed gives, in hex."""
    remainder: int
    left: list[str]
    """The titles of the games that it was drawn from."""


class Proof(Struct, frozen=True):
    commitment: str
    fault: str
    """Empty if every draw checks."""
    draws: list[ShownDraw]
    """Latest first."""


def proof(view: SeasonView) -> Proof:
    """Works each draw out again from what is published, as `ringside verify` does."""
    season, fault = view.season, ""
    records = draw_records.records_of(season)
    try:
        draw_records.verify(records, season.commitment)
    except ChanceError as error:
        fault = str(error)
    titles = {game.key: game.title for game in (*draws.playable().values(), *view.duel_games)}
    titles |= {draw.result.game: draw.result.title for draw in season.draws if draw.result}
    return Proof(season.commitment, fault, [_shown(view, record, titles) for record in reversed(records)])


def _shown(view: SeasonView, record: DrawRecord, titles: dict[str, str]) -> ShownDraw:
    def title(key: str) -> str:
        return isolated(titles.get(key, "a game that has left the list"))

    names = [*map(isolated, view.season.names)]
    left_out = [f"{names[ban.player]} banned {title(ban.game)}." for ban in record.bans]
    if record.taken:
        left_out.append(f"Another Death Match had {listed([*map(title, record.taken)])}.")
    (value,) = SeededChance(record.seed).upcoming(1)
    return ShownDraw(
        record.number,
        record.match,
        " against ".join(names[player] for player in record.players),
        left_out,
        record.seed,
        seed_chain.hashed(record.seed, 1),
        f"{value:064x}",
        value % len(record.left),
        [*map(title, record.left)],
    )
