from random import Random
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.editions import DEFAULT_EDITION
from common.forms import attempt, next_url, posted
from common.once import once
from common.users import user_of
from spells.listing import by_school
from warbands.catalogue import Catalogue
from warbands.forms.founding import FoundingForm, initial_from
from warbands.models import Warband
from warbands.rules.rulebook import Rules, load_rules
from warbands.services.founding import cannot_pick, example_plan, found_warband, random_plan, take_free_spell
from warbands.services.names import figure_name, warband_name
from warbands.state import State
from warbands.views.pages import act, editing, page


@login_required
@once
def found(request: HttpRequest) -> HttpResponse:
    rules = load_rules(DEFAULT_EDITION)
    catalogue = Catalogue(rules.edition)
    if (initial := redrawing(request)) is not None:
        form = FoundingForm(initial=initial, rules=rules, catalogue=catalogue)
    else:
        initial = _suggestion(request.GET.get("fill"), rules, catalogue)
        form = FoundingForm(posted(request), initial=initial, rules=rules, catalogue=catalogue)
    if warband := attempt(form, lambda _: found_warband(plan=form.plan(), by=user_of(request))):
        messages.success(request, f"Founded {warband.name}.")
        return redirect(next_url(request) or warband)
    return render(request, "warbands/found.html", {"form": form, "rules": rules})


def redrawing(request: HttpRequest) -> dict[str, Any] | None:
    """The choices so far, where the page is only being redrawn: for another school, or after a reload."""
    is_reload = request.method == "GET" and "wizard" in request.GET and "fill" not in request.GET
    if not (is_reload or "refresh" in request.POST):
        return None
    data = request.GET if is_reload else request.POST
    return data.dict() | {"spells": data.getlist("spells")}


def _suggestion(fill: str | None, rules: Rules, catalogue: Catalogue) -> dict[str, Any]:
    random = Random()
    if fill in ("example", "random"):
        return initial_from((example_plan if fill == "example" else random_plan)(rules, random), catalogue)
    wizard = figure_name("casters", random)
    apprentice = figure_name("casters", random, [wizard])
    return {"name": warband_name(random), "wizard": wizard, "apprentice": apprentice, "has_apprentice": True}


@editing
def free_spell(request: HttpRequest, warband: Warband) -> HttpResponse:
    if request.method == "POST":
        spell = request.POST.get("spell", "")
        return act(
            request, warband, lambda: take_free_spell(warband=warband, spell=spell, by=user_of(request))
        )
    state = State(warband)
    groups = [
        (group, cannot_pick(state, group.spells[0].spell))
        for group in by_school(state.catalogue.spells, warband.school)
        if group.relation == "neutral"
    ]
    return page(request, "free_spell", warband, groups=groups)
