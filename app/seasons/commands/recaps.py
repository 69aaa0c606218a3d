"""Writing the hosts' words on an episode, and taking them down."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from app.refusals import Conflict, Invalid
from app.runtime.commands import Sender
from app.seasons.commands.base import Command, HostCommand
from app.seasons.events import RecapWritten, SeasonEvent
from app.seasons.hosts_words import MOST_CHARACTERS, Words
from app.seasons.state import SeasonState
from engines.core.text import tidied
from engines.season.recap import EpisodeKey, episode_keys


class WriteRecap(HostCommand, verb="write-recap"):
    """Replaces the hosts' words on an episode's recap, which anyone can read."""

    episode: EpisodeKey = Field(description="Its number, from 1, or `final`.")
    text: Annotated[str, tidied(MOST_CHARACTERS, lines=True)] = Field(description="An empty one removes them.")
    version: int = Field(0, description="That of the words which it replaces. It is refused if they have changed.")

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        if self.episode not in episode_keys(state.season):
            raise Invalid("This season has no such episode, or none yet.")
        words = state.recaps.get(self.episode, Words())
        if self.text == words.text:
            return []
        if self.version != words.version:
            raise Conflict("Those words have been changed since you read them, so yours were not saved.")
        return [RecapWritten(self.episode, words.rewritten(self.text, host.known()))]


class RemoveRecap(Command):
    """An operator takes the words down. No page can send this."""

    episode: EpisodeKey

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        return [RecapWritten(self.episode, ())] if state.recaps.get(self.episode, Words()).text else []
