"""What a season's page offers about portraits."""

from typing import NamedTuple

from app.seasons.view import SeasonView
from engines.core.pictures import UNDER


class PortraitTools(NamedTuple):
    picker: str | None
    may_clear: bool
    report: str | None
    """Where an uploaded portrait is reported."""


def portrait_tools(view: SeasonView, player: int) -> PortraitTools:
    is_own, picture = player == view.role.place, view.gallery.at(player).picture
    picker = picker_address(view) if is_own else None
    may_clear = bool(picture) and (view.role.hosts or is_own) and not (picker or view.shut)
    return PortraitTools(picker, may_clear, f"/report?about={UNDER}{picture}" if picture and not is_own else None)


def picker_address(view: SeasonView) -> str | None:
    """It is None for a viewer who cannot change their portrait now."""
    season, place = view.season, view.role.place
    if place is None or view.shut:
        return None
    how_out = next((each.how for each in season.exits if each.player == place), None)
    is_over = season.champion is not None
    may_change = how_out is None or (how_out != "expelled" if is_over else how_out == "eliminated" and view.role.hosts)
    return f"/s/{view.id}/portrait" if may_change else None
