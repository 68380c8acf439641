from django.http import HttpRequest, HttpResponse

from common.refusals import Refusal
from common.users import user_of
from warbands.models import Entry, Warband
from warbands.roster._lost_levels import ADVANCES_OWED, forfeits
from warbands.roster.captain import captain_choices, captain_levels_to_spend
from warbands.roster.levels import LevelChoices, levels_to_spend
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
    return page(
        request,
        "levels",
        warband,
        choices=LevelChoices(state) if state.wizard else None,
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
    casts = LevelChoices(state).as_it_now_casts(spell, was_improved=not is_new)
    return f"Level {facts['level']}: {'learned' if is_new else 'improved'} {spell.name}. {casts}."
