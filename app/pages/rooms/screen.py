"""What one audience's pages show of a room, and the HTML that brings them up to date."""

from markupsafe import Markup

from app.pages.rooms.parts import (
    Part,
    PartSet,
    RenderedPart,
    Values,
    arranged,
    macro,
    parts_of,
    replacement,
    slot,
    templates_of,
)
from app.pages.talk import line_changes, lines_html
from app.rooms.table import Table, Voice
from app.runtime.broadcast import Format
from engines.core.view import StoryLine

_LINES = "rooms/lines.html"
_STORY = "the story"


class Screen(Format):
    def __init__(self, shared: dict[str, RenderedPart]) -> None:
        # A part that is the same for several audiences is rendered once.
        self._latest = shared
        self._table: Table | None = None
        self._layout: tuple[str, bool] | None = None
        self._part_set = PartSet({})
        self._values: Values = []
        self._parts: dict[str, RenderedPart] = {}
        self._story: list[str] = []
        self._story_read = 0
        self._whole: Markup | None = None

    def update(self, view: Table) -> str:
        before, self._table = self._table, view
        if (layout := (view.room.status, view.role.is_host)) != self._layout:
            # The chat that this audience can read may change with it.
            before, self._layout, self._parts = None, layout, {}
            self._part_set = parts_of(*templates_of(view.room.game.key, view.room.status))
            self._values = []
        frame = self._changed(self._part_set.update(self._values, view, before))
        if len(story := view.play.story) > self._story_read:
            frame += self._new_story(story[self._story_read :])
        if before and view.talk is not before.talk:
            frame += line_changes(before.talk.chat, view.talk.chat) + _new_voices(before.talk.voices, view.talk.voices)
        if frame or before is None:
            self._whole = None
        return frame if before else self.everything()

    def everything(self) -> str:
        return f'<div id="room" hx-swap-oob="innerMorph">{self.html()}</div>'

    def html(self) -> Markup:
        if self._whole is None:
            assert self._table is not None
            game, status = self._table.room.game.key, self._table.room.status
            parts = {name: slot(name, part.html) for name, part in self._parts.items()}
            parts["muting"] = slot("muting", macro(_LINES, "muting")(self._table.talk.voices).strip())
            feeds = {"story": Markup("".join(self._story)), "chat": lines_html(self._table.talk.chat.latest)}
            if status == "lobby":
                self._whole = macro("rooms/lobby.html", "layout")(parts, **feeds)
            else:
                self._whole = macro("rooms/table.html", "layout")(parts, arranged(game, parts), game, status, **feeds)
        return self._whole

    def _changed(self, parts: list[Part]) -> str:
        frame, values, of_all, own = [], self._values, self._latest, self._parts
        for part in parts:
            pick, name = part.inputs, part.name
            inputs, shown, latest = pick(values), own.get(name), of_all.get(name)
            if latest is None or latest.inputs != inputs:
                latest = of_all[name] = part.render(inputs)
            own[name] = latest
            if shown is None or shown.html != latest.html:
                frame.append(latest.replacement)
        return "".join(frame)

    def _new_story(self, lines: tuple[StoryLine, ...]) -> str:
        latest = self._latest.get(_STORY)
        if latest is None or latest.inputs != lines:
            html = "".join(map(macro(_LINES, "story_line"), lines))
            latest = self._latest[_STORY] = RenderedPart(lines, html, _appended("ol", "story", html))
        self._story.append(latest.html)
        self._story_read += len(lines)
        return latest.replacement


def _new_voices(before: tuple[Voice, ...], voices: tuple[Voice, ...]) -> str:
    """Only the switches that are new or have changed: a crowd would otherwise cost the host its size squared."""
    if voices == before:
        return ""
    if not before or [voice.person for voice in before] != [voice.person for voice in voices[: len(before)]]:
        return replacement("muting", macro(_LINES, "muting")(voices).strip())
    switch = macro(_LINES, "mute_switch")
    changed = "".join(switch(voice, swap=True) for old, voice in zip(before, voices, strict=False) if voice != old)
    return changed + _appended("div", "voices", "".join(map(switch, voices[len(before) :])))


def _appended(tag: str, id: str, html: str) -> str:
    return html and f'<{tag} id="{id}" hx-swap-oob="beforeend">{html}</{tag}>'
