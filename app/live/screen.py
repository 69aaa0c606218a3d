"""What one audience's pages show, and the HTML that brings them up to date."""

from typing import Any

from markupsafe import Markup

from app.live.parts import Drawing, Part, Scene, macro, scene_of, slot
from app.rooms.table import Table

CHAT_SHOWN = 1000
"""A page that has just connected gets this many of the latest messages."""

Rendered = dict[str, Drawing]
"""By the name of a part or a feed: what was last rendered of it."""
_STORY = "the story"


class Screen:
    def __init__(self, latest: Rendered | None = None) -> None:
        # Shared by a room's screens: a part that is the same for several audiences is rendered once.
        self._latest: Rendered = {} if latest is None else latest
        self._parts: Rendered = {}
        self._story: list[str] = []
        self._story_read = 0
        self._chat: list[str] = []
        self._chat_read = 0
        self._status: str | None = None
        self._game = ""
        self._whole: str | None = None
        self._scene = Scene([])
        self._scenery: int | None = None
        self._values: dict[str, Any] = {}

    def update(self, table: Table) -> str:
        """What has changed since the last table, as one frame. It is empty if nothing has."""
        new_scenery = table.scenery is None or table.scenery != self._scenery
        new_scene = new_scenery and table.status != self._status
        if new_scene:
            # The layout changes, and so may the chat that this audience can read.
            if self._status == "lobby":
                self._parts = {}
            self._status, self._game = table.status, table.game.key
            self._chat, self._chat_read, self._whole = [], 0, None
            in_play = ("rooms/table.html", f"games/{self._game}/table.html")
            self._scene = scene_of("rooms/talk.html", *(("rooms/lobby.html",) if self._status == "lobby" else in_play))
        if new_scenery:
            self._scenery, self._values = table.scenery, self._scene.values(table)
            frame = self._changed(self._scene.parts) + self._new_story(table) + self._new_chat(table)
        else:
            frame = self._changed(self._scene.follow_move(self._values, table)) + self._new_story(table)
        if frame:
            self._whole = None
        return self.everything() if new_scene else frame

    def everything(self) -> str:
        """A frame for a page that may have missed anything."""
        return f'<div id="room" hx-swap-oob="innerMorph">{self.html()}</div>'

    def html(self) -> Markup:
        if self._whole is None:
            parts = {name: slot(name, drawing.html) for name, drawing in self._parts.items()}
            feeds = {"story": Markup("".join(self._story)), "chat": Markup("".join(self._chat))}
            if self._status == "lobby":
                self._whole = macro("rooms/lobby.html", "layout")(parts, **feeds)
            else:
                board = macro(f"games/{self._game}/table.html", "layout")(parts)
                self._whole = macro("rooms/table.html", "layout")(parts, board, self._game, self._status, **feeds)
        return Markup(self._whole)

    def _changed(self, parts: list[Part]) -> str:
        frame = []
        for name, _, inputs_among, render in parts:
            inputs, shown = inputs_among(self._values), self._parts.get(name)
            if shown and shown.inputs == inputs:
                continue
            latest = self._latest.get(name)
            if latest is None or latest.inputs != inputs:
                latest = self._latest[name] = render(inputs)
            self._parts[name] = latest
            if shown is None or shown.html != latest.html:
                frame.append(latest.replacement)
        return "".join(frame)

    def _new_story(self, table: Table) -> str:
        if not (lines := table.story[self._story_read :]):
            return ""
        latest = self._latest.get(_STORY)
        if latest is None or latest.inputs != lines:
            html = "".join(map(macro("rooms/lines.html", "story_line"), lines))
            latest = self._latest[_STORY] = Drawing(lines, html, _appended("story", html))
        self._story.append(latest.html)
        self._story_read += len(lines)
        return latest.replacement

    def _new_chat(self, table: Table) -> str:
        said, self._chat_read = table.chat(self._chat_read)
        if not said:
            return ""
        lines: list[str] = [macro("rooms/lines.html", "chat_line")(line) for line in said[-CHAT_SHOWN:]]
        self._chat = (self._chat + lines)[-CHAT_SHOWN:]
        return _appended("chat", "".join(lines))


def _appended(feed: str, html: str) -> str:
    return f'<ol id="{feed}" hx-swap-oob="beforeend">{html}</ol>'
