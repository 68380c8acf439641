"""What warbands' items would sell for, by the shop's own prices and bars."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from pydantic import Field

from campaigns.models import Campaign, Enrolment
from warbands.models import Figure, Item, KnownSpell, Warband, WarbandRow
from warbands.roster.prices import cannot_sell, sale_price
from warbands.state import State


class Valuation(NamedTuple):
    item: str
    gold: int
    # Why the shop would not buy it.
    unsold: str = ""


# As `Enrolment.final` and a file hold them.
StoredValuations = list[tuple[str, Annotated[int, Field(ge=0, le=10**9)], str]]


def valuations(state: State) -> list[Valuation]:
    """For each item that is carried or in the vault, dearest first."""
    found = []
    for item in state.items:
        unsold = cannot_sell(state, item)
        found.append(Valuation(item.title, 0 if unsold else sale_price(state, item), unsold))
    return sorted(found, key=lambda each: (-each.gold, each.item))


def total_of(items: Iterable[Valuation]) -> int:
    return sum(each.gold for each in items)


def valuations_of(enrolment: Enrolment) -> list[Valuation] | None:
    """Today's, or those that it finished with. None if it finished before the site kept them."""
    if enrolment.is_active:
        return valuations(State(enrolment.warband))
    return _frozen(enrolment.final.get("items"))


def _frozen(stored: Sequence[Sequence[Any]] | None) -> list[Valuation] | None:
    return None if stored is None else list(map(Valuation._make, stored))


def worth_when_finished(final: Any) -> int:
    return total_of(_frozen(final.get("items")) or ())


def worth_of_active(campaign: Campaign) -> dict[UUID, int]:
    """By warband id, in four queries."""
    active = campaign.enrolments.active().values("warband")
    warbands = list(Warband.objects.filter(pk__in=active).order_by())
    wanted: list[QuerySet[Any]] = [
        Figure.objects.all(),
        Item.objects.filter(gone=""),
        KnownSpell.objects.filter(forgotten=False).select_related("source__school"),
    ]
    rows: dict[UUID, dict[type[WarbandRow], list[Any]]] = defaultdict(
        lambda: {kind.model: [] for kind in wanted}
    )
    for kind in wanted:
        for row in kind.filter(warband__in=active):
            rows[row.warband_id][kind.model].append(row)
    for warband in warbands:
        warband.revision = campaign.frostgrave  # which every active one has, so it is read once
    return {warband.pk: total_of(valuations(State(warband, rows[warband.pk]))) for warband in warbands}
