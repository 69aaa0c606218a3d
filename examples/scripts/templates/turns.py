game(
    title="Last Stone",
    seats=(2, 8),
    rules="In turn, take 1 to 3 stones from the pile. Whoever takes the last one wins.",
)

stones = 15 + roll(10)
order = shuffled(players)

while stones > 0:
    for player in order:
        show("The pile", f"**{stones}** left")
        taken = ask(player, number("How many do you take?", 1, min(3, stones)), default=1)
        stones -= taken
        announce(f"{player} took {taken}.")
        if stones == 0:
            finish([player])
