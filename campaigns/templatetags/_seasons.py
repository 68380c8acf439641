"""What templates/campaigns/parts/seasons.html and items_worth.html draw, so that no view need supply it."""

from collections import Counter
from typing import Any

from django import template
from django.urls import reverse

from campaigns.models import Campaign, Enrolment
from campaigns.season._series import Series
from campaigns.season._worth import Valuation, valuations_of
from campaigns.services._invitations import invitees_of, member_or_invited
from common.users import User
from warbands.roster._piles import times

register = template.Library()


@register.simple_tag
def seasons_around(campaign: Campaign, user: User) -> dict[str, Any]:
    series = Series(campaign)
    following, next_url = series.following, ""
    if following and member_or_invited(user).filter(pk=following.pk).exists():
        is_member = Campaign.objects.with_member(user).filter(pk=following.pk).exists()
        route = "campaigns:standings" if is_member else "campaigns:season_invitation"
        next_url = reverse(route, args=[following.pk])
    invitees = invitees_of(campaign) if series.has_veterans and not campaign.ended_on else []
    return {
        "previous": series.earlier[-1] if series.earlier else None,
        "following": following,
        "next_url": next_url,
        "has_a_veteran": any(each.is_for(user) and each.may_come_along for each in invitees),
    }


@register.simple_tag
def items_of(enrolment: Enrolment) -> list[Valuation] | None:
    """Like ones share a row, which has their total."""
    if (items := valuations_of(enrolment)) is None:
        return None
    return [Valuation(times(n, each.item), n * each.gold, each.unsold) for each, n in Counter(items).items()]
