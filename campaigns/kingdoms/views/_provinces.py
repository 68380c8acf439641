"""One province, and attacking for it."""

from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.access import one_of
from campaigns.kingdoms._openings import every_opening
from campaigns.kingdoms.access import battle_to_fight
from campaigns.kingdoms.models import Battle, Entry, KingdomsCampaign
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.services import _conquest
from campaigns.kingdoms.services._prizes import prizes_of
from campaigns.kingdoms.views.pages import after_preview, for_members, may_edit, url_of
from campaigns.views.pages import done, page, while_running
from common.once import RefusedRedirect
from common.refusals import Refusal
from common.users import user_of


@for_members
@require_safe
def province(request: HttpRequest, campaign: KingdomsCampaign, territory_id: UUID) -> HttpResponse:
    user, realm = user_of(request), Realm(campaign)
    territory = one_of(campaign.territories.select_related("holder"), pk=territory_id)
    ways = [way for way in every_opening(realm, user) if way.territory == territory]
    own = [estate.kingdom for estate in realm.playing if estate.kingdom.owner_id == user.pk]
    is_asking = campaign.rules.conquest and not (campaign.ended_on or ways or territory.holder in own)
    moves = Entry.objects.standing().filter(territory=territory).exclude(land=0)
    moves = moves.select_related("kingdom", "battle").order_by("round_number", "pk")
    return page(
        request,
        "province",
        campaign,
        territory=territory,
        neighbours=[land for land in realm.territories if land.pk in realm.borders.get(territory.pk, ())],
        ways=ways,
        why_closed=realm.frontier.why_closed(territory, own[0]) if is_asking and own else "",
        # A loss to another kingdom is told by that kingdom's gain.
        moves=[entry for entry in moves if entry.land > 0 or not entry.facts.get("other")],
        may_edit=may_edit(request, campaign),
    )


@for_members
@while_running
def aim(request: HttpRequest, campaign: KingdomsCampaign, battle_id: UUID, kingdom_id: UUID) -> HttpResponse:
    """A POST chooses at once, unless the battle has been reported: then it is shown what would change."""
    battle = battle_to_fight(user := user_of(request), campaign, battle_id)
    wanted = request.POST.get("territory") or request.GET.get("territory", "")
    back = url_of("board", campaign) if request.POST.get("back") == "board" else battle.get_absolute_url()
    if "back" in request.POST and "seen" in request.POST:  # the preview's "Go back"
        return redirect(battle)
    if request.method != "POST" and not (battle.outcome and wanted):
        return redirect(f"{url_of('board', campaign)}?battle={battle.pk}")
    if request.method == "POST" and battle.outcome and "seen" not in request.POST:
        return redirect(f"{request.path}?{urlencode({'territory': wanted})}")

    def choose() -> None:
        _conquest.choose_aim(battle=battle, kingdom=kingdom_id, territory=wanted, by=user)

    try:
        question = f"Change the {campaign.land_word}?"
        asking = after_preview(request, battle, choose, question=question, button="Save the change")
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return RefusedRedirect(back)
    return asking or done(request, _chosen(battle_to_fight(user, campaign, battle_id), kingdom_id), back)


def _chosen(battle: Battle, kingdom_id: UUID) -> str:
    prizes = prizes_of(battle, Realm(battle.campaign)).values()
    force, territory = next(prize for prize in prizes if prize.force.kingdom_id == kingdom_id)
    if not battle.outcome:
        return f"{force.kingdom.name} takes {territory} if it wins."
    return f"{force.kingdom.name} {'takes' if force == battle.winner else 'would have taken'} {territory}."
