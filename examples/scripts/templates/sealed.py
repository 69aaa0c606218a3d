game(
    title="My game",
    seats=(2, 24),
    rules="Three times, pick a number. You score it if nobody else picks it. The most points win.",
)

points = {player: 0 for player in players}

for round_number in [1, 2, 3]:
    # Everyone answers at once. Whoever misses the clock gets the default.
    picks = ask_all(players, number("Your number?", 1, 10), title=f"Round {round_number}", default=1)
    numbers = list(picks.values())
    for player in players:
        if numbers.count(picks[player]) == 1:
            points[player] += picks[player]
    show("Last picks", table(picks))
    show("Points", table(points))

best = max(points.values())
finish([player for player in players if points[player] == best], points=points)
