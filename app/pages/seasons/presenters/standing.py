"""Where the viewer stands in a season."""

from app.seasons.view import SeasonView
from engines.season.picks import possible_opponents

_HOW_OUT = {"eliminated": "went out", "quit": "quit", "expelled": "were expelled"}


def standing(view: SeasonView) -> str:
    """Returns what to tell them beneath the next step. It is empty if that says enough."""
    season, place = view.season, view.role.place
    if season.stage == "over":
        return ""
    if view.role.is_viewer and not view.role.hosts:
        return "You are in the lounge. Its talk and every confessional are under Talk."
    if place is None:
        if view.role.hosts:
            return ""
        if not season.has_started:
            return "You are watching. To play, ask the host for the invite link."
        return f"You are watching. {len(season.living)} players are still in."
    for gone in season.exits:
        if gone.player == place:
            return f"You {_HOW_OUT[gone.how]} in episode {gone.episode}. You can still watch every match."
    if not season.has_started:
        return "You are in the cast."
    if season.stage in ("main-match", "final"):
        return ""
    if place in season.episodes[-1].holders:
        return "Your Token of Life keeps you safe this episode."
    if season.stage == "token":
        return "The spare Token could be yours." if place in season.spare_token_takers else "You pick an opponent next."
    if place in season.to_pick or any(
        place in each.players for each in season.episodes[-1].death_matches if each.is_due
    ):
        return ""
    if any(place in possible_opponents(season, candidate) for candidate in season.to_pick):
        return "You have no Token of Life, so you could be picked."
    return "You are safe this episode." if season.stage == "death-match" else ""


def own_garnets(view: SeasonView) -> int | None:
    place = view.role.place
    return view.season.balances[place] if place is not None and place in view.season.living else None
