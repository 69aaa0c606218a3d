"""A script that shows every kind of panel and piece. Using its offer "Next" changes them."""

from tests.support.scripts import script

GALLERY = script(
    """
    import math

    a, b, c = players[:3]
    COLOURS = "red orange yellow green teal blue purple pink brown grey black white".split()
    SHAPES = "circle square triangle diamond hexagon star heart cross moon".split()
    FILLS = ["solid", "striped", "outline"]
    shogi = {f"{x}1": piece(k, owner=a) for x, k in zip("abcdefghi", "LNSGKGSNL")}
    shogi.update({f"{x}9": piece(k, owner=b, hidden=x > "e") for x, k in zip("abcdefghi", "香桂銀金王金銀桂香")})
    shogi.update({f"{x}3": piece(owner=a) for x in "abcdefghi"})
    shogi.update({"e5": "🐂", "a5": 10, "b5": 100, "c5": "Bomb", "g5": [a, b], "h5": [a, a, a], "i5": "Great Dragon"})
    party = {"0,0": [a, b, c], "1,-1": a, "-2,3": b, "4,-4": piece("7", owner=c), "-3,0": piece(colour="black")}
    ring = [(i, 0) for i in range(5)] + [(5, i) for i in range(5)]
    ring += [(5 - x, 5 - y) for x, y in ring]
    yut = {str(i): point for i, point in enumerate(ring)}
    yut.update({f"A{i}": (i * 5 / 6, i * 5 / 6) for i in (1, 2, 4, 5)})
    yut.update({f"B{i}": (i * 5 / 6, 5 - i * 5 / 6) for i in (1, 2, 4, 5)})
    yut["Mid"] = (2.5, 2.5)
    paths = [[*range(20), 0], "0 A1 A2 Mid A4 A5 10".split(), "15 B1 B2 Mid B4 B5 5".split()]
    roads = [pair for path in paths for pair in zip(path, path[1:])]
    horses = {"0": [a, b, c, piece("🐎"), piece("X")], "3": [a, a], "Mid": b}
    places = {"Sky": (50, 90), "Dark Forest": (10, 50), "River": (90, 50), "The Great Northern Plain": (50, 10)}
    places[f"{a}’s den"] = (50, 50)
    hand, scores = list(range(9)), {a: 12, b: 7, c: -1250}


    def draw():
        show("Shogi", grid(9, 9, shogi))
        show("Hand", cards(hand), to=a)
        show("Party", hexes(4, party))
        show("Yut", board(yut, roads, horses))
        order = sorted(scores, key=lambda p: -scores[p])
        rows = [[n + 1, p, scores[p], "**Safe**" if n < 2 else "Out"] for n, p in enumerate(order)]
        show("Scores", table(rows, head=["#", "Player", "Points", "State"]))


    def advance(player, _):
        shogi["e4"] = shogi.pop("e1")
        party["2,1"] = party.pop("1,-1")
        horses["5"] = horses.pop("3")
        hand[4:5] = ["J"]
        scores[b] += 9
        draw()


    draw()
    show("Notice", f"# Round 2\\n**{a}** leads, and {b} follows.\\n3 * 4 <b>is</b> `12`")
    show("Wide", table([[f"Row {r}", *range(r, r + 14)] for r in range(40)], head=["", *"ABCDEFGHIJKLMN"]))
    show("Trios", cards([piece(shape=SHAPES[i % 3], colour=COLOURS[i // 3 * 5 % 7], fill=FILLS[(i + i // 3) % 3])
                         for i in range(9)]))
    show("Deck", cards([f"{n}{s}" for s in "♠♥♦♣" for n in ["A", *range(2, 11), "J", "Q", "K"]]))
    show("Poker", cards(["A♠", "10♥", piece("7", owner=b), piece(hidden=True), piece(hidden=True, owner=c)]))
    show("Tiles", cards([piece(n, colour=["black", "white"][n % 2], hidden=n > 5) for n in range(9)]))
    show("Colours", cards([piece(n, colour=name, fill=FILLS[n % 3]) for n, name in enumerate(COLOURS)]))
    show("Roles", cards(["Lion", "Crocodile", "Egyptian Plover", "🦊", b, piece("Wish", shape="star", colour="yellow"),
                         piece("Spy", owner=a), piece(shape="moon", colour="white", fill="striped")]))
    show("Powers", cards(["Look at one rival’s card, and then swap it with your own if you like.", "Pass", "W" * 60]))
    show("Spent", cards([]))
    sample = lambda i, colour: piece("8" if i < 6 else "", shape=SHAPES[i], colour=colour, fill=FILLS[i % 3])
    show("Pieces", grid(9, 12, {f"{x}{n + 1}": sample(i, name)
                                for i, x in enumerate("abcdefghi") for n, name in enumerate(COLOURS)}))
    show("Janggi", grid(3, 4, {"b1": piece("King", owner=a), "a1": piece("Minister", owner=a),
                               "b4": piece("Feudal Lord", owner=b), "c4": piece(shape="star", owner=b, hidden=True),
                               "a4": piece(shape="moon", owner=b), "c3": piece(owner=c, colour="black")}))
    show("Habitats", board(places, [("Sky", "River"), ("Sky", "Dark Forest"), ("River", "The Great Northern Plain")],
                           {"Sky": [a, b], "The Great Northern Plain": piece("🦁")}))
    show("Wheel", board({n: (math.sin(n * math.pi / 6), math.cos(n * math.pi / 6)) for n in range(1, 13)},
                        [(n, n % 12 + 1) for n in range(1, 13)], {12: c}))
    show("Go", grid(13, 13, {"c4": piece(colour="black"), "d4": piece(colour="white"), "j10": piece(colour="black")}))
    offer(a, "Next", then=advance)
    wait(seconds=3600)
    finish([])
    """,
    seats=(3, 24),
)
