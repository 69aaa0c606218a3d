game(
    title="Greedy",
    seats=(3, 24),
    rules="""Five times, ask for 1 to 100 points. Everyone gets what they asked for, **except the greediest**.
    Once in the match you may peek at a rival's total. The two highest totals win.""",
)

totals = {player: 0 for player in players}


def peek(player, rival):
    tell(player, f"{rival} has {totals[rival]} points.")
    withdraw(player, "Peek")


def rivals_of(player):
    return choice("Whose total?", [other for other in players if other != player])


offer(players, "Peek", rivals_of, then=peek)

for round_number in range(1, 6):
    asked = ask_all(players, number("How many points?", 1, 100), title=f"Round {round_number}", default=0)
    highest = max(asked.values())
    for player in players:
        if asked[player] < highest:
            totals[player] += asked[player]
        show("Your total", f"**{totals[player]}**", to=player)
    announce(f"The greediest asked for {highest}.")

best_first = sorted(shuffled(players), key=lambda player: -totals[player])
finish(best_first[:2], candidates=best_first[-1:], points=totals)
