"""Taking sides of any kind out of a campaign, telling their player, and barring them from coming back."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.kinds import Member
from campaigns.models import Campaign, Removal
from campaigns.services.setup import locked, running
from common.confirming import Loss
from common.refusals import Refusal
from common.text import REASON_LENGTH, clean_line, listed
from common.users import User


def as_it_stands(member: Member) -> Member:
    kind = member.campaign.its_kind
    return kind.member(kind.member_rows().get(pk=member.row.pk))


def is_anothers(member: Member, by: User) -> bool:
    """Whether it has a player, other than `by`, who can be told."""
    return member.owner != by and member.owner.is_active and not member.kept_for


def may_bar(member: Member, by: User) -> bool:
    return is_anothers(member, by) and not member.campaign.organisers.contains(member.owner)


def others_of_its_player(member: Member) -> list[Member]:
    if member.kept_for:
        return []
    kind = member.campaign.its_kind
    sides = kind.members(kind.owned_by(member.owner), ~kind.left, campaign=member.campaign.pk, kept_for="")
    return [side for side in sides if side.id != member.id]


def _kept_by_its_player(member: Member) -> list[Member]:
    kind = member.campaign.its_kind
    sides = kind.members(kind.owned_by(member.owner), ~kind.left, campaign=member.campaign.pk)
    return [] if member.kept_for else [side for side in sides if side.kept_for]


def _going(member: Member, *, whole_player: bool) -> list[Member]:
    if member.has_left:
        raise Refusal(f"{member.name} has already left {member.campaign.name}.")
    return [member, *(others_of_its_player(member) if whole_player else ())]


def preview_removal(*, member: Member, whole_player: bool = False, by: User) -> Loss:
    campaign, sides = member.campaign, _going(member, whole_player=whole_player)
    if campaign.ended_on:
        raise Refusal(f"{campaign.name} has ended, so its standings are final.")
    going, staying = [], []
    for side in sides:
        goes, stays = campaign.its_kind.preview_leaving(side)
        if campaign.accounts.filter(member=side.id).exists():
            stays = [*stays, "Its stories and their photos, unless they are removed first"]
        named = f"{side.name}: " if len(sides) > 1 else ""
        going += [named + thing for thing in goes]
        staying += [named + thing for thing in stays]
    others = [] if whole_player else others_of_its_player(member)
    is_own = member.owner == by and not member.kept_for
    if others:
        staying.append(f"{listed(side.name for side in others)}, in the campaign")
    elif kept := _kept_by_its_player(member):
        names = listed(side.name for side in kept)
        staying.append(f"{member.player}'s access to the campaign's pages, as the keeper of {names}")
    elif not member.kept_for and not campaign.organisers.contains(member.owner):
        whose = "Your" if is_own else f"{member.player}'s"
        going.append(f"{whose} access to the campaign's pages. Rejoining needs an invitation")
    if is_own:
        question, action = f"Take {listed(side.name for side in sides)} out of {campaign.name}?", "Leave"
    elif whole_player:
        question, action = f"Remove {member.player} from {campaign.name}?", "Remove the player"
    else:
        question = f"Remove {member.name} from {campaign.name}?"
        action = f"Remove the {campaign.its_kind.member_word}"
    return Loss(question=question, action=action, going=going, staying=staying)


@transaction.atomic
def remove(
    *, member: Member, whole_player: bool = False, bar: bool = False, reason: str = "", by: User
) -> list[Member]:
    """Return the sides that left. `whole_player` takes out its player's other sides too."""
    campaign, member = running(member.campaign), as_it_stands(member)
    reason = clean_line(reason, what="reason", field="reason", limit=REASON_LENGTH, required=False)
    if bar and not may_bar(member, by):
        raise Refusal("Only another player with an account, who is not an organiser, can be banned.")
    sides = _going(member, whole_player=whole_player)
    for side in sides:
        campaign.its_kind.leave(side, by)
    if is_anothers(member, by):
        removal = campaign.removals.get(player=member.owner)
        removal.reason, removal.is_barred = reason, bar or removal.is_barred
        removal.save()
    return list(map(as_it_stands, sides))


def tell_its_player(campaign: Campaign, row: object, by: User) -> None:
    """Each kind calls this as a side leaves, with the side's row."""
    member = campaign.its_kind.member(row)
    if is_anothers(member, by):
        removal, _ = campaign.removals.get_or_create(player=member.owner)
        removal.unread = list(dict.fromkeys([*removal.unread, member.name]))
        removal.reason, removal.removed_on = "", timezone.localdate()
        removal.save()


def unread_by(user: User) -> QuerySet[Removal]:
    return Removal.objects.unread().filter(player=user).select_related("campaign")


@transaction.atomic
def mark_read(*, campaign: Campaign, player: User) -> None:
    locked(campaign).removals.filter(player=player).update(unread=[], reason="")
    _forget_settled(campaign)


def why_barred(campaign: Campaign, player: User) -> str:
    is_barred = campaign.removals.filter(player=player, is_barred=True).exists()
    if is_barred and not campaign.organisers.contains(player):
        return f"An organiser has banned {player.get_username()} from {campaign.name}, and can lift the ban."
    return ""


def check_not_barred(campaign: Campaign, player: User) -> None:
    if reason := why_barred(campaign, player):
        raise Refusal(reason)


def admit(campaign: Campaign, player: User, name: str) -> None:
    """Each kind calls this as a side joins or comes back, under the campaign's lock."""
    for removal in campaign.removals.filter(player=player):
        check_not_barred(campaign, player)
        removal.unread = [removed for removed in removal.unread if removed != name]
        removal.save(update_fields=["unread"])
        _forget_settled(campaign)


def bars_of(campaign: Campaign) -> QuerySet[Removal]:
    return campaign.removals.filter(is_barred=True).select_related("player").order_by("player__username")


@transaction.atomic
def lift_bar(*, removal: Removal) -> None:
    campaign = locked(removal.campaign)
    campaign.removals.filter(pk=removal.pk).update(is_barred=False)
    _forget_settled(campaign)


def _forget_settled(campaign: Campaign) -> None:
    campaign.removals.filter(is_barred=False, unread=[]).delete()
