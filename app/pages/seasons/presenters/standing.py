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
    return "" if season.stage in ("main-match", "final") else _after_the_main_match(view, place)


def _after_the_main_match(view: SeasonView, place: int) -> str:
    season, episode = view.season, view.season.episodes[-1]
    if season.stage == "token" and place not in episode.holders:
        return "The spare Token could be yours." if place in season.spare_token_takers else "You pick an opponent next."
    is_in_a_duel = any(place in each.players for each in episode.death_matches if each.is_due)
    if is_in_a_duel and not view.own_match:
        return "You are in a Death Match. Its loser goes out."
    if is_in_a_duel or place in season.to_pick:
        return ""
    if any(place in possible_opponents(season, candidate) for candidate in season.to_pick):
        return "You could be picked for the Death Match."
    if place in episode.holders:
        return "Your Token of Life keeps you safe this episode."
    return "You are safe this episode." if season.stage == "death-match" else ""


def own_garnets(view: SeasonView) -> int | None:
    place = view.role.place
    return view.season.balances[place] if place is not None and place in view.season.living else None
