"""A dealer's moves as a person or a program makes them. They are a script's, with a few more choices."""

from collections.abc import Iterator

from msgspec.structs import replace

from engines.core.chance import Chance
from engines.core.dealing import DealerNews
from engines.core.errors import IllegalActionError
from engines.core.game import Action
from engines.house_game import actions, dealing, desk, furniture, items, pictures, rules
from engines.house_game.desk import Column
from engines.house_game.inventory import Lot, Permission, merged
from engines.house_game.panels import Pinned
from engines.house_game.state import State
from engines.house_game.tailoring import NOTHING_TO_ANSWER, Belongings, PerItem, fit


def make_move(state: State, move: Action, chance: Chance) -> State:
    """Raises IllegalActionError."""
    match move:
        case actions.HandAsk():
            return _ask(state, move, chance)
        case actions.HandOffer():
            return _offer(state, move, chance)
        case actions.Reply():
            return _reply(state, move.use, move.text)
        case actions.Scoreboard():
            return rules.switch_scoreboard(state, move.on)
        case actions.GiveItems() | actions.TakeItems():
            return _move_items(state, move)
        case actions.AllowItems():
            return items.allow(state, Permission(move.give, move.spend), move.items)
        case actions.Open():
            state = replace(state, desk=replace(state.desk, auto_close=move.auto_close, latest_ask=None))
    return dealing.make_move(state, move, chance, state.furniture)


def take_over(state: State) -> State:
    """The use of an offer that a failed script never replied to goes to its dealer's queue."""
    cue = state.script.cue if state.script else None
    if cue is None or cue.kind != "used":
        return state
    deed = state.deeds[-1]
    headings, cells = (("Answer",), (deed.text,)) if deed.text else ((), ())
    return replace(state, desk=desk.with_use(state.desk, deed.seat, deed.title, headings, cells))


def with_desk_news(news: DealerNews, before: State, after: State) -> DealerNews:
    """Adds panels, offers, items and players' secret moves. A script has those at every step, so its are no news."""
    told = set(news.told)
    for seat, (had, has) in enumerate(zip(before.furniture.own, after.furniture.own, strict=True)):
        if _has_new_panel(had.panels, has.panels) or any(offer not in had.offers for offer in has.offers):
            told.add(seat)
    for transfer in after.transfers[len(before.transfers) :]:
        if transfer.how in ("given", "taken"):
            told.update(transfer.seats)
        if transfer.to is not None:
            told.add(transfer.to)
    has_transfer = len(after.players_transfers) > len(before.players_transfers)
    return DealerNews(
        announced=news.announced or _has_new_panel(before.furniture.panels, after.furniture.panels),
        told=frozenset(told),
        to_dealer=has_transfer or after.desk.uses_queued > before.desk.uses_queued,
    )


def _has_new_panel(before: tuple[Pinned, ...], after: tuple[Pinned, ...]) -> bool:
    return after is not before and not {each.panel for each in after} <= {each.panel for each in before}


def _ask(state: State, move: actions.HandAsk, chance: Chance) -> State:
    if move.planned is not None and move.planned >= len(state.options.rounds):
        raise IllegalActionError("planned: this game has no such round.")
    asked = []
    for group in move.asked:
        rules.check_seats(state, group.seats)
        for seat in group.seats:
            questions = fit(group.questions, _belongings(state, seat)) or (NOTHING_TO_ANSWER,)
            asked.append(actions.Asked(seats=(seat,), questions=questions))
    ask = actions.Ask(type="ask", title=move.title, seconds=move.seconds, asked=tuple(asked), final=move.final)
    state = dealing.make_move(state, ask, chance, state.furniture)
    assert state.asking is not None
    columns = tuple(dict.fromkeys(_columns(state, move)))
    return replace(
        state,
        plan_places=(*state.plan_places, move.planned),
        asking=replace(state.asking, text=move.text, is_held=not move.auto_close, columns=columns),
        desk=replace(state.desk, auto_close=move.auto_close, latest_ask=move),
    )


def _columns(state: State, move: actions.HandAsk) -> Iterator[Column]:
    """A question keeps its column when nobody is asked it, so that each round's answers paste into the same cells."""
    held = [item for group in move.asked for seat in group.seats for item in state.holdings[seat].inventory.names]
    for group in move.asked:
        for written in group.questions:
            questions = map(written.about, written.counted(held)) if isinstance(written, PerItem) else [written]
            yield from (Column(question.key, question.label) for question in questions)


def _offer(state: State, move: actions.HandOffer, chance: Chance) -> State:
    rules.check_seats(state, move.seats)
    for seat in move.seats:
        questions = fit(move.questions, _belongings(state, seat))
        if move.questions and not questions:
            raise IllegalActionError(f"Seat {seat + 1} has nothing to answer that with.")
        offer = actions.MakeOffer(type="offer", seats=(seat,), name=move.name, questions=questions)
        state = dealing.make_move(state, offer, chance, state.furniture)
        if move.once:
            state = replace(state, furniture=furniture.limit_to_one_use(state.furniture, seat, move.name))
    return state


def _reply(state: State, number: int, text: str) -> State:
    use = next((each for each in state.desk.queue if each.number == number), None)
    if use is None:
        raise IllegalActionError("That move is not in the queue. It may have been answered already.")
    state = replace(state, desk=replace(state.desk, queue=tuple(each for each in state.desk.queue if each is not use)))
    if not text:
        return state
    note = actions.LongTell(type="tell", seat=use.seat, text=f"**{use.offer}**\n\n{text}")
    return pictures.after_writing(rules.tell(state, note.seat, note.text), note)


def _move_items(state: State, move: actions.GiveItems | actions.TakeItems) -> State:
    seats, lots = sorted(move.seats or state.seats), merged([Lot(each.item, each.count) for each in move.items])
    rules.check_seats(state, seats)
    if isinstance(move, actions.GiveItems):
        return items.give(state, seats, lots, move.public)
    if move.to is not None:
        rules.check_seats(state, [move.to])
        seats = [seat for seat in seats if move.seats or seat != move.to]
    return items.take(state, seats, lots, move.to)


def _belongings(state: State, seat: int) -> Belongings:
    return Belongings(seat, state.holdings[seat].inventory.names, state.furniture.seen[seat])
