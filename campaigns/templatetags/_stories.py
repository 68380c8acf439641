"""Accounts, banners and crests, for pages whose views know nothing of them."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import template
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.season._accounts import Stories
from campaigns.season._portraits import crest_ids, portrait_shown

register = template.Library()


@register.inclusion_tag("stories/accounts.html", takes_context=True)
def game_accounts(
    context: template.Context, campaign: Campaign, game_id: UUID, story: str = ""
) -> dict[str, Any]:
    """Draw the accounts of a game or battle for a member, after the `story` that its sides share."""
    stories = Stories(campaign, context["user"], game_id)
    return {
        "campaign": campaign,
        "game_id": game_id,
        "story": story,
        "accounts": stories.accounts,
        "unwritten": [member for _, member in stories.unwritten()],
        "organising": stories.organising,
        "user": context["user"],
    }


@register.inclusion_tag("stories/portrait.html", takes_context=True)
def member_portrait(context: template.Context, campaign: Campaign, side: Any, name: str) -> dict[str, Any]:
    """Draw the banner and story of a warband or kingdom, on its page in the campaign."""
    portrait = portrait_shown(campaign, side.pk)
    may_edit = context["organising"] or side.owner_id == context["user"].pk
    picture_id = portrait and portrait.picture_id
    return {
        "portrait": portrait,
        "name": name,
        "picture_url": picture_id and reverse("campaigns:picture", args=[campaign.pk, picture_id]),
        "edit_url": may_edit and reverse("campaigns:portrait", args=[campaign.pk, side.pk]),
    }


@register.simple_tag
def crest_id(campaign: Campaign) -> UUID | None:
    return crest_ids([campaign]).get(campaign.pk)


@register.filter
def with_crests(rows: Iterable[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Add its crest's id to each row that starts with a campaign, in one query."""
    listed = list(rows)
    ids = crest_ids(row[0] for row in listed)
    return [(*row, ids.get(row[0].pk)) for row in listed]
