"""The lab's form, which a run's id also holds so that its address outlasts its results."""

import base64
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from engines.core.text import tidy
from engines.ring_doctors.actions import BoutOptions

CORNERS = ("odd", "even")
RULES = ("rounds", "knockdown_hits", "ko_heart", "tko")
_DEFAULTS = {
    **{"odd": "dubois", "even": "parker", "bouts": "2000", "seed": "1", "compare": ""},
    **{f"{setting}.{rule}": str(getattr(BoutOptions(), rule)) for setting in "ab" for rule in RULES},
}


def typed_form(given: Mapping[str, object]) -> dict[str, str]:
    return {
        name: tidy(text)[:80] if isinstance(text := given.get(name), str) else usual
        for name, usual in _DEFAULTS.items()
    }


def run_id(key: str, form: Mapping[str, str]) -> str:
    changed = urlencode({name: value for name, value in form.items() if value != _DEFAULTS[name]})
    return f"{key}-{base64.urlsafe_b64encode(changed.encode()).decode()}".rstrip("=")


def form_in(id: str) -> dict[str, str]:
    """The usual form, if the id holds none that can be read."""
    try:
        changed = base64.urlsafe_b64decode(id.partition("-")[2] + "==").decode()
    except ValueError:
        changed = ""
    return typed_form(dict(parse_qsl(changed, keep_blank_values=True)))
