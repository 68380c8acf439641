from django.urls import URLPattern, URLResolver, include, path

from campaigns.views import games, members, rounds, setup, standings

_one_campaign = [
    path("", standings.standings, name="standings"),
    path("standings.csv", standings.standings_csv, name="csv"),
    path("season/", standings.season, name="season"),
    path("games/", games.chronicle, name="games"),
    path("games/new/", games.add, name="add_game"),
    path("games/<uuid:game_id>/", games.show, name="game"),
    path("games/<uuid:game_id>/edit/", games.edit, name="edit_game"),
    path("games/<uuid:game_id>/void/", games.void, name="void_game"),
    path("rounds/", rounds.schedule, name="rounds"),
    path("rounds/new/", rounds.add, name="add_round"),
    path("rounds/<int:round_number>/", rounds.edit, name="edit_round"),
    path("club/", members.club, name="club"),
    path("club/new-code/", members.new_code, name="new_code"),
    path("club/organisers/", members.organisers, name="organisers"),
    path("warbands/new/", members.keep, name="keep"),
    path("warbands/<uuid:entrant_id>/", standings.entrant, name="entrant"),
    path("warbands/<uuid:entrant_id>/manage/", members.manage_entrant, name="manage_entrant"),
    path("warbands/<uuid:entrant_id>/leave/", members.leave, name="leave"),
    path("rules/", setup.show_rules, name="rules"),
    path("rules/edit/", setup.edit_rules, name="edit_rules"),
    path("settings/", setup.settings, name="settings"),
    path("scoring/", setup.scoring, name="scoring"),
    path("end/", setup.end, name="end"),
]
_private: list[URLPattern | URLResolver] = [
    path("", setup.my_campaigns, name="list"),
    path("new/", setup.create, name="create"),
    path("join/<slug:code>/", members.join, name="join"),
    path("join/<slug:code>/found/", members.found, name="found"),
    path("claim/<slug:token>/", members.claim, name="claim"),
    path("<uuid:campaign_id>/", include(_one_campaign)),
]
_public = [
    path("calendar/<slug:feed>.ics", standings.calendar, name="calendar"),
    path("<slug:token>/", standings.public_standings, name="standings"),
    path("<slug:token>/embed/", standings.embed, name="embed"),
    path("<slug:token>/standings.csv", standings.public_csv, name="csv"),
]

urlpatterns = [
    path("campaigns/", include((_private, "campaigns"))),
    path("clubs/", include((_public, "public"))),
]
