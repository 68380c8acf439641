from collections.abc import Callable
from random import Random
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode

from common._temporary_accounts import open_to_visitors
from common._usual_edition import chosen_edition, remembers_edition
from common.editions import EDITIONS
from common.forms import attempt, next_url, posted
from common.once import once
from common.users import user_of
from spells.listing import by_school
from warbands.access import warband_with_own_rules
from warbands.catalogue import Catalogue
from warbands.forms._books import BookChoice
from warbands.forms.founding import FoundingForm, initial_from
from warbands.models import Warband
from warbands.roster._starting import starting_spells
from warbands.rules.rulebook import load_rules
from warbands.services.founding import (
    Plan,
    cannot_pick,
    example_plan,
    found_warband,
    random_plan,
    take_free_spell,
)
from warbands.services.house_rules import library_of, new_revision
from warbands.services.names import figure_name, warband_name
from warbands.state import State
from warbands.views.pages import act, editing, page


@remembers_edition
@open_to_visitors
@once
def found(request: HttpRequest) -> HttpResponse:
    user, data = user_of(request), request.POST or request.GET
    if like := data.get("like"):
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        model = warband_with_own_rules(user, like)
        return founding_page(
            request,
            State(model).catalogue,
            lambda plan: found_warband(plan=plan, revision=model.revision, by=user),
            like=model,
            carried={"like": model.pk},
        )
    edition = chosen_edition(request)
    books = BookChoice.sent(data, edition)
    library_id = library_of(user, edition).pk if request.user.is_authenticated else None

    @transaction.atomic
    def found_with_books(plan: Plan) -> Warband:
        revision = new_revision(library_of(user, edition), books.house_rules())
        return found_warband(plan=plan, revision=revision, by=user)

    return founding_page(
        request,
        Catalogue(load_rules(edition, books.known()), library_id),
        found_with_books,
        editions=EDITIONS,
        books=books,
        carried={"edition": edition},
    )


def founding_page(
    request: HttpRequest, catalogue: Catalogue, found: Callable[[Plan], Warband], **context: Any
) -> HttpResponse:
    if (initial := redrawing(request)) is not None:
        form = FoundingForm(initial=initial, catalogue=catalogue)
    else:
        form = FoundingForm(
            posted(request), initial=_suggestion(request.GET.get("fill"), catalogue), catalogue=catalogue
        )
    if warband := attempt(form, lambda _: found(form.plan())):
        messages.success(request, f"Founded {warband.name}.")
        return redirect(next_url(request) or warband)
    # For the links that fill the form in, which keep where it leads and the books but no other choice.
    kept = context.get("carried", {}) | (context["books"].known() if "books" in context else {})
    context["kept"] = urlencode(kept | ({"next": url} if (url := next_url(request)) else {}), doseq=True)
    return render(request, "warbands/found.html", {"form": form, "rules": catalogue.rules, **context})


def redrawing(request: HttpRequest) -> dict[str, Any] | None:
    """The choices so far, where the page is only being redrawn: for another school, or after a reload."""
    is_reload = request.method == "GET" and "wizard" in request.GET and "fill" not in request.GET
    if not (is_reload or "refresh" in request.POST):
        return None
    data = request.GET if is_reload else request.POST
    return data.dict() | {name: data.getlist(name) for name in ("spells", "wizard_gear", "apprentice_gear")}


def _suggestion(fill: str | None, catalogue: Catalogue) -> dict[str, Any]:
    random = Random()
    if fill in ("example", "random"):
        return initial_from(
            (example_plan if fill == "example" else random_plan)(catalogue.rules, random), catalogue
        )
    wizard = figure_name("casters", random)
    apprentice = figure_name("casters", random, [wizard])
    return {"name": warband_name(random), "wizard": wizard, "apprentice": apprentice, "has_apprentice": True}


@editing
def free_spell(request: HttpRequest, warband: Warband) -> HttpResponse:
    if request.method == "POST":
        return act(request, warband, take_free_spell, spell=request.POST.get("spell", ""))
    state = State(warband)
    groups = [
        (group, cannot_pick(state, group.spells[0].spell))
        for group in by_school(starting_spells(state), warband.school)
        if group.relation == "neutral"
    ]
    return page(request, "free_spell", warband, groups=groups)
