"""The route behind the studio's Turn into a script."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel

from app.games.house_game.problems import plain_words
from app.games.house_game.studio.to_script.script import to_script
from app.refusals import Invalid
from app.web.visit import ADMITTED
from engines.house_game import GAME
from engines.house_game.fields import MOST_SEATS
from engines.house_game.options import NOT_IN_A_FILE

router = APIRouter()


class Plan(BaseModel):
    file: dict[str, Any]
    played_as: Literal["party", "main-match", "duel"] = "party"


@router.post("/house-game/as-script/file", dependencies=ADMITTED)
async def turn_into_script(plan: Plan) -> dict[str, Any]:
    """Returns the game file of a script that plays the same match, and what differs. Nothing is stored."""
    if plan.file.get("script") or plan.file.get("run_by") == "script":
        raise Invalid("This game is a script already.")
    given = {key: value for key, value in plan.file.items() if key not in (*NOT_IN_A_FILE, "pictures")}
    most = given.get("max_players")
    seats = 2 if plan.played_as == "duel" else most if most in GAME.seat_counts and type(most) is int else MOST_SEATS
    with plain_words():
        file, differences = to_script(GAME.read_options(given | {"played_as": plan.played_as}, seats))
    if "pictures" in plan.file:
        file["pictures"] = plan.file["pictures"]
    return {"file": file, "differences": differences}
