"""Arranging, showing and reporting a battle."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import organises
from campaigns.kingdoms._openings import every_opening
from campaigns.kingdoms.access import (
    battle_in,
    battle_to_fight,
    force_in,
    may_muster,
    own_roles,
    roles_at_the_table,
    roles_to_answer,
)
from campaigns.kingdoms.forms.battles import ReportForm, TermsForm
from campaigns.kingdoms.models import KingdomsCampaign
from campaigns.kingdoms.printing import force_sheet
from campaigns.kingdoms.realm import Realm
from campaigns.kingdoms.rules.combat import ROLES
from campaigns.kingdoms.services import _previews, battles, reports
from campaigns.kingdoms.services._prizes import prizes_of
from campaigns.kingdoms.services._sizes import next_size
from campaigns.kingdoms.services._withdrawn import can_be_reinstated
from campaigns.kingdoms.services.stakes import territory_note
from campaigns.kingdoms.views.pages import after_preview, for_members, for_organisers, url_of
from campaigns.views.pages import act, chat_text_of, done, page, twin_of, while_running
from common.confirming import ask_first
from common.forms import attempt, posted
from common.once import RefusedRedirect
from common.pdf import paper_of, pdf_response
from common.refusals import Refusal
from common.users import user_of


@for_members
@while_running
def add(request: HttpRequest, campaign: KingdomsCampaign) -> HttpResponse:
    user = user_of(request)
    own = campaign.kingdoms.filter(owner=user, has_left=False).first()
    initial: dict[str, object] = {"attacker": own and own.pk, "round": request.GET.get("round", "")}
    initial |= {name: request.GET[name] for name in (*ROLES, "territory") if name in request.GET}
    if "territory" in request.GET:  # from the map, so that one more tap sends it
        initial |= _when_to_fight(campaign, [request.GET.get(role, "") for role in ROLES])
    form = TermsForm(posted(request), campaign=campaign, initial=initial)
    if twin := twin_of(request, campaign, form, lambda: [form.cleaned_data[role] for role in ROLES]):
        return page(request, "battle_form", campaign, form=form, twin=twin)
    if battle := attempt(
        form, lambda _: battles.arrange_battle(campaign=campaign, terms=form.terms(), by=user)
    ):
        return done(request, "The battle is arranged.", battle.get_absolute_url())
    return page(request, "battle_form", campaign, form=form)


def _when_to_fight(campaign: KingdomsCampaign, kingdoms: list[str]) -> dict[str, object]:
    """Return the latest round if those kingdoms are free in it, or else its size."""
    if (latest := campaign.battle_rounds.last()) is None:
        return {"size": next_size(campaign)}
    busy = set(map(str, latest.battles.values_list("forces__kingdom", flat=True)))
    return {"round": latest.number} if busy.isdisjoint(kingdoms) else {"size": latest.size}


@for_members
@require_safe
def show(request: HttpRequest, campaign: KingdomsCampaign, battle_id: UUID) -> HttpResponse:
    user, battle = user_of(request), battle_in(campaign, battle_id)
    is_open, realm = not campaign.ended_on, Realm(campaign)
    prizes = prizes_of(battle, realm) if battle.is_conquest else {}
    choosing = (
        {way.kingdom for way in every_opening(realm, user, battle) if not way.is_chosen} if prizes else ()
    )
    return page(
        request,
        "battle",
        campaign,
        battle=battle,
        forces=[
            (
                force,
                force.army,
                is_open
                and may_muster(user, force)
                and not (battles.why_not_muster(force) or battles.why_army_stays(force, user)),
                prizes.get(force.role),
                force.kingdom in choosing,
            )
            for force in battle.sides.values()
        ],
        choosing=choosing,
        may_fight=is_open and bool(roles_at_the_table(user, battle)),
        to_agree=any(force.role in roles_to_answer(user, battle) for force in battle.yet_to_agree),
        may_reinstate=is_open and organises(user, campaign) and can_be_reinstated(battle),
        may_share=is_open and len(own_roles(user, battle)) == 1,
        has_begun=battles.has_begun(battle),
        may_edit=organises(user, campaign) or not battles.why_not_edit(battle),
        may_delete=not battles.why_not_delete(battle, user),
        may_call_off=battle.is_challenge and len(own_roles(user, battle)) == 1,
        territory_note=territory_note(battle),
        payments=battle.entries.standing().filter(land=0).select_related("kingdom"),
        steps=battle.taps.all() if battle.outcome else [],
        chat_text=chat_text_of(campaign, battle.pk),
    )


@for_members
@while_running
def edit(request: HttpRequest, campaign: KingdomsCampaign, battle_id: UUID) -> HttpResponse:
    battle = battle_to_fight(user := user_of(request), campaign, battle_id)
    if "delete" in request.POST:
        return ask_first(
            request, lambda: _previews.removing_battle(battle), back=battle.get_absolute_url()
        ) or act(
            request,
            lambda: battles.delete_battle(battle=battle, by=user),
            "The battle is called off." if battle.is_challenge else "The battle is removed.",
            url_of("battles", campaign),
        )
    form = TermsForm(posted(request), campaign=campaign, battle=battle)

    def save(_: object) -> HttpResponse:
        return after_preview(
            request,
            battle,
            lambda: battles.edit_battle(battle=battle, terms=form.terms(), by=user),
            question="Change the sides and stake?",
            button="Save the change",
        ) or done(request, "The battle is saved.", battle.get_absolute_url())

    if "back" not in request.POST and (response := attempt(form, save)):
        return response
    return page(
        request,
        "battle_form",
        campaign,
        form=form,
        battle=battle,
        may_delete=not battles.why_not_delete(battle, user),
    )


@for_members
@require_POST
def agree(request: HttpRequest, campaign: KingdomsCampaign, battle_id: UUID) -> HttpResponse:
    battle = battle_to_fight(user := user_of(request), campaign, battle_id)
    shown = request.POST.get("terms")
    return act(
        request,
        lambda: battles.agree(battle=battle, terms=shown, roles=roles_to_answer(user, battle), by=user),
        "You agreed to the terms.",
        battle.get_absolute_url(),
    )


@for_members
@while_running
def report(request: HttpRequest, campaign: KingdomsCampaign, battle_id: UUID) -> HttpResponse:
    battle = battle_to_fight(user := user_of(request), campaign, battle_id)
    correcting = bool(battle.outcome)
    # The second player to report, even an organiser, lands on the first one's.
    if correcting and not (
        organises(user, campaign) and (request.method == "GET" or "reason" in request.POST)
    ):
        reports.add_account(battle=battle, story=request.POST.get("story", ""), by=user)
        messages.info(request, "The battle has been reported already. An organiser can correct it.")
        return redirect(battle)
    if not correcting and "reason" in request.POST:
        messages.error(request, "The report has been withdrawn since you opened it, so nothing was changed.")
        return RefusedRedirect(battle.get_absolute_url())
    form, terms = ReportForm(posted(request), battle=battle), request.POST.get("terms")
    withdrawing = "withdraw" in request.POST

    def save(data: dict[str, str]) -> HttpResponse:
        preview = None
        if correcting:
            corrected, verb = (None, "Withdraw") if withdrawing else (form.report(), "Correct")
            preview = after_preview(
                request,
                battle,
                lambda: reports.correct_battle(
                    battle=battle, report=corrected, reason=data["reason"], terms=terms, by=user
                ),
                question=f"{verb} the report?",
                button=f"{verb} the report",
            )
        else:
            reports.report_battle(battle=battle, report=form.report(), terms=terms, by=user)
        message = f"The report is {'withdrawn' if withdrawing else 'saved'}, and the standings are updated."
        return preview or done(request, message, battle.get_absolute_url())

    if "back" not in request.POST and (response := attempt(form, save)):
        return response
    now = battle_in(campaign, battle_id)
    if terms not in (None, now.terms_seen):
        form = ReportForm.after_new_terms(request.POST, battle=now)
    prizes = prizes_of(now, Realm(campaign)).values() if now.is_conquest else []
    return page(request, "report", campaign, form=form, battle=now, prizes=prizes)


@for_organisers
@while_running
def reinstate(request: HttpRequest, campaign: KingdomsCampaign, battle_id: UUID) -> HttpResponse:
    battle = battle_in(campaign, battle_id)
    try:
        return after_preview(
            request,
            battle,
            lambda: reports.reinstate_battle(battle=battle, by=user_of(request)),
            question="Reinstate the report?",
            button="Reinstate the report",
        ) or done(
            request, "The report is reinstated, and the standings are updated.", battle.get_absolute_url()
        )
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return RefusedRedirect(battle.get_absolute_url())


@for_members
@require_safe
def sheet(request: HttpRequest, campaign: KingdomsCampaign, battle_id: UUID, role: str) -> HttpResponse:
    force = force_in(battle_in(campaign, battle_id), role)
    return pdf_response(force_sheet(force, paper=paper_of(request)), title=force.kingdom.name)
