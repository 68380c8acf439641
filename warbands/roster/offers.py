"""What is on sale to a warband today, each with its price and any reason that it cannot be had."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from warbands.models import ItemKind, ItemType, MarketOffer, SoldierType
from warbands.roster.prices import (
    cannot_afford,
    cannot_buy,
    cannot_hire,
    cannot_hire_apprentice,
    hire_price,
    price_unknown,
)
from warbands.state import State

T = TypeVar("T")

SHOP_KINDS = (
    ItemKind.POTION,
    ItemKind.WEAPON,
    ItemKind.ARMOUR,
    ItemKind.MAGIC_ITEM,
    ItemKind.SCROLL,
    ItemKind.GRIMOIRE,
)


@dataclass(frozen=True)
class ForSale(Generic[T]):
    thing: T
    price: int
    closed: str


def for_sale(state: State, thing: T, price: int, closed: str = "") -> ForSale[T]:
    return ForSale(thing, price, closed or cannot_afford(price, state.warband.gold))


def soldier_offers(state: State) -> list[ForSale[SoldierType]]:
    return [
        for_sale(state, kind, hire_price(state, kind), cannot_hire(state, kind))
        for kind in state.catalogue.recruits
    ]


def apprentice_offer(state: State) -> ForSale[None]:
    return for_sale(
        state, None, state.rules.apprentice_price_at(state.warband.level), cannot_hire_apprentice(state)
    )


def item_offers(state: State, *kinds: ItemKind) -> list[ForSale[ItemType]]:
    listed = (
        kind for kind in state.catalogue.items_of(*kinds) if kind.price is not None or price_unknown(kind)
    )
    return [for_sale(state, kind, kind.price or 0, cannot_buy(state, kind)) for kind in listed]


def black_market(state: State) -> list[ForSale[MarketOffer]]:
    return [for_sale(state, offer, offer.price, state.suspended("buying")) for offer in state.market_offers]
