"""A handler names what it needs, as in `rooms: Given[Rooms]`, and is handed that alone."""

from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from fastapi import Depends
from fastapi.requests import HTTPConnection

if TYPE_CHECKING:
    T = TypeVar("T")
    Given = Annotated[T, "built by the server"]
else:

    class Given:
        def __class_getitem__(cls, kind: type) -> Any:
            async def provide(connection: HTTPConnection) -> Any:
                return connection.app.state.services[kind]

            return Annotated[kind, Depends(provide)]
