"""Ways to play the library's scripts: for their worked cases, and for twins that differ only in a secret."""

import json
from random import Random

import pytest

from app.scripts.bots import Bot
from app.scripts.selfplay import ScriptedMatch
from engines.core.view import as_json
from engines.house_game import library
from engines.house_game.history import Announced

SCRIPTS = {preset.key: preset for preset in library.scripts()}


class LibraryMatch(ScriptedMatch):
    """It keeps the match after each entry, so that all that a viewer has ever been shown can be compared."""

    moments = ()

    async def _follow(self, entry, match, is_checked=False):
        await super()._follow(entry, match, is_checked)
        self.moments = (*self.moments, self.match)

    async def answer(self, seat, answer=None, **answers):
        await self.act(seat, {"type": "submit", "answers": answers or {"answer": answer}})

    async def use(self, seat, offer, answer=None, **answers):
        given = answers or ({} if answer is None else {"answer": answer})
        await self.act(seat, {"type": "use", "offer": offer, "answers": given})

    @property
    def awaited(self):
        return self.match.turn.awaited

    @property
    def outcome(self):
        return self.match.outcome

    @property
    def announced(self):
        return [event.text for event in self.match.state.history if isinstance(event, Announced)]

    def panel(self, viewer, title):
        """The panel of that title as the viewer has it, in JSON."""
        (found,) = [panel for panel in as_json(self.match.view(viewer))["panels"] if panel["title"] == title]
        return found

    def seen_by(self, viewer):
        """Each different view that the viewer has had, with its turn but without the script, which twins rig."""
        seen = []
        for match in self.moments:
            view = as_json(match.view(viewer)) | {"script": None, "turn": match.turn.number}
            # Equal dicts may differ in their order, which is sent too.
            view["as_sent"] = json.dumps(view)
            if view not in seen[-1:]:
                seen.append(view)
        return seen

    async def bot_moves(self, seat, minds=8):
        """What that many `casual` bots would each do in the seat now: their answer if it is asked, and their use."""
        moves = []
        for mind in range(minds):
            bot = Bot(self.script, self.match, seat, "casual", Random(mind), forgiving=False)
            moves.append((await bot.answer() if seat in self.awaited else None, await bot.use(0)))
        return moves


@pytest.fixture
def play(sandbox):
    """Starts one of the library's scripts. `rig` maps pieces of its text to others, as to stack a deck."""

    async def play(key, seats=None, seed="seed", rig=None, **options):
        preset = SCRIPTS[key]
        source = preset.options["script"]
        for old, new in (rig or {}).items():
            assert source.count(old) == 1, f"{key} must have exactly one {old!r}"
            source = source.replace(old, new)
        given = {**preset.options, "script": source, **options}
        return await LibraryMatch.start(sandbox, given, seats or preset.fewest_seats, seed)

    return play
