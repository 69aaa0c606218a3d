"""The pictures of saved games. A game holds its author's own ids, and its link has others for whoever holds that."""

from collections.abc import Sequence

from app.games.house_game.studio.saved.files import GameFile
from app.games.house_game.studio.saved.store import SavedGame, SavedGames
from app.games.house_game.studio.saved.tables import SAVED_GAME
from app.pictures.places import Copy, PicturePlaces, Place
from app.pictures.store import Pictures
from app.refusals import NotFound
from app.web.visit import Visit
from engines.core.pictures import pictures_in


class SavedPictures(PicturePlaces):
    """It keeps the pictures of a game and of its earlier versions from being swept."""

    kind = "saved game"
    keys = SAVED_GAME.c.id

    async def shows(self, key: str, picture: Copy, person_ids: Sequence[str], address: str) -> bool:
        """Only their owner sees them."""
        return False


class SharedPictures(PicturePlaces):
    kind = "shared game"
    keys = SAVED_GAME.c.link

    def __init__(self, games: SavedGames) -> None:
        self._games = games

    async def shows(self, key: str, picture: Copy, person_ids: Sequence[str], address: str) -> bool:
        """For as long as the link stands and the game has the picture."""
        try:
            return picture.upload in pictures_in((await self._games.shared_at(key)).file)
        except NotFound:
            return False


async def as_shared(game: SavedGame, pictures: Pictures) -> GameFile:
    """Returns a shared game's file as those who have its link get it."""
    assert game.link is not None
    return await pictures.placed(game.file, Place(SharedPictures.kind, game.link), game.owner)


async def as_own(file: GameFile, visit: Visit, pictures: Pictures) -> GameFile:
    """Returns a file in which the pictures that came from a shared game are the visitor's. Raises a Refusal."""
    return await pictures.adopted(file, visit.known(), visit.address, SharedPictures.kind)
