from django.urls import URLPattern, URLResolver, include, path

from campaigns.kingdoms.views import _board, _provinces, battles, builder, kingdoms, lists, rounds, table

_one_campaign = [
    path("lists/", lists.lists, name="lists"),
    path("lists/rules/", lists.rules, name="rules"),
    path("factions/new/", lists.faction, name="add_faction"),
    path("factions/<uuid:faction_id>/", lists.faction, name="faction"),
    path("buildings/new/", lists.building, name="add_building"),
    path("buildings/<uuid:building_id>/", lists.building, name="building"),
    path("board/", _board.board, name="board"),
    path("board/map.pdf", _board.map_pdf, name="map_pdf"),
    path("board/new/", lists.territory, name="add_territory"),
    path("board/<uuid:territory_id>/", lists.territory, name="territory"),
    path("board/roll/", _board.roll, name="roll_map"),
    path("provinces/<uuid:territory_id>/", _provinces.province, name="province"),
    path("kingdoms/<uuid:kingdom_id>/", kingdoms.show, name="kingdom"),
    path("kingdoms/<uuid:kingdom_id>/build/", kingdoms.build, name="build"),
    path("kingdoms/<uuid:kingdom_id>/pay/", kingdoms.pay, name="pay"),
    path("kingdoms/<uuid:kingdom_id>/adjust/", kingdoms.pay, {"adjusting": True}, name="adjust"),
    path("kingdoms/<uuid:kingdom_id>/undo/", kingdoms.undo, name="undo"),
    path("kingdoms/<uuid:kingdom_id>/manage/", kingdoms.manage, name="manage"),
    path("battles/", rounds.schedule, name="battles"),
    path("battles/rounds/new/", rounds.add, name="add_round"),
    path("battles/rounds/<int:round_number>/", rounds.edit, name="edit_round"),
    path("battles/rounds/<int:round_number>/run/", rounds.run, name="run_round"),
    path("battles/new/", battles.add, name="add_battle"),
    path("battles/<uuid:battle_id>/", battles.show, name="battle"),
    path("battles/<uuid:battle_id>/edit/", battles.edit, name="edit_battle"),
    path("battles/<uuid:battle_id>/agree/", battles.agree, name="agree"),
    path("battles/<uuid:battle_id>/aim/<uuid:kingdom_id>/", _provinces.aim, name="aim"),
    path("battles/<uuid:battle_id>/table/", table.at_the_table, name="table"),
    path("battles/<uuid:battle_id>/report/", battles.report, name="report"),
    path("battles/<uuid:battle_id>/reinstate/", battles.reinstate, name="reinstate"),
    path("battles/<uuid:battle_id>/<slug:role>/muster/", builder.muster, name="muster"),
    path("battles/<uuid:battle_id>/<slug:role>/sheet.pdf", battles.sheet, name="sheet"),
]
_campaigns: list[URLPattern | URLResolver] = [
    path("new/kingdoms/", lists.create, name="create"),
    path("join/<slug:code>/kingdom/", kingdoms.found, name="found"),
    path("claim/kingdom/<slug:token>/", kingdoms.claim, name="claim"),
    path("<uuid:campaign_id>/", include(_one_campaign)),
]
_armies = [
    path("", builder.my_armies, name="list"),
    path("new/", builder.new, name="new"),
    path("sheet.pdf", builder.sheet, name="sheet"),
    path("<uuid:army_id>/", builder.edit, name="edit"),
    path("<uuid:army_id>/archive/", builder.archive, name="archive"),
]

urlpatterns = [
    path("campaigns/", include((_campaigns, "kingdoms"))),
    path("armies/", include((_armies, "armies"))),
]
