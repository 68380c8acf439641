"""The army builder, on its own and as a battle's muster."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import MAX_URL_LENGTH
from django.views.decorators.http import require_POST, require_safe

from campaigns.kingdoms._next_round import size_to_plan_for
from campaigns.kingdoms.access import army_of, battle_in, force_to_muster, kingdom_to_plan_for
from campaigns.kingdoms.forms.builder import ArmyForm, ElementsForm, army_as_typed, as_draft, as_typed
from campaigns.kingdoms.models import Army, Force, Kingdom, KingdomsCampaign
from campaigns.kingdoms.printing import army_sheet
from campaigns.kingdoms.realm import allowance_of
from campaigns.kingdoms.rules.amounts import STANDARD_BATTLE
from campaigns.kingdoms.rules.armies import Allowance, Choice, judge
from campaigns.kingdoms.services import _previews, armies, battles
from campaigns.kingdoms.views._waiting_army import keep_until_signed_in
from campaigns.kingdoms.views.pages import for_members
from campaigns.views.pages import act, done, page, while_running
from common.confirming import ask_first
from common.forms import succeeds
from common.once import once
from common.pdf import paper_of, pdf_response
from common.refusals import Refusal
from common.throttle import throttled
from common.users import user_of

# The longest address that proxies commonly pass on.
_LONGEST_ADDRESS = 8000


def _drawn(form: ElementsForm, allowance: Allowance, kingdom: Kingdom | None) -> dict[str, Any]:
    return {
        "form": form,
        "allowance": allowance,
        "type_rows": form.type_rows(allowance),
        "verdict": judge(form.choices, allowance),
        "units": kingdom.faction.units if kingdom else {},
    }


def _typed(request: HttpRequest) -> Any:
    """A draft is kept in the page's address, so that it survives a reload and signing in."""
    return request.POST if request.method == "POST" else request.GET if "drafted" in request.GET else None


def _read(request: HttpRequest, army: Army) -> ArmyForm:
    """Lays what was typed over the army, without saving it."""
    typed = _typed(request)
    form = ArmyForm(army_as_typed(army) if typed is None else typed)
    succeeds(form, lambda _: armies.describe_army(army, **form.details()))
    army.budget = form.cleaned_data.get("budget", army.budget)
    return form


def _kingdom_asked_for(request: HttpRequest) -> str:
    return request.POST.get("kingdom") or request.GET.get("kingdom", "")


def _new_army(request: HttpRequest, *, to_print: bool = False) -> Army:
    army = Army(budget=STANDARD_BATTLE)
    if request.user.is_authenticated:
        army.owner = user_of(request)
        army.kingdom = kingdom_to_plan_for(army.owner, _kingdom_asked_for(request), to_print=to_print)
        if army.kingdom:
            army.budget = size_to_plan_for(army.kingdom)
    return army


def _builder(request: HttpRequest, army: Army) -> HttpResponse:
    form = _read(request, army)
    if "print" in request.POST and form.is_valid():
        return _to_the_sheet(request, army, paper=request.POST["print"])
    if "save" in request.POST and form.is_valid():
        if not request.user.is_authenticated:
            return _sign_in_to_save(request, army)
        armies.save_army(army=army, **form.details())
        return done(request, f"{army.name} is saved.", army.get_absolute_url())
    context = {
        "army": army,
        "is_saved": not army._state.adding,
        "awaits_saving": "unsaved" in request.GET and request.user.is_authenticated,
        "kingdom_asked_for": _kingdom_asked_for(request),
        **_drawn(form, allowance_of(army), army.kingdom),
    }
    return render(request, "kingdoms/builder.html", context)


def _draft_sent(request: HttpRequest, army: Army) -> str:
    """A kingdom stays in it while its player is signed out, and cannot be known to be theirs."""
    kingdom = "" if army.kingdom else _kingdom_asked_for(request)
    return as_draft(army) + f"&{urlencode({'kingdom': kingdom})}" * bool(kingdom)


def _to_the_sheet(request: HttpRequest, army: Army, *, paper: str) -> HttpResponse:
    """Lead to an address that holds the list, since a phone fetches it again to open or share the file."""
    address = f"{reverse('armies:sheet')}?{_draft_sent(request, army)}&{urlencode({'paper': paper})}"
    return redirect(address) if len(address) <= _LONGEST_ADDRESS else sheet(request)


def _by_way_of_signing_in(path: str, draft: str, army_id: UUID) -> HttpResponse:
    """Come back to the draft, unless it is longer than the sign-in page would follow."""
    back = f"{path}?unsaved={army_id}"
    if len(with_draft := f"{back}&{draft}") <= MAX_URL_LENGTH:
        back = with_draft
    return redirect(f"{reverse('accounts:sign_in')}?{urlencode({'next': back})}")


@throttled("page")
def _sign_in_to_save(request: HttpRequest, army: Army) -> HttpResponse:
    draft = _draft_sent(request, army)
    messages.info(request, f"Sign in or sign up, and {army.name} will be saved.")
    return _by_way_of_signing_in(request.path, draft, keep_until_signed_in(request, draft))


@require_safe
def my_armies(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("armies:new")
    user = user_of(request)
    context = {
        "armies": user.armies.select_related("kingdom"),
        "kingdoms": user.kingdoms.filter(has_left=False, campaign__ended_on=None),
    }
    return render(request, "kingdoms/armies.html", context | {"archived": user.armies.filter(archived=True)})


def new(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and (army_id := request.GET.get("unsaved")):
        with suppress(Http404):  # signing in has saved it, unless that was in another browser
            return redirect(army_of(user_of(request), army_id))
    view = once(_builder) if request.user.is_authenticated and "save" in request.POST else _builder
    return view(request, _new_army(request))


def edit(request: HttpRequest, army_id: UUID) -> HttpResponse:
    if "save" in request.POST and not request.user.is_authenticated:
        changed = Army(budget=STANDARD_BATTLE)
        if _read(request, changed).is_valid():
            return _by_way_of_signing_in(request.path, as_draft(changed), army_id)
    return _edit(request, army_id)


@login_required
def _edit(request: HttpRequest, army_id: UUID) -> HttpResponse:
    return _builder(request, army_of(user_of(request), army_id))


@login_required
@require_POST
def archive(request: HttpRequest, army_id: UUID) -> HttpResponse:
    army, archived = army_of(user_of(request), army_id), "restore" not in request.POST
    message = f"{army.name} is {'archived' if archived else 'restored'}."
    return act(
        request, lambda: armies.archive_army(army=army, archived=archived), message, reverse("armies:list")
    )


@throttled("file")
def sheet(request: HttpRequest) -> HttpResponse:
    """Of the list as it is on the screen, saved or not."""
    form = _read(request, army := _new_army(request, to_print=True))
    if not form.is_valid():
        raise Refusal(str(next(iter(form.errors.values()))[0]))
    paper = request.POST.get("paper") or request.POST.get("print") or paper_of(request)
    return pdf_response(army_sheet(army, paper=paper), title=army.name)


def _last_mustered(force: Force) -> list[Choice]:
    latest = force.kingdom.forces.exclude(mustered_at=None).order_by("-mustered_at").first()
    army = force.army or (latest.army if latest else None)
    return army.choices if army else []


@for_members
@while_running
def muster(request: HttpRequest, campaign: KingdomsCampaign, battle_id: UUID, role: str) -> HttpResponse:
    user, battle = user_of(request), battle_in(campaign, battle_id)
    force = force_to_muster(user, battle, role)
    if (typed := _typed(request)) is None:
        saved = request.GET.get("from")
        typed = as_typed(army_of(user, saved).choices if saved else _last_mustered(force))
    form = ElementsForm(typed)
    form.full_clean()

    def save(_: object) -> None:
        battles.muster_army(
            battle=battle, role=force.role, choices=form.choices, terms=typed.get("terms"), by=user
        )

    stays, back = battles.why_army_stays(force, user), battle.get_absolute_url()
    if "save" in request.POST:
        discards = form.is_valid() and not stays and battles.discards_report(force, form.choices)
        if discards and (
            asking := ask_first(request, lambda: _previews.discarding_report(battle), back=back)
        ):
            return asking
        if succeeds(form, save):
            return done(request, f"The army of {force.kingdom.name} is mustered.", back)
    return page(
        request,
        "muster",
        campaign,
        battle=battle,
        force=force,
        closed=battles.why_not_muster(force) or stays,
        saved=user.armies.filter(archived=False),
        **_drawn(form, battles.allowance_for(force), force.kingdom),
    )
