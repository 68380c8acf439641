"""What someone outside a campaign is told about it, by an invitation or a link preview."""

from django import template
from django.urls import reverse

from campaigns.kinds import RulesInBrief
from campaigns.models import Campaign
from campaigns.season._portraits import crest_ids
from common.markup import as_plain_text
from common.text import counted

register = template.Library()


@register.filter
def turnout(campaign: Campaign) -> str:
    """Return how many play, such as "8 warbands"."""
    kind = campaign.its_kind
    playing = kind.present().filter(campaign=campaign.pk).count()
    return counted(playing, kind.member_word) if playing else f"No {kind.member_word}s yet"


@register.filter
def campaign_in_brief(campaign: Campaign) -> str:
    return f"{campaign.game_title}. {turnout(campaign)}. {as_plain_text(campaign.rules_text)}"


@register.filter
def rules_in_brief(campaign: Campaign) -> RulesInBrief:
    return campaign.its_kind.rules_in_brief(campaign)


@register.filter
def public_crest(campaign: Campaign) -> str:
    """Return the address of its crest. An unpublished campaign's is for its members alone."""
    crest = crest_ids([campaign]).get(campaign.pk) if campaign.published else None
    return reverse("public:crest", args=[crest]) if crest else ""
