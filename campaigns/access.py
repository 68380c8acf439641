"""Who may see a campaign, and what its members may do to each other's warbands."""

from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.core.exceptions import ValidationError
from django.http import Http404

from campaigns.models import Campaign, organised_by
from common.users import User
from warbands.access import ADJUST, EDIT, READ
from warbands.models import Warband


class CampaignBackend(BaseBackend):
    """Clubmates read a warband; organisers change and adjust it too."""

    def get_user_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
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
