from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import one_of
from campaigns.kingdoms.forms.battles import NewRoundForm, RoundForm
from campaigns.kingdoms.models import BattleRound, Cause, Entry, KingdomsCampaign
from campaigns.kingdoms.realm import Realm, whole, with_forces
from campaigns.kingdoms.rules.amounts import NOTHING
from campaigns.kingdoms.services import _previews, _sizes, rounds
from campaigns.kingdoms.views.pages import for_members, for_organisers, url_of
from campaigns.services.rounds import like_the_last, next_round_number
from campaigns.views.pages import act, club_links, done, page, while_running
from common.confirming import ask_first
from common.forms import attempt, posted, succeeds
from common.refusals import Refusal
from common.users import user_of

# A public name, which must still import from here.
FIRST_BATTLE = _sizes.FIRST_BATTLE


def _rounds_that_earned(campaign: KingdomsCampaign) -> set[int]:
    paid = Entry.objects.standing().filter(kingdom__campaign=campaign, cause=Cause.INCOME, amount__gt=NOTHING)
    return set(paid.order_by().values_list("round_number", flat=True).distinct())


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
        request,
        "battles",
        campaign,
        rounds=listing,
        outside=outside,
        earned=_rounds_that_earned(campaign),
        season_length=len(campaign.rules.round_sizes),
        **club_links(request, campaign),
    )


@for_organisers
@while_running
def add(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    form = NewRoundForm(
        posted(request), initial=like_the_last(campaign) | {"size": _sizes.next_size(campaign)}
    )
    season_length = len(campaign.rules.round_sizes)
    if round_ := attempt(form, lambda _: _plan_as_shown(request, campaign, form)):
        closing = " It is the last round." if round_.number == season_length else ""
        return done(request, f"Round {round_.number} is planned.{closing}", round_.get_absolute_url())
    last = campaign.battle_rounds.last()
    number = last.number + 1 if last else 1
    return page(request, "round_form", campaign, form=form, number=number, season_length=season_length)


@transaction.atomic
def _plan_as_shown(request: HttpRequest, campaign: KingdomsCampaign, form: NewRoundForm) -> BattleRound:
    """A form that was drawn for one round must not plan another, with the wrong size and a second income."""
    number = next_round_number(campaign)
    if request.POST.get("number", str(number)) != str(number):
        raise Refusal(
            f"The rounds have changed since you opened this page, and this would now be round {number}. "
            "If you still want it, check its size and plan it again."
        )
    return rounds.plan_round(campaign=campaign, by=user_of(request), **form.arguments())


@for_organisers
@while_running
def edit(request: HttpRequest, campaign: KingdomsCampaign, round_number: int) -> HttpResponse:
    round_ = one_of(campaign.battle_rounds, number=round_number)
    form = RoundForm(posted(request), initial={name: getattr(round_, name) for name in RoundForm.field_order})
    if succeeds(form, lambda _: rounds.edit_round(round_=round_, **form.arguments())):
        return done(request, f"Round {round_number} is saved.", url_of("battles", campaign))
    return page(
        request,
        "round_form",
        campaign,
        form=form,
        round=round_,
        number=round_number,
        season_length=len(campaign.rules.round_sizes),
        earned=round_number in _rounds_that_earned(campaign),
    )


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
    anyone_earns = request.POST.get("do") == "pay" and any(
        estate.income for estate in Realm(campaign).playing
    )
    buttons = {
        "pay": (
            lambda: rounds.pay_round_income(campaign=campaign, round_=round_, by=user),
            "has paid its income" if anyone_earns else "had nothing to pay, since no kingdom has an income",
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
