"""The invitations that a season sends to the players of the one before, and their replies."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from campaigns._locks import lock_in_order
from campaigns.access import one_of
from campaigns.kinds import Member, every_kind
from campaigns.models import Campaign, Invitation, Removal, Reply, organised_by
from campaigns.season._series import Series
from campaigns.season.owed import Task
from campaigns.services.setup import running
from common.refusals import Refusal
from common.text import fold
from common.users import User


@dataclass(frozen=True)
class Invitee:
    """A side of the last season, and what has come of its invitation."""

    invitation: Invitation
    member: Member
    # Whether its player has, or has had, a side of their own in the new season.
    has_joined: bool

    @property
    def reply(self) -> Reply:
        return Reply.TAKEN_UP if self.has_joined else Reply(self.invitation.reply)

    @property
    def is_open(self) -> bool:
        """Whether its player may still take it up."""
        return self.reply in (Reply.NONE, Reply.DECLINED)

    @property
    def may_come_along(self) -> bool:
        """A player who has entered one side may still bring another."""
        return self.invitation.reply in (Reply.NONE, Reply.DECLINED)

    def is_for(self, user: User) -> bool:
        return self.member.owner == user and not self.member.kept_for


def invitees_of(campaign: Campaign) -> list[Invitee]:
    """By the name of the side, in a fixed number of queries."""
    invitations = {invitation.member: invitation for invitation in campaign.invitations.all()}
    if not invitations:
        return []
    kind, last_season = campaign.its_kind, next(iter(invitations.values())).last_season_id
    own_sides = kind.member_rows().filter(campaign=campaign.pk, kept_for="")
    joined = set(own_sides.values_list(kind.owner_path, flat=True))
    return [
        Invitee(invitations[member.id], member, not member.kept_for and member.owner.pk in joined)
        for member in kind.members(~kind.left, campaign=last_season)
        if member.id in invitations and (member.kept_for or member.owner.is_active)
    ]


def _side_is(*, owned_by: User | None) -> Q:
    """For invitations whose side is still in the last season: a user's own or, with None, a kept one."""
    found = Q()
    for kind in every_kind():
        sides = kind.present().filter(campaign=OuterRef("last_season"), **{kind.id_path: OuterRef("member")})
        theirs = (
            sides.filter(kind.owned_by(owned_by), kept_for="") if owned_by else sides.exclude(kept_for="")
        )
        found |= Q(Exists(theirs))
    return found


def _open_to(user: User) -> Q:
    """Joining uses an invitation up, so that it is no way back in for a player who is then removed."""
    barred = Removal.objects.filter(campaign=OuterRef("campaign"), player=user, is_barred=True)
    is_open = Q(reply__in=(Reply.NONE, Reply.DECLINED)) & Q(~Exists(barred) | organised_by(user, "campaign"))
    for kind in every_kind():
        own = kind.member_rows().filter(kind.owned_by(user), campaign=OuterRef("campaign"), kept_for="")
        is_open &= ~Q(Exists(own))
    return is_open & _side_is(owned_by=user)


def invitations_to(user: User) -> QuerySet[Invitation]:
    """Those that the user may take up, with any that they declined."""
    return Invitation.objects.filter(_open_to(user), campaign__ended_on=None)


def member_or_invited(user: User) -> QuerySet[Campaign]:
    member = Q(pk__in=Campaign.objects.with_member(user).values("pk"))
    return Campaign.objects.filter(member | Q(pk__in=invitations_to(user).values("campaign")))


def campaign_invited_to(user: User, campaign_id: object) -> Campaign:
    """Or one that the user is a member of."""
    return one_of(member_or_invited(user).select_related("revision"), pk=str(campaign_id))


def invitation_tasks(user: User) -> list[Task]:
    """One for each season that waits for the user's reply, and one where kept players wait for theirs."""
    unanswered = Invitation.objects.filter(reply=Reply.NONE, campaign__ended_on=None)
    organised = Campaign.objects.filter(organisers=user).exclude(appointees=user)
    # Most users have none, and this query is far quicker to write than the two below.
    near = Q(last_season__in=Campaign.objects.with_member(user)) | Q(campaign__in=organised)
    if not unanswered.filter(near).exists():
        return []
    own = unanswered.filter(_open_to(user))
    kept = unanswered.filter(_side_is(owned_by=None), campaign__in=organised)
    return [
        Task(campaign, text, detail, reverse(route, args=[campaign.pk]), emblem="crown")
        for invitations, text, detail, route in (
            (own, "Will you play the next season?", "You are invited", "campaigns:season_invitation"),
            (kept, "Enter the players with no account", "From last season", "campaigns:season_players"),
        )
        for campaign in Campaign.objects.filter(pk__in=invitations.values("campaign"))
    ]


def _invitee(campaign: Campaign, member_id: UUID, by: User) -> Invitee:
    """An organiser answers for any. Under the campaign's lock."""
    found = next((each for each in invitees_of(campaign) if each.member.id == member_id), None)
    if found is None or not (found.is_for(by) or campaign.organisers.contains(by)):
        word = campaign.its_kind.member_word
        raise Refusal(f"You have no invitation to {campaign.name} for that {word}.")
    return found


def why_staying(campaign: Campaign, invitee: Invitee) -> str:
    """Why a side cannot come along to a season that has veterans, if it cannot."""
    if not invitee.may_come_along:
        return f"The invitation of {invitee.member.name} has been used or withdrawn."
    return campaign.its_kind.continuation.why_staying(campaign, invitee.member)


@transaction.atomic
def bring_along(*, campaign: Campaign, member_id: UUID, by: User) -> Member:
    """Enter a side of the last season as a veteran, and return it. Doing so again changes nothing."""
    seasons = campaign.invitations.filter(member=member_id).values_list("last_season", flat=True)
    lock_in_order([member_id], campaigns=[campaign.pk, *seasons])
    campaign = running(campaign)
    kind, invitee = campaign.its_kind, _invitee(campaign, member_id, by)
    member, invitation = invitee.member, invitee.invitation
    here = kind.present().filter(campaign=campaign.pk)
    if invitation.veteran and (row := here.filter(**{kind.id_path: invitation.veteran}).first()):
        return kind.member(row)
    if not (member.kept_for or invitee.is_for(by)):
        raise Refusal(f"Only {member.player} can bring {member.name} along.")
    if not Series(campaign).has_veterans:
        raise Refusal(f"{campaign.name} is for new {kind.member_word}s only, so {member.name} cannot join.")
    if reason := why_staying(campaign, invitee):
        raise Refusal(reason)
    invitation.veteran, invitation.reply = kind.continuation.bring(campaign, member, by), Reply.TAKEN_UP
    invitation.save(update_fields=["veteran", "reply"])
    return kind.member(here.get(**{kind.id_path: invitation.veteran}))


@transaction.atomic
def decline(*, campaign: Campaign, member_id: UUID, by: User) -> Member:
    """For all of a player's sides. An organiser who does it for another account withdraws the invitation."""
    campaign = running(campaign)
    invitee = _invitee(campaign, member_id, by)
    member = invitee.member
    if invitee.reply == Reply.TAKEN_UP:
        raise Refusal(f"{member.player} has joined {campaign.name} already.")
    theirs = (
        [invitee]
        if member.kept_for
        else [each for each in invitees_of(campaign) if each.is_for(member.owner)]
    )
    reply = Reply.DECLINED if member.kept_for or invitee.is_for(by) else Reply.WITHDRAWN
    Invitation.objects.filter(pk__in=[each.invitation.pk for each in theirs if each.is_open]).update(
        reply=reply
    )
    return member


def note_kept_player(campaign: Campaign, player: str) -> None:
    """Each kind calls this as a new side is kept for someone, who then needs no offer from last season."""
    name = fold(player) or player
    theirs = [
        each.invitation.pk
        for each in invitees_of(campaign)
        if (fold(each.member.kept_for) or each.member.kept_for) == name
    ]
    Invitation.objects.filter(pk__in=theirs).update(reply=Reply.TAKEN_UP)
