"""The board, now or after an earlier round, on a page and on paper, and rolling its map."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.kingdoms._atlas import Atlas
from campaigns.kingdoms._map_picture import MapPicture
from campaigns.kingdoms._map_sheet import map_sheet, typed_on
from campaigns.kingdoms._openings import openings
from campaigns.kingdoms.access import battle_in
from campaigns.kingdoms.models import Battle, KingdomsCampaign
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.services import _maps
from campaigns.kingdoms.views.pages import for_members, for_organisers, may_edit, url_of
from campaigns.views.pages import act, page
from common._map_warning import map_warning
from common.confirming import ask_first
from common.numbers import parse_whole_number
from common.pdf import paper_of, pdf_response
from common.refusals import Refusal
from common.users import user_of


def _round_asked(request: HttpRequest) -> int | None:
    typed = request.GET.get("round", "").strip()
    return parse_whole_number(typed, field="round") if typed else None


def _battle_asked(request: HttpRequest, campaign: KingdomsCampaign) -> Battle | None:
    if not (typed := request.GET.get("battle", "").strip()):
        return None
    try:
        return battle_in(campaign, typed)
    except Http404:
        raise Refusal("That battle is not in this campaign.", field="battle") from None


def _steps(number: int, atlas: Atlas) -> dict[str, Any]:
    return {
        "when": atlas.when(number),
        "round_number": number,
        "has_past": atlas.latest_round > 0,
        "is_now": number == atlas.latest_round,
        "earlier": number - 1,
        "later": number + 1,
    }


@for_members
@require_safe
def board(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    realm, problem = Realm(campaign), ""
    atlas = Atlas(realm)
    try:
        number, battle = atlas.round_shown(_round_asked(request)), _battle_asked(request, campaign)
    except Refusal as refusal:
        number, battle = atlas.latest_round, None
        problem = f"{refusal.message} This is the {campaign.board_word} as it is now."
    plate = atlas.after(number)
    if number == atlas.latest_round:
        offered = openings(realm, user_of(request), battle=battle, side=request.GET.get("side", ""))
        for land in plate.lands:
            land.opening = offered.get(land.pk)
    picture = plate.survey and MapPicture(plate, url_of=lambda land: url_of("province", campaign, land.pk))
    return page(
        request,
        "board",
        campaign,
        plate=plate,
        picture=picture,
        problem=problem,
        battle=battle,
        estates=realm.playing,
        is_private=True,
        may_edit=may_edit(request, campaign),
        font_warning=map_warning(typed_on(campaign, plate)) if picture else "",
        **_steps(number, atlas),
    )


@for_members
@require_safe
def map_pdf(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    pdf = map_sheet(campaign, round_number=_round_asked(request), paper=paper_of(request))
    return pdf_response(pdf, title=f"{campaign.name} map")


@for_organisers
@require_POST
def roll(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    user, back, is_rolled = user_of(request), url_of("board", campaign), "remove" not in request.POST
    if asking := ask_first(
        request, lambda: _maps.preview_new_board(campaign, is_rolled=is_rolled), back=back
    ):
        return asking
    if not is_rolled:
        return act(
            request, lambda: _maps.clear_board(campaign=campaign, by=user), "The map is removed.", back
        )
    players = request.POST.get("players", "")
    return act(
        request,
        lambda: _maps.roll_map(campaign=campaign, players=parse_whole_number(players), by=user),
        "Here is the new map.",
        back,
    )
