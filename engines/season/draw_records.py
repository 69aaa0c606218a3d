"""A season's draws as its export gives them, and how they are checked."""

from collections.abc import Sequence

from msgspec import Struct

from engines.core.errors import ChanceError
from engines.season import seed_chain
from engines.season.progress import Progress


class BanRecord(Struct, frozen=True):
    player: int
    game: str


class DrawRecord(Struct, frozen=True):
    match: str
    players: tuple[int, ...]
    commitment: str
    number: int
    seed: str
    games: tuple[str, ...]
    bans: tuple[BanRecord, ...]
    taken: tuple[str, ...]
    """Games that a Death Match beside it got first."""
    game: str

    @property
    def left(self) -> list[str]:
        out = {*self.taken, *(ban.game for ban in self.bans)}
        return [game for game in self.games if game not in out]


def records_of(season: Progress) -> list[DrawRecord]:
    """Every draw that has been made, in order, whether or not its game was played."""
    records = []
    for draw in season.draws:
        if result := draw.result:
            bans = tuple(BanRecord(*ban) for ban in draw.bans)
            taken = tuple(game for game in draw.unbanned if game not in result.left)
            proof = result.commitment, result.number, result.seed
            records.append(DrawRecord(draw.title, draw.players, *proof, draw.games, bans, taken, result.game))
    return records


def verify(records: Sequence[DrawRecord], commitment: str | None) -> None:
    """Raises ChanceError unless each draw has the next seed of the chain, and the game that this seed gives."""
    in_force, last_seed = None, ""
    for place, record in enumerate(records):
        number = place % seed_chain.LENGTH + 1
        if number == 1:
            in_force = last_seed = record.commitment
        if record.number != number:
            raise ChanceError(f"draw {place + 1} is missing, or out of order")
        if record.commitment != in_force or seed_chain.hashed(record.seed, 1) != last_seed:
            raise ChanceError(f"the seed of draw {place + 1} does not lead to the commitment")
        if not record.left or seed_chain.drawn_by(record.seed, record.left) != record.game:
            raise ChanceError(f"the seed of draw {place + 1} does not give the game that is recorded")
        last_seed = record.seed
    if len(records) % seed_chain.LENGTH and in_force != commitment:
        raise ChanceError("the draws are not those of the season's commitment")
