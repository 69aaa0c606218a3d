"""Checks a record's chance against its seed and commitment."""

import json

from engines.core.chance import Drawn, SeededChance, commitment
from engines.core.errors import ChanceError, RecordError, RulesError
from engines.core.match import Match
from engines.core.record import Note, Record, entry_label


def verify(record: Record) -> Match:
    """Plays the record with chance drawn afresh from its seed, and returns how it ends.

    Raises ChanceError where the two differ, and RecordError if the record cannot be checked or played at all.
    """
    if record.seed is None or record.commitment is None:
        lacks = "seed and commitment" if record.seed == record.commitment else "commitment" if record.seed else "seed"
        raise RecordError(f"the record has no {lacks} to check, as when a match was played with real dice")
    if not record.seed.isascii() or commitment(record.seed) != record.commitment.lower():
        raise ChanceError("the seed is not the one that was committed to: its SHA-256 is different")
    chance = SeededChance(record.seed)
    match = Match.start(record.game, record.options, len(record.names), chance)
    _compare("setup_chance", record.setup_chance, chance.drawn)
    for index, step in enumerate(record.steps):
        if match.outcome is not None:
            raise RecordError(f"{entry_label(index)}: it comes after the end of the match")
        if isinstance(step.entry, Note):
            continue
        chance = SeededChance(record.seed, match.draws)
        try:
            match = match.after(step.entry, chance)
        except RulesError as error:
            raise RecordError(f"{entry_label(index)}: {error}") from None
        _compare(entry_label(index), step.chance, chance.drawn)
    return match


def _compare(where: str, recorded: tuple[Drawn, ...], drawn: list[Drawn]) -> None:
    if list(recorded) != drawn:
        raise ChanceError(f"{where} has {json.dumps(recorded)[:200]}, but the seed gives {json.dumps(drawn)}")
