from functools import partial

from hypothesis import strategies as st
from msgspec.structs import replace

from engines.core.scripts import Fault
from engines.core.series import Series
from engines.core.view import DEALER, Keyed
from engines.house_game import GAME
from engines.house_game.desk import Column, Desk, QueuedUse, Sheet, SheetRow
from engines.house_game.furniture import Offer, OwnFurniture, SideRoom
from engines.house_game.history import Transfer
from engines.house_game.inventory import Inventory, Lot, Permission, Permissions
from engines.house_game.panels import Pinned, TextPanel
from engines.house_game.questions.choice import ChoiceQuestion
from engines.house_game.rounds import Answers
from engines.house_game.state import Award, Cue, Deed, Dice, Gift, Holdings, Note, OwnResult
from tests.engines.house_game import dealing
from tests.engines.kits import Kit

PLANS = [preset for preset in GAME.presets() if preset.options["rounds"]]
WORDS = st.sampled_from(["Ox", "<b>&amp;", "=1+1", "שלום", 'a, b; "c"', "Zoë 🐂"])
KINDS = {"lowest-unique": "number", "minority": "choice", "near-average": "number", "common-pot": "number"}


@st.composite
def questions(draw, key, seats):
    kind = draw(st.sampled_from(["number", "number", "choice", "ranking", "seats", "text", "garnets"]))
    least = draw(st.integers(-3, 3) if kind == "number" else st.integers(0, min(2, seats)))
    fields = {
        "number": {"min": least, "max": least + draw(st.sampled_from([0, 2, 100]))},
        "choice": {"options": draw(st.lists(WORDS, min_size=2, max_size=3, unique=True))},
        "ranking": {"options": draw(st.lists(WORDS, min_size=2, max_size=4, unique=True))},
        "seats": {"min": max(0, least), "max": max(1, least) + draw(st.integers(0, 2))},
    }
    return {"key": key, "label": draw(WORDS), "kind": kind, **fields.get(kind, {})}


@st.composite
def rounds(draw, seats):
    asked = [draw(questions(f"q{number}", seats)) for number in range(draw(st.integers(1, 3)))]
    rules = [
        {"rule": rule, "question": each["key"], "points": 3}
        for each in asked
        for rule in KINDS
        if KINDS[rule] == each["kind"]
    ]
    more = {
        "text": WORDS,
        "seconds": st.sampled_from([5, 86400]),
        "seats": st.lists(st.integers(0, seats - 1), min_size=1, max_size=4, unique=True),
        "reveal": st.sampled_from(["anonymous", "none"]),
    }
    round = draw(st.fixed_dictionaries({"title": WORDS}, optional=more)) | {"questions": asked}
    rules = [rule for rule in rules if can_score(round, rule, seats)]
    return round | ({"scoring": draw(st.sampled_from(rules))} if rules else {})


def can_score(round, scoring, seats):
    (question,) = (each for each in round["questions"] if each["key"] == scoring["question"])
    if scoring["rule"] == "minority":
        return len(round.get("seats", range(seats))) > 2
    return scoring["rule"] != "lowest-unique" or question["min"] < question["max"]


@st.composite
def tables(draw):
    """Random game files."""
    seats = draw(st.sampled_from([2, 3, 3, 5, 24]))
    planned = {"run_by": st.sampled_from(["plan", "dealer"]), "rounds": st.lists(rounds(seats), min_size=1, max_size=3)}
    planned["played_as"] = st.sampled_from(["party", "main-match"])
    more = {
        "garnets": st.lists(st.sampled_from([0, 1, 6, 999]), min_size=seats, max_size=seats),
        "rules": WORDS,
        "tokens": st.integers(0, 4),
        "reveal": st.just(True),
    }
    return seats, draw(st.fixed_dictionaries(planned, optional=more))


@st.composite
def scripted_tables(draw):
    """`dealing.script_step` stands in for the script, whose text is never run."""
    seats = draw(st.sampled_from([2, 3, 5]))
    more = dict.fromkeys(["sealed_script", "hold_rounds", "reveal"], st.just(True))
    more["garnets"] = st.just([6] * seats)
    return seats, draw(st.fixed_dictionaries({"script": st.just("# The text of a script.")}, optional=more))


def actions(view, seats):
    offers = [st.integers(0, 99).map(partial(dealing.use, offer, seats)) for offer in view.my_offers]
    return st.one_of(*offers, other_actions(view, seats))


def other_actions(view, seats):
    anything = st.sampled_from([0, 1, 2, 7, -1, "Ox", "", [], [0], [0, 1], [0, 0], None, True])
    fitting = {"number": st.integers(-3, 3), "garnets": st.integers(0, 7), "seats": st.sampled_from([[0], [1, 0]])}
    asked = view.my_questions or (view.round.questions if view.round else ())
    answers = {
        each.key: fitting.get(each.kind, st.sampled_from(getattr(each, "options", ()) or ["Hi"])) for each in asked
    }
    answers |= {each.key: st.permutations(each.options) for each in asked if each.kind == "ranking"}
    lot = {"item": st.sampled_from(dealing.ITEMS), "count": st.integers(1, 3)}
    return st.one_of(
        st.fixed_dictionaries({"type": st.just("give-item"), "to": st.integers(-1, seats), **lot}),
        st.fixed_dictionaries({"type": st.just("spend-item"), "note": WORDS, **lot}),
        st.fixed_dictionaries(
            {"type": st.just("give"), "to": st.integers(-1, seats), "garnets": st.sampled_from([1, 6, 7])}
        ),
        st.fixed_dictionaries({"type": st.just("submit"), "answers": st.fixed_dictionaries(answers)}),
        st.fixed_dictionaries(
            {"type": st.just("submit"), "answers": st.fixed_dictionaries(dict.fromkeys(answers, anything))}
        ),
        st.just({"type": "close"}),
        st.just({"type": "use", "offer": "Not mine"}),
    )


def dealer(view, random):
    seats, asked = len(view.tie_order), {"key": "n", "label": "How many?", "kind": "number", "min": 0, "max": 3}
    seat, stake = random.randrange(seats), {"key": "g", "label": "Stake", "kind": "garnets"}
    if view.script and view.script.status == "failed":
        return dealing.after_failure(random)
    if random.random() < 0.25:
        return dealing.by_hand(dealing.furnishing(view, random), random)
    if random.random() < 0.3:
        return dealing.handling_items(view, random)
    if view.queue and random.random() < 0.5:
        return {"type": "reply", "use": view.queue[0].number, "text": random.choice(["", "Psst"])}
    if random.random() < 0.4:
        return random.choice(
            [
                {"type": "announce", "text": "Hear ye"},
                {"type": "tell", "seat": seat, "text": f"Clue {random.randrange(9)}"},
                {"type": "deal", "items": [f"Card {number}" for number in range(seats + 1)]},
                {"type": "roll", "dice": 2},
                {"type": "award", "seat": seat, "points": 1, "public": True},
                {"type": "award", "seat": seat, "points": random.choice([-2, 5]), "garnets": random.randrange(2)},
            ]
        )
    if view.round:
        return {"type": "close"}
    if len(view.results) == 3:
        return {"type": "finish", "winners": list(view.would_win), "candidates": list(view.would_be_candidates)}
    if random.random() < 0.3:
        return dealing.by_hand(dealing.private_round(seats, random), random)
    scored = {
        "scoring": {"rule": "near-average", "question": "n"},
        "reveal": random.choice(["named", "anonymous", "none"]),
    }
    round = {"title": "Next", "questions": [asked, stake, dealing.ITEM_QUESTION][: random.randint(2, 3)], **scored}
    return {"type": "open", "round": round, "auto_close": random.random() < 0.3}


def redraw(state, viewer, random):
    """Others' answers, notes, items, gifts, balances and unrevealed scores are secret."""
    if viewer == DEALER or (state.outcome and state.options.reveal):
        return state
    others = [seat for seat in state.seats if seat != viewer]

    def numbers(values):
        return tuple(value if seat == viewer else random.randrange(50, 99) for seat, value in enumerate(values))

    def answers(given):
        def other(answer):
            if isinstance(answer, tuple) and answer and isinstance(answer[0], str):
                return answer[::-1]
            return (
                random.randrange(9)
                if isinstance(answer, int)
                else (random.choice(others),)
                if isinstance(answer, tuple)
                else "Other"
            )

        return tuple(
            each if seat == viewer or each is None else Answers({key: other(answer) for key, answer in each.items()})
            for seat, each in enumerate(given)
        )

    def own(things):
        return tuple(thing for thing in things if thing.seat == viewer)

    # What a round revealed is in the history, which stays as it is.
    played = tuple(replace(each, answers=answers(each.answers), scores=numbers(each.scores)) for each in state.played)
    gifts = tuple(gift for gift in state.gifts if viewer in (gift.giver, gift.to))
    secrets = Holdings((OwnResult(1, None, 7),), ("Psst",), ("Spy",), (Award(0, 0, 1, 1),), (Gift(0, 1, 1),), True)
    secrets = replace(secrets, deeds=(Deed(0, 1, "Peek", "Psst"),), uses=9)
    transfers = Series().plus(Transfer("spent", (others[0],), None, (Lot("Spy", 1),), note="Psst"))

    def theirs(held):
        shown = Inventory().plus(held.inventory.shown, True, Permissions())
        return replace(secrets, inventory=shown.plus([Lot("Key", 7)], False, Permissions()), transfers=transfers)

    allowed = state.item_permissions
    return replace(
        redraw_private_things(state, viewer, random),
        holdings=tuple(held if seat == viewer else theirs(held) for seat, held in enumerate(state.holdings)),
        transfers=transfers,
        players_transfers=transfers,
        item_permissions=Permissions(allowed.usual, (*allowed.exceptions, ("Spy", Permission(give=True)))),
        answers=answers(state.answers),
        played=played,
        points=numbers(state.points),
        garnets=numbers(state.garnets),
        notes=(Note(random.choice(others), 0, "Psst"), *own(state.notes)),
        items=(Note(random.choice(others), 0, "Spy"), *own(state.items)),
        awards=(Award(random.choice(others), 0, 1, 1), *(a for a in state.awards if a.public or a.seat == viewer)),
        gifts=(Gift(*random.sample(others, 2), 1), *gifts) if len(others) > 1 else gifts,
    )


def redraw_private_things(state, viewer, random):
    """So are others' questions, offers, panels and side rooms, and a script's dice, steps, error and sealed text."""
    others = [seat for seat in state.seats if seat != viewer]
    asked = (ChoiceQuestion(key="answer", label="Psst", kind="choice", options=("Spy", str(random.random()))),)
    theirs = OwnFurniture(
        (Pinned(TextPanel(title="A", kind="text", text="Psst")),), (Offer("Not mine", asked),), ("Not mine",)
    )
    own = tuple(held if seat == viewer else theirs for seat, held in enumerate(state.furniture.own))
    side_rooms = (SideRoom("Plot", tuple(others)), *state.furniture.side_rooms_of(viewer))
    asking, script = state.asking, state.script
    sheet = Sheet(1, "Psst", ("Psst",), (SheetRow(others[0], (random.randrange(99),)),))
    queue = [use for use in state.desk.queue if use.seat == viewer]
    if asking:
        questions = tuple(each if seat == viewer or not each else asked for seat, each in enumerate(asking.questions))
        asking = replace(asking, questions=questions, columns=(Column("spy", "Psst"),))
    if script:
        cue, fault = script.cue and Cue("used", others[0], "Spy"), script.fault and Fault(script.fault.line, "Psst")
        script = replace(script, steps=random.randrange(99), cue=cue, fault=fault)
        if state.options.sealed_script and not state.outcome:
            script = replace(script, versions=tuple(Keyed(version.key, "# Psst") for version in script.versions))
    return replace(
        state,
        furniture=replace(state.furniture, own=own, side_rooms=side_rooms),
        asking=asking,
        desk=Desk(state.desk.auto_close, None, (sheet,), (*queue, QueuedUse(99, others[0], "Spy", (), ())), 99),
        script=script,
        deeds=(Deed(others[0], 1, "Peek", "Psst"), *(deed for deed in state.deeds if deed.seat == viewer)),
        dice=(Dice(1, (6,), (random.randint(1, 6),)),),
    )


KIT = Kit(
    tables=tables() | scripted_tables(),
    actions=actions,
    redraw=redraw,
    dealer=dealer,
    script=dealing.script_step,
    most_entries=1000,
)
