"""A season's ledger and results, as JSON and as CSV."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from app.rooms.export import rfc3339
from app.seasons.view import SeasonView
from engines.season.state import Duel, Season

FORMAT = 1
LEDGER_COLUMNS = ("line", "time", "player", "change", "balance", "reason", "present_name")
RESULT_COLUMNS = ("episode", "match", "game", "winners", "candidate", "opponent", "loser", "guest_prizes", "replay")
Row = Mapping[str, int | str | list[str] | None]
_LOOKS_TYPED = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*", re.IGNORECASE
)


def ledger_rows(season: Season) -> list[Row]:
    return [
        dict(zip(LEDGER_COLUMNS, values, strict=True))
        for number, line in enumerate(season.ledger, 1)
        for values in [
            (number, rfc3339(line.at), line.name, line.change, line.balance, line.reason, season.cast[line.player].name)
        ]
    ]


def result_rows(season: Season, base_url: str) -> list[Row]:
    def row(episode: int | None, match: str, game: str, replay: str | None, **more: str | list[str] | None) -> Row:
        link = replay and f"{base_url}/replay/{replay}"
        return dict.fromkeys(RESULT_COLUMNS) | {
            "episode": episode,
            "match": match,
            "game": game,
            "replay": link,
            **more,
        }

    def duel_row(episode: int | None, match: str, duel: Duel) -> Row:
        winner, loser = duel.names[duel.winner], duel.names[duel.loser]
        return row(episode, match, duel.game, duel.replay, winners=[winner], loser=loser)

    rows = []
    for number, episode in enumerate(season.episodes, 1):
        rows.append(
            row(
                number,
                "Main Match",
                episode.game,
                episode.replay,
                winners=[episode.names[player] for player in episode.tokens],
                candidate=episode.names[episode.candidate],
                opponent=episode.opponent_name,
                guest_prizes=list(episode.guest_prizes),
            )
        )
        if episode.death_match:
            rows.append(duel_row(number, "Death Match", episode.death_match))
    return rows + [duel_row(None, "Final", duel) for duel in season.final]


def document(view: SeasonView, base_url: str) -> dict[str, object]:
    season = view.season
    return {
        "format": FORMAT,
        "title": view.title,
        "champion": season.champion_name,
        "cast": [
            {"name": player.name, "garnets": player.garnets, "eliminated": number in season.eliminated}
            for number, player in enumerate(season.cast)
            if not player.withdrawn
        ],
        "results": result_rows(season, base_url),
        "ledger": ledger_rows(season),
    }


def as_csv(columns: Sequence[str], rows: Sequence[Row]) -> str:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits on semicolons would start a new cell, and perhaps a formula, inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows([_cell(column, row[column]) for column in columns] for row in rows)
    return f"\ufeff{text.getvalue()}"


def _cell(column: str, value: int | str | list[str] | None) -> int | str:
    """Text that a spreadsheet could take for a formula, a number, a date or a truth value gets a leading apostrophe."""
    text = ", ".join(value) if isinstance(value, list) else "" if value is None else value
    if isinstance(text, int) or not text or column == "time":
        return text
    return text if text[0].isalpha() and not _LOOKS_TYPED.fullmatch(text) else f"'{text}"
