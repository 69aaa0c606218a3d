game(
    title="Oxing Ring",
    seats=2,
    credit="Designed by XNimus for The Genius: Cosmic Banquet",
    rules="""Two oxen share the middle of a ring. Each turn you both bid a force from 0 to 3, in secret.
    You have 40 stamina, and cannot bid more than you have. If your time runs out, you bid 0.

    | Bids | Higher bidder | Lower bidder | Result |
    | --- | --- | --- | --- |
    | equal | loses the bid | loses the bid | no push |
    | 1 v 0 | +5 | 0 | push 1 |
    | 2 v 0 | -2 | 0 | push 2 |
    | 3 v 0 | -3 | 0 | a foul, which ends the round |
    | 2 v 1 | 0 | -3 | push 1 |
    | 3 v 1 | -3 | -1 | push 2 |
    | 3 v 2 | 0 | -5 | push 1 |

    Win a round by pushing your rival off, or by being ahead for three ties in a row. **Three rounds win the match.**
    You lose it at three fouls, or with no stamina. If you both run out at once, you each get 10.""",
)

# By the higher bid and the lower: the change to each bidder's stamina, and the push.
CLASHES = {
    (1, 0): (5, 0, 1),
    (2, 0): (-2, 0, 2),
    (3, 0): (-3, 0, 0),
    (2, 1): (0, -3, 1),
    (3, 1): (-3, -1, 2),
    (3, 2): (0, -5, 1),
}

left, right = players
rival = {left: right, right: left}
stamina = {left: 40, right: 40}
wins = {left: 0, right: 0}
fouls = {left: 0, right: 0}
oxen = [piece("Ox", owner=left), piece("Ox", owner=right)]
position = 0  # From -3 to 3. It grows as the left ox pushes.
ties = 0
idle_turns = 0


def draw():
    show("Ring", grid(7, 1, {"abcdefg"[position + 3] + "1": oxen}))
    rows = [[p, stamina[p], wins[p], fouls[p]] for p in players]
    show("Standing", table(rows, head=["Ox", "Stamina", "Rounds", "Fouls"]))


def forces(player):
    return choice("Your force", range(min(3, stamina[player]) + 1))


def wary_bid(player):
    return min(stamina[player], [0, 0, 0, 1, 2, 2][roll(6) - 1])


def tire(player, change):
    stamina[player] = max(0, min(40, stamina[player] + change))


def find_winner():
    for player in players:
        if wins[player] == 3 or fouls[rival[player]] == 3:
            return player
    standing = [player for player in players if stamina[player] > 0]
    return standing[0] if len(standing) == 1 else None


draw()
for turn in range(1, 501):
    answers = ask_all(players, forces, title=f"Turn {turn}", bot=wary_bid)
    idle_turns = idle_turns + 1 if answers[left] is None and answers[right] is None else 0
    bids = {player: answers[player] or 0 for player in players}
    news = f"{left} bids {bids[left]}, and {right} bids {bids[right]}."

    higher = left if bids[left] > bids[right] else right
    high, low = bids[higher], bids[rival[higher]]
    higher_change, lower_change, push = (-high, -low, 0) if high == low else CLASHES[high, low]
    tire(higher, higher_change)
    tire(rival[higher], lower_change)
    position += push if higher == left else -push
    ties = ties + 1 if high == low and position != 0 else 0

    if (high, low) == (3, 0):
        fouls[higher] += 1
        news += f" {higher} fouls."
        position = ties = 0
    elif abs(position) > 3 or ties == 3:
        ahead = left if position > 0 else right
        wins[ahead] += 1
        news += f" {ahead} wins the round."
        position = ties = 0

    winner = find_winner()
    if not winner and stamina[left] == stamina[right] == 0:
        stamina = {left: 10, right: 10}
        news += " Both get a second wind."
    announce(news)
    draw()
    if winner:
        finish([winner])
    if idle_turns == 5:
        break

finish([])
