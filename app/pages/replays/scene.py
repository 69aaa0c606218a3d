"""One step of a replay, drawn with the game's own parts."""

from collections import defaultdict

from markupsafe import Markup

from app.live.page import LivePage, Part
from app.pages.rooms.page import arranged
from app.pages.rooms.parts import PartReader, parts_of_board
from app.web.templating import macro
from engines.core.replay import Moment


class ReplayScene(LivePage[Moment]):
    def parts(self, view: Moment) -> list[Part]:
        self._moment = view
        # A moment stands for every section of a live table.
        sources = defaultdict[str, object](lambda: view, view=view.view)
        story = Part("story_feed", macro("replays/scene.html", "story_feed"), (view.story,))
        return [*PartReader(parts_of_board(view.game.key)).changed_parts(sources), story]

    def html(self) -> Markup:
        moment, parts = self._moment, self.slots()
        board = arranged(moment.game.key, parts)
        return macro("replays/scene.html", "scene")(parts, board, moment.game.key, moment.status, moment.latest)
