"""Pictures, as operators find them and take them down. They see only one that has been reported."""

from collections.abc import Collection

from app.moderation.published import Publications, Published
from app.pictures.store import Pictures
from engines.core.pictures import UNDER, size_of


class PublishedPictures(Publications):
    kind = "picture"
    is_open_to_all = False

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures

    async def with_ids(self, ids: Collection[str]) -> list[Published]:
        found = filter(None, [await self._pictures.find(id) for id in ids])
        return [Published(each.id, title_of(each.id), each.uploaded_at, UNDER + each.id, each.owner) for each in found]

    async def take_down(self, id: str) -> None:
        if picture := await self._pictures.find(id):
            await self._pictures.take_down(picture)


def title_of(id: str) -> str:
    width, height = size_of(id)
    return f"{width} by {height} pixels"
