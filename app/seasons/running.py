"""How a season that runs itself stands, as a fold of its log."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from app.seasons import events
from engines.season import entries

Status = Literal["off", "running", "paused", "stopped"]
"""It is `paused` by a host, and `stopped` if any player may go on with it."""
_WHY_STOPPED = {
    "absent": "The season has paused itself, since too few are here. Any player can go on with it.",
    "failing": "The season has paused itself, since that match keeps failing. Any player can go on with it.",
    "lapsed": "The host\u2019s pause has run out, so any player can go on with the season.",
}


class Running(Struct, frozen=True):
    status: Status = "off"
    seed: str = ""
    """Its lots and its Main Matches follow from it. It is a secret from everyone, hosts included."""
    wait: events.WaitSet | None = None
    episode: int = 0
    """The latest episode that has had its hour."""
    away: frozenset[int] = frozenset()
    """The places whose players were away at their last match."""
    lobbies: frozenset[str] = frozenset()
    """The codes of the rooms that it opened, and that are not known to have started."""
    failures: Mapping[str, int] = {}
    """By title, how often each match has failed to count since the season last went on."""

    def after(self, event: events.SeasonEvent, episode: int) -> "Running":
        """`episode` is the one that is under way or due."""
        match event:
            case events.Began(seed):
                return replace(self, status="running", seed=self.seed or seed, wait=None, failures={})
            case events.Paused():
                return replace(self, status="paused", wait=None)
            case events.Stopped("absent"):
                # Those who have gone need to be told when to come back, so an episode waits for its hour again.
                return replace(self, status="stopped", wait=None, episode=0)
            case events.Stopped():
                return replace(self, status="stopped", wait=None)
            case events.WaitSet():
                return replace(self, wait=event)
            case events.WaitEnded():
                return replace(self, wait=None)
            case events.HourCame():
                return replace(self, wait=None, episode=episode)
            case events.AwaySet(places):
                return replace(self, away=frozenset(places))
            case events.MatchFailed(title):
                return replace(self, failures={**self.failures, title: self.failures.get(title, 0) + 1})
            case events.RoomPlanned():
                lobbies = self.lobbies | {event.code} if event.is_drawn else self.lobbies
                wait = self.wait if self.wait and self.wait.what in ("host", "bans") else None
                return replace(self, wait=wait, episode=max(self.episode, episode), lobbies=lobbies)
            case events.RoomStarted(code) | events.RoomCancelled(code):
                return replace(self, lobbies=self.lobbies - {code})
            case events.PlaceClaimed(place) | events.Entered(entries.Picked(_, False, int(place), False)):
                return replace(self, away=self.away - {place})
            case events.Entered(entries.Banned(place, _, _, False) | entries.BansEnded(place, "player")):
                return replace(self, away=self.away - {place})
            case events.Entered(entries.BansOpened()) if self.wait and self.wait.what == "bans":
                return replace(self, wait=None)
            case events.Entered(entries.FormatSet(format)) if not format.runs_itself:
                return replace(self, status="off", wait=None)
            case events.Entered(entries.FormatSet()) if self.wait and self.wait.what == "hour":
                return replace(self, wait=None)
        return self

    def news_of(self, event: events.SeasonEvent) -> str | None:
        """What everyone is told of an event that is about to happen."""
        match event:
            case events.Began():
                return "The season has begun, and runs itself." if self.status == "off" else "The season goes on."
            case events.Paused():
                return "The host paused the season."
            case events.Stopped(why):
                return _WHY_STOPPED[why]
        return None
