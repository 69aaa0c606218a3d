"""Who may see which picture. Knowing its id is never enough: the game or its dealer must have shown it to them.

A script can repeat what a player has typed, so a picture in a script's text is shown to nobody. It has picture panels.
"""

from difflib import get_close_matches

from msgspec.structs import replace

from engines.core.errors import IllegalActionError
from engines.core.game import Action
from engines.core.pictures import pictures_in
from engines.core.view import DEALER, Viewer
from engines.house_game import actions
from engines.house_game.options import HouseOptions
from engines.house_game.panels import AnyPanel, PicturePanel, Pinned
from engines.house_game.state import PicturesGiven, State


def as_pinned(panel: AnyPanel, options: HouseOptions) -> AnyPanel:
    """Returns a panel with its picture's id in place of the name, which may be a secret. Raises IllegalActionError."""
    if not (isinstance(panel, PicturePanel) and panel.name):
        return panel
    if options.pictures is not None and panel.name not in options.pictures:
        raise IllegalActionError(no_such_picture(panel.name, list(options.pictures)))
    return PicturePanel(kind="picture", title=panel.title, picture=(options.pictures or {}).get(panel.name))


def no_such_picture(name: str, names: list[str]) -> str:
    alike = [each for each in names if each.casefold() == name.casefold()] or get_close_matches(name, names, n=1)
    advice = f'Did you mean "{alike[0]}"?' if alike else "Add it under Pictures in the studio."
    return f'This game has no picture called "{name}". {advice}'


def after_pinning(state: State, move: actions.Show) -> State:
    """Notes who has been shown a picture panel."""
    panel = as_pinned(move.panel, state.options)
    if not (isinstance(panel, PicturePanel) and panel.picture):
        return state
    return _with_given(state, PicturesGiven(frozenset([panel.picture]), move.seats, is_pinned=True))


def after_writing(state: State, move: Action) -> State:
    """Notes who has been shown the pictures in a text that the dealer wrote."""
    match move:
        case actions.Announce() | actions.HandAsk():
            given = PicturesGiven(frozenset(pictures_in(move.text)))
        case actions.Open():
            given = PicturesGiven(frozenset(pictures_in(move.round.text)))
        case actions.Tell():
            given = PicturesGiven(frozenset(pictures_in(move.text)), (move.seat,))
        case actions.Show() if not isinstance(move.panel, PicturePanel):
            given = PicturesGiven(frozenset(pictures_in(move.panel.model_dump())), move.seats, is_pinned=True)
        case _:
            return state
    return _with_given(state, given) if given.pictures else state


def may_see(options: HouseOptions, state: State | None, viewer: Viewer, picture: str) -> bool:
    """A panel's picture goes when the panel does, until the match has ended and its replay shows the panel again."""
    if picture in options.rules or any(picture in round.text for round in options.rounds):
        return True
    if state is None:
        return False
    theirs = [given for given in state.pictures_given if picture in given.pictures and _reached(given, viewer)]
    if not theirs:
        return False
    if state.outcome or not all(given.is_pinned for given in theirs):
        return True
    return any(pinned.panel.mentions(picture) for pinned in _panels_open_to(state, viewer))


def _with_given(state: State, given: PicturesGiven) -> State:
    return replace(state, pictures_given=state.pictures_given.plus(given))


def _reached(given: PicturesGiven, viewer: Viewer) -> bool:
    return given.seats is None or viewer == DEALER or viewer in given.seats


def _panels_open_to(state: State, viewer: Viewer) -> list[Pinned]:
    own = [places for seat, places in enumerate(state.furniture.own) if viewer in (seat, DEALER)]
    return [*state.furniture.panels, *(pinned for places in own for pinned in places.panels)]
