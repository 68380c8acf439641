"""One kingdom: founding it, its treasury and its buildings."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import member_in, one_of, organises, require_organiser
from campaigns.kingdoms._build_tree import build_tree
from campaigns.kingdoms._next_round import forecast_for
from campaigns.kingdoms.access import as_kingdoms, kingdom_in, kingdom_to_rule, may_rule
from campaigns.kingdoms.forms.kingdoms import KingdomForm, PaymentForm
from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.owed import battle_tasks
from campaigns.kingdoms.realm import estate_of, whole, with_forces
from campaigns.kingdoms.services import _previews, kingdoms, treasury
from campaigns.kingdoms.views.pages import for_members
from campaigns.services.setup import campaign_with_code
from campaigns.views import members
from campaigns.views.pages import act, done, page, while_running
from common._chat_text import chat_block
from common.confirming import ask_first
from common.forms import attempt, posted, succeeds
from common.numbers import parse_whole_number
from common.once import once
from common.users import user_of
from warbands.views.pages import or_404

ENTRIES_A_PAGE = 25


@login_required
@once
def found(request: HttpRequest, code: str) -> HttpResponse:
    user, campaign = user_of(request), as_kingdoms(or_404(campaign_with_code, code))
    if closed := members.closed_invitation(request, campaign):
        return closed
    own = campaign.kingdoms.filter(owner=user, kept_for="")
    if returning := request.POST.get("return"):
        kingdom = one_of(own, pk=returning)
        return act(
            request,
            lambda: kingdoms.come_back(kingdom=kingdom),
            f"{kingdom.name} is back.",
            kingdom.get_absolute_url(),
        )
    form = KingdomForm(
        posted(request),
        campaign=campaign,
        may_keep=organises(user, campaign),
        initial={"colour": kingdoms.free_colour(campaign), "kept_for": request.GET.get("kept_for", "")},
    )
    if founded := attempt(form, lambda data: kingdoms.found_kingdom(campaign=campaign, by=user, **data)):
        return done(request, f"{founded.name} has joined {campaign.name}.", founded.get_absolute_url())
    return page(request, "found", campaign, form=form, own=own)


claim = members.claim


@for_members
@require_safe
def show(request: HttpRequest, campaign: KingdomsCampaign, kingdom_id: UUID) -> HttpResponse:
    user, kingdom = user_of(request), kingdom_in(campaign, kingdom_id)
    estate, battles = estate_of(kingdom), campaign.battles.filter(forces__kingdom=kingdom)
    last = treasury.next_to_undo(kingdom)
    entries = kingdom.entries.select_related("by", "undone_by").reverse()
    may_manage = may_rule(user, kingdom) and not campaign.ended_on
    is_playing = not (kingdom.has_left or campaign.ended_on)
    return page(
        request,
        "kingdom",
        campaign,
        kingdom=kingdom,
        estate=estate,
        chat_text=chat_block(estate.chat_lines),
        may_manage=may_manage,
        tasks=battle_tasks(user, battles) if kingdom.owner_id == user.pk else [],
        tree=build_tree(estate),
        may_build=may_manage and is_playing,
        forecast=is_playing and forecast_for(estate),
        is_landless=is_playing and campaign.rules.conquest and not estate.territories,
        battles=whole(with_forces(battles).reverse()),
        page=Paginator(entries, ENTRIES_A_PAGE).get_page(request.GET.get("page")),
        last=last,
        undo_warnings=treasury.undo_warnings(last),
        why_not_undo=last and treasury.why_not_undo(last, user),
    )


@for_members
@require_POST
def build(request: HttpRequest, campaign: KingdomsCampaign, kingdom_id: UUID) -> HttpResponse:
    kingdom = kingdom_to_rule(user := user_of(request), campaign, kingdom_id)
    wanted = request.POST.get("building", "")
    return act(
        request,
        lambda: treasury.build(kingdom=kingdom, building=wanted, by=user),
        f"{next((each.name for each in campaign.buildings.all() if str(each.pk) == wanted), 'It')} is built.",
        kingdom.get_absolute_url(),
    )


@for_members
@require_POST
def undo(request: HttpRequest, campaign: KingdomsCampaign, kingdom_id: UUID) -> HttpResponse:
    kingdom = kingdom_to_rule(user := user_of(request), campaign, kingdom_id)
    back = kingdom.get_absolute_url()
    if asking := ask_first(request, lambda: _previews.undoing(kingdom), back=back):
        return asking
    return act(
        request,
        lambda: treasury.undo(
            kingdom=kingdom, entry_id=parse_whole_number(request.POST.get("entry", "")), by=user
        ),
        "Undone.",
        back,
    )


@for_members
@while_running
def pay(
    request: HttpRequest, campaign: KingdomsCampaign, kingdom_id: UUID, adjusting: bool = False
) -> HttpResponse:
    user = user_of(request)
    if adjusting:
        require_organiser(user, campaign)
    kingdom, form = kingdom_to_rule(user, campaign, kingdom_id), PaymentForm(posted(request))
    service = treasury.adjust if adjusting else treasury.pay
    if succeeds(form, lambda data: service(kingdom=kingdom, by=user, **data)):
        return done(request, "Updated the treasury and the journal.", kingdom.get_absolute_url())
    return page(
        request,
        "payment",
        campaign,
        form=form,
        estate=estate_of(kingdom),
        kingdom=kingdom,
        adjusting=adjusting,
    )


@for_members
def manage(request: HttpRequest, campaign: KingdomsCampaign, kingdom_id: UUID) -> HttpResponse:
    kingdom = kingdom_to_rule(user := user_of(request), campaign, kingdom_id)
    if "leave" in request.POST:
        message = f"{kingdom.name} has left {campaign.name}."
        return act(
            request, lambda: kingdoms.leave(kingdom=kingdom, by=user), message, reverse("campaigns:list")
        )
    if "return" in request.POST:
        require_organiser(user, campaign)
        return act(
            request,
            lambda: kingdoms.come_back(kingdom=kingdom, by=user),
            f"{kingdom.name} is back.",
            kingdom.get_absolute_url(),
        )
    initial = {name: getattr(kingdom, name) for name in ("name", "stronghold", "colour")}
    form = KingdomForm(
        posted(request),
        campaign=campaign,
        kingdom=kingdom,
        initial=initial | {"faction": str(kingdom.faction_id)},
    )
    if fixed := kingdoms.why_faction_is_fixed(kingdom, user):
        form.fields["faction"].disabled, form.fields["faction"].help_text = True, fixed
    if succeeds(form, lambda data: kingdoms.edit_kingdom(kingdom=kingdom, by=user, **data)):
        return done(request, f"{kingdom.name} is saved.", kingdom.get_absolute_url())
    member = member_in(campaign, kingdom_id)
    return page(
        request, "manage", campaign, form=form, kingdom=member.row, **members.handling(request, member)
    )
