"""Buying, selling and handing out items."""

from collections.abc import Sequence

from common.dice import Throw
from common.refusals import Refusal
from common.text import listed
from common.users import User
from warbands.models import Action, Entry, Figure, Item, MarketOffer, Warband
from warbands.roster._tags import has_tag, item_tags
from warbands.roster.kit import cannot_carry, kit_of
from warbands.roster.prices import cannot_buy, cannot_buy_spell, cannot_sell, sale_price
from warbands.rules.lines import LineKind
from warbands.rules.treasure import roll_spell
from warbands.services._gear import gear_named, outfit
from warbands.services.journal import Change, changing
from warbands.services.possessions import add_item, item_name, lose_items, return_to_vault


def buy(*, warband: Warband, item: str, spell: str = "", throw: Throw | None = None, by: User) -> Entry:
    """Takes the black market's offer, where there is one. `throw` is for a Staff of Casting's spell."""
    with changing(warband, Action.ITEMS, by=by) as change:
        state, dice = change.state, None
        kind, chosen = state.catalogue.find_item(item, spell)
        if state.rules.black_market_rolls:
            wanted = (o for o in state.market_offers if o.source_id == kind.pk and chosen in (None, o.spell))
            if offer := next(wanted, None):
                _take_offer(change, offer)
                return change.entry
        change.require(cannot_buy(state, kind), field="item")
        change.require(cannot_buy_spell(state, chosen) if chosen else "", field="spell")
        if kind.effects.own_spell_bonus:
            if chosen:
                raise Refusal(f"The spell of a {kind.name} is rolled for, not chosen.", field="spell")
            # Named by how many came before, so that undoing the purchase gives the same spell again.
            earlier = Item.objects.filter(warband=change.warband, source=kind).count()
            dice = change.dice(f"bought-{kind.key}-{earlier}", throw or Throw())
            chosen = state.catalogue.spells.shipped(roll_spell(state.rules, dice))
        name = item_name(kind, chosen)
        change.pay(kind.price or 0, f"Bought {name}", LineKind.BOUGHT, dice=dice, item=name)
        add_item(change, kind, chosen)
    return change.entry


def buy_offer(*, warband: Warband, offer: object, by: User) -> Entry:
    with changing(warband, Action.ITEMS, by=by) as change:
        _take_offer(change, change.state.market_offer(offer))
    return change.entry


def _take_offer(change: Change, offer: MarketOffer) -> None:
    change.require(change.state.suspended("buying"))
    text = f"Bought {offer.name} on the black market"
    change.pay(offer.price, text, LineKind.BOUGHT, item=offer.name, black_market=True)
    add_item(change, change.state.catalogue.amended(offer.source), offer.spell)
    change.set(offer, taken=change.rules.black_market_sells_once)


def sell(*, warband: Warband, item: object, by: User) -> Entry:
    with changing(warband, Action.ITEMS, by=by) as change:
        sold = change.state.item(item)
        change.require(cannot_sell(change.state, sold))
        change.note(f"Sold {sold.name}", LineKind.SOLD, gold=sale_price(change.state, sold), item=sold.name)
        lose_items(change, [sold], "sold")
        _unpack(change, sold, sold.carrier_id)
    return change.entry


def discard(*, warband: Warband, item: object, by: User) -> Entry:
    with changing(warband, Action.ITEMS, by=by) as change:
        unwanted = change.state.item(item)
        name = lose_items(change, [unwanted], "discarded")
        change.note(f"Threw away {name}", LineKind.DISCARDED, item=name)
        _unpack(change, unwanted, unwanted.carrier_id)
    return change.entry


def _unpack(change: Change, bag: Item, carrier_id: object) -> None:
    """What only fitted because of an item that has gone returns to the vault."""
    if not (carrier_id and (bag.effects.holds or bag.effects.extra_slots)):
        return
    state, spilt = change.state, []
    figure = state.row(Figure, carrier_id)
    for item in sorted(
        state.carried_by(figure), key=lambda item: not has_tag(item_tags(item), bag.effects.holds)
    ):
        if (kit := kit_of(state, figure)).slots_used > kit.slots:
            spilt.append(return_to_vault(change, [item]))
    if spilt:
        change.note(
            f"Back in the vault: {listed(spilt)}", LineKind.RETURNED, figure=figure.number, items=spilt
        )


def carry(*, warband: Warband, item: object, figure: object | None, by: User) -> Entry:
    """With no figure, the item goes back to the vault."""
    with changing(warband, Action.ITEMS, by=by) as change:
        moved = change.state.item(item)
        carrier = None if figure is None else change.state.figure(figure)
        if moved.carrier_id != (carrier and carrier.pk):
            change.require(cannot_carry(change.state, carrier, moved) if carrier else "")
            if carrier:
                text = f"Gave {moved.name} to {carrier}"
                change.note(text, LineKind.CARRIED, figure=carrier.number, item=moved.name)
            else:
                giver, text = change.state.row(Figure, moved.carrier_id), f"Put {moved.name} in the vault"
                change.note(text, LineKind.RETURNED, figure=giver.number, items=[moved.name])
            giver_id = moved.carrier_id
            change.set(moved, carrier=carrier)
            _unpack(change, moved, giver_id)
    return change.entry


def choose_gear(*, warband: Warband, figure: object, gear: Sequence[str], by: User) -> Entry:
    """Replace a caster's or captain's ordinary weapons and armour, paying for what is new."""
    with changing(warband, Action.ITEMS, by=by) as change:
        chooser = change.state.figure(figure)
        if not chooser.is_leader:
            raise Refusal("A soldier's ordinary gear comes with the job, and cannot be changed.")
        outfit(change, chooser, gear_named(change.rules, gear))
    return change.entry
