"""Sends each change to its followers, drawn once for each audience."""

import logging
import secrets
import time
from collections.abc import Hashable, Iterator
from typing import Any, Protocol

from app.runtime.commands import Sender

log = logging.getLogger(__name__)

SLICE_SECONDS = 0.03
"""Of CPU time, after which a change that is drawn in slices leaves its other audiences for the next."""


class Showing(Protocol):
    def everything(self) -> str:
        """A frame that stands for all earlier ones. If this is empty, that frame will be sent instead."""


class Follower(Protocol):
    """Where frames go. It must never wait."""

    feed: Showing
    """Set for it whenever its audience changes, before the whole of the new view is sent."""

    def send(self, frame: str) -> None: ...

    def close(self, reason: str = "") -> None:
        """With a `reason`, there is nothing to come back to."""


class Source(Protocol):
    def audience(self, sender: Sender) -> Hashable: ...

    def views(self, audience: Any) -> Iterator[Any]: ...

    def roles(self) -> object: ...


class Format:
    """Turns one audience's views into frames. This one sends the whole view whenever its drawing changes."""

    def __init__(self, shared: dict[str, Any]) -> None:
        """`shared` is a cache for all audiences of one source."""
        self._sent = ""

    def draw(self, view: Any) -> str:
        raise NotImplementedError

    def update(self, view: Any) -> str:
        """What has changed since the last view, as one frame. It is empty if nothing has."""
        before, self._sent = self._sent, self.draw(view)
        return "" if before == self._sent else self._sent

    def everything(self) -> str:
        return self._sent


class Feed:
    """The frames of one audience."""

    def __init__(self, views: Iterator[Any], frames: Format) -> None:
        self.views, self.frames = views, frames
        self.followers: set[Follower] = set()
        self.id = secrets.randbits(62) + 1
        self.number = 0
        """Of its latest frame."""
        self.relayed = 0
        """The number of the latest that has gone to other nodes."""
        frames.update(next(views))

    def everything(self) -> str:
        return self.frames.everything()


class Broadcast:
    """It keeps no hold on its source once the last follower has gone, so an evicted source is freed at once."""

    def __init__(self) -> None:
        self.followers: dict[Follower, tuple[Sender, type[Format], Hashable]] = {}
        self._feeds: dict[tuple[type[Format], Hashable], Feed] = {}
        self._shared: dict[str, Any] = {}
        self._roles: object = None
        self._behind: dict[Feed, None] = {}
        """The feeds that have yet to draw a change, in the order in which they will."""

    def add(self, source: Source, follower: Follower, sender: Sender, format: type[Format]) -> None:
        audience = source.audience(sender)
        if (feed := self._feeds.get((format, audience))) is None:
            feed = self._feeds[format, audience] = Feed(source.views(audience), format(self._shared))
        feed.followers.add(follower)
        self.followers[follower] = sender, format, audience
        follower.feed = feed
        follower.send(feed.everything())

    def shared_with_followers(self) -> dict[str, Any]:
        """Returns their formats' cache, for a request to draw with. With no follower it gets one that is not kept."""
        return self._shared if self.followers else {}

    def remove(self, follower: Follower) -> None:
        if found := self.followers.pop(follower, None):
            self._feeds[found[1:]].followers.remove(follower)
            if not self._feeds[found[1:]].followers:
                del self._feeds[found[1:]]

    @property
    def is_behind(self) -> bool:
        return bool(self._behind)

    def publish(self, source: Source, only_for: str | None = None, in_slices: bool = False) -> None:
        """Sends each audience what has changed for it. With `only_for`, it looks only at that person's audiences.

        With `in_slices` it may leave some behind, and its caller must then call `catch_up` until none is.
        """
        in_slices = in_slices or self.is_behind
        self._behind.update(dict.fromkeys(self._feeds_of(only_for) if only_for else self._feeds.values()))
        self.catch_up(source, in_slices)

    def catch_up(self, source: Source, in_slices: bool = True) -> None:
        """Draws the feeds that are behind as things now stand, so one frame may carry several changes."""
        moved = {}
        if (roles := source.roles()) != self._roles:
            self._roles = roles
            moved = {each: found for each, found in self.followers.items() if source.audience(found[0]) != found[2]}
            for follower in moved:
                self.remove(follower)
        drawn = []
        for feed in self._due_feeds(in_slices):
            try:
                if frame := feed.frames.update(next(feed.views)):
                    feed.number += 1
                    drawn.append((feed, frame))
            except Exception:
                self._give_up(*feed.followers)
        # Before those frames go: another node passes one to all whom it still takes to be in that audience.
        for follower, (sender, format, _) in moved.items():
            try:
                self.add(source, follower, sender, format)
            except Exception:
                self._give_up(follower)
        for feed, frame in drawn:
            try:
                for follower in feed.followers.difference(moved) if moved else feed.followers:
                    follower.send(frame)
            except Exception:
                self._give_up(*feed.followers)

    def _due_feeds(self, in_slices: bool) -> Iterator[Feed]:
        ends_at = time.thread_time() + SLICE_SECONDS if in_slices and len(self._behind) > 1 else None
        for feed in list(self._behind):
            del self._behind[feed]
            if feed.followers:
                yield feed
            if ends_at is not None and time.thread_time() > ends_at:
                return

    def _feeds_of(self, person: str) -> set[Feed]:
        followers = self.followers.values()
        return {self._feeds[format, audience] for sender, format, audience in followers if sender.person == person}

    def _give_up(self, *followers: Follower) -> None:
        """A view that failed is half drawn, so whoever connects next must get a new one."""
        log.exception("A view could not be drawn")
        for follower in followers:
            self.remove(follower)
            follower.close()
