"""The fields of the commands that rooms and seasons share."""

from typing import ClassVar

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from app.chat.messages import MESSAGE_LENGTH
from app.runtime.commands import RepeatId
from app.tokens import new_token


class Saying(BaseModel):
    text: str = Field(description=f"Up to {MESSAGE_LENGTH:,} characters, on any number of lines.")
    reply_to: int | None = Field(None, description="The `id` of a message to quote, for those who can read both.")
    readers: SkipJsonSchema[str | None] = None
    """The `readers_id` that its destination had when the typing began."""


class Deleting(BaseModel):
    message: int = Field(description="Its `id`.")
    # A deletion adds no row of its own, so it needs a receipt for the journal to know its commit by.
    id: RepeatId = Field(default_factory=new_token)


class Marking(BaseModel):
    concerns_only_sender: ClassVar[bool] = True
    up_to: int = Field(description="The `id` of the last message that was read.")
