"""What one audience's pages show, and the HTML that brings them up to date."""

from typing import Any

from markupsafe import Markup

from app.live.parts import Inputs, Part, Scene, macro, replacement, scene_of, slot
from app.rooms.table import Table

CHAT_SHOWN = 1000
"""A page that has just connected gets this many of the latest messages."""

Rendered = dict[str, tuple[Inputs, str]]
"""By the name of a part: the inputs that it was last rendered from, and its HTML."""


class Screen:
    def __init__(self, latest: Rendered | None = None) -> None:
        # Shared by a room's screens: a part that is the same for several audiences is rendered once.
        self._latest: Rendered = {} if latest is None else latest
        self._parts: Rendered = {}
        self._story: list[str] = []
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
            self._scenery, self._values = table.scenery, self._scene.still_values(table)
        self._scene.add_moving_values(self._values, table)
        frame = self._changed(self._scene.parts if new_scenery else self._scene.moving_parts) + self._new_lines(table)
        if frame:
            self._whole = None
        return self.everything() if new_scene else frame

    def everything(self) -> str:
        """A frame for a page that may have missed anything."""
        return f'<div id="room" hx-swap-oob="innerMorph">{self.html()}</div>'

    def html(self) -> Markup:
        if self._whole is None:
            parts = {name: slot(name, html) for name, (_, html) in self._parts.items()}
            feeds = {"story": Markup("".join(self._story)), "chat": Markup("".join(self._chat))}
            if self._status == "lobby":
                self._whole = macro("rooms/lobby.html", "layout")(parts, **feeds)
            else:
                board = macro(f"games/{self._game}/table.html", "layout")(parts)
                self._whole = macro("rooms/table.html", "layout")(parts, board, self._game, self._status, **feeds)
        return Markup(self._whole)

    def _changed(self, parts: list[Part]) -> str:
        frame = ""
        for part in parts:
            inputs, shown = part.inputs(self._values), self._parts.get(part.name)
            if shown and shown[0] == inputs:
                continue
            latest = self._latest.get(part.name)
            if latest is None or latest[0] != inputs:
                latest = self._latest[part.name] = (inputs, part.render(inputs))
            self._parts[part.name] = latest
            if shown is None or shown[1] != latest[1]:
                frame += replacement(part.name, latest[1])
        return frame

    def _new_lines(self, table: Table) -> str:
        said, self._chat_read = table.chat(self._chat_read)
        if not said and len(table.story) == len(self._story):
            return ""
        story = [macro("rooms/lines.html", "story_line")(line) for line in table.story[len(self._story) :]]
        chat = [macro("rooms/lines.html", "chat_line")(line) for line in said[-CHAT_SHOWN:]]
        self._story += story
        if chat:
            self._chat = (self._chat + list(chat))[-CHAT_SHOWN:]
        return _appended("story", story) + _appended("chat", chat)


def _appended(feed: str, lines: list[Markup]) -> str:
    return f'<ol id="{feed}" hx-swap-oob="beforeend">{"".join(lines)}</ol>' if lines else ""
