"""The demo's club nights, notices and public rosters."""

from datetime import date, datetime, time

from django.utils import timezone

from campaigns.models import Campaign, Round
from campaigns.services._nights import Evening, say_who_is_coming
from campaigns.services._notices import post_notice
from campaigns.services._public_rosters import show_roster
from frostledger.accounts.models import User
from frostledger.demo.cast import PLAYER

EVENING = Evening(
    starts_at=time(19, 30),
    place="The demo hall",
    briefing="A demo briefing. Bring **dice and a tape**, and help to put the tables away.",
)


def backdate_news(campaign: Campaign, day: date) -> None:
    """The demo plays a season in a moment, so each round's news is moved to its evening."""
    evening = timezone.make_aware(datetime.combine(day, time(22)))
    campaign.events.filter(at__gt=evening, at__date=timezone.localdate()).update(at=evening)


def open_to_the_public(campaign: Campaign, *, by: User) -> None:
    post_notice(campaign=campaign, text="A demo notice: the **painting prize** is judged next round.", by=by)
    for member in campaign.its_kind.members(campaign=campaign.pk)[:3]:
        show_roster(member=member, shown=True, by=member.owner)


def answer_for_all_but_the_visitor(round_: Round, *, by: User) -> None:
    members = round_.campaign.its_kind.members(campaign=round_.campaign_id)
    say_who_is_coming(round_=round_, answers={one.id: True for one in members if one.player != PLAYER}, by=by)
