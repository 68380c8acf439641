"""The battle page, which each phone asks for again whenever the other has tapped."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from campaigns.kingdoms.access import battle_in, battle_to_fight, own_roles, roles_at_the_table
from campaigns.kingdoms.forms.table import read_action
from campaigns.kingdoms.models import Battle, KingdomsCampaign
from campaigns.kingdoms.rules.combat import BID_PRICES, ROLES, Role
from campaigns.kingdoms.rules.table import MAX_COST, MAX_TACTICAL, Table
from campaigns.kingdoms.services import table as service
from campaigns.kingdoms.views.pages import for_members
from campaigns.views.pages import page
from common.numbers import parse_whole_number
from common.refusals import Refusal
from common.users import user_of

BID_BUTTONS = 8
STEPS_SHOWN = 40
STAGES = {"before": "Bid", "roll": "Roll", "after": "Bid again", "result": "Result"}


@for_members
def at_the_table(request: HttpRequest, campaign: KingdomsCampaign, battle_id: UUID) -> HttpResponse:
    user, problem = user_of(request), ""
    battle = battle_in(campaign, battle_id)
    if request.method == "POST":
        try:
            _tap(request, battle_to_fight(user, campaign, battle_id))
        except Refusal as refusal:
            problem = refusal.message
        except PermissionDenied as denied:
            if "HX-Request" not in request.headers:
                raise
            problem = str(denied)  # a live page takes a 403 for an ended session, and would try for ever
        else:
            return redirect(request.path)
        battle = battle_in(campaign, battle_id)
    if battle.outcome or not battle.is_mustered:
        if problem:
            messages.error(request, problem)
        leave = HttpResponseClientRedirect if "HX-Request" in request.headers else redirect
        return leave(battle.get_absolute_url())
    version = service.version_of(battle)  # read first, so that a tap made meanwhile is fetched again
    if request.GET.get("since") == version:
        return HttpResponse(status=204)
    moment = service.moment_of(battle)
    typed_dice = request.POST.dict() if request.POST.get("do") == "roll" else {}
    table, roles = (
        service.table_as_seen(battle),
        [] if campaign.ended_on else roles_at_the_table(user, battle),
    )
    return page(
        request,
        "table",
        campaign,
        battle=battle,
        table=table,
        version=version,
        moment=moment,
        problem=problem,
        typed=request.POST,
        roles=roles,
        may_share=len(own_roles(user, battle)) == 1,
        sides=[_side(table, battle, role, roles) | {"typed": typed_dice.get(role, "")} for role in ROLES],
        bidder=next((table.sides[role] for role in table.to_bid if role in roles), None),
        steps=battle.taps.reverse()[:STEPS_SHOWN],
        last=battle.standing_taps.last(),
        limits={"cost": MAX_COST, "tactical": MAX_TACTICAL, "worst": -MAX_TACTICAL},
        stages=STAGES.items(),
    )


def _tap(request: HttpRequest, battle: Battle) -> None:
    if "take_back" in request.POST:
        service.take_back(battle=battle, position=parse_whole_number(request.POST["take_back"]))
    elif "phones" in request.POST:
        service.share_phone(battle=battle, one_phone=request.POST["phones"] == "1")
    else:
        moment = parse_whole_number(request.POST["moment"]) if "moment" in request.POST else None
        service.play(battle=battle, action=read_action(request.POST), moment=moment, by=user_of(request))


def _side(table: Table, battle: Battle, role: Role, roles: list[Role]) -> dict[str, object]:
    side, combat, most = table.sides[role], table.combat, table.most_to_bid(role)
    may_move = side is table.active and not combat
    drawn: dict[str, object] = {
        "state": side,
        "colour": battle.sides[role].kingdom.colour,
        "is_mine": role in roles,
        "uses": [(use, table.why_closed(side, use)) for use in side.uses if may_move or use.is_trait],
    }
    if combat:
        price = BID_PRICES.get(combat.stage, 0)
        drawn |= {
            "fighter": combat.fighters[role],
            "working": combat.working(role),
            "total": combat.total(role),
            "is_bidding": bool(price),
            "is_sealed": role in combat.sealed,
            "bids": [(plus, plus * price) for plus in range(min(most + 1, BID_BUTTONS))],
            "most": most if most >= BID_BUTTONS else 0,
        }
    return drawn
