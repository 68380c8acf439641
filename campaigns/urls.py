from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path

from campaigns.kinds import kind_called
from campaigns.models import Campaign, Kind
from campaigns.views import games, members, printing, removals, rounds, setup, standings, transfer
from common.once import View

_NAMED_BY = {"campaign_id": "pk", "token": "public_token"}


def _by_kind(page: str) -> View:
    """One address, with a page for each kind of campaign. Each page checks its own rights."""

    def view(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        named = {_NAMED_BY[name]: value for name, value in kwargs.items()}
        kind = Campaign.objects.filter(**named).values_list("kind", flat=True).first()
        found: View = kind_called(kind or Kind.FROSTGRAVE).standings_pages[page]
        return found(request, **kwargs)

    return view


_one_campaign = [
    path("", _by_kind("table"), name="standings"),
    path("standings.csv", _by_kind("csv"), name="csv"),
    path("standings.pdf", _by_kind("pdf"), name="pdf"),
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
    path("club/bars/", removals.lift_bar, name="lift_bar"),
    path("members/<uuid:member_id>/remove/", removals.remove, name="remove"),
    path("members/<uuid:member_id>/keeping/", members.keeping, name="keeping"),
    path("warbands/new/", members.keep, name="keep"),
    path("warbands/<uuid:entrant_id>/", standings.entrant, name="entrant"),
    path("warbands/<uuid:entrant_id>/manage/", members.manage_entrant, name="manage_entrant"),
    path("warbands/<uuid:entrant_id>/leave/", members.leave, name="leave"),
    path("rules/", setup.show_rules, name="rules"),
    path("rules/edit/", setup.edit_rules, name="edit_rules"),
    path("settings/", setup.settings, name="settings"),
    path("scoring/", setup.scoring, name="scoring"),
    path("export.json", transfer.take_out, name="export"),
    path("end/", setup.end, name="end"),
]
_private: list[URLPattern | URLResolver] = [
    path("", setup.my_campaigns, name="list"),
    path("new/", setup.create, name="create"),
    path("import/", transfer.bring_in, name="import"),
    path("removals/", removals.notices, name="removals"),
    path("join/<slug:code>/", members.join, name="join"),
    path("join/<slug:code>/found/", members.found, name="found"),
    path("claim/<slug:token>/", members.claim, name="claim"),
    path("<uuid:campaign_id>/", include(_one_campaign)),
]
_public = [
    path("calendar/<slug:feed>.ics", standings.calendar, name="calendar"),
    path("<slug:token>/", _by_kind("public_table"), name="standings"),
    path("<slug:token>/embed/", _by_kind("embed"), name="embed"),
    path("<slug:token>/standings.csv", _by_kind("public_csv"), name="csv"),
    path("<slug:token>/standings.pdf", _by_kind("public_pdf"), name="pdf"),
]

urlpatterns = [
    path("campaigns/", include((_private, "campaigns"))),
    path("clubs/", include((_public, "public"))),
]
