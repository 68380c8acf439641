"""Bringing a warband in, and taking it out."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from ninja import Router, Schema

from common.api import Body
from common.downloads import download
from common.transfer.documents import MAX_BYTES
from common.users import user_of
from warbands.access import warband_to_adjust, warband_to_edit
from warbands.api.answers import RosterOut, roster_out
from warbands.models import Warband
from warbands.rules.description import Description
from warbands.services._taking_up import take_up, updates_for
from warbands.services.arrival.founding import found_under_way
from warbands.services.arrival.remarks import remarks_on
from warbands.state import State
from warbands.transfer.own import export_warband
from warbands.transfer.uploads import import_document, receiving

router = Router(tags=["Moving in and out"])


class ArrivalOut(RosterOut):
    remarks: list[str]


def arrival_out(warband: Warband) -> ArrivalOut:
    return ArrivalOut(**dict(roster_out(warband)), remarks=[line.text for line in remarks_on(warband)])


@router.post("/imports", response=ArrivalOut)
def import_file(request: HttpRequest) -> ArrivalOut:
    """The bytes of a warband's file, from Frostledger or Warband Keeper, are the body."""
    user = user_of(request)
    with receiving(partial(request.read, MAX_BYTES + 1), by=user) as upload:
        return arrival_out(import_document(document=upload.document, by=user))


@router.post("/imports/paper", response=ArrivalOut)
def import_from_paper(request: HttpRequest, body: Description) -> ArrivalOut:
    """Founds a warband that is already under way. What the rules could not have produced is in `remarks`."""
    return arrival_out(found_under_way(description=body, by=user_of(request)))


class UpdateOut(Schema):
    key: str
    name: str
    was: str
    now: str


class UpdateIn(Body):
    key: str


@router.get("/warbands/{warband_id}/updates", response=list[UpdateOut])
def list_updates(request: HttpRequest, warband_id: str) -> list[UpdateOut]:
    """Own content that has been changed in its library since the warband got it."""
    updates = updates_for(State(warband_to_edit(user_of(request), warband_id)))
    return [UpdateOut(key=one.entry.key, name=one.entry.name, was=one.was, now=one.now) for one in updates]


@router.post("/warbands/{warband_id}/updates", response=RosterOut)
def take_up_update(request: HttpRequest, warband_id: str, body: UpdateIn) -> RosterOut:
    warband = warband_to_adjust(user_of(request), warband_id)
    take_up(warband=warband, key=body.key, by=user_of(request))
    return roster_out(warband)


@router.get("/warbands/{warband_id}/export")
def export_file(request: HttpRequest, warband_id: str) -> HttpResponse:
    warband = warband_to_edit(user_of(request), warband_id)
    return download(export_warband(warband), title=warband.name, kind="json")
