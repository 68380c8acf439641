"""Sides of any kind that an organiser keeps for a player with no account, and the links that claim them."""

from django.db import transaction

from campaigns.kinds import Member, every_kind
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
    raise Refusal("That link has been used, or is not a claim.")


@transaction.atomic
def claim(*, token: str, by: User, kind: str | None = None) -> Member:
    campaign = locked(awaiting(token, kind=kind).campaign)
    member = awaiting(token, kind=kind)
    if not member.has_left:
        check_not_barred(campaign, by)
    campaign.its_kind.hand_over(member, by)
    _save(member, kept_for="", claim_token="")
    return as_it_stands(member)


@transaction.atomic
def change_keeping(*, member: Member, player: str | None = None, new_link: bool = False) -> Member:
    """Rename the player that a side is kept for, replace its claim link, or both."""
    locked(member.campaign)
    member = _still_kept(as_it_stands(member))
    if player is not None:
        _save(member, kept_for=clean_line(player, what="player's name", field="player"))
    if new_link:
        _save(member, claim_token=new_secret())
    return member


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
    return member


def _save(member: Member, **fields: str) -> None:
    for name, value in fields.items():
        setattr(member.row, name, value)
    member.row.save(update_fields=list(fields))
