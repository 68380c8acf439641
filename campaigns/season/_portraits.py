"""The banners and stories that a campaign shows, and its crest.

A warband that is playing shows its own. When the campaign ends it keeps a copy, so it sees nothing of what
the warband adds afterwards. A warband that has left shows none.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaigns import models
from campaigns.models import Campaign, Status
from common._portraits import PIXELS, Portrayal
from common.markup import as_plain_text
from warbands.models import WarbandPortrait


@dataclass(frozen=True)
class PrintedPortrait:
    """For print: the story without its Markdown, and the light picture."""

    story: str
    jpeg: bytes | None


def playing_portraits(campaign: Campaign) -> QuerySet[WarbandPortrait]:
    return WarbandPortrait.objects.filter(warband__in=campaign.enrolments.active().values("warband"))


def kept_portraits(campaign: Campaign) -> QuerySet[models.Portrait]:
    others = campaign.enrolments.exclude(status=Status.FINISHED).values("warband")
    return campaign.portraits.exclude(member=None).exclude(member__in=others)


def portrait_shown(campaign: Campaign, member: UUID) -> Portrayal | None:
    own = playing_portraits(campaign).defer(*PIXELS).filter(warband=member).first()
    return own or kept_portraits(campaign).defer(*PIXELS).filter(member=member).first()


def banner_called(campaign: Campaign, picture_id: UUID) -> Portrayal | None:
    own = playing_portraits(campaign).defer("large").filter(picture_id=picture_id).first()
    return own or kept_portraits(campaign).defer("large").filter(picture_id=picture_id).first()


def portraits_in(campaign: Campaign) -> dict[UUID, PrintedPortrait]:
    """By the id of the warband or kingdom."""
    rows = [
        *playing_portraits(campaign).values_list("warband", "story", "jpeg"),
        *kept_portraits(campaign).values_list("member", "story", "jpeg"),
    ]
    return {
        member: PrintedPortrait(as_plain_text(story), bytes(jpeg) or None)
        for member, story, jpeg in rows
        if member and (story or jpeg)
    }


def crests() -> QuerySet[models.Portrait]:
    return models.Portrait.objects.filter(member=None, picture_id__isnull=False)


def crest_row(campaign: Campaign) -> models.Portrait | None:
    return campaign.portraits.defer(*PIXELS).filter(member=None).first()


def crest_of(campaign: Campaign) -> bytes | None:
    jpeg = crests().filter(campaign=campaign.pk).values_list("jpeg", flat=True).first()
    return bytes(jpeg) if jpeg else None


def crest_ids(campaigns: Iterable[Campaign]) -> dict[UUID, UUID | None]:
    """The id of each crest's picture, by its campaign's."""
    wanted = [campaign.pk for campaign in campaigns]
    return dict(crests().filter(campaign__in=wanted).values_list("campaign", "picture_id"))
