"""What the server remembers of a trial, so that a late step costs what an early one does."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import takewhile

import msgspec

from app.games.house_game.studio.trying.messages import Move, Setup
from app.games.house_game.studio.trying.positions import Position

CHECKPOINT_EVERY = 20
NEARBY = 10
"""So many positions before the current one are kept, for stepping back."""
SNAPSHOT_BYTES = 16 * 1024 * 1024
"""Past this, it keeps fewer positions."""
_BYTES_FOR_EACH_OF_TEXT = 4
_BYTES_OF_A_STEP = 1024
_BYTES_OF_A_POSITION = 16 * 1024


@dataclass
class Trial:
    setup: Setup
    moves: list[Move]
    sent_size: int = field(init=False)
    positions: dict[int, Position] = field(default_factory=dict)
    """By how many of the moves led to each."""
    current: Position | None = None
    revision: str = field(init=False)
    """It changes with the setup or the moves. A browser that knows it need not send those."""

    def __post_init__(self) -> None:
        sent = msgspec.json.encode((self.setup, self.moves))
        self.sent_size, self.revision = len(sent), sha256(sent).hexdigest()

    def edited(self, setup: Setup, moves: Sequence[Move]) -> "Trial":
        """Returns a trial that keeps whichever of these positions still hold."""
        if setup != self.setup:
            return Trial(setup, list(moves))
        shared = len([*takewhile(lambda pair: pair[0] == pair[1], zip(moves, self.moves, strict=False))])
        return Trial(setup, list(moves), {number: each for number, each in self.positions.items() if number <= shared})

    def nearest(self, at: int) -> Position | None:
        """Returns the latest position that it has, up to `at` moves."""
        return self.positions.get(max((number for number in self.positions if number <= at), default=0))

    def add(self, position: Position) -> None:
        """Takes a position that a new move has led to, in place of any later moves."""
        move = position.steps[-1].move
        assert move is not None
        self.moves[position.number - 1 :] = [move]
        self.positions = {number: each for number, each in self.positions.items() if number < position.number}
        self.revision = sha256(msgspec.json.encode((self.revision, position.number, move))).hexdigest()
        self.go_to(position)

    def go_to(self, position: Position) -> None:
        self.current = self.positions[position.number] = position
        gap, nearby = CHECKPOINT_EVERY, NEARBY
        while True:
            self.positions = {
                number: each
                for number, each in self.positions.items()
                if number % gap == 0 or abs(number - position.number) <= nearby
            }
            if self._snapshots_size() <= SNAPSHOT_BYTES or len(self.positions) <= 2:
                return
            gap, nearby = gap * 2, nearby // 2

    @property
    def size(self) -> int:
        """Roughly its bytes in memory. Its positions share most of what the furthest holds."""
        size = _BYTES_OF_A_STEP * len(self.moves) + _BYTES_FOR_EACH_OF_TEXT * self.sent_size
        if self.positions:
            last = self.positions[max(self.positions)]
            size += _BYTES_FOR_EACH_OF_TEXT * (last.room.play.record_size + last.steps_size + last.moves_size)
        return size + self._snapshots_size()

    def _snapshots_size(self) -> int:
        snapshots = sum(len(each.script.snapshot) for each in self.positions.values() if each.script)
        return snapshots + _BYTES_OF_A_POSITION * len(self.positions)
