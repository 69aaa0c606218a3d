"""What can be asked of a season, through `Seasons.view`. Each answer is plain data that its asker may know."""

from app.refusals import Forbidden
from app.runtime.commands import Sender
from app.seasons.commands import people
from app.seasons.registry import LiveSeason
from app.seasons.view import SeasonView
from app.tokens import token_hash


def view(season: LiveSeason, sender: Sender) -> SeasonView:
    return next(season.views(season.audience(sender)))


def hosted(season: LiveSeason, sender: Sender) -> SeasonView:
    if sender.known() not in season.state.hosts:
        raise Forbidden("Only the season's hosts can do that.")
    return view(season, sender)


def by_invite(season: LiveSeason, sender: Sender, invite: str) -> SeasonView:
    people.check_invite(season.state, invite)
    return view(season, sender)


def by_co_host_link(season: LiveSeason, sender: Sender, token: str) -> SeasonView:
    people.check_co_host_link(season.state, token)
    return view(season, sender)


def offered_place(season: LiveSeason, sender: Sender, token: str) -> str | None:
    """The name of the place that a claim link is for, or None if the asker is the one who has used it."""
    state = season.state
    if sender.person and state.spent_links.get(token_hash(token)) == sender.person:
        return None
    return state.season.cast[people.offered_place(state, token)].name
