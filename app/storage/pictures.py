"""The statements that take pictures out of a place as it is deleted. They belong in the commit that deletes it."""

from sqlalchemy import Delete, delete, exists, select

from app.storage.models import PICTURE, PICTURE_COPY


def deleting_pictures_in(key: object) -> tuple[Delete, Delete]:
    """`key` is the place's key, or a parameter for it. A picture that is in no other place goes altogether."""
    here = select(PICTURE_COPY.c.picture_id).where(PICTURE_COPY.c.key == key)
    is_elsewhere = exists().where(PICTURE_COPY.c.picture_id == PICTURE.c.id, PICTURE_COPY.c.key != key)
    return (
        delete(PICTURE).where(PICTURE.c.id.in_(here), ~is_elsewhere),
        delete(PICTURE_COPY).where(PICTURE_COPY.c.key == key),
    )
