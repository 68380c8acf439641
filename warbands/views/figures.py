from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from common.confirming import ask_first
from common.forms import attempt, posted
from common.once import RefusedRedirect
from common.pictures import check_size, prepare
from common.users import User, user_of
from warbands.forms.figures import CaptainForm, FigureForm, RecruitForm
from warbands.models import Entry, Figure, ItemKind, Warband
from warbands.roster._piles import likeness, piles_of
from warbands.roster.careers import careers_of
from warbands.roster.figures import figure_card
from warbands.roster.kit import cannot_carry, kit_of
from warbands.roster.offers import apprentice_offer, soldier_offers
from warbands.roster.places import roster_places
from warbands.roster.prices import cannot_afford
from warbands.rules._describing import describe
from warbands.services import captains, figures, items, photos
from warbands.state import State
from warbands.views.pages import act, booked, editing, page


@editing
def hire(request: HttpRequest, warband: Warband) -> HttpResponse:
    def recruit(name: str) -> Entry:
        if "apprentice" in request.POST:
            return figures.hire_apprentice(warband=warband, name=name, by=user_of(request))
        return figures.hire_soldier(
            warband=warband, kind=request.POST.get("type", ""), name=name, by=user_of(request)
        )

    form = RecruitForm(posted(request))
    if entry := attempt(form, lambda data: recruit(data["name"])):
        places = roster_places(State(warband))
        return booked(request, entry, "hire" if places.taken < places.limit else "roster")
    state = State(warband)
    return page(
        request,
        "hire",
        warband,
        form=form,
        places=roster_places(state),
        offers=soldier_offers(state),
        apprentice=None if state.apprentice else apprentice_offer(state),
        offers_captain=state.rules.has_captains and not state.captain,
        no_captain=captains.cannot_hire_captain(state)
        or cannot_afford(state.rules.captain_price, warband.gold),
    )


@editing
def hire_captain(request: HttpRequest, warband: Warband) -> HttpResponse:
    form = CaptainForm(posted(request), rules=warband.rules)
    if entry := attempt(
        form, lambda data: captains.hire_captain(warband=warband, by=user_of(request), **data)
    ):
        return booked(request, entry)
    return page(
        request, "hire_captain", warband, form=form, closed=captains.cannot_hire_captain(State(warband))
    )


@editing
def figure(request: HttpRequest, warband: Warband, figure_id: UUID) -> HttpResponse:
    state, user = State(warband), user_of(request)
    if (row := next((each for each in state.figures if each.pk == figure_id), None)) is None:
        # Back leads here after a dismissal.
        messages.info(request, "That figure is no longer in the warband. See the journal for what happened.")
        return RefusedRedirect(warband.get_absolute_url())
    if "give" in request.POST:
        item = _from_the_vault(state, request.POST["give"], row)
        return act(request, warband, items.carry, then=request.path, item=item, figure=figure_id)
    if "take" in request.POST:
        return act(request, warband, items.carry, then=request.path, item=request.POST["take"], figure=None)
    if "remove_photo" in request.POST:
        return act(request, warband, photos.set_photo, then=request.path, figure=figure_id, picture=None)

    form = FigureForm(posted(request), request.FILES or None, figure=row, kit=kit_of(state, row))
    if entries := attempt(form, lambda data: _save(warband, row, data, by=user)):
        if len(entries) == 1:  # Undo takes back one entry, so it is not offered for several
            return booked(request, entries[0])
        messages.success(request, f"{'. '.join(entry.summary for entry in entries)}.")
        return redirect(warband)
    in_vault = [item for item in state.items if item.carrier_id is None and item.kind != ItemKind.GRIMOIRE]
    return page(
        request,
        "figure",
        warband,
        card=figure_card(state, row),
        career=careers_of(warband).get(row.pk),
        effects=[
            (each.name, terms)
            for each in state.attached_to(row)
            if (terms := describe(each.effects, without=("needs", "limits")))
        ],
        form=form,
        vault=sorted(
            ((pile, cannot_carry(state, row, pile.item)) for pile in piles_of(in_vault, state.rules)),
            key=lambda offer: bool(offer[1]),
        ),
    )


def _from_the_vault(state: State, item_id: str, figure: Figure) -> str:
    """A folded row names one of its items. If another tab has handed that one out, take one that is left."""
    named = next((item for item in state.items if str(item.pk) == item_id), None)
    if named is None or named.carrier_id in (None, figure.pk):
        return item_id
    left = (item for item in state.items if item.carrier_id is None and likeness(item) == likeness(named))
    return str(next(left, named).pk)


def _save(warband: Warband, figure: Figure, data: dict[str, Any], *, by: User) -> list[Entry]:
    """One Save for the whole page, so that no part of it is typed in vain."""
    picture = None
    if photo := data["photo"]:
        check_size(photo.size)
        picture = prepare(photo.read())
    with transaction.atomic():
        entries = [
            figures.edit_figure(
                warband=warband, figure=figure.pk, name=data["name"], notes=data["notes"], by=by
            )
        ]
        if "gear" in data:
            entries.append(items.choose_gear(warband=warband, figure=figure.pk, gear=data["gear"], by=by))
        if picture:
            entries.append(
                photos.set_small_photo(
                    warband=warband, figure=figure.pk, jpeg=picture.jpeg, large=picture.large, by=by
                )
            )
    return [entry for entry in entries if entry.pk] or entries[:1]


@editing
def take_down_photo(request: HttpRequest, warband: Warband, photo_id: UUID) -> HttpResponse:
    describe = partial(photos.preview_take_down, warband=warband, photo=photo_id)
    asking = ask_first(request, describe, back=warband.get_absolute_url())
    return asking or act(request, warband, photos.take_down, photo=photo_id)


@editing
@require_POST
def dismiss(request: HttpRequest, warband: Warband, figure_id: UUID) -> HttpResponse:
    return act(request, warband, figures.dismiss, figure=figure_id)


@editing
def reorder(request: HttpRequest, warband: Warband) -> HttpResponse:
    order = request.POST.getlist("order")
    if "save" in request.POST:
        return act(request, warband, figures.reorder_soldiers, order=order)
    # Moves only redraw the list, so that the whole new order is one step in the journal.
    for direction, step in (("up", -1), ("down", 1)):
        if (moved := request.POST.get(direction, "")) in order:
            place = order.index(moved)
            order.insert(max(0, place + step), order.pop(place))
    places = {figure_id: place for place, figure_id in enumerate(order)}
    soldiers = sorted(State(warband).soldiers, key=lambda soldier: places.get(str(soldier.pk), len(order)))
    return page(request, "reorder", warband, soldiers=soldiers)
