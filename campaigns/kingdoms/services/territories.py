"""The board."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q

from campaigns.kingdoms.models import TERRITORY_NAME_LENGTH, Cause, Kingdom, Territory
from campaigns.kingdoms.rules._land import DeedKind
from campaigns.kingdoms.rules._provinces import ProvinceKind
from campaigns.kingdoms.rules.amounts import NOTHING, Points
from campaigns.kingdoms.services._deeds import add_deed, following_deeds
from campaigns.kingdoms.services._locks import check_still_there, lock_campaign
from campaigns.kingdoms.services.names import check_room, find, unused_name
from common.numbers import check_range
from common.refusals import Refusal
from common.users import User

MAX_TERRITORIES = 300


def hand_over(
    territory: Territory,
    to: Kingdom | None,
    *,
    how: str,
    cause: Cause = Cause.TERRITORY,
    by: User,
    **links: Any,
) -> None:
    """Grant a territory, as the latest of its deeds. The caller holds the campaign's lock."""
    territory.refresh_from_db(fields=["holder"])
    if territory.holder == to:
        return
    campaign = territory.campaign
    with following_deeds(campaign, [territory], by=by, how=how, cause=cause, **links):
        add_deed(campaign, DeedKind.GRANT, territory=territory, kingdom=to)
    territory.holder = to


@transaction.atomic
def save_territory(
    *,
    territory: Territory,
    name: str,
    income: Points = NOTHING,
    holder: object = None,
    place: int | None = None,
    keep_holder: bool = False,
    kind: str | None = None,
    neighbours: Sequence[object] | None = None,
    by: User,
) -> Territory:
    """`place` moves it on the board; None leaves it, or puts a new one last.

    With `keep_holder`, it stays with whoever holds it by now, whatever `holder` says.
    None leaves its `kind` and `neighbours`, which go by id or name, as they are.
    """
    campaign = lock_campaign(territory.campaign)
    check_still_there(territory)
    if not territory._state.adding:
        territory.refresh_from_db(fields=["place", "kind"])
    board = list(campaign.territories.exclude(pk=territory.pk))
    check_room(len(board), MAX_TERRITORIES, what="territories")
    to = (
        find(campaign.kingdoms.filter(has_left=False), holder, what="kingdom", field="holder")
        if holder and not keep_holder
        else None
    )
    if place is not None:
        check_range(place, 1, len(board) + 1, what="The place", field="place")
    territory.name = unused_name(name, territory, board, what="territory", limit=TERRITORY_NAME_LENGTH)
    territory.income, territory.place = income, place or territory.place or len(board) + 1
    _set_kind(territory, kind)
    # Not its holder, whom a battle may have changed since the row was read.
    territory.save(update_fields=None if territory._state.adding else ["name", "income", "place", "kind"])
    if neighbours is not None:
        territory.neighbours.set(_bordering(territory, board, neighbours))
    board.insert(territory.place - 1, territory)
    _number(board)
    if not keep_holder:
        hand_over(territory, to, how="by an organiser's decision", by=by)
    return territory


def _set_kind(territory: Territory, kind: str | None) -> None:
    if kind and kind != territory.kind:
        if territory.shape_values:
            raise Refusal(
                "The map decides which provinces are capitals and which is the centre.", field="kind"
            )
        territory.kind = ProvinceKind(kind).value


def _bordering(territory: Territory, others: list[Territory], wanted: Sequence[object]) -> list[Territory]:
    found = [find([*others, territory], each, what="territory", field="neighbours") for each in set(wanted)]
    if territory in found:
        raise Refusal("A territory cannot border itself.", field="neighbours")
    return found


@transaction.atomic
def delete_territory(*, territory: Territory, by: User) -> None:
    lock_campaign(territory.campaign)
    check_still_there(territory)
    if territory.shape_values:
        raise Refusal(f"{territory.name} is part of the map, so it cannot be removed. You can rename it.")
    if battle := territory.battles.first():
        raise Refusal(f"{territory.name} is the stake of {battle}, so it cannot be removed.")
    if territory.campaign.deeds.filter(Q(attackers_prize=territory) | Q(defenders_prize=territory)).exists():
        raise Refusal(
            f"{territory.name} was fought for, and a correction may need it, so it cannot be removed."
        )
    hand_over(territory, None, how="which was taken off the board", by=by)
    territory.deeds.filter(battle=None).delete()
    territory.delete()
    _number(list(territory.campaign.territories.all()))


def _number(board: list[Territory]) -> None:
    moved = []
    for place, territory in enumerate(board, start=1):
        if territory.place != place:
            territory.place = place
            moved.append(territory)
    Territory.objects.bulk_update(moved, ["place"])
