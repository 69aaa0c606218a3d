"""The functions that a script may be given, as source. It gets only those that it uses."""

import re
from collections.abc import Collection

HELPERS = '''
def answered(answers):
    """Leaves out whoever missed the clock."""
    return {player: answers[player] for player in answers if answers[player] is not None}


def column(answers, key):
    """Gives everyone's answer to one question of a form."""
    return {player: answers[player][key] for player in answers}


def stake(label, player):
    """Asks for some of a player's garnets."""
    return number(label, 0, min(garnets(player), 999))


def afford(player, stakes):
    if sum(stakes) > garnets(player):
        return f"You have only {garnets(player)} to spend."


def collect(stakes):
    """Takes the garnets, and gives what each player has paid."""
    return {player: -pay(player, -stakes[player]) for player in stakes}


def lowest_unique(picks, prize):
    """The lowest number that only one player gives wins the prize."""
    numbers = list(picks.values())
    best = min([pick for pick in numbers if numbers.count(pick) == 1], default=None)
    return {player: prize if picks[player] == best else 0 for player in picks}


def minority(picks, prize):
    """The least chosen option wins the prize, unless all that were chosen are level."""
    options = list(picks.values())
    counts = {player: options.count(picks[player]) for player in picks}
    sizes = counts.values()
    return {player: prize if counts[player] == min(sizes) < max(sizes) else 0 for player in picks}


def near_average(picks, prize):
    """The nearest to two thirds of the average wins the prize."""
    # The gaps are multiplied up to whole numbers, so that ties are exact.
    total = sum(picks.values())
    gaps = {player: abs(3 * len(picks) * picks[player] - 2 * total) for player in picks}
    return {player: prize if gaps[player] == min(gaps.values()) else 0 for player in picks}


def common_pot(gifts, most):
    """Everyone scores what they keep, plus twice the average gift, rounded down."""
    pot = 2 * sum(gifts.values())
    return {player: most - gifts[player] + pot // len(gifts) for player in gifts}


def in_words(answers):
    """Writes each answer out as one text."""
    words = {}
    for player, answer in answers.items():
        if isinstance(answer, dict):
            answer = [f"{option}: {answer[option]}" for option in answer]
        if isinstance(answer, list):
            answer = ", ".join([str(part) for part in answer]) or "none"
        words[player] = str(answer)
    return words


def score_openly(scores):
    for player in scores:
        points[player] += scores[player]
    best_first = sorted(players, key=lambda player: -points[player])
    show("Points", table([[player, points[player]] for player in best_first]))


def score_in_secret(scores):
    for player in scores:
        secret_points[player] += scores[player]
        total = points[player] + secret_points[player]
        tell(player, f"You score {scores[player]} in secret, and now have {total}.")


def reveal_names(title, columns, scores):
    """Shows who answered what. Each column is a heading, and everyone's answers."""
    if scores:
        score_openly(scores)
        columns = columns + [("Points", scores)]
    rows = {}
    for heading, answers in columns:
        for player in answers:
            rows.setdefault(player, []).append(answers[player])
    announce(table(rows, head=[title] + [heading for heading, answers in columns]))


def reveal_no_names(title, columns, scores):
    """Shows the answers in sorted order, which hides whose they are."""
    for heading, answers in columns:
        rows = [[answer] for answer in sorted(answers.values())]
        announce(table(rows, head=[f"{title}: {heading}"]))
    score_in_secret(scores)


def read_out_names(title, columns, scores):
    """Says who answered what, one answer at a time, since they may be long."""
    for heading, answers in columns:
        announce(f"{title}: {heading}")
        for player in answers:
            announce(f"{player}:\\n{answers[player]}")
    if scores:
        score_openly(scores)
        announce(table(scores, head=[title, "Points"]))


def read_out_no_names(title, columns, scores):
    """Gives the answers one at a time, in sorted order, which hides whose they are."""
    for heading, answers in columns:
        announce(f"{title}: {heading}")
        for answer in sorted(answers.values()):
            announce(answer)
    score_in_secret(scores)


def reveal_nothing(title, columns, scores):
    """Keeps the answers secret."""
    score_in_secret(scores)
'''

_SOURCES = {source.removeprefix("def ").partition("(")[0]: source for source in HELPERS.strip().split("\n\n\n")}


def helpers_for(used: Collection[str]) -> dict[str, str]:
    """Returns the source of each of these helpers, and of those that they call, by name."""
    called = {name for user in used for name in re.findall(r"(\w+)\(", _SOURCES[user])}
    return {name: source for name, source in _SOURCES.items() if name in called}
