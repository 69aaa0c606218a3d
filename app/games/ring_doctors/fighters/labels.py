"""Tells cards of one name apart."""

from collections import Counter
from collections.abc import Iterable

from app.games.ring_doctors.fighters.store import ROSTER_CARDS, StoredCard
from app.people.lookalikes import looks_of
from engines.core.text import isolated


def labels(cards: Iterable[StoredCard]) -> dict[str, str]:
    """What to call each of these cards and the roster's, by id. A namesake adds its tag and its stats."""
    listed = ({stored.id: stored for stored in cards} | ROSTER_CARDS).values()
    uses = Counter(look for stored in listed for look in looks_of(stored.card.name))
    namesakes = {stored.id for stored in listed if any(uses[look] > 1 for look in looks_of(stored.card.name))}
    return {
        stored.id: _in_full(stored) if stored.owner and stored.id in namesakes else stored.card.name
        for stored in listed
    }


def _in_full(stored: StoredCard) -> str:
    card = stored.card
    return f"{isolated(card.name)} {stored.tag} ({card.hand_speed}/{card.power}/{card.dodge}/{card.chin}/{card.heart})"
