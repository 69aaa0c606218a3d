"""Writes scripts at random: sound ones that use every call, and ones with wrong values in place of some."""

from random import Random

from tests.support.scripts import script

WORDS = ('"Ox"', '"<b>&amp;"', '"=1+1"', '"**שלום**"', '"Zoë 🐂"', '"<@99> {x}"', 'f"{players[0]} {count}"', "7")
JUNK = (
    *("None", "True", "0", "-1", "2.5", "10**30", "float('nan')", "float('inf')", "''", "' '", "'x' * 5000"),
    *(
        "'\\x00'",
        "b'x'",
        "[]",
        "[[]]",
        "[None]",
        "[1, 1]",
        "{}",
        "{1: 2}",
        "{None: None}",
        "{1, 2}",
        "()",
        "range(999)",
    ),
    *("players", "players[0]", "players * 2", "len", "(lambda: 0)", "(lambda *a: a)", "piece()", "text('a')"),
    *("cards([1])", "form()", "[players]", "{players[0]: 'x'}", "[('a1', 'z99')]", "undefined", "1 // 0"),
)


class Writer:
    """`wrongness` is the chance that any one value is junk."""

    def __init__(self, seed, wrongness=0.0):
        self._random, self._wrongness = Random(seed), wrongness

    def whole_script(self):
        lines = ["count = 0", "def used(player, answer):", "    global count", "    count += 1"]
        lines += [f"    {self._aside()}" for _ in range(2)]
        for _ in range(self._random.randint(1, 3)):
            lines += [self._aside() for _ in range(self._random.randint(1, 4))]
            lines.append(f"tell(players[0], repr({self._round()})[:200])")
        points = self._one("None", "{p: garnets(p) / 2 for p in players}")
        lines.append(f"finish({self._one('[]', 'players[:1]')}, {self._one('()', 'players[-1]')}, {points})")
        return script("\n".join(lines))

    def _one(self, *choices):
        return self._random.choice(JUNK if self._random.random() < self._wrongness else choices)

    def _any(self, *writers):
        """Only the chosen one is written."""
        return self._one(self._random.choice(writers)())

    def _keywords(self, **values):
        return "".join(f", {name}={self._one(*value)}" for name, value in values.items() if self._random.random() < 0.4)

    def _words(self):
        return self._one(*WORDS)

    def _name(self):
        return self._one('"A"', '"B"', '" B  <i>"')

    def _player(self):
        return self._one("players[0]", "players[-1]", "players[roll(len(players)) - 1]")

    def _who(self):
        return self._one("players", "players[1:]", "shuffled(players)[:2]", "[]", self._player())

    def _options(self):
        return self._one("players", "[1, 2, 3]", '["Ox", "<b>", "a, b"]', "range(30)", "[0.5, players[0], 'x']")

    def _piece(self):
        looks = self._keywords(owner=["players[1]"], colour=['"red"'], shape=['"star"'], hidden=["True", "False"])
        return self._one(f"piece({self._words()}{looks})", self._words(), "players[0]")

    def _panel(self):
        one, piece = self._one, self._piece
        return self._any(
            self._words,
            lambda: f"table([[{self._words()}, {self._player()}]]{self._keywords(head=[repr(['a', 'b'])])})",
            lambda: f"cards([{piece()}, {piece()}])",
            lambda: f"grid({one(2, 9)}, {one(2)}, {{{one(repr('a1'))}: {piece()}, 'b2': [{piece()}]}})",
            lambda: f"hexes({one(1, 4)}, {{{one(repr('0,1'))}: {piece()}}})",
            lambda: f"board({{'x': {one((0, 0))}, 'y': (1, {one(2.5)})}}, {one([('x', 'y')])}, {{'x': {piece()}}})",
        )

    def _lone_question(self):
        one, label, options = self._one, self._words(), self._options()
        asked = self._any(
            lambda: f"number({label}, {one(-3, 0)}, {one(0, 100)})",
            lambda: f"choice({label}, {options}{self._keywords(on=[repr('A')])})",
            lambda: f"several({label}, {options}, {one(0, 1)}, {one(2)})",
            lambda: f"ranking({label}, {options})",
            lambda: f"split({label}, {options}, {one(1, 10)})",
            lambda: f"move({label}, {one([('a1', 'b2'), ('a1', 'a2')])}, {self._name()})",
            lambda: f"text({label})",
        )
        return f"optional({asked})" if self._random.random() < 0.2 else asked

    def _question(self):
        lone = self._lone_question
        return self._any(lone, lone, lambda: f"form(a={lone()}, b={lone()})", lambda: f"(lambda p: {lone()})")

    def _check(self):
        return f"lambda p, a: {self._one('None', repr('No.') + ' if a == 1 else None')}"

    def _aside(self):
        who, name = self._who(), self._name()
        offering = self._keywords(check=[self._check()], bot=[f"lambda p: {self._one('None')}"])
        return self._any(
            lambda: f"announce({self._words()})",
            lambda: f"tell({who}, {self._words()})",
            lambda: f"show({name}, {self._panel()}{self._keywords(to=[who])})",
            lambda: f"show({name}, {self._panel()}{self._keywords(to=[who])})",
            lambda: f"hide({name}{self._keywords(to=[who])})",
            lambda: f"offer({who}, {name}, {self._any(self._question, lambda: 'None')}, then=used{offering})",
            lambda: f"offer({who}, {name}, {self._question()}, then={self._one('used')}{offering})",
            lambda: f"withdraw({who}, {name})",
            lambda: f"pay({self._player()}, {self._one(-9, 0, 2)})",
            lambda: f"talk({name}, {who})",
            lambda: f"announce(roll({self._one(1, 6)}))",
        )

    def _round(self):
        timing = self._keywords(title=WORDS, seconds=[5, 86400])
        asking = timing + self._keywords(default=[0, "lambda p: p"], check=[self._check()], bot=["None"])
        return self._random.choice(
            [
                f"ask({self._player()}, {self._question()}{asking})",
                f"ask_all({self._who()}, {self._question()}{asking})",
                f"wait(until=lambda: {self._one('count > 2')}{timing})",
            ]
        )
