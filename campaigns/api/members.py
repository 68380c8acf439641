from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest
from ninja import Router
from pydantic import BaseModel

from campaigns.access import (
    campaign_to_organise,
    campaign_to_read,
    entrant_in,
    one_of,
    organises,
    require_organiser,
)
from campaigns.api.campaigns import CampaignOut, campaign_out
from campaigns.models import Campaign, Enrolment
from campaigns.services import membership, setup
from common.api import Body, Whole
from common.refusals import Refusal
from common.users import name_key, user_of
from warbands.access import warband_to_edit
from warbands.api.answers import RosterOut, roster_out
from warbands.api.requests import FoundingIn

router = Router(tags=["Members"])


class EnrolmentIn(Body):
    warband: str
    join_code: str
    kept_for: str | None = None


class NewEntrantIn(FoundingIn):
    join_code: str
    kept_for: str | None = None


class ClaimIn(Body):
    token: str


class OrganiserIn(Body):
    username: str
    organises: bool = True


class HonourIn(Body):
    reason: str
    points: Whole = 0
    is_title: bool = False


class HonourOut(HonourIn):
    id: UUID


class EntrantOut(BaseModel):
    warband: UUID
    name: str
    player: str
    status: str
    flags: list[str]
    claim_token: str | None
    honours: list[HonourOut]


def _entrant_out(enrolment: Enrolment, *, for_organiser: bool = True) -> EntrantOut:
    return EntrantOut(
        warband=enrolment.warband_id,
        name=enrolment.warband.name,
        player=enrolment.player,
        status=enrolment.status,
        flags=enrolment.flags,
        claim_token=(enrolment.claim_token or None) if for_organiser else None,
        honours=[
            HonourOut.model_validate(honour, from_attributes=True) for honour in enrolment.honours.all()
        ],
    )


def invited_to(campaign_id: str, code: str) -> Campaign:
    campaign = setup.campaign_with_code(code)
    if str(campaign.pk) != campaign_id.lower():
        raise Http404
    return campaign


def _check_keeper(request: HttpRequest, campaign: Campaign, kept_for: str | None) -> None:
    if kept_for is not None and not organises(user_of(request), campaign):
        raise PermissionDenied("Only an organiser can keep a warband for someone else.")


@router.get("/{campaign_id}/entries", response=list[EntrantOut])
def list_entrants(request: HttpRequest, campaign_id: str) -> list[EntrantOut]:
    campaign = campaign_to_read(user_of(request), campaign_id)
    entrants = (
        campaign.enrolments.listed()
        .select_related("warband__owner")
        .prefetch_related("honours")
        .order_by("joined")
    )
    is_organiser = organises(user_of(request), campaign)
    return [_entrant_out(enrolment, for_organiser=is_organiser) for enrolment in entrants]


@router.post("/{campaign_id}/entries", response=CampaignOut)
@transaction.atomic
def join_campaign(request: HttpRequest, campaign_id: str, body: EnrolmentIn) -> CampaignOut:
    warband = warband_to_edit(user_of(request), body.warband)
    campaign = invited_to(campaign_id, body.join_code)
    _check_keeper(request, campaign, body.kept_for)
    enrolment = membership.join_campaign(campaign=campaign, warband=warband, by=user_of(request))
    if body.kept_for is not None:
        membership.keep_for(enrolment=enrolment, player=body.kept_for, by=user_of(request))
    return campaign_out(campaign)


@router.post("/{campaign_id}/warbands", response=RosterOut)
def found_in_campaign(request: HttpRequest, campaign_id: str, body: NewEntrantIn) -> RosterOut:
    """Found a warband under the campaign's rules, with its starting kit, and enter it."""
    user, campaign = user_of(request), invited_to(campaign_id, body.join_code)
    if body.house_rules or body.preset:
        raise Refusal("A warband in a campaign has no house rules of its own.")
    _check_keeper(request, campaign, body.kept_for)
    return roster_out(
        membership.found_in_campaign(campaign=campaign, plan=body.plan(), kept_for=body.kept_for, by=user)
    )


@router.post("/{campaign_id}/claims", response=RosterOut)
def claim_warband(request: HttpRequest, campaign_id: str, body: ClaimIn) -> RosterOut:
    if (
        not body.token.isprintable()
        or str(membership.awaiting_claim(body.token).campaign_id) != campaign_id.lower()
    ):
        raise Http404
    return roster_out(membership.claim_warband(token=body.token, by=user_of(request)))


@router.delete("/{campaign_id}/entries/{entrant_id}", response=CampaignOut)
def leave_campaign(request: HttpRequest, campaign_id: str, entrant_id: str) -> CampaignOut:
    """`entrant_id` is the warband's id. An organiser can remove any."""
    user = user_of(request)
    campaign = campaign_to_read(user, campaign_id)
    membership.leave_campaign(campaign=campaign, warband=warband_to_edit(user, entrant_id), by=user)
    return campaign_out(campaign)


@router.delete("/{campaign_id}/entries/{entrant_id}/flags", response=EntrantOut)
def accept_warband(request: HttpRequest, campaign_id: str, entrant_id: str) -> EntrantOut:
    enrolment = entrant_in(campaign_to_organise(user_of(request), campaign_id), entrant_id)
    membership.accept_warband(enrolment=enrolment)
    return _entrant_out(enrolment)


@router.post("/{campaign_id}/entries/{entrant_id}/honours", response=EntrantOut)
def give_honour(request: HttpRequest, campaign_id: str, entrant_id: str, body: HonourIn) -> EntrantOut:
    """Bonus or penalty points, a title, or both."""
    enrolment = entrant_in(campaign_to_organise(user_of(request), campaign_id), entrant_id)
    setup.give_honour(enrolment=enrolment, **dict(body))
    return _entrant_out(enrolment)


@router.delete("/{campaign_id}/entries/{entrant_id}/honours/{honour_id}", response=EntrantOut)
def withdraw_honour(request: HttpRequest, campaign_id: str, entrant_id: str, honour_id: str) -> EntrantOut:
    enrolment = entrant_in(campaign_to_organise(user_of(request), campaign_id), entrant_id)
    setup.withdraw_honour(honour=one_of(enrolment.honours.all(), pk=honour_id))
    return _entrant_out(enrolment)


@router.post("/{campaign_id}/organisers", response=list[str])
def set_organiser(request: HttpRequest, campaign_id: str, body: OrganiserIn) -> list[str]:
    """Name yourself to accept or decline an appointment, or to take on a campaign that has no organiser."""
    user = user_of(request)
    campaign = campaign_to_read(user, campaign_id, any_kind=True)
    if not (campaign.needs_an_organiser and body.organises and name_key(body.username) == user.name_key):
        require_organiser(user, campaign)
    membership.set_organiser(campaign=campaign, by=user, **dict(body))
    return sorted(organiser.get_username() for organiser in campaign.organisers.all())
