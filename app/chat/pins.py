"""Pinned messages. Pinning and unpinning are notices, so each reader knows only of those that they could read."""

from app.chat.chat import Chat, Posted
from app.chat.feed import Reading

MOST_PINS = 10
"""In one conversation, of those that the person who pins can see. Any other count would tell of hidden messages."""


class Pins:
    """What one reader knows to be pinned in one conversation."""

    def __init__(self) -> None:
        self._seqs: list[int] = []

    def follow(self, notice: Posted) -> None:
        """Takes each notice of pinning or unpinning that they can read, in order."""
        seq = notice.message.reply_to
        self._seqs = [other for other in self._seqs if other != seq]
        if notice.message.pins and seq is not None:
            self._seqs.append(seq)

    def shown(self, chat: Chat, reading: Reading) -> list[Posted]:
        """Those that are still there for them to read, oldest first."""
        found = filter(None, map(chat.numbered, sorted(self._seqs)))
        return [each for each in found if not each.message.deleted_by and reading.may_read(each.message)]


def pinned_in(chat: Chat, channel: str, reading: Reading) -> list[Posted]:
    pins = Pins()
    for posted in chat.posted:
        if posted.message.pins is not None and posted.message.channel == channel and reading.may_read(posted.message):
            pins.follow(posted)
    return pins.shown(chat, reading)
