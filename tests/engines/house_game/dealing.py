"""Panels, offers, side rooms and private rounds at random, as a dealer or a script would make them, for the kit."""

from random import Random

QUESTIONS = (
    {"kind": "number", "min": 0, "max": 9},
    {"kind": "choice", "options": ["Ox", "<@0>", "Ox"], "on": "A"},
    {"kind": "several", "options": ["Ox", "<b>", "<@1>"], "min": 1, "max": 2},
    {"kind": "ranking", "options": ["Ox", "<b>"]},
    {"kind": "split", "options": ["Ox", "<b>"], "total": 5},
    {"kind": "move", "moves": [["a1", "a2"], ["a1", "b1"]], "on": "B"},
    {"kind": "text", "optional": True},
)
ITEMS = ("Key", "Card 1", "<b>Chip")
ITEM_QUESTION = {"key": "item", "label": "Play", "kind": "item"}
SCRIPTED_ROUNDS = 6


def some_seats(seats, random):
    return random.sample(range(seats), random.randint(1, min(seats, 4)))


def questions(random):
    chosen = random.sample(QUESTIONS, random.randint(1, 2))
    return [{"key": f"q{place}", "label": f"Ask {random.randrange(99)}", **each} for place, each in enumerate(chosen)]


def panel(random):
    """No two are alike, so showing one always changes what its audience sees."""
    words = f"<i> & <@1> {random.getrandbits(40)}"
    pile = [{"label": words, "owner": 1}, {"label": "Ace", "hidden": True}]
    kinds = (
        {"kind": "text", "text": words},
        {"kind": "table", "rows": [[words, "1"]], "head": ["Who", "Points"]},
        {"kind": "cards", "items": [*pile, {"label": "Ox"}]},
        {"kind": "grid", "columns": 2, "rows": 2, "pieces": {"a1": pile}},
        {"kind": "hexes", "radius": 1, "pieces": {"0,0": pile}},
        {"kind": "board", "spaces": {"a1": [0, 0], "a2": [1, 1]}, "lines": [["a1", "a2"]], "pieces": {"a1": pile}},
    )
    return {"title": random.choice("AB"), **random.choice(kinds)}


def furnishing(view, random):
    seats, name = some_seats(len(view.tie_order), random), random.choice(["Peek", "<@0>'s <b>"])
    return random.choice(
        [
            {"type": "show", "panel": panel(random)},
            {"type": "show", "panel": panel(random), "seats": seats},
            {"type": "hide", "title": "A", "seats": seats},
            *({"type": "hide", "title": pinned.title} for pinned in view.panels),
            {"type": "offer", "seats": seats, "name": name},
            {"type": "offer", "seats": seats, "name": name, "questions": questions(random)},
            {"type": "withdraw", "seats": seats, "name": name},
            {"type": "talk", "seats": seats, "name": name},
        ]
    )


def handling_items(view, random):
    """A legal move with items or the scoreboard."""
    seats = len(view.tie_order)
    lots = [{"item": item, "count": random.randint(1, 2)} for item in random.sample(ITEMS, 2)]
    moves = [
        {"type": "give-items", "items": lots, "seats": some_seats(seats, random), "public": random.random() < 0.5},
        {"type": "allow-items", "give": True, "spend": True, "items": random.choice([None, ["Key"]])},
        {"type": "scoreboard", "on": random.random() < 0.6},
        {"type": "offer", "seats": [0], "name": "Cast", "questions": [ITEM_QUESTION]},
    ]
    for seat, stacks in enumerate(view.truth.inventories):
        if stacks and view.answers[seat] is None:
            to, lot = random.choice([None, (seat + 1) % seats]), {"item": stacks[0].item, "count": stacks[0].count}
            moves[4:] = [{"type": "take-items", "items": [lot], "seats": [seat], "to": to}]
    return random.choice(moves)


def private_round(seats, random):
    if random.random() < 0.2:
        return {"type": "wait", "title": "Trade", "open_ended": random.random() < 0.5}
    asked = [{"seats": [seat], "questions": questions(random)} for seat in some_seats(seats, random)]
    return {"type": "ask", "asked": asked, "final": len(asked) == 1}


def by_hand(move, random):
    """Returns a script's move with the choices that only a person or a program has."""
    if move["type"] == "offer":
        return move | {"once": random.random() < 0.5}
    if move["type"] != "ask":
        return move
    price = {"key": "price", "label": "Price", "kind": "per-item", "min": 1, "max": 5}
    asked = [
        group | {"questions": [*random.choice([[], group["questions"], [ITEM_QUESTION]]), price]}
        for group in move["asked"]
    ]
    return move | {"asked": asked, "text": "Hear <@1>", "auto_close": random.random() < 0.5}


def script_step(view, random):
    seats = len(view.tie_order)
    if random.random() < 0.12:
        return {"type": "script-failed", "line": 1, "message": f"Secret {random.randrange(99)}"}
    moves = [furnishing(view, random) for _ in range(random.choice([0, 2, 12]))]
    moves += random.sample(
        [
            {"type": "announce", "text": "Hear <@1>"},
            {"type": "tell", "seat": random.randrange(seats), "text": f"Clue {random.randrange(9)}"},
            {"type": "award", "seat": random.randrange(seats), "garnets": 1},
        ],
        random.randrange(3),
    )
    if view.round is None and random.random() < 1 / SCRIPTED_ROUNDS:
        moves.append({"type": "finish", "winners": [0], "candidates": [1], "points": [0.5] * seats})
    elif view.round is None:
        moves.append(private_round(seats, random))
    return {"type": "script", "moves": moves, "dice": [6] * random.randrange(3)}


def after_failure(random):
    mend = {"type": "mend", "script": f"# Mended {random.getrandbits(40)}"}
    return random.choice([mend, mend, {"type": "take-over"}])


def use(offer, seats, seed):
    random = Random(seed)
    answers = {question.key: question.random_answer(random, seats, 0) for question in offer.questions}
    return {"type": "use", "offer": offer.name, "answers": answers}
