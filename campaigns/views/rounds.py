from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import one_of
from campaigns.forms.games import PairingsForm, RoundForm
from campaigns.models import Campaign
from campaigns.season._scenarios import next_scenario, stories_of
from campaigns.season.games import Season
from campaigns.services import rounds
from campaigns.views.games import scenario_names
from campaigns.views.pages import (
    act,
    club_links,
    done,
    for_members,
    for_organisers,
    page,
    url_of,
    while_running,
)
from common.confirming import ask_first
from common.forms import attempt, posted, succeeds
from common.users import user_of


@for_members
@require_safe
def schedule(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    season = Season(campaign)
    planned = [
        (round_, [view for view in season.games.values() if view.game.round_id == round_.pk])
        for round_ in campaign.rounds.reverse()
    ]
    seated = {
        member
        for _, games in planned[:1]
        for view in games
        if view.status != "void"
        for member in view.members
    }
    return page(
        request,
        "rounds",
        campaign,
        rounds=planned,
        stories=stories_of(campaign),
        sitting_out=[e.warband.name for e in season.enrolments.values() if e.is_active and e not in seated],
        **club_links(request, campaign),
    )


@for_organisers
@while_running
def add(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    stories = stories_of(campaign)
    form = RoundForm(
        posted(request),
        initial={"starts_on": rounds.likely_start(campaign), "scenario": next_scenario(stories)},
    )
    if round_ := attempt(
        form, lambda data: rounds.plan_round(campaign=campaign, by=user_of(request), **data)
    ):
        return done(request, f"Round {round_.number} is paired.", url_of("rounds", campaign))
    return page(
        request, "round_form", campaign, form=form, stories=stories, scenarios=scenario_names(campaign)
    )


@for_organisers
@while_running
def edit(request: HttpRequest, campaign: Campaign, round_number: int) -> HttpResponse:
    round_, back = one_of(campaign.rounds.all(), number=round_number), url_of("rounds", campaign)
    if "delete" in request.GET or "delete" in request.POST:
        asking = ask_first(request, lambda: rounds.preview_deletion(round_=round_), back=request.path)
        return asking or act(
            request, lambda: rounds.delete_round(round_=round_), f"Round {round_number} is removed.", back
        )
    settled = rounds.settled_warbands(round_)
    form = PairingsForm(
        posted(request),
        entrants=[e for key, e in Season(campaign).enrolments.items() if e.is_active and key not in settled],
        tables=[
            [side.warband_id for side in game.sides.all()]
            for game in rounds.unplayed(round_).prefetch_related("sides")
        ],
        initial={name: getattr(round_, name) for name in RoundForm.field_order},
    )

    def save(_: object) -> None:
        tables = (
            rounds.suggest_tables(round_, without=form.sitting_out())
            if "pair" in request.POST
            else form.tables()
        )
        rounds.edit_round(round_=round_, tables=tables, by=user_of(request), **form.dates_and_scenario())

    if succeeds(form, save):
        return done(request, f"Round {round_number} is saved.", back)
    return page(
        request,
        "round_form",
        campaign,
        form=form,
        round=round_,
        settled=settled,
        stories=stories_of(campaign),
        scenarios=scenario_names(campaign),
    )
