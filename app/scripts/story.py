"""A scripted match in words, for the script's author: every move of the players and of the script, secret or not."""

from collections.abc import Iterable, Iterator, Sequence

from engines.core.game import Action
from engines.core.match import Act, DealerAct, Entry
from engines.core.mentions import mention
from engines.core.text import counted, listed, tidy
from engines.house_game import actions, asking, history, panels
from engines.house_game.furniture import Furniture
from engines.house_game.rounds import read_answers
from engines.house_game.state import State

_LONGEST_PANEL = 300


class _Boards:
    """Follows the boards through one step, so that each change to them is told once."""

    def __init__(self, furniture: Furniture) -> None:
        self._pinned = {None: furniture.panels} | {seat: own.panels for seat, own in enumerate(furniture.own)}
        self._shown: dict[tuple[str, int | None], panels.AnyPanel] = {}
        self._public_changes: dict[str, set[str]] = {}

    def changes(self, move: actions.Show) -> list[str] | None:
        """Returns the spaces that have changed, but for those that everyone was told of. None is for a new panel."""
        panel, seats = move.panel, (None,) if move.seats is None else move.seats
        earlier = [self._last(panel.title, seat) for seat in seats]
        self._shown.update({(panel.title, seat): panel for seat in seats})
        old = earlier[0] if earlier and earlier.count(earlier[0]) == len(earlier) else None
        if not (isinstance(panel, panels.BoardPanel) and isinstance(old, panels.BoardPanel)):
            return None
        spaces = [space for space in old.pieces | panel.pieces if old.pieces.get(space) != panel.pieces.get(space)]
        changes = [f"{space}: {_pieces(panel.pieces.get(space, ())) or 'empty'}" for space in spaces]
        if move.seats is None:
            self._public_changes[panel.title] = set(changes)
            return changes
        return [change for change in changes if change not in self._public_changes.get(panel.title, ())]

    def _last(self, title: str, seat: int | None) -> panels.AnyPanel | None:
        pinned = next((each.panel for each in self._pinned[seat] if each.title == title), None)
        return self._shown.get((title, seat), pinned)


def story_of(before: State, entry: Entry, after: State) -> Iterator[str]:
    """Returns the lines that tell one entry. They name players as `<@3>`."""
    match entry:
        case Act(seat, actions.Submit(answers=given)):
            questions, seats = before.questions_of(seat), len(before.seats)
            answers = read_answers(questions, given, seats)
            yield f"  {mention(seat)} answers: {asking.in_words(questions, answers, seats)}"
        case Act(seat, actions.Use()):
            deed = after.deeds[-1]
            yield f'  {mention(seat)} uses "{deed.title}"{deed.text and ": "}{deed.text}'
        case DealerAct(actions.ScriptStep(moves=moves)):
            boards = _Boards(before.furniture)
            yield from (line for move in moves for line in _told(move, after, boards))
        case _:
            yield "  The clock runs out."


def _told(move: Action, after: State, boards: _Boards) -> Iterator[str]:
    def who(seats: Sequence[int] | None) -> str:
        if seats is None:
            return "everyone"
        return "each player" if len(seats) == len(after.seats) else listed([*map(mention, seats)]) or "nobody"

    match move:
        case actions.Ask() | actions.Wait():
            yield move.title or f"Round {after.rounds_opened}"
        case actions.Announce():
            yield f"  To everyone: {tidy(move.text)}"
        case actions.Tell():
            yield f"  To {mention(move.seat)}: {tidy(move.text)}"
        case actions.Award():
            verb = "gains" if move.garnets > 0 else "loses"
            yield f"  {mention(move.seat)} {verb} {counted(abs(move.garnets), 'garnet')}."
        case actions.Show():
            changes = boards.changes(move)
            if changes == []:
                return
            held = _contents(move.panel) if changes is None else f"now {'; '.join(changes)}"
            held = held if len(held) <= _LONGEST_PANEL else f"{held[:_LONGEST_PANEL]}…"
            yield f'  Panel "{move.panel.title}" for {who(move.seats)}: {held or "empty"}'
        case actions.Hide():
            yield f'  Panel "{move.title}" is taken down for {who(move.seats)}.'
        case actions.MakeOffer():
            yield f'  "{tidy(move.name)}" is offered to {who(move.seats)}.'
        case actions.Withdraw():
            yield f'  "{move.name}" is withdrawn from {who(move.seats)}.'
        case actions.Talk():
            yield f'  Side room "{move.name}" is for {who(move.seats)}.'
        case actions.Finish():
            yield history.tell(after.history[-1], [*map(mention, after.seats)])
            if move.points:
                yield f"  Points: {', '.join(f'{mention(seat)}: {had}' for seat, had in enumerate(move.points))}"


def _contents(panel: panels.AnyPanel) -> str:
    match panel:
        case panels.TextPanel():
            return tidy(panel.text)
        case panels.TablePanel():
            return "; ".join(", ".join(row) for row in panel.rows)
        case panels.CardsPanel():
            return _pieces(panel.items)
        case panels.PicturePanel():
            return f'the picture "{panel.name}"' if panel.name else "a picture"
    return "; ".join(f"{space}: {_pieces(pile)}" for space, pile in panel.pieces.items())


def _pieces(pieces: Iterable[panels.Piece]) -> str:
    def named(piece: panels.Piece) -> str:
        owner = None if piece.owner is None else f"{mention(piece.owner)}'s"
        looks = [owner, "hidden" if piece.hidden else None, piece.fill, piece.colour, piece.shape, piece.label]
        return " ".join(word for word in looks if word) or "a piece"

    return ", ".join(map(named, pieces))
