"""Lets a warband's pages speak of campaigns, which the warbands package knows nothing of."""

from django import template
from django.db.models import FilteredRelation, Q

from campaigns.kinds import CampaignKind, every_kind
from campaigns.models import Campaign, Game, Status
from campaigns.season.owed import Task, every_task
from common.rows import rows_where
from common.users import User
from warbands.models import Report, Warband

register = template.Library()

_RUNNING = Campaign.objects.alias(
    playing=FilteredRelation("enrolments", condition=Q(enrolments__status=Status.ACTIVE))
)


@register.simple_tag
def tasks_for(user: User) -> list[Task]:
    return every_task(user)


@register.simple_tag
def kinds_of_campaign() -> list[CampaignKind]:
    return every_kind()


@register.simple_tag
def campaign_of(warband: Warband) -> Campaign | None:
    return next(iter(rows_where(_RUNNING, "playing__warband", warband.pk)), None)


@register.simple_tag
def game_of(report: Report) -> Game | None:
    return Game.objects.filter(pk=report.meeting).first() if report.meeting else None
