"""What a host is told of a mended script that does not reproduce their match."""

from app.scripts.errors import NotReproduced
from engines.house_game.script.differences import reworded_lines


def refusal_of_mend(error: NotReproduced, old: str, new: str, has_dealers_view: bool) -> str:
    """Pages mark the first line that it names. For other hosts, a reworded line is found from the two scripts alone."""
    when = f"in round {error.round}" if error.round else "at the start"
    sentences = [f"The mended script does not reproduce what happened {when}."]
    where = "" if error.line is None else f" at line {error.line}"
    if error.call is None:
        sentences.append(f"It goes astray{where}.")
    else:
        reworded = reworded_lines(old, new, error.text if has_dealers_view else None)
        sentences.append(f"The first call that differs is the {error.call}{where}.")
        if elsewhere := [line for line in reworded if line != error.line]:
            advice = f"Line {elsewhere[0]} is reworded, and a text must stay as it was once it has been used."
            sentences.insert(2 if error.line in reworded else 1, advice)
    return " ".join([*sentences, error.message] if has_dealers_view else sentences)
