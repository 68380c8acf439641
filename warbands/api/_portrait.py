from django.http import HttpRequest, HttpResponse
from ninja import Router

from common._story_api import PortraitOut, StoryIn, picture_in, portrait_out, portrait_response
from common.users import user_of
from warbands.access import warband_to_edit, warband_to_read
from warbands.services import _portrait
from warbands.services._portrait import portrait_of

router = Router(tags=["Warbands"])


@router.get("/{warband_id}/story", response=PortraitOut)
def get_story(request: HttpRequest, warband_id: str) -> PortraitOut:
    return portrait_out(portrait_of(warband_to_read(user_of(request), warband_id)))


@router.put("/{warband_id}/story", response=PortraitOut)
def write_story(request: HttpRequest, warband_id: str, body: StoryIn) -> PortraitOut:
    warband = warband_to_edit(user_of(request), warband_id)
    _portrait.write_story(warband=warband, by=user_of(request), **dict(body))
    return portrait_out(portrait_of(warband))


@router.get("/{warband_id}/banner")
def get_banner(request: HttpRequest, warband_id: str) -> HttpResponse:
    """With `?size=full`, as large as it is kept."""
    return portrait_response(request, portrait_of(warband_to_read(user_of(request), warband_id)))


@router.put("/{warband_id}/banner", response=PortraitOut)
def set_banner(request: HttpRequest, warband_id: str) -> PortraitOut:
    """The picture's bytes are the body."""
    warband = warband_to_edit(user_of(request), warband_id)
    _portrait.set_banner(warband=warband, picture=picture_in(request), by=user_of(request))
    return portrait_out(portrait_of(warband))


@router.delete("/{warband_id}/banner", response=PortraitOut)
def remove_banner(request: HttpRequest, warband_id: str) -> PortraitOut:
    """Deletes it for good."""
    warband = warband_to_edit(user_of(request), warband_id)
    _portrait.remove_banner(warband=warband, by=user_of(request))
    return portrait_out(portrait_of(warband))
