"""The parts of a campaign's file that every kind shares. A file may lack any of them."""

from datetime import time
from typing import Annotated, Any

from pydantic import AfterValidator

from campaigns.models import Attendance, Campaign, Event
from campaigns.rules._news_facts import NewsFacts
from campaigns.services._nights import number_tables
from campaigns.transfer import _gazette, _stories
from common.transfer.columns import Links, Ref, Typed
from common.transfer.documents import Node
from common.transfer.tables import Table
from common.users import User

PARTS = ("attendance", "news", _gazette.PART, *_stories.STORY_PARTS)


def _without_a_zone(moment: time) -> time:
    if moment.tzinfo:
        raise ValueError("it should have no time zone")
    return moment


class _ClockTime(Typed):
    def write(self, value: Any, links: Links) -> Any:
        return value.isoformat("minutes")


class _Facts(Typed):
    def read(self, node: Node, links: Links) -> Any:
        return super().read(node, links).model_dump(exclude_unset=True)


CLOCK_TIME = _ClockTime(Annotated[time, AfterValidator(_without_a_zone)])


def _tables(campaign: Campaign) -> tuple[Table[Attendance], Table[Event]]:
    kind = campaign.its_kind
    member, round_ = Ref(kind.member_word), Ref("round")
    return (
        Table(Attendance, "coming", limit=200_000, round=round_, member=member),
        Table(
            Event,
            "kind text at is_private",
            limit=200_000,
            facts=_Facts(NewsFacts),
            round=round_,
            game=Ref(kind.game_word),
            member=member,
        ),
    )


def write_club(campaign: Campaign, links: Links) -> dict[str, Any]:
    """Once the rest is written, since pictures share what room is left."""
    attendance, news = _tables(campaign)
    return {
        "attendance": attendance.write(Attendance.objects.filter(round__campaign=campaign.pk), links),
        "news": news.write(campaign.events.standing().reverse(), links),
        **_gazette.write_gazette(campaign, links),
        **_stories.write_stories(campaign, links),
    }


def restore_club(campaign: Campaign, document: Node, links: Links, by: User) -> None:
    """Once its rounds, sides and games are in."""
    attendance, news = _tables(campaign)
    attendance.restore(document.get("attendance", []), links)
    campaign.events.all().delete()  # any that restoring the rest has written again
    news.restore(document.get("news", []), links, campaign_id=campaign.pk)
    _gazette.restore_gazette(campaign, document, links, by)
    _stories.restore_stories(campaign, document, links, by)
    number_tables(campaign)
