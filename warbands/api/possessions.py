from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from common.api import Body, Whole
from common.confirming import Loss
from common.users import user_of
from warbands.access import warband_to_edit, warband_to_read
from warbands.api.actions import perform
from warbands.api.answers import ItemOut, OptionOut, RosterOut, item_out, option_out
from warbands.api.requests import ThrowIn
from warbands.models import ItemKind
from warbands.roster.offers import SHOP_KINDS, ForSale, black_market, item_offers, soldier_offers
from warbands.roster.prices import cannot_sell
from warbands.services import bases, consumables, items
from warbands.state import State

router = Router(tags=["Items and bases"])


class PurchaseIn(ThrowIn):
    item: str
    spell: str | None = None


class ItemIn(Body):
    item: str


class CarryIn(ItemIn):
    figure: str | None


class GearIn(Body):
    figure: str
    gear: list[str]


class UseIn(ThrowIn):
    item: str
    choice: str = ""


class SpentIn(ItemIn):
    count: Whole = 1


class BaseIn(Body):
    location: str


class OfferOut(BaseModel):
    name: str
    summary: str
    price: int
    closed: str


class ShopOut(BaseModel):
    soldiers: list[OfferOut]
    items: list[OfferOut]
    black_market: list[OfferOut]
    resources: list[OfferOut]
    bases: list[OfferOut]


class ItemDetailOut(ItemOut):
    summary: str
    sale_price: int
    cannot_sell: str
    uses: list[OptionOut]


@router.get("/{warband_id}/shop", response=ShopOut)
def list_offers(request: HttpRequest, warband_id: str) -> ShopOut:
    """Today's prices. `closed` is the reason that something cannot be had."""
    state = State(warband_to_read(user_of(request), warband_id))
    shelves: dict[str, Sequence[ForSale[Any]]] = {
        "soldiers": soldier_offers(state),
        "items": item_offers(state, *SHOP_KINDS),
        "black_market": black_market(state),
        "resources": item_offers(state, ItemKind.RESOURCE),
        "bases": bases.base_offers(state),
    }
    return ShopOut(
        **{
            name: [
                OfferOut(name=o.thing.name, summary=o.thing.summary, price=o.price, closed=o.closed)
                for o in offers
            ]
            for name, offers in shelves.items()
        }
    )


@router.get("/{warband_id}/items/{item_id}", response=ItemDetailOut)
def get_item(request: HttpRequest, warband_id: str, item_id: str) -> ItemDetailOut:
    state = State(warband_to_read(user_of(request), warband_id))
    item = state.item(item_id)
    return ItemDetailOut(
        **dict(item_out(item)),
        summary=item.summary,
        sale_price=item.sale_price,
        cannot_sell=cannot_sell(state, item),
        uses=[option_out(option) for option in consumables.uses_between_games(state, item)],
    )


@router.post("/{warband_id}/purchases", response=RosterOut)
def buy(request: HttpRequest, warband_id: str, body: PurchaseIn) -> RosterOut:
    """An item or base resource. `rolls` are for the spell of a Staff of Casting."""
    return perform(request, warband_id, items.buy, item=body.item, spell=body.spell or "", throw=body.throw())


@router.post("/{warband_id}/sales", response=RosterOut)
def sell(request: HttpRequest, warband_id: str, body: ItemIn) -> RosterOut:
    return perform(request, warband_id, items.sell, item=body.item)


@router.delete("/{warband_id}/items/{item_id}", response=RosterOut)
def discard(request: HttpRequest, warband_id: str, item_id: str) -> RosterOut:
    return perform(request, warband_id, items.discard, item=item_id)


@router.post("/{warband_id}/carry", response=RosterOut)
def carry(request: HttpRequest, warband_id: str, body: CarryIn) -> RosterOut:
    return perform(request, warband_id, items.carry, item=body.item, figure=body.figure)


@router.post("/{warband_id}/gear", response=RosterOut)
def choose_gear(request: HttpRequest, warband_id: str, body: GearIn) -> RosterOut:
    """All of a caster's or captain's ordinary weapons and armour."""
    return perform(request, warband_id, items.choose_gear, figure=body.figure, gear=body.gear)


@router.post("/{warband_id}/uses", response=RosterOut)
def use_item(request: HttpRequest, warband_id: str, body: UseIn) -> RosterOut:
    """Use a potion or scroll between games, for one of its `uses`."""
    return perform(
        request, warband_id, consumables.use_item, item=body.item, choice=body.choice, throw=body.throw()
    )


@router.post("/{warband_id}/spent", response=RosterOut)
def mark_used(request: HttpRequest, warband_id: str, body: SpentIn) -> RosterOut:
    """Strike off a potion, a scroll or some charges that a post-game left out."""
    return perform(request, warband_id, consumables.mark_used, item=body.item, count=body.count)


@router.post("/{warband_id}/base/preview", response=Loss)
def preview_move_to_base(request: HttpRequest, warband_id: str, body: BaseIn) -> Loss:
    """What the move would lose. `going` is empty if nothing."""
    return bases.preview_move(warband=warband_to_edit(user_of(request), warband_id), location=body.location)


@router.post("/{warband_id}/base", response=RosterOut)
def move_to_base(request: HttpRequest, warband_id: str, body: BaseIn) -> RosterOut:
    return perform(request, warband_id, bases.move_to_base, location=body.location)
