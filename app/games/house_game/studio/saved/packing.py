"""A downloaded game file carries its pictures, in base64 by their ids, so that it loads on any site."""

import base64
import json
from contextlib import suppress

import msgspec

from app.games.house_game.studio.saved.files import GameFile
from app.limits.rates import GAME_FILE_BYTES
from app.pictures.formats import UPLOAD_BYTES
from app.pictures.store import Pictures
from app.refusals import Invalid, NotFound, TooLarge
from engines.core.errors import RulesError
from engines.core.pictures import pictures_in, with_other_pictures
from engines.core.reading import decode_text
from engines.core.sizes import count_values

PICTURE_FILES = "picture_files"
MOST_PACKED = 150
_MOST_PACKED_BYTES = UPLOAD_BYTES - 2 * GAME_FILE_BYTES
"""In base64. What is left is for the game itself."""


async def packed(file: GameFile, owner: str, pictures: Pictures) -> GameFile:
    """Adds those of its pictures that are `owner`'s. Raises TooLarge if the file could not then be loaded."""
    files: dict[str, str] = {}
    for id, picture in (await pictures.among(pictures_in(file), owner)).items():
        with suppress(NotFound):
            files[id] = base64.b64encode(await pictures.data_of(picture)).decode()
        if len(files) > MOST_PACKED or sum(map(len, files.values())) > _MOST_PACKED_BYTES:
            raise TooLarge("This game has too many pictures for one file. Share it by a link instead.")
    return file | {PICTURE_FILES: files} if files else file


def without_pictures(upload: bytes) -> tuple[bytes, dict[str, bytes]]:
    """Returns an uploaded file without the pictures that it carries, and those. Raises Invalid or TooLarge."""
    fields, files = _fields_of(upload), {}
    if PICTURE_FILES in fields:
        try:
            files = msgspec.json.decode(fields.pop(PICTURE_FILES), type=dict[str, bytes])
        except msgspec.DecodeError:
            raise Invalid("The pictures in that game file are damaged. Download it again.") from None
        upload = msgspec.json.encode(fields)
    if len(upload) > GAME_FILE_BYTES or len(files) > MOST_PACKED:
        most = f"{GAME_FILE_BYTES // 1024} KB, and {MOST_PACKED} pictures"
        raise TooLarge(f"That is too large for a game file: the most is {most}.")
    return upload, files


async def with_pictures(
    file: GameFile, files: dict[str, bytes], owner: str, address: str, pictures: Pictures
) -> GameFile:
    """Stores the pictures as `owner`'s, and returns the game with their new ids. Raises a Refusal."""
    used = sorted(pictures_in(file) & files.keys())
    new_ids = {id: await pictures.add(files[id], owner, address) for id in used}
    return dict(with_other_pictures(file, new_ids))


def _fields_of(upload: bytes) -> dict[str, msgspec.Raw]:
    """Returns none unless it is a JSON object. Guessing the encoding of a large file would take too long."""
    is_small = len(upload) <= GAME_FILE_BYTES
    with suppress(RulesError, ValueError, RecursionError):
        if is_small or count_values(upload) <= GAME_FILE_BYTES:
            text = decode_text(upload) if is_small else upload.decode(json.detect_encoding(upload))
            return msgspec.json.decode(text.lstrip("\ufeff"), type=dict[str, msgspec.Raw])
    return {}
