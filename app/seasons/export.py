"""A season's ledger and results, as JSON and as CSV."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from app.formats.spreadsheets import Cell, Typed, csv_file
from app.rooms.export import rfc3339
from app.seasons.view import HostsWords, SeasonView
from engines.core.view import as_json
from engines.season.draw_records import records_of
from engines.season.draws import chosen_games, own_keys
from engines.season.progress import Duel
from engines.season.recap import episode_keys
from engines.season.view import KnownSeason, item_counts

FORMAT = 1
LEDGER_COLUMNS = ("line", "time", "player", "change", "balance", "reason", "present_name")
ITEM_COLUMNS = ("item", "item_change", "item_balance", "secret")
RESULT_COLUMNS = (
    *("episode", "match", "game", "winners", "candidate", "opponent", "loser", "guest_prizes", "replay"),
    *("candidates", "opponents", "eliminated"),
)
Value = int | str | Sequence[str | None] | None
Row = Mapping[str, Value]


def ledger_rows(season: KnownSeason) -> list[Row]:
    """Only a line that moves an item has the item's columns. Its `change` and `balance` are still of garnets."""
    rows: list[Row] = []
    for number, line in enumerate(season.ledger, 1):
        present_name = season.cast[line.player].name
        values = number, rfc3339(line.at), line.name, line.change, line.balance, line.reason, present_name
        row: dict[str, Value] = dict(zip(LEDGER_COLUMNS, values, strict=True))
        if item := line.item:
            row.update(zip(ITEM_COLUMNS, (item.name, item.change, item.balance, item.secret), strict=True))
        rows.append(row)
    return rows


def ledger_columns(season: KnownSeason) -> tuple[str, ...]:
    return LEDGER_COLUMNS + ITEM_COLUMNS if any(line.item for line in season.ledger) else LEDGER_COLUMNS


def result_columns(season: KnownSeason) -> tuple[str, ...]:
    """Only a season that has spare Tokens has a column for them."""
    has_spares = season.format.spare_token or any(episode.spare for episode in season.episodes)
    return (*RESULT_COLUMNS, "spare_token") if has_spares else RESULT_COLUMNS


def result_rows(season: KnownSeason, base_url: str) -> list[Row]:
    def row(episode: int | None, match: str, game: str, replay: str | None, **more: Value) -> Row:
        link = replay and f"{base_url}/replay/{replay}"
        return dict.fromkeys(result_columns(season)) | {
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
        faces = {each.opponent: episode.names[each.candidate] for each in episode.death_matches}
        faces |= {each.candidate: each.opponent_name for each in episode.death_matches}
        candidates = [episode.names[player] for player in episode.candidates]
        opponents = [faces.get(player) for player in episode.candidates]
        rows.append(
            row(
                number,
                "Main Match",
                episode.game,
                episode.replay,
                winners=[episode.names[player] for player in episode.tokens],
                candidate=candidates[0] if candidates else None,
                opponent=opponents[0] if opponents else None,
                candidates=candidates,
                opponents=opponents,
                eliminated=[episode.names[player] for player in episode.eliminated],
                guest_prizes=list(episode.guest_prizes),
                **({"spare_token": episode.spare.name} if episode.spare else {}),
            )
        )
        rows += [duel_row(number, "Death Match", each.result) for each in episode.death_matches if each.result]
    return rows + [duel_row(None, "Final", duel) for duel in season.final]


def document(view: SeasonView, base_url: str) -> dict[str, object]:
    season = view.season
    return {
        "format": FORMAT,
        "title": view.title,
        "champion": season.champion_name,
        "cast": [
            {
                "name": player.name,
                "garnets": season.balances[number],
                "eliminated": number in season.eliminated,
                "player": number,
                "portrait": f"{base_url}/s/{view.id}/portraits/{number}",
                "drawing": asdict(view.gallery.at(number).drawing),
                "items": item_counts(season, number),
            }
            for number, player in enumerate(season.cast)
            if not player.withdrawn
        ],
        "results": result_rows(season, base_url),
        "ledger": ledger_rows(season),
        "removals": [
            {"name": each.name, "episode": each.episode, "how": each.how, "reason": each.reason}
            for each in season.exits
            if each.how != "eliminated"
        ],
        "recaps": [
            {"episode": key, "url": f"{base_url}/s/{view.id}/episodes/{key}"}
            | view.words.get(key, HostsWords())._asdict()
            for key in episode_keys(season)
        ],
        "commitment": season.commitment or None,
        "draws": [as_json(record) for record in records_of(season)],
        "settings": as_json(season.format)
        | {
            "main_matches": [game.key for game in chosen_games(season, duels=False)] + own_keys(season, duels=False),
            "duels": [game.key for game in chosen_games(season, duels=True)] + own_keys(season, duels=True),
        },
    }


def as_csv(columns: Sequence[str], rows: Sequence[Row]) -> str:
    return csv_file([columns, *([_cell(column, row.get(column)) for column in columns] for row in rows)])


def _cell(column: str, value: Value) -> Cell:
    if column == "time":
        return Typed(value)
    if isinstance(value, bool):
        return Typed(str(value).upper())
    return value if value is None or isinstance(value, int | str) else ", ".join(name or "" for name in value)
