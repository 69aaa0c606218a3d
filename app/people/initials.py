"""Two characters for each name at a table, chosen so that no two people's look alike."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, count, groupby
from string import ascii_lowercase

from wcwidth import iter_graphemes

from app.people.lookalikes import look_alike, looks_of

Words = list[list[str]]


@lru_cache(1024)
def initials(names: tuple[str, ...]) -> tuple[str, ...]:
    """Such as "AL" for Ada Lovelace and "Bo" for Bob, but "Mi" and "Mt" when Maria and Marta are both there."""
    spelt = [_words(name) for name in names]
    usual = [_usual(words) for words in spelt]
    rivals = [
        [spelt[other] for other, theirs in enumerate(usual) if other != seat and look_alike(own, theirs)]
        for seat, own in enumerate(usual)
    ]
    chosen: dict[int, str] = {}
    taken: set[str] = set()
    # Those with no rival keep their usual initials. Of the rest, a shorter name has fewer letters to choose from.
    for seat in sorted(range(len(names)), key=lambda seat: (bool(rivals[seat]), len(names[seat]))):
        chosen[seat] = next(each for each in _choices(spelt[seat], rivals[seat]) if taken.isdisjoint(looks_of(each)))
        taken |= looks_of(chosen[seat])
    return tuple(chosen[seat] for seat in range(len(names)))


def _words(name: str) -> Words:
    """Each word's characters as a reader counts them, so that an accent, a vowel sign or a flag is never split."""
    characters = list(iter_graphemes(name.strip("\u2068\u2069")))
    for kinds in ("LN", "LNS", "LNSP"):
        runs = groupby(characters, lambda character: unicodedata.category(character[0])[0] in kinds)  # noqa: B023
        if words := [list(run) for wanted, run in runs if wanted]:
            return words
    return [["?"]]


def _capital(character: str) -> str:
    # The capital of ß is two letters.
    return character.title() if len(character.title()) == len(character) else character


def _usual(words: Words) -> str:
    return _capital(words[0][0]) + (_capital(words[-1][0]) if words[1:] else "".join(words[0][1:2]))


def _choices(words: Words, rivals: Sequence[Words]) -> Iterator[str]:
    """From the most telling to the least. It never runs out."""
    letters, others = [*chain(*words)], [[*chain(*rival)] for rival in rivals]
    first = _capital(letters[0])
    if rivals:
        if len(letters) > 2 and (number := "".join(letters[-2:])).isdecimal():
            yield number
        for place, letter in enumerate(letters[1:], start=1):
            if not any(look_alike(letter, other[place]) for other in others if place < len(other)):
                yield first + letter
    yield _usual(words)
    for second in chain(letters[1:], "23456789", ascii_lowercase, map(str, count(10))):
        yield first + second
