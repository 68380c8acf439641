"""Who may see a campaign, and what its members may do to each other's warbands."""

from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404

from campaigns.models import Campaign, organised_by
from common.models import Library
from common.users import User
from warbands.access import ADJUST, EDIT, KEEP_LIBRARY, READ
from warbands.models import Warband


class CampaignBackend(BaseBackend):
    """Clubmates read a warband; organisers change and adjust it too."""

    def get_user_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        if isinstance(obj, Library) and user_obj.is_active:
            organises = Campaign.objects.filter(revision__library=obj, organisers=user_obj).exists()
            return {KEEP_LIBRARY} if organises else set()
        if not (isinstance(obj, Warband) and user_obj.is_active):
            return set()
        shared = Campaign.objects.with_member(user_obj).filter(enrolments__warband=obj)
        roles = list(shared.values_list(organised_by(user_obj), flat=True))
        return {READ, EDIT, ADJUST} if any(roles) else {READ} if roles else set()


def campaign_to_read(user: User, campaign_id: object) -> Campaign:
    try:
        return (
            Campaign.objects.with_member(user)
            .annotate(organising=organised_by(user))
            .select_related("revision")
            .get(pk=str(campaign_id))
        )
    except (Campaign.DoesNotExist, ValidationError):
        raise Http404 from None


def campaign_to_organise(user: User, campaign_id: object) -> Campaign:
    campaign = campaign_to_read(user, campaign_id)
    if not campaign.organisers.contains(user):
        raise PermissionDenied("Only an organiser can change the campaign.")
    return campaign
