"""The three charts of one size of table. Each has a plain sentence, and its figures as rows of text."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from app.games.house_game.studio.playtest.columns import Drawing, binned, histogram, shares_in_band
from app.games.house_game.studio.playtest.luck import margin_of_luck
from app.games.house_game.studio.playtest.wording import spans
from app.scripts.findings import Findings
from app.web.templating import percent
from engines.core.text import counted

_ENOUGH_MATCHES = 20
_NO_SCORES = "Nobody scores any points. To chart them, end with finish(winners, points=scores)."


class Chart(NamedTuple):
    key: str
    title: str
    sentence: str
    drawing: Drawing | None = None
    axis: str = ""
    heads: tuple[str, ...] = ()
    rows: Sequence[tuple[str, ...]] = ()
    legend: tuple[str, str] | None = None
    """What its line and its band stand for."""
    is_alarming: bool = False


def length_chart(findings: Findings) -> Chart:
    turns = sorted(each.turns for each in findings.finished)
    low, high = _usual(turns)
    if turns[0] == turns[-1]:
        sentence = f"Every match takes {counted(low, 'turn')}."
    else:
        longest = f", and the longest took {turns[-1]:,}" if turns[-1] > high else ""
        sentence = f"Most matches take {_span(low, high, 'turn')}{longest}."
    return _histogram("length", "Length", sentence, turns, "Turns", "Matches")


def wins_chart(findings: Findings, tables: int) -> Chart:
    """`tables` is how many sizes of table the playtest charts."""
    wins, matches = findings.wins, len(findings.finished)
    luck = margin_of_luck(wins, matches, tables)
    ahead = [seat for seat, count in enumerate(wins) if count > luck.most]
    behind = [seat for seat, count in enumerate(wins) if count < luck.fewest]
    low, fair, high = luck.fewest / matches, luck.fair / matches, luck.most / matches
    if ahead or behind:
        sentence = f"{_standing_out(ahead, behind)} than luck explains."
    elif not any(wins):
        sentence = "Nobody has won a match."
    elif min(wins) == matches:
        sentence = "Everyone wins every match."
    elif matches < _ENOUGH_MATCHES:
        sentence = "Too few matches have finished to tell whether a seat has an edge."
    else:
        draws = f", and nobody wins {percent(findings.draws / matches)} of matches" if findings.draws else ""
        sentence = f"No seat wins more or less than luck explains{draws}."

    signs = dict.fromkeys(ahead, "▲") | dict.fromkeys(behind, "▼")
    notes = dict.fromkeys(ahead, ", above luck") | dict.fromkeys(behind, ", below luck")
    rows = [
        (f"Seat {seat + 1}", f"{count:,}", percent(count / matches) + notes.get(seat, ""))
        for seat, count in enumerate(wins)
    ]
    if findings.draws:
        rows.append(("Nobody", f"{findings.draws:,}", percent(findings.draws / matches)))
    drawing = shares_in_band([count / matches for count in wins], signs, low, fair, high)
    legend = f"Fair share: {percent(fair)}", f"Luck: {percent(low)} to {percent(high)}"
    heads = "Winner", "Matches", "Share"
    return Chart("wins", "Wins by seat", sentence, drawing, "Seat", heads, rows, legend, bool(signs))


def scores_chart(findings: Findings, is_script: bool) -> Chart:
    """A game with no points is scored by its garnets, if those ever differ."""
    noun, by_match = "point", [[round(points) for points in each.points] for each in findings.finished]
    if not any(map(any, by_match)):
        noun, by_match = "garnet", [list(each.garnets) for each in findings.finished]
        if len({garnets for match in by_match for garnets in match}) == 1:
            return Chart("scores", "Scores", _NO_SCORES if is_script else "Nobody scores any points.")
    scores = sorted(score for match in by_match for score in match)
    winning = [match[seat] for match, each in zip(by_match, findings.finished, strict=True) for seat in each.winners]
    if scores[0] == scores[-1]:
        sentence = f"Everyone ends with {counted(scores[0], noun)}."
    else:
        winners = f", and winners average {round(fmean(winning), 1):,g}" if winning else ""
        sentence = f"Most players end with {_span(*_usual(scores), noun)}{winners}."
    return _histogram("scores", "Scores", sentence, scores, f"{noun.capitalize()}s at the end", "Players")


def _histogram(key: str, title: str, sentence: str, values: Sequence[int], axis: str, counts: str) -> Chart:
    bins = binned(values)
    rows = [(each.label, f"{each.size:,}", percent(each.size / len(values))) for each in bins if each.size]
    return Chart(key, title, sentence, histogram(bins), axis, (axis, counts, "Share"), rows)


def _usual(in_order: Sequence[int]) -> tuple[int, int]:
    """Returns the least and the most, leaving out a tenth at each end."""
    tenth = len(in_order) // 10
    return in_order[tenth], in_order[-1 - tenth]


def _span(low: int, high: int, noun: str) -> str:
    return counted(low, noun) if low == high else f"{low:,} to {high:,} {noun}s"


def _standing_out(ahead: Sequence[int], behind: Sequence[int]) -> str:
    if ahead and behind:
        return f"{_seats_win(ahead).capitalize()} more, and {_seats_win(behind)} less,"
    return f"{_seats_win(ahead or behind).capitalize()} {'more' if ahead else 'less'}"


def _seats_win(seats: Sequence[int]) -> str:
    numbers = spans([seat + 1 for seat in seats])
    return f"seat {numbers} wins" if len(seats) == 1 else f"seats {numbers} win"
