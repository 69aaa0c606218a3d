"""What a new game starts from."""

import pytest

from app.games.house_game.studio.saved import starters
from app.scripts.playtest import Playtest
from app.scripts.shares import Owner
from engines.core.listing import listed_games
from engines.house_game import GAME
from engines.house_game.script.cautions import cautions_about
from engines.house_game.script.missed_clocks import missing_defaults
from tests.games.house_game.studio.saved.authors import file_on, links
from tests.support.pages import words


@pytest.mark.parametrize("key", starters.TEMPLATES)
async def test_a_template_is_short_and_playtests_clean(sandbox, key):
    file, playtest = starters.template(key), Playtest(range(12))
    if source := file.get("script"):
        assert len(source.splitlines()) <= 25
        assert cautions_about(source) + missing_defaults(source) == []
        findings = await playtest.of_script(sandbox, [Owner("here", "Ada")], source)
    else:
        findings = await playtest.of_game(GAME, file, file["min_players"])
    assert (len(findings.finished), findings.mistakes, findings.warnings) == (12, {}, [])


async def test_every_game_can_be_copied_with_its_credit_or_says_why_not(server):
    for key, listed in listed_games().items():
        page = await server.public.get(f"/games/{key}")
        copies = links(page, 'a[href^="/studio/new?copy="]')
        if not copies:
            assert listed.is_blank or "cannot be copied" in words(page)
            assert listed.preset is None
            continue
        file = file_on(await server.public.get(copies[0]))
        original = listed.preset.options if listed.preset else {"credit": "XNimus"}
        assert original.get("credit", "")[:20] in repr(file)
        assert file.get("script") == original.get("script") or not listed.preset
