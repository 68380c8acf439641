from django.urls import URLPattern, URLResolver, include, path

from warbands.views import figures, founding, journal, levels, post_game, roster, settings

_one_warband = [
    path("", roster.roster, name="roster"),
    path("sheet.pdf", roster.sheet, name="sheet"),
    path("free-spell/", founding.free_spell, name="free_spell"),
    path("hire/", figures.hire, name="hire"),
    path("order/", figures.reorder, name="reorder"),
    path("figures/<uuid:figure_id>/", figures.figure, name="figure"),
    path("figures/<uuid:figure_id>/dismiss/", figures.dismiss, name="dismiss"),
    path("games/new/", post_game.post_game, name="post_game"),
    path("games/<int:number>/", post_game.game, name="game"),
    path("treasure/", post_game.treasure, name="treasure"),
    path("levels/", levels.levels, name="levels"),
    path("journal/", journal.journal, name="journal"),
    path("undo/", journal.take_back, name="undo"),
    path("adjust/", journal.adjust, name="adjust"),
    path("adjust/<slug:kind>/", journal.adjust, name="adjust"),
    path("manage/", settings.manage, name="manage"),
    path("share/", settings.share, name="share"),
    path("archive/", settings.archive, name="archive"),
]
_private: list[URLPattern | URLResolver] = [
    path("", roster.my_warbands, name="list"),
    path("new/", founding.found, name="found"),
    path("<uuid:warband_id>/", include(_one_warband)),
]
_shared = [
    path("", roster.shared_roster, name="roster"),
    path("sheet.pdf", roster.shared_sheet, name="sheet"),
]

urlpatterns = [
    path("warbands/", include((_private, "warbands"))),
    path("shared/<slug:token>/", include((_shared, "shared"))),
]
