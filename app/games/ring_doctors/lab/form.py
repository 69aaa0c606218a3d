"""The lab's forms. A job's id holds its form, so that its address outlasts its results."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from app.games.ring_doctors.fighters.store import CardStore
from app.refusals import Invalid
from engines.core.errors import RulesError
from engines.core.numbers import NumberError, read_whole
from engines.core.text import tidy, too_long
from engines.core.view import as_json
from engines.ring_doctors import GAME
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.workshop.questions import RULES

CORNERS = ("odd", "even")
LONGEST_FIELD = 80


def _usual_rules(setting: str) -> dict[str, str]:
    return {f"{setting}.{rule}": str(getattr(BoutOptions(), rule)) for rule in RULES}


@dataclass(frozen=True)
class Form:
    defaults: Mapping[str, str]

    def typed(self, given: Mapping[str, object]) -> dict[str, str]:
        return {
            name: tidy(text) if isinstance(text := given.get(name), str) else usual
            for name, usual in self.defaults.items()
        }

    def query(self, form: Mapping[str, str]) -> str:
        """Those of its own fields that differ from the defaults."""
        return urlencode({name: form[name] for name, usual in self.defaults.items() if form[name] != usual})

    def job_id(self, key: str, form: Mapping[str, str]) -> str:
        return f"{key}-{base64.urlsafe_b64encode(self.query(form).encode()).decode()}".rstrip("=")

    def held_in(self, id: str) -> dict[str, str]:
        """The usual form, if the id holds none that can be read."""
        try:
            changed = base64.urlsafe_b64decode(id.partition("-")[2] + "==").decode()
        except ValueError:
            changed = ""
        return self.typed(dict(parse_qsl(changed, keep_blank_values=True)))


BOUT = Form({"odd": "dubois", "even": "parker", **_usual_rules("a")})
"""The fields that every form of the lab has."""
RUN = Form({**BOUT.defaults, "bouts": "2000", "seed": "1", "compare": "", **_usual_rules("b")})


def whole_in(form: Mapping[str, str], field: str, label: str, legal: range | None = None) -> int:
    """Returns the number in a field. Raises Invalid, which is about that field."""
    try:
        number = read_whole(form[field])
    except NumberError as error:
        raise Invalid(f"{label}: {error}.").about(field) from None
    if legal is not None and number not in legal:
        raise Invalid(f"{label} must be a whole number from {legal[0]} to {legal[-1]}.").about(field)
    return number


async def bout_in(form: Mapping[str, str], cards: CardStore, setting: str = "a") -> BoutOptions:
    """Every job starts here, so this also refuses a form that is too long for the job's id to hold."""
    for field, text in form.items():
        if len(text) > LONGEST_FIELD:
            raise Invalid(f"{field.capitalize()}: {too_long(len(text), LONGEST_FIELD)}.").about(field)
    fighters = [as_json((await cards.find(form[corner])).card) for corner in CORNERS]
    rules = {rule: form[f"{setting}.{rule}"] for rule in RULES}
    try:
        return GAME.read_options({**rules, "fighters": fighters}, 2, typed=False)
    except RulesError as error:
        raise Invalid(str(error)) from None
