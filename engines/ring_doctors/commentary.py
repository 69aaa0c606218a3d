"""Ringside commentary. The wording varies with the event, so the same bout always reads the same."""

from collections.abc import Iterator, Sequence

from engines.core.text import counted, isolated
from engines.core.view import Event
from engines.ring_doctors.abilities import Abilities, title_of
from engines.ring_doctors.history import Attacked, Bell, BoutEvent, Ending, Rotated, RoundOver

_BELLS = ("{0} is first off the stool.", "{0} takes the centre of the ring.", "{0} leads off.")
_ROTATIONS = {
    "offensive": ("{0} goes on the offensive.", "{0} steps in, on the offensive.", "{0} turns offensive."),
    "upright": ("{0} straightens up.", "{0} goes back to an upright stance.", "{0} stands upright again."),
    "defensive": ("{0} goes on the defensive.", "{0} tucks into a defensive shell.", "{0} turns defensive."),
}
_NO_DICE = ("{0} cannot find {1}: no dice to roll.", "{1} is out of reach, and {0} has no dice to roll.")
_MISSES = ("{0} swings at air", "{1} slips everything from {0}", "{0} falls short")
_SOAKED = ("{1} shrugs off {0}", "{0} gets through, but {1} does not blink", "{1} walks through the punches of {0}")
_LIGHT = ("{0} clips {1}", "{0} sneaks one past the guard of {1}", "{0} stings {1}", "{0} tags {1}")
_SOLID = ("{0} lands cleanly on {1}", "{0} snaps back the head of {1}", "{0} digs into {1}", "{0} backs up {1}")
_HEAVY = ("{0} rocks {1}", "{0} unloads on {1}", "{0} hammers {1}")
_FLUSH = ("{0} catches {1} with every punch", "{0} cannot miss {1}")
_DOWN = ("Down goes {1}!", "{1} is on the canvas!", "{0} floors {1}!")
_AGAIN = {2: "That is the second knockdown of the round.", 3: "That is the third knockdown of the round."}


def billed(fighters: Sequence[str], names: Sequence[str]) -> list[str]:
    """What to call each fighter. Two of the same name are told apart by their players'."""
    if fighters[0].casefold() != fighters[1].casefold():
        return [isolated(fighter) for fighter in fighters]
    return [f"{isolated(fighter)} ({name})" for fighter, name in zip(fighters, names, strict=True)]


def tell(event: Event, names: Sequence[str], abilities: Abilities) -> str:
    assert isinstance(event, BoutEvent)
    boxers = billed(event.fighters, names)
    match event:
        case Bell():
            heading = f"Round {event.round}, the last." if event.is_last else f"Round {event.round}."
            return f"{heading} {_one_of(_BELLS, event.round + event.die).format(boxers[event.first])}"
        case Rotated():
            return _one_of(_ROTATIONS[event.stance], event.round + event.segment).format(boxers[event.seat])
        case Attacked():
            return " ".join(_tell_attack(event, boxers[event.seat], boxers[1 - event.seat], abilities))
        case RoundOver():
            return _tell_round(event, boxers)
    assert isinstance(event, Ending)
    return tell_ending(event, boxers)


def _one_of(lines: Sequence[str], salt: int) -> str:
    return lines[salt % len(lines)]


def _tell_attack(attack: Attacked, attacker: str, defender: str, abilities: Abilities) -> Iterator[str]:
    def say(lines: Sequence[str]) -> str:
        return _one_of(lines, attack.round + attack.segment + sum(attack.dice)).format(attacker, defender)

    if attack.timed_out:
        yield f"The clock runs out on {attacker}."
    for seat, boxer in ((attack.seat, attacker), (1 - attack.seat, defender)):
        if key := attack.abilities[seat]:
            yield f"{isolated(title_of(key, abilities))} from {boxer}!"
    yield f"{say(_lines_for(attack))}: {_figures(attack)}." if attack.dice else say(_NO_DICE)
    if attack.knockdown:
        yield say(_DOWN)
        if attack.downs in _AGAIN:
            yield _AGAIN[attack.downs]
    if attack.heart_left == 0:
        yield f"{defender} has no Heart left."
    elif count := attack.count:
        result = "is counted out" if count.out else "beats the count"
        yield f"The 3d6 is {count.total} against {count.heart} Heart: {defender} {result}."
    elif attack.knockdown and not attack.stoppage:
        yield f"{defender} gets up with {attack.heart_left} Heart."
    if attack.stoppage == "tko":
        yield "The referee has seen enough." if attack.downs > 2 else "Down in two rounds running: it is waved off."


def _lines_for(attack: Attacked) -> Sequence[str]:
    if attack.damage >= 4:
        return _HEAVY
    if attack.knockdown and attack.hits == len(attack.dice):
        return _FLUSH
    if attack.damage:
        return _SOLID if attack.damage > 1 else _LIGHT
    return _SOAKED if attack.hits else _MISSES


def _figures(attack: Attacked) -> str:
    hits = f"{counted(attack.hits, 'hit')} from {len(attack.dice)}"
    if not attack.hits:
        return hits
    damage = f"{attack.damage or 'no'} damage"
    return f"{hits}, {attack.soaked} soaked, {damage}" if attack.soaked else f"{hits}, {damage}"


def _tell_round(over: RoundOver, boxers: Sequence[str]) -> str:
    damage = over.score.damage
    most, least = max(damage), min(damage)
    if most == least:
        return f"The bell ends round {over.round}, level at {most} damage each."
    return f"The bell ends round {over.round}: {boxers[damage.index(most)]} had the better of it, {most} to {least}."


def tell_ending(ending: Ending, boxers: Sequence[str]) -> str:
    reason, most, least = ending.outcome.reason, max(ending.damage_dealt), min(ending.damage_dealt)
    if reason == "draw":
        return f"It goes the distance, and it is a draw: {most} damage each."
    if not ending.outcome.winners:
        return "The bout is abandoned, with no winner."
    winner, loser = boxers[ending.outcome.winners[0]], boxers[1 - ending.outcome.winners[0]]
    return {
        "ko": f"{winner} knocks out {loser} in round {ending.round}! The finish: {ending.finish}.",
        "tko": f"{winner} stops {loser} in round {ending.round} by technical knockout! The finish: {ending.finish}.",
        "decision": f"It goes the distance, and {winner} takes the decision, {most} damage to {least}.",
        "resigned": f"{loser} throws in the towel in round {ending.round}, and {winner} wins.",
    }[reason]
