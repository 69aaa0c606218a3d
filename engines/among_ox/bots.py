"""The simple Among Ox bots. Like people, they see their seat's view and nothing else."""

from collections.abc import Sequence
from random import Random

from engines.among_ox.actions import AnyAction, Draw, Mulligan, Place, Placement, Swap
from engines.among_ox.tokens import FACES, Face, Token, fails, score
from engines.among_ox.view import SeatView

_CASUAL_LAZES = 0.15
"""The share of its turns in which `casual` lazes."""


def random(view: SeatView, mind: Random) -> AnyAction:
    """Now and then a swap, a mulligan or a disguise, and every token anywhere."""
    if not view.my_hand:
        if view.can_swap and mind.random() < 0.1:
            one, other = mind.sample(view.swappable, 2)
            return Swap(type="swap", seats=(one, other))
        return Draw(type="draw")
    if view.my_garnets and mind.random() < 0.1:
        return Mulligan(type="mulligan")
    hand = mind.sample(view.my_hand, len(view.my_hand))
    disguise = mind.choice(FACES) if mind.random() < 0.25 else None
    lazing = mind.randrange(len(hand))
    return Place(
        type="place",
        tokens=tuple(
            Placement(
                token=face,
                territory=mind.randrange(len(view.territories)),
                disguise=disguise if place == lazing else None,
            )
            for place, face in enumerate(hand)
        ),
    )


def casual(view: SeatView, mind: Random) -> AnyAction:
    """Puts each token where it would add most to its points if that task completed now, and sometimes lazes."""
    if not view.my_hand:
        return Draw(type="draw")
    board = [list(territory.tokens) for territory in view.territories]
    places = mind.sample(range(len(board)), len(board))

    def gain(face: Face, place: int) -> int:
        return _worth(view, board, place, [Token(view.seat, face)]) - _worth(view, board, place, [])

    hand = list(view.my_hand)
    spare = min(hand, key=lambda face: max(gain(face, place) for place in places))
    if lazing := mind.random() < _CASUAL_LAZES:
        hand.remove(spare)

    plan = []
    for face in hand:
        place = max(places, key=lambda place: gain(face, place))
        plan.append(Placement(token=face, territory=place))
        board[place].append(Token(view.seat, face))
        if view.rules.completion == "each-token" and len(board[place]) == view.territories[place].difficulty:
            board[place] = []
    if lazing:
        place = max(places, key=lambda place: _spoils(board[place], view.seat))
        # Nobody bothers to rebuke a task that seems to have a REBUKE already.
        plan.append(Placement(token=spare, territory=place, disguise=mind.choice((spare, "REBUKE"))))
    return Place(type="place", tokens=tuple(plan))


def _worth(view: SeatView, board: Sequence[Sequence[Token]], place: int, added: Sequence[Token]) -> int:
    """This seat's points if the task at `place` completed with `added`, taking others' tokens at face value."""
    tokens = [*board[place], *added]
    if fails(tokens):
        return 0
    empty = sum(not others for index, others in enumerate(board) if index != place)
    points = score(tokens, empty, view.tasks_completed + 1, view.rules)
    return sum(worth for token, worth in zip(tokens, points, strict=True) if token.seat == view.seat)


def _spoils(tokens: Sequence[Token], seat: int) -> int:
    """How good a place is for a LAZE: full of others' tokens, with none of ours and no REBUKE in sight."""
    return sum(-9 if token.kind == "REBUKE" else -2 if token.seat == seat else 1 for token in tokens)
