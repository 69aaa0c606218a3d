"""A scripted match that counts what it is told, so that a step which is lost or doubled shows in what it says."""

from collections import Counter

from app.rooms import events
from engines.core.chance import SeededChance
from tests.support.scripts import script, submit

SCRIPTED = "a scripted game"
ROUNDS, SIDES = 4, 1000
SCRIPT = script(
    f"""
    spins = {{p: 0 for p in players}}


    def spin(player, _):
        spins[player] += 1
        tell(player, f"{{spins[player]}} {{roll({SIDES})}}")


    offer(players, "Spin", then=spin)
    for _ in range({ROUNDS}):
        picks = ask_all(players, number("Pick", 0, 10**6), default=0)
        announce(f"{{sum(picks.values())}} {{roll({SIDES})}}")
    finish([], points=spins)
    """
)


def choose_for_script(random):
    # A use is legal twice in a row, so only its id keeps a repeat from counting.
    return {"type": "use", "offer": "Spin"} if random.random() < 0.5 else submit(random.randrange(10**6))


def is_step(event):
    return isinstance(event, events.DealerPlayed) and event.action["type"] == "script"


def each_step_once(notes, stored):
    """Works out afresh, from the moves and the seed, all that the script should have said."""
    started = next((event for event in stored.log if isinstance(event, events.Started)), None)
    if started is None:
        return
    dice, seats = SeededChance(started.seed, len(started.chance)), stored.log[0].seats
    spins, picks, due = Counter(), {}, []
    for event in stored.log:
        if isinstance(event, events.Played) and event.action["type"] == "use":
            spins[event.seat] += 1
            due.append((event.seat, f"{spins[event.seat]} {dice.pick(range(1, SIDES + 1))}"))
        elif isinstance(event, events.Played):
            picks[event.seat] = event.action["answers"]["answer"]
        if len(picks) == seats or isinstance(event, events.TimedOut):
            due.append((None, f"{sum(picks.values())} {dice.pick(range(1, SIDES + 1))}"))
            picks = {}
    moves = [move for event in stored.log if is_step(event) for move in event.action["moves"]]
    said = [(move.get("seat"), move["text"]) for move in moves if "text" in move]
    if said != due:
        yield f"the script's steps do not follow from its moves: it said {said}, and {due} was due"
