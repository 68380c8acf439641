"""Sides of any kind that an organiser keeps for a player with no account, and the links that claim them."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q

from campaigns._locks import lock_in_order
from campaigns.kinds import Member, every_kind
from campaigns.models import Invitation
from campaigns.services.removals import as_it_stands, check_not_barred
from campaigns.services.setup import locked
from common.confirming import Loss
from common.refusals import Refusal
from common.text import clean_line
from common.unguessable import new_secret
from common.users import User


def awaiting(token: str, *, kind: str | None = None) -> Member:
    """The side that a link claims. With `kind`, only a side of that kind."""
    kinds = [each for each in every_kind() if kind in (None, each.key)]
    for each in kinds if token and token.isprintable() else ():
        if found := each.members(claim_token=token):
            return found[0]
    raise Refusal("That claim link has been used or replaced. Ask your organiser for a new one.")


def everywhere(member: Member) -> list[Member]:
    """Return the side as each of its campaigns has it. A veteran kingdom has a new id in each season."""
    ids, newly_found = set[UUID](), {member.id}
    while newly_found:
        ids |= newly_found
        steps = Invitation.objects.filter(Q(member__in=newly_found) | Q(veteran__in=newly_found))
        newly_found = {key for step in steps.values_list("member", "veteran") for key in step if key} - ids
    kind = member.campaign.its_kind
    return kind.members(Q(**{f"{kind.id_path}__in": ids}))


def lock_everywhere(member: Member) -> Member:
    """Lock each of the side's campaigns, and return it as it then stands."""
    lock_in_order([member.id], campaigns=[side.row.campaign_id for side in everywhere(member)])
    locked(member.campaign)
    return as_it_stands(member)


@transaction.atomic
def claim(*, token: str, by: User, kind: str | None = None) -> Member:
    """Any one of a side's links gives it in every campaign that it has been in."""
    lock_everywhere(awaiting(token, kind=kind))
    member = awaiting(token, kind=kind)
    sides = everywhere(member)
    for side in sides:
        if not side.has_left:
            check_not_barred(side.campaign, by)
    kept = [side for side in sides if side.kept_for]
    for side in {side.id: side for side in (*kept, member)}.values():
        side.campaign.its_kind.hand_over(side, by)
    for side in kept:
        _save(side, kept_for="", claim_token="")
    return as_it_stands(member)


@transaction.atomic
def change_keeping(*, member: Member, player: str | None = None, new_link: bool = False) -> Member:
    """Rename the player that a side is kept for, replace its claim link, or both, wherever it is kept."""
    member = _still_kept(lock_everywhere(member))
    for side in everywhere(member):
        if player is not None and side.kept_for:
            _save(side, kept_for=clean_line(player, what="player's name", field="player"))
        if new_link and (side.claim_token or side.row == member.row):
            _save(side, claim_token=new_secret())
    return as_it_stands(member)


def preview_new_link(*, member: Member) -> Loss:
    return Loss(
        question=f"Replace the claim link of {_still_kept(member).name}?",
        action="Replace the link",
        going=[f"The link that you may have given to {member.kept_for}, and its QR code"],
        staying=[f"{member.name}, with its whole history"],
    )


def _still_kept(member: Member) -> Member:
    if not member.kept_for:
        raise Refusal(f"{member.name} is not kept for anyone. It belongs to {member.player}.")
    if not member.claim_token and len(everywhere(member)) > 1:
        raise Refusal(f"The organisers of another campaign keep {member.name} for {member.kept_for}.")
    return member


def _save(member: Member, **fields: str) -> None:
    for name, value in fields.items():
        setattr(member.row, name, value)
    member.row.save(update_fields=list(fields))
