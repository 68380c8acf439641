from django.http import HttpRequest, HttpResponse

from campaigns.access import one_of
from campaigns.forms.games import PairingsForm, RoundForm
from campaigns.models import Campaign
from campaigns.season._scenarios import next_scenario, stories_of
from campaigns.season.games import Season
from campaigns.services import rounds
from campaigns.views.games import chronicle, scenario_names
from campaigns.views.pages import (
    act,
    done,
    for_organisers,
    page,
    url_of,
    while_running,
)
from common.confirming import ask_first
from common.forms import attempt, posted, succeeds
from common.users import user_of

# A released name. Rounds are listed with their games.
schedule = chronicle


@for_organisers
@while_running
def add(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    stories = stories_of(campaign)
    form = RoundForm(
        posted(request),
        initial=rounds.like_the_last(campaign) | {"scenario": next_scenario(stories)},
    )
    pair = "later" not in request.POST
    if round_ := attempt(
        form,
        lambda _: rounds.plan_round(campaign=campaign, pair=pair, by=user_of(request), **form.arguments()),
    ):
        state = "paired" if round_.games.exists() else "planned. Players can now say In or Out"
        return done(request, f"Round {round_.number} is {state}.", round_.get_absolute_url())
    return page(
        request, "round_form", campaign, form=form, stories=stories, scenarios=scenario_names(campaign)
    )


@for_organisers
@while_running
def edit(request: HttpRequest, campaign: Campaign, round_number: int) -> HttpResponse:
    round_, back = one_of(campaign.rounds.all(), number=round_number), url_of("games", campaign)
    if "delete" in request.GET or "delete" in request.POST:
        asking = ask_first(request, lambda: rounds.preview_deletion(round_=round_), back=request.path)
        return asking or act(
            request, lambda: rounds.delete_round(round_=round_), f"Round {round_number} is removed.", back
        )
    settled = rounds.settled_warbands(round_)
    games = rounds.unplayed(round_).prefetch_related("sides")
    form = PairingsForm(
        posted(request),
        entrants=[e for key, e in Season(campaign).enrolments.items() if e.is_active and key not in settled],
        tables=[[side.warband_id for side in game.sides.all()] for game in games],
        numbers=[game.table_number or 0 for game in games],
        initial={name: getattr(round_, name) for name in RoundForm.field_order},
    )

    def save(_: object) -> None:
        # No button sends "pair" now, but the route was released with it.
        tables = (
            rounds.suggest_tables(round_, without=form.sitting_out())
            if "pair" in request.POST
            else form.numbered_tables()
        )
        rounds.edit_round(round_=round_, tables=tables, by=user_of(request), **form.arguments())

    if succeeds(form, save):
        return done(request, f"Round {round_number} is saved.", round_.get_absolute_url())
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
