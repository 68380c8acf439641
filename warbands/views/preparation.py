from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.forms import attempt
from common.refusals import Refusal
from common.users import user_of
from warbands.forms.play import StartForm
from warbands.forms.rolls import RollsForm
from warbands.models import Action, Entry, Mark, Role, Warband
from warbands.roster._piles import piles_of
from warbands.roster.places import table_places
from warbands.roster.prices import cannot_afford
from warbands.services import preparation
from warbands.services.consumables import uses_between_games
from warbands.services.play import current_play, start_play
from warbands.services.spellcraft import Attempt, Offer, offers
from warbands.state import State
from warbands.views.pages import act, booked, editing, page, refused
from warbands.views.play import address_of


@editing
def before_game(request: HttpRequest, warband: Warband) -> HttpResponse:
    data, state = request.POST, State(warband)
    if "treat" in data:
        return act(request, warband, preparation.pay_injury_fee, then="before_game", figure=data["treat"])
    if figure := data.get("stay") or data.get("come"):
        return act(
            request,
            warband,
            preparation.leave_behind,
            then="before_game",
            figure=figure,
            stays="stay" in data,
        )

    start = StartForm(data if "start" in data else None, state=state, game=request.GET.get("game", ""))
    if play := attempt(start, lambda _: start_play(warband=warband, by=user_of(request), **start.details())):
        return redirect(address_of(play))

    spells = []
    for offer in offers(state, "before"):
        sent = data.get("cast") == offer.dice_name
        labels = ["Your roll", "Second spell"] if offer.has_second_roll else ["Your roll"]
        labels += ["Extra roll, if needed", "Second extra roll"] * any(
            option.rolls_further for option in offer.options
        )
        rolls = RollsForm(data if sent else None, labels=labels, prefix=offer.dice_name)
        if entry := attempt(rolls, partial(_cast, request, warband, offer, rolls)):
            return booked(request, entry, "before_game")
        spells.append((offer, rolls, data.get("with") if sent else None))
    if "cast" in data and not any(rolls.is_bound for _, rolls, _ in spells):
        return refused(request, Refusal("That spell has already been tried."), warband, "before_game")

    excess, staying = table_places(state).excess, state.marked(Mark.STAYS_BEHIND)
    return page(
        request,
        "before_game",
        warband,
        game=state.next_game,
        start=start,
        play=current_play(warband),
        wounded=[figure for figure in state.figures if figure.misses_game == state.next_game],
        staying=[
            state.figure(marker.figure_id)
            for marker in staying
            if marker.figure_id in {f.pk for f in state.figures}
        ],
        excess=excess,
        may_stay=[figure for figure in state.fielded if figure.role in (Role.SOLDIER, Role.CAPTAIN)]
        if excess
        else [],
        fees=[(*due, cannot_afford(due[1], warband.gold)) for due in preparation.fees_due(state)],
        spells=sorted(
            (row for row in spells if not (row[0].tried and row[0].closed)),
            key=lambda row: bool(row[0].closed),
        ),
        items=piles_of(
            (item for item in state.items if item.is_consumable and uses_between_games(state, item)),
            state.rules,
        ),
        done=warband.entries.standing().filter(action=Action.PREPARATION, game=warband.games_played),
    )


def _cast(request: HttpRequest, warband: Warband, offer: Offer, rolls: RollsForm, _: object) -> Entry:
    choice = request.POST.get("with", "")
    tried = Attempt(spell=offer.spell.source.key, caster=offer.caster.pk, choice=choice, throw=rolls.throw())
    return preparation.cast_spell(warband=warband, attempt=tried, by=user_of(request))
