game(
    title="Three in a Row",
    seats=2,
    rules="In turn, claim an empty square. Three of yours in a line win.",
)

lines = ["a1 a2 a3", "b1 b2 b3", "c1 c2 c3", "a1 b1 c1", "a2 b2 c2", "a3 b3 c3", "a1 b2 c3", "a3 b2 c1"]
empty = [column + row for column in "abc" for row in "123"]
owners = {}
mover, waiter = shuffled(players)

show("Board", grid(3, 3, {}))
while empty:
    # With on="Board", the player answers by tapping a square.
    chosen = ask(mover, choice("Claim a square", empty, on="Board"), default=empty[0])
    empty.remove(chosen)
    owners[chosen] = mover
    show("Board", grid(3, 3, {square: piece(owner=owners[square]) for square in owners}))
    for line in lines:
        if all([owners.get(square) == mover for square in line.split()]):
            finish([mover])
    mover, waiter = waiter, mover

finish([])
