from django import template
from django.http import HttpRequest

from campaigns.kingdoms._setting_up import Readiness, readiness_of
from campaigns.kingdoms.access import as_kingdoms
from campaigns.models import Campaign
from campaigns.views.pages import club_links

register = template.Library()


@register.simple_tag
def readiness(campaign: Campaign) -> Readiness:
    return readiness_of(as_kingdoms(campaign))


@register.simple_tag
def invitation_to(campaign: Campaign, request: HttpRequest) -> str:
    return str(club_links(request, campaign)["invitation"])
