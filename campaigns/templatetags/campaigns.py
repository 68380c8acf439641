"""Lets a warband's pages speak of campaigns, which the warbands package knows nothing of."""

from django import template

from campaigns.kinds import CampaignKind, Member, every_kind
from campaigns.models import Campaign, Game, Status
from campaigns.season._loose_reports import LooseReport, loose_reports
from campaigns.season.owed import Task, every_task
from campaigns.services._invitations import invitation_tasks
from campaigns.services._public_rosters import public_rosters
from common.users import User
from warbands.models import Report, Warband

register = template.Library()


@register.simple_tag
def tasks_for(user: User) -> list[Task]:
    return [*invitation_tasks(user), *every_task(user)]


@register.simple_tag
def kinds_of_campaign() -> list[CampaignKind]:
    return every_kind()


@register.simple_tag
def campaign_of(warband: Warband) -> Campaign | None:
    return Campaign.objects.filter(enrolments__warband=warband, enrolments__status=Status.ACTIVE).first()


@register.simple_tag
def game_of(report: Report) -> Game | None:
    return Game.objects.filter(pk=report.meeting).first() if report.meeting else None


@register.simple_tag
def loose_reports_of(campaign: Campaign, report: Report) -> list[LooseReport]:
    return [one for one in loose_reports(campaign, [report.warband_id]) if one.report == report]


@register.inclusion_tag("campaigns/parts/tabs.html", takes_context=True)
def campaign_tabs(context: template.Context, campaign: Campaign) -> dict[str, object]:
    route = context["request"].resolver_match.view_name
    tabs = [(tab, tab.covers(route)) for tab in campaign.its_kind.tabs_of(campaign)]
    pages = [(page, page.covers(route)) for tab, is_current in tabs if is_current for page in tab.pages]
    return {"campaign": campaign, "tabs": tabs, "pages": pages}


@register.simple_tag
def own_rosters(campaign: Campaign, user: User) -> list[tuple[Member, bool]]:
    """Return the user's sides in play, each with whether the public page may show it."""
    kind, shown = campaign.its_kind, {member.id for member in public_rosters(campaign)}
    own = kind.members(kind.owned_by(user), campaign=campaign.pk)
    return [(member, member.id in shown) for member in own if member.is_in_play]
