"""What an organiser does with the gazette. It works after the campaign's end, for the last issue's sake."""

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign, EventKind, Gazette, Round
from campaigns.season import _news
from campaigns.season._gazette import has_an_issue
from campaigns.services.setup import locked
from common._writing import text_to_save
from common.refusals import Refusal
from common.users import User

LEADER_LENGTH = 1500  # about a column


def no_issue(number: int) -> Refusal:
    return Refusal(f"Round {number} has no result yet, so it has no gazette.")


def _lock(round_: Round) -> tuple[Campaign, Gazette]:
    campaign = locked(round_.campaign)
    if not campaign.rounds.filter(pk=round_.pk).exists():
        raise Refusal(f"Round {round_.number} has been removed.")
    row = Gazette.objects.filter(round=round_.pk).first()
    return campaign, row or Gazette(campaign=campaign, round_id=round_.pk)


@transaction.atomic
def set_leader(*, round_: Round, leader: str, by: User, replaces: str | None = None) -> None:
    """A blank one removes it. With `replaces`, one that somebody has changed meanwhile is not overwritten."""
    _, row = _lock(round_)
    leader = text_to_save(leader, saved=row.leader, replaces=replaces, field="leader", limit=LEADER_LENGTH)
    if leader == row.leader:
        return
    row.leader, row.changed_by = leader, by
    row.save()


@transaction.atomic
def post_issue(*, round_: Round) -> None:
    """Put it in the news, and on the public page if there is one. Posting it again does nothing."""
    campaign, row = _lock(round_)
    if row.posted_at:
        return
    if not has_an_issue(round_, campaign):
        raise no_issue(round_.number)
    row.posted_at = timezone.now()
    row.save()
    # No headline, since a correction can change that and a chat keeps what it was sent.
    text = f"The gazette for round {round_.number} is out."
    _news.announce(campaign, EventKind.GAZETTE, text, round_id=round_.pk, facts={"round": round_.number})


@transaction.atomic
def take_down_issue(*, round_: Round) -> None:
    """It leaves the news and the public page. Members can still read it."""
    campaign, row = _lock(round_)
    if row.posted_at:
        row.posted_at = None
        row.save()
        _news.withdraw(campaign.events.filter(kind=EventKind.GAZETTE, round=round_.pk))
