"""The live pages of a season and of its talk."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.live.page import LivePage, Part
from app.pages.seasons.presenters import cast, duels, next_step, standing, tools
from app.pages.seasons.presenters.faces import faces, stylesheet_address
from app.pages.seasons.presenters.recap import episode_links
from app.seasons.view import SeasonView, Views
from app.web.templating import macro
from engines.core.text import isolated
from engines.season import telling, unattended
from engines.season.chart import chart


class SeasonPage(LivePage[Views]):
    _view: SeasonView | None = None
    _setting: SeasonView | None = None

    def parts(self, view: Views) -> Iterator[Part]:
        yield _part("season", "unread", view.talk.unread, view.talk.totals)
        yield _part("talk_parts", "announcement", view.talk.announcement)
        if view.season is not self._view:
            self._view = view.season
            yield from self._season_parts(view.season)

    def _season_parts(self, view: SeasonView) -> Iterator[Part]:
        season, names = view.season, [*map(isolated, view.season.names)]
        # A gift changes none of the setting, so it draws only the parts that follow it.
        setting = view._replace(season=replace(season, balances=(), ledger=(), waiting=()), story=())
        if setting != self._setting:
            self._setting, self._rows, self._faces = setting, chart(season), faces(view)
            step = None if view.shut else next_step.next_step(view)
            yield _portraits(view)
            yield _part("season", "trouble", setting, not view.has_host and season.stage != "over")
            yield _part("next", "next_step", step, setting, self._faces, names)
            yield _part("season", "standing", standing.standing(view))
            listed = [] if view.shut else duels.duel_list(view)
            yield _part("duels", "duel_list", listed, duels.summary(listed), view.id)
            yield _part("show_parts", "recap_links", view.id, episode_links(season) if season.has_started else [])
            yield _part("chart", "chart", cast.chart(season, self._rows), names, self._faces, season.champion)
            yield _part("season", "results", telling.match_rows(season))
            yield _part("tools", "tools", tools.tools(view), setting, names)
            rules = [*unattended.stated(season.format), *telling.describe_lists(season)]
            yield _part("season", "format", telling.describe(season.format), rules if season.format.runs_itself else [])
            yield _part("members", "sheets", cast.sheets(view, self._rows, self._faces))
        yield _part("members", "cast", cast.cast(view, self._rows, self._faces), setting)
        yield _part("members", "own_purse", standing.own_garnets(view))
        yield _part("season", "story", view.story)
        yield _part("season", "ledger", view.id, season.ledger, season.waiting, names)


class TalkPage(LivePage[Views]):
    _view: Views | None = None

    def parts(self, view: Views) -> Iterator[Part]:
        if view == self._view:
            return
        season, talk = self._view = view
        is_called = not season.shut and bool(season.own_match or season.role.place in season.to_choose)
        yield _portraits(season)
        yield _part("talk_parts", "summons", is_called, season.id, season.own_match, season.season.stage)
        # A row that moves from here to the next list must leave first, since it keeps its id.
        yield _part("talk_parts", "unstarted", talk.unstarted)
        may_start = bool(talk.unstarted or talk.may_group_with)
        yield _part("talk_parts", "conversations", talk.started, may_start, talk.moderates, talk.is_shared)
        yield _part("talk_parts", "new_group", talk.may_group_with)
        yield _part("talk_parts", "group_tools", talk.groups)
        yield Part("chat_feed", macro("components/talk.html", "messages"), (talk.lines,))


def _portraits(view: SeasonView) -> Part:
    return Part("portraits", macro("components/portraits.html", "portraits_link"), (stylesheet_address(view),))


def _part(template: str, name: str, *arguments: object) -> Part:
    """Returns the part that is drawn by the macro of the same name."""
    return Part(name, macro(f"seasons/{template}.html", name), arguments)
