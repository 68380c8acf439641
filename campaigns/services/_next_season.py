"""Starting the season that follows an ended one, for either kind of campaign."""

from django.db import transaction

from campaigns.kinds import Member
from campaigns.models import Campaign, EventKind, Invitation, Removal, SeasonLink
from campaigns.season._news import announce
from campaigns.season._series import Series, name_after
from campaigns.services._chat import carry_chat_over
from campaigns.services._portraits import carry_crest_over
from campaigns.services.setup import locked, running
from common import quotas
from common.refusals import Refusal
from common.text import clean_line
from common.users import User


def why_too_soon(campaign: Campaign) -> str:
    return "" if campaign.ended_on else f"{campaign.name} has not ended. End it, then start the next season."


@transaction.atomic
def start_next_season(
    *, campaign: Campaign, name: str | None = None, veterans: bool = False, by: User
) -> Campaign:
    """Return the season that follows. If there is one already, nothing changes."""
    last = locked(campaign)
    series = Series(last)
    if following := series.following:
        if not Campaign.objects.with_member(by).filter(pk=following.pk).exists():
            raise Refusal(f"{following.name} follows {last.name} already. Ask its organisers to invite you.")
        return following
    if too_soon := why_too_soon(last):
        raise Refusal(too_soon)
    name = clean_line(name_after(last.name) if name is None else name)
    quotas.check_campaigns(by)
    following = last.its_kind.continuation.create(
        last, name=name, kind=last.kind, rules_text=last.rules_text, started_by=by
    )
    link = series.link or SeasonLink.objects.create(campaign=last)
    SeasonLink.objects.create(
        campaign_id=following.pk, series=link.series, number=link.number + 1, veterans=veterans
    )
    _keep_organisers_and_bars(last, following, by)
    _invite(last, following)
    carry_crest_over(ended=last, following=following)
    quotas.check_storage(by, adding=0, field="name")  # which measures the copies too
    started = {"happening": "started"}
    announce(last, EventKind.SEASON, f"The next season has begun: {name}.", facts=started)
    announce(following, EventKind.SEASON, f"{name} has begun. It follows {last.name}.", facts=started)
    carry_chat_over(ended=last, following=following)  # after the news, or the chat would hear it twice
    return following


def _keep_organisers_and_bars(last: Campaign, following: Campaign, by: User) -> None:
    """Whoever had not accepted the post is asked again, unless they are the one who starts the season."""
    following.organisers.add(by, *last.organisers.filter(is_active=True))
    following.appointees.add(*last.appointees.filter(is_active=True).exclude(pk=by.pk))
    Removal.objects.bulk_create(
        Removal(campaign_id=following.pk, player_id=bar.player_id, removed_on=bar.removed_on, is_barred=True)
        for bar in last.removals.filter(is_barred=True)
    )


def _has_a_player(member: Member) -> bool:
    """An import keeps a side for a player who had deleted their account, and marks it retired."""
    return not member.row.retired if member.kept_for else member.owner.is_active


def _invite(last: Campaign, following: Campaign) -> None:
    kind = last.its_kind
    Invitation.objects.bulk_create(
        Invitation(campaign_id=following.pk, last_season=last, member=member.id)
        for member in kind.members(~kind.left, campaign=last.pk)
        if _has_a_player(member)
    )


@transaction.atomic
def allow_veterans(*, campaign: Campaign, veterans: bool) -> None:
    """Change the choice that a season began with. Veterans who have come already stay."""
    series = Series(running(campaign))
    if not series.earlier:
        raise Refusal(f"{campaign.name} follows no other season, so it has no veterans.")
    SeasonLink.objects.filter(campaign=campaign.pk).update(veterans=veterans)
