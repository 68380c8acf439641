from django.db import transaction
from django.http import HttpRequest, HttpResponse
from ninja import Router

from common.confirming import Loss
from common.pictures import MAX_BYTES, picture_response
from common.users import user_of
from warbands.access import photo_of, warband_to_edit, warband_to_read
from warbands.api import _portrait, printing
from warbands.api.actions import perform
from warbands.api.answers import LinkOut, RosterOut, WarbandOut, roster_out, warband_out
from warbands.api.requests import ApprenticeIn, FoundingIn, LabelIn, OrderIn, SoldierIn, SpellIn
from warbands.services import figures, founding, photos, settings
from warbands.services._deleting import delete_warband, preview_deletion
from warbands.services.house_rules import library_of, new_revision
from warbands.state import State
from warbands.transfer._copying import copy_warband

router = Router(tags=["Warbands"])
router.add_router("", printing.router)
router.add_router("", _portrait.router)


@router.get("", response=list[WarbandOut])
def list_warbands(request: HttpRequest) -> list[WarbandOut]:
    return [warband_out(warband) for warband in user_of(request).warbands.select_related("revision")]


@router.post("", response=RosterOut)
def found_warband(request: HttpRequest, body: FoundingIn) -> RosterOut:
    user = user_of(request)
    with transaction.atomic():
        revision = new_revision(library_of(user, body.edition), body.house_rules, preset=body.preset)
        return roster_out(founding.found_warband(plan=body.plan(), revision=revision, by=user))


@router.get("/{warband_id}", response=RosterOut)
def get_roster(request: HttpRequest, warband_id: str) -> RosterOut:
    return roster_out(warband_to_read(user_of(request), warband_id))


@router.patch("/{warband_id}", response=RosterOut)
def edit_warband(request: HttpRequest, warband_id: str, body: LabelIn) -> RosterOut:
    return perform(request, warband_id, settings.edit_warband, name=body.name, notes=body.notes)


@router.post("/{warband_id}/copy", response=RosterOut)
def copy(request: HttpRequest, warband_id: str) -> RosterOut:
    """For its owner. Answers with the copy, which is in no campaign and has dice of its own."""
    user = user_of(request)
    return roster_out(copy_warband(warband=warband_to_edit(user, warband_id), by=user))


@router.get("/{warband_id}/removal", response=Loss)
def preview_warband_deletion(request: HttpRequest, warband_id: str) -> Loss:
    """What deleting the warband would take away."""
    user = user_of(request)
    return preview_deletion(warband=warband_to_edit(user, warband_id), by=user)


@router.delete("/{warband_id}", response=WarbandOut)
def delete(request: HttpRequest, warband_id: str) -> WarbandOut:
    """For its owner, unless a campaign or another player's game has it. Answers the warband as it was."""
    user = user_of(request)
    warband = warband_to_edit(user, warband_id)
    as_it_was = warband_out(warband)
    delete_warband(warband=warband, by=user)
    return as_it_was


@router.post("/{warband_id}/free-spell", response=RosterOut)
def take_free_spell(request: HttpRequest, warband_id: str, body: SpellIn) -> RosterOut:
    return perform(request, warband_id, founding.take_free_spell, spell=body.spell)


@router.post("/{warband_id}/soldiers", response=RosterOut)
def hire_soldier(request: HttpRequest, warband_id: str, body: SoldierIn) -> RosterOut:
    return perform(request, warband_id, figures.hire_soldier, kind=body.type, name=body.name or "")


@router.post("/{warband_id}/apprentice", response=RosterOut)
def hire_apprentice(request: HttpRequest, warband_id: str, body: ApprenticeIn) -> RosterOut:
    return perform(request, warband_id, figures.hire_apprentice, name=body.name)


@router.patch("/{warband_id}/figures/{figure_id}", response=RosterOut)
def edit_figure(request: HttpRequest, warband_id: str, figure_id: str, body: LabelIn) -> RosterOut:
    return perform(
        request, warband_id, figures.edit_figure, figure=figure_id, name=body.name, notes=body.notes
    )


@router.delete("/{warband_id}/figures/{figure_id}", response=RosterOut)
def dismiss(request: HttpRequest, warband_id: str, figure_id: str) -> RosterOut:
    return perform(request, warband_id, figures.dismiss, figure=figure_id)


@router.get("/{warband_id}/figures/{figure_id}/photo")
def get_photo(request: HttpRequest, warband_id: str, figure_id: str) -> HttpResponse:
    """With `?size=full`, as large as it is kept."""
    warband = warband_to_read(user_of(request), warband_id)
    return picture_response(request, photo_of(warband, State(warband).figure(figure_id).photo_id))


@router.put("/{warband_id}/figures/{figure_id}/photo", response=RosterOut)
def set_photo(request: HttpRequest, warband_id: str, figure_id: str) -> RosterOut:
    """The picture's bytes are the body."""
    return perform(
        request, warband_id, photos.set_photo, figure=figure_id, picture=request.read(MAX_BYTES + 1)
    )


@router.delete("/{warband_id}/figures/{figure_id}/photo", response=RosterOut)
def remove_photo(request: HttpRequest, warband_id: str, figure_id: str) -> RosterOut:
    return perform(request, warband_id, photos.set_photo, figure=figure_id, picture=None)


@router.post("/{warband_id}/figures/{figure_id}/photo/take-down", response=RosterOut)
def take_down_photo(request: HttpRequest, warband_id: str, figure_id: str) -> RosterOut:
    """Delete the photo for good, so that undo cannot bring it back. The figure may be dead or gone."""
    everyone = State(warband_to_edit(user_of(request), warband_id)).everyone
    photo = next((figure.photo_id for figure in everyone if str(figure.pk) == figure_id.lower()), None)
    return perform(request, warband_id, photos.take_down, photo=photo)


@router.post("/{warband_id}/order", response=RosterOut)
def reorder_soldiers(request: HttpRequest, warband_id: str, body: OrderIn) -> RosterOut:
    return perform(request, warband_id, figures.reorder_soldiers, order=body.soldiers)


@router.post("/{warband_id}/archive", response=RosterOut)
def archive(request: HttpRequest, warband_id: str) -> RosterOut:
    return perform(request, warband_id, settings.set_archived, archived=True)


@router.delete("/{warband_id}/archive", response=RosterOut)
def restore(request: HttpRequest, warband_id: str) -> RosterOut:
    return perform(request, warband_id, settings.set_archived, archived=False)


@router.post("/{warband_id}/share", response=LinkOut)
def share(request: HttpRequest, warband_id: str) -> LinkOut:
    path = settings.share(warband=warband_to_edit(user_of(request), warband_id))
    return LinkOut(url=request.build_absolute_uri(path))


@router.delete("/{warband_id}/share", response=RosterOut)
def stop_sharing(request: HttpRequest, warband_id: str) -> RosterOut:
    warband = warband_to_edit(user_of(request), warband_id)
    settings.stop_sharing(warband=warband)
    return roster_out(warband)
