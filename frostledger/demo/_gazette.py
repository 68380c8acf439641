"""The demo campaigns' gazettes."""

from datetime import datetime, time, timedelta

from django.utils import timezone

from campaigns.models import Campaign, EventKind
from campaigns.season._gazette import issues_of
from campaigns.services._gazette import post_issue, set_leader

_LEADERS = (
    "This is a **demo** editorial. The site wrote the rest of the page from the results, and an organiser "
    "adds a few lines like these.\n\nThanks to everyone who stayed to stack the tables.",
    "Another **demo** editorial. A green d20 was left by the tea urn. It has rolled three 1s since, and its "
    "owner is welcome to it.",
)


def post_gazettes() -> None:
    """Call it once the games are played. The visitor is left the latest issue to post."""
    for campaign in Campaign.objects.filter(name__startswith="Demo "):
        organiser, issues = campaign.organisers.earliest("pk"), issues_of(campaign)
        rounds = {round_.number: round_ for round_ in campaign.rounds.all()}
        for issue, leader in zip(issues, _LEADERS, strict=False):
            set_leader(round_=rounds[issue.number], leader=leader, by=organiser)
        for issue in reversed(issues if campaign.ended_on else issues[1:]):
            post_issue(round_=rounds[issue.number])
            next_day = timezone.make_aware(datetime.combine(issue.day + timedelta(days=1), time(12)))
            campaign.events.filter(kind=EventKind.GAZETTE, round__number=issue.number).update(at=next_day)
