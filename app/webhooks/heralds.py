"""What rooms and seasons post: their public story, and whose turn it is."""

from app.rooms.room import Room
from app.seasons.state import SeasonState
from app.webhooks.discord import Discord, plain
from engines.core.text import isolated, listed


class Heralds:
    """Links are posted only if the server has a public URL, and they only ever let people watch."""

    def __init__(self, discord: Discord, public_url: str | None) -> None:
        self._discord = discord
        self._public_url = public_url

    def follow(self, room: Room) -> None:
        told, turn = len(room.state.story), room.state.match and room.state.match.turn.number
        was_over = room.state.is_over

        def listener() -> None:
            nonlocal told, turn, was_over
            state = room.state
            first, told = told, len(state.story)
            last_turn, turn = turn, state.match and state.match.turn.number
            # Nobody can turn off the posting of a match that is over, so its end is the last thing posted.
            silent, was_over = was_over, state.is_over
            if state.webhook is None or silent:
                return
            lines = [plain(line.text) for line in state.story[first:]]
            people = [state.spoken(seat) for seat in state.awaited if state.seats[seat].person]
            if turn != last_turn and people:
                lines.append(f"**To move:** {plain(listed(people))}{self._link(f'/w/{state.watch_code}')}")
            self._discord.post(state.webhook, lines)

        room.listeners.append(listener)

    def season_changed(self, before: SeasonState, state: SeasonState) -> None:
        if state.webhook is None:
            return
        season, lines = state.season, [plain(text) for text in state.story[len(before.story) :]]
        if season.due != before.season.due and season.stage != "over":
            mover = isolated(season.cast[season.episodes[-1].candidate].name) if season.stage == "pick" else "the host"
            lines.append(f"**Next:** {plain(f'{season.due}, by {mover}')}{self._link(f'/s/{state.id}')}")
        self._discord.post(state.webhook, lines)

    def _link(self, path: str) -> str:
        return f" <{self._public_url}{path}>" if self._public_url else ""
