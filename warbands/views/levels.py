from collections.abc import Iterator
from dataclasses import replace

from django.http import HttpRequest, HttpResponse

from common.numbers import signed
from common.refusals import Refusal
from common.users import user_of
from spells.casting import chance
from warbands.models import Entry, Warband
from warbands.roster._learning import hindrance_to, learnable, number_if_learned
from warbands.roster._lost_levels import ADVANCES_OWED, forfeits
from warbands.roster.captain import captain_choices, captain_levels_to_spend
from warbands.roster.levels import LevelChoices, levels_to_spend
from warbands.roster.spells import casting_number, spells_in_order
from warbands.rules.levels import Choice
from warbands.services._lost_levels import give_up_advance
from warbands.services.captains import advance_captain
from warbands.services.levels import spend_level
from warbands.services.possessions import find_known_spell
from warbands.state import State
from warbands.views.pages import act, booked, editing, page, refused


@editing
def levels(request: HttpRequest, warband: Warband) -> HttpResponse:
    if "captain" in request.POST:
        return act(request, warband, advance_captain, then="levels", choice=request.POST["captain"])
    if "give_up" in request.POST:
        return act(request, warband, give_up_advance, then="levels", advance=request.POST["give_up"])
    if request.method == "POST":
        choice = {key: request.POST.get(key) for key in ("stat", "improve", "learn")}
        try:
            entry = spend_level(warband=warband, by=user_of(request), **choice)
        except Refusal as refusal:
            return refused(request, refusal, warband, "levels")
        return booked(request, entry, "levels", saying=_in_the_pages_words(entry, State(warband)))
    state = State(warband)
    choices = LevelChoices(state) if state.wizard else None
    return page(
        request,
        "levels",
        warband,
        choices=choices,
        improvements=_improvements(choices) if choices else (),
        new_spells=_new_spells(choices) if choices else (),
        rules=state.rules,
        forfeits=forfeits(state),
        owed=state.counters[ADVANCES_OWED],
        to_spend=levels_to_spend(state),
        captain=state.captain,
        captain_choices=captain_choices(state, state.captain) if state.captain else [],
        captain_to_spend=captain_levels_to_spend(state),
    )


def _in_the_pages_words(entry: Entry, state: State) -> str:
    """Word a level that was spent on a spell as its button was. The journal keeps its own wording."""
    facts = entry.lines[0].facts
    if "spell" not in facts:
        return ""
    spell, is_new = find_known_spell(state, str(facts["spell"])), bool(facts.get("learned"))
    number, hindrance = casting_number(state, spell), hindrance_to(state, spell.source, state.living_wizard())
    casts = _casts_on(number, was=None if is_new else number + 1, hindrance=hindrance)
    return f"Level {facts['level']}: {'learned' if is_new else 'improved'} {spell.name}. {casts}."


def _improvements(choices: LevelChoices) -> Iterator[Choice]:
    state = choices.state
    for spell in spells_in_order(state):
        number, hindrance = casting_number(state, spell), hindrance_to(state, spell.source, choices.wizard)
        yield replace(choices.improving(spell), effect=_casts_on(number - 1, was=number, hindrance=hindrance))


def _new_spells(choices: LevelChoices) -> Iterator[Choice]:
    state = choices.state
    for spell in learnable(state):
        number, hindrance = number_if_learned(state, spell), hindrance_to(state, spell, choices.wizard)
        yield replace(choices.learning(spell), effect=_casts_on(number, hindrance=hindrance))


def _casts_on(number: int, *, was: int | None = None, hindrance: int = 0) -> str:
    """Word a spell's new casting number. The journal keeps a `Choice`'s own wording."""
    before = "" if was is None else f" (was {was})"
    modifier = f" with {signed(-hindrance)} to the roll" if hindrance else ""
    return f"Casts on {number}{before}, {chance(number + hindrance)}%{modifier}"
