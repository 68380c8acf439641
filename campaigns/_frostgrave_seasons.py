"""What a Frostgrave campaign hands on to its next season."""

from urllib.parse import urlencode
from uuid import UUID

from django.urls import reverse

from campaigns.kinds import Member
from campaigns.models import Campaign
from campaigns.services import membership
from campaigns.services._continuation import Continuation
from common.users import User
from warbands.services._library_copies import copy_with_library


class FrostgraveContinuation(Continuation):
    carried_over = "the rules, books and numbers, the club's custom content, the ranking"
    veterans_keep = (
        "A veteran warband keeps its figures, levels, gold and items. "
        "The standings count only what it gains in the new season."
    )
    records = {
        "wins": "Most wins",
        "experience": "Most experience",
        "treasure": "Most treasures",
        "level": "Highest level",
        "gold": "Most gold at the end",
    }

    def create(self, last: Campaign, **shared: object) -> Campaign:
        return Campaign.objects.create(
            revision=copy_with_library(last.frostgrave),
            scoring_values=last.scoring_values,
            catch_up=last.catch_up,
            **shared,
        )

    def why_staying(self, campaign: Campaign, member: Member) -> str:
        return membership.cannot_join(campaign, member.row.warband)

    def bring(self, campaign: Campaign, member: Member, by: User) -> UUID:
        return membership.join_campaign(campaign=campaign, warband=member.row.warband, by=by).warband_id

    def keeping_url(self, campaign: Campaign, player: str) -> str:
        return f"{reverse('campaigns:keep', args=[campaign.pk])}?{urlencode({'player': player})}"
