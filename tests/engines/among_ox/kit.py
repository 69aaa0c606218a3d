from hypothesis import strategies as st
from msgspec.structs import replace

from engines.among_ox.state import Gift, Laze
from engines.among_ox.tokens import FACES
from engines.core.view import DEALER
from tests.engines.among_ox.polus import map_of, put
from tests.engines.kits import Kit


@st.composite
def tables(draw):
    """Short matches on small maps, so that many examples reach the end."""
    seats = draw(st.sampled_from([4, 4, 5, 8, 12]))
    house_rules = {
        "guests": st.lists(st.integers(0, seats - 1), max_size=seats - 3, unique=True),
        "garnets": st.lists(st.sampled_from([0, 1, 6, 999]), min_size=seats, max_size=seats),
        "map": st.lists(st.integers(2, 12), min_size=6, max_size=6).map(lambda sizes: map_of(*sizes)),
        "completion": st.just("end-of-turn"),
        "seize": st.just("last-token"),
        "gatekeep_counts_own": st.just(True),
        "announce": st.just(True),
        "reveal": st.just(True),
        "secret_garnets": st.just(True),
    }
    return seats, draw(st.fixed_dictionaries({"tasks": st.sampled_from([3, 5])}, optional=house_rules))


def actions(view, seats):
    seat, face = st.integers(-1, seats), st.sampled_from(FACES)
    hands = st.permutations(view.my_hand) | st.lists(face, max_size=4)
    placements = hands.flatmap(
        lambda hand: st.tuples(
            *(st.builds(put, st.just(token), st.integers(0, 6), st.none() | st.none() | face) for token in hand)
        )
    )
    return st.one_of(
        st.fixed_dictionaries({"type": st.just("give"), "to": seat, "garnets": st.sampled_from([1, 1, 6, 7, 0])}),
        st.sampled_from([{"type": "draw"}, {"type": "mulligan"}, {"type": "resign"}]),
        st.fixed_dictionaries({"type": st.just("swap"), "seats": st.lists(seat, min_size=2, max_size=2)}),
        st.fixed_dictionaries({"type": st.just("place"), "tokens": placements.map(list)}),
    )


def redraw(state, viewer, random):
    """Others' hands, mulligans, gifts, garnets and LAZEs are secret, and so are all scores and verdicts."""
    if viewer == DEALER or (state.outcome and state.options.reveal):
        return state
    seats = range(len(state.order))
    others = [seat for seat in seats if seat != viewer]

    def disguised(tokens):
        return tuple(each if each.seat == viewer else replace(each, laze=random.random() < 0.5) for each in tokens)

    def numbers(many):
        return tuple(random.randrange(9) for _ in many)

    if viewer != state.mover and not state.outcome:
        hand = tuple(random.choices(FACES, k=random.choice([0, 3 - state.mover_swapped])))
        state = replace(state, hand=hand, mulligans=random.randrange(3) if hand else 0)
    if state.outcome and state.outcome.winners and state.options.secret_garnets:
        final = tuple(state.outcome.garnets[seat] if seat == viewer else random.randrange(9) for seat in seats)
        state = replace(state, outcome=replace(state.outcome, garnets=final))
    tasks = tuple(
        replace(
            task,
            tokens=disguised(task.tokens),
            failed=task.failed if state.options.announce else random.random() < 0.5,
            points=numbers(task.tokens),
        )
        for task in state.tasks
    )
    return replace(
        state,
        territories=tuple(map(disguised, state.territories)),
        garnets=tuple(state.garnets[seat] if seat == viewer else random.randrange(9) for seat in seats),
        gifts=(Gift(*random.sample(others, 2), 1), *(gift for gift in state.gifts if viewer in (gift.giver, gift.to))),
        lazes=tuple(state.lazes[seat] if seat == viewer else (Laze(1, "O2", random.choice(FACES)),) for seat in seats),
        tasks=tasks,
        tasks_failed=sum(task.failed for task in tasks),
        points=numbers(seats),
        sabotaged=numbers(seats),
    )


KIT = Kit(tables=tables(), actions=actions, redraw=redraw, most_entries=1000)
