from django import template

from campaigns.models import Campaign
from warbands.models import Warband

register = template.Library()


@register.simple_tag
def campaign_of(warband: Warband) -> Campaign | None:
    """Lets a warband's pages link to its campaign, which the warbands package knows nothing of."""
    return Campaign.objects.filter(enrolments__warband=warband).first()
