from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import one_of
from campaigns.kingdoms.forms.battles import NewRoundForm, RoundForm
from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.realm import whole, with_forces
from campaigns.kingdoms.rules.amounts import Points
from campaigns.kingdoms.services import _previews, rounds
from campaigns.kingdoms.views.pages import for_members, for_organisers, url_of
from campaigns.services.rounds import like_the_last
from campaigns.views.pages import act, club_links, done, page, while_running
from common.confirming import ask_first
from common.forms import attempt, posted, succeeds
from common.users import user_of

FIRST_BATTLE = Points.of(1500)


@for_members
@require_safe
def schedule(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    battles, kingdoms = whole(with_forces(campaign.battles.all())), campaign.kingdoms.filter(has_left=False)
    listing = []
    for round_ in campaign.battle_rounds.reverse():
        its_own = [battle for battle in battles if battle.round_id == round_.pk]
        busy = {force.kingdom_id for battle in its_own for force in battle.forces.all()}
        listing.append((round_, its_own, [kingdom for kingdom in kingdoms if kingdom.pk not in busy]))
    outside = [battle for battle in reversed(battles) if not battle.round_id]
    return page(
        request, "battles", campaign, rounds=listing, outside=outside, **club_links(request, campaign)
    )


@for_organisers
@while_running
def add(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    last = campaign.battle_rounds.last()
    form = NewRoundForm(
        posted(request),
        initial=like_the_last(campaign) | {"size": last.size if last else FIRST_BATTLE},
    )
    if round_ := attempt(
        form, lambda _: rounds.plan_round(campaign=campaign, by=user_of(request), **form.arguments())
    ):
        return done(request, f"Round {round_.number} is planned.", round_.get_absolute_url())
    return page(request, "round_form", campaign, form=form)


@for_organisers
@while_running
def edit(request: HttpRequest, campaign: KingdomsCampaign, round_number: int) -> HttpResponse:
    round_ = one_of(campaign.battle_rounds, number=round_number)
    form = RoundForm(posted(request), initial={name: getattr(round_, name) for name in RoundForm.field_order})
    if succeeds(form, lambda _: rounds.edit_round(round_=round_, **form.arguments())):
        return done(request, f"Round {round_number} is saved.", url_of("battles", campaign))
    return page(request, "round_form", campaign, form=form, round=round_)


@for_organisers
@require_POST
def run(request: HttpRequest, campaign: KingdomsCampaign, round_number: int) -> HttpResponse:
    """The round's one-tap buttons."""
    round_, user = one_of(campaign.battle_rounds, number=round_number), user_of(request)
    if request.POST.get("do") == "delete" and (
        asking := ask_first(
            request, lambda: _previews.removing_round(round_), back=url_of("battles", campaign)
        )
    ):
        return asking
    buttons = {
        "pay": (
            lambda: rounds.pay_round_income(campaign=campaign, round_=round_, by=user),
            "has paid its income",
        ),
        "take_back": (
            lambda: rounds.take_back_income(round_=round_, by=user),
            "has had its income taken back",
        ),
        "pair": (lambda: rounds.pair_round(campaign=campaign, round_=round_, by=user), "is paired"),
        "delete": (lambda: rounds.delete_round(round_=round_, by=user), "is removed"),
    }
    action, outcome = buttons.get(request.POST.get("do", ""), (lambda: None, "is unchanged"))
    return act(request, action, f"Round {round_number} {outcome}.", url_of("battles", campaign))
