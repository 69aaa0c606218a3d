"""The calls that a script has. docs/hosts/script-reference.md describes each of them.

A script runs until it needs something from the table. It then sends the server a report of the moves that it has made,
and is paused until the server answers with a cue. `engines/house_game/script/cues.py` makes the cues.

This is a module of its own, so a script that names a variable `min` or `list` does not disturb it.
"""

import json
import math
from typing import Any


class Player:
    def __init__(self, seat: int) -> None:
        self.seat = seat

    def __repr__(self) -> str:
        return f"<@{self.seat}>"

    def __format__(self, spec: str) -> str:
        return repr(self)

    def __add__(self, words: str) -> str:
        return repr(self) + words

    def __radd__(self, words: str) -> str:
        return words + repr(self)

    def __copy__(self) -> "Player":
        return self

    def __deepcopy__(self, memo: Any) -> "Player":
        return self


class Question:
    """`parts` has, by key, each question as JSON and the things that its options stand for."""

    def __init__(self, parts: Any, is_form: bool = False, is_skippable: bool = False) -> None:
        self.parts, self.is_form, self.is_skippable = parts, is_form, is_skippable


class Drawing:
    """A panel or a piece, as JSON."""

    def __init__(self, **fields: Any) -> None:
        self.fields = fields


class Step:
    """What has come of one cue."""

    def __init__(self, cue: Any) -> None:
        self.cue = cue
        self.moves: list[str] = []
        self.dice: list[int] = []
        self.inside = ""
        """The keyword of the script's own function that is running, if one is."""


players: list[Player] = []
_seated: list[Player] = []
_offers: dict[tuple[int, str], Any] = {}
_has_begun = False
_step = Step(None)
_send: Any = None


def _begin(send: Any, cue: Any) -> None:
    global _send, _step
    _send, _step = send, Step(cue)
    _seated.extend([Player(seat) for seat in range(len(cue["garnets"]))])
    players.extend(_seated)


def _as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _report(**news: Any) -> Any:
    """Pauses the script, and returns its next cue."""
    global _step
    _step.cue.pop("chance", None)
    news["dice"] = len(_step.dice)
    _step = Step(_send(_as_json(news), f'{{"type":"script","dice":{_step.dice},"moves":[{",".join(_step.moves)}]}}'))
    return _step.cue


def _make(type: str, **fields: Any) -> None:
    if not _has_begun:
        raise ValueError("a script must start with game(title, seats, rules)")
    if _step.inside in ("check", "bot"):
        raise ValueError(f"a {_step.inside} function can only look at the game, and cannot change it")
    # The server has a step taken again up to a move that it refused, to learn the line that made it.
    if len(_step.moves) == _step.cue.get("stop_at"):
        raise ValueError("stopped")
    fields["type"] = type
    _step.moves.append(_as_json(fields))


def _call(keyword: str, function: Any, *arguments: Any) -> Any:
    outer, _step.inside = _step.inside, keyword
    result = function(*arguments)
    _step.inside = outer
    return result


def _is_function(value: Any) -> bool:
    return type(value).__name__ in ("function", "partial", "builtin_function_or_method")


def _check_functions(**functions: Any) -> None:
    for keyword, function in functions.items():
        if function is not None and not _is_function(function):
            raise TypeError(f"{keyword}= takes a function: give its name with no brackets, or a lambda")


def _for(player: Player, value: Any) -> Any:
    return _call("question or default", value, player) if _is_function(value) else value


def _seat(player: Any) -> int:
    if not isinstance(player, Player):
        raise TypeError(f"this needs a player, such as players[0], and not {repr(player)[:40]}")
    return player.seat


def _seats(who: Any) -> list[int]:
    is_one = who is None or isinstance(who, (Player, str, int))
    return [_seat(who)] if is_one else list(dict.fromkeys([_seat(player) for player in who]))


def _word(thing: Any) -> str:
    if not isinstance(thing, (str, int, float, Player)):
        raise TypeError(f"this needs a text, a number or a player, and not {repr(thing)[:40]}")
    return str(thing)


def _list(things: Any) -> list[Any]:
    if things is None or isinstance(things, (str, int, Player, Drawing)):
        raise TypeError(f"this needs a list, in square brackets, and not {repr(things)[:40]}")
    return list(things)


def _whole(number: Any) -> Any:
    """Dividing gives 3.0, which a spreadsheet does not tell from 3."""
    return int(number) if isinstance(number, (float, bool)) and number == int(number) else number


def game(title: Any, seats: Any, rules: Any, credit: Any = "", seconds: Any = 60) -> None:
    global _has_begun
    if _has_begun:
        raise ValueError("a script has only one game(...)")
    _has_begun = True
    if "stop_at_header" in _step.cue:
        raise ValueError("stopped")
    if "wants_header" in _step.cue:
        counts = [seats, seats] if isinstance(seats, int) else _list(seats)
        _report(header={"title": title, "seats": counts, "rules": rules, "credit": credit, "seconds": seconds})


def _question(kind: str, label: Any, things: Any = None, **fields: Any) -> Question:
    fields.update({"kind": kind, "label": _word(label)})
    if things is not None and kind != "move":
        fields["options"] = [_word(thing) for thing in things]
    return Question({"answer": (fields, things)})


def number(label: Any, min: Any, max: Any) -> Question:
    return _question("number", label, min=_whole(min), max=_whole(max))


def choice(label: Any, options: Any, on: Any = None) -> Question:
    return _question("choice", label, _list(options), on=on)


def several(label: Any, options: Any, min: Any, max: Any, on: Any = None) -> Question:
    return _question("several", label, _list(options), min=_whole(min), max=_whole(max), on=on)


def ranking(label: Any, options: Any) -> Question:
    return _question("ranking", label, _list(options))


def split(label: Any, options: Any, total: Any) -> Question:
    return _question("split", label, _list(options), total=_whole(total))


def move(label: Any, moves: Any, on: Any) -> Question:
    pairs = _list(moves)
    return _question("move", label, pairs, moves=[[_word(end) for end in _list(pair)] for pair in pairs], on=on)


def text(label: Any) -> Question:
    return _question("text", label)


def optional(question: Any) -> Question:
    if _checked(question).is_form:
        return Question(question.parts, True, True)
    fields, things = question.parts["answer"]
    return Question({"answer": (dict(fields, optional=True), things)})


def form(**questions: Any) -> Question:
    if any([_checked(question).is_form for question in questions.values()]):  # noqa: C419
        raise TypeError("a form cannot be inside another form")
    return Question({key: question.parts["answer"] for key, question in questions.items()}, True)


def _checked(question: Any) -> Question:
    if not isinstance(question, Question):
        raise TypeError(f'this needs a question, such as number("Your bid", 1, 10), and not {repr(question)[:40]}')
    return question


def _groups(questions: Any) -> list[Any]:
    """Returns the different questions among those given by seat, each with the seats that have it."""
    groups: dict[str, Any] = {}
    for seat, question in questions.items():
        more = {"optional": True} if question.is_skippable else {}
        asked = [dict(fields, key=key, **more) for key, (fields, _) in question.parts.items()]
        groups.setdefault(_as_json(asked), {"seats": [], "questions": asked})["seats"].append(seat)
    return list(groups.values())


def _answer(question: Question, given: Any) -> Any:
    """Returns what the script gets for an answer, which a cue gives with each option as its place."""
    answers = {}
    for (key, (fields, things)), value in zip(question.parts.items(), given):  # noqa: B905
        if things is None or value is None:
            answers[key] = value
        elif fields["kind"] == "split":
            answers[key] = dict(zip(things, value))  # noqa: B905
        else:
            answers[key] = things[value] if isinstance(value, int) else [things[place] for place in value]
    if question.is_skippable and set(given) == {None}:
        return None
    return answers if question.is_form else answers.get("answer")


def _as_sent(question: Question, answer: Any) -> Any:
    """Returns a bot's answer as a player would send it."""
    sent = {}
    for key, (fields, things) in question.parts.items():
        value = answer.get(key) if question.is_form and isinstance(answer, dict) else answer
        if isinstance(value, dict) and fields["kind"] == "split":
            value = [_whole(value.get(thing, 0)) for thing in things]
        elif isinstance(value, (list, tuple, set)):
            value = [str(each) for each in value]
        elif value is not None:
            value = _whole(value) if fields["kind"] == "number" else str(value)
        sent[key] = value
    return sent


def _refusal(player: Player, question: Question, check: Any, given: Any) -> str | None:
    answer = _answer(question, given)
    if question.is_skippable and answer is not None:
        for key, (fields, _) in question.parts.items():
            if answer[key] is None and "optional" not in fields:
                return f"Answer {fields['label']} too, or leave all of it empty."
    refusal = _call("check", check, player, answer) if check else None
    if refusal is not None and refusal is not False and not isinstance(refusal, str):
        raise TypeError("a check function must return a sentence that refuses the answer, or None to accept it")
    return refusal or None


def _advise(cue: Any, question: Question, check: Any, bot: Any) -> None:
    """Answers a cue that only asks something. The server then goes back to the script as it was before it."""
    player = _seated[cue["seat"]]
    if cue["kind"] == "think":
        answer = _call("bot", bot, player) if bot else None
        passes = answer is None or (answer is False and not question.parts)
        _report(has_bot=bot is not None, passes=passes, answers=_as_sent(question, answer))
    refusal = None
    for place, given in enumerate(cue["answers"]):
        refusal = _refusal(player, question, check, given)
        if refusal is None:
            _report(accepted=place)
    _report(refusal=refusal)


def _play_round(questions: Any, check: Any = None, bot: Any = None, until: Any = None) -> Any:
    """Serves offers until the round closes, and returns its answers by seat, or None if `until` ended it."""
    is_checked = check is not None or any([each.is_skippable for each in questions.values()])  # noqa: C419
    while True:
        cue = _report(is_checked=is_checked, has_bot=bot is not None)
        if cue["kind"] == "closed":
            return cue["answers"]
        if cue["kind"] == "stop":
            raise ValueError("stopped")
        if cue["offer"] is None:
            _advise(cue, questions[cue["seat"]], check, bot)
        player, (question, then, own_check, own_bot) = _seated[cue["seat"]], _offers[cue["seat"], cue["offer"]]
        if cue["kind"] != "used":
            _advise(cue, question, own_check, own_bot)
        refusal = _refusal(player, question, own_check, cue["answers"][0])
        if refusal and "is_stored" not in cue:
            _report(refusal=refusal)
        if refusal:
            tell(player, refusal)
        else:
            _call("then", then, player, _answer(question, cue["answers"][0]))
        if until and _call("until", until):
            _make("close")
            return None


def _open_round(type: str, title: Any, seconds: Any, **fields: Any) -> None:
    if _step.inside:
        raise ValueError(f"ask, ask_all and wait cannot be used inside a {_step.inside} function")
    _make(type, title=_word(title or ""), seconds=None if seconds is None else math.ceil(seconds), **fields)


def _ask(seats: Any, question: Any, final: bool, title: Any, seconds: Any, default: Any, check: Any, bot: Any) -> Any:
    _check_functions(check=check, bot=bot)
    questions = {seat: _checked(_for(_seated[seat], question)) for seat in seats}
    if not questions:
        return {}
    _open_round("ask", title, seconds, asked=_groups(questions), final=final)
    given = _play_round(questions, check, bot)
    return {
        _seated[seat]: _for(_seated[seat], default) if given[seat] is None else _answer(asked, given[seat])
        for seat, asked in questions.items()
    }


def ask(
    player: Any,
    question: Any,
    *,
    title: Any = "",
    seconds: Any = None,
    default: Any = None,
    check: Any = None,
    bot: Any = None,
) -> Any:
    return _ask([_seat(player)], question, True, title, seconds, default, check, bot)[player]


def ask_all(
    who: Any,
    question: Any,
    *,
    title: Any = "",
    seconds: Any = None,
    default: Any = None,
    check: Any = None,
    bot: Any = None,
) -> Any:
    return _ask(_seats(who), question, False, title, seconds, default, check, bot)


def wait(*, title: Any = "", seconds: Any = None, until: Any = None) -> bool:
    _check_functions(until=until)
    if until and not _step.inside and _call("until", until):
        return True
    _open_round("wait", title, seconds, open_ended=until is not None)
    return _play_round({}, until=until) is None


def offer(who: Any, name: Any, question: Any = None, *, then: Any, check: Any = None, bot: Any = None) -> None:
    _check_functions(then=then or 0, check=check, bot=bot)
    questions = {}
    for seat in _seats(who):
        asked = _for(_seated[seat], question)
        questions[seat] = Question({}) if asked is None else _checked(asked)
        _offers[seat, _word(name)] = (questions[seat], then, check, bot)
    for group in _groups(questions):
        _make("offer", name=_word(name), **group)


def withdraw(who: Any, name: Any) -> None:
    seats = _seats(who)
    for seat in seats:
        _offers.pop((seat, _word(name)), None)
    _make("withdraw", seats=seats, name=_word(name))


def announce(text: Any) -> None:
    if str(text).strip():
        _make("announce", text=str(text))


def tell(who: Any, text: Any) -> None:
    for seat in _seats(who):
        if str(text).strip():
            _make("tell", seat=seat, text=str(text))


def show(title: Any, panel: Any, to: Any = None) -> None:
    if not isinstance(panel, (Drawing, str, int, float, Player)):
        raise TypeError(f"a panel is a text, or is made by table, cards, grid, hexes or board: not {repr(panel)[:40]}")
    fields = panel.fields if isinstance(panel, Drawing) else {"kind": "text", "text": str(panel)}
    if "kind" not in fields:
        fields = {"kind": "cards", "items": [fields]}
    _make("show", panel=dict(fields, title=_word(title)), seats=None if to is None else _seats(to))


def hide(title: Any, to: Any = None) -> None:
    _make("hide", title=_word(title), seats=None if to is None else _seats(to))


def _cells(row: Any) -> list[str]:
    cells = [row] if isinstance(row, (str, int, float, Player)) else row
    return ["" if cell is None else f"{cell:.10g}" if isinstance(cell, float) else _word(cell) for cell in cells]


def table(rows: Any, head: Any = None) -> Drawing:
    listed = _list(rows.items() if isinstance(rows, dict) else rows)
    return Drawing(kind="table", rows=[_cells(row) for row in listed], head=None if head is None else _cells(head))


def piece(
    label: Any = "", *, owner: Any = None, colour: Any = None, shape: Any = None, fill: Any = None, hidden: Any = False
) -> Drawing:
    seat = None if owner is None else _seat(owner)
    fields = {"owner": seat, "colour": colour, "shape": shape, "fill": fill, "hidden": True if hidden else None}
    return Drawing(label="" if hidden else _word(label), **{key: it for key, it in fields.items() if it is not None})


def _item(item: Any) -> Any:
    if isinstance(item, Drawing):
        return item.fields
    return {"label": str(item), "owner": item.seat} if isinstance(item, Player) else {"label": _word(item)}


def _pieces(pieces: Any) -> Any:
    if not isinstance(pieces or {}, dict):
        raise TypeError('a board\'s pieces are a dict, such as {"a1": piece("K")}')
    piles = {_word(space): it if isinstance(it, (list, tuple)) else [it] for space, it in (pieces or {}).items()}
    return {space: [_item(it) for it in pile] for space, pile in piles.items() if pile not in ([], (), [None], [""])}


def cards(items: Any) -> Drawing:
    return Drawing(kind="cards", items=[_item(item) for item in _list(items)])


def grid(columns: Any, rows: Any, pieces: Any = None) -> Drawing:
    return Drawing(kind="grid", columns=columns, rows=rows, pieces=_pieces(pieces))


def hexes(radius: Any, pieces: Any = None) -> Drawing:
    return Drawing(kind="hexes", radius=radius, pieces=_pieces(pieces))


def board(spaces: Any, lines: Any = (), pieces: Any = None) -> Drawing:
    places = {_word(space): _list(place) for space, place in spaces.items()}
    joins = [[_word(space) for space in _list(line)] for line in lines]
    return Drawing(kind="board", spaces=places, lines=joins, pieces=_pieces(pieces))


def roll(sides: Any) -> int:
    """A cue brings the next numbers of the match's chance, since a script cannot pause inside a sort's key."""
    sides, numbers = _whole(sides), _step.cue["chance"]
    if not (isinstance(sides, int) and 1 <= sides <= 10**9):
        raise ValueError("roll needs a whole number of sides, from 1 to a billion")
    if _step.inside == "check":
        raise ValueError("a check function cannot use chance")
    _step.dice.append(sides)
    # The server sees that there were too few, even if the script catches this, and takes the step again with more.
    if len(_step.dice) > len(numbers):
        raise LookupError("out of chance")
    return int(numbers[len(_step.dice) - 1] % sides) + 1


def shuffled(items: Any) -> list[Any]:
    left, drawn = list(items), []
    while len(left) > 1:
        drawn.append(left.pop(roll(len(left)) - 1))
    return drawn + left


def garnets(player: Any) -> int:
    return int(_step.cue["garnets"][_seat(player)])


def pay(player: Any, change: Any) -> int:
    if not isinstance(_whole(change), int):
        raise TypeError(f"pay needs a whole number of garnets, and not {repr(change)[:40]}")
    paid = max(int(change), -garnets(player))
    if paid:
        _make("award", seat=player.seat, garnets=paid)
        _step.cue["garnets"][player.seat] += paid
    return paid


def talk(name: Any, who: Any) -> None:
    _make("talk", name=_word(name), seats=_seats(who))


def finish(winners: Any = (), candidates: Any = (), points: Any = None) -> None:
    scores = None
    if points is not None:
        by_seat = {_seat(player): _whole(score) for player, score in points.items()}
        scores = [by_seat.get(player.seat, 0) for player in _seated]
    _make("finish", winners=_seats(winners or ()), candidates=_seats(candidates or ()), points=scores)
    _report(has_finished=True)


def _print_nothing(*values: Any, **keywords: Any) -> None:
    """Stands in for `print` in a match."""
