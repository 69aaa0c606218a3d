"""One step of a replay, drawn with the game's own parts."""

from collections import defaultdict
from functools import partial

from markupsafe import Markup

from app.live.page import LivePage, Part
from app.pages.rooms.page import arranged
from app.pages.rooms.parts import PartReader, parts_of_board
from app.web.markdown import with_limited_markup
from app.web.templating import macro
from engines.core.replay import Moment


class ReplayScene(LivePage[Moment]):
    def parts(self, view: Moment) -> list[Part]:
        self._moment = view
        # A moment stands for every section of a live table.
        sources = defaultdict[str, object](lambda: view, view=view.view)
        story_feed = partial(with_limited_markup, macro("replays/scene.html", "story_feed"))
        story = Part("story_feed", story_feed, (view.story,))
        return [*PartReader(parts_of_board(view.game.key)).changed_parts(sources), story]

    def html(self) -> Markup:
        moment, parts = self._moment, self.slots()
        board = arranged(moment.game.key, parts)
        scene = macro("replays/scene.html", "scene")
        return Markup(with_limited_markup(scene, parts, board, moment.game.key, moment.status, moment.latest))
