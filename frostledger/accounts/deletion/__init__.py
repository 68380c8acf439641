"""Deleting an account. What was only the player's goes; what a club shares stays, under another name."""

from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns._locks import lock_in_order
from campaigns.kinds import every_kind
from campaigns.kingdoms.models import Kingdom
from campaigns.kingdoms.services.battles import call_off_unfought
from campaigns.models import Campaign, Removal
from campaigns.services._authorship import erase_stories_of
from campaigns.services._awaiting import withdraw_from_games
from campaigns.services.membership import end_campaign, members_of
from common.models import Library, Receipt
from common.refusals import Refusal
from common.text import listed
from frostledger.accounts._turns import lock_account
from frostledger.accounts.deletion.names import anonymise
from frostledger.accounts.models import User
from warbands.models import Match, Play, Warband
from warbands.services._clearing import clear_libraries
from warbands.services._deleting import erase_warbands
from warbands.services.settings import set_archived


@dataclass
class Organised:
    """The campaigns that would be left with no organiser, by what becomes of them."""

    to_hand_over: list[Campaign] = field(default_factory=list)
    # Nobody else with an account is in these now, but others' games were played in them.
    to_end: list[Campaign] = field(default_factory=list)
    to_delete: list[Campaign] = field(default_factory=list)


def organised_alone(user: User) -> Organised:
    found = Organised()
    for campaign in Campaign.objects.filter(organisers=user):
        stand_ins = campaign.organisers.filter(is_active=True).exclude(pk=user.pk)
        # Someone who was only asked to organise has no stake in it.
        only_asked = campaign.appointees.exclude(warbands__enrolments__campaign=campaign).exclude(
            kingdoms__campaign=campaign.pk
        )
        others = members_of(campaign).exclude(pk=user.pk).exclude(pk__in=only_asked)
        if others.filter(is_active=True).exists():
            if not (stand_ins or campaign.appointees.contains(user)):  # otherwise its players take it on
                found.to_hand_over.append(campaign)
        elif others.exists() or _holds_others_sides(campaign, user):
            found.to_end.append(campaign)
        else:
            found.to_delete.append(campaign)
    return found


def _holds_others_sides(campaign: Campaign, user: User) -> bool:
    """A side that is kept for someone is theirs, though the organiser owns it until it is claimed."""
    kind = campaign.its_kind
    return kind.member_rows().filter(campaign=campaign.pk).exclude(kind.owned_by(user), kept_for="").exists()


def warbands_that_stay(user: User, organised: Organised) -> QuerySet[Warband]:
    lasting = Campaign.objects.exclude(pk__in=[campaign.pk for campaign in organised.to_delete])
    return user.warbands.filter(enrolments__campaign__in=lasting).distinct()


def kingdoms_that_stay(user: User, organised: Organised) -> QuerySet[Kingdom]:
    return user.kingdoms.exclude(campaign__in=[campaign.pk for campaign in organised.to_delete])


def _lock_all_of(user: User) -> None:
    """The account, every campaign that it has had a part in, and then its warbands."""
    lock_account(user.pk)
    # Organised ones too, or two organisers who leave together would each count on the other.
    involved = Q(pk__in=Campaign.objects.filter(organisers=user))
    for kind in every_kind():
        involved |= Q(pk__in=kind.member_rows().filter(kind.owned_by(user)).values("campaign"))
    campaigns = list(Campaign.objects.filter(involved).values_list("pk", flat=True))
    lock_in_order(list(user.warbands.values_list("pk", flat=True)), campaigns=campaigns)


@transaction.atomic
def delete_account(*, user: User) -> None:
    _lock_all_of(user)
    organised = organised_alone(user)
    if organised.to_hand_over:
        names = listed(campaign.name for campaign in organised.to_hand_over)
        raise Refusal(f"You are the only organiser of {names}. Appoint another first.")

    libraries = list(Library.objects.filter(owner=user))
    for campaign in organised.to_delete:
        libraries += [campaign.revision.library] if campaign.revision else []
        campaign.delete()
    for campaign in organised.to_end:
        if not campaign.ended_on:
            end_campaign(campaign=campaign, by=user)
    Campaign.organisers.through.objects.filter(user=user).delete()
    Campaign.appointees.through.objects.filter(user=user).delete()

    erase_stories_of(user)
    erase_warbands(user.warbands.filter(enrolments=None))
    # One that is kept for a player with no account plays on, and any organiser can run it.
    for warband in user.warbands.exclude(enrolments__kept_for__gt=""):
        _retire(warband, user)
    user.warbands.filter(enrolments__campaign__in=organised.to_end).update(share_token="")
    for kingdom in user.kingdoms.filter(kept_for="").select_related("campaign"):
        call_off_unfought(kingdom)
    clear_libraries(libraries, user)
    user.armies.all().delete()
    Removal.objects.filter(player=user).delete()
    user.tokens.all().delete()
    Receipt.objects.filter(user=user).delete()
    anonymise(user)


def _retire(warband: Warband, user: User) -> None:
    """It keeps its place in the standings, and nobody is left waiting to play it."""
    for enrolment in warband.enrolments.listed():  # a campaign that has ended may be reopened
        withdraw_from_games(enrolment.campaign, warband)
    warband.enrolments.update(flags=[])
    set_archived(warband=warband, archived=True, by=user)
    Warband.objects.filter(pk=warband.pk).update(share_token="")
    Play.objects.filter(warband=warband).delete()
    Match.objects.filter(seats__warband=warband, meeting=None).exclude(seats__play__isnull=False).delete()
