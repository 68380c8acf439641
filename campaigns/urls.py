from django.urls import URLPattern, URLResolver, include, path

from campaigns.views import (
    _club_numbers,
    _removals,
    games,
    members,
    printing,
    rounds,
    setup,
    standings,
    transfer,
)

_one_campaign = [
    path("", standings.standings, name="standings"),
    path("standings.csv", standings.standings_csv, name="csv"),
    path("standings.pdf", standings.standings_pdf, name="pdf"),
    path("reference.pdf", printing.reference, name="reference"),
    path("season/", standings.season, name="season"),
    path("games/", games.chronicle, name="games"),
    path("games/new/", games.add, name="add_game"),
    path("games/<uuid:game_id>/", games.show, name="game"),
    path("games/<uuid:game_id>/edit/", games.edit, name="edit_game"),
    path("games/<uuid:game_id>/void/", games.void, name="void_game"),
    path("games/<uuid:game_id>/reinstate/", games.reinstate, name="reinstate_game"),
    path("rounds/", rounds.schedule, name="rounds"),
    path("rounds/new/", rounds.add, name="add_round"),
    path("rounds/<int:round_number>/", rounds.edit, name="edit_round"),
    path("rounds/<int:round_number>/print/", printing.downloads, name="print_round"),
    path("rounds/<int:round_number>/pack.pdf", printing.pack, name="pack"),
    path("club/", members.club, name="club"),
    path("club/new-code/", members.new_code, name="new_code"),
    path("club/organisers/", members.organisers, name="organisers"),
    path("club/appointment/", members.appointment, name="appointment"),
    path("club/bars/", _removals.lift_bar, name="lift_bar"),
    path("members/<uuid:member_id>/remove/", _removals.remove, name="remove"),
    path("members/<uuid:member_id>/keeping/", members.keeping, name="keeping"),
    path("warbands/new/", members.keep, name="keep"),
    path("warbands/<uuid:entrant_id>/", standings.entrant, name="entrant"),
    path("warbands/<uuid:entrant_id>/manage/", members.manage_entrant, name="manage_entrant"),
    path("warbands/<uuid:entrant_id>/leave/", members.leave, name="leave"),
    path("rules/", setup.show_rules, name="rules"),
    path("rules/edit/", setup.edit_rules, name="edit_rules"),
    path("books/", setup.choose_books, name="books"),
    path("rules/numbers/", _club_numbers.numbers, name="numbers"),
    path("settings/", setup.settings, name="settings"),
    path("scoring/", setup.scoring, name="scoring"),
    path("export.json", transfer.take_out, name="export"),
    path("end/", setup.end, name="end"),
]
_private: list[URLPattern | URLResolver] = [
    path("", setup.my_campaigns, name="list"),
    path("new/", setup.create, name="create"),
    path("import/", transfer.bring_in, name="import"),
    path("numbers/", _club_numbers.whose, name="whose_numbers"),
    path("removals/", _removals.notices, name="removals"),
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
    path("<slug:token>/standings.pdf", standings.public_pdf, name="pdf"),
]

urlpatterns = [
    path("campaigns/", include((_private, "campaigns"))),
    path("clubs/", include((_public, "public"))),
]
